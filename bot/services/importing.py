"""Importing a score sheet: a plan to preview, then all of it or none."""

import asyncio
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache, partial

from bot.errors import Refusal
from bot.league.results import Result
from bot.league.sheets import Hints, Sheet, SheetGame
from bot.league.sheets.fingerprints import MarkedSheet, fingerprints, read_and_mark
from bot.services.exporting import sheet_games
from bot.services.leagues import Leagues
from bot.services.naming import check_room_for_guests
from bot.services.request import Request
from bot.services.roster import Roster
from bot.services.work import Store
from bot.storage import imports, players, results
from bot.storage.database import snapshot
from bot.storage.imports import Import
from bot.storage.players import Player
from bot.when import EARLIEST_YEAR, NOON
from bot.worker import in_worker

# Small enough that a tap never waits long behind one.
BATCH = 100
_SETTLED = timedelta(hours=1)
_PLAINLY_A_TYPO = timedelta(days=366)

Progress = Callable[[int], None]


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    new: list[tuple[SheetGame, bytes]]  # with fingerprints
    known_names: list[str]
    new_names: list[str]
    look_alikes: list[tuple[str, str]]  # a new name, and the player it resembles
    missing: int  # games imported before that this sheet, though it overlaps, no longer has

    def report(self) -> dict[str, list[str]]:
        """What was understood, in plain lines under headings."""
        understood, old = list(self.sheet.understood), len(self.sheet.games) - len(self.new)
        if old:
            understood.append(f"Already on record, and left out: {old:,} of its games.")
        if self.missing:
            understood.insert(
                0,
                f"Games imported before but not in this sheet: {self.missing:,}. If you corrected "
                "those rows, they will count twice unless you void them or undo that import.",
            )
        if any(game.when is None for game, _ in self.new):
            understood.append("Games with no date count as played today, in the sheet's order.")
        sections = {
            "How I read it": understood,
            "Skipped": self.sheet.skipped,
            "Known players": _wrapped(self.known_names),
            "New guests": _wrapped(self.new_names),
            "Did you mean": [
                f"{new} is nearly {known}. If they are one person, use /commissioner merge "
                "afterwards."
                for new, known in self.look_alikes
            ],
        }
        return {title: items for title, items in sections.items() if items}


def _wrapped(names: list[str]) -> list[str]:
    return textwrap.wrap(", ".join(names), 200)


class Importing:
    def __init__(self, store: Store, leagues: Leagues) -> None:
        self._store, self._leagues = store, leagues
        self._running = defaultdict[int, asyncio.Lock](asyncio.Lock)

    async def check_allowed(self, request: Request) -> None:
        async with self._store.read(request) as work:
            await work.require_commissioner("import games")

    async def read(
        self, data: bytes, hints: Hints, now: datetime, progress: Progress | None = None
    ) -> MarkedSheet:
        # Progress is for the command line, where no table is waiting for the CPU.
        marked = (
            read_and_mark(data, hints, progress)
            if progress
            else await in_worker(read_and_mark, data, hints)
        )
        sheet = marked.sheet
        dated = [(game.when.date(), game.row) for game in sheet.games if game.when]
        for day, row in (min(dated), max(dated)) if dated else ():
            if day.year < EARLIEST_YEAR or day > (now + _PLAINLY_A_TYPO).date():
                raise Refusal(
                    f"The date in {row}, {day}, is long ago or far in the future. Correct it, "
                    "and import again."
                )
        if early := [row for day, row in dated if day > (now + timedelta(days=1)).date()]:
            warning = f"Check the dates: {len(early):,} are in the future, starting at {early[0]}."
            sheet.understood.insert(0, warning)
        return marked

    async def plan(self, guild_id: int, sheet: MarkedSheet) -> Plan:
        exported = {game.when for game in sheet.sheet.games if game.when and game.when.tzinfo}
        async with snapshot(self._store.database.path) as tx:
            roster = Roster(await players.of_guild(tx, guild_id))
            imported = await imports.fingerprints(tx, guild_id)
            versions = await results.versions_in_guild(tx, guild_id) if exported else ()
        same_time = (
            v.result for v in versions if v.result.ended.replace(microsecond=0) in exported
        )
        return await asyncio.to_thread(_plan, sheet, roster, imported, same_time)

    async def confirm(self, request: Request, sheet: MarkedSheet) -> tuple[Import, Plan]:
        async with self._store.write(request) as work:
            await work.require_commissioner("import games")
        return await self.run(request.guild_id, sheet, work.actor, request.at)

    async def run(
        self,
        guild_id: int,
        sheet: MarkedSheet,
        actor: int | None,
        now: datetime,
        progress: Progress | None = None,
    ) -> tuple[Import, Plan]:
        async with self._running[guild_id]:
            await self._sweep(guild_id)
            plan = await self.plan(guild_id, sheet)
            if not plan.new:
                return Import(0, 0, now), plan
            try:
                return await self._stage_and_publish(guild_id, plan, actor, now, progress), plan
            except Refusal:
                await self._sweep(guild_id)
                raise

    async def undoable(self, request: Request) -> list[Import]:
        async with self._store.read(request) as work:
            return await imports.published(work.tx, work.guild_id)

    async def undo(self, request: Request, import_id: int | None) -> Import:
        """Takes back that import, or with None the latest."""
        async with self._store.write(request) as work:
            await work.require_commissioner("undo an import")
            published = await imports.published(work.tx, work.guild_id)
            undone = next((i for i in reversed(published) if import_id in (None, i.id)), None)
            if undone and request.at - undone.at > _SETTLED:
                request.check_sure(
                    f"That removes {undone.games:,} imported games for good, with any fixes made "
                    "to them since. Go ahead?"
                )
            if undone is None:
                raise Refusal("There is no such import to undo. It may be undone already.")
            await imports.undo(work.tx, undone.id, work.actor)
            work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))
            return undone

    async def sweep(self) -> None:
        """Clears away imports that were undone, or cut short by a crash."""
        async with self._store.database.transaction() as tx:
            leftovers = await imports.leftovers(tx)
        for guild_id in {guild_id for guild_id, _ in leftovers}:
            async with self._running[guild_id]:
                await self._sweep(guild_id)

    async def _sweep(self, guild_id: int) -> None:
        transaction = self._store.database.transaction
        async with transaction() as tx:
            leftovers = [id_ for guild, id_ in await imports.leftovers(tx) if guild == guild_id]
        for import_id in leftovers:
            more = True
            while more:
                async with transaction() as tx:
                    more = await imports.delete_some_games(tx, import_id, BATCH) == BATCH
                    if not more:
                        await imports.delete_unused_guests(tx, guild_id, import_id)
                        self._store.forget(guild_id)

    async def _stage_and_publish(
        self, guild_id: int, plan: Plan, actor: int | None, now: datetime, progress: Progress | None
    ) -> Import:
        transaction = self._store.database.transaction
        async with transaction() as tx:
            batch = await imports.begin(tx, guild_id, len(plan.new), actor, now)
            roster = await self._store.roster(tx, guild_id)
            newcomers = [name for name in plan.new_names if _player_named(roster, name) is None]
            await imports.add_guests(tx, guild_id, batch.id, newcomers)
            roster = Roster(await players.of_guild(tx, guild_id))
            self._store.forget(guild_id)
        ids = {name: roster.named(name)[0].id for name in plan.new_names}
        ids |= {name: id_ for name in plan.known_names if (id_ := _player_named(roster, name))}

        for start in range(0, len(plan.new), BATCH):
            staged = [
                (_result(game, ids, now), mark) for game, mark in plan.new[start : start + BATCH]
            ]
            async with transaction() as tx:
                await imports.stage(tx, guild_id, batch, actor, staged)
            if progress:
                progress(start + len(staged))

        async with transaction() as tx:
            await imports.publish(tx, batch.id)
            roster = await self._store.roster(tx, guild_id)
            unseated = [roster[id_] for id_ in ids.values() if not roster[id_].seated_at]
            await players.save(tx, [replace(player, seated_at=now) for player in unseated])
            self._store.forget(guild_id)
            tx.on_commit.append(lambda: self._leagues.forget(guild_id))
        return batch


def _player_named(roster: Roster, name: str) -> int | None:
    """A member who has never played doesn't get a history just for sharing its name."""
    found = [player for player in roster.named(name) if player.guest or player.seated_at]
    return found[0].id if len(found) == 1 else None


def _new_games(
    marked: MarkedSheet, roster: Roster, imported: Counter[bytes], same_time: Iterable[Result]
) -> list[tuple[SheetGame, bytes]]:
    """Takes the rows that it recognises out of `imported`: rematches repeat, so each earlier game
    stands for one row only. An export that comes back is known by its exact times, whatever has
    been fixed, voided or merged since."""
    versions = list(same_time)
    marks = fingerprints(sheet_games(versions, roster))
    on_record = Counter(
        mark for _, mark in set(zip((r.game_id for r in versions), marks, strict=True))
    )
    as_now = marked.fingerprints
    if on_record:
        as_now = fingerprints(marked.sheet.games, cache(partial(_name_now, roster)))
    new = []
    for game, mark, mark_now in zip(marked.sheet.games, marked.fingerprints, as_now, strict=True):
        if imported[mark] <= 0 and on_record[mark_now] <= 0:
            new.append((game, mark))
            continue
        imported[mark] -= 1
        on_record[mark_now] -= 1
    return new


def _name_now(roster: Roster, name: str) -> str:
    return next((player.name for player in roster.named(name)), name)


def _look_alikes(roster: Roster, new_names: list[str]) -> list[tuple[str, str]]:
    earlier, found = Roster(roster.rows.values()), []
    for number, name in enumerate(new_names, start=1):
        if near := earlier.nearly(name):
            found.append((name, near.name))
        earlier.put(Player(-number, None, name, seated_at=datetime.min))
    return found


def _plan(
    marked: MarkedSheet, roster: Roster, imported: Counter[bytes], same_time: Iterable[Result]
) -> Plan:
    sheet, new = marked.sheet, _new_games(marked, roster, imported, same_time)
    names = list(dict.fromkeys(name for game, _ in new for team in game.teams for name in team))
    ids = {name: _player_named(roster, name) for name in names}
    new_names = [name for name in names if ids[name] is None]
    check_room_for_guests(roster.guest_count() + len(new_names))
    for game, _ in new:
        known = [ids[name] for team in game.teams for name in team if ids[name]]
        if len(set(known)) < len(known):
            raise Refusal(
                f"Two names in {game.row} are the same player here, since they were merged. "
                "Correct the row, or use /commissioner unmerge."
            )
    known_names = [name for name in names if ids[name]]
    missing = (+imported).total() if len(new) < len(sheet.games) else 0
    return Plan(sheet, new, known_names, new_names, _look_alikes(roster, new_names), missing)


def _result(game: SheetGame, ids: dict[str, int], now: datetime) -> Result:
    first, second = (tuple(ids[name] for name in team) for team in game.teams)
    ended = now
    if game.when:
        moment = game.when if game.has_time else datetime.combine(game.when.date(), NOON)
        ended = moment.astimezone(UTC)
        if not game.has_time and moment.date() == now.astimezone().date():
            ended = min(ended, now)  # or it would sort after games still to be played today
    return Result(
        0,
        (first, second),
        game.winner,
        game.score,
        ended,
        "imported",
        game.self_sink,
        game.when is not None,
    )
