"""Announcing a change to the record, and keeping every card of a result true afterwards."""

from dataclasses import replace

import discord

from bot.core.prompts import Prompt
from bot.core.request import Request
from bot.results.history import CardsOutdated, GameRecord
from bot.results.mending import ResultsChanged
from bot.results.prompts import result_choices
from bot.storage.results import Card
from cogs.kit.feature import follows, shows
from cogs.kit.replies import from_prompt, prompt, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, prompt_screen
from cogs.kit.text import plain
from cogs.play.board_messages import BoardFeature
from cogs.results.views import announced, card_screen, change_screen

_NEEDS_A_RULING = "This result needs a ruling."


class ResultCards(BoardFeature):
    @shows(ResultsChanged)
    async def announce(self, interaction: discord.Interaction, change: ResultsChanged) -> None:
        if not change.records:
            asked = Prompt(change.note, result_choices(change.known[0]))
            await prompt(interaction, prompt_screen(asked))
            return
        if from_prompt(interaction):
            await prompt(interaction, plain(change.note))
        screen = change_screen(change)
        if any(map(_is_first_dispute, change.records)):
            screen = await self._calling_a_commissioner(interaction, screen)
        await self.post(interaction, screen, announced(change))

    async def post(
        self, interaction: discord.Interaction, screen: Screen, games: dict[int, int | None]
    ) -> None:
        request = request_of(interaction)
        card = Card(request.channel_id, await say(interaction, screen), games)
        await self.services.history.keep_card(request, card)

    @follows(CardsOutdated)
    async def follow(self, request: Request, change: CardsOutdated) -> None:
        history = self.services.history
        for card in await history.cards(request, change.game_id):
            records = await history.records(request, card.announced)
            if all(r.current and r.current.id == card.announced[r.game.id] for r in records):
                continue
            screen = card_screen(records, card.announced)
            if not await self.boards.messages.edit(card.channel_id, card.message_id, screen):
                await history.keep_card(request, card._replace(announced={}))

    async def _calling_a_commissioner(
        self, interaction: discord.Interaction, screen: Screen
    ) -> Screen:
        """Pings the commissioner role if that will be heard, and otherwise the server's owner."""
        guild, channel = interaction.guild, interaction.channel
        role_id = await self.services.history.commissioner_role(request_of(interaction))
        role = guild.get_role(role_id) if guild and role_id else None
        if role and (role.mentionable or interaction.app_permissions.mention_everyone):
            # In a private thread, a role's ping would also bring all of its members in.
            if isinstance(channel, discord.Thread):
                channel = None if channel.is_private() else channel.parent
            if channel and channel.permissions_for(role).view_channel:
                return replace(screen, text=f"{role.mention} {_NEEDS_A_RULING}", role_ping=role.id)
        if guild and guild.owner_id:
            text = f"<@{guild.owner_id}> {_NEEDS_A_RULING}"
            return replace(screen, text=text, pings=[guild.owner_id])
        return screen


def _is_first_dispute(record: GameRecord) -> bool:
    steps = [version.change for version in record.versions]
    return steps[-1:] == ["disputed"] and steps.count("disputed") == 1
