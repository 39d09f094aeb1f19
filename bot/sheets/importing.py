"""Importing a score sheet: a plan to preview, then all of it or none."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.when import day_name
from bot.common.wording import counted
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.game.result import Result
from bot.league.cache import LeagueCache
from bot.sheets import import_plan
from bot.sheets.column_choices import (
    Role,
    Trial,
    read_grid,
    try_out,
    with_pick,
    with_scores_swapped,
)
from bot.sheets.import_plan import Destination, NewGame, Plan
from bot.sheets.logic.model import DateOrder, Hints, Question, Sheet, UnclearColumns, check_size
from bot.sheets.logic.reader import Grid
from bot.sheets.uploads import Upload, Uploads
from bot.storage import games, imports, players
from bot.storage.database import BATCH
from bot.storage.imports import Import
from bot.worker import Packed, in_file_worker, in_upload_worker

_SETTLED = timedelta(hours=1)
_IMPORTS_LISTED = 10

Progress = Callable[[int], None]


class Preview(NamedTuple):
    upload_id: int
    step: Plan | Trial | Question  # ready to import, columns to check, or something to answer
    add_lookalikes: bool = False


class Importing(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self._running = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._uploads = Uploads()

    async def check_allowed(self, request: Request, size: int = 0) -> None:
        """Lets a front end refuse a file before it fetches it."""
        async with self._store.transaction(request) as work:
            await work.require_commissioner("import games")
        check_size(size)

    async def upload(self, request: Request, data: bytes, hints: Hints) -> Preview:
        await self.check_allowed(request, len(data))
        hints = self._dated(hints, request.guild_id, request.at)
        return await self._preview(request, self._uploads.add(request, data, hints))

    async def answer(
        self,
        request: Request,
        upload_id: int,
        *,
        dates: DateOrder | None = None,
        target: int | None = None,
        skip_bad_rows: bool = False,
        add_lookalikes: bool | None = None,
    ) -> Preview:
        upload = await self._upload(request, upload_id)
        upload.hints = replace(
            upload.hints,
            dates=dates or upload.hints.dates,
            target=target or upload.hints.target,
            skip_bad_rows=skip_bad_rows or upload.hints.skip_bad_rows,
        )
        if add_lookalikes is not None:
            upload.add_lookalikes = add_lookalikes
        return await self._preview(request, upload)

    async def columns(self, request: Request, upload_id: int) -> Trial:
        return await self._edit(await self._upload(request, upload_id), lambda grid: grid)

    async def pick(self, request: Request, upload_id: int, role: Role, values: list[str]) -> Trial:
        upload = await self._upload(request, upload_id)
        return await self._edit(upload, lambda grid: with_pick(grid, role, values))

    async def swap_scores(self, request: Request, upload_id: int) -> Trial:
        return await self._edit(await self._upload(request, upload_id), with_scores_swapped)

    async def accept_columns(self, request: Request, upload_id: int) -> Preview:
        upload = await self._upload(request, upload_id)
        if upload.editing:
            if not (trial := try_out(upload.editing, upload.hints)).usable:
                return Preview(upload.id, trial)
            upload.fixed.append(upload.editing)
            # Rows were skipped as they read before, and others may be bad now.
            upload.hints = replace(upload.hints, skip_bad_rows=False)
        return await self._preview(request, upload)

    async def cancel(self, request: Request, upload_id: int) -> None:
        self._uploads.close((await self._upload(request, upload_id)).id)

    async def check_ready(self, request: Request, upload_id: int) -> tuple[Upload, Packed[Sheet]]:
        upload = await self._upload(request, upload_id)
        if upload.sheet is None:
            raise Refusal("That preview has changed. Check it, and then tap Import.")
        return upload, upload.sheet

    async def confirm(self, request: Request, upload_id: int) -> Import:
        upload, sheet = await self.check_ready(request, upload_id)
        async with self._store.once_per_event(request) as work:
            actor = work.actor
        self._uploads.close(upload_id)
        to = self._destination(request.guild_id, request.at, upload.add_lookalikes)
        return (await self._run(sheet, to, actor, None))[0]

    async def import_file(
        self,
        guild_id: int,
        data: bytes,
        hints: Hints,
        now: datetime,
        *,
        add_lookalikes: bool,
        dry_run: bool,
        on_read: Progress,
        on_stored: Progress,
    ) -> Plan:
        """For whoever runs the bot, who needs no rights in the server."""
        hints, fixed = self._dated(hints, guild_id, now), list[Grid]()
        sheet = await in_upload_worker(import_plan.read, data, hints, fixed, on_rows=on_read)
        to = self._destination(guild_id, now, add_lookalikes)
        if dry_run:
            return await self._plan(sheet, to)
        return (await self._run(sheet, to, None, on_stored))[1]

    async def undoable(self, request: Request) -> list[Import]:
        async with self._store.transaction(request) as work:
            return await imports.published(work.tx, work.guild_id)

    async def undo(self, request: Request, import_id: int | None) -> Import:
        """Takes back that import, or with None the latest."""
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("undo an import")
            published = await imports.published(work.tx, work.guild_id)
            undone = next((i for i in reversed(published) if import_id in (None, i.id)), None)
            zone = self._zones.of(work.guild_id)
            if undone is None:
                others = [describe_import(i, zone) for i in published[-_IMPORTS_LISTED:]]
                choice = ["Give the number of one of these:", *reversed(others)] if others else []
                cause = "There is no such import to undo. It may be undone already."
                raise Refusal("\n".join([cause, *choice]))
            if request.at - undone.at > _SETTLED:
                request.check_sure(
                    f"Undo import {describe_import(undone, zone)}? That removes its games for "
                    "good, with any fixes made to them since."
                )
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

    async def _upload(self, request: Request, upload_id: int) -> Upload:
        await self.check_allowed(request)
        return self._uploads.get(request.guild_id, upload_id)

    async def _preview(self, request: Request, upload: Upload) -> Preview:
        upload.sheet = upload.editing = None
        try:
            sheet = await in_upload_worker(
                import_plan.read, upload.data, upload.hints, upload.fixed
            )
            to = self._destination(request.guild_id, request.at, upload.add_lookalikes)
            plan = await self._plan(sheet, to)
        except Question as question:
            if isinstance(question, UnclearColumns):
                trial = await self._edit(upload, lambda grid: grid)
                if trial.grid.layout.doubt:
                    return Preview(upload.id, trial)
            return Preview(upload.id, question)
        except Refusal:
            if not upload.fixed:  # or there are still menus on show, to try again with
                self._uploads.close(upload.id)
            raise
        upload.sheet = sheet
        return Preview(upload.id, plan, upload.add_lookalikes)

    async def _edit(self, upload: Upload, change: Callable[[Grid], Grid]) -> Trial:
        grid = upload.editing or await in_upload_worker(
            read_grid, upload.data, upload.hints, upload.fixed
        )
        upload.sheet, upload.editing = None, change(grid)
        return try_out(upload.editing, upload.hints)

    def _dated(self, hints: Hints, guild_id: int, now: datetime) -> Hints:
        return replace(hints, today=now.astimezone(self._zones.of(guild_id)).date())

    def _destination(self, guild_id: int, now: datetime, add_lookalikes: bool) -> Destination:
        zone, rules = self._zones.of(guild_id), self._house.rules(guild_id)
        return Destination(guild_id, zone, rules, now, add_lookalikes)

    async def _plan(self, sheet: Packed[Sheet], to: Destination) -> Plan:
        return await in_file_worker(import_plan.plan, self._store.database.path, sheet, to)

    async def _run(
        self, sheet: Packed[Sheet], to: Destination, actor: int | None, progress: Progress | None
    ) -> tuple[Import, Plan]:
        """Plans afresh, since games may have been recorded while the preview was open."""
        async with self._running[to.guild_id]:
            await self._sweep(to.guild_id)
            plan = await self._plan(sheet, to)
            if not plan.new:
                return Import(0, 0, to.now), plan
            try:
                done = await self._stage_and_publish(to.guild_id, plan, actor, to.now, progress)
            except Refusal:
                await self._sweep(to.guild_id)
                raise
            return done, plan

    async def _sweep(self, guild_id: int) -> None:
        transaction = self._store.database.transaction
        async with transaction() as tx:
            leftovers = [id_ for guild, id_ in await imports.leftovers(tx) if guild == guild_id]
        for import_id in leftovers:
            more = True
            while more:
                await self._store.database.give_way()
                async with transaction() as tx:
                    more = await games.delete_some(tx, "import_id", import_id)
                    if not more:
                        await imports.delete_unused_guests(tx, guild_id, import_id)
                        self._store.forget(guild_id)

    async def _stage_and_publish(
        self, guild_id: int, plan: Plan, actor: int | None, now: datetime, progress: Progress | None
    ) -> Import:
        transaction = self._store.database.transaction
        async with transaction() as tx:
            batch = await imports.begin(tx, guild_id, plan.new, actor, now)
            newcomers = [name for name, id_ in plan.players.items() if id_ is None]
            added = await imports.add_guests(tx, guild_id, batch.id, newcomers)
            self._store.forget(guild_id)
        ids = {name: id_ or added[name] for name, id_ in plan.players.items()}

        for number, rows in enumerate(plan.batches):
            await self._store.database.give_way()
            staged = [(_result(row, ids), row.fingerprint) for row in rows.unpack()]
            async with transaction() as tx:
                await imports.stage(tx, guild_id, batch, actor, staged)
            if progress:
                progress(number * BATCH + len(staged))

        async with transaction() as tx:
            roster = await self._store.roster(tx, guild_id)
            if any(roster.root(id_) != id_ for id_ in ids.values()):  # it may now face itself
                raise Refusal("A player was merged meanwhile, so nothing was imported. Try again.")
            await imports.publish(tx, batch.id)
            seated = {ids[name]: at for name, at in plan.last_played.items()}
            unseated = [roster[id_] for id_ in seated if not roster[id_].seated_at]
            await players.save(tx, [replace(p, seated_at=seated[p.id]) for p in unseated])
            self._store.forget(guild_id)
            tx.on_commit.append(lambda: self._leagues.forget(guild_id))
        return batch


def describe_import(done: Import, zone: tzinfo) -> str:
    return f"{done.id} ({counted(done.games, 'game')}, {day_name(done.at, zone)})"


def _result(row: NewGame, ids: dict[str, int]) -> Result:
    game = row.game
    first, second = (tuple(ids[name] for name in team) for team in game.teams)
    return Result(
        game_id=0,
        teams=(first, second),
        winner=game.winner,
        score=game.score,
        ended=row.ended,
        source="imported",
        self_sink=game.self_sink,
        dated=game.when is not None,
        rated=game.rated,
    )
