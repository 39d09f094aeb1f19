"""Posting and editing the messages that the bot keeps true, with or without an interaction.

They are edited by channel and message id, because an interaction's token dies after 15 minutes.
"""

import logging

import discord

from cogs.kit.replies import channel_of, say
from cogs.kit.requests import being_handled
from cogs.kit.screens import Screen

log = logging.getLogger(__name__)

_REMEMBERED = 3000


class KeptMessages:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._showing: dict[int, Screen] = {}

    def note(self, message_id: int, screen: Screen) -> None:
        """What a message shows now, so that it isn't edited to show the same."""
        self._showing.pop(message_id, None)
        self._showing[message_id] = screen
        if len(self._showing) > _REMEMBERED:
            del self._showing[next(iter(self._showing))]

    def forget(self, message_id: int | None) -> None:
        self._showing.pop(message_id or 0, None)

    async def post(self, channel_id: int, screen: Screen) -> int:
        """As a reply if there is an interaction in that channel, since that needs no permission."""
        interaction = being_handled.get()
        if interaction and channel_of(interaction).id == channel_id:
            message_id = await say(interaction, screen)
        else:
            channel = self._client.get_partial_messageable(channel_id)
            message_id = (await channel.send(**screen.to_send())).id
        self.note(message_id, screen)
        return message_id

    async def edit(self, channel_id: int, message_id: int | None, screen: Screen) -> bool:
        """False if the message is gone, hidden or too old. Trouble that may pass is raised."""
        if message_id is None or self._is_hidden(channel_id):
            return False
        if self._showing.get(message_id) != screen:
            self.forget(message_id)
            channel = self._client.get_partial_messageable(channel_id)
            try:
                await channel.get_partial_message(message_id).edit(**screen.to_edit())
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
                log.warning("Message %d couldn't be edited: %s", message_id, error)
                return False
            self.note(message_id, screen)
        return True

    def _is_hidden(self, channel_id: int) -> bool:
        """Refused requests count towards a ban, so none is made that is sure to be refused."""
        channel = self._client.get_channel(channel_id)
        return (
            isinstance(channel, discord.abc.GuildChannel)
            and not channel.permissions_for(channel.guild.me).view_channel
        )
