"""One page of a tournament as it stands: its champion, if any, over a tree or a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.pictures import Picture, alt_text, dashed, look, signed
from bot.pictures.canvas import HEADER_HEIGHT, LABEL, Canvas, Point
from bot.pictures.text import Style, team_lines, width_of, wrap
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.fixtures import LoserOf, Match, WinnerOf, pool_name
from bot.tournament.logic.pages import BracketPage, TablePage, TreePage, current_page, pages
from bot.tournament.logic.wording import match_text, side_names

_Page = TypeVar("_Page", bound=BracketPage)
_SMALL = Style(9.5, look.MUTED)

# A tree's lengths.
_HEADINGS_HEIGHT = 16
_CAPTION_HEIGHT = 13
_SIDE_HEIGHT = 25
_MATCH_HEIGHT = _CAPTION_HEIGHT + 2 * _SIDE_HEIGHT + 4
_GAP = 9
_PADDING = 4
_TALLY_WIDTH = 16

# A table's.
_ROW_HEIGHT = 20
_CROWDED_ROW_HEIGHT = 16
_ROOMY_ROWS = 14
_NAME_X = look.LEFT + 26
_COLUMN_WIDTH = 40
_TIE_WIDTH = 68
_MAX_CELL_WIDTH = 44
_MIN_NAME_WIDTH = 82


def picture(
    title: str, bracket: Bracket, names: Sequence[str], page_index: int, players: Sequence[str]
) -> Picture:
    page = pages(bracket)[page_index]
    canvas, top = Canvas(title, page.title), HEADER_HEIGHT
    crowned, full = [], [f"{n} ({p})" if p else n for n, p in zip(names, players, strict=True)]
    if bracket.champion is not None and page_index == current_page(bracket):
        champion = names[bracket.champion]
        canvas.box((look.LEFT, top), look.SPAN, 28, look.AMBER)
        canvas.text("CHAMPION", (look.LEFT + 9, top + 14), Style(10, look.BACKGROUND, True), 66)
        style = Style(14, look.BACKGROUND, bold=True)
        canvas.text(champion, (look.LEFT + 82, top + 14), style, look.SPAN - 91)
        crowned.append(f"Champion: {full[bracket.champion]}")
        top += 36
    if isinstance(page, TreePage):
        bottom = _TreeDrawing(canvas, top, bracket, page, names, players).draw()
    else:
        bottom = _TableDrawing(canvas, top, bracket, page, names, players).draw()
    alt = alt_text(f"{title}: {page.title}", *crowned, *_describe(bracket, page, full))
    return Picture(canvas.png(bottom), alt)


def _describe(bracket: Bracket, page: BracketPage, names: Sequence[str]) -> Iterator[str]:
    if isinstance(page, TreePage):
        for match in (bracket.match(number) for column in page.columns for number in column):
            yield f"Match {match.number}: {match_text(bracket, match, names)}"
        return
    for pool, places in page.parts:
        for place in places:
            row = bracket.standings[pool][place]
            why = f", ahead on {row.ahead_on}" if row.ahead_on else ""
            yield f"{place + 1}: {names[row.team]}, {dashed(row.wins, row.losses)}{why}"


@dataclass
class _Drawing(Generic[_Page]):
    canvas: Canvas
    bottom: float  # of what has been drawn so far
    bracket: Bracket
    page: _Page
    names: Sequence[str]
    players: Sequence[str]


@dataclass
class _TreeDrawing(_Drawing[TreePage]):
    """An elimination tree, with both teams named in every match."""

    def __post_init__(self) -> None:
        self._width = (look.SPAN + _GAP) / len(self.page.columns) - _GAP
        self._left = {
            number: look.LEFT + index * (self._width + _GAP)
            for index, column in enumerate(self.page.columns)
            for number in column
        }
        matches = self.bracket.matches.values()
        self._leads_to = {side: m.number for m in matches for side in m.fixture.sources}

    def draw(self) -> float:
        """Gives where the page ends."""
        for column in self.page.columns:
            rounds = {self.bracket.match(number).fixture.name for number in column}
            heading = rounds.pop() if len(rounds) == 1 else "Bracket finals"
            self.canvas.text(heading, (self._left[column[0]], self.bottom + 6), LABEL, self._width)
        self.bottom += _HEADINGS_HEIGHT
        for number in self.page.columns[-1]:
            self.match(self.bracket.match(number))
        return self.bottom - 4

    def match(self, match: Match) -> Point:
        """Draw a match and what feeds it on this page. Return where its winner's line starts."""
        starts = [
            self.match(self.bracket.match(source.number))
            for source in match.fixture.sources
            if isinstance(source, WinnerOf) and source.number in self._left
        ]
        left = self._left[match.number]
        if starts:
            middle = sum(y for _, y in starts) / len(starts)
        else:
            middle = self.bottom + _CAPTION_HEIGHT + _SIDE_HEIGHT
            self.bottom += _MATCH_HEIGHT
        bend = left - _GAP / 2
        for x, y in starts:
            self.canvas.line([(x, y), (bend, y), (bend, middle), (left, middle)], look.MUTED, 1)
        self._box(match, left, middle)
        return left + self._width, middle

    def _box(self, match: Match, left: float, middle: float) -> None:
        top, ready = middle - _SIDE_HEIGHT, match.status == "ready"
        outline = look.BLUE if ready else "none"
        self.canvas.box((left, top), self._width, 2 * _SIDE_HEIGHT, look.PANEL, outline)
        self.canvas.box((left + 1, middle - 0.3), self._width - 2, 0.6, look.RULE, radius=0)
        y = top - _CAPTION_HEIGHT / 2
        number = Style(10, look.BLUE if ready else look.INK, bold=True)
        self.canvas.text(f"#{match.number}", (left + 1, y), number, 36)
        room = self._width - width_of(f"#{match.number}", number) - 6
        self.canvas.text(self._caption(match), (left + self._width, y), _SMALL, room, "right")
        stand_ins = side_names(self.bracket, match, self.names)
        for side, team in enumerate(match.teams):
            at = (left + _PADDING, top + (side + 0.5) * _SIDE_HEIGHT)
            if team is None:
                self._write("–" if match.settled else stand_ins[side], at, look.MUTED)
            else:
                self._team(match, team, at)

    def _caption(self, match: Match) -> str:
        if match.fixture.section == "second-final" and not match.known_teams:
            return "not needed" if match.settled else "if needed"
        if match.forfeited_by:
            return "both forfeit" if len(match.forfeited_by) == 2 else "forfeit"
        if match.live_game:
            return "playing"
        if match.fixture.is_final:
            return f"best of {match.best_of}" if match.best_of > 1 else ""
        if drop := self._leads_to.get(LoserOf(match.number)):
            return f"loser to {drop}"
        onward = self._leads_to[WinnerOf(match.number)]
        return "" if onward in self._left else f"winner to {onward}"

    def _team(self, match: Match, team: int, at: Point) -> None:
        won, tally = team == match.winner, match.tally(team)
        colour = look.AMBER if won else look.MUTED if match.settled else look.INK
        mark = str(tally) if tally is not None and not match.forfeited_by else "✓" if won else ""
        self._write(self.names[team], at, colour, _TALLY_WIDTH if mark else 0, self.players[team])
        right = at[0] + self._width - 2 * _PADDING
        self.canvas.text(mark, (right, at[1]), Style(11, colour, won), _TALLY_WIDTH, "right")

    def _write(
        self, name: str, at: Point, colour: str, reserved: float = 0, players: str = ""
    ) -> None:
        """On one line if it fits, and otherwise on two smaller ones."""
        width, style = self._width - 2 * _PADDING - reserved, Style(11.5, colour)
        if players:
            self.canvas.text(name, (at[0], at[1] - 5), Style(10.5, colour), width)
            self.canvas.text(players, (at[0], at[1] + 6), Style(9, look.MUTED), width)
            return
        lines = team_lines(name, style, width)
        if len(lines) == 1:
            lines = wrap(name, style, width, max_lines=2)
        if len(lines) > 1:
            style = Style(10.5, colour)
        for row, line in enumerate(lines):
            self.canvas.text(line, (at[0], at[1] + 11 * (row - (len(lines) - 1) / 2)), style, width)


@dataclass
class _TableDrawing(_Drawing[TablePage]):
    """Standings and, for a small round robin, who beat whom."""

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
