"""The look that all pictures share. Lengths and font sizes are in a phone's points."""

SCALE = 3  # pixels to a point
DPI = 72 * SCALE

WIDTH = 360
MAX_HEIGHT = 640  # Discord shrinks a picture much taller than it is wide
MARGIN = 14
LEFT = MARGIN
RIGHT = WIDTH - MARGIN
SPAN = RIGHT - LEFT

BACKGROUND = "#141b2b"
PANEL = "#202a40"
RULE = "#46536f"
INK = "#f4f6fb"
MUTED = "#a3aec6"
# Amber and blue stay apart under every common colour blindness, and neither carries meaning alone.
AMBER = "#ffb627"
BLUE = "#5cbcf6"


def change_colour(change: int) -> str:
    return AMBER if change > 0 else BLUE if change < 0 else MUTED
