"""/queue, and the card that calls the next game."""
