"""A page of an elimination tree, with both teams named in every match."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.pictures import look
from bot.pictures.canvas import LABEL, Canvas, Point
from bot.pictures.text import Style, team_lines, width_of, wrap
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.fixtures import LoserOf, TeamSource, WinnerOf, source_name
from bot.tournament.logic.matches import Match
from bot.tournament.logic.pages import TreePage

_HEADINGS_HEIGHT = 16
_CAPTION_HEIGHT = 13
_SIDE_HEIGHT = 25
_ROW_HEIGHT = _CAPTION_HEIGHT + 2 * _SIDE_HEIGHT + 4
_GAP = 9
_PADDING = 4
_TALLY_WIDTH = 16
_CAPTION = Style(9.5, look.MUTED)


@dataclass
class TreeDrawing:
    canvas: Canvas
    bottom: float  # of what has been drawn so far
    bracket: Bracket
    page: TreePage
    names: Sequence[str]
    players: Sequence[str]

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
            self.bottom += _ROW_HEIGHT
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
        self.canvas.text(self._caption(match), (left + self._width, y), _CAPTION, room, "right")
        for side, team in enumerate(match.teams):
            at = (left + _PADDING, top + (side + 0.5) * _SIDE_HEIGHT)
            if team is None:
                self._write(self._stand_in(match, match.fixture.sources[side]), at, look.MUTED)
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

    def _stand_in(self, match: Match, source: TeamSource) -> str:
        return "–" if match.settled else source_name(source, self.bracket.format.pool_count)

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
