"""What is known about an interaction while it is handled, and the plain Request made from it."""

import asyncio
import re
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal, cast

import discord

from bot.common.errors import Refusal
from bot.common.names import tidy
from bot.core.request import Request

being_handled = ContextVar[discord.Interaction | None]("being_handled", default=None)


@dataclass
class Exchange:
    request: Request | None = None  # read once for each command that the interaction runs

    # Set when a command is taken up again after a question.
    answers: frozenset[str] = frozenset()
    source_id: int | None = None  # the message whose control began it
    thread: discord.Thread | None = None  # where it runs instead
    said: bool = False  # it began as a sentence
    earlier_writes: int = 0  # like a game that this interaction has ended, before it starts one

    # How far the reply has got.
    placeholder: Literal["public", "private"] | None = None  # "thinking…" awaits its message
    patience: asyncio.TimerHandle | None = None
    deferring: asyncio.Task[None] | None = None


class Mention(discord.Interaction):
    """A message to the bot, dressed as an interaction, so that a sentence can run any command.
    Nothing about it can be private: every answer is posted, and the first is a reply."""

    def __init__(self, message: discord.Message) -> None:
        assert message.guild is not None
        self.sentence, self.answered = message, False
        self._state, self._client = message._state, message._state._get_client()
        self.id, self.user, self.guild_id = message.id, message.author, message.guild.id
        self.channel, self.message, self.data = cast(Any, message.channel), None, None
        self.extras = {Exchange: Exchange(said=True)}
        self._permissions = permissions_in(message, message.author).value
        self._app_permissions = permissions_in(message, message.guild.me).value

    @property
    def response(self) -> Any:
        return SimpleNamespace(type=None, is_done=lambda: self.answered)

    def is_expired(self) -> bool:
        return True  # it has no token


def permissions_in(
    message: discord.Message, who: discord.Member | discord.User
) -> discord.Permissions:
    """In a channel that isn't in the cache, whatever they may do across the server."""
    assert isinstance(who, discord.Member)
    with suppress(discord.ClientException):
        if not isinstance(message.channel, discord.PartialMessageable):
            return message.channel.permissions_for(who)
    return who.guild_permissions


def words_to_bot(message: discord.Message) -> str | None:
    """What a member has said with a mention of the bot or its role. A reply's ping isn't one."""
    if request_of_message(message) is None or message.guild is None:
        return None
    role = message.guild.self_role
    mention = rf"<@!?{message.guild.me.id}>" + (rf"|<@&{role.id}>" if role else "")
    text, mentions = re.subn(mention, " ", message.content)
    # Without the message content intent, a message that mentions only the role arrives blank.
    return text.strip() if mentions or role in message.role_mentions else None


def exchange_of(interaction: discord.Interaction) -> Exchange:
    if Exchange not in interaction.extras:
        interaction.extras[Exchange] = Exchange()
    return cast(Exchange, interaction.extras[Exchange])


def request_of(interaction: discord.Interaction) -> Request:
    exchange = exchange_of(interaction)
    exchange.request = exchange.request or _read_request(interaction)
    return exchange.request


def _read_request(interaction: discord.Interaction) -> Request:
    exchange = exchange_of(interaction)
    user, channel = interaction.user, exchange.thread or interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(user, discord.Member):
        raise Refusal(
            "Games belong to a server, so that doesn't work in a DM. Run it in a channel."
        )
    allowed = interaction.permissions
    return Request(
        interaction.guild_id,
        channel.id,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        user.id,
        tidy(user.display_name),
        1 - interaction.id - exchange.earlier_writes if exchange.earlier_writes else interaction.id,
        interaction.created_at,
        allowed.manage_guild or allowed.administrator,
        # `roles` is empty where the bot isn't a member. @everyone has the server's id.
        frozenset([*user._roles, interaction.guild_id]),
        answers=exchange.answers,
        said=exchange.said,
    )


def request_if_in_server(interaction: discord.Interaction) -> Request | None:
    return request_of(interaction) if interaction.guild_id else None


def request_of_message(message: discord.Message) -> Request | None:
    """None for anything but a member's own words in a server."""
    if message.guild is None or message.author.bot or message.webhook_id or message.is_system():
        return None
    channel = message.channel
    return Request(
        message.guild.id,
        channel.id,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        message.author.id,
        message.author.display_name,
        message.id,
        message.edited_at or message.created_at,
        written=message.created_at,
    )
