"""A tournament's actions. The web page may start a match, and the rest need Discord."""

from datetime import date
from typing import Any, get_args

from bot.common.errors import Refusal
from bot.core.actions import OpenTo, OutOfDate, action
from bot.core.names import ME, Names
from bot.core.prompts import Form, Prompt, action_id
from bot.core.request import Request
from bot.core.seating import Started
from bot.core.typed_names import MAX_TEXT
from bot.tournament import prompts
from bot.tournament.event import News
from bot.tournament.logic.formats import FormatKind
from bot.tournament.matches import Matches
from bot.tournament.setup import Options, Tournaments
from bot.tournament.teams import BOTH, Entrants

DISCORD = OpenTo.DISCORD
_LAST_DAY = date(9000, 1, 1).toordinal()


class TournamentActions:
    def __init__(self, tournaments: Tournaments, entrants: Entrants, matches: Matches) -> None:
        self._tournaments, self._entrants, self._matches = tournaments, entrants, matches
        self._show = tournaments.show

    @action("match")
    async def play(
        self, request: Request, tournament: int, match: int, first: int, second: int
    ) -> Started:
        return Started(
            "Game on.", await self._matches.play(request, tournament, match, (first, second))
        )

    @action("match-pick", menu=True)
    async def pick_match(self, request: Request, tournament: int, page: int) -> Prompt:
        return prompts.matches_to_play(await self._show(request, tournament), page)

    @action("match-list", DISCORD, menu=True)
    async def match_list(
        self,
        request: Request,
        tournament: int,
        decided: bool = False,
        team: int | None = None,
        page: int = 0,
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

    @action("match-score", DISCORD, menu=True)
    async def ask_score(self, _: Request, about: str) -> Form:
        does = action_id("match-result", about, None)
        return Form("Result", "The score, winners first", "11-9", does, limit=20)

    @action("match-result", DISCORD)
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

    @action("match-undo", DISCORD)
    async def undo(self, request: Request, tournament: int, match: int, seen: str) -> News:
        return await self._matches.undo(request, tournament, match, seen)

    @action("count-game", DISCORD)
    async def count(self, request: Request, tournament: int, match: int, game: int) -> News:
        return await self._matches.count(request, tournament, match, game)

    @action("tournament", DISCORD, menu=True)
    async def manage(self, request: Request, tournament: int) -> Prompt:
        return prompts.manage(await self._show(request, tournament))

    @action("tournament-start", DISCORD)
    async def start(self, request: Request, tournament: int) -> News:
        return await self._tournaments.start(request, tournament)

    @action("tournament-reopen", DISCORD)
    async def reopen(self, request: Request, tournament: int) -> News:
        return await self._tournaments.reopen(request, tournament)

    @action("tournament-off", DISCORD)
    async def cancel(self, request: Request, tournament: int) -> News:
        return await self._tournaments.cancel(request, tournament)

    @action("tournament-restore", DISCORD)
    async def restore(self, request: Request, tournament: int) -> News:
        return await self._tournaments.restore(request, tournament)

    @action("decider", DISCORD)
    async def add_decider(self, request: Request, tournament: int, team: int) -> News:
        return await self._tournaments.add_decider(request, tournament, team)

    @action("decider-drop", DISCORD)
    async def drop_decider(self, request: Request, tournament: int, count: int) -> News:
        return await self._tournaments.drop_decider(request, tournament, count)

    @action("tournament-options", DISCORD, menu=True)
    async def options_menu(self, request: Request, tournament: int) -> Prompt:
        return prompts.options_menu(await self._show(request, tournament))

    @action("tournament-option-ask", DISCORD, menu=True)
    async def ask_option(self, _: Request, tournament: int, key: str) -> Form:
        return prompts.option_form(tournament, key)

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

    @action("week-move", DISCORD)
    async def move_week(
        self, request: Request, tournament: int, week: int, day: int, rest: bool
    ) -> News:
        if not 0 < day < _LAST_DAY:
            raise OutOfDate
        to = date.fromordinal(day)
        return await self._tournaments.move_week(request, tournament, week, to, with_the_rest=rest)

    @action("team-list", DISCORD, menu=True)
    async def team_list(self, request: Request, tournament: int, page: int) -> Prompt:
        return prompts.team_list(await self._show(request, tournament), page)

    @action("team-menu", DISCORD, menu=True)
    async def team_menu(self, request: Request, tournament: int, seed: int) -> Prompt:
        return prompts.team_menu(await self._show(request, tournament), seed)

    @action("entry", DISCORD)
    async def join(self, request: Request, tournament: int, text: Names | None = None) -> News:
        return await self._entrants.add(request, tournament, text or ME)

    @action("entry-leave", DISCORD)
    async def leave(self, request: Request, tournament: int, players: tuple[int, ...] = ()) -> News:
        return await self._entrants.remove(request, tournament, Names(*players) if players else ME)

    @action("team-back", DISCORD)
    async def reinstate(self, request: Request, tournament: int, seed: int) -> News:
        return await self._entrants.reinstate(request, tournament, seed)

    @action("team-name-ask", DISCORD, menu=True)
    async def ask_team_name(self, _: Request, tournament: int, player: int) -> Form:
        does = action_id("team-name", tournament, player)
        return Form("Name the team", "Its name", "Die Hard", does)

    @action("team-name", DISCORD)
    async def name_team(
        self, request: Request, tournament: int, player: int, text: str | None = None
    ) -> News:
        return await self._entrants.rename(request, tournament, Names(player), text)

    @action("replace-ask", DISCORD, menu=True)
    async def ask_replacement(self, _: Request, tournament: int, player: int) -> Form:
        does = action_id("team-replace", tournament, player)
        return Form("Replace a player for good", "Who takes their place?", "Big Dave", does)

    @action("team-replace", DISCORD)
    async def replace(self, request: Request, tournament: int, player: int, text: Names) -> News:
        return await self._entrants.replace_player(request, tournament, Names(player), text)

    @action("seed-ask", DISCORD, menu=True)
    async def ask_seeds(self, _: Request, tournament: int) -> Form:
        does = action_id("seed", tournament)
        return Form("Seeds", "Strongest first, with commas", "Die Hard, Ann", does, MAX_TEXT)

    @action("seed", DISCORD)
    async def seed(self, request: Request, tournament: int, text: Names | None = None) -> News:
        return await self._entrants.seed(request, tournament, text)
