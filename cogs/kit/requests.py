"""From Discord's objects to the plain Request that services take."""

import discord

from bot.common.errors import Refusal
from bot.common.names import tidy
from bot.core.request import Request
from cogs.kit.exchange import exchange_of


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
        -interaction.id if exchange.second_write else interaction.id,
        interaction.created_at,
        allowed.manage_guild or allowed.administrator,
        # `roles` is empty where the bot isn't a member. @everyone has the server's id.
        frozenset([*user._roles, interaction.guild_id]),
        answers=exchange.answers,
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
