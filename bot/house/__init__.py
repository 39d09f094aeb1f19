"""Changing a table's rules and plays."""
