"""A server as a whole: its welcome, and the upkeep of its data."""
