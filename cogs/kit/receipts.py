"""The private line that confirms a move. Left to pile up, these push the board off a phone."""

from contextlib import suppress

import discord

from cogs.kit.replies import DISCORD_TROUBLE, from_prompt, prompt
from cogs.kit.screens import Screen

_REMEMBERED = 500


class Receipts:
    def __init__(self) -> None:
        self._given: dict[tuple[int | None, int], list[discord.Interaction]] = {}

    async def give(self, interaction: discord.Interaction, screen: Screen | str) -> None:
        # Only an interaction's first response can be deleted through it later.
        deletable = from_prompt(interaction) or not interaction.response.is_done()
        await prompt(interaction, screen)
        if deletable:
            given, replaced = self._given.get(_person(interaction), []), interaction.message
            others = [other for other in given if replaced is None or other.message != replaced]
            self._given[_person(interaction)] = [*others, interaction]
            if len(self._given) > _REMEMBERED:
                del self._given[next(iter(self._given))]

    async def clear_earlier(self, interaction: discord.Interaction) -> None:
        """Deletes that person's receipts for the moves before this one."""
        given = self._given.pop(_person(interaction), [])
        if newest := [receipt for receipt in given if receipt.id >= interaction.id]:
            self._given[_person(interaction)] = newest
        for receipt in given:
            if receipt not in newest and not receipt.is_expired():
                with suppress(*DISCORD_TROUBLE):
                    await receipt.delete_original_response()


def _person(interaction: discord.Interaction) -> tuple[int | None, int]:
    return interaction.channel_id, interaction.user.id
