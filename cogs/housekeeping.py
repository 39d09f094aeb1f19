"""What runs by itself: backups, tidying, and noticing when a server removes the bot."""

import logging

import discord
from discord.ext import commands, tasks

from bot.services.container import Services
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
    async def note_servers(self, _: discord.Guild | None = None) -> None:
        guild_ids = [guild.id for guild in self._client.guilds]
        await self.services.upkeep.present_in(guild_ids, discord.utils.utcnow())

    @tasks.loop(hours=6)
    async def rounds(self) -> None:
        # An error that got out of here would stop the loop for good.
        try:
            if self._client.is_ready():
                await self.note_servers()
                await self.services.upkeep.tidy(discord.utils.utcnow())
            await self.services.upkeep.back_up(discord.utils.utcnow())
        except StorageError as error:
            log.error("Housekeeping failed: %s", error)
        except Exception:
            log.exception("Housekeeping crashed")
