"""A night on one card, in type that can be read in chat: its champions, highlights and players."""

from collections.abc import Sequence
from math import ceil

from bot.pictures import Picture, alt_text, dashed, look, signed
from bot.pictures.canvas import HEADER_HEIGHT, Canvas
from bot.pictures.text import Style, drawable, wrap
from bot.story.pictures import Highlight, RecapCard, RecapLine

MAX_PLAYERS = 64  # the largest tournament

_TALLEST = 1600
_ONE_COLUMN = 12  # players; more are set in two
_ROW_HEIGHT = 22
_GAP = 6
_PADDING = 9
_LINE_HEIGHT = 18
_HEADING_WIDTH = 108
_LABEL = Style(12, look.MUTED, bold=True)
_HIGHLIGHT = Style(14)


def picture(card: RecapCard) -> Picture:
    canvas = Canvas(card.title, card.subtitle, _TALLEST)
    y: float = HEADER_HEIGHT
    for champion in card.champions:
        y = _champion(canvas, y, champion) + _GAP
    for highlight in card.highlights:
        y = _highlight(canvas, y, highlight)
    y = _players(canvas, y + _GAP, card.players)
    alt = alt_text(
        f"{card.title}: {card.subtitle}",
        *(f"{told.heading}: {told.text}" for told in (*card.champions, *card.highlights)),
        *(
            f"{line.name} {line.wins}W {line.losses}L ({signed(line.rating_change)})"
            for line in card.players
        ),
    )
    return Picture(canvas.png(y), alt)


def _sentence(highlight: Highlight) -> str:
    """Names are made drawable one by one, so that one which is only an emoji isn't dropped."""
    return highlight._replace(names=list(map(drawable, highlight.names))).text


def _champion(canvas: Canvas, top: float, champion: Highlight) -> float:
    left, room, height = look.LEFT + _PADDING, look.SPAN - 2 * _PADDING, 48
    canvas.box((look.LEFT, top), look.SPAN, height, look.AMBER, radius=6)
    canvas.text(champion.heading, (left, top + 13), Style(12, look.BACKGROUND, bold=True), room)
    canvas.text(_sentence(champion), (left, top + 33), Style(18, look.BACKGROUND, bold=True), room)
    return top + height


def _highlight(canvas: Canvas, top: float, highlight: Highlight) -> float:
    left, room = look.LEFT + _HEADING_WIDTH, look.SPAN - _HEADING_WIDTH
    heading = Style(12, look.AMBER, bold=True)
    canvas.text(highlight.heading, (look.LEFT, top + 11), heading, _HEADING_WIDTH - 4)
    lines = wrap(_sentence(highlight), _HIGHLIGHT, room, max_lines=3)
    for row, line in enumerate(lines):
        canvas.text(line, (left, top + 11 + _LINE_HEIGHT * row), _HIGHLIGHT, room)
    return top + _LINE_HEIGHT * len(lines) + 4


def _players(canvas: Canvas, top: float, players: Sequence[RecapLine]) -> float:
    shown = players[:MAX_PLAYERS]
    columns = 1 if len(shown) <= _ONE_COLUMN else 2
    rows = ceil(len(shown) / columns)
    width = (look.SPAN + _GAP) / columns - _GAP
    for column in range(columns):
        left = look.LEFT + column * (width + _GAP)
        _column(canvas, left, top, width, shown[column * rows : (column + 1) * rows])
    bottom = top + _ROW_HEIGHT * (rows + 1)
    if more := len(players) - len(shown):
        at = (look.WIDTH / 2, bottom + _ROW_HEIGHT / 2)
        canvas.text(f"+{more} more", at, _LABEL, look.SPAN, "center")
        bottom += _ROW_HEIGHT
    return bottom


def _column(
    canvas: Canvas, left: float, top: float, width: float, players: Sequence[RecapLine]
) -> None:
    wide = width > look.SPAN / 2
    size, cell = (15, 62) if wide else (13, 37)
    name_x, change_x = left + 5, left + width - 4
    record_x = change_x - 1.5 * cell
    name_width = record_x - cell / 2 - name_x
    y = top + _ROW_HEIGHT / 2
    canvas.text("W–L", (record_x, y), _LABEL, cell, "center")
    canvas.text("Rating" if wide else "+/−", (change_x, y), _LABEL, cell, "right")
    for row, (name, wins, losses, change) in enumerate(players):
        y += _ROW_HEIGHT
        if row % 2 == 0:
            canvas.box((left, y - _ROW_HEIGHT / 2), width, _ROW_HEIGHT)
        canvas.text(name, (name_x, y), Style(size), name_width)
        canvas.text(dashed(wins, losses), (record_x, y), Style(size), cell, "center")
        style = Style(size, look.change_colour(change))
        canvas.text(signed(change), (change_x, y), style, cell, "right")
