"""Housekeeping: backups, forgetting what has aged out, and servers that have removed the bot."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Protocol

from bot.core.service import Core, Service
from bot.league.cache import LeagueCache
from bot.sheets.importing import Importing
from bot.storage import drafts, games, queue, upkeep
from bot.storage.backup import back_up_daily, recent_clock_leap
from bot.storage.connection import Tx
from bot.storage.database import snapshot

KEPT_AFTER_REMOVAL = timedelta(days=30)
# Far longer than they are used, so that a clock in the wrong time zone can't end tonight's.
DRAFTS_KEPT = timedelta(days=1)
LONGEST_BELIEVED_LEAP = timedelta(days=60)


class HeldInMemory(Protocol):
    async def load(self, tx: Tx) -> None: ...


class Upkeep(Service):
    def __init__(
        self, core: Core, leagues: LeagueCache, importing: Importing, held: Sequence[HeldInMemory]
    ) -> None:
        super().__init__(core)
        self._leagues = leagues
        self._importing = importing
        self._held_in_memory: list[HeldInMemory] = [core.tables, core.house, core.zones, *held]
        self._transaction = core.store.database.transaction

    async def load(self) -> None:
        async with self._transaction() as tx:
            for service in self._held_in_memory:
                await service.load(tx)

    async def present_in(self, guild_ids: Collection[int], now: datetime) -> None:
        """Catches up on joins and removals, those while the bot was off included."""
        async with self._transaction() as tx:
            await upkeep.mark_present(tx, guild_ids)
            await upkeep.mark_removed(tx, set(await upkeep.guild_ids(tx)) - set(guild_ids), now)

    async def tidy(self, now: datetime) -> None:
        await self._importing.sweep()
        if recent_clock_leap(self._store.database.path, now) <= LONGEST_BELIEVED_LEAP:
            await self._delete_aged(now)
        await self.load()
        async with self._transaction() as tx:
            await upkeep.flush_journal(tx)

    async def back_up(self, now: datetime) -> None:
        await back_up_daily(self._store.database.path, now)

    async def commands_changed(self, digest: str) -> bool:
        async with self._transaction() as tx:
            return await upkeep.fact(tx, "commands") != digest

    async def commands_synced(self, digest: str) -> None:
        async with self._transaction() as tx:
            await upkeep.set_fact(tx, "commands", digest)

    async def _delete_aged(self, now: datetime) -> None:
        async with snapshot(self._store.database.path) as tx:
            last_used = await upkeep.used_since_removal(tx)
        async with self._transaction() as tx:
            await upkeep.postpone_removal(tx, last_used)
            await drafts.remove_older(tx, now - DRAFTS_KEPT)
            await queue.remove_older(tx, now - DRAFTS_KEPT)
            expired = await upkeep.removed_before(tx, now - KEPT_AFTER_REMOVAL)
        more = True
        while more:
            async with self._transaction() as tx:
                more = await drafts.remove_some_events(tx, now - DRAFTS_KEPT)
        for guild_id in expired:
            await self._delete_guild(guild_id)

    async def _delete_guild(self, guild_id: int) -> None:
        more = True
        while more:
            async with self._transaction() as tx:
                more = await games.delete_some(tx, "guild_id", guild_id)
                if not more:
                    await upkeep.delete_guild(tx, guild_id)
                    self._store.forget(guild_id)
                    self._leagues.forget(guild_id)
