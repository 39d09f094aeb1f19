"""What the welcome card and /help need to know."""

from datetime import datetime, timedelta

from bot.core.request import Request
from bot.core.service import Service
from bot.storage import drafts

# Shorter than the time for which handled events are kept, so that no card comes twice.
NEWLY_JOINED = timedelta(hours=12)


class Welcomes(Service):
    async def claim(self, guild_id: int, joined: datetime, now: datetime) -> bool:
        """True once, for a server that has just added the bot and hasn't used it."""
        if now - joined > NEWLY_JOINED:
            return False
        async with self._store.database.transaction() as tx:
            if (await self._store.roster(tx, guild_id)).rows:
                return False
            # A join has no event id, so it borrows one that Discord never gives out.
            return await drafts.claim_event(tx, guild_id, -guild_id, now)

    async def is_commissioner(self, request: Request) -> bool:
        async with self._store.transaction(request) as work:
            return await work.is_commissioner()
