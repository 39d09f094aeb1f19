"""How standings and ratings look."""
