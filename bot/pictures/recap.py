"""A night on one card: its highlights, its standings and its games."""

from collections.abc import Sequence

from bot.pictures import look, table
from bot.pictures.sheet import HEADER_HEIGHT, LABEL, Point, Sheet
from bot.pictures.text import Style, wrap
from bot.pictures.values import Highlight, Picture, RecapCard, RecapGame
from bot.pictures.wording import alt_text, dashed, signed

_MAX_HEIGHT = 600
_ROW_HEIGHT = 19
_SECTION_GAP = 8
_CARD_GAP = 4
_CARD_PADDING = 9
_MAX_HIGHLIGHTS = 4
_HIGHLIGHT = Style(12)
_HIGHLIGHT_LINES = 3
_HIGHLIGHT_LINE_HEIGHT = 15
_STANDINGS_SHARE = 0.65  # of the rows, when both lists are too long
_SCORE_WIDTH = 52


def picture(card: RecapCard) -> Picture:
    sheet = Sheet(card.title, card.subtitle)
    y = _highlights(sheet, HEADER_HEIGHT, card.highlights)

    room = _MAX_HEIGHT - look.MARGIN - y - _SECTION_GAP - 2 * table.HEADING_HEIGHT
    rows = int(room / _ROW_HEIGHT)
    player_rows = min(
        len(card.standings), max(round(rows * _STANDINGS_SHARE), rows - len(card.games))
    )
    players = _shown(len(card.standings), player_rows)
    y = table.standings(sheet, y, card.standings[:players], "RATING", _ROW_HEIGHT)
    y = _more(sheet, y, len(card.standings) - players)
    games = _shown(len(card.games), rows - player_rows)
    y = _games(sheet, y + _SECTION_GAP, card.games[:games])
    y = _more(sheet, y, len(card.games) - games)

    alt = alt_text(
        f"{card.title}: {card.subtitle}",
        *(f"{heading}: {text}" for heading, text in card.highlights),
        *(
            f"{place}: {name}, {dashed(wins, losses)}, rating {signed(change)}"
            for place, (name, wins, losses, change) in enumerate(card.standings, 1)
        ),
        *(f"{winners} beat {losers} {score}".rstrip() for winners, losers, score in card.games),
    )
    return Picture(sheet.png(y), alt)


def _shown(count: int, rows: int) -> int:
    """How many of a list to show, given that "+N more" takes a row of its own."""
    return count if count <= rows else rows - 1


def _more(sheet: Sheet, top: float, hidden: int) -> float:
    if not hidden:
        return top
    at = (look.WIDTH / 2, top + _ROW_HEIGHT / 2)
    sheet.text(f"+{hidden} more", at, Style(11, look.MUTED), look.SPAN, "center")
    return top + _ROW_HEIGHT


def _highlights(sheet: Sheet, top: float, highlights: Sequence[Highlight]) -> float:
    """Two short ones in a row share it."""
    half = (look.SPAN - _CARD_GAP) / 2
    waiting = list(highlights[:_MAX_HIGHLIGHTS])
    while waiting:
        short = [len(_lines(text, half)) == 1 for _, text in waiting[:2]]
        lefts = [look.LEFT, look.RIGHT - half] if short == [True, True] else [look.LEFT]
        width = half if len(lefts) == 2 else look.SPAN
        top += max(_card(sheet, (left, top), width, waiting.pop(0)) for left in lefts) + _CARD_GAP
    return top


def _lines(text: str, card_width: float) -> list[str]:
    return wrap(text, _HIGHLIGHT, card_width - 2 * _CARD_PADDING, _HIGHLIGHT_LINES)


def _card(sheet: Sheet, corner: Point, width: float, highlight: Highlight) -> float:
    """Draw one highlight, and return its height."""
    heading, text = highlight
    lines = _lines(text, width)
    height = 22 + _HIGHLIGHT_LINE_HEIGHT * len(lines)
    sheet.box(corner, width, height)
    left, top = corner[0] + _CARD_PADDING, corner[1]
    room = width - 2 * _CARD_PADDING
    sheet.text(heading.upper(), (left, top + 11), Style(10, look.AMBER, bold=True), room)
    for row, line in enumerate(lines):
        sheet.text(line, (left, top + 25 + _HIGHLIGHT_LINE_HEIGHT * row), _HIGHLIGHT, room)
    return height


def _games(sheet: Sheet, top: float, games: Sequence[RecapGame]) -> float:
    left, middle, right = look.LEFT + 6, look.WIDTH / 2, look.RIGHT - 6
    team_width = (right - left - _SCORE_WIDTH) / 2
    sheet.text("WINNERS", (look.LEFT, top + 10), LABEL, team_width)
    sheet.text("SCORE", (middle, top + 10), LABEL, _SCORE_WIDTH, "center")
    sheet.text("LOSERS", (right, top + 10), LABEL, team_width, "right")
    top += table.HEADING_HEIGHT
    for index, (winners, losers, score) in enumerate(games):
        y = table.stripe(sheet, top, index, _ROW_HEIGHT)
        sheet.text(winners, (left, y), Style(11.5), team_width)
        style = Style(11.5, look.AMBER, bold=True)
        sheet.text(score or "beat", (middle, y), style, _SCORE_WIDTH - 6, "center")
        sheet.text(losers, (right, y), Style(11.5, look.MUTED), team_width, "right")
    return top + _ROW_HEIGHT * len(games)
