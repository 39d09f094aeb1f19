"""Reading a column that says who won: by a name, a side's heading, a tick, or a mark on a name."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column, names_in
from bot.sheets.logic.labels import read_label
from bot.sheets.logic.layout import Layout
from bot.sheets.logic.sides import listed_backwards, side_marks
from bot.sheets.logic.tables import Row


class Verdicts:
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
