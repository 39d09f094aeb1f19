"""Finished games: logging one by hand, looking back, and mending or disputing a result."""
