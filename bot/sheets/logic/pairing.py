"""Pairing a sheet's rows with games on record, by what they have in common."""

import datetime
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

_MOST_TRIED = 20
_LONG_ENOUGH_FOR_ORDER = 20


class Account(NamedTuple):
    """A game as one row, or one version of its result, tells it. The winners come first."""

    id: int  # the row's place, or the game's id
    date: str  # as written, or "" for none
    day: datetime.date | None
    sides: tuple[frozenset[int | None], ...]  # with None for a name that nobody has
    score: tuple[int, int] | None
    import_id: int = 0

    @property
    def result(self) -> Hashable:
        return self.sides, self.score

    @property
    def players(self) -> Hashable:
        """The sides, whichever won."""
        return frozenset(self.sides)

    def shares(self, other: "Account") -> float:
        """The part of the other's seats that have the same player here."""
        agreeing = sum(len(a & b) for a, b in zip(self.sides, other.sides, strict=True))
        return agreeing / sum(map(len, other.sides))


class Likeness(NamedTuple):
    same: tuple[str, ...]  # attributes of an Account
    fits: Callable[[Account, Account], object] = lambda row, game: True


Pairs = dict[Account, Account]  # a row, and its game

UNCHANGED = Likeness(("date", "result"))
SAME_DAY = (
    Likeness(("day", "result")),
    Likeness(("day", "sides"), lambda row, game: not (row.score and game.score)),
)
ONE_UNDATED = Likeness(("result",), lambda row, game: not (row.date and game.date))
SAME_PLAYERS = Likeness(("players",))
_RESCORED = Likeness(("date", "players"))
_RESEATED = Likeness(("date", "score"), lambda row, game: row.shares(game) >= 0.5)
_REDATED = Likeness(("result",))
_TWO_EDITS = (
    SAME_PLAYERS,
    Likeness(("score",), lambda row, game: row.score and row.shares(game) >= 0.5),
    Likeness(("date",), lambda row, game: row.date and row.shares(game) >= 0.5),
)


def pair(rows: list[Account], games: list[Account], *likenesses: Likeness) -> Pairs:
    """By each likeness in turn, gives each row that has none the first free game like it."""
    pairs, taken = Pairs(), set[int]()
    for same, fits in likenesses:
        key, waiting = attrgetter(*same), defaultdict[Hashable, deque[Account]](deque)
        for game in games:
            waiting[key(game)].append(game)
        for row in rows:
            queue = None if row in pairs else waiting.get(key(row))
            while queue and queue[0].id in taken:
                queue.popleft()
            free = (game for game in queue or () if game.id not in taken)
            if found := next((g for g in islice(free, _MOST_TRIED) if fits(row, g)), None):
                pairs[row] = found
                taken.add(found.id)
    return pairs


def pair_edits(
    rows: list[Account], games: list[Account], may_differ_more: Callable[[int], bool]
) -> tuple[Pairs, Pairs]:
    """The pairs that differ in one of date, result and players; then those that differ in two."""

    def paired(*one_edit: Likeness) -> tuple[Pairs, Pairs]:
        close = pair(rows, games, *one_edit)
        taken = {game.id for game in close.values()}
        rest = [game for game in games if game.id not in taken and may_differ_more(game.id)]
        return close, pair([row for row in rows if row not in close], rest, *_TWO_EDITS)

    # A date shifted onto another night passes for a changed score or name there, so the reading
    # that explains the most wins.
    readings = paired(_RESCORED, _RESEATED, _REDATED), paired(_REDATED, _RESCORED)
    return max(readings, key=lambda reading: (sum(map(len, reading)), len(reading[0])))


def on_moved_nights(rows: list[Account], games: list[Account]) -> set[int]:
    """The games of each day whose results are just those of some day in the sheet."""

    def nights(accounts: list[Account]) -> dict[Hashable, Iterable[int]]:
        days = defaultdict[Hashable, dict[int, Hashable]](dict)
        for account in accounts:
            days[account.day].setdefault(account.id, account.result)
        return {frozenset(Counter(day.values()).items()): day for day in days.values()}

    fewest = 2 if any(row.score for row in rows) else 4  # fewer repeat by chance
    here = nights([row for row in rows if row.day])
    moved = (set(ids) for results, ids in nights(games).items() if results in here)
    return {id_ for ids in moved if len(ids) >= fewest for id_ in ids}


def out_of_order(rows: list[Account], games: list[Account]) -> set[int]:
    """The long imports whose runs of three games mostly aren't in this sheet. Among a few players,
    each single result would be."""

    def runs(accounts: list[Account]) -> list[Hashable]:
        results = [result for _, result in sorted({a.id: a.result for a in accounts}.items())]
        return list(zip(results, results[1:], results[2:], strict=False))

    here, imports = set(runs(rows)), by_import(game for game in games if game.import_id)
    shared = {id_: [run in here for run in runs(own)] for id_, own in imports.items()}
    return {id_ for id_, s in shared.items() if _LONG_ENOUGH_FOR_ORDER <= len(s) > 2 * sum(s)}


def by_import(games: Iterable[Account]) -> dict[int, list[Account]]:
    imports = defaultdict[int, list[Account]](list)
    for game in games:
        imports[game.import_id].append(game)
    return imports
