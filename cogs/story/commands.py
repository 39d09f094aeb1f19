"""/recap, and the buttons on a recap and on a season's wrap-up."""

from datetime import date
from functools import partial

import discord

from bot.pictures import card_picture
from bot.worker import in_worker
from cogs.kit.feature import Feature, route, slash
from cogs.kit.replies import defer, prompt, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen
from cogs.kit.sight import seen_by_all_here
from cogs.story.views import (
    card_buttons,
    games_screen,
    guests_screen,
    mornings_screen,
    recap_screen,
)


class StoryCommands(Feature):
    @slash(
        "recap",
        "Sum up a night in one picture",
        when="Which night, like yesterday or saturday; the latest unless you say",
    )
    async def recap(self, interaction: discord.Interaction, when: str | None = None) -> None:
        request, recaps = request_of(interaction), self.services.recaps
        night, _ = await recaps.night(request, when)
        await defer(interaction)
        recap = await recaps.recap(request, night, partial(seen_by_all_here, interaction))
        picture = await in_worker(card_picture, recap.card)
        turn = None if await recaps.mornings_are_on(request) else True
        await say(interaction, recap_screen(recap, picture, turn_mornings=turn))
        await recaps.mark_told(request, night)

    @route("recap-games")
    async def games(self, interaction: discord.Interaction, page: int, day: int) -> None:
        night, roster = await self.services.recaps.night(
            request_of(interaction), date.fromordinal(day)
        )
        await prompt(interaction, games_screen(night, roster, page))

    @route("recap-mornings")
    async def turn_mornings(self, interaction: discord.Interaction, on: bool) -> None:
        request = request_of(interaction)
        if await self.services.recaps.turn_mornings(request, on):
            await say(interaction, mornings_screen(on, request.user_name))
        else:
            await reply_privately(interaction, mornings_screen(on, None))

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
