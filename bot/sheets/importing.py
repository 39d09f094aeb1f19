"""Importing a score sheet: a plan to preview, then all of it or none."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from typing import Any

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.common.when import day_name
from bot.common.wording import counted
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.league.kept_in_memory import LeagueCache
from bot.sheets.column_choices import Role, Trial, read_grid, try_out, with_pick
from bot.sheets.import_plan import Destination, ImportPlan, plan_import
from bot.sheets.logic.reader import Grid, read_sheet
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


@dataclass
class Preview:
    """An uploaded sheet, and how far it has got. It is held in memory only: the sheet may have
    notes in it that the bot has no business storing."""

    id: int
    data: bytes
    hints: Hints
    fixed: list[Grid] = field(default_factory=list)  # tables whose columns have been settled
    # Ready to import, columns to check, or something to answer.
    step: ImportPlan | Trial | Unclear = field(init=False)
    sheet: Sheet | None = None  # while it is ready to import


class Importing(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self._running = asyncio.Lock()
        self._previews: dict[int, Preview] = {}  # by server, so that none can crowd out the others

    async def check_allowed(self, request: Request, size: int = 0) -> None:
        """Lets a front end refuse a file before it fetches it."""
        async with self._store.transaction(request) as work:
            await work.require_commissioner("import games")
        check_size(size)

    async def upload(self, request: Request, data: bytes, hints: Hints) -> Preview:
        await self.check_allowed(request, len(data))
        if hints.keeper and name_key(hints.keeper) == "me":
            hints = replace(hints, keeper=request.user_name)
        preview = Preview(request.event_id, data, await self._with_context(hints, request))
        others = [item for item in self._previews.items() if item[0] != request.guild_id]
        self._previews = dict([*others[1 - _MAX_PREVIEWS :], (request.guild_id, preview)])
        asyncio.get_running_loop().call_later(PREVIEW_LASTS.seconds, self._close, preview.id)
        return await self._read(request, preview)

    async def answer(self, request: Request, preview_id: int, hint: str, choice: int) -> Preview:
        """`choice` is a place among the open question's answers, or 0 or 1 for a switch."""
        preview, said = await self._open(request, preview_id), dict[str, Any]()
        if hint in ("add_lookalikes", "skip_lookalikes"):
            said[hint] = bool(choice)
        elif isinstance(question := preview.step, Unclear) and question.hint == hint:
            answers = [*question.answers.values()] or [request.user_name]  # the keeper
            said = {hint: answers[choice]} if 0 <= choice < len(answers) else {}
        preview.hints = replace(preview.hints, **said)
        return await self._read(request, preview)

    async def pick_columns(
        self, request: Request, preview_id: int, role: Role | None, values: list[str]
    ) -> Preview:
        """With no role, it only opens the columns for correcting."""
        preview = await self._open(request, preview_id)
        grid = preview.step.grid if isinstance(preview.step, Trial) else await _grid_of(preview)
        preview.step = try_out(with_pick(grid, role, values) if role else grid, preview.hints)
        preview.sheet = None
        return preview

    async def accept_columns(self, request: Request, preview_id: int) -> Preview:
        preview = await self._open(request, preview_id)
        if isinstance(preview.step, Trial):
            if not preview.step.games:
                return preview
            preview.fixed.append(preview.step.grid)
            # Rows were skipped as they read before, and others may be bad now.
            preview.hints = replace(preview.hints, skip_bad_rows=False)
        return await self._read(request, preview)

    async def cancel(self, request: Request, preview_id: int) -> None:
        self._close((await self._open(request, preview_id)).id)

    async def check_ready(self, request: Request, preview_id: int) -> tuple[Sheet, Hints]:
        preview = await self._open(request, preview_id)
        if preview.sheet is None:
            raise Refusal("That preview has changed. Check it, and then tap Import.")
        return preview.sheet, preview.hints

    async def confirm(self, request: Request, preview_id: int) -> tuple[Import, ImportPlan]:
        sheet, hints = await self.check_ready(request, preview_id)
        async with self._store.once_per_event(request) as work:
            actor = work.actor
        self._close(preview_id)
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
        sheet = await in_upload_worker(read_sheet, data, hints)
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
            await self._outdate_cards(work, undone)
            await sheets.undo(work.tx, work.guild_id, undone.id)
            work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))
            return undone

    async def sweep(self) -> None:
        """Clears away imports that were undone, or cut short by a crash."""
        async with self._running:
            await self._sweep()

    async def _open(self, request: Request, preview_id: int) -> Preview:
        await self.check_allowed(request)
        if (preview := self._previews.get(request.guild_id)) and preview.id == preview_id:
            return preview
        raise Refusal(
            "That preview is closed. I never store a sheet, so one lasts 15 minutes or until I am "
            "restarted. Run /commissioner import again; nothing is added twice."
        )

    def _close(self, preview_id: int) -> None:
        self._previews = {guild: p for guild, p in self._previews.items() if p.id != preview_id}

    async def _read(self, request: Request, preview: Preview) -> Preview:
        preview.sheet = None
        try:
            sheet = await in_upload_worker(read_sheet, preview.data, preview.hints, preview.fixed)
            preview.step, preview.sheet = await self._plan(request, sheet, preview.hints), sheet
        except UnclearColumns as question:
            grid = await _grid_of(preview)
            preview.step = try_out(grid, preview.hints) if grid.layout.doubt else question
        except Unclear as question:
            preview.step = question
        except Refusal:
            if not preview.fixed:  # or there are still menus on show, to try again with
                self._close(preview.id)
            raise
        return preview

    async def _with_context(self, hints: Hints, request: Request) -> Hints:
        async with self._store.transaction(request) as work:
            teams = {
                name_key(team.name): tuple(work.roster.rows[id_].name for id_ in team.players)
                for team in await work.named_teams()
                if not work.roster.rows_named(team.name)
            }
            today = request.at.astimezone(self._zones.of(request.guild_id)).date()
            return replace(hints, today=today, players=frozenset(work.roster.by_name), teams=teams)

    async def _plan(self, request: Request, sheet: Sheet, hints: Hints) -> ImportPlan:
        zone, rules = self._zones.of(request.guild_id), self._house.rules(request.guild_id)
        to = Destination(self._store.database.path, request.guild_id, zone, rules, request.at)
        return await in_file_worker(plan_import, sheet, hints, to)

    async def _run(
        self, request: Request, sheet: Sheet, hints: Hints, actor: int | None, progress: Progress
    ) -> tuple[Import, ImportPlan]:
        """Plans afresh, since games may have been recorded while the preview was open."""
        async with self._running:
            await self._sweep()
            plan = await self._plan(request, sheet, hints)
            if not plan.size:
                return Import(0, 0, request.at), plan
            try:
                return await self._stage_and_publish(request, plan, actor, progress), plan
            except Refusal:
                await self._sweep()
                raise

    async def _sweep(self) -> None:
        while True:
            async with self._store.database.transaction() as tx:
                if not (leftover := await sheets.leftover(tx)):
                    return
                guild_id, import_id = leftover
                if not await games.delete_some(tx, "import_id", import_id):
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
        async with self._store.transaction(request) as work:
            tx, roster = work.tx, work.roster
            if any(roster.root(id_) != root for id_, root in plan.roots.items()):
                raise Refusal(_CHANGED_MEANWHILE)  # a merged player may now face themselves
            for game, old, ended in plan.corrections:
                current = (await results.versions_of(tx, old.game_id))[-1]
                if current.void or current.result != old:
                    raise Refusal(_CHANGED_MEANWHILE)
                fixed = _result(game, ended or old.ended, ids, old)
                await sheets.correct(tx, guild_id, batch, actor, fixed)
            await self._outdate_cards(work, batch)
            await sheets.publish(tx, batch.id)
            unseated = [roster.rows[id_] for id_ in seated if not roster.rows[id_].seated_at]
            await players.save(tx, [replace(p, seated_at=seated[p.id]) for p in unseated])
            self._store.forget(guild_id)
            tx.on_commit.append(lambda: self._leagues.forget(guild_id))
        return batch

    async def _outdate_cards(self, work: Work, batch: Import) -> None:
        for game_id in await sheets.corrected_on_cards(work.tx, work.guild_id, batch.id):
            if game := await games.get(work.tx, work.guild_id, game_id):
                await self._results.announce(work, game)


def describe_import(done: Import, zone: tzinfo) -> str:
    return f"{done.id} ({counted(done.games, 'game')}, {day_name(done.at, zone)})"


async def _grid_of(preview: Preview) -> Grid:
    return await in_upload_worker(read_grid, preview.data, preview.hints, preview.fixed)


def _result(
    game: SheetGame, ended: datetime, ids: dict[str, int], old: Result | None = None
) -> Result:
    first, second = (tuple(ids[name] for name in team) for team in game.teams)
    return Result(
        game_id=old.game_id if old else 0,
        teams=(first, second),
        winner=game.winner,
        score=game.score,
        ended=ended,
        source="corrected" if old else "imported",
        self_sink=game.self_sink,
        dated=bool(game.when or (old and old.dated)),
        rated=(old or game).rated,
    )
