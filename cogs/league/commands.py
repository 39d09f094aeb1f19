"""Bragging: the leaderboard, stats and seasons."""

import discord
from discord import app_commands

from bot.container import Services
from bot.core.names import Names
from bot.league.logic.leaderboards import RANKINGS
from bot.league.pictures import rating_chart, signed_table_picture
from bot.worker import in_worker
from cogs.kit.autocomplete import any_player, matching
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import defer, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen
from cogs.kit.text import plain
from cogs.league.views.ratings import why_text
from cogs.league.views.standings import (
    leaderboard_screen,
    season_screen,
    stats_screen,
    versus_screen,
)


async def _seasons(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    return matching(
        typed,
        [(name, name) for name in await services.league.season_names(request_of(interaction))],
    )


class LeagueCommands(Feature):
    @slash(
        "leaderboard",
        "Show who is on top",
        by="What to rank by; rating unless you say",
        season=Suggested("An earlier season, or all-time", _seasons),
    )
    @app_commands.choices(
        by=[app_commands.Choice(name=r.title, value=by) for by, r in RANKINGS.items()]
    )
    async def leaderboard(
        self, interaction: discord.Interaction, by: str = "rating", season: str | None = None
    ) -> None:
        await say(interaction, await self._leaderboard(interaction, by, season, 0))

    @route("leaderboard")
    async def turn(
        self,
        interaction: discord.Interaction,
        page: int,
        by: str,
        season: str,
        values: list[str] | None = None,
    ) -> None:
        by = values[0] if values else by
        await redraw(interaction, await self._leaderboard(interaction, by, season, page))

    @route("leaderboard-season")
    async def pick_season(
        self, interaction: discord.Interaction, by: str, values: list[str]
    ) -> None:
        await redraw(interaction, await self._leaderboard(interaction, by, values[0], 0))

    @route("why")
    async def why(self, interaction: discord.Interaction, game: int) -> None:
        found = await self.services.league.rating_report(request_of(interaction), game)
        await reply_privately(interaction, why_text(*found))

    @slash(
        "stats",
        "Show a player's record and rating chart",
        player=Suggested("Whose; yours unless you say", any_player),
    )
    async def stats(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        stats = await self.services.league.stats(request_of(interaction), player)
        await defer(interaction)
        name = stats.roster.name(stats.profile.player)
        chart = await in_worker(rating_chart, name, stats.profile.ratings)
        await say(interaction, stats_screen(stats, chart))

    @slash(
        "versus",
        "Show two players head to head",
        player=Suggested("One player", any_player),
        other=Suggested("The other; you unless you say", any_player),
    )
    async def versus(
        self, interaction: discord.Interaction, player: Names, other: Names | None = None
    ) -> None:
        await say(
            interaction,
            versus_screen(
                *await self.services.league.versus(request_of(interaction), player, other)
            ),
        )

    @slash(
        "commissioner season",
        "Start a new season, and crown the last one",
        name="The new season's name",
    )
    async def season(self, interaction: discord.Interaction, name: str) -> None:
        await say(
            interaction,
            season_screen(await self.services.league.seasons.start(request_of(interaction), name)),
        )

    @route("season-undo")
    async def undo_season(self, interaction: discord.Interaction, stamp: int, name: str) -> None:
        await self.services.league.seasons.take_back(request_of(interaction), stamp, name)
        who = plain(interaction.user.display_name)
        await redraw(
            interaction, Screen(f"{who} took back **{plain(name)}**. The season before it goes on.")
        )

    async def _leaderboard(
        self, interaction: discord.Interaction, by: str, season: str | None, page: int
    ) -> Screen:
        board = await self.services.league.leaderboard(request_of(interaction), by, season)
        table = None
        if by == "sinks" and board.rows:
            await defer(interaction)
            sinks = [(board.roster.team_name(r.players), int(r.figure)) for _, r in board.rows]
            table = await in_worker(signed_table_picture, board.season, sinks)
        return leaderboard_screen(board, by, page, table)
