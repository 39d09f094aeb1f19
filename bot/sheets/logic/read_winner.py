"""Reading who won and by what score from a row."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product

from rapidfuzz import fuzz, process

from bot.common.errors import Refusal
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column, names_in
from bot.sheets.logic.dates import read_stamp
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.guess_players import listed_backwards, side_marks
from bot.sheets.logic.heading_words import read_label
from bot.sheets.logic.layout import Layout, Leader, text_of
from bot.sheets.logic.sheet import MAX_SCORE, Lineup, SheetGame, Unclear, UnclearColumns, quoted

Score = tuple[int, int]

_USUAL_TARGETS = (5, 7, 9, 10, 11, 12, 15, 21, 25)
UNREAD = "I can't read the score, so I keep only who won"
_SEVERAL_SETS = "Several sets count as one result, with no score"
_WAS_A_DATE = "The spreadsheet had made a date of the score, and I turned it back"


class Verdicts:
    """What one column says about who won."""

    def __init__(self, column: Column, layout: Layout) -> None:
        self.column, self._layout = column, layout
        first, second = (marks | {mark[0] for mark in marks} for marks in side_marks(layout.sides))
        ordinals = [{"a", "1"}, {"b", "2"}]
        if listed_backwards(*layout.sides):
            ordinals.reverse()
        self._marks = (first | ordinals[0] - second, second | ordinals[1] - first)
        others = [c for c in layout.columns if c not in layout.seats and c != column]
        self._team_names = {c: self._owner_of(c) for c in others if c.label.means("team")}
        self.owner = self._owner_of(column)  # as in "Home won"
        twins = [c for c in others if c.is_ticks and c.label.text == column.label.text]
        if self.owner is None and len(twins) == 1:  # a "Won" beside each side
            self.owner = int(twins[0].index < column.index)
        # Under a bare "Winner", a 1 among 0s could be either side. If picked, it is the first.
        self.ambiguous = self.owner is None and 0 in map(cells.number, column.values)
        self._side, self._names_in = cache(self._side_called), cache(names_in)

    @cached_property
    def sample(self) -> list[int | None]:
        rows = zip(*(column.sample for column in self._layout.columns), strict=True)
        return [self.winner(Row(0, row)) for row in rows]

    @property
    def share(self) -> float:
        """The part of the column's filled cells that tell who won."""
        return (self.sample.count(0) + self.sample.count(1)) / (self.column.values.total() or 1)

    def winner(self, row: Row) -> int | None:
        text, sides = row.cell(self.column.index), self._layout.side_cells(row)
        if self.column in self._layout.seats:
            return _only([any(map(cells.WON_MARK.search, side)) for side in sides])
        if cells.is_blank(text):
            return None
        for column, owner in self._team_names.items():
            if owner is not None and column.kind == "text" and not column.is_ticks:
                sides[owner].append(row.cell(column.index))
        named = self._names_in(cells.apart(text)[0])
        teams = [self._names_in("&".join(side)) for side in sides]
        answers = (
            None if self._layout.exported else _only([named <= team for team in teams]),
            self._side(text),
            _only([_words(named) <= _words(team) for team in teams]),  # "Ann" will do for Ann Lee
        )
        side = next((side for side in answers if side is not None), None)
        return None if side is None else side ^ self.column.label.means("lose")

    def _side_called(self, text: str) -> int | None:
        number, said = cells.number(text), cells.yes_or_no(text)
        if said is not None and (self.owner is not None or number is None or self.ambiguous):
            return (self.owner or 0) ^ (not said)
        tags = {f"{number:g}"} if number is not None else set(read_label(text).tags.values())
        return _only([tags - {"win", "lose"} <= own for own in self._marks])

    def _owner_of(self, column: Column) -> int | None:
        return _only([not own.isdisjoint(column.label.tags.values()) for own in self._marks])


def _only(fits: Sequence[bool]) -> int | None:
    """The side that fits, unless both or neither do."""
    return fits.index(True) if sum(fits) == 1 else None


def _words(names: frozenset[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(names)))


class _Unreadable(Refusal):
    """The score is garbled, which matters only if nothing else says who won."""


class ResultReader:
    def __init__(self, layout: Layout, rows: list[Row], target: int | None) -> None:
        self._layout = layout
        self._verdicts = [Verdicts(column, layout) for column in layout.winner]
        self._one_cell = len(layout.scores) == 1
        self.target = self._checked_target(target)
        self.leader: Leader = "winners" if self.target else self._settled_leader(rows)

    def _checked_target(self, target: int | None) -> int | None:
        """The winner's score, if this sheet needs telling."""
        if not self._one_cell or (column := self._layout.scores[0]).kind != "number":
            return None
        if column.share(lambda text: len(text) > 4 and read_stamp(text)) > 0.5:
            return None
        cause = f"Only one side's score is there, in {column.title}."
        if column.label.means("win") or not self._layout.names_winner:
            raise UnclearColumns(
                f"{cause} Add a column with the other side's score, or use the columns option "
                "to say which columns hold the scores, with - for one to leave out."
            )
        if target is None or not 1 <= target <= MAX_SCORE:
            raise Unclear(
                f"{cause} If it is the losers' score, set the target option to the winners' "
                "score, such as 7. Otherwise add a column with the other side's score.",
                "target",
                {f"The winners had {usual}": usual for usual in _USUAL_TARGETS},
            )
        return target

    def _settled_leader(self, rows: list[Row]) -> Leader:
        """Whether this sheet writes "7-4" as its heading suggests, or winners or losers first."""
        fits = Counter[Leader]({self._layout.leader: 0, "winners": 0, "losers": 0})
        for row in rows[:: len(rows) // 500 + 1] if self._one_cell else ():
            scores = cells.scores(self._score_texts(row)[0])
            for winner, score, leader in product(self._winners(row), scores, fits):
                fits[leader] += _by_side(score, leader, winner)[winner] > min(score)
        return max(fits, key=fits.__getitem__)

    def games(self, row: Row, teams: Lineup) -> tuple[list[SheetGame], str]:
        """The row's game or games, and how the score was read if that is worth telling."""
        winner, texts = self._named_winner(row, teams), self._score_texts(row)
        self_sink = bool(cells.yes_or_no(text_of(self._layout.self_sink, row)))
        rated = text_of(self._layout.rated, row) != "no"
        game = SheetGame(teams, winner or 0, self_sink=self_sink, rated=rated)
        several = self._layout.has_a_column_per_game
        try:  # 0-0 fills the place of a game that wasn't played
            sets = [score for score in self._sets(texts) if any(score) or self_sink]
        except _Unreadable:
            if winner is None or several:
                raise
            if self._one_cell and (undone := _score_from_date(texts[0])):
                return [game._replace(score=_by_side(undone, "winners", winner))], _WAS_A_DATE
            return [game], UNREAD
        if winner is not None and (not sets or (len(sets) > 1 and not several)):
            return [game], _SEVERAL_SETS if sets else ""
        if not sets:
            raise Refusal("it has no score and no winner")
        if winner is None and (self.leader in ("winners", "losers") or self_sink):
            raise Refusal("it doesn't say who won")
        sets = [_by_side(score, self.leader, winner) for score in sets]
        if not self_sink and (winner is not None or not several):
            game = game._replace(winner=_winner_of(sets, winner))
        if len(sets) > 1 and not several:
            return [game], _SEVERAL_SETS
        if self_sink and len(sets) == 1:
            return [game._replace(score=sets[0])], ""
        return [game._replace(winner=_winner_of([score], None), score=score) for score in sets], ""

    def _score_texts(self, row: Row) -> list[str]:
        shared = (*self._layout.seats, *self._layout.winner)
        texts = ((row.cell(column.index), column in shared) for column in self._layout.scores)
        return [cells.apart(text)[1] or text if among else text for text, among in texts]

    def _winners(self, row: Row) -> list[int]:
        """Whoever the row names as its winners, which may be neither side or both."""
        said = {self._layout.winning_side, *(column.winner(row) for column in self._verdicts)}
        return [side for side in (0, 1) if side in said]

    def _named_winner(self, row: Row, teams: Lineup) -> int | None:
        if len(winners := self._winners(row)) > 1:
            raise Refusal("it says that both sides won")
        text = text_of([c for c in self._layout.winner if c not in self._layout.seats], row)
        if not (winners or cells.is_blank(text) or cells.scores(text)):
            near = process.extractOne(text, teams[0] + teams[1], scorer=fuzz.ratio, score_cutoff=60)
            perhaps = f" (perhaps {quoted(near[0])})" if near else ""
            raise Refusal(f"the winner {quoted(text)} is neither side{perhaps}")
        return winners[0] if winners else None

    def _sets(self, texts: list[str]) -> list[Score]:
        """The scores as written. Most sheets have one."""
        if self.target and not cells.is_blank(texts[0]):
            if (lost := _points(texts[0])) >= self.target:
                raise Refusal(f"the losers' {lost} is not below the target of {self.target}")
            return [(self.target, lost)]
        if len(texts) % 2 or any(column.kind == "pair" for column in self._layout.scores):
            return [score for text in texts if not cells.is_blank(text) for score in _both(text)]
        pairs = zip(texts[::2], texts[1::2], strict=True)
        return [(_points(a), _points(b)) for a, b in pairs if not all(map(cells.is_blank, (a, b)))]


def _winner_of(sets: list[Score], named: int | None) -> int:
    lead = sum((first > second) - (first < second) for first, second in sets)
    shown = ", ".join(f"{first}-{second}" for first, second in sets)
    if lead == 0:
        raise Refusal(f"{shown} is a tie")
    if named not in (None, lead < 0):
        raise Refusal(f"the winners have the lower score in {shown}")
    return int(lead < 0)


def _by_side(score: Score, leader: Leader, winner: int | None) -> Score:
    turned = {"second side": True, "winners": winner == 1, "losers": winner == 0}
    return score[::-1] if turned.get(leader) else score


def _both(text: str) -> list[Score]:
    if scores := cells.scores(text):
        return scores
    if _score_from_date(text):
        raise _Unreadable(
            f"the spreadsheet turned the score into the date {quoted(text, 20)}; format the "
            "column as text and retype it"
        )
    raise _Unreadable(f"{quoted(text)} is not a score like 7-4")


def _score_from_date(text: str) -> Score | None:
    """Excel makes 4 July or 7 April of "7-4", and July 2000 of "7-0". The higher comes first."""
    stamp = read_stamp(text.replace("-00", "-1-2000") if text.endswith("-00") else text)
    if stamp is None:
        return None
    low, high = sorted((stamp.month, stamp.day))
    return high, 0 if (stamp.year, low) == (2000, 1) else low


def _points(text: str) -> int:
    if cells.is_blank(text):
        raise _Unreadable("one side's score is missing")
    value = cells.number(text)
    if value is None or not value.is_integer() or not 0 <= value <= MAX_SCORE:
        raise _Unreadable(f"{quoted(text)} is not a score")
    return int(value)
