"""The one card that a server gets when the bot joins it."""

import logging

import discord
from discord.ext import commands

from bot.common.when import COMMON_ZONES
from bot.core.prompts import Choice, action_id
from bot.game.presets import TABLE_PRESETS
from bot.storage.errors import StorageError
from cogs.kit.feature import Feature
from cogs.kit.replies import DISCORD_TROUBLE
from cogs.kit.screens import Screen, choice_rows, option, select
from cogs.kit.text import lines
from cogs.server.help import start_button

log = logging.getLogger(__name__)


class Welcome(Feature):
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def greet(self, guild: discord.Guild) -> None:
        """A host usually invites the bot before first starting it, and so it hears of no join."""
        if guild.me is None or (joined := guild.me.joined_at) is None:
            return
        channel, now = _first_open_channel(guild), discord.utils.utcnow()
        try:
            if channel and await self.services.welcomes.claim(guild.id, joined, now):
                await channel.send(**_welcome_card(guild.me.mention).to_send())
        except (StorageError, *DISCORD_TROUBLE) as error:
            log.warning("Server %d couldn't be welcomed: %s", guild.id, error)


def _first_open_channel(guild: discord.Guild) -> discord.TextChannel | None:
    channels = filter(None, [guild.system_channel, *guild.text_channels])
    return next((c for c in channels if c.permissions_for(guild.me).send_messages), None)


def _welcome_card(bot: str) -> Screen:
    """Plain text, which needs no permission beyond sending."""
    text = lines(
        "## 🎲 Beer Die",
        "I keep score, settle rules and run the league. Start a game, or just tell me things:",
        f"> {bot} me and Jess beat Tom and Kat 7-4",
        f"> {bot} can I catch it with two hands?",
        "",
        "-# It's Commission rules until you pick others. A drink is of anything. "
        "`/help` has the rest.",
    )
    presets = [
        Choice(
            name.title(),
            action_id("welcome-preset", name),
            hint=preset.summary,
            listed_under="How does your table play?",
        )
        for name, preset in TABLE_PRESETS.items()
    ]
    zones = [option(zone.replace("_", " "), zone) for zone in COMMON_ZONES]
    zone_menu = select("Time zone…", action_id("time-zone"), zones)
    return Screen(text, rows=[[start_button()], *choice_rows(presets), [zone_menu]])
