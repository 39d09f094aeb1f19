"""Folding a sheet with a row per player, or per side, into one with a row per game."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, permutations

from bot.common.errors import Refusal
from bot.sheets.logic.cells import plain
from bot.sheets.logic.columns import Column, Section
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.guess_layout import with_dates
from bot.sheets.logic.layout import Layout, text_of
from bot.sheets.logic.sheet import quoted

# The columns option's words for such a sheet, and the heading that each stands for.
_HEADINGS = {
    **{word: word for word in ("game", "player", "team", "won", "winner", "score", "against")},
    **{word: word for word in ("date", "time", "self_sink", "rated")},
    **{"side": "team", "for": "score", "-": "", "": ""},
}
_OCCASION = re.compile(r"year|season|week|round|event|tournament|table", re.IGNORECASE)
_SEATS = 3  # one more than a side has, so that a larger one becomes a bad row
_ROWS_JUDGED = 400

Folded = tuple[Section, Layout]
_Group = list[Row]


def fold_as_told(section: Section, words: Sequence[str]) -> Folded | None:
    syntax = "For a row per player, its words are game, player, team, won, for, against and date."
    if unknown := [word for word in words if word not in _HEADINGS]:
        raise Refusal(f"I don't know the column {quoted(unknown[0])}. {syntax}")
    rows = [
        Row(row.number, tuple(row.cell(at) if _HEADINGS[w] else "" for at, w in enumerate(words)))
        for row in section.rows
    ]
    told = Section(section.above, Row(0, tuple(_HEADINGS[word] for word in words)), rows)
    if "game" not in words:
        raise Refusal(f"The columns option doesn't say which rows are one game. {syntax}")
    folding = _Folding(told, told.columns[words.index("game")])
    return folding.folded() if folding.has_two_sides else None


def fold(section: Section, as_it_stands: Layout | None) -> Folded | None:
    """None unless several rows plainly make one game."""
    for key in sorted(section.columns, key=lambda column: not column.label.means("match")):
        folding = _Folding(section, key)
        if key.values and folding.fits(as_it_stands):
            return folding.folded()
    return None


class _Folding:
    """What the other columns hold, if the rows that share a value of `key` are one game."""

    def __init__(self, section: Section, key: Column) -> None:
        self._section, self._key, self._numbered = section, key, key.label.means("match")
        rows = section.rows if self._numbered else section.rows[:_ROWS_JUDGED]
        groups = self._groups(rows)[:_ROWS_JUDGED]
        self._sample = [group for group in groups if 2 <= len(group) <= 2 * _SEATS]
        grouped = len(self._sample) >= max(0.6 * len(groups), 1 if self._numbered else 2)
        columns = [column for column in section.columns if column.values and grouped]
        self._shared = [c for c in columns if self._mostly(_agree, c) and not self._is_won(c)]
        varying = [column for column in columns if column not in self._shared]

        self._texts = [c for c in varying if c.kind == "text" and not c.is_ticks]
        headed = [c for c in varying if c.label.is_plain and c.label.means("player", "partner")]
        self._people = [column for column in headed if not column.label.is_opponent]
        named = [column for column in self._texts if max(map(len, column.values)) > 1]
        self._people = self._people or sorted(named, key=lambda c: -len(c.values))[:1]

        halving = [c for c in varying if self._mostly(_halve, c)]
        self._won = [column for column in halving if self._is_won(column)][:1]
        teams = [c for c in halving if c.label.meanings - {"side"} == {"team"}]
        self._side = [*teams, *self._won, *halving][:1]
        self._sided = [c for c in varying if c not in self._people and self._is_by_side(c)]

    @property
    def has_two_sides(self) -> bool:
        return bool(self._people and self._side)

    def fits(self, as_it_stands: Layout | None) -> bool:
        if not self.has_two_sides:
            return False
        names = frozenset().union(*(column.names for column in self._people))
        if any(column.names & names for column in self._texts if column not in self._people):
            return False  # each row names its opponents too, so it is a whole game
        if self._mirrored():
            return True
        if as_it_stands and not as_it_stands.doubt:
            return self._numbered and bool(self._won) and len(as_it_stands.scores) < 2
        return self._numbered or bool(self._won)

    def folded(self) -> Folded:
        seat = "Player" if self._people[0].label.means("player") else "Players"
        seats = [f"{seat} {number + 1}" for number in range(_SEATS)]
        sided = [*seats, *(column.label.text or column.title for column in self._sided)]
        headings = [column.label.text for column in self._shared]
        headings += [f"Team {side} {heading}" for side in (1, 2) for heading in sided]
        rows = [self._row(group) for group in self._groups(self._section.rows)]
        wide = Section(self._section.above, Row(0, tuple(headings)), rows)
        shared, own = wide.columns[: len(self._shared)], wide.columns[len(self._shared) :]
        first, second = own[: len(sided)], own[len(sided) :]

        def of_each_side(columns: Sequence[Column]) -> list[Column]:
            places = [_SEATS + self._sided.index(c) for c in columns if c in self._sided][:1]
            return [side[place] for place in places for side in (first, second)]

        def used(seats: list[Column]) -> list[Column]:
            return [column for column in seats if column.values] or seats[:1]

        named = [c for c in shared if c.label.means("win", "lose") and c.kind != "pair"][:1]
        winner = of_each_side(self._won) or named
        scores = of_each_side(self._own_scores())
        sure = bool(winner or scores)
        if scores and scores[0].kind == "pair":
            scores = scores[:1]
        scores = scores or [c for c in shared if c.label.means("score") and c.kind == "pair"][:1]
        if not sure:
            scores = scores or of_each_side(self._mirrored())
        layout = with_dates(Layout(shared, ([], []), scores, winner=winner))
        return wide, replace(
            layout,
            columns=wide.columns,
            sides=(used(first[:_SEATS]), used(second[:_SEATS])),
            rated=[column for column in shared if column.label.text == "rated"],
            doubt="" if sure else "who won each game, in this sheet with a row per player",
        )

    def _groups(self, rows: list[Row]) -> list[_Group]:
        """A blank game or date is the one above. Game numbers may start again each week."""
        columns = self._section.columns
        dates = [c for c in columns if c.label.means("date") or _OCCASION.search(c.label.text)]
        game, day, keyed = "", [""] * len(dates), []
        for row in rows:
            game = plain(row.cell(self._key.index)) or game
            day = [row.cell(c.index) or above for c, above in zip(dates, day, strict=True)]
            keyed.append(((game, *day) if row.filled > 1 else (str(row.number), "note"), row))
        runs = [[row for _, row in run] for _, run in groupby(keyed, lambda pair: pair[0])]
        if not self._numbered or len(runs) < 0.6 * len(rows):
            return runs
        scattered = defaultdict[tuple[str, ...], _Group](list)  # as when sorted by player
        for key, row in keyed:
            scattered[key].append(row)
        return list(scattered.values())

    def _row(self, group: _Group) -> Row:
        if group[0].filled == 1:  # a note, or a night's date
            return Row(group[0].number, group[0].cells[-1:])
        texts = [next(filter(None, (r.cell(c.index) for r in group)), "") for c in self._shared]
        sides = self._sides(group)
        for rows in sides if len(sides) == 2 else [group, []]:
            names = [row.cell(column.index) for row in rows for column in self._people]
            if any(not row.cell(self._people[0].index) for row in rows):
                names.append("?")
            names = list(dict.fromkeys(filter(None, names)))
            texts += [*names, *[""] * _SEATS][:_SEATS]
            texts += [" or ".join(sorted(_texts(c, rows) - {""})) for c in self._sided]
        return Row(group[0].number, tuple(texts))

    def _sides(self, group: _Group) -> list[_Group]:
        """In order, so that team A or 1 is the first."""
        values = sorted({text_of(self._side, row).casefold() for row in group})
        return [[r for r in group if text_of(self._side, r).casefold() == v] for v in values]

    def _is_won(self, column: Column) -> bool:
        label = column.label
        headed = label.means("win", "lose", "result") and label.marks <= {"win", "lose"}
        return headed and column.is_ticks and self._mostly(_halve, column)

    def _is_by_side(self, column: Column) -> bool:
        return self._mostly(lambda group, c: all(_agree(s, c) for s in self._sides(group)), column)

    def _own_scores(self) -> list[Column]:
        """Those headed Score or For, and then those headed Points."""
        own = [c for c in self._sided if c.kind in ("number", "pair") and not c.label.is_opponent]
        own = [column for column in own if not column.label.means("other", "win", "lose")]
        scores = [c for c in own if c.label.means("score") or c.label.text.casefold() == "for"]
        return scores or [column for column in own if column.label.means("points")]

    def _mirrored(self) -> list[Column]:
        """Two columns such as For and Against, in which one side's numbers are the other's."""
        numbers = [c for c in self._sided if c.kind == "number" and not c.is_ticks][:8]
        pairs = (p for p in permutations(numbers, 2) if self._mostly(_mirror, *p))
        return list(next(pairs, ()))

    def _mostly(self, test: Callable[..., bool], *columns: Column) -> bool:
        return sum(test(group, *columns) for group in self._sample) >= 0.65 * len(self._sample)


def _agree(rows: _Group, column: Column) -> bool:
    return len(_texts(column, rows) - {""}) < 2


def _halve(rows: _Group, column: Column) -> bool:
    return len(_texts(column, rows)) == 2


def _mirror(rows: _Group, first: Column, second: Column) -> bool:
    told = {(row.cell(first.index), row.cell(second.index)) for row in rows}
    return len(told) == 2 and min(told) == max(told)[::-1]


def _texts(column: Column, rows: _Group) -> set[str]:
    return {plain(row.cell(column.index)).casefold() for row in rows}
