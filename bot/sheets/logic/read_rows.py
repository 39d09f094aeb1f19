"""Turning the rows of one section into games, and setting aside those that aren't."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, clean_name, is_stand_in, name_key
from bot.common.wording import counted
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column, Section, kind_of
from bot.sheets.logic.dates import Stamp, day_unknown, infer_years, read_clock, read_stamp, year_in
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.heading_words import Label
from bot.sheets.logic.layout import Layout, text_of
from bot.sheets.logic.read_winner import UNREAD, ResultReader
from bot.sheets.logic.sheet import Commas, DateOrder, Hints, Lineup, SheetGame, Unclear, quoted

_SUMMARY = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|average|avg|count)(\W*$|:| for | \w+s\b)")
# Not names: a figure (though 007 is one), a spreadsheet's error, a name with a date or a result.
_NOT_A_NAME = re.compile(
    r"(?!0\d)[-+]?[\d.,:/%\s–-]+|#[^\d\sa-z][^\sa-z]+|Err:\d+|.*\d: .*|.* \([WL]\)"
)
# Footnote stars, an @, a seed, a rating, and a full stop that doesn't follow an initial.
_STRAY = re.compile(r"^(?:\*{1,3}|@|#\d+\s)|(?:\*{1,3}|\s\(\d{3,4}\)|(?<=\w\w)\.)$")
_LISTED = re.compile(r"[^(&+/]*\(([^()&+/]+[&+/][^()]+)\)|\[([^\[\]]+)\]")  # Owls (Ann & Bo)
_FIGURE = re.compile(r"\s?\(\d\d?\)\s?|\s\d\d?$")
_WON_OR_LOST = re.compile(rf"{cells.WON_MARK.pattern}|\(l\)", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[&+/]|\sand)$", re.IGNORECASE)
# These join two players in some sheets and sit inside one name in others.
_DOUBTFUL_JOINERS = {"commas": ",", "line breaks": r"\n", "hyphens": "[-–_]", "spaces": r"\s+"}


class TeamReader:
    def __init__(self, layout: Layout, commas: Commas | None) -> None:
        self._layout = layout
        self.numbered = all(column.kind in ("number", "blank") for column in layout.seats)
        self.split_at = _doubtful_joiner(layout, commas)
        self._extras = [_WON_OR_LOST] if set(layout.winner) & set(layout.seats) else []
        self._extras += [_FIGURE] if _have_figures(layout.seats) else []
        self.names, self.key = cache(self._names), cache(name_key)

    def whole_rows(self, rows: list[Row]) -> list[Row]:
        """Joins "Ann &" to the partner on the line below, if that line has no game of its own."""
        whole, read = rows[:1], [c.index for c in (*self._layout.seats, *self._layout.scores)]
        for above, row in pairwise(rows):
            rest = {at: row.cell(at) for at in read if row.cell(at)}
            if rest and all(_UNFINISHED.search(above.cell(at)) for at in rest):
                joined = (
                    f"{t} {rest[at]}" if at in rest else t for at, t in enumerate(above.cells)
                )
                whole[-1] = Row(above.number, tuple(joined))
            else:
                whole.append(row)
        return whole

    def teams(self, row: Row) -> Lineup:
        sides = self._layout.side_cells(row)
        for side in sides:
            if side and _UNFINISHED.search(side[-1]) and not self._layout.exported:
                raise Refusal(f"the side {quoted(side[-1])} is unfinished")
        first, second = (
            tuple(name for text in side for name in self.names(text)) for side in sides
        )
        if not (first and second):
            raise Refusal("a side has no players")
        if len(first) > 2 or len(second) > 2:
            raise Refusal("a side has more than two players")
        keys = [self.key(name) for name in first + second]
        for name, key in zip(first + second, keys, strict=True):
            if keys.count(key) > 1:
                on_both = key in keys[: len(first)] and key in keys[len(first) :]
                raise Refusal(f"{quoted(name)} is {'on both sides' if on_both else 'named twice'}")
        return first, second

    def _names(self, text: str) -> tuple[str, ...]:
        if self._layout.exported:
            return (_cleaned(text.removeprefix("'")),)
        if cells.is_nobody(text):
            return ()
        if self.numbered and text.removesuffix(".0").isdecimal():
            return (_cleaned(text.removesuffix(".0")),)
        for extra in self._extras:
            text = extra.sub("", text).strip()
        words, score = cells.apart(text)
        text = words if words and score else text
        if listed := _LISTED.fullmatch(text):
            text = listed[1] or re.sub(r"\B['\"]|['\"]\B", "", listed[2]).replace(",", "&")
        parts = [text] if _NOT_A_NAME.fullmatch(text) else cells.split_team(text)
        if len(parts) == 1 and self.split_at:
            parts = cells.split_team(text, re.compile(_DOUBTFUL_JOINERS[self.split_at]))
        parts = [part for part in parts if not cells.is_nobody(part)]
        for part in parts:
            nameless = cells.is_blank(part) or is_stand_in(part)
            if nameless or _NOT_A_NAME.fullmatch(part) or _SUMMARY.match(part):
                raise Refusal(f"{quoted(part)} is not a name")
        return tuple(_cleaned(_STRAY.sub("", part)) for part in parts)


def _have_figures(seats: list[Column]) -> bool:
    """Points or a seed beside most names, unless they are all that tells Team 1 from Team 2."""
    rows = map(set, zip(*(column.sample for column in seats if column.sample), strict=True))
    spare = all(len({_FIGURE.sub("", text) for text in row}) == len(row) for row in rows)
    usual = any(column.share(_FIGURE.search) > 0.5 for column in seats)
    bearers = {_FIGURE.sub("", text) for c in seats for text in c.values if _FIGURE.search(text)}
    return spare and usual and len(bearers) > 1  # a lone "Mike 2" is a second Mike


def _cleaned(text: str) -> str:
    try:
        return clean_name(text)
    except Refusal:
        cause = f"is over {MAX_NAME} characters" if len(text) > MAX_NAME else "is not a name"
        raise Refusal(f"{quoted(text)} {cause}") from None


def _doubtful_joiner(layout: Layout, commas: Commas | None) -> str | None:
    """What joins the players in team cells without an & or the like, judged on the whole column."""
    if layout.exported or any(len(side) > 1 for side in layout.sides):
        return None
    texts = [text for column in layout.seats for text in column.values]
    texts = [side for text in texts for side in cells.VERSUS.split(text)[::2]]
    plain = [text for text in texts if not cells.JOINERS.search(text) and text[:1] != "["]
    heading = layout.seats[0].label
    a_player = re.search(r"(player|name)(?!s)", heading.text, re.I) and not heading.means("team")
    for joiner, pattern in _DOUBTFUL_JOINERS.items():
        split = [cells.split_team(text.casefold(), re.compile(pattern)) for text in plain]
        pairs = [parts for parts in split if len(parts) > 1]
        if joiner == "commas" and pairs:
            commas = commas or ("one-name" if a_player else _what_commas_do(texts, pairs, heading))
            return joiner if commas == "two-players" else None
        likely = joiner == "line breaks" or (len(pairs) > 0.8 * len(plain) and _recombine(pairs))
        if pairs and likely and not a_player:
            return joiner
    return None


def _what_commas_do(texts: list[str], pairs: list[list[str]], heading: Label) -> Commas:
    if _recombine(pairs):
        return "two-players"
    with_commas = [text for text in texts if "," in text]
    initials = all(len(parts[-1].rstrip(".")) == 1 < len(parts[0]) for parts in pairs)
    if initials or any(cells.JOINERS.search(text) for text in with_commas):
        return "one-name"
    repeats = max(Counter(word for parts in set(map(tuple, pairs)) for word in parts).values()) > 1
    plural = heading.text.casefold().endswith("s")
    if heading.means("team") or (plural and repeats):
        return "two-players"
    if heading.means("win", "lose") and not (plural or repeats):
        return "one-name"
    raise Unclear(
        f"Is {quoted(with_commas[0])} one name or two players? Set the commas option to one-name "
        "or two-players.",
        "commas",
        {"One name": "one-name", "Two players": "two-players"},
    )


def _recombine(pairs: list[list[str]]) -> bool:
    """Whether the words pair up as partners do, on either end, unlike first and last names."""
    partners = defaultdict(set)
    for first, *_, last in pairs:
        partners[first].add(last)
        partners[last].add(first)
    mixing = sum(len(others) > 1 for others in partners.values())
    on_either_end = {parts[0] for parts in pairs} & {parts[-1] for parts in pairs}
    return bool(on_either_end) and mixing > 0.7 * len(partners)


def with_one_spelling(games: list[SheetGame]) -> list[SheetGame]:
    """Each player spelled as the sheet most often does, preferring "Ann" to "ann" and "ANN"."""
    counts = Counter(name for game in games for name in game.names)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        best.setdefault(name_key(name), name)
    usual = {name: best[name_key(name)] for name in counts}
    teams = ([tuple(usual[name] for name in team) for team in game.teams] for game in games)
    return [game._replace(teams=(a, b)) for game, (a, b) in zip(games, teams, strict=True)]


class Aside(NamedTuple):
    """A row that gave no game. It is `bad` if it looks as though it should have."""

    number: int
    cause: str
    bad: bool = False


@dataclass(eq=False, kw_only=True)
class RowsRead:
    games: list[SheetGame] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)


class SectionReader:
    def __init__(self, tab: str, section: Section, layout: Layout, hints: Hints) -> None:
        self._tab, self._section, self._today = tab, section, hints.today
        self._teams = TeamReader(layout, hints.commas)
        self._rows = self._teams.whole_rows(section.rows)
        self._results = ResultReader(layout, self._rows, hints.target)
        self.layout = replace(layout, leader=self._results.leader)
        self.dates = dict(self._written_dates())

    def _written_dates(self) -> Iterator[tuple[int, str]]:
        """The date column's cells, and dates that stand alone above a night's games."""
        for row in self._rows:
            text = text_of(self.layout.date[:1], row) and text_of(self.layout.date, row)
            if day_unknown(text) or not cells.is_blank(text):
                yield row.number, text
            elif not any(row.cells[:-1]) and kind_of(row.cells[-1]) == "date":
                yield row.number, row.cells[-1]

    def read(self, order: DateOrder | None, hides_errors: bool = False) -> RowsRead:
        reading = RowsRead(
            asides=[Aside(r.number, "above the header") for r in self._section.above]
        )
        reading.understood = list(self.layout.describe())
        stamps = self._stamps(order, reading.understood)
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
                when = _past_midnight(when, reading.games)
            noted[note].append(row.number)
            if uneven:
                noted["One player is against two"].append(row.number)
            place = f"{self._tab} row {row.number}".strip()
            reading.games += [g._replace(when=when, has_time=has_time, row=place) for g in games]
        reading.asides += self._sort_out(failed, reading.games)

        if target := self._results.target:
            reading.understood.append(f"That is the losers' score; the winners have {target}.")
        if self._teams.split_at:
            reading.understood.append(f"Teams are split into players at {self._teams.split_at}.")
        if self._teams.numbered:
            reading.understood.append("Players are numbers, so each number becomes a name.")
        if not (self.layout.names_winner or any(game.winner for game in reading.games)):
            reading.understood.append("The first side wins every game, going by the scores.")
        if not self.layout.exported and (once := _each_once(reading.games)):
            reading.games = once
            reading.understood.append("Each game has a row for each side; I count it once.")
        reading.understood += [
            f"{note}: {counted(len(rows), 'game')}, {'from' if rows[1:] else 'in'} row {rows[0]}."
            for note, rows in noted.items()
            if note
        ]
        return reading

    def _is_a_remark(self, row: Row) -> bool:
        """Words under Winners, Losers and Score would otherwise pass for a game with no score."""
        seats, score = self.layout.seats, text_of(self.layout.scores, row)
        seen = (sum(other.values[row.cell(c.index)] for other in seats) for c in seats)
        return max(seen) < 2 and not any(map(str.isdecimal, score))

    def _stamps(self, order: DateOrder | None, notes: list[str]) -> dict[int, Stamp | None]:
        """Each written date by its row, with a year supplied where it has none."""
        read = cache(read_stamp)
        stamps = {number: read(text, order) for number, text in self.dates.items()}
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
        notes.append(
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
            shaped = first and second and not _SUMMARY.match(first[0])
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
