"""A table's header and what each of its columns holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from bot.sheets.logic import cells
from bot.sheets.logic.dates import read_clock, read_stamp
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.heading_words import Label, read_label
from bot.sheets.logic.sheet import quoted

Kind = Literal["blank", "number", "pair", "date", "text"]

_HEADER_DEPTH = 30
_SAMPLE_ROWS = 500
_FIRST_ROWS = 48
_MAX_SECTIONS = 20
_NO_ROW = Row(0, ())
_COMMA_SCORE = re.compile(r"\d\d?,\d\d?")


def kind_of(text: str) -> Kind:
    if cells.is_blank(text):
        return "blank"
    if cells.number(text) is not None:
        return "number"
    if cells.scores(text) or read_clock(text):
        return "pair"
    return "date" if read_stamp(text) else "text"


@dataclass(frozen=True)
class Column:
    index: int
    label: Label = field(compare=False)
    sample: list[str] = field(compare=False)  # from the same rows in every column

    @cached_property
    def values(self) -> Counter[str]:
        return Counter(text for text in self.sample if not cells.is_blank(text))

    @cached_property
    def kind(self) -> Kind:
        kinds = Counter(map(kind_of, self.values.elements()))
        if self.label.meanings <= {"score", "result"} and self.share(_COMMA_SCORE.fullmatch) == 1:
            unlike_decimals = len({text.partition(",")[2] for text in self.values}) > 1
            kinds["pair"] += kinds.pop("number") if unlike_decimals else 0
        likely = self.label.names_players
        return max(kinds, key=lambda k: (kinds[k], (k == "text") == likely), default="blank")

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for text in self.values for name in names_in(text))

    @cached_property
    def is_ticks(self) -> bool:
        return self.share(lambda text: cells.yes_or_no(text) is not None) > 0.8

    @property
    def title(self) -> str:
        if self.label.text:
            return quoted(self.label.text, 20)
        first, second = divmod(self.index, 26)
        return f"column {chr(64 + first) if first else ''}{chr(65 + second)}"

    def share(self, test: Callable[[str], object]) -> float:
        """The part of the filled cells that pass the test."""
        passed = sum(count for text, count in self.values.items() if test(text))
        return passed / (self.values.total() or 1)


def names_in(text: str) -> frozenset[str]:
    """Roughly who a cell names: enough to compare columns before we know how teams are joined."""
    return frozenset(cells.split_team(text.casefold().replace(",", "&")))


@dataclass(frozen=True)
class Section:
    """The rows under one header. A table has several only if it changes its columns midway."""

    above: list[Row]
    header: Row
    rows: list[Row]

    @property
    def headings(self) -> list[str]:
        return [text.casefold() for text in self.header.cells]

    @cached_property
    def columns(self) -> list[Column]:
        rows = [row for row in self.rows if row.filled > 1] or self.rows
        # One row of each pattern of blanks too, so that a seldom-used column isn't missed.
        patterns = {tuple(map(bool, row.cells)): row for row in rows}
        spread = rows[:: len(rows) // _SAMPLE_ROWS + 1]
        sample = sorted(
            {*rows[:_FIRST_ROWS], *spread, *islice(patterns.values(), _SAMPLE_ROWS // 10)}
        )
        width = max(len(row.cells) for row in [*sample, self.header])
        return [
            Column(index, read_label(heading), [row.cell(index) for row in sample])
            for index, heading in enumerate(self._headings(width))
        ]

    def _headings(self, width: int) -> Iterator[str]:
        """The header's cells, each after the side named above it in a two-row header."""
        groups = self.above[-1] if self.above else _NO_ROW
        if sum(read_label(text).names_players for text in groups.cells) != 2:
            groups = _NO_ROW
        group = ""
        for index in range(width):
            heading = self.header.cell(index)
            group = groups.cell(index) or group  # merged cells hold only their first
            shared = read_label(heading).means("date", "time", "win", "result", "other")
            yield heading if shared else f"{group} {heading}".strip()


def split_sections(rows: list[Row]) -> list[Section]:
    at = _find_header(rows)
    if at is None:
        return [Section([], _NO_ROW, rows)]
    sections = [Section(rows[:at], rows[at], [])]
    headings = set(sections[0].headings) - {""}
    for row in rows[at + 1 :]:
        shared = len(headings.intersection(map(str.casefold, row.cells)))
        if not ((shared > max(1, len(headings) / 2) or _heads_scores(row)) and _all_words(row)):
            sections[-1].rows.append(row)
        elif (section := Section([], row, [])).headings != sections[-1].headings:
            sections += [section] if len(sections) < _MAX_SECTIONS else []
    return sections


def _find_header(rows: list[Row]) -> int | None:
    """The row before the first game that best reads as headings, by its words and what's below."""
    best, best_merit = None, 0.0
    for at, row in enumerate(rows[:_HEADER_DEPTH]):
        if row.filled < 2:
            continue
        below = [other for other in rows[at + 1 : at + 11] if other.filled > 1]
        labels = map(read_label, row.cells)
        known = sum(bool(label.meanings) or label.names_players for label in labels)
        # The corner may hold a counter or a date, as long as the rest are plainly headings.
        past_corner = 2 * known > row.filled > 3 and _all_words(Row(0, row.cells[1:]))
        if not (_all_words(row) or past_corner):
            words = sum(kind_of(text) == "text" for text in row.cells)
            if 2 * row.filled > max((other.filled for other in below), default=0) and words > 1:
                break
            continue
        over_figures = sum(
            2 * sum(kind_of(other.cell(index)) in ("number", "pair", "date") for other in below)
            > len(below)
            for index, text in enumerate(row.cells)
            if not cells.is_blank(text)
        )
        others = ("&".join(other.cells) for other in below if other.cells != row.cells)
        later = Counter(name for text in others for name in names_in(text))
        # Headings in another language stand out by never turning up again, as players do.
        words_only = (text for text in row.cells if kind_of(text) == "text")
        stands_out = names_in("&".join(words_only)).isdisjoint(later)
        regulars = at == 0 and len(below) > 3 and later.total() > 2 * len(later)
        merit = known + over_figures / 2 + regulars / 4
        if not (_all_words(row) or (stands_out and below)):
            break
        if (known >= 2 or stands_out) and merit > best_merit:
            best, best_merit = at, merit
    return best


def _heads_scores(row: Row) -> bool:
    scored = "score" in "".join(row.cells).casefold()
    return scored and sum(read_label(text).names_players for text in row.cells) > 1


def _all_words(row: Row) -> bool:
    return all(kind_of(text) in ("text", "blank") for text in row.cells)
