"""Finding which rows of a sheet are on record already, however they got there.

Rematches repeat, so each game on record stands for one row only. The surest evidence goes first.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from bot.common.wording import first_few
from bot.core.play_words import result_text
from bot.core.roster import Roster
from bot.game.result import Result
from bot.sheets.export_csv import exported_names
from bot.sheets.logic import pairing
from bot.sheets.logic.pairing import Account, Likeness, Pairs, pair
from bot.sheets.logic.sheet import Hints, Sheet, SheetGame, Unclear
from bot.storage.results import Version
from bot.storage.sheets import ImportedGame

_SMALL_HOURS = timedelta(hours=6)  # a sheet may put a game that ended in them on the day before
_NEARLY_ALL = 0.75


class OnRecord(NamedTuple):
    roster: Roster
    renamed: set[int]  # those whom an old sheet may know by another name
    versions: list[Version]  # oldest first
    imported: dict[int, ImportedGame]  # by game id
    zone: tzinfo


def written_date(game: SheetGame) -> str:
    """It is stored, so its form must not change."""
    if game.when is None or not game.has_time:
        return game.when.date().isoformat() if game.when else ""
    return _to_the_second(game.when.astimezone(UTC) if game.when.tzinfo else game.when)


class Recognition:
    """Sorts the rows, by their places among the sheet's games. Any that is in none of these is new.

    certain: imported or exported before.
    corrected: since edited in the sheet; each has its game, and whether its date has changed.
    lookalikes: probably on record, though nothing proves it.
    coincidences: the players and result of a game on record, where one of the two has no date.
    """

    def __init__(self, sheet: Sheet, record: OnRecord, hints: Hints) -> None:
        self._sheet, self._record, self._roster, self._hints = sheet, record, record.roster, hints
        self._sizes = Counter(game.import_id for game in record.imported.values())
        self._first = {v.result.game_id: v.result for v in reversed(record.versions)}
        self._current = {v.result.game_id: v for v in record.versions if v.current}
        self._found: dict[int, int] = {}  # a row's place, and its game's id
        exported = exported_names(self._roster) if sheet.exported else {}
        ids = {name: id_ for id_, name in exported.items()}
        names = {name for game in sheet.games for name in game.names}
        self._players = {name: ids.get(name) or self._player_named(name) for name in names}
        self._rows = list(self._read_rows())
        self._games, self._by_day = self._read_record()

        unchanged = self._match_unchanged()
        self._out_of_order = pairing.out_of_order(self._rows, self._games)
        logged = [game for game in self._by_day if not game.import_id]
        same_day = self._match(logged, *pairing.SAME_DAY)
        edited = self._match_edited(unchanged)
        same_day |= self._match(self._by_day, *pairing.SAME_DAY)
        counting = [game for game in self._games if self._counts(game.id)]
        undated = self._match(sorted(counting, key=lambda g: bool(g.date)), pairing.ONE_UNDATED)

        self.corrected = {
            row.id: (self._current[game.id].result, row.date not in ("", game.date))
            for row, game in edited.items()
            if game.import_id and self._stands(game.id) and not self._has_erased(game)
        }
        self.corrected |= self._changed_back(unchanged)
        self.certain, likely = self._weigh(unchanged, undated)
        self.lookalikes = {row.id for row in same_day | edited} - self.corrected.keys() | likely
        self.coincidences = {row.id for row in unchanged | undated} - self.certain - likely

    def player(self, name: str) -> int | None:
        """Who a name in the sheet is, though they have been renamed since."""
        player = self._players[name]
        return None if player is None or self._roster[player].erased else player

    def _match_unchanged(self) -> Pairs:
        """Rows that were imported or exported, whatever has happened to their games since."""
        games, named = self._games, set(map(self._person, self._players))
        if self._sheet.exported and not any(row.score for row in self._rows):  # the one by player
            games = [game._replace(score=None) for game in games]
        unchanged = self._match(games, pairing.UNCHANGED)
        touched = {game.import_id for game in unchanged.values()}

        def is_renamed(row: Account, game: Account) -> bool:
            result = self._first[game.id]
            to_the_second = result.dated and bool(result.ended.second or result.ended.microsecond)
            all_erased = all(self._roster[seat].erased for seat in result.players)
            telling = to_the_second or all_erased or game.import_id in touched or row.shares(game)
            return bool(telling) and self._may_be_old_names(row, game, named)

        while renamed := self._match(games, Likeness(("date", "score"), is_renamed)):
            for row, game in renamed.items():
                self._learn_names(self._sheet.games[row.id], self._first[game.id])
                touched.add(game.import_id)
            self._rows = list(self._read_rows())
            unchanged |= renamed
        return unchanged

    def _match_edited(self, unchanged: Pairs) -> Pairs:
        """Rows much like a game that this sheet should have, and hasn't. An edit is taken unasked
        only if it changes one thing, and the rest of that import is here and mostly unchanged."""
        same = Counter(game.import_id for game in unchanged.values())
        rows, free = self._free(self._games)
        expected = self._expected(rows, free, unchanged) if rows else []
        close, loose = pairing.pair_edits(rows, expected, self._counts)
        mended = Counter(game.import_id for game in close.values())
        last_date = max((row.date for row in unchanged), default="")
        last_id = max((game.id for game in unchanged.values()), default=0)

        def is_sure(row: Account, game: Account) -> bool:
            kept, changed = same[game.import_id], self._sizes[game.import_id] - same[game.import_id]
            if row not in close or not game.import_id or mended[game.import_id] < changed:
                return False
            if row.date != game.date:
                # An old row moved to the end may as well be deleted, and this one a rematch.
                in_place = row.date <= last_date or bool(row.score and game.id > last_id)
                return changed < kept and in_place and self._stands(game.id)
            if row.date:
                return changed <= max(kept, 1)
            return (
                changed <= max(kept, bool(unchanged)) and game.import_id not in self._out_of_order
            )

        # A row that has only lost its date corrects nothing.
        edited = {r: g for r, g in (close | loose).items() if r.date or r.result != g.result}
        if self._hints.edited == "other-games":
            edited = {row: game for row, game in edited.items() if is_sure(row, game)}
        elif not (self._hints.edited or self._hints.add_lookalikes):
            self._ask_about({row: game for row, game in edited.items() if not is_sure(row, game)})
        self._found |= {row.id: game.id for row, game in edited.items()}
        return edited

    def _changed_back(self, unchanged: Pairs) -> dict[int, tuple[Result, bool]]:
        """Rows that are as they were before a sheet corrected them. An old copy looks the same."""
        rows = {}
        for row, game in () if self._sheet.exported else unchanged.items():
            source = self._record.imported.get(game.id)
            if source and source.corrected and not self._has_erased(game):
                now = self._current[game.id].result
                redated = row.day not in (None, now.ended.astimezone(self._record.zone).date())
                if redated or row.result != (self._people(now), _winners_first(now)):
                    rows[row.id] = now, redated
        if rows and not self._hints.reverted:
            places = first_few([self._sheet.games[place].row for place in sorted(rows)], 3)
            raise Unclear(
                f"An earlier import corrected {places}, and this sheet has what was there before. "
                "Was it changed back, or is this an old copy?",
                "reverted",
                {"It was changed back": "change-back", "It is an old copy": "keep"},
            )
        return rows if self._hints.reverted == "change-back" else {}

    def _expected(self, rows: list[Account], free: list[Account], same: Pairs) -> list[Account]:
        """The games that this sheet should have, if it is an earlier one edited. Any other game is
        like one of its rows only by chance."""
        nights = {(row.date, row.players) for row in rows if row.date}
        expected = {game.id for game in free if (game.date, game.players) in nights}
        expected |= pairing.on_moved_nights(rows, self._free(self._by_day)[1])
        kept, has_dated_rows = pairing.by_import(same.values()), any(row.date for row in same)
        for import_id, games in pairing.by_import(free).items():
            if times := [self._first[game.id].ended for game in kept[import_id] if game.date]:
                start, end = min(times), max(times)
                expected.update(g.id for g in games if start <= self._first[g.id].ended <= end)
            if import_id:
                size, unchanged = self._sizes[import_id], len(kept[import_id])
                close = unchanged + len(pairing.pair_edits(rows, games, lambda _: False)[0])
                found = max(close, unchanged + len(pair(rows, games, pairing.SAME_PLAYERS)))
                related = has_dated_rows or 2 * close >= size
                if 2 * unchanged >= size or (related and found >= _NEARLY_ALL * size):
                    expected.update(game.id for game in games)
        return [g for g in free if g.id in expected and (g.import_id or self._counts(g.id))]

    def _ask_about(self, doubtful: Pairs) -> None:
        lines = [
            f"{self._sheet.games[row.id].row} is like game {game.id}, "
            f"{result_text(self._first[game.id], self._roster)}"
            for row, game in sorted(doubtful.items(), key=lambda pair: pair[0].id)
        ]
        if lines:
            raise Unclear(
                "Some rows are much like games on record that this sheet doesn't have, but with "
                f"another score, name or date: {first_few(lines, 3, '; ')}. Are they corrections?",
                "edited",
                {"They are corrections": "corrections", "They are other games": "other-games"},
            )

    def _weigh(self, unchanged: Pairs, undated: Pairs) -> tuple[set[int], set[int]]:
        """The rows that are certainly on record, and those that likely are. Two undated sheets
        share some results by chance, so only a whole earlier one is proof."""
        imported, certain, likely = self._record.imported, set(), set()
        found = Counter(imported[id_].import_id for id_ in self._found.values() if id_ in imported)
        for row, game in (unchanged | undated).items():
            share = found[game.import_id] / (self._sizes[game.import_id] or 1)
            in_order = row in unchanged and game.import_id not in self._out_of_order
            if row in unchanged and (row.date or self._sheet.exported or share == 1):
                certain.add(row.id)
            elif share and (share > 0.5 or len(self._found) == len(self._rows)):
                likely.update([row.id] if in_order or self._hints.edited != "other-games" else [])
        return certain, likely

    def _match(self, games: list[Account], *likenesses: Likeness) -> Pairs:
        pairs = pair(*self._free(games), *likenesses)
        self._found |= {row.id: game.id for row, game in pairs.items()}
        return pairs

    def _free(self, games: list[Account]) -> tuple[list[Account], list[Account]]:
        """The rows, and those of the games, that are still unmatched."""
        taken = set(self._found.values())
        rows = [row for row in self._rows if row.id not in self._found]
        return rows, [game for game in games if rows and game.id not in taken]

    def _counts(self, game_id: int) -> bool:
        return game_id in self._current and self._current[game_id].change != "voided"

    def _stands(self, game_id: int) -> bool:
        """It counts, and isn't disputed."""
        return game_id in self._current and not self._current[game_id].void

    def _has_erased(self, game: Account) -> bool:
        """A correction would put the sheet's name back in their seat."""
        return any(self._roster[seat].erased for seat in self._current[game.id].result.players)

    def _may_be_old_names(self, row: Account, game: Account, named: set[int | None]) -> bool:
        """Whether each name that doesn't fit can be an old name of whoever has its seat."""
        for names, seats in zip(_sides(self._sheet.games[row.id]), game.sides, strict=True):
            people = list(map(self._person, names))
            gone = {seat for seat in seats - {*people} if seat and not self._roster[seat].erased}
            if len(names) != len(seats) or len(gone) > people.count(None) or gone & named:
                return False
            if not (self._sheet.exported or gone <= self._record.renamed):
                return False
        return True

    def _learn_names(self, game: SheetGame, result: Result) -> None:
        """A name that nobody has any more belongs to whoever has its seat."""
        for names, seats in zip(_sides(game), _sides(result), strict=True):
            unknown = [name for name in names if self._players[name] is None]
            people = list(map(self._person, names))
            free = [seat for seat in seats if self._roster.root(seat) not in people]
            if len(free) == len(unknown):
                self._players.update(zip(unknown, free, strict=True))

    def _player_named(self, name: str) -> int | None:
        """A member who has never played doesn't get a history just for sharing its name."""
        rows = self._roster.rows_named(name)
        found = [row for row in rows if row.guest or self._roster[row.id].seated_at]
        return found[0].id if len(found) == 1 else None

    def _person(self, name: str) -> int | None:
        player = self._players[name]
        return player and self._roster.root(player)

    def _people(self, result: Result) -> tuple[frozenset[int], ...]:
        return tuple(frozenset(self._roster.roots(side)) for side in _sides(result))

    def _read_rows(self) -> Iterator[Account]:
        for place, game in enumerate(self._sheet.games):
            sides = tuple(frozenset(map(self._person, side)) for side in _sides(game))
            when = game.when
            local = when.astimezone(self._record.zone) if when and when.tzinfo else when
            day = local and local.date()
            yield Account(place, written_date(game), day, sides, _winners_first(game))

    def _read_record(self) -> tuple[list[Account], list[Account]]:
        """Each version under every date that its sheet or an export would write for it; and those
        of games that count, under each day that a sheet may put them on."""
        games, by_day = [], []
        for version in sorted(self._record.versions, key=lambda version: not version.current):
            result, source = version.result, self._record.imported.get(version.result.game_id)
            local = result.ended.astimezone(self._record.zone).replace(tzinfo=None)
            facts = self._people(result), _winners_first(result), source.import_id if source else 0
            dates = [_to_the_second(result.ended.astimezone(UTC))] if result.dated else [""]
            if source and result.dated:
                dates += [source.written] if source.written else []
                if not (source.written and result.source == "imported"):
                    dates += [_to_the_second(local), str(local.date())]
            games += [Account(result.game_id, date, None, *facts) for date in dates]
            if result.dated and self._counts(result.game_id):
                days = {local.date(), (local - _SMALL_HOURS).date()}
                by_day += [Account(result.game_id, "", day, *facts) for day in days]
        return games, by_day


def _sides(game: SheetGame | Result) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    return game.teams[game.winner], game.teams[1 - game.winner]


def _winners_first(game: SheetGame | Result) -> tuple[int, int] | None:
    return game.score and (game.score[game.winner], game.score[1 - game.winner])


def _to_the_second(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")
