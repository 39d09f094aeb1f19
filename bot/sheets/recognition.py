"""Finding which rows of a sheet are on record already, however they got there.

Rematches repeat, so each game on record stands for one row only. The surest evidence goes first.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import islice
from typing import Any, NamedTuple

from bot.core.roster import Roster
from bot.game.result import Result
from bot.sheets.export_csv import exported_names
from bot.sheets.logic.sheet import Sheet, SheetGame
from bot.storage.results import Version
from bot.storage.sheets import ImportedGame

_SMALL_HOURS = timedelta(hours=6)  # a sheet may put a game that ended in them on the day before
_MOST_TRIED = 20
_LONG_ENOUGH_FOR_ORDER = 20
_NEARLY_ALL = 0.75
_ANY = "any"

_Matches = dict[int, int]  # a row's place among the sheet's games, and its game's id


class OnRecord(NamedTuple):
    roster: Roster
    renamed: set[int]
    versions: list[Version]  # oldest first
    imported: dict[int, ImportedGame]  # by game id
    zone: tzinfo


class Recognised(NamedTuple):
    """Each holds places among the sheet's games."""

    certain: set[int]
    corrected: _Matches  # imported before, and since edited in the sheet
    redated: set[int]  # those of the corrected whose date is what was edited
    doubtful: set[int]  # those of the corrected that may as well be other games
    lookalikes: set[int]  # probably on record, though nothing proves it
    coincidences: set[int]  # the same players and result as a game on record, but not the same day
    players: dict[str, int | None]  # who each name is, though they have been renamed since


def written_date(game: SheetGame) -> str:
    """It is stored, so its form must not change."""
    if game.when is None or not game.has_time:
        return game.when.date().isoformat() if game.when else ""
    return _to_the_second(game.when.astimezone(UTC) if game.when.tzinfo else game.when)


def recognise(sheet: Sheet, record: OnRecord, *, when_in_doubt_new: bool) -> Recognised:
    matcher = _Matcher(sheet, record, when_in_doubt_new)
    matcher.match_unchanged()
    corrected = matcher.match_corrected()
    # Two undated sheets share some results by chance, so only a whole earlier one is proof.
    undated = {row: id_ for row, id_ in matcher.found.items() if not sheet.games[row].when}
    unproven = {} if sheet.exported else undated
    unproven = {row: id_ for row, id_ in unproven.items() if matcher.share_found(id_) < 1}
    certain = matcher.found.keys() - unproven.keys() - corrected.keys()

    same_day = matcher.match_same_day()
    redated = matcher.match_redated()
    other_day = matcher.match_other_days(matcher.found[row] for row in certain)
    all_found = len(matcher.found) == len(sheet.games)
    likely = {
        row
        for row, id_ in (unproven | other_day).items()
        if id_ in record.imported and (all_found or matcher.share_found(id_) > 0.5)
        if not when_in_doubt_new
    }
    players = {
        name: None if id_ is None or record.roster[id_].erased else id_
        for name, id_ in matcher.players.items()
    }
    corrected = {row: id_ for row, id_ in corrected.items() if row not in unproven} | redated
    coincidences = (unproven | other_day).keys() - likely
    lookalikes = same_day.keys() | likely
    return Recognised(
        certain, corrected, set(redated), matcher.doubtful, lookalikes, coincidences, players
    )


class _Matcher:
    def __init__(self, sheet: Sheet, record: OnRecord, when_in_doubt_new: bool) -> None:
        self._when_in_doubt_new = when_in_doubt_new
        self._sheet, self._record, self._roster = sheet, record, record.roster
        self._results = [version.result for version in record.versions]
        self._sizes = Counter(game.import_id for game in record.imported.values())
        self._found_of = Counter[int]()  # by import
        self._imported = [r for r in self._results if r.game_id in record.imported]
        self._unchanged = Counter[int]()  # by import
        self.found: _Matches = {}
        self.doubtful: set[int] = set()
        exported = exported_names(self._roster) if sheet.exported else {}
        ids = {name: id_ for id_, name in exported.items()}
        names = {name for game in sheet.games for name in game.names}
        self.players = {name: ids.get(name) or self._player_named(name) for name in names}
        self._named = set(map(self._person, names))

    def share_found(self, game_id: int) -> float:
        """How much of that game's import this sheet has."""
        import_id = self._import_of(game_id)
        return self._found_of[import_id] / (self._sizes[import_id] or 1)

    def match_unchanged(self) -> None:
        """Rows that were imported or exported, whatever has happened to their games since."""

        def score(game: SheetGame) -> Hashable:  # the export by player has no scores
            return _winners_first(game) or (_ANY if self._sheet.exported else None)

        index = [
            (moment, shown, result)
            for result in self._results
            for moment in self._moments(result)
            for shown in (_winners_first(result), _ANY)
        ]
        self._match(
            (((moment, shown, self._seated(r)), r) for moment, shown, r in index),
            lambda game: (written_date(game), score(game), self._listed(game)),
        )
        renamed = self._match(
            (((moment, shown), r) for moment, shown, r in index),
            lambda game: (written_date(game), score(game)),
            self._is_renamed,
        )
        firsts = {result.game_id: result for result in reversed(self._results)}
        for row, game_id in renamed.items():
            self._learn_names(self._sheet.games[row], firsts[game_id])
        self._unchanged = self._found_of.copy()

    def match_corrected(self) -> _Matches:
        """Rows with an imported game's date, and either its players or its score and most of
        them. They are in doubt unless the rest of that import is here unchanged."""
        index = [(moment, result) for result in self._imported for moment in self._moments(result)]
        rescored = self._match(
            (((moment, frozenset(self._seated(r))), r) for moment, r in index),
            lambda game: (written_date(game), frozenset(self._listed(game))),
        )
        edited = rescored | self._match(
            (((moment, _winners_first(r)), r) for moment, r in index),
            lambda game: (written_date(game), _winners_first(game)),
            lambda game, result: 2 * self._agreeing(game, result) >= len(game.names),
        )
        out_of_order = self._out_of_order() if edited else set()
        all_found, unchanged = self._found_of.copy(), self._unchanged
        for row, game_id in list(edited.items()):
            import_id, dated = self._import_of(game_id), bool(self._sheet.games[row].when)
            same, size = unchanged[import_id], self._sizes[import_id]
            mostly_same = size - same <= max(same, dated or bool(unchanged))
            whole = dated and same and all_found[import_id] == size
            if (mostly_same or whole) and (dated or import_id not in out_of_order):
                continue
            telling = (dated and row in rescored) or all_found[import_id] >= _NEARLY_ALL * size
            if telling and not self._when_in_doubt_new:
                self.doubtful.add(row)
            else:
                del edited[row], self.found[row]
                self._found_of[import_id] -= 1
        return edited

    def match_redated(self) -> _Matches:
        """Rows with an imported game's players and result on another date, where that puts nearly
        all of its import in this sheet. They are in doubt unless most of it is here unchanged."""

        def key(game: SheetGame) -> Hashable:
            return game.when and (self._listed(game), _winners_first(game))

        rows = Counter(key(g) for row, g in enumerate(self._sheet.games) if row not in self.found)
        taken, free = set(self.found.values()), defaultdict[int, dict[Any, Result]](dict)
        for r in self._imported if rows else ():
            if r.game_id not in taken:
                free[self._import_of(r.game_id)][
                    (self._seated(r), _winners_first(r)), r.game_id
                ] = r
        redated = _Matches()
        for import_id, games in sorted(free.items(), reverse=True):
            size, index = self._sizes[import_id], [(k, r) for (k, _), r in games.items()]
            found = self._found_of[import_id] + (Counter(k for k, _ in index) & rows).total()
            sure = found >= size and 2 * self._unchanged[import_id] > size
            if sure or (found >= _NEARLY_ALL * size and not self._when_in_doubt_new):
                matches = self._match(index, key)
                rows -= Counter(key(self._sheet.games[row]) for row in matches)
                self.doubtful.update(() if sure else matches)
                redated |= matches
        return redated

    def match_same_day(self) -> _Matches:
        """The same winners and losers on the same day, by the same score if both have one."""
        index = [
            ((self._seated(result), day, score), result)
            for result in self._counting()
            for day in self._days(result)
            for score in (_winners_first(result), _ANY)
        ]
        return self._match(
            index, lambda game: (self._listed(game), self._day(game), _winners_first(game))
        ) | self._match(
            index, lambda game: (self._listed(game), self._day(game), None if game.score else _ANY)
        )

    def match_other_days(self, certain: Iterable[int]) -> _Matches:
        """The same result, where one of the two has no date or the sheet's may have been edited."""
        touched = set(map(self._import_of, certain)) - {0}
        index = [
            ((self._seated(result), _winners_first(result), row_is_dated), result)
            for result in self._counting()
            for row_is_dated in (False, True)
            if not (row_is_dated and result.dated) or self._import_of(result.game_id) in touched
        ]
        return self._match(
            index, lambda game: (self._listed(game), _winners_first(game), bool(game.when))
        )

    def _match(
        self,
        index: Iterable[tuple[Hashable, Result]],
        key: Callable[[SheetGame], Hashable],
        fits: Callable[[SheetGame, Result], bool] = lambda game, result: True,
    ) -> _Matches:
        """Gives each row still unmatched the oldest free game that is listed under its key."""
        taken, matches = set(self.found.values()), _Matches()
        waiting = defaultdict[Hashable, deque[Result]](deque)
        for listed_under, result in index if len(self.found) < len(self._sheet.games) else ():
            if result.game_id not in taken:
                waiting[listed_under].append(result)
        for row, game in enumerate(self._sheet.games if waiting else ()):
            queue = None if row in self.found else waiting.get(key(game))
            while queue and queue[0].game_id in taken:
                queue.popleft()
            for result in islice(queue or (), _MOST_TRIED):
                if result.game_id not in taken and fits(game, result):
                    matches[row] = self.found[row] = result.game_id
                    self._found_of[self._import_of(result.game_id)] += 1
                    taken.add(result.game_id)
                    break
        return matches

    def _out_of_order(self) -> set[int]:
        """The long imports whose runs of three games mostly aren't in this sheet. Among a few
        players, each single result would be."""

        def runs(results: list[Hashable]) -> list[Hashable]:
            return list(zip(results, results[1:], results[2:], strict=False))

        here = set(runs([(self._listed(game), _winners_first(game)) for game in self._sheet.games]))
        by_import = defaultdict[int, list[Hashable]](list)
        for id_, result in {result.game_id: result for result in self._imported}.items():
            by_import[self._import_of(id_)].append((self._seated(result), _winners_first(result)))
        return {
            import_id
            for import_id, results in by_import.items()
            if len(results) >= _LONG_ENOUGH_FOR_ORDER
            and 2 * sum(run in here for run in runs(results)) < len(results)
        }

    def _is_renamed(self, game: SheetGame, result: Result) -> bool:
        """Whether each name that doesn't fit can be an old name of whoever has its seat."""
        for names, seats in zip(_sides(game), _sides(result), strict=True):
            people = list(map(self._person, names))
            unnamed = [seat for seat in seats if self._roster.root(seat) not in people]
            gone = [seat for seat in unnamed if not self._roster[seat].erased]
            if len(names) != len(seats) or len(gone) > people.count(None):
                return False
            if not all(map(self._may_have_another_name, gone)):
                return False
        to_the_second = result.dated and bool(result.ended.second or result.ended.microsecond)
        all_erased = all(self._roster[seat].erased for seat in result.players)
        touched = self.share_found(result.game_id) > 0
        return bool(self._agreeing(game, result)) or to_the_second or all_erased or touched

    def _may_have_another_name(self, seat: int) -> bool:
        root = self._roster.root(seat)
        renamed = self._sheet.exported or not self._record.renamed.isdisjoint((seat, root))
        return renamed and root not in self._named

    def _learn_names(self, game: SheetGame, result: Result) -> None:
        """A name that nobody has any more belongs to whoever has its seat."""
        for names, seats in zip(_sides(game), _sides(result), strict=True):
            unknown = [name for name in names if self.players[name] is None]
            people = list(map(self._person, names))
            free = [seat for seat in seats if self._roster.root(seat) not in people]
            if len(free) == len(unknown):
                self.players.update(zip(unknown, free, strict=True))

    def _agreeing(self, game: SheetGame, result: Result) -> int:
        sides = zip(self._listed(game), self._seated(result), strict=True)
        return sum(len(listed & seated) for listed, seated in sides)

    def _player_named(self, name: str) -> int | None:
        """A member who has never played doesn't get a history just for sharing its name."""
        rows = self._roster.rows_named(name)
        found = [row for row in rows if row.guest or self._roster[row.id].seated_at]
        return found[0].id if len(found) == 1 else None

    def _person(self, name: str) -> int | None:
        player = self.players[name]
        return player and self._roster.root(player)

    def _listed(self, game: SheetGame) -> tuple[frozenset[int | None], ...]:
        return tuple(frozenset(map(self._person, side)) for side in _sides(game))

    def _seated(self, result: Result) -> tuple[frozenset[int], ...]:
        return tuple(frozenset(self._roster.roots(side)) for side in _sides(result))

    def _import_of(self, game_id: int) -> int:
        """0 for a game that wasn't imported."""
        source = self._record.imported.get(game_id)
        return source.import_id if source else 0

    def _counting(self) -> list[Result]:
        versions = self._record.versions
        standing = {v.result.game_id for v in versions if v.current and v.change != "voided"}
        return [result for result in self._results if result.game_id in standing]

    def _moments(self, result: Result) -> set[str]:
        """How the sheet that it came from, or an export, would write its date."""
        exported = _to_the_second(result.ended.astimezone(UTC)) if result.dated else ""
        source = self._record.imported.get(result.game_id)
        if source is None or not result.dated:
            return {exported}
        local = result.ended.astimezone(self._record.zone).replace(tzinfo=None)
        if source.written and result.source == "imported":
            return {exported, source.written}
        return {exported, source.written or exported, _to_the_second(local), str(local.date())}

    def _day(self, game: SheetGame) -> date | None:
        when = game.when
        return when and (when.astimezone(self._record.zone) if when.tzinfo else when).date()

    def _days(self, result: Result) -> set[date]:
        local = result.ended.astimezone(self._record.zone)
        return {local.date(), (local - _SMALL_HOURS).date()} if result.dated else set()


def _sides(game: SheetGame | Result) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    return game.teams[game.winner], game.teams[1 - game.winner]


def _winners_first(game: SheetGame | Result) -> tuple[int, int] | None:
    return game.score and (game.score[game.winner], game.score[1 - game.winner])


def _to_the_second(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")
