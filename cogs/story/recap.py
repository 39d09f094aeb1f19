"""/recap, and the same recap posted unasked on the morning after."""

import asyncio
import logging
from datetime import date, datetime, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.request import Request
from bot.storage.errors import StorageError
from bot.story.logic.nights import next_morning
from bot.story.pictures import card_picture
from bot.worker import in_worker
from cogs.kit.feature import Feature, route, slash
from cogs.kit.gate import DiscordClock
from cogs.kit.replies import DISCORD_TROUBLE, defer, may_pass, prompt, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.sight import find_channel, seen_by_all_here, seen_by_all_in
from cogs.story.views import games_screen, mornings_screen, recap_screen

log = logging.getLogger(__name__)

_Postable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

_SHORTEST_SLEEP = timedelta(minutes=1)
_LONGEST_SLEEP = timedelta(hours=4)  # so a new server or time zone is seen before its morning


class RecapCommand(Feature):
    def __init__(self, services: Services, client: discord.Client, clock: DiscordClock) -> None:
        super().__init__(services)
        self._recaps, self._client, self._clock = services.recaps, client, clock
        self._timer: asyncio.Task[None] | None = None

    @slash(
        "recap",
        "Sum up a night in one picture",
        when="Which night, like yesterday or saturday; the latest unless you say",
    )
    async def recap(self, interaction: discord.Interaction, when: str | None = None) -> None:
        request = request_of(interaction)
        night, _ = await self._recaps.night(request, when)
        await defer(interaction)
        recap = await self._recaps.recap(request, night, partial(seen_by_all_here, interaction))
        picture = await in_worker(card_picture, recap.card)
        turn = None if await self._recaps.mornings_are_on(request) else True
        await say(interaction, recap_screen(recap, picture, turn_mornings=turn))
        await self._recaps.mark_told(request, night)

    @route("recap-games")
    async def games(self, interaction: discord.Interaction, page: int, day: int) -> None:
        night, roster = await self._recaps.night(request_of(interaction), date.fromordinal(day))
        await prompt(interaction, games_screen(night, roster, page))

    @route("recap-mornings")
    async def turn_mornings(self, interaction: discord.Interaction, on: bool) -> None:
        request = request_of(interaction)
        if await self._recaps.turn_mornings(request, on):
            await say(interaction, mornings_screen(on, request.user_name))
        else:
            await reply_privately(interaction, mornings_screen(on, None))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # This event can come more than once.
        self._timer = self._timer or asyncio.create_task(self._every_morning())

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _every_morning(self) -> None:
        while True:
            wake = await self._post_all_due()
            await asyncio.sleep(max(wake - self._clock.estimate(), _SHORTEST_SLEEP).total_seconds())

    async def _post_all_due(self) -> datetime:
        """Gives the time to look again."""
        now, sleep = self._clock.estimate(), _LONGEST_SLEEP
        for guild in self._client.guilds:
            sleep = min(sleep, next_morning(now, self.services.zones.of(guild.id)) - now)
            try:  # an error that got out would stop the loop for good
                await self._post_if_due(guild, Request(guild.id, 0, None, None, "", 0, now))
            except (*DISCORD_TROUBLE, StorageError, Refusal) as error:
                log.warning("The morning recap for server %d wasn't posted: %s", guild.id, error)
                if isinstance(error, DISCORD_TROUBLE) and may_pass(error):
                    sleep = _SHORTEST_SLEEP
            except Exception:
                log.exception("The morning recap for server %d crashed", guild.id)
        return now + sleep

    async def _post_if_due(self, guild: discord.Guild, request: Request) -> None:
        morning = await self._recaps.due(request)
        if morning is None or not (channel := await _first_open(guild, morning.channels)):
            return
        night = morning.night
        recap = await self._recaps.recap(request, night, partial(seen_by_all_in, channel))
        may_attach = channel.permissions_for(guild.me).attach_files
        picture = await in_worker(card_picture, recap.card) if may_attach else None
        screen = recap_screen(recap, picture, turn_mornings=False)
        # Noted first, so that no crash repeats it. Discord drops a second post with the same nonce.
        await self._recaps.mark_told(request, night, by_morning=True)
        try:
            await channel.send(**screen.to_send(), nonce=f"recap-{night.games[0].game_id}")
        except DISCORD_TROUBLE as error:
            if may_pass(error):
                await self._recaps.mark_untold(request, night)
            raise


async def _first_open(guild: discord.Guild, channel_ids: list[int]) -> _Postable | None:
    for channel_id in channel_ids:
        channel = await find_channel(guild, channel_id)
        in_thread = isinstance(channel, discord.Thread)
        if isinstance(channel, discord.Thread) and (channel.locked or channel.parent is None):
            continue
        if isinstance(channel, _Postable):
            allowed = channel.permissions_for(guild.me)
            if allowed.send_messages_in_threads if in_thread else allowed.send_messages:
                return channel
    return None
