"""How a table's rules look."""
