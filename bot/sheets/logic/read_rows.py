"""Turning the rows of one section into games, and setting aside those that aren't."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.wording import counted
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Section, kind_of
from bot.sheets.logic.dates import (
    Stamp,
    day_unknown,
    infer_years,
    language_of,
    read_clock,
    read_stamp,
    year_in,
)
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.layout import Layout, text_of
from bot.sheets.logic.read_players import SUMMARY, TeamReader
from bot.sheets.logic.read_winner import UNREAD, ResultReader
from bot.sheets.logic.sheet import DateOrder, Hints, SheetGame, quoted


class Aside(NamedTuple):
    """A row that gave no game. It is `bad` if it looks as though it should have."""

    number: int
    cause: str
    bad: bool = False


class SectionReader:
    def __init__(self, tab: str, section: Section, layout: Layout, hints: Hints) -> None:
        self._tab, self._section, self._today = tab, section, hints.today
        self._teams = TeamReader(layout, section.rows, hints)
        self._rows = self._teams.whole_rows(section.rows)
        self._results = ResultReader(layout, self._rows, hints.target)
        self.layout = replace(layout, leader=self._results.leader)
        self.dates = dict(self._written_dates())
        self.understood = list(self.layout.describe())

    def _written_dates(self) -> Iterator[tuple[int, str]]:
        """The date column's cells, and dates that stand alone above a night's games."""
        for row in self._rows:
            text = text_of(self.layout.date[:1], row) and text_of(self.layout.date, row)
            if day_unknown(text) or not cells.is_blank(text):
                yield row.number, text
            elif not any(row.cells[:-1]) and kind_of(row.cells[-1]) == "date":
                yield row.number, row.cells[-1]

    def read(
        self, order: DateOrder | None, hides_errors: bool = False
    ) -> tuple[list[SheetGame], list[Aside]]:
        """`hides_errors` is for an xls file, whose errors can only be read as empty cells."""
        stamps, found = self._stamps(order), list[SheetGame]()
        failed: list[tuple[Row, str]] = []
        noted = defaultdict[str, list[int]](list)
        written = None
        for row in self._rows:
            own = self.dates.get(row.number)
            written = row.number if own else written
            if own and not any(row.cells[:-1]) and stamps[row.number]:
                continue
            try:
                teams = self._teams.teams(row)
                uneven = len(teams[0]) != len(teams[1])
                if uneven and hides_errors and sum(map(len, self.layout.side_cells(row))) == 3:
                    raise Refusal("a player's cell is empty or an error; put - there for nobody")
                games, note = self._results.games(row, teams)
                if note == UNREAD and self._is_a_remark(row):
                    raise Refusal("it has words for a score, and no name that plays elsewhere")
                when, has_time = self._when(row, written, stamps, order)
            except Refusal as cause:
                failed.append((row, str(cause)))
                continue
            if when and not own:
                noted["The date above is used"].append(row.number)
                when = _past_midnight(when, found)
            noted[note].append(row.number)
            if uneven:
                noted["One player is against two"].append(row.number)
            place = f"{self._tab} row {row.number}".strip()
            found += [g._replace(when=when, has_time=has_time, row=place) for g in games]
        asides = [Aside(row.number, "above the header") for row in self._section.above]
        asides += self._sort_out(failed, found)

        if target := self._results.target:
            self.understood.append(f"That is the losers' score; the winners have {target}.")
        if self._teams.split_at:
            self.understood.append(f"Teams are split into players at {self._teams.split_at}.")
        if self._teams.numbered:
            self.understood.append("Players are numbers, so each number becomes a name.")
        if not (self.layout.names_winner or any(game.winner for game in found)):
            self.understood.append("The first side wins every game, going by the scores.")
        if not self.layout.exported and (once := _each_once(found)):
            found = once
            self.understood.append("Each game has a row for each side; I count it once.")
        self.understood += [
            f"{note}: {counted(len(rows), 'game')}, {'from' if rows[1:] else 'in'} row {rows[0]}."
            for note, rows in noted.items()
            if note
        ]
        return found, asides

    def _is_a_remark(self, row: Row) -> bool:
        """Words under Winners, Losers and Score would otherwise pass for a game with no score."""
        seats, score = self.layout.seats, text_of(self.layout.scores, row)
        seen = (sum(other.values[row.cell(c.index)] for other in seats) for c in seats)
        return max(seen) < 2 and not any(map(str.isdecimal, score))

    def _stamps(self, order: DateOrder | None) -> dict[int, Stamp | None]:
        """Each written date by its row, with a year supplied where it has none."""
        read, language = cache(read_stamp), language_of(self.dates.values())
        stamps = {number: read(text, order, language) for number, text in self.dates.items()}
        known = {number: stamp for number, stamp in stamps.items() if stamp}
        if all(stamp.year for stamp in known.values()):
            return stamps
        titles = [text for row in self._section.above for text in row.cells]
        named_year = year_in(" ".join([self._tab, *titles]))
        years = infer_years(list(known.values()), named_year, self._today)
        for (number, stamp), year in zip(known.items(), years, strict=True):
            stamps[number] = stamp._replace(year=year)
        supplied = [year for s, year in zip(known.values(), years, strict=True) if not s.year]
        span = " to ".join(map(str, sorted({min(supplied), max(supplied)})))
        self.understood.append(
            f"Dates without a year are taken as {span}. If that is wrong, put the year in the "
            "dates or in a title above the header."
        )
        return stamps

    def _when(
        self, row: Row, written: int | None, stamps: dict[int, Stamp | None], order: str | None
    ) -> tuple[datetime | None, bool]:
        """The row's date, or else the last one written above it, and whether it has a time."""
        if written is None or day_unknown(self.dates[written]):
            return None, False
        stamp = stamps[written]
        if stamp and stamp.year:
            clock = stamp.clock if written == row.number else None
            clock = read_clock(text_of(self.layout.time, row)) or clock
            with suppress(ValueError):
                day = date(stamp.year, stamp.month, stamp.day)
                return datetime.combine(day, clock or stamp.clock or time()), clock is not None
        kind = f"{order} date" if stamp and order else "date"
        where = "" if written == row.number else f" in row {written}"
        raise Refusal(f"{quoted(self.dates[written])}{where} is not a {kind}")

    def _sort_out(self, failed: list[tuple[Row, str]], games: list[SheetGame]) -> Iterator[Aside]:
        """A failed row is bad if it names a player or fills both sides; else it is a note."""
        key = self._teams.key
        players = {key(name) for game in games for name in game.names}
        kinds = ("text", "number") if self._teams.numbered else ("text",)
        for row, cause in failed:
            first, second = (
                [n for text in side if kind_of(text) in kinds for n in cells.split_team(text)]
                for side in self.layout.side_cells(row)
            )
            shaped = first and second and not SUMMARY.match(first[0])
            bad = bool(shaped) or any(key(name) in players for name in first + second)
            yield Aside(row.number, cause if bad else "not a game", bad)


def _each_once(games: list[SheetGame]) -> list[SheetGame]:
    """The games without repeats, if they are told again by the other side or by each player."""

    def result(game: SheetGame) -> object:
        sides = (game.winner, 1 - game.winner)
        score = game.score and sorted(game.score)
        return [sorted(game.teams[side]) for side in sides], score, game.when

    def tell_one_game(rows: list[SheetGame], count: int) -> bool:
        tellers, winners = {row.teams[0][0] for row in rows}, {row.winner for row in rows}
        from_both_sides = len(tellers) == count and len(winners) == 2
        return from_both_sides and all(result(row) == result(rows[0]) for row in rows)

    once, at, told_once = [], 0, 0
    while at < len(games):
        count = next((n for n in (4, 2) if tell_one_game(games[at : at + n], n)), 1)
        once.append(games[at])
        at, told_once = at + count, told_once + (count == 1)
    # Without scores, rematches can look like this too.
    telling = any(game.score for game in games) or len(games) > 2 * len(once)
    return once if len(games) >= 4 and told_once <= telling * len(games) / 4 else []


def _past_midnight(when: datetime, earlier: list[SheetGame]) -> datetime:
    """A 00:15 under a 23:40, with no date of its own, is on the next day."""
    last = earlier[-1].when if earlier else None
    gap = last - when if last and last.tzinfo == when.tzinfo else timedelta()
    return when + timedelta(days=1) if timedelta(hours=12) < gap < timedelta(hours=30) else when
