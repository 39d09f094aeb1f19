"""A leaderboard, to send to friends who aren't on Discord."""

from bot.league.pictures import PicturedBoard, PicturedRow
from bot.pictures import Picture, alt_text, look
from bot.pictures.canvas import HEADER_HEIGHT, Canvas, stripe
from bot.pictures.text import Style, width_of, wrap

_MEDAL_COLOURS = {1: look.AMBER, 2: "#d5dbe8", 3: "#d9925b"}
_MEDAL, _PLACE_WIDTH, _GAP = 17, 34, 10
_NOTE = Style(11, look.MUTED)
_NOTE_HEIGHT = 16


def picture(board: PicturedBoard) -> Picture:
    height = 28 if len(board.rows) <= 16 else 21
    notes = [line for note in board.notes for line in wrap(note, _NOTE, look.SPAN, 2)]
    bottom = HEADER_HEIGHT + height * (len(board.rows) + 1) + _NOTE_HEIGHT * (len(notes) + 1)
    canvas = Canvas(board.title, board.subtitle, bottom + 2 * look.MARGIN)
    ranked = [row for row in board.rows if row.place]
    y = _table(canvas, board, ranked, HEADER_HEIGHT, height)
    if unranked := board.rows[len(ranked) :]:
        canvas.text(board.unranked_heading, (look.LEFT, y + height * 0.6), _NOTE, look.SPAN)
        y = _table(canvas, board, list(unranked), y + height, height)
    for note in notes:
        y += _NOTE_HEIGHT
        canvas.text(note, (look.LEFT, y), _NOTE, look.SPAN)
    told = (f"{row.place or 'Not ranked'}: {row.name}, {row.figure}" for row in board.rows)
    return Picture(canvas.png(y), alt_text(f"{board.title}. {board.subtitle}", *told))


def _table(
    canvas: Canvas, board: PicturedBoard, rows: list[PicturedRow], top: float, height: float
) -> float:
    """Returns where it ends. The columns are sized for the whole board."""
    size = min(14, height * 0.6)
    figure, detail = Style(size, bold=True), Style(size - 1.5, look.MUTED)
    figure_width = max(width_of(row.figure, figure) for row in board.rows) + _GAP
    detail_width = max(width_of(row.detail, detail) for row in board.rows) + _GAP
    name_x, place_x, figure_x = look.LEFT + _PLACE_WIDTH, look.LEFT + 16, look.RIGHT - 6
    detail_x = figure_x - figure_width
    for index, row in enumerate(rows):
        y = stripe(canvas, top, index, height)
        place = Style(size - 2, look.MUTED)
        if row.medal:
            corner = (place_x - _MEDAL / 2, y - _MEDAL / 2)
            canvas.box(corner, _MEDAL, _MEDAL, _MEDAL_COLOURS[row.medal], radius=_MEDAL / 2)
            place = Style(11, look.BACKGROUND, bold=True)
        canvas.text(str(row.medal or row.place), (place_x, y), place, _PLACE_WIDTH, "center")
        canvas.text(row.name, (name_x, y), Style(size), detail_x - detail_width - name_x)
        canvas.text(row.detail, (detail_x, y), detail, detail_width, "right")
        canvas.text(row.figure, (figure_x, y), figure, figure_width, "right")
    return top + height * len(rows)
