"""Channels that take the bot's commands but not the bot: hidden ones, and private threads.

There, a message can be edited only through an interaction that sent or redrew it, for 15 minutes.
Refused requests count towards a ban, so none is made that is sure to be refused.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

import discord

from bot.common.errors import Refusal
from cogs.kit.screens import Screen

_Edit = Callable[..., Awaitable[object]]


class OutOfReach(Refusal):
    def __init__(self) -> None:
        super().__init__("I can't see this channel. In a private thread, mention me to add me.")


class Reach:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._closed: set[int] = set()  # unless Discord has sent the channel since
        self._lent: dict[int, tuple[discord.Interaction, _Edit]] = {}  # by message
        self._owed: dict[int, Screen] = {}  # by message: an edit that couldn't be made

    def lend(
        self, interaction: discord.Interaction, message_id: int, *, followup: bool = False
    ) -> None:
        """That interaction has just sent or redrawn that message, and can edit it again."""
        if self.is_shut_out(interaction):
            self._owed.pop(message_id, None)
            edit: _Edit = interaction.edit_original_response
            if followup:
                edit = partial(interaction.followup.edit_message, message_id)
            self._lent = {m: lent for m, lent in self._lent.items() if not lent[0].is_expired()}
            self._lent[message_id] = interaction, edit

    def is_shut_out(self, interaction: discord.Interaction) -> bool:
        channel = interaction.channel
        if isinstance(channel, discord.Thread) and channel.is_private():
            self._closed.add(channel.id)
        return channel is not None and self._is_closed(channel.id)

    def is_private_thread(self, channel_id: int) -> bool:
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.Thread):
            return channel.is_private()
        return channel is None and channel_id in self._closed

    def owed(self, message_id: int) -> Screen | None:
        return self._owed.get(message_id)

    async def send(self, channel_id: int, screen: Screen) -> int:
        channel = self._channel(channel_id)
        return (await self._noting_refusal(channel_id, channel.send(**screen.to_send()))).id

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        if (lent := self._lent.get(message_id)) and not lent[0].is_expired():
            await lent[1](**screen.to_edit())
        else:
            if self._is_closed(channel_id):
                self._owed[message_id] = screen
            else:
                self._owed.pop(message_id, None)
            message = self._channel(channel_id).get_partial_message(message_id)
            await self._noting_refusal(channel_id, message.edit(**screen.to_edit()))

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        if self._is_closed(channel_id):
            raise OutOfReach
        return self._client.get_partial_messageable(channel_id)

    def _is_closed(self, channel_id: int) -> bool:
        """Discord sends the bot a private thread only once it is a member."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel):
            return not channel.permissions_for(channel.guild.me).view_channel
        return channel is None and channel_id in self._closed

    async def _noting_refusal(
        self, channel_id: int, request: Awaitable[discord.Message]
    ) -> discord.Message:
        try:
            return await request
        except discord.Forbidden:
            self._closed.add(channel_id)
            raise


def reach_of(client: discord.Client) -> Reach:
    return cast(Reach, vars(client).setdefault("reach", Reach(client)))
