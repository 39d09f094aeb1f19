"""/screen: the links to a channel's web page. This cog also starts the site that serves it."""

from collections.abc import Callable
from datetime import datetime
from ipaddress import ip_address
from typing import Protocol
from urllib.parse import urlsplit

import discord
from discord.ext import commands

from bot.common.errors import Refusal
from bot.common.qr import qr_png
from bot.container import Services
from bot.core.prompts import action_id
from bot.pictures import Picture
from cogs.kit.feature import Feature, route, slash
from cogs.kit.gate import DiscordClock
from cogs.kit.replies import from_prompt, prompt, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import BLUE, Screen, button, card
from cogs.kit.text import lines

OFF = (
    "The web page is off. Whoever runs the bot can turn it on with beerdie setup, or by setting "
    "BEERDIE_WEB=0.0.0.0:8077, and starting the bot again."
)


class Site(Protocol):
    problem: str | None

    async def start(
        self, now: Callable[[], datetime], channel_name: Callable[[int], str | None]
    ) -> None: ...

    async def stop(self) -> None: ...

    def give_way(self) -> None: ...

    def link(self, secret: str) -> str: ...


class ScreenCommand(Feature):
    def __init__(
        self, services: Services, client: discord.Client, clock: DiscordClock, site: Site | None
    ) -> None:
        super().__init__(services)
        self._client, self._clock, self._site = client, clock, site

    async def cog_load(self) -> None:
        if self._site:
            await self._site.start(self._clock.estimate, self._channel_name)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.services.links.announce_scoring(self._clock.estimate())

    @commands.Cog.listener()
    async def on_interaction(self, _: discord.Interaction) -> None:
        if self._site:
            self._site.give_way()

    @slash("screen", "Put this channel's tables on a TV, and let guests in without Discord")
    async def screen(self, interaction: discord.Interaction) -> None:
        site = self._running_site()
        link = await self.services.links.for_watching(request_of(interaction))
        await say(interaction, _watching_screen(site.link(link.secret)))

    @route("screen-score")
    async def keep_score(self, interaction: discord.Interaction) -> None:
        site = self._running_site()
        link = await self.services.links.for_scoring(request_of(interaction))
        await reply_privately(
            interaction,
            f"Your link for keeping score: <{site.link(link.secret)}>\n"
            "-# Whoever has it scores in your name. It ends with the night.",
        )

    @route("screen-replace")
    async def replace_links(self, interaction: discord.Interaction) -> None:
        site = self._running_site()
        link = await self.services.links.replace_all(request_of(interaction))
        await redraw(interaction, _watching_screen(site.link(link.secret)))
        if from_prompt(interaction):
            await prompt(interaction, "The old links have stopped working. The new one is above.")

    def _running_site(self) -> Site:
        if self._site is None:
            raise Refusal(OFF)
        if self._site.problem:
            raise Refusal(f"The web page is off. For whoever runs the bot: {self._site.problem}")
        return self._site

    def _channel_name(self, channel_id: int) -> str | None:
        return getattr(self._client.get_channel(channel_id), "name", None)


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
