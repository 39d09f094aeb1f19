"""Reading the league: leaderboards, stats, and what a game did to the ratings."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.names import Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.typed_names import known_player
from bot.core.unit_of_work import Work
from bot.league.cache import LeagueCache
from bot.league.logic.leaderboards import Inputs, Overtaking, Row, overtaking, rank
from bot.league.logic.league import League
from bot.league.logic.profiles import HeadToHead, Profile, head_to_head, profile
from bot.league.logic.rating_report import RatingReport
from bot.league.logic.standings import Standings
from bot.league.seasons import Seasons, season_champions
from bot.storage import entries, results
from bot.tournament.titles import titles


@dataclass(frozen=True)
class Leaderboard:
    season: str
    other_seasons: list[str]
    games: int
    rows: list[tuple[int | None, Row]]
    overtaking: Overtaking | None
    champions: tuple[int, ...]  # of a closed season
    disputed: list[int]  # the games that are set aside
    asker: int | None
    roster: Roster


class SeasonPlace(NamedTuple):
    """A player's row on the rating board of the last season that they played in."""

    season: str | None  # None in a server that has no seasons
    place: int | None
    placing: str


@dataclass(frozen=True)
class Stats:
    profile: Profile
    place: SeasonPlace | None
    seasons_won: list[str]
    tournaments_won: list[str]
    roster: Roster


class LeagueQueries(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self.seasons = Seasons(core, leagues)

    async def leaderboard(self, request: Request, by: str, season: str | None) -> Leaderboard:
        league = await self._leagues.get(request.guild_id)
        standings = league.season(season) if season else _standings_to_show(league)
        period, fives = standings.period, Counter[int]()
        async with self._store.transaction(request) as work:
            champions = await season_champions(work.tx, work.guild_id, league, work.roster)
            disputed = await results.disputed(work.tx, work.guild_id)
            if by == "fives":
                fives = await entries.fives_by_player(
                    work.tx, work.guild_id, period.since, period.before
                )
        rows = rank(by, Inputs(standings, work.roster.totals(fives)), work.roster.erased())
        placed = [row.players[0] for place, row in rows if place and by == "rating"]
        return Leaderboard(
            season=period.name,
            other_seasons=[s.period.name for s in league.viewable() if s is not standings],
            games=len(standings.results),
            rows=rows,
            overtaking=overtaking(standings, placed, _asker(work)),
            champions=champions.get(period.name, ()),
            disputed=disputed,
            asker=_asker(work),
            roster=work.roster,
        )

    async def season_names(self, request: Request) -> list[str]:
        league = await self._leagues.get(request.guild_id)
        return [standings.period.name for standings in league.viewable()]

    async def stats(self, request: Request, player: Names | None) -> Stats:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            who = known_player(work, player)
            champions = await season_champions(work.tx, work.guild_id, league, work.roster)
            cups = await titles(work.tx, work.guild_id, players=work.roster.identities(who.id))
        found = profile(league, who.id, self._zones.of(request.guild_id))
        if found is None:
            raise Refusal(
                f"{who.name} hasn't finished a rated game here yet. /game start begins one."
            )
        seasons = [season for season, players in champions.items() if who.id in players]
        place = _season_place(league, who.id, work.roster)
        return Stats(found, place, seasons, [cup.name for cup in cups], work.roster)

    async def rating_report(
        self, request: Request, game_id: int
    ) -> tuple[RatingReport, int | None, Roster]:
        """With who is asking."""
        league = await self._leagues.get(request.guild_id)
        result = next((r for r in reversed(league.results) if r.game_id == game_id), None)
        report = league.rating_report(result) if result else None
        if report is None:
            raise Refusal(f"Game {game_id} doesn't count now, so it moves no rating.")
        async with self._store.transaction(request) as work:
            return report, _asker(work), work.roster

    async def versus(
        self, request: Request, player: Names, other: Names | None
    ) -> tuple[int, int, HeadToHead, Roster]:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            first, second = (
                known_player(work, names).id
                for names in ((player, other) if other else (None, player))
            )
        if first == second:
            raise Refusal("That is one player twice. Name someone else.")
        return first, second, head_to_head(league, first, second), work.roster


def _asker(work: Work) -> int | None:
    member = work.roster.member(work.request.user_id)
    return member.id if member else None


def _standings_to_show(league: League) -> Standings:
    """The current season, unless it is empty and older games have just been imported."""
    if not league.seasons[-1].results and league.results:
        newest = max(league.results, key=lambda result: result.game_id)
        if newest.source == "imported":
            return league.all_time
    return league.seasons[-1]


def _season_place(league: League, player: int, roster: Roster) -> SeasonPlace | None:
    standings = next(season for season in reversed(league.seasons) if player in season.lines)
    name = None if standings is league.all_time else standings.period.name
    for place, row in rank("rating", Inputs(standings, {}), roster.erased()):
        if player in row.players:
            return SeasonPlace(name, place, row.placing)
    return None
