"""What runs by itself: backups, tidying, and noticing when a server removes the bot."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands, tasks

from bot.container import Services
from bot.storage.errors import StorageError
from cogs.kit.feature import Feature

log = logging.getLogger(__name__)


class Housekeeping(Feature):
    def __init__(self, services: Services, client: discord.Client) -> None:
        super().__init__(services)
        self._client = client

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.rounds.is_running():  # this event can come more than once
            self.rounds.start()

    async def cog_unload(self) -> None:
        self.rounds.cancel()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_servers_changed(self, _: discord.Guild) -> None:
        with _logged("Noting a join or a removal"):
            await self._note_servers()

    @tasks.loop(hours=6)
    async def rounds(self) -> None:
        with _logged("Tidying"):
            # Always first, so that a server which has invited the bot back is never deleted.
            await self._note_servers()
            await self.services.upkeep.tidy(discord.utils.utcnow())
        with _logged("The daily backup"):
            await self.services.upkeep.back_up(discord.utils.utcnow())

    async def _note_servers(self) -> None:
        """A server in an outage is still listed, as unavailable."""
        guild_ids = [guild.id for guild in self._client.guilds]
        await self.services.upkeep.present_in(guild_ids, discord.utils.utcnow())


@contextmanager
def _logged(chore: str) -> Iterator[None]:
    """An error that got out would stop the rounds for good. The next round tries again."""
    try:
        yield
    except StorageError as error:
        log.error("%s failed: %s", chore, error)
    except Exception:
        log.exception("%s crashed", chore)
