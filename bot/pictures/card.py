"""Banners, highlights and a table, in type that can be read in chat."""

from collections.abc import Sequence
from math import ceil

from bot.common.wording import short_names
from bot.pictures import CardRow, Highlight, Picture, PictureCard, alt_text, look
from bot.pictures.canvas import HEADER_HEIGHT, Canvas
from bot.pictures.text import TEAMMATES, Style, drawable, width_of, wrap

MAX_ROWS = 64  # the largest tournament

_TALLEST = 1800
_ROW_HEIGHT = 22
_GAP = 6
_PADDING = 9
_LINE_HEIGHT = 18
_HEADING_WIDTH = 112
_HIGHLIGHT = Style(14)
_BANNER = Style(18, look.BACKGROUND, bold=True)
_NOTE = Style(11, look.MUTED)
_MEDAL, _MEDAL_COLOURS = 17, {1: look.AMBER, 2: "#d5dbe8", 3: "#d9925b"}


def picture(card: PictureCard) -> Picture:
    canvas = Canvas(card.title, card.subtitle, _TALLEST)
    y: float = HEADER_HEIGHT
    for banner in card.banners:
        y = _banner(canvas, y, card, banner) + _GAP
    for highlight in card.highlights:
        y = _highlight(canvas, y, card, highlight)
    if card.rows:
        y = _table(canvas, y + _GAP if any(card.headings) else y - _ROW_HEIGHT, card)
    more = len(card.rows) - MAX_ROWS
    for note in [f"+{more} more" * (more > 0), *card.notes]:
        for line in wrap(note, _NOTE, look.SPAN, 2):
            y += _LINE_HEIGHT
            canvas.text(line, (look.LEFT, y - 4), _NOTE, look.SPAN)
    alt = alt_text(
        f"{card.title}: {card.subtitle}",
        *(f"{told.heading}: {told.text}" for told in (*card.banners, *card.highlights)),
        *(
            f"{row.place} {row.name}: {row.figure} ({row.detail})".removesuffix(" ()")
            for row in card.rows
        ),
    )
    return Picture(canvas.png(y), alt)


def _lines(
    card: PictureCard, highlight: Highlight, style: Style, width: float, most: int
) -> list[str]:
    """With shorter names, if the whole ones need more lines than that."""
    teams = [team for told in (*card.banners, *card.highlights) for team in told.names]
    players = sorted({*TEAMMATES.join(teams).split(TEAMMATES), *(row.name for row in card.rows)})
    for forms in (players, short_names(players)):
        called = dict(zip(players, forms, strict=True))
        names = [
            TEAMMATES.join(called.get(name, name) for name in team.split(TEAMMATES))
            for team in highlight.names
        ]
        # Made drawable one by one, so that a name which is only an emoji isn't dropped.
        text = highlight._replace(names=list(map(drawable, names))).text
        if len(wrap(text, style, width, most + 1)) <= most:
            break
    return wrap(text, style, width, most)


def _banner(canvas: Canvas, top: float, card: PictureCard, banner: Highlight) -> float:
    left, room = look.LEFT + _PADDING, look.SPAN - 2 * _PADDING
    lines = _lines(card, banner, _BANNER, room, 2)
    height = 26 + _ROW_HEIGHT * len(lines)
    canvas.box((look.LEFT, top), look.SPAN, height, look.AMBER, radius=6)
    canvas.text(banner.heading, (left, top + 13), Style(12, look.BACKGROUND, bold=True), room)
    for row, line in enumerate(lines):
        canvas.text(line, (left, top + 33 + _ROW_HEIGHT * row), _BANNER, room)
    return top + height


def _highlight(canvas: Canvas, top: float, card: PictureCard, highlight: Highlight) -> float:
    left, room = look.LEFT + _HEADING_WIDTH, look.SPAN - _HEADING_WIDTH
    heading = Style(12, look.AMBER, bold=True)
    canvas.text(highlight.heading, (look.LEFT, top + 11), heading, _HEADING_WIDTH - 4)
    lines = _lines(card, highlight, _HIGHLIGHT, room, 3)
    for row, line in enumerate(lines):
        canvas.text(line, (left, top + 11 + _LINE_HEIGHT * row), _HIGHLIGHT, room)
    return top + _LINE_HEIGHT * len(lines) + 4


def _table(canvas: Canvas, top: float, card: PictureCard) -> float:
    shown = card.rows[:MAX_ROWS]
    columns = 1 if len(shown) <= card.rows_a_column else 2
    rows = ceil(len(shown) / columns)
    width = (look.SPAN + _GAP) / columns - _GAP
    for column in range(columns):
        left = look.LEFT + column * (width + _GAP)
        _column(canvas, left, top, width, card, shown[column * rows : (column + 1) * rows])
    return top + _ROW_HEIGHT * (rows + 1)


def _column(
    canvas: Canvas,
    left: float,
    top: float,
    width: float,
    card: PictureCard,
    rows: Sequence[CardRow],
) -> None:
    size, gap = (15, 16) if width > look.SPAN / 2 else (11, 4)
    text, faint = Style(size), Style(size - 2, look.MUTED)
    label = Style(min(12, size - 2), look.MUTED, bold=True)
    place_width = max(_MEDAL, *(width_of(row.place, faint) for row in rows)) + gap / 2
    place_width *= any(row.place for row in rows)
    detail_width = max(width_of(row.detail, faint) for row in rows) + gap
    figure_width = max(width_of(row.figure, text) for row in rows) + gap / 2
    figure_width = max(figure_width, width_of(card.headings[2], label) + 1)
    place_x, name_x, figure_x = left + 2 + place_width / 2, left + 4 + place_width, left + width - 4
    detail_x = figure_x - figure_width - detail_width / 2
    name_width = detail_x - detail_width / 2 - name_x
    y = top + _ROW_HEIGHT / 2
    canvas.text(card.headings[0], (name_x, y), label, name_width)
    canvas.text(card.headings[1], (detail_x, y), label, detail_width + gap, "center")
    canvas.text(card.headings[2], (figure_x, y), label, figure_width, "right")
    for index, row in enumerate(rows):
        y += _ROW_HEIGHT
        if index % 2 == 0:
            canvas.box((left, y - _ROW_HEIGHT / 2), width, _ROW_HEIGHT)
        if row.medal:
            corner = (place_x - _MEDAL / 2, y - _MEDAL / 2)
            canvas.box(corner, _MEDAL, _MEDAL, _MEDAL_COLOURS[row.medal], radius=_MEDAL / 2)
        place = Style(11, look.BACKGROUND, bold=True) if row.medal else faint
        canvas.text(str(row.medal or row.place), (place_x, y), place, place_width, "center")
        canvas.text(row.name, (name_x, y), text, name_width)
        canvas.text(row.detail, (detail_x, y), faint, detail_width, "center")
        figure = Style(size, look.change_colour(row.trend)) if row.trend else text
        canvas.text(row.figure, (figure_x, y), figure, figure_width, "right")
