"""Finished games: logging, listing, showing, fixing and voiding them."""

import discord
from discord import app_commands

from bot.container import Services
from bot.core.names import Names
from bot.play.once_only import BoardVersion
from bot.results.history import HasNoResult
from bot.results.pictures import score_chart
from bot.worker import in_worker
from cogs.kit.autocomplete import GAME, any_player, finished_game, matching, several_players
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import defer, redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import MAX_OPTIONS, Screen
from cogs.kit.text import plain
from cogs.kit.words import result_text
from cogs.play.starting import TEAM
from cogs.results.views import change_screen, dispute_screen, game_screen, history_screen

_WHEN = "When it was, like yesterday or 2026-06-13"
_SCORE = "Winners first, like 11-4"
_VOID_LISTED = 10


async def _restorable(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    request = request_of(interaction)
    roster, voided = (
        await services.rosters.of(request),
        await services.history.voided(request, MAX_OPTIONS),
    )
    labelled = [(f"#{r.game_id} (void): {result_text(r, roster)}", r.game_id) for r in voided]
    return [*matching(typed, labelled), *await finished_game(services, interaction, typed)]


class GameHistory(Feature):
    @slash(
        "game log",
        "Record a game that was played without the bot",
        winners=TEAM,
        losers=TEAM,
        score=_SCORE,
        when=_WHEN,
    )
    async def log(
        self,
        interaction: discord.Interaction,
        winners: Names,
        losers: Names,
        score: str | None = None,
        when: str | None = None,
    ) -> None:
        request = request_of(interaction)
        await self._announce(
            interaction, await self.services.history.log(request, winners, losers, score, when)
        )

    @slash(
        "game history", "List finished games", player=Suggested("Only this player's", any_player)
    )
    async def history(self, interaction: discord.Interaction, player: Names | None = None) -> None:
        await say(interaction, await self._history(interaction, player, 0))

    @route("history")
    async def history_page(
        self, interaction: discord.Interaction, page: int, player: int | None
    ) -> None:
        who = Names(player) if player else None
        await redraw(interaction, await self._history(interaction, who, page))

    @slash("game show", "Show a game's plays and score chart; by default, the last game", game=GAME)
    async def show(self, interaction: discord.Interaction, game: int | None = None) -> None:
        await say(interaction, await self._game(interaction, game, 0))

    @route("game-open")
    async def show_picked(self, interaction: discord.Interaction, values: list[str]) -> None:
        await self.show(interaction, int(values[0]))

    @route("game")
    async def show_page(self, interaction: discord.Interaction, page: int, game: int) -> None:
        await redraw(interaction, await self._game(interaction, game, page))

    @slash(
        "game fix",
        "Correct a finished game. What you leave out stays as it is",
        game=GAME,
        winners=Suggested("Who really won", several_players),
        losers=Suggested("Who really lost", several_players),
        score=_SCORE,
        when=_WHEN,
        rated="Whether it moves ratings. For commissioners",
    )
    async def fix(
        self,
        interaction: discord.Interaction,
        game: int,
        winners: Names | None = None,
        losers: Names | None = None,
        score: str | None = None,
        when: str | None = None,
        rated: bool | None = None,
    ) -> None:
        request = request_of(interaction)
        await self.services.history.fix(
            request, game, winners=winners, losers=losers, score=score, when=when, rated=rated
        )
        await self._announce(interaction, game)

    @slash("game void", "Strike a finished game from the record", game=GAME)
    async def void(self, interaction: discord.Interaction, game: int) -> None:
        try:
            await self.services.history.void(request_of(interaction), game)
        except HasNoResult:
            await self._call_off(interaction, game)
        else:
            await self._announce(interaction, game)

    @slash(
        "game restore",
        "Reverse a game's last fix or void, or bring back an earlier result",
        game=Suggested(GAME.description, _restorable),
        version="An earlier result's number, as /game show lists it",
    )
    async def restore(
        self,
        interaction: discord.Interaction,
        game: int,
        version: app_commands.Range[int, 1] | None = None,
    ) -> None:
        request = request_of(interaction)
        try:
            await self.services.history.restore(request, game, version)
        except HasNoResult:
            await self.services.scoring.undo(request, BoardVersion(game))
            await say(interaction, Screen(f"{plain(request.user_name)} brought game #{game} back."))
        else:
            await self._announce(interaction, game)

    @route("restore-version")
    async def restore_picked(
        self, interaction: discord.Interaction, game: int, values: list[str]
    ) -> None:
        await self.restore(interaction, game, int(values[0]))

    @route("restore")
    async def undo_change(self, interaction: discord.Interaction, game: int, version: int) -> None:
        await self.services.history.take_back(request_of(interaction), game, version)
        await self._announce(interaction, game)

    @route("dispute")
    async def dispute(self, interaction: discord.Interaction, game: int) -> None:
        request, guild = request_of(interaction), interaction.guild
        role = await self.services.history.dispute(request, game)
        record = await self.services.history.record(request, game)
        await say(interaction, dispute_screen(record, role, guild.owner_id if guild else None))

    @route("dispute-ruling")
    async def rule(
        self, interaction: discord.Interaction, game: int, version: int, stands: bool
    ) -> None:
        await self.services.history.rule(request_of(interaction), game, version, stands=stands)
        await self._announce(interaction, game)

    async def _announce(self, interaction: discord.Interaction, game_id: int) -> None:
        # Not deferred: a deferred reply arrives as an edit, which would ping no loser.
        record = await self.services.history.record(request_of(interaction), game_id)
        await say(interaction, change_screen(record))

    async def _call_off(self, interaction: discord.Interaction, game_id: int) -> None:
        request = request_of(interaction)
        await self.services.scoring.call_off(request, game_id)
        await say(interaction, Screen(f"{plain(request.user_name)} threw away game #{game_id}."))

    async def _history(
        self, interaction: discord.Interaction, player: Names | None, page: int
    ) -> Screen:
        request = request_of(interaction)
        found = await self.services.history.results(request, player)
        void = [] if player else await self.services.history.voided(request, _VOID_LISTED)
        return history_screen(found, [result.game_id for result in void], page)

    async def _game(
        self, interaction: discord.Interaction, game_id: int | None, page: int
    ) -> Screen:
        record, chart = await self.services.history.record(request_of(interaction), game_id), None
        if record.table and record.table.begun and record.game.tracking != "result":
            state = record.table.state
            await defer(interaction)
            first, second = (record.roster.team_name(team) for team in state.teams)
            chart = await in_worker(
                score_chart, (first, second), [call.score for call in state.calls]
            )
        return game_screen(record, page, chart)
