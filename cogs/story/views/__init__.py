"""How stories look."""
