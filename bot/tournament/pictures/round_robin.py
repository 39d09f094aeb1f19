"""A page of standings and, for a small round robin, who beat whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.pictures import dashed, look, signed
from bot.pictures.canvas import LABEL, Canvas, Point
from bot.pictures.text import Style, width_of
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.fixtures import pool_name
from bot.tournament.logic.matches import Match
from bot.tournament.logic.pages import TablePage

_ROW_HEIGHT = 20
_CROWDED_ROW_HEIGHT = 16
_ROOMY_ROWS = 14
_NAME_X = look.LEFT + 26
_COLUMN_WIDTH = 40
_TIE_WIDTH = 68
_MAX_CELL_WIDTH = 44
_MIN_NAME_WIDTH = 82
_SMALL = Style(9.5, look.MUTED)


@dataclass
class TableDrawing:
    canvas: Canvas
    bottom: float  # of what has been drawn so far
    bracket: Bracket
    page: TablePage
    names: Sequence[str]
    players: Sequence[str]

    def __post_init__(self) -> None:
        rows = sum(1 + len(places) for _, places in self.page.parts) * (1 + self.page.grid)
        self._height = _ROW_HEIGHT if rows <= _ROOMY_ROWS else _CROWDED_ROW_HEIGHT
        self._size = min(13, self._height * 0.75)

    def draw(self) -> float:
        """Gives where the page ends."""
        bracket, page = self.bracket, self.page
        for pool, places in page.parts:
            self.standings(pool, places)
            if page.grid:
                self.grid(pool)
        notes = [f"Top {bracket.format.advance} go on"] if bracket.format.advance else []
        left = any(row.withdrawn for pool, _ in page.parts for row in bracket.standings[pool])
        if left and not bracket.plan.old_order:
            notes.append("DIFF omits teams that left")
        if page.grid and any(match.forfeited_by for match in bracket.matches.values()):
            notes.append("* Forfeit")
        at = (look.LEFT, self.bottom + 6)
        self.canvas.text(" · ".join(notes), at, Style(10, look.MUTED), look.SPAN)
        return self.bottom + 8

    def standings(self, pool: int, places: range) -> None:
        table = self.bracket.standings[pool]
        any_tie = any(table[place].ahead_on for place in places)
        difference_x = look.RIGHT - 6 - _TIE_WIDTH * any_tie
        record_x = difference_x - 1.3 * _COLUMN_WIDTH
        y = self._heading(pool_name(pool) if len(self.bracket.standings) > 1 else "Standings")
        write, tie_x = self.canvas.text, look.RIGHT - 4
        write("W–L", (record_x, y), LABEL, _COLUMN_WIDTH, "center")
        write("DIFF", (difference_x, y), LABEL, _COLUMN_WIDTH - 6, "right")
        write("AHEAD ON" * any_tie, (tie_x, y), LABEL, _TIE_WIDTH, "right")
        for place in places:
            row, names_right = table[place], record_x - _COLUMN_WIDTH / 2
            y = self._row(pool, place, names_right, self._size, self.players[row.team])
            record, bold = dashed(row.wins, row.losses), Style(self._size, bold=True)
            write(record, (record_x, y), bold, _COLUMN_WIDTH, "center")
            difference = "left" if row.withdrawn else signed(row.point_difference)
            style = Style(self._size, look.MUTED)
            write(difference, (difference_x, y), style, _COLUMN_WIDTH - 8, "right")
            why = (row.ahead_on or "").replace("point difference", "diff")
            write(why, (tie_x, y), _SMALL, _TIE_WIDTH - 2, "right")
        self.bottom += 4

    def grid(self, pool: int) -> None:
        """Each row is a team's results, against the teams in the order of the standings."""
        order = [row.team for row in self.bracket.standings[pool]]
        matches = {
            frozenset(match.teams): match
            for match in self.bracket.matches.values()
            if match.fixture.pool == pool and match.fixture.section == "round-robin"
        }
        cell = min(_MAX_CELL_WIDTH, (look.RIGHT - _NAME_X - _MIN_NAME_WIDTH) / len(order))
        cells_left = look.RIGHT - cell * len(order)
        centres = [cells_left + (column + 0.5) * cell for column in range(len(order))]
        y = self._heading("Results")
        for place, x in enumerate(centres, 1):
            self.canvas.text(f"v {place}", (x, y), LABEL, cell, "center")
        for place, team in enumerate(order):
            y = self._row(pool, place, cells_left - 2, 11)
            for opponent, x in zip(order, centres, strict=True):
                if opponent != team:
                    self._cell(matches[frozenset((team, opponent))], team, (x, y), cell - 2)
        self.bottom += 4

    def _heading(self, text: str) -> float:
        y = self._next_line()
        self.canvas.text(text.upper(), (look.LEFT, y), LABEL, _MIN_NAME_WIDTH)
        return y

    def _row(
        self, pool: int, place: int, names_right: float, size: float, players: str = ""
    ) -> float:
        """A team's place and name, on a stripe every other row."""
        row, y = self.bracket.standings[pool][place], self._next_line()
        if place % 2 == 0:
            self.canvas.box((look.LEFT, y - self._height / 2), look.SPAN, self._height)
        goes_on = place < (self.bracket.format.advance or 0) and not row.withdrawn
        number = Style(size - 1, look.AMBER if goes_on else look.MUTED, bold=goes_on)
        self.canvas.text(str(place + 1), (look.LEFT + 13, y), number, 22, "center")
        style = Style(size, look.MUTED if row.withdrawn else look.INK)
        name, room = self.names[row.team], names_right - _NAME_X
        if players:  # each gets at least half of the room, if it needs that
            players_width = width_of(players, _SMALL) + 6
            name_width = min(width_of(name, style) + 1, max(room / 2, room - players_width))
            at = (_NAME_X + name_width + 4, y)
            self.canvas.text(players, at, _SMALL, room - name_width - 4)
            room = name_width
        self.canvas.text(name, (_NAME_X, y), style, room)
        return y

    def _next_line(self) -> float:
        self.bottom += self._height
        return self.bottom - self._height / 2

    def _cell(self, match: Match, team: int, at: Point, width: float) -> None:
        if not match.settled:
            self.canvas.text(f"#{match.number}", at, Style(10, look.MUTED), width, "center")
            return
        won = match.winner == team
        [opponent] = set(match.known_teams) - {team}
        ours, theirs = match.tally(team), match.tally(opponent)
        text = "W" if won else "L"
        if match.forfeited_by:
            text += "*"
        elif ours is not None and theirs is not None:
            text = dashed(ours, theirs)
        if won:
            self.canvas.box((at[0] - width / 2, at[1] - 7), width, 14, look.AMBER)
        self.canvas.text(text, at, Style(10, look.BACKGROUND if won else look.INK), width, "center")
