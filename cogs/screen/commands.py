"""/screen: the links to a channel's web page. This cog also starts the site that serves it, and
tells it what only Discord knows."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

import discord
from discord.ext import commands

from bot.common.errors import Refusal
from bot.common.qr import qr_png
from bot.container import Services
from bot.core.changes import Change, GameChanged
from bot.core.prompts import action_id
from bot.core.request import Request
from bot.pictures import Picture
from bot.storage.links import Thread
from bot.tournament.state import TournamentChanged
from bot.web.site import Site
from cogs.kit.feature import Feature, follows, route, slash
from cogs.kit.gate import DiscordClock
from cogs.kit.kept_messages import KeptMessages
from cogs.kit.replies import (
    DISCORD_TROUBLE,
    channel_name,
    from_prompt,
    prompt,
    redraw,
    reply_privately,
    say,
)
from cogs.kit.requests import being_handled, request_of
from cogs.kit.screens import BLUE, Screen, button, card
from cogs.kit.text import lines

OFF = (
    "The web page is off. Whoever runs the bot can turn it on with beerdie setup, or by setting "
    "BEERDIE_WEB=0.0.0.0:8077, and starting the bot again."
)
_REPLACED = Screen("This link to the web page was replaced. /screen gives the new one.")
_RIGHTS_SECONDS = 2.0


class ScreenCommand(Feature):
    def __init__(
        self, services: Services, client: discord.Client, site: Site | None, clock: DiscordClock
    ) -> None:
        super().__init__(services)
        self._client, self._site, self._clock = client, site, clock

    async def cog_load(self) -> None:
        if self._site:
            await self._site.start(self)

    @slash("screen", "Put this channel's tables on a TV, and let guests in without Discord")
    async def screen(self, interaction: discord.Interaction) -> None:
        site, request = await self._site_for(interaction), request_of(interaction)
        link = await self.services.links.for_watching(request)
        message_id = await say(interaction, _watching_screen(site.link(link.secret)))
        await self.services.links.card_posted(request, link, message_id)

    @route("screen-score")
    async def keep_score(self, interaction: discord.Interaction) -> None:
        site = await self._site_for(interaction)
        link = await self.services.links.for_scoring(request_of(interaction))
        await reply_privately(
            interaction,
            f"Your link for keeping score: <{site.link(link.secret)}>\n"
            "-# Whoever has it scores in your name. It ends with the night.",
        )

    @route("screen-replace")
    async def replace_links(self, interaction: discord.Interaction) -> None:
        site, request = await self._site_for(interaction), request_of(interaction)
        link, old_cards = await self.services.links.replace_all(request)
        message_id = await redraw(interaction, _watching_screen(site.link(link.secret)))
        await self.services.links.card_posted(request, link, message_id)
        if from_prompt(interaction):
            await prompt(interaction, "The old links have stopped working. The new one is above.")
        for channel_id, old_id in old_cards:
            if old_id != message_id:
                await KeptMessages(self._client).edit(channel_id, old_id, _REPLACED)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._site:
            await self.services.links.announce_scoring(self.now())
            for thread in await self.services.links.unknown_threads():
                await self._look_up(thread)

    @commands.Cog.listener()
    async def on_thread_create(self, thread: discord.Thread) -> None:
        """A table that the bot has opened is called before it has a game."""
        if self._site and self._client.user and thread.owner_id == self._client.user.id:
            await self._note(thread)

    @follows(GameChanged)
    @follows(TournamentChanged)
    async def note_table(self, request: Request, _: Change) -> None:
        if self._site and request.parent_id:
            interaction = being_handled.get()
            if interaction and interaction.channel_id == request.channel_id:
                await self._note(interaction.channel)
            else:
                await self._note(self._client.get_channel(request.channel_id))

    def now(self) -> datetime:
        return self._clock.estimate()

    def channel_name(self, channel_id: int) -> str | None:
        return channel_name(self._client, channel_id)

    async def with_rights(self, request: Request) -> Request:
        if (guild := self._client.get_guild(request.guild_id)) is None:
            return request
        try:
            async with asyncio.timeout(_RIGHTS_SECONDS):
                member = await guild.fetch_member(request.member.user_id)
        except DISCORD_TROUBLE:
            return request
        roles = frozenset(role.id for role in member.roles)
        return replace(
            request, manages_server=member.guild_permissions.manage_guild, role_ids=roles
        )

    async def _look_up(self, thread: Thread) -> None:
        """One that is gone, or hidden from the bot, stays out of every link."""
        with suppress(*DISCORD_TROUBLE):
            try:
                cached = self._client.get_channel(thread.id)
                await self._note(cached or await self._client.fetch_channel(thread.id))
            except (discord.NotFound, discord.Forbidden):
                await self.services.links.note_thread(thread, self.now())

    async def _note(self, place: object) -> None:
        if isinstance(place, discord.Thread):
            thread = Thread(place.id, place.guild.id, place.parent_id, not place.is_private())
            await self.services.links.note_thread(thread, self.now())

    async def _site_for(self, interaction: discord.Interaction) -> Site:
        if self._site is None:
            raise Refusal(OFF)
        if self._site.problem:
            raise Refusal(f"The web page is off. For whoever runs the bot: {self._site.problem}")
        await self._note(interaction.channel)
        return self._site


def _watching_screen(url: str) -> Screen:
    text = lines(
        "### The table, on any screen",
        f"<{url}>",
        "Open it on a TV for the scoreboard. Guests scan the code to join the queue.",
        _reach(urlsplit(url).hostname or ""),
    )
    row = [
        button("Keep score", action_id("screen-score"), BLUE),
        button("Replace links", action_id("screen-replace")),
    ]
    return Screen(embed=card(text), rows=[row], picture=Picture(qr_png(url), "The link's QR code"))


def _reach(host: str) -> str | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    if address.is_loopback:
        return "-# It opens only on the machine that runs the bot."
    return "-# It opens on the same Wi-Fi as the bot." if address.is_private else None
