"""A round robin: the standings and, while it can be read, who beat whom."""

from collections.abc import Sequence

from bot.night.bracket import Bracket, Match
from bot.pictures import look, table
from bot.pictures.sheet import LABEL, Sheet
from bot.pictures.text import Style
from bot.pictures.wording import dashed

_MAX_ROW_HEIGHT = 24
_MAX_GRID_TEAMS = 7
_GRID_ROW_HEIGHT = 22
_MAX_CELL_WIDTH = 44
_MIN_NAME_WIDTH = 82
_NOTE_HEIGHT = 16


def draw(sheet: Sheet, top: float, bracket: Bracket, names: Sequence[str]) -> float:
    """Draw the tables from `top` down, and return where they end."""
    rows = [(names[r.team], r.wins, r.losses, r.point_difference) for r in bracket.standings]
    room = look.MAX_HEIGHT - look.MARGIN - top - table.HEADING_HEIGHT - _NOTE_HEIGHT
    bottom = table.standings(sheet, top, rows, "DIFF", min(_MAX_ROW_HEIGHT, room / len(rows)))
    bottom = _note(sheet, bottom, "Ties go by head to head, then point difference")
    if len(rows) > _MAX_GRID_TEAMS:
        return bottom
    bottom = _grid(sheet, bottom + 8, bracket, names)
    if any(match.outcome and match.outcome.forfeit for match in bracket.matches):
        return _note(sheet, bottom, "* By forfeit")
    return bottom


def _note(sheet: Sheet, top: float, text: str) -> float:
    sheet.text(text, (look.LEFT, top + 11), Style(10, look.MUTED), look.SPAN)
    return top + _NOTE_HEIGHT


def _grid(sheet: Sheet, top: float, bracket: Bracket, names: Sequence[str]) -> float:
    """Each row is a team's results, against the teams in the order of the standings."""
    order = [row.team for row in bracket.standings]
    matches = {frozenset(match.teams): match for match in bracket.matches}
    cell = min(_MAX_CELL_WIDTH, (look.SPAN - table.PLACE_WIDTH - _MIN_NAME_WIDTH) / len(order))
    name_x = look.LEFT + table.PLACE_WIDTH
    cells_left = look.RIGHT - cell * len(order)
    centres = [cells_left + (column + 0.5) * cell for column in range(len(order))]
    sheet.text("RESULTS", (look.LEFT, top + 10), LABEL, cells_left - look.LEFT)
    for place, x in enumerate(centres, 1):
        sheet.text(f"v {place}", (x, top + 10), LABEL, cell, "center")
    top += table.HEADING_HEIGHT
    for index, team in enumerate(order):
        y = table.stripe(sheet, top, index, _GRID_ROW_HEIGHT)
        place_at = (look.LEFT + table.PLACE_WIDTH / 2, y)
        sheet.text(str(index + 1), place_at, Style(11, look.MUTED), table.PLACE_WIDTH, "center")
        sheet.text(names[team], (name_x, y), Style(11), cells_left - name_x - 2)
        for opponent, x in zip(order, centres, strict=True):
            if opponent != team:
                _cell(sheet, matches[frozenset((team, opponent))], team, (x, y), cell - 2)
    return top + _GRID_ROW_HEIGHT * len(order)


def _cell(sheet: Sheet, match: Match, team: int, at: tuple[float, float], width: float) -> None:
    outcome = match.outcome
    if outcome is None:
        sheet.text(f"#{match.number}", at, Style(10, look.MUTED), width, "center")
        return
    won = outcome.winner == team
    text = "W" if won else "L"
    if outcome.forfeit:
        text += "*"
    elif outcome.score:
        text = dashed(*(outcome.score if won else outcome.score[::-1]))
    if won:
        sheet.box((at[0] - width / 2, at[1] - 8), width, 16, look.AMBER)
    sheet.text(text, at, Style(10, look.BACKGROUND if won else look.INK), width, "center")
