"""A tournament's menus and forms, and the actions that adapt a button to a use case. One that a
button can call as it is has its `@action` where it stands. The web page may start a match or give
its score, and the rest need Discord."""

from dataclasses import replace
from typing import Any, get_args

from bot.common.errors import Refusal
from bot.core.actions import OpenTo, OutOfDate, action
from bot.core.names import ME, Names
from bot.core.prompts import Form, Prompt
from bot.core.request import Request
from bot.core.seating import Started
from bot.tournament import prompts
from bot.tournament.logic.formats import FormatKind
from bot.tournament.matches import Matches
from bot.tournament.service import News
from bot.tournament.setup import Options, Tournaments
from bot.tournament.teams import Entrants
from bot.tournament.typed_teams import BOTH

DISCORD = OpenTo.DISCORD


class TournamentActions:
    def __init__(self, tournaments: Tournaments, entrants: Entrants, matches: Matches) -> None:
        self._tournaments, self._entrants, self._matches = tournaments, entrants, matches
        self._show = tournaments.show

    @action("match")
    async def play(
        self, request: Request, tournament: int, match: int, first: int, second: int
    ) -> Started:
        table = await self._matches.play(request, tournament, match, (first, second))
        return Started("Game on.", table)

    @action("match-pick", menu=True)
    async def pick_match(self, request: Request, tournament: int, page: int) -> Prompt:
        return prompts.matches_to_play(await self._show(request, tournament), page)

    @action("match-list", DISCORD, menu=True)
    async def match_list(
        self, request: Request, tournament: int, decided: bool, team: int | None, page: int
    ) -> Prompt:
        event = await self._show(request, tournament)
        return prompts.match_list(event, team, page, decided=decided)

    @action("match-menu", DISCORD, menu=True)
    async def match_menu(self, request: Request, tournament: int, match: int) -> Prompt:
        event = await self._show(request, tournament)
        return prompts.match_menu(event, event.bracket.match(match))

    @action("match-won", DISCORD, menu=True)
    async def score_menu(
        self, request: Request, tournament: int, match: int, seen: str, player: int
    ) -> Prompt:
        event = await self._show(request, tournament)
        return prompts.score_menu(event, event.bracket.match(match), seen, player)

    @action("tournament-form", DISCORD, menu=True)
    async def form(self, _: Request, name: str, does: str) -> Form:
        if name not in prompts.FORMS:
            raise OutOfDate
        return replace(prompts.FORMS[name], does=does)

    @action("match-result")
    async def enter(
        self,
        request: Request,
        tournament: int,
        match: int,
        seen: str,
        player: int,
        score: str | None,
        text: str | None = None,
    ) -> News:
        winner, score = Names(player), text or score
        return await self._matches.enter(request, tournament, match, winner, score, seen=seen)

    @action("match-forfeit", DISCORD)
    async def forfeit(
        self, request: Request, tournament: int, match: int, seen: str, player: int | None
    ) -> News:
        return await self._matches.forfeit(request, tournament, match, Names(player or BOTH), seen)

    @action("tournament", DISCORD, menu=True)
    async def manage(self, request: Request, tournament: int) -> Prompt:
        return prompts.manage(await self._show(request, tournament))

    @action("tournament-options", DISCORD, menu=True)
    async def options_menu(self, request: Request, tournament: int) -> Prompt:
        return prompts.options_menu(await self._show(request, tournament))

    @action("tournament-option", DISCORD)
    async def set_option(
        self, request: Request, tournament: int, key: str, picked: str, text: str = ""
    ) -> News:
        value: Any = text.strip() or picked
        if key in prompts.OPTIONS:
            if not value.isdecimal():
                raise Refusal("That takes a number, like 2. Try again.")
            value = int(value)
        elif key != "name" and (key != "kind" or value not in get_args(FormatKind)):
            raise OutOfDate
        return await self._tournaments.edit(request, tournament, Options(**{key: value}))

    @action("week-list", DISCORD, menu=True)
    async def week_list(self, request: Request, tournament: int, page: int) -> Prompt:
        return prompts.week_list(await self._show(request, tournament), page)

    @action("week-menu", DISCORD, menu=True)
    async def week_menu(self, request: Request, tournament: int, week: int) -> Prompt:
        return prompts.week_menu(await self._show(request, tournament), week, request.at)

    @action("team-list", DISCORD, menu=True)
    async def team_list(self, request: Request, tournament: int, page: int) -> Prompt:
        return prompts.team_list(await self._show(request, tournament), page)

    @action("team-menu", DISCORD, menu=True)
    async def team_menu(self, request: Request, tournament: int, seed: int) -> Prompt:
        return prompts.team_menu(await self._show(request, tournament), seed)

    @action("entry-leave", DISCORD)
    async def leave(self, request: Request, tournament: int, players: tuple[int, ...] = ()) -> News:
        return await self._entrants.remove(request, tournament, Names(*players) if players else ME)

    @action("team-name", DISCORD)
    async def name_team(
        self, request: Request, tournament: int, player: int, text: str | None = None
    ) -> News:
        return await self._entrants.rename(request, tournament, Names(player), text)

    @action("team-replace", DISCORD)
    async def swap(self, request: Request, tournament: int, player: int, text: Names) -> News:
        return await self._entrants.replace_player(request, tournament, Names(player), text)
