"""/recap: a night in one picture."""

from datetime import date

import discord

from bot.story.pictures import recap_picture
from bot.worker import in_worker
from cogs.kit.feature import Feature, route, slash
from cogs.kit.replies import defer, prompt, say
from cogs.kit.requests import request_of
from cogs.story.views.recap import games_screen, recap_card, recap_screen


class RecapCommand(Feature):
    @slash(
        "recap",
        "Sum up a night in one picture",
        when="Which night, like yesterday or saturday; the latest unless you say",
    )
    async def recap(self, interaction: discord.Interaction, when: str | None = None) -> None:
        recap, roster = await self.services.recaps.of_night(request_of(interaction), when)
        await defer(interaction)
        summary = recap_card(recap, roster)
        picture = await in_worker(recap_picture, summary)
        await say(interaction, recap_screen(recap.night, summary, picture))

    @route("recap-games")
    async def games(self, interaction: discord.Interaction, page: int, day: int) -> None:
        request = request_of(interaction)
        night, roster = await self.services.recaps.games(request, date.fromordinal(day))
        await prompt(interaction, games_screen(night, roster, page))
