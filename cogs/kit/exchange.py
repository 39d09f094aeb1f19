"""What is known about one interaction while it is being handled."""

import asyncio
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, cast

import discord

from bot.core.request import Request

being_handled = ContextVar[discord.Interaction | None]("being_handled", default=None)


@dataclass
class Exchange:
    request: Request | None = None  # read once for each command that the interaction runs

    # Set when a command is taken up again after a question.
    answers: frozenset[str] = frozenset()
    source_id: int | None = None  # the message whose control began it
    thread: discord.Thread | None = None  # where it runs instead
    second_write: bool = False  # this interaction has already ended a game, and now starts one

    # How far the reply has got.
    placeholder: Literal["public", "private"] | None = None  # "thinking…" awaits its message
    patience: asyncio.TimerHandle | None = None
    deferring: asyncio.Task[None] | None = None


def exchange_of(interaction: discord.Interaction) -> Exchange:
    if Exchange not in interaction.extras:
        interaction.extras[Exchange] = Exchange()
    return cast(Exchange, interaction.extras[Exchange])
