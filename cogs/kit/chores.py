"""Work that the bot does for a server unasked, and keeps at until it is done."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta

import discord
from discord.ext import commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.request import Request
from cogs.kit.feature import Feature
from cogs.kit.gate import DiscordClock
from cogs.kit.replies import DISCORD_TROUBLE, may_pass_in_time
from cogs.kit.requests import being_handled

log = logging.getLogger(__name__)

# Gives the time until it should run again, or None once it is done.
Chore = Callable[[Request], Awaitable[timedelta | None]]

SOON, _LATER = timedelta(minutes=1), timedelta(hours=1)


class Chores(Feature):
    def __init__(self, services: Services, client: discord.Client, clock: DiscordClock) -> None:
        super().__init__(services)
        self._client, self._clock = client, clock
        self.for_every_server: list[Chore] = []  # started on connecting, and on joining one
        self.sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
        self._tasks: dict[tuple[Chore, int], asyncio.Task[None]] = {}

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def start_all(self, *joined: discord.Guild) -> None:
        for guild in joined or self._client.guilds:
            for chore in self.for_every_server:
                self.start(chore, guild.id)

    def start(self, chore: Chore, guild_id: int, after: timedelta = timedelta()) -> None:
        """Unless it is under way for that server already."""
        task = self._tasks.get((chore, guild_id))
        if task is None or task.done():
            self._tasks[chore, guild_id] = asyncio.create_task(self._repeat(chore, guild_id, after))

    async def cog_unload(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _repeat(self, chore: Chore, guild_id: int, pause: timedelta | None) -> None:
        being_handled.set(None)  # a chore outlives the interaction that started it
        while pause is not None:
            await self.sleep(pause.total_seconds())
            try:
                pause = await chore(Request(guild_id, 0, None, None, "", 0, self._clock.estimate()))
            except (*DISCORD_TROUBLE, Refusal) as error:
                log.warning("%s failed in server %d: %s", chore.__name__, guild_id, error)
                pause = SOON if may_pass_in_time(error) else _LATER
            except Exception:
                log.exception("%s crashed in server %d", chore.__name__, guild_id)
                pause = _LATER
