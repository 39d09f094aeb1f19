"""Finding which rows of a sheet are on record already, however they got there.

Rematches repeat, so each game on record stands for one row only. The surest evidence goes first.
"""

import hashlib
import json
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from bot.common.names import name_key
from bot.core.roster import Roster
from bot.game.result import Result
from bot.sheets.export_csv import exported_names
from bot.sheets.logic.model import Sheet, SheetGame
from bot.storage.imports import ImportedGame
from bot.storage.results import Version

_SMALL_HOURS = timedelta(hours=6)  # a sheet may put a game that ended in them on the day before
_MOST_TRIED = 20
_ANY = "any"


class Record(NamedTuple):
    roster: Roster
    versions: list[Version]  # oldest first
    imported: dict[int, ImportedGame]  # by game id
    zone: tzinfo


class Recognised(NamedTuple):
    certain: set[int]  # places in the sheet's games
    lookalikes: set[int]  # the same players and result, but nothing proves it the same game
    players: dict[str, int | None]  # who each name is, though they have been renamed since
    missing: int  # games that came with the certain ones, and that this sheet no longer has


def fingerprints(games: Iterable[SheetGame]) -> list[bytes]:
    """Hashes, so that an erased name can't be read from them, though a guess can be checked.
    They are stored, so how one is made must never change."""
    key = cache(name_key)

    def fingerprint(game: SheetGame) -> bytes:
        sides = (game.winner, 1 - game.winner)
        when = game.when and (game.when.astimezone(UTC) if game.when.tzinfo else game.when)
        facts = (
            *(sorted(map(key, game.teams[side])) for side in sides),
            _winners_first(game),
            when and when.isoformat(timespec="seconds"),
        )
        return hashlib.blake2b(json.dumps(facts).encode(), digest_size=12).digest()

    return list(map(fingerprint, games))


def player_named(roster: Roster, name: str) -> int | None:
    """A member who has never played doesn't get a history just for sharing its name."""
    found = [player for player in roster.named(name) if player.guest or player.seated_at]
    return found[0].id if len(found) == 1 else None


def recognise(sheet: Sheet, marks: list[bytes], record: Record) -> Recognised:
    matcher = _Matcher(sheet, record)
    matcher.match_imported(marks)
    matcher.match_exported()
    certain = dict(matcher.found)
    matcher.match_lookalikes()

    sources = {row: record.imported.get(game_id) for row, game_id in certain.items()}
    touched = {source.import_id for source in sources.values() if source}
    taken = set(matcher.found.values())
    lacking = [
        game.import_id
        for game_id, game in record.imported.items()
        if game.import_id in touched and game_id not in taken
    ]
    # Two undated sheets share some results by chance, so only a whole earlier one is proof.
    partial = set() if sheet.exported else set(lacking)
    sure = {
        row
        for row, source in sources.items()
        if sheet.games[row].when or not (source and source.import_id in partial)
    }
    players = {
        name: None if id_ is None or record.roster[id_].erased else id_
        for name, id_ in matcher.players.items()
    }
    return Recognised(sure, matcher.found.keys() - sure, players, len(lacking))


class _Matcher:
    def __init__(self, sheet: Sheet, record: Record) -> None:
        self._sheet, self._record, self._roster = sheet, record, record.roster
        self.found: dict[int, int] = {}  # a row's place, and its game's id
        names = {name for game in sheet.games for team in game.teams for name in team}
        exported = exported_names(self._roster) if sheet.exported else {}
        ids = {name: id_ for id_, name in exported.items()}
        self.players = {name: ids.get(name) or player_named(self._roster, name) for name in names}
        self._named = set(self.players.values())

    def match_imported(self, marks: list[bytes]) -> None:
        """Rows as they were written when they were imported, whatever has been changed since."""
        imported = self._record.imported
        first = {v.result.game_id: v.result for v in reversed(self._record.versions)}
        index = ((imported[id_].fingerprint, first[id_]) for id_ in imported)
        self._match(index, lambda row, _: marks[row])

    def match_exported(self) -> None:
        """Rows of our own export, known by their exact times in any version of the result."""

        def time_of(game: SheetGame) -> Hashable:
            return game.when if self._sheet.exported or (game.when and game.when.tzinfo) else _ANY

        results = [version.result for version in self._record.versions]
        self._match(
            (((_second(r), self._seated(r), _winners_first(r)), r) for r in results),
            lambda _, game: (time_of(game), self._listed(game), _winners_first(game)),
        )
        self._match(
            (((_second(r), _shape(r)), r) for r in results),
            lambda _, game: (time_of(game), _shape(game)),
            self._is_renamed,
        )

    def match_lookalikes(self) -> None:
        """The same winners and losers, on the same day by the same score. One of those two may be
        missing from the row or from the record."""
        versions = self._record.versions
        counting = {v.result.game_id for v in versions if v.current and v.change != "voided"}
        index = [
            ((self._seated(result), *facts), result)
            for result in (version.result for version in versions)
            if result.game_id in counting
            for score in [_winners_first(result)]
            for day in self._days(result)
            for facts in ((day, score), (day, _ANY), (_ANY, score))
        ]

        def exactly(_: int, game: SheetGame) -> Hashable:
            return self._listed(game), self._day(game), _winners_first(game)

        def without_score(_: int, game: SheetGame) -> Hashable:
            return game.when and (self._listed(game), self._day(game), None if game.score else _ANY)

        def without_day(_: int, game: SheetGame) -> Hashable:
            return self._listed(game), None if game.when else _ANY, _winners_first(game)

        for key in (exactly, without_score, without_day):
            self._match(index, key)

    def _match(
        self,
        index: Iterable[tuple[Hashable, Result]],
        key: Callable[[int, SheetGame], Hashable],
        fits: Callable[[SheetGame, Result], bool] = lambda game, result: True,
    ) -> None:
        """Gives each row still unmatched the oldest free game that is listed under its key."""
        if len(self.found) == len(self._sheet.games):
            return
        taken = set(self.found.values())
        waiting = defaultdict[Hashable, deque[Result]](deque)
        for listed_under, result in index:
            if result.game_id not in taken:
                waiting[listed_under].append(result)
        for row, game in enumerate(self._sheet.games if waiting else ()):
            queue = None if row in self.found else waiting.get(key(row, game))
            while queue and queue[0].game_id in taken:
                queue.popleft()
            for result in islice(queue or (), _MOST_TRIED):
                if result.game_id not in taken and fits(game, result):
                    self.found[row] = result.game_id
                    taken.add(result.game_id)
                    self._learn_names(game, result)
                    break

    def _learn_names(self, game: SheetGame, result: Result) -> None:
        """A name that nobody has any more belongs to whoever has its seat."""
        for names, seats in zip(_sides(game), _sides(result), strict=True):
            if unknown := [name for name in names if self.players[name] is None]:
                known = [self.players[name] for name in names]
                free = [id_ for id_ in self._roster.roots(seats) if id_ not in known]
                if len(free) == len(unknown):
                    self.players.update(zip(unknown, free, strict=True))

    def _is_renamed(self, game: SheetGame, result: Result) -> bool:
        """For a row whose time and score fit but whose names don't. Any two signs will do."""
        named = [self.players[name] for team in game.teams for name in team]
        seats = list(zip(named, self._roster.roots(result.players), strict=True))
        a_name_agrees = any(name == seat for name, seat in seats)
        the_rest_have_gone = all(
            name == seat or self._roster[seat].erased or (name is None and seat not in self._named)
            for name, seat in seats
        )
        timed_to_the_second = result.dated and bool(result.ended.second or result.ended.microsecond)
        return a_name_agrees + the_rest_have_gone + timed_to_the_second >= 2

    def _listed(self, game: SheetGame) -> Hashable:
        return tuple(frozenset(map(self.players.get, side)) for side in _sides(game))

    def _seated(self, result: Result) -> Hashable:
        return tuple(frozenset(self._roster.roots(side)) for side in _sides(result))

    def _day(self, game: SheetGame) -> date | None:
        when = game.when
        return when and (when.astimezone(self._record.zone) if when.tzinfo else when).date()

    def _days(self, result: Result) -> Iterable[date | None]:
        local = result.ended.astimezone(self._record.zone)
        return {local.date(), (local - _SMALL_HOURS).date()} if result.dated else [None]


def _sides(game: SheetGame | Result) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    return game.teams[game.winner], game.teams[1 - game.winner]


def _winners_first(game: SheetGame | Result) -> tuple[int, int] | None:
    return game.score and (game.score[game.winner], game.score[1 - game.winner])


def _shape(game: SheetGame | Result) -> Hashable:
    return game.winner, game.score, len(game.teams[0]), len(game.teams[1])


def _second(result: Result) -> datetime | None:
    return result.ended.replace(microsecond=0) if result.dated else None
