"""/help: the five things that a friend does, every command by topic, and the privacy policy."""

import re
from functools import cache
from pathlib import Path
from typing import cast

import discord
from discord.ext import commands

from bot.core.actions import OutOfDate
from bot.core.prompts import action_id
from cogs.kit.feature import Feature, route, slash
from cogs.kit.replies import prompt
from cogs.kit.requests import request_if_in_server
from cogs.kit.screens import GREEN, Control, Screen, button, card, option, pager, select
from cogs.kit.text import lines, page_of
from cogs.server.topics import COMMISSIONERS, Command, commands_by_topic

_BASICS = """\
**Play a game**
`/game start`, then tap whoever scores.
**Log one that you've played**
{bot} me and Jess beat Tom and Kat 7-4
**Get in line**
{bot} I got next
**Settle an argument**
{bot} can I catch it with two hands?
**See the standings**
{bot} who's on top?
-# Any drink will do. `/player erase` removes your data. Problems? Tell whoever runs this bot."""
_PRIVACY = button("Privacy policy", action_id("help-privacy", 0))
_HOME = button("Back to the start", action_id("help-start"))


class Help(Feature):
    @slash("help", "What this bot can do")
    @route("help-start")
    async def help(self, interaction: discord.Interaction) -> None:
        assert interaction.client.user is not None
        text = _BASICS.format(bot=interaction.client.user.mention)
        start = [start_button()] if interaction.guild_id else []
        rows = [[_menu(await self._topics(interaction))], [*start, _PRIVACY]]
        await prompt(
            interaction, Screen(text, rows=rows)
        )  # in a card, a mention may show as a number

    @route("help-topic")
    async def show_topic(self, interaction: discord.Interaction, values: list[str]) -> None:
        topics = await self._topics(interaction)
        if (title := values[0]) not in topics:
            raise OutOfDate
        listed = [f"`/{c.qualified_name}` {c.description}" for c in topics[title]]
        rows = [[_menu(topics)], [_HOME, _PRIVACY]]
        await prompt(interaction, Screen(embed=card(lines(f"### {title}", *listed)), rows=rows))

    @route("help-privacy")
    async def show_policy(self, interaction: discord.Interaction, page: int) -> None:
        (section,), page, pages = page_of(_policy(), page, 1)
        embed = card(section, f"Page {page + 1} of {pages}")
        await prompt(
            interaction, Screen(embed=embed, rows=[pager(page, pages, "help-privacy"), [_HOME]])
        )

    async def _topics(self, interaction: discord.Interaction) -> dict[str, list[Command]]:
        topics = commands_by_topic(cast(commands.Bot, interaction.client).tree)
        request = request_if_in_server(interaction)
        if not (request and await self.services.welcomes.is_commissioner(request)):
            del topics[COMMISSIONERS.title]
        return topics


def start_button() -> Control:
    return button("Start a game", action_id("lobby-open"), GREEN)


def _menu(topics: dict[str, list[Command]]) -> Control:
    return select(
        "Every command, by topic…", action_id("help-topic"), [option(t, t) for t in topics]
    )


@cache
def _policy() -> list[str]:
    """The sections of docs/privacy.md, without its line wraps or its links to the manual."""
    installed = Path(__file__).with_name("privacy.md")  # the wheel has a copy here
    path = installed if installed.exists() else Path(__file__).parents[2] / "docs" / "privacy.md"
    text = re.sub(r"(?<=\S)\n *(?=[^\s#|-])", " ", path.read_text("utf-8"))
    text = re.sub(r"\[([^]]+)]\((?!http)[^)]+\)", r"\1", text)
    return [f"### {section.strip()}" for section in re.split(r"(?m)^##? ", text)[1:]]
