"""What runs by itself: backups, tidying, and noticing when a server removes the bot."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands, tasks

from bot.common.wording import counted
from bot.container import Services
from bot.storage.errors import StorageError
from cogs.kit.feature import Feature
from cogs.kit.gate import DiscordClock

log = logging.getLogger(__name__)


class Housekeeping(Feature):
    def __init__(self, services: Services, client: discord.Client, clock: DiscordClock) -> None:
        super().__init__(services)
        self._client, self._clock = client, clock
        self._reported: Collection[int] = ()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.rounds.is_running():  # this event can come more than once
            self.rounds.start()

    async def cog_unload(self) -> None:
        self.rounds.cancel()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_servers_changed(self, guild: discord.Guild) -> None:
        with _logged("Noting a join or a removal"):
            await self._note_servers(guild)

    @tasks.loop(hours=6)
    async def rounds(self) -> None:
        with _logged("Tidying"):
            await self._note_servers()
            await self.services.upkeep.tidy(self._clock.at_least())
        with _logged("The daily backup"):
            await self.services.upkeep.back_up(discord.utils.utcnow())

    async def _note_servers(self, changed: discord.Guild | None = None) -> None:
        """A server in an outage is still listed, as unavailable."""
        present = {guild.id for guild in self._client.guilds}
        counts = await self.services.upkeep.game_counts()
        absent = counts.keys() - present
        for guild_id in absent.difference(self._reported):
            name = f" ({changed.name!r})" if changed and changed.id == guild_id else ""
            log.warning(
                f"The bot is no longer in server {guild_id}{name}. Its league of "
                f"{counted(counts[guild_id], 'game')} is kept. To delete it, stop the bot and run: "
                f"beerdie forget --guild {guild_id}"
            )
        self._reported = absent


@contextmanager
def _logged(chore: str) -> Iterator[None]:
    """An error that got out would stop the rounds for good. The next round tries again."""
    try:
        yield
    except StorageError as error:
        log.error("%s failed: %s", chore, error)
    except Exception:
        log.exception("%s crashed", chore)
