"""A player's own data: a copy of it, or its erasure."""

from contextlib import suppress

import discord

from bot.core.names import Names
from bot.core.prompts import Choice, Prompt, action_id
from bot.players.player_data import OPEN_TO_OBJECTION
from bot.sheets.downloads import json_file
from bot.storage.players import Player
from bot.worker import in_file_worker
from cogs.kit.autocomplete import any_player
from cogs.kit.commissioners import calling_a_commissioner
from cogs.kit.feature import Feature, Suggested, route, slash
from cogs.kit.replies import DISCORD_TROUBLE, channel_of, defer, prompt, reply_privately
from cogs.kit.requests import request_of
from cogs.kit.screens import MAX_OPTIONS, Screen, button, prompt_screen
from cogs.kit.text import clip, lines, plain

_WHO = Suggested("For commissioners: a guest, or someone who has left", any_player)
_HELD = (
    "In case the guest was someone else, a commissioner can bring that name back for "
    f"{OPEN_TO_OBJECTION.days} days."
)
_NOTICE = Screen(
    f"A player has erased their data, with a guest's name that they said was theirs. {_HELD}",
    rows=[[button("Review", "review-erasure")]],
)


class Privacy(Feature):
    @slash("player data", "Download what this server stores about you", player=_WHO)
    async def data(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        request, data = request_of(interaction), self.services.player_data
        subject = await data.subject(request, player)
        has_left = await _has_left(interaction, subject)
        await data.check_may_ask(request, subject.id, has_left=has_left)
        await defer(interaction, privately=True)
        path, max_bytes = self.services.database.path, interaction.filesize_limit
        file = await in_file_worker(json_file, path, request.guild_id, max_bytes, subject.id)
        await reply_privately(interaction, Screen(file=file))

    @slash("player erase", "Erase your data from this server", player=_WHO)
    async def erase(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        request, data = request_of(interaction), self.services.player_data
        subject = await data.subject(request, player)
        has_left = await _has_left(interaction, subject)
        erasure = await data.erase(request, subject.id, has_left=has_left)
        names = plain(clip(", ".join(row.name for row in erasure.spared), 500))
        done = lines(
            "Erased. Copies in the bot's backups age out within 30 days.",
            _HELD if erasure.held else None,
            f"The games under **{names}** are separate again." if names else None,
        )
        await prompt(interaction, done)
        if erasure.held:
            # Not as a reply, which would show who asked.
            notice = await calling_a_commissioner(self.services, interaction, _NOTICE)
            with suppress(*DISCORD_TROUBLE):
                await channel_of(interaction).send(**notice.to_send())

    @route("review-erasure")
    async def review(self, interaction: discord.Interaction) -> None:
        held = await self.services.merging.held(request_of(interaction))
        choices = [Choice(f"Bring back {p.name}", action_id("unmerge", p.id)) for p in held]
        text = (
            "These names were erased on the word of a player who had their games. Bring one back "
            "only if it was someone else's. An unnamed one brings back just the games."
        )
        asked = Prompt(text if held else "No erased name is waiting.", choices[:MAX_OPTIONS])
        await reply_privately(interaction, prompt_screen(asked))


async def _has_left(interaction: discord.Interaction, subject: Player) -> bool:
    if interaction.guild and subject.user_id and subject.user_id != interaction.user.id:
        try:
            await interaction.guild.fetch_member(subject.user_id)
        except discord.NotFound:
            return True
    return False
