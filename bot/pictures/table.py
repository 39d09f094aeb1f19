"""A ranked table of names with their wins, losses and one signed number."""

from collections.abc import Sequence

from bot.pictures import look
from bot.pictures.sheet import LABEL, Sheet
from bot.pictures.text import Style
from bot.pictures.wording import dashed, signed

HEADING_HEIGHT = 20
PLACE_WIDTH = 26
_COLUMN_WIDTH = 52


def standings(
    sheet: Sheet,
    top: float,
    rows: Sequence[tuple[str, int, int, int]],
    last_heading: str,
    row_height: float,
) -> float:
    """Draw the table from `top` down, and return where it ends."""
    change_x = look.RIGHT - 6
    record_x = change_x - _COLUMN_WIDTH - _COLUMN_WIDTH / 2
    name_x = look.LEFT + PLACE_WIDTH
    name_width = record_x - _COLUMN_WIDTH / 2 - name_x
    sheet.text("STANDINGS", (look.LEFT, top + 10), LABEL, name_width)
    sheet.text("W–L", (record_x, top + 10), LABEL, _COLUMN_WIDTH, "center")
    sheet.text(last_heading, (change_x, top + 10), LABEL, _COLUMN_WIDTH, "right")
    top += HEADING_HEIGHT
    size = min(13, row_height * 0.68)
    for index, (name, wins, losses, change) in enumerate(rows):
        y = stripe(sheet, top, index, row_height)
        place_at = (look.LEFT + PLACE_WIDTH / 2, y)
        sheet.text(str(index + 1), place_at, Style(size - 1, look.MUTED), PLACE_WIDTH, "center")
        sheet.text(name, (name_x, y), Style(size), name_width)
        record = dashed(wins, losses)
        sheet.text(record, (record_x, y), Style(size, bold=True), _COLUMN_WIDTH - 4, "center")
        style = Style(size, look.change_colour(change))
        sheet.text(signed(change), (change_x, y), style, _COLUMN_WIDTH, "right")
    return top + row_height * len(rows)


def stripe(sheet: Sheet, top: float, index: int, row_height: float) -> float:
    """Shade every other row, and return the middle of this one."""
    if index % 2 == 0:
        sheet.box((look.LEFT, top + index * row_height), look.SPAN, row_height)
    return top + (index + 0.5) * row_height
