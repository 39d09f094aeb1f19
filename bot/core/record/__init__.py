"""The record of results: the one path by which any route writes or changes one."""
