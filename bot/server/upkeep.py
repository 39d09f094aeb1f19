"""Housekeeping: backups, forgetting what has aged out, and deleting a server."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Protocol

from bot.core.service import Core, Service
from bot.sheets.importing import Importing
from bot.storage import backup, drafts, players, queue, upkeep
from bot.storage.connection import Tx

log = logging.getLogger(__name__)

# Far longer than they are used, so that a clock in the wrong time zone can't end tonight's.
DRAFTS_KEPT = timedelta(days=1)


class HeldInMemory(Protocol):
    async def load(self, tx: Tx) -> None: ...


class Upkeep(Service):
    def __init__(self, core: Core, importing: Importing, held: Sequence[HeldInMemory]) -> None:
        super().__init__(core)
        self._importing = importing
        self._held_in_memory: list[HeldInMemory] = [core.tables, core.house, core.zones, *held]
        self._transaction = core.store.database.transaction

    async def load(self) -> None:
        for guild_id in await self._delete_forgotten():
            log.warning(
                "Server %d was forgotten after this backup, and is deleted again.", guild_id
            )
        await self._fill_memory()

    async def _fill_memory(self) -> None:
        async with self._transaction() as tx:
            for service in self._held_in_memory:
                await service.load(tx)

    async def game_counts(self) -> dict[int, int]:
        async with self._transaction() as tx:
            return await upkeep.game_counts(tx)

    async def forget(self, guild_id: int, now: datetime) -> None:
        """Only for a stopped bot, since a running one holds some of a server's data in memory."""
        backup.mark_forgotten(self._store.database.path, guild_id, now)
        await self._delete_forgotten()

    async def _delete_forgotten(self) -> set[int]:
        async with self._transaction() as tx:
            marks = await upkeep.marks_not_obeyed(tx, self._store.database.path)
            deleted = set(marks.values()).intersection(await upkeep.guild_ids(tx))
            for mark, guild_id in marks.items():
                await upkeep.delete_guild(tx, guild_id)
                await upkeep.set_fact(tx, mark, "obeyed")
        return deleted

    async def tidy(self, now: datetime) -> None:
        await self._importing.sweep()
        async with self._transaction() as tx:
            await drafts.remove_older(tx, now - DRAFTS_KEPT)
            await queue.remove_older(tx, now - DRAFTS_KEPT)
            await players.drop_held_names(tx, now)
        await self._fill_memory()
        async with self._transaction() as tx:
            await upkeep.flush_journal(tx)

    async def back_up(self, now: datetime) -> None:
        await backup.back_up_daily(self._store.database.path, now)

    async def commands_changed(self, digest: str) -> bool:
        async with self._transaction() as tx:
            return await upkeep.fact(tx, "commands") != digest

    async def commands_synced(self, digest: str) -> None:
        async with self._transaction() as tx:
            await upkeep.set_fact(tx, "commands", digest)
