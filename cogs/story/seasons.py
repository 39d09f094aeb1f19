"""A closed season's wrap-up, and its players' cards."""

import discord

from bot.story.pictures import card_picture
from bot.worker import in_worker
from cogs.kit.feature import Feature, route
from cogs.kit.replies import defer, prompt, reply_privately
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen
from cogs.story.views import card_buttons, guests_screen


class SeasonCards(Feature):
    @route("wrap-up")
    async def wrap_up(self, interaction: discord.Interaction, season: int) -> None:
        found = await self.services.stories.wrap_up(request_of(interaction), season)
        await defer(interaction)
        picture = await in_worker(card_picture, found.card)
        await reply_privately(interaction, Screen(picture=picture, rows=[card_buttons(found)]))

    @route("season-guests")
    async def guests(self, interaction: discord.Interaction, page: int | None, season: int) -> None:
        found = await self.services.stories.wrap_up(request_of(interaction), season)
        show = reply_privately if page is None else prompt
        await show(interaction, guests_screen(found, page or 0))

    @route("season-card")
    async def card(
        self, interaction: discord.Interaction, season: int, values: list[str] | None = None
    ) -> None:
        guest = int(values[0]) if values else None
        card = await self.services.stories.season_card(request_of(interaction), season, guest)
        await defer(interaction)
        await reply_privately(interaction, Screen(picture=await in_worker(card_picture, card)))
