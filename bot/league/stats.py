"""How a player or a pair is doing, how two compare, and what a game means for the ratings."""

from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.names import Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.typed_names import known_players
from bot.core.unit_of_work import Work
from bot.game.state import Teams
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.player_records import (
    HeadToHead,
    Profile,
    head_to_head,
    profile,
)
from bot.league.logic.rating_changes import RatingReport, Stake, percent
from bot.league.logic.replay import League
from bot.league.logic.running_totals import Side
from bot.storage import games


class Explanation(NamedTuple):
    """What a finished game did to the ratings, or what a live one would do."""

    report: RatingReport | None
    stakes: dict[int, Stake]
    odds: str | None
    asker: int | None
    roster: Roster


class LeagueStats(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def of(self, request: Request, names: Names | None = None) -> tuple[Profile, Roster]:
        """One player's or one pair's; the asker's if nobody is named."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            side, roster = await _side(work, names), work.roster
        who, found = roster.team_name(side), profile(league, side, self._zones.of(request.guild_id))
        if found is None and side[1:]:
            raise Refusal(f"{who} haven't finished a rated game as partners yet.")
        if found is None:
            raise Refusal(f"{who} hasn't finished a rated game here yet.")
        return found, roster

    async def versus(
        self, request: Request, names: Names, other: Names | None = None
    ) -> tuple[HeadToHead, str | None, Roster]:
        """Players or pairs. Without `other`, the asker against those named. Also gives the odds."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            first, second = (names, other) if other else (None, names)
            sides, roster = (await _side(work, first), await _side(work, second)), work.roster
        if set(sides[0]) & set(sides[1]):
            raise Refusal("That is one player twice. Name someone else.")
        return head_to_head(league, *sides), odds_line(league, sides, roster), roster

    async def explain(self, request: Request, game_id: int) -> Explanation:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            roster, game = work.roster, await games.get(work.tx, work.guild_id, game_id)
            is_live = game is not None and game.status == "live"
            state = (await self._tables.by_id(work, game_id)).state if is_live else None
        asker = member.id if (member := roster.member(request.user_id)) else None
        if state and state.rules.rated:
            odds = odds_line(league, state.teams, roster)
            return Explanation(None, league.stakes(state.teams), odds, asker, roster)
        if game_id not in league.rated:
            raise Refusal(f"Game {game_id} doesn't count now, so it moves no rating.")
        return Explanation(league.rated[game_id], {}, None, asker, roster)


def odds_line(league: League, teams: Teams, roster: Roster) -> str | None:
    """None until everyone has played enough for odds to mean something."""
    odds = league.known_odds(teams)
    if odds is None:
        return None
    chance = percent(max(odds, 1 - odds))
    if chance == 50:
        return "An even game"
    return f"{roster.team_name(teams[odds < 0.5])}: {chance}% to win"


async def _side(work: Work, names: Names | None) -> Side:
    side = tuple(player.id for player in await known_players(work, names))
    if len(side) > 2:
        raise Refusal("Name one player, or one pair.")
    return side
