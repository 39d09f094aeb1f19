"""Posts that must appear exactly once: the morning recap, and a season's wrap-up.

Each is noted as posted only after it has been sent, so no crash loses it. Before a try, the channel
is searched for an earlier one that arrived unnoted, so none repeats it.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from zlib import crc32

import discord

from bot.container import Services
from bot.core.request import Request
from bot.league.season_changes import WrapUpOwed
from bot.story.logic.nights import morning_after, next_morning
from cogs.kit.chores import SOON, Chores
from cogs.kit.feature import Feature, follows
from cogs.kit.screens import Screen
from cogs.kit.sight import find_channel, seen_by_all_in
from cogs.story.views import games_button_id, new_season_screen, picture_if_possible, recap_screen

_Postable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

_LONGEST_SLEEP = timedelta(hours=4)  # so a new time zone is seen before its morning


class DuePosts(Feature):
    def __init__(self, services: Services, client: discord.Client, chores: Chores) -> None:
        super().__init__(services)
        self._recaps, self._client, self._chores = services.recaps, client, chores
        chores.for_every_server += [self._post_morning_recap, self._post_wrap_up]

    @follows(WrapUpOwed)
    async def follow_season(self, request: Request, _: WrapUpOwed) -> None:
        """The reply to the commissioner has been tried by now."""
        self._chores.start(self._post_wrap_up, request.guild_id)

    async def _post_morning_recap(self, request: Request) -> timedelta | None:
        if (guild := self._client.get_guild(request.guild_id)) is None:
            return None
        zone, morning = self.services.zones.of(guild.id), await self._recaps.due(request)
        if morning and (channel := await _first_open(guild, morning.channels)):
            night = morning.night
            recap = await self._recaps.recap(request, night, partial(seen_by_all_in, channel))
            screen = recap_screen(recap, await picture_if_possible(recap.card), turn_mornings=False)
            await _post_once(
                channel, screen, games_button_id(night), morning_after(night.day, zone)
            )
            await self._recaps.mark_told(request, night, by_morning=True)
        return min(max(next_morning(request.at, zone) - request.at, SOON), _LONGEST_SLEEP)

    async def _post_wrap_up(self, request: Request) -> timedelta | None:
        seasons, guild = self.services.seasons, self._client.get_guild(request.guild_id)
        for number, channel_id, started in await seasons.owed_news(request):
            if request.at - started < SOON:  # the reply may yet arrive
                return SOON
            if guild and (channel := await _first_open(guild, [channel_id])):
                news = await seasons.news(request, number)
                wrap_up = await self.services.stories.wrap_up(request, number - 1)
                screen = await new_season_screen(news, wrap_up)
                await _post_once(channel, screen, f"season-undo:{number}:", started)
                await seasons.news_posted(request, number)
        return None


async def _post_once(channel: _Postable, screen: Screen, button_id: str, since: datetime) -> None:
    """`button_id` begins the id of a button that only this post has."""
    me = channel.guild.me
    allowed = channel.permissions_for(me)
    if allowed.read_message_history:
        async for message in channel.history(after=since - SOON, limit=None):
            controls = (c for row in message.components for c in getattr(row, "children", ()))
            ids = (str(getattr(control, "custom_id", "")) for control in controls)
            if message.author == me and any(id_.startswith(button_id) for id_ in ids):
                return
    screen = screen if allowed.attach_files else replace(screen, picture=None)
    # For a few minutes, Discord itself drops a second post with the same nonce.
    nonce = crc32(f"{channel.id} {button_id} {since}".encode())
    await channel.send(**screen.to_send(), nonce=nonce)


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
