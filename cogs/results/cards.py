"""Announcing a change to the record, and keeping every card of a result true afterwards."""

from dataclasses import replace

import discord

from bot.core.prompts import Prompt
from bot.core.request import Request
from bot.results.history import CardsOutdated, GameRecord
from bot.results.mending import ResultsChanged
from bot.results.prompts import result_choices
from bot.storage.results import Card
from cogs.kit.commissioners import calling_a_commissioner
from cogs.kit.feature import follows, shows
from cogs.kit.replies import from_prompt, prompt, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, prompt_screen
from cogs.play.board_messages import BoardFeature, BoardKeeper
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
            await prompt(interaction, "Done.")
        screen = change_screen(change)
        if any(map(_is_first_dispute, change.records)):
            asking = replace(screen, text=_NEEDS_A_RULING)
            screen = await calling_a_commissioner(self.services, interaction, asking)
        await self.post(interaction, screen, announced(change))

    async def post(
        self, interaction: discord.Interaction, screen: Screen, games: dict[int, int | None]
    ) -> None:
        request = request_of(interaction)
        card = Card(request.channel_id, await say(interaction, screen), games)
        self.boards.messages.note(card.message_id, screen)
        await self.services.history.keep_card(request, card)

    @follows(CardsOutdated)
    async def follow_result(self, request: Request, change: CardsOutdated) -> None:
        await redraw_cards(self.boards, request, change.game_id)


async def redraw_cards(
    boards: BoardKeeper, request: Request, game_id: int, *, rerated: bool = False
) -> None:
    history = boards.services.history
    for card in await history.cards(request, game_id):
        records = await history.records(request, card.announced)
        is_news = all(r.current and r.current.id == card.announced[r.game.id] for r in records)
        if is_news and not (rerated and card.shows_ratings and any(r.report for r in records)):
            continue
        screen = card_screen(records, card.announced, card.channel_id)
        if not await boards.messages.edit(card.channel_id, card.message_id, screen, can_wait=True):
            await history.keep_card(request, card._replace(announced={}))


def _is_first_dispute(record: GameRecord) -> bool:
    steps = [version.change for version in record.versions]
    return steps[-1:] == ["disputed"] and steps.count("disputed") == 1
