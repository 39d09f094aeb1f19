"""Stats, head to head, Why? and seasons."""

from functools import partial

import discord

from bot.core.names import Names
from bot.league.pictures import rating_chart
from bot.league.season_changes import NewSeason, SeasonChanged
from bot.worker import in_worker
from cogs.kit.autocomplete import any_player
from cogs.kit.feature import Feature, Suggested, route, shows, slash
from cogs.kit.replies import defer, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import note_screen, prompt_screen
from cogs.kit.sight import seen_by_all_here
from cogs.league.views.rating_lines import why_text
from cogs.league.views.stats import stats_screen, versus_screen
from cogs.story.views import new_season_screen


class LeagueCommands(Feature):
    @route("why")
    async def why(self, interaction: discord.Interaction, game: int) -> None:
        found = await self.services.stats.explain(request_of(interaction), game)
        await reply_privately(interaction, why_text(found))

    @slash(
        "stats",
        "Show how a player or a pair is doing",
        player=Suggested("A player, or a pair like Dave & Sully; you unless you say", any_player),
    )
    async def stats(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        request, stories, chart = request_of(interaction), self.services.stories, None
        profile, roster = await self.services.stats.of(request, player)
        if profile.ratings:
            await defer(interaction)
            chart = await in_worker(rating_chart, roster.team_name(profile.side), profile.ratings)
        honours = await stories.honours(request, profile.side)
        rates = await stories.rates(request, profile.side, partial(seen_by_all_here, interaction))
        await say(interaction, stats_screen(profile, honours, rates, roster, chart))

    @slash(
        "versus",
        "Show two players or two pairs head to head",
        player=Suggested("A player or a pair", any_player),
        other=Suggested("Who they are up against; you unless you say", any_player),
    )
    async def versus(
        self, interaction: discord.Interaction, player: Names, other: Names | None = None
    ) -> None:
        versus = await self.services.stats.versus(request_of(interaction), player, other)
        await say(interaction, versus_screen(*versus))

    @slash(
        "commissioner season",
        "Start a new season and crown the last one, or rename one or move its start",
        name="The new season's name; leave it out to rename a season or move its start",
    )
    async def season(self, interaction: discord.Interaction, name: str | None = None) -> None:
        seasons, request = self.services.seasons, request_of(interaction)
        if name is None:
            await reply_privately(interaction, prompt_screen(await seasons.menu(request)))
        else:
            await self.show_season(interaction, await seasons.start(request, name))

    @shows(SeasonChanged)
    async def show_season(self, interaction: discord.Interaction, news: SeasonChanged) -> None:
        if isinstance(news, NewSeason):
            request = request_of(interaction)
            wrap_up = await self.services.stories.wrap_up(request, news.number - 1)
            if wrap_up.verdict:
                await defer(interaction)
            await say(interaction, await new_season_screen(news, wrap_up), just_once=True)
            await self.services.seasons.news_posted(request, news.number)
        else:
            await (say if news.choices else redraw)(interaction, note_screen(news))
