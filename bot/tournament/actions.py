"""What a tournament's buttons do."""

from dataclasses import dataclass

from bot.core.actions import action
from bot.core.prompts import Done, Prompt
from bot.core.request import Request
from bot.core.table import Table
from bot.tournament import prompts
from bot.tournament.matches import Matches
from bot.tournament.setup import Tournaments


@dataclass(frozen=True)
class MatchBegun(Done):
    table: Table


class TournamentActions:
    def __init__(self, tournaments: Tournaments, matches: Matches) -> None:
        self._tournaments, self._matches = tournaments, matches

    @action("match")
    async def play(
        self, request: Request, tournament: int, match: int, first: int, second: int
    ) -> MatchBegun:
        table = await self._matches.play(request, tournament, match, (first, second))
        return MatchBegun("Game on.", table)

    @action("match-pick", menu=True)
    async def pick_match(self, request: Request, tournament: int, page: int) -> Prompt:
        return prompts.matches_to_play(await self._tournaments.show(request, tournament), page)
