"""Posting and editing the messages that the bot keeps true, with or without an interaction.

They are edited by channel and message id, because an interaction's token dies after 15 minutes.
"""

import logging

import aiohttp
import discord

from cogs.kit.reach import OutOfReach, reach_of
from cogs.kit.replies import TOO_OLD_TO_EDIT, channel_of, may_pass, may_pass_in_time, say
from cogs.kit.requests import being_handled
from cogs.kit.screens import Screen

log = logging.getLogger(__name__)

_REMEMBERED = 3000


class KeptMessages:
    def __init__(self, client: discord.Client) -> None:
        self.reach = reach_of(client)
        self._showing: dict[int, Screen] = {}

    def note(self, message_id: int, screen: Screen) -> None:
        """What a message shows now, so that it isn't edited to show the same."""
        self._showing.pop(message_id, None)
        self._showing[message_id] = screen
        if len(self._showing) > _REMEMBERED:
            del self._showing[next(iter(self._showing))]

    async def post(self, channel_id: int, screen: Screen) -> int:
        """As a reply if there is an interaction in that channel, since that needs no permission."""
        interaction = being_handled.get()
        if interaction and channel_of(interaction).id == channel_id:
            message_id = await say(interaction, screen)
        else:
            message_id = await self.reach.send(channel_id, screen)
        self.note(message_id, screen)
        return message_id

    async def edit(
        self, channel_id: int, message_id: int | None, screen: Screen, *, can_wait: bool = False
    ) -> bool:
        """False if the message is gone, hidden or too old. Trouble that may pass is raised.
        So is "too old", for a caller who `can_wait` for Discord to allow such edits again."""
        if message_id is None:
            return False
        if self._showing.get(message_id) != screen:
            self._showing.pop(message_id, None)
            try:
                await self.reach.edit(channel_id, message_id, screen)
            except OutOfReach:
                return False
            except discord.HTTPException as error:
                if may_pass_in_time(error) if can_wait else may_pass(error):
                    raise
                log.warning("Message %d couldn't be edited: %s", message_id, error)
                return False
            self.note(message_id, screen)
        return True


async def raise_if_too_old(response: aiohttp.ClientResponse) -> None:
    """Discord caps edits of old messages with a 429, which discord.py would sleep through while
    the board showed an old score. Raised instead, it gets the message posted afresh."""
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        if body.get("code") == TOO_OLD_TO_EDIT:
            raise discord.HTTPException(response, body)
