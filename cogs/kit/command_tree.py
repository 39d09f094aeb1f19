"""Describing a cog's commands to Discord: their groups, options and suggestions."""

import asyncio
import functools
import inspect
import logging
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import Any, cast

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.container import Services
from cogs.kit.feature import Handler, Invocation, Slash, Suggested, Suggester
from cogs.kit.gate import DiscordClock
from cogs.kit.names import name_parameters
from cogs.kit.replies import APOLOGY, DISCORD_TROUBLE
from cogs.kit.screens import MAX_OPTIONS
from cogs.kit.text import clip

log = logging.getLogger(__name__)

GROUPS = {
    "game": "Start, end and look back at games",
    "house": "This table's rules",
    "player": "Your settings and your data",
    "queue": "Who has next",
    "tournament": "Run a tournament",
    "commissioner": "Run the league",
    "commissioner ruling": "This server's own rulings",
}


def add_command(
    tree: app_commands.CommandTree[Any],
    services: Services,
    clock: DiscordClock,
    spec: Slash,
    method: Handler,
    run: Callable[[discord.Interaction, Invocation], Awaitable[None]],
) -> None:
    @functools.wraps(method)
    async def callback(interaction: discord.Interaction, **arguments: Any) -> None:
        await run(interaction, Invocation(f"/{spec.path}", arguments))

    # To Discord, an option that names players is a text.
    signature, named = inspect.signature(method), name_parameters(method)
    vars(callback)["__signature__"] = signature.replace(
        parameters=[
            p.replace(annotation=str) if p.name in named else p
            for p in signature.parameters.values()
        ]
    )
    # discord.py takes a dotted name to mean that there is a `self` to skip.
    callback.__qualname__ = callback.__name__
    described = {k: o if isinstance(o, str) else o.description for k, o in spec.options.items()}
    *groups, leaf = spec.path.split()
    command: Any = app_commands.Command(
        name=leaf, description=spec.description, callback=cast(Any, callback)
    )
    app_commands.describe(**described)(command)
    for key, option in spec.options.items():
        if isinstance(option, Suggested):
            numeric = command.get_parameter(key).type is discord.AppCommandOptionType.integer
            command.autocomplete(key)(_autocomplete(services, clock, option.suggest, numeric))
    _parent(tree, groups).add_command(command)


def _parent(parent: Any, groups: list[str]) -> Any:
    for depth, name in enumerate(groups, start=1):
        if parent.get_command(name) is None:
            parent.add_command(
                app_commands.Group(name=name, description=GROUPS[" ".join(groups[:depth])])
            )
        parent = parent.get_command(name)
    return parent


def _autocomplete(
    services: Services, clock: DiscordClock, suggest: Suggester, numeric: bool
) -> Callable[..., Any]:
    async def choices(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[Any]]:
        try:
            # An autocomplete can't be deferred. A slow look-up offers nothing now, but is left
            # running, so that its data is loaded by the time the next letter is typed.
            looking = asyncio.ensure_future(suggest(services, interaction, str(typed)[:300]))
            await asyncio.wait([looking], timeout=clock.patience(interaction))
            found = looking.result() if looking.done() else ()
            usable = ((shown, sent) for shown, sent in found if len(str(sent)) <= 100)
            offered = list(islice(usable, MAX_OPTIONS))
        except Refusal:
            offered = []
        except Exception:
            log.exception("Autocomplete crashed")
            offered = [(APOLOGY, 0 if numeric else str(typed)[:100] or "?")]
        return [app_commands.Choice(name=clip(shown, 100), value=sent) for shown, sent in offered]

    return choices


def _is_not_discord_trouble(record: logging.LogRecord) -> bool:
    """discord.py logs an error for suggestions that came too late, which is no fault of ours."""
    return not (record.exc_info and isinstance(record.exc_info[1], DISCORD_TROUBLE))


logging.getLogger("discord.app_commands.tree").addFilter(_is_not_discord_trouble)
