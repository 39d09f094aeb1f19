"""Importing a score sheet: a plan to preview, then all of it or none."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.common.when import day_name
from bot.common.wording import counted
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.game.result import Result
from bot.league.kept_in_memory import LeagueCache
from bot.sheets import import_plan
from bot.sheets.column_choices import (
    Role,
    Trial,
    read_grid,
    try_out,
    with_pick,
    with_scores_swapped,
)
from bot.sheets.import_plan import Destination, ImportPlan
from bot.sheets.logic.reader import Grid
from bot.sheets.logic.sheet import Hints, Sheet, SheetGame, Unclear, UnclearColumns, check_size
from bot.sheets.recognition import written_date
from bot.storage import games, players, results, sheets
from bot.storage.database import BATCH
from bot.storage.sheets import Import
from bot.worker import in_file_worker, in_upload_worker

PREVIEW_LASTS = timedelta(minutes=15)
_MAX_PREVIEWS = 8
_SETTLED = timedelta(hours=1)
_IMPORTS_LISTED = 10
_CHANGED_MEANWHILE = "A player or a game was changed meanwhile, so nothing was imported. Try again."

Progress = Callable[[int], None] | None


class Preview(NamedTuple):
    upload_id: int
    step: ImportPlan | Trial | Unclear  # ready to import, columns to check, or something to answer
    hints: Hints


@dataclass
class _Upload:
    """A sheet whose preview is open. It is held in memory only: it may have notes in it that the
    bot has no business storing."""

    id: int
    guild_id: int
    data: bytes
    hints: Hints
    fixed: list[Grid] = field(default_factory=list)  # tables whose columns have been settled
    editing: Grid | None = None
    question: Unclear | None = None
    sheet: Sheet | None = None  # as the preview last showed it


class Importing(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self._running = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._uploads: dict[int, _Upload] = {}
        self._closed = deque[int](maxlen=1000)

    async def check_allowed(self, request: Request, size: int = 0) -> None:
        """Lets a front end refuse a file before it fetches it."""
        async with self._store.transaction(request) as work:
            await work.require_commissioner("import games")
        check_size(size)

    async def upload(self, request: Request, data: bytes, hints: Hints) -> Preview:
        await self.check_allowed(request, len(data))
        hints = await self._with_context(hints, request)
        # A server has one at a time, so that it can't crowd out the others'.
        own = [other.id for other in self._uploads.values() if other.guild_id == request.guild_id]
        for upload_id in own or list(self._uploads)[: 1 - _MAX_PREVIEWS]:
            self._close(upload_id)
        if hints.keeper and name_key(hints.keeper) == "me":
            hints = replace(hints, keeper=request.user_name)
        upload = _Upload(request.event_id, request.guild_id, data, hints)
        self._uploads[upload.id] = upload
        asyncio.get_running_loop().call_later(PREVIEW_LASTS.total_seconds(), self._close, upload.id)
        return await self._preview(request, upload)

    async def answer(self, request: Request, upload_id: int, hint: str, choice: int) -> Preview:
        """`choice` is a place among the open question's answers, or 0 or 1 for a switch."""
        upload, said = await self._upload(request, upload_id), dict[str, Any]()
        if hint in ("add_lookalikes", "skip_lookalikes"):
            said[hint] = bool(choice)
        elif upload.question and upload.question.hint == hint:
            answers = [*upload.question.answers.values()] or [request.user_name]  # the keeper
            said = {hint: answers[choice]} if 0 <= choice < len(answers) else {}
        upload.hints = replace(upload.hints, **said)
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
                return Preview(upload.id, trial, upload.hints)
            upload.fixed.append(upload.editing)
            # Rows were skipped as they read before, and others may be bad now.
            upload.hints = replace(upload.hints, skip_bad_rows=False)
        return await self._preview(request, upload)

    async def cancel(self, request: Request, upload_id: int) -> None:
        self._close((await self._upload(request, upload_id)).id)

    async def check_ready(self, request: Request, upload_id: int) -> tuple[Sheet, Hints]:
        upload = await self._upload(request, upload_id)
        if upload.sheet is None:
            raise Refusal("That preview has changed. Check it, and then tap Import.")
        return upload.sheet, upload.hints

    async def confirm(self, request: Request, upload_id: int) -> tuple[Import, ImportPlan]:
        sheet, hints = await self.check_ready(request, upload_id)
        async with self._store.once_per_event(request) as work:
            actor = work.actor
        self._close(upload_id)
        return await self._run(request, sheet, hints, actor, None)

    async def import_file(
        self,
        guild_id: int,
        data: bytes,
        hints: Hints,
        now: datetime,
        *,
        dry_run: bool = False,
        on_stored: Progress = None,
    ) -> ImportPlan:
        """For whoever runs the bot, who needs no rights in the server."""
        request = Request(guild_id, 0, None, None, "", 0, now)
        hints = await self._with_context(hints, request)
        sheet = await in_upload_worker(import_plan.read, data, hints, list[Grid]())
        if dry_run:
            return await self._plan(request, sheet, hints)
        return (await self._run(request, sheet, hints, None, on_stored))[1]

    async def undoable(self, request: Request) -> list[Import]:
        async with self._store.transaction(request) as work:
            return await sheets.published(work.tx, work.guild_id)

    async def undo(self, request: Request, import_id: int | None) -> Import:
        """Takes back that import, or with None the latest."""
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("undo an import")
            published = await sheets.published(work.tx, work.guild_id)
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
            await sheets.undo(work.tx, work.guild_id, undone.id)
            work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))
            return undone

    async def sweep(self) -> None:
        """Clears away imports that were undone, or cut short by a crash."""
        async with self._store.database.transaction() as tx:
            leftovers = await sheets.leftovers(tx)
        for guild_id in {guild_id for guild_id, _ in leftovers}:
            async with self._running[guild_id]:
                await self._sweep(guild_id)

    async def _upload(self, request: Request, upload_id: int) -> _Upload:
        await self.check_allowed(request)
        upload = self._uploads.get(upload_id)
        if upload and upload.guild_id == request.guild_id:
            return upload
        cause = "That preview is closed."
        if upload is None and upload_id not in self._closed:
            cause = "That preview closed when I was restarted, since I never store a sheet."
        raise Refusal(f"{cause} Run /commissioner import again; nothing is added twice.")

    def _close(self, upload_id: int) -> None:
        if self._uploads.pop(upload_id, None):
            self._closed.append(upload_id)

    async def _preview(self, request: Request, upload: _Upload) -> Preview:
        upload.sheet = upload.editing = upload.question = None
        try:
            sheet = await in_upload_worker(
                import_plan.read, upload.data, upload.hints, upload.fixed
            )
            plan = await self._plan(request, sheet, upload.hints)
        except Unclear as question:
            upload.question = question
            if isinstance(question, UnclearColumns):
                trial = await self._edit(upload, lambda grid: grid)
                if trial.grid.layout.doubt:
                    return Preview(upload.id, trial, upload.hints)
            return Preview(upload.id, question, upload.hints)
        except Refusal:
            if not upload.fixed:  # or there are still menus on show, to try again with
                self._close(upload.id)
            raise
        upload.sheet = sheet
        return Preview(upload.id, plan, upload.hints)

    async def _edit(self, upload: _Upload, change: Callable[[Grid], Grid]) -> Trial:
        grid = upload.editing or await in_upload_worker(
            read_grid, upload.data, upload.hints, upload.fixed
        )
        upload.sheet, upload.editing = None, change(grid)
        return try_out(upload.editing, upload.hints)

    async def _with_context(self, hints: Hints, request: Request) -> Hints:
        async with self._store.transaction(request) as work:
            today = request.at.astimezone(self._zones.of(request.guild_id)).date()
            return replace(hints, today=today, players=frozenset(work.roster.by_name))

    async def _plan(self, request: Request, sheet: Sheet, hints: Hints) -> ImportPlan:
        async with self._store.transaction(request) as work:
            teams = {
                name_key(team.name): tuple(work.roster.rows[id_].name for id_ in team.players)
                for team in await work.named_teams()
                if not work.roster.rows_named(team.name)
            }
        zone, rules = self._zones.of(request.guild_id), self._house.rules(request.guild_id)
        to = Destination(request.guild_id, zone, rules, request.at, teams)
        return await in_file_worker(import_plan.plan, self._store.database.path, sheet, hints, to)

    async def _run(
        self, request: Request, sheet: Sheet, hints: Hints, actor: int | None, progress: Progress
    ) -> tuple[Import, ImportPlan]:
        """Plans afresh, since games may have been recorded while the preview was open."""
        async with self._running[request.guild_id]:
            await self._sweep(request.guild_id)
            plan = await self._plan(request, sheet, hints)
            if not plan.size:
                return Import(0, 0, request.at), plan
            try:
                return await self._stage_and_publish(request, plan, actor, progress), plan
            except Refusal:
                await self._sweep(request.guild_id)
                raise

    async def _sweep(self, guild_id: int) -> None:
        transaction = self._store.database.transaction
        async with transaction() as tx:
            leftovers = [id_ for guild, id_ in await sheets.leftovers(tx) if guild == guild_id]
        for import_id in leftovers:
            more = True
            while more:
                async with transaction() as tx:
                    more = await games.delete_some(tx, "import_id", import_id)
                    if not more:
                        await sheets.delete(tx, guild_id, import_id)
                        self._store.forget(guild_id)

    async def _stage_and_publish(
        self, request: Request, plan: ImportPlan, actor: int | None, progress: Progress
    ) -> Import:
        """In batches, so that a long sheet doesn't hold up the tables."""
        transaction, guild_id = self._store.database.transaction, request.guild_id
        async with transaction() as tx:
            batch = await sheets.begin(tx, guild_id, plan.size, actor, request.at)
            newcomers = [name for name, id_ in plan.players.items() if id_ is None]
            added = await sheets.add_guests(tx, guild_id, batch.id, newcomers)
            self._store.forget(guild_id)
        ids = {name: id_ or added[name] for name, id_ in plan.players.items()}

        for start in range(0, len(plan.new), BATCH):
            rows = plan.new[start : start + BATCH]
            staged = [(_result(game, ended, ids), written_date(game)) for game, ended in rows]
            async with transaction() as tx:
                await sheets.stage(tx, guild_id, batch, actor, staged)
            if progress:
                progress(start + len(rows))

        # Never later than yesterday, so that tonight's players stay first in every list.
        yesterday = request.at - timedelta(days=1)
        played = [*((game, old.ended) for game, old, _ in plan.corrections), *plan.new]
        seated = {ids[name]: min(ended, yesterday) for game, ended in played for name in game.names}
        async with transaction() as tx:
            roster = await self._store.roster(tx, guild_id)
            if any(roster.root(id_) != root for id_, root in plan.roots.items()):
                raise Refusal(_CHANGED_MEANWHILE)  # a merged player may now face themselves
            for game, old, ended in plan.corrections:
                current = (await results.versions_of(tx, old.game_id))[-1]
                if current.void or current.result != old:
                    raise Refusal(_CHANGED_MEANWHILE)
                fixed = _result(game, ended or old.ended, ids)
                fixed = replace(fixed, game_id=old.game_id, source="corrected", rated=old.rated)
                fixed = replace(fixed, dated=fixed.dated or old.dated)
                await sheets.correct(tx, guild_id, batch, actor, fixed)
            await sheets.publish(tx, batch.id)
            unseated = [roster.rows[id_] for id_ in seated if not roster.rows[id_].seated_at]
            await players.save(tx, [replace(p, seated_at=seated[p.id]) for p in unseated])
            self._store.forget(guild_id)
            tx.on_commit.append(lambda: self._leagues.forget(guild_id))
        return batch


def describe_import(done: Import, zone: tzinfo) -> str:
    return f"{done.id} ({counted(done.games, 'game')}, {day_name(done.at, zone)})"


def _result(game: SheetGame, ended: datetime, ids: dict[str, int]) -> Result:
    first, second = (tuple(ids[name] for name in team) for team in game.teams)
    return Result(
        game_id=0,
        teams=(first, second),
        winner=game.winner,
        score=game.score,
        ended=ended,
        source="imported",
        self_sink=game.self_sink,
        dated=game.when is not None,
        rated=game.rated,
    )
