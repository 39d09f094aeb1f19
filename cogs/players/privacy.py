"""A player's own data: a copy of it, or its erasure."""

import discord

from bot.core.names import Names
from bot.sheets.downloads import json_file
from bot.storage.players import Player
from bot.worker import in_file_worker
from cogs.kit.autocomplete import any_player
from cogs.kit.feature import Feature, Suggested, route, slash
from cogs.kit.replies import defer, prompt, reply_privately
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen
from cogs.kit.text import clip, lines, listed, plain

_WHO = Suggested("For commissioners: a guest, or someone who has left", any_player)


class Privacy(Feature):
    @slash("player data", "Download what this server stores about you", player=_WHO)
    async def data(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        request, people = request_of(interaction), self.services.player_data
        subject = await people.subject(request, player)
        has_left = await _has_left(interaction, subject)
        player_id = await people.check_may_ask(request, subject.id, has_left=has_left)
        await defer(interaction, privately=True)
        path, max_bytes = self.services.database.path, interaction.filesize_limit
        file = await in_file_worker(json_file, path, request.guild_id, max_bytes, player_id)
        await reply_privately(interaction, Screen(file=file))

    @slash("player erase", "Erase your data from this server", player=_WHO)
    async def erase(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        request, people = request_of(interaction), self.services.player_data
        subject = await people.subject(request, player)
        has_left = await _has_left(interaction, subject)
        spared = await people.erase(request, subject.id, has_left=has_left)
        left = None
        if spared:
            names = plain(clip(listed(row.name for row in spared), 500))
            left = (
                f"The games under **{names}** are separate again, since they may be someone "
                "else's. If a guest's are yours, a commissioner can erase that name too."
            )
        await prompt(
            interaction, lines("Erased. Copies in the bot's backups age out within 30 days.", left)
        )

    @route("erase")
    async def erase_tap(self, interaction: discord.Interaction, player: int) -> None:
        await self.erase(interaction, Names(player))


async def _has_left(interaction: discord.Interaction, subject: Player) -> bool:
    if interaction.guild and subject.user_id and subject.user_id != interaction.user.id:
        try:
            await interaction.guild.fetch_member(subject.user_id)
        except discord.NotFound:
            return True
    return False
