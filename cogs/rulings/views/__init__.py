"""How answers and the rulebooks look."""
