"""A single-elimination tree.

Five columns of names can't be read on a phone. So each name is written once, on the left, and a
line carries it through the matches, bright for as long as the team keeps winning.
"""

from collections.abc import Iterator, Sequence

from bot.night.bracket import Bracket, Match
from bot.pictures import look
from bot.pictures.sheet import LABEL, Point, Sheet
from bot.pictures.text import Style, team_lines, width_of
from bot.pictures.wording import dashed

_HEADINGS_HEIGHT = 18
_MAX_ROW_HEIGHT = 30
_TWO_LINE_ROW_HEIGHT = 26
_MAX_COLUMN_WIDTH = 62
_MIN_NAMES_WIDTH = 148
_SEED_WIDTH = 20
_SHORT_ROUNDS = {"Quarterfinal": "QF", "Semifinal": "SF"}


def draw(sheet: Sheet, top: float, bracket: Bracket, names: Sequence[str]) -> float:
    """Draw the tree from `top` down, and return where it ends."""
    tree = _Tree(sheet, top + _HEADINGS_HEIGHT, bracket)
    tree.headings(top + 7)
    tree.teams(names)
    tree.match(bracket.matches[-1])
    return tree.bottom


class _Tree:
    def __init__(self, sheet: Sheet, top: float, bracket: Bracket) -> None:
        self._sheet = sheet
        self._bracket = bracket
        final = bracket.matches[-1]
        self._row = min(_MAX_ROW_HEIGHT, (look.MAX_HEIGHT - look.MARGIN - top) / bracket.team_count)
        self._column = min(_MAX_COLUMN_WIDTH, (look.SPAN - _MIN_NAMES_WIDTH) / final.round)
        self._names_right = look.RIGHT - self._column * final.round
        self._node_width = min(46, self._column - 4)
        self._team_y = {
            team: top + (row + 0.5) * self._row for row, team in enumerate(self._entrants(final))
        }
        self.bottom = top + self._row * bracket.team_count

    def headings(self, y: float) -> None:
        rounds = {match.round: match.round_name for match in self._bracket.matches}
        roomy = all(width_of(name, LABEL) <= self._column for name in rounds.values())
        for number, name in rounds.items():
            heading = name if roomy else _SHORT_ROUNDS.get(name, name.replace("Round of ", "R"))
            self._sheet.text(heading, (self._round_x(number), y), LABEL, self._column, "center")

    def teams(self, names: Sequence[str]) -> None:
        out = {match.loser for match in self._bracket.matches}
        height = self._row - 2
        width = self._names_right - look.LEFT
        for team, y in self._team_y.items():
            colour = look.MUTED if team in out else self._colour(team)
            self._sheet.box((look.LEFT, y - height / 2), width, height)
            seed_at = (look.LEFT + _SEED_WIDTH / 2, y)
            self._sheet.text(str(team + 1), seed_at, Style(9.5, look.MUTED), _SEED_WIDTH, "center")
            self._name(names[team], y, colour)

    def match(self, match: Match) -> Point:
        """Draw a match and all that feeds it, and return its centre."""
        starts = [self._start(match, side) for side in (0, 1)]
        x, y = self._round_x(match.round), (starts[0][1] + starts[1][1]) / 2
        for team, start in zip(match.teams, starts, strict=True):
            path = [start, (x, start[1]), (x, y)]
            if team is None or team == match.loser:
                self._sheet.line(path, look.RULE, 1)
            else:
                self._sheet.line(path, self._colour(team), 2)
        self._node(match, x, y)
        return x, y

    def _name(self, name: str, y: float, colour: str) -> None:
        left = look.LEFT + _SEED_WIDTH + 1
        width = self._names_right - left - 3
        style = Style(min(13, self._row * 0.66), colour)
        lines = team_lines(name, style, width) if self._row >= _TWO_LINE_ROW_HEIGHT else [name]
        if len(lines) > 1:
            style = Style(11, colour)
        for row, line in enumerate(lines):
            self._sheet.text(line, (left, y + 12 * (row - (len(lines) - 1) / 2)), style, width)

    def _start(self, match: Match, side: int) -> Point:
        """Where the line into one side of a match comes from: a feeder, or the team's name."""
        if feeder := match.feeders[side]:
            return self.match(self._bracket.match(feeder))
        team = match.teams[side]
        assert team is not None  # a side with no feeder is seeded
        y = self._team_y[team]
        if match.round > 1:
            x = self._round_x(1)
            self._sheet.box((x - 11, y - 6), 22, 12, look.BACKGROUND)
            self._sheet.text("bye", (x, y - 0.5), Style(9.5, look.MUTED), 22, "center")
        return self._names_right, y

    def _node(self, match: Match, x: float, y: float) -> None:
        ready = match in self._bracket.ready
        width = self._node_width
        lines = [(f"#{match.number}", Style(10, look.BACKGROUND if ready else look.MUTED, ready))]
        if (outcome := match.outcome) and (outcome.forfeit or outcome.score):
            result = dashed(*outcome.score) if outcome.score and not outcome.forfeit else "forfeit"
            lines = [(f"#{match.number}", Style(8.5, look.MUTED)), (result, Style(10))]
        height = 4 + 10 * len(lines)
        if outcome:
            # A lip on the winner's side: in a crowded tree the node hides that team's line.
            lip = -2.5 if outcome.winner == match.teams[0] else 2.5
            corner = (x - width / 2, y - height / 2 + lip)
            self._sheet.box(corner, width, height, self._colour(outcome.winner))
        fill, outline = (look.BLUE, look.BLUE) if ready else (look.PANEL, look.RULE)
        self._sheet.box((x - width / 2, y - height / 2), width, height, fill, outline)
        for row, (text, style) in enumerate(lines):
            at = (x, y - height / 2 + 7 + 10 * row)
            self._sheet.text(text, at, style, width - 2, "center")

    def _entrants(self, match: Match) -> Iterator[int]:
        """The teams whose way leads through a match, from the top of the sheet down."""
        for team, feeder in zip(match.teams, match.feeders, strict=True):
            if feeder:
                yield from self._entrants(self._bracket.match(feeder))
            elif team is not None:
                yield team

    def _round_x(self, number: int) -> float:
        return self._names_right + self._column * number - self._node_width / 2

    def _colour(self, team: int) -> str:
        return look.AMBER if team == self._bracket.champion else look.INK
