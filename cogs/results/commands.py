"""Logging, listing and showing games, and the typed shortcuts for Edit."""

import re
from itertools import islice

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.common.when import day_name
from bot.container import Services
from bot.core.names import Names
from bot.core.play_words import result_text
from bot.play.menus import BoardVersion
from bot.results.mending import HasNoResult, TypedResult
from bot.results.pictures import score_chart
from bot.worker import in_worker
from cogs.kit.autocomplete import any_player, matching, several_players
from cogs.kit.feature import Suggested, Suggestions, route, slash
from cogs.kit.replies import defer, prompt, redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import MAX_OPTIONS, Screen
from cogs.kit.sight import seen_by_all_here, seen_by_asker
from cogs.kit.text import plain
from cogs.results.cards import ResultCards
from cogs.results.views import game_screen, history_screen, plays_screen

_WHEN = "When it was, like yesterday or 2026-06-13"
_SCORE = "Winners first, like 11-4"
_VOID_LISTED = 10
_SEARCHED_GAMES = 300
# Some clients send a suggestion's label in place of its value.
_NUMBER = re.compile(r"(?:game )?#?(\d{1,15})|#(\d{1,15}) .*", re.IGNORECASE)


async def _finished(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    request = request_of(interaction)
    results, _, roster = await services.history.results(request, None)
    zone = services.zones.of(request.guild_id)
    labelled = [
        (f"#{r.game_id} {day_name(r.ended, zone)}: {result_text(r, roster)}", str(r.game_id))
        for r in islice(reversed(results), _SEARCHED_GAMES if typed else MAX_OPTIONS)
    ]
    return matching(f"#{typed}" if typed.isdecimal() else typed, labelled)


async def _restorable(
    services: Services, interaction: discord.Interaction, typed: str
) -> Suggestions:
    request = request_of(interaction)
    roster = await services.rosters.of(request)
    labelled = [
        (f"#{r.game_id} (void): {result_text(r, roster)}", str(r.game_id))
        for r in await services.history.voided(request, MAX_OPTIONS)
    ]
    return [*matching(typed, labelled), *await _finished(services, interaction, typed)]


_GAME = Suggested("The game's number, or type a name and pick it", _finished)


def _number(game: str) -> int:
    if found := _NUMBER.fullmatch(game.strip()):
        return int(found[1] or found[2])
    raise Refusal(f"“{game[:40]}” isn't a game's number. Pick a game from the list as you type.")


class ResultCommands(ResultCards):
    @slash(
        "game log",
        "Record who beat whom",
        winners=Suggested("Who won: one or two @mentions or names", several_players),
        losers=Suggested("Who lost: one or two @mentions or names", several_players),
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
        typed = TypedResult(winners, losers, score, when)
        change = await self.services.mending.log(request_of(interaction), [typed])
        await self.announce(interaction, change)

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

    @slash("game show", "Show a game: the live one or the last, unless you say", game=_GAME)
    async def show(self, interaction: discord.Interaction, game: str | None = None) -> None:
        request, history = request_of(interaction), self.services.history
        game_id = _number(game) if game else await self._latest(interaction)
        record = await history.record(request, game_id)
        live_in = record.game.channel_id if record.game.status == "live" else None
        if live_in == request.channel_id:
            await self.boards.bring_down(interaction, game_id)
        else:
            is_open = bool(
                record.table and await seen_by_all_here(interaction, [record.game.channel_id])
            )
            await self.post(interaction, game_screen(record, with_table=is_open), {game_id: None})

    @route("game-open")
    async def show_picked(self, interaction: discord.Interaction, values: list[str]) -> None:
        await self.show(interaction, values[0])

    @route("plays")
    async def plays(self, interaction: discord.Interaction, page: int, game: int) -> None:
        record = await self.services.history.record(request_of(interaction), game)
        table, chart = record.table, None
        if table is None or not await seen_by_asker(interaction, [table.channel_id]):
            raise Refusal("A game's plays are for those who can see where it was played.")
        if table.begun and record.game.tracking != "result":
            await defer(interaction, privately=True)
            first, second = map(record.roster.team_name, table.state.teams)
            scores = [call.score for call in table.state.calls]
            chart = await in_worker(score_chart, (first, second), scores)
        is_open = await seen_by_all_here(interaction, [table.channel_id])
        await prompt(interaction, plays_screen(record, page, chart, with_box=not is_open))

    @slash(
        "game fix",
        "Correct a finished game. What you leave out stays as it is",
        game=_GAME,
        winners=Suggested("Who really won", several_players),
        losers=Suggested("Who really lost", several_players),
        score=_SCORE,
        when=_WHEN,
        rated="Whether it moves ratings. For commissioners",
    )
    async def fix(
        self,
        interaction: discord.Interaction,
        game: str,
        winners: Names | None = None,
        losers: Names | None = None,
        score: str | None = None,
        when: str | None = None,
        rated: bool | None = None,
    ) -> None:
        request, game_id = request_of(interaction), _number(game)
        change = await self.services.mending.fix(
            request, game_id, winners=winners, losers=losers, score=score, when=when, rated=rated
        )
        await self.announce(interaction, change)

    @slash("game void", "Strike a game from the record, or throw a live one away", game=_GAME)
    async def void(self, interaction: discord.Interaction, game: str) -> None:
        request, game_id = request_of(interaction), _number(game)
        try:
            await self.announce(interaction, await self.services.mending.void(request, game_id))
        except HasNoResult:
            await self.services.scoring.call_off(request, game_id)
            told = f"{plain(request.user_name)} threw away game #{game_id}."
            await say(interaction, Screen(told))

    @slash(
        "game restore",
        "Reverse a game's last fix or void, or bring back an earlier result",
        game=Suggested(_GAME.description, _restorable),
        version="An earlier result's number, as Edit lists it",
    )
    async def restore(
        self,
        interaction: discord.Interaction,
        game: str,
        version: app_commands.Range[int, 1] | None = None,
    ) -> None:
        request, game_id = request_of(interaction), _number(game)
        try:
            change = await self.services.mending.restore(request, game_id, version)
        except HasNoResult:
            await self.services.scoring.undo(request, BoardVersion(game_id))
            told = f"{plain(request.user_name)} brought game #{game_id} back."
            await say(interaction, Screen(told))
        else:
            await self.announce(interaction, change)

    async def _latest(self, interaction: discord.Interaction) -> int:
        """The nearest live game that isn't private, or else the last to finish."""
        request = request_of(interaction)
        live = await self.services.history.live_games(request)
        seen = await seen_by_all_here(interaction, (game.channel_id for game in live))
        if nearest := next((game for game in live if game.channel_id in seen), None):
            return nearest.id
        if finished := (await self.services.history.results(request, None)).results:
            return finished[-1].game_id
        raise Refusal("No game has finished here yet. /game start begins one.")

    async def _history(
        self, interaction: discord.Interaction, player: Names | None, page: int
    ) -> Screen:
        request = request_of(interaction)
        found = await self.services.history.results(request, player)
        void = [] if player else await self.services.history.voided(request, _VOID_LISTED)
        return history_screen(found, [result.game_id for result in void], page)
