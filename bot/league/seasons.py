"""Turning a server's seasons, and who won the closed ones."""

from datetime import timedelta
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import tidy
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.league.cache import LeagueCache
from bot.league.logic.champions import champions, crown
from bot.league.logic.league import League
from bot.league.logic.seasons import Season, is_taken
from bot.league.logic.standings import Standings
from bot.storage import league as league_sql
from bot.storage import results
from bot.storage.connection import Tx

MAX_SEASON_NAME = 32
MAX_SEASONS = 100


class NewSeason(NamedTuple):
    season: Season
    ended: Standings
    champions: tuple[int, ...]
    roster: Roster


class Seasons(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def start(self, request: Request, name: str) -> NewSeason:
        league, name = await self._leagues.get(request.guild_id), tidy(name)
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("start a season")
            seasons = await league_sql.seasons(work.tx, work.guild_id)
            if not 0 < len(name) <= MAX_SEASON_NAME:
                raise Refusal(f"A season's name is 1 to {MAX_SEASON_NAME} characters. Try another.")
            if is_taken(name, seasons):
                raise Refusal(f"The name {name} is taken. Pick another for the new season.")
            if len(seasons) >= MAX_SEASONS:
                raise Refusal(
                    f"A server can have {MAX_SEASONS} seasons. The current one carries on."
                )
            if disputed := await results.disputed(work.tx, work.guild_id):
                request.check_sure(
                    f"Game {disputed[-1]} is still disputed, and a ruling on it may move the "
                    "title. Start the new season anyway?"
                )
            # Discord's clock ticks in milliseconds, and a game that shares ours has already ended.
            started = max([request.at, *(season.started for season in seasons)])
            if any(result.ended == started for result in league.results):
                started += timedelta(microseconds=1)
            ended = league.season_until(started)
            won = crown(ended, work.roster.erased())
            await league_sql.add_crown(work.tx, work.guild_id, len(seasons), won)
            await league_sql.add_season(work.tx, work.guild_id, name, started)
            work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))
        return NewSeason(Season(name, started), ended, won.players, work.roster)

    async def take_back(self, request: Request, stamp: int, name: str) -> None:
        """Buttons from early releases give the season's number for its `Season.stamp`."""
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("take back a season")
            seasons = await league_sql.seasons(work.tx, work.guild_id)
            current = seasons[-1] if seasons else None
            if not current or current.name != name or stamp not in (current.stamp, len(seasons)):
                raise Refusal("That season isn't the current one, so it can't be taken back.")
            if request.at - current.started > timedelta(hours=1):
                request.check_sure(
                    f"That folds {name} into the season before it, for good. Go ahead?"
                )
            await league_sql.remove_last_season(work.tx, work.guild_id)
            await league_sql.remove_crown(work.tx, work.guild_id, len(seasons) - 1)
            work.tx.on_commit.append(lambda: self._leagues.forget(work.guild_id))


async def season_champions(
    tx: Tx, guild_id: int, league: League, roster: Roster
) -> dict[str, tuple[int, ...]]:
    """By the name of each closed season, oldest first."""
    recorded, erased = await league_sql.crowns(tx, guild_id), roster.erased()
    return {
        standings.period.name: champions(standings, recorded.get(number), erased)
        for number, standings in enumerate(league.seasons[:-1])
    }
