"""The lobby and the board."""
