"""Reading a leaderboard, and noting the messages in which one is kept updated."""

from typing import NamedTuple

from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.ranking import RANKINGS, BoardRow, Ranked, overtaking
from bot.league.logic.replay import League
from bot.league.logic.running_totals import Standings
from bot.league.logic.seasons import CURRENT_SEASON
from bot.storage import league as stored
from bot.storage import results
from bot.storage.league import KeptLeaderboard

MAX_KEPT_BOARDS = 10  # each costs an edit for every result


class Leaderboard(NamedTuple):
    by: str  # a key of `RANKINGS`
    league: League
    season: Standings
    ranked: Ranked
    asker: int | None
    disputed: list[int]  # the games that are set aside
    roster: Roster

    @property
    def champions(self) -> tuple[int, ...]:
        crowned = self.league.champions if self.by == "rating" else {}
        return crowned.get(self.season.period.number, ())

    def own_row(self) -> BoardRow | None:
        """The asker's best, alone or in a pair."""
        if (asker := self.asker) is None:
            return None
        pairs = {tuple(sorted((asker, partner))) for partner in self.season.lines}
        return self.ranked.best_of({(asker,), *pairs})

    def reasons(self, shown: list[BoardRow]) -> list[str]:
        """For its ties, medals and surprises."""
        told = RANKINGS[self.by].reasons(shown)
        if self.champions and set(self.champions) != set(self.season.leaders()):
            told.append("The title went to whoever was first when the season closed.")
        if self.by == "rating" and (odd := overtaking(self.season, self.ranked.rows(), self.asker)):
            above, below = map(self.roster.name, odd[:2])
            told.append(f"{below} has the better record, but {above} {odd[2]}.")
        return told


class Leaderboards(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self.watchers = leagues.watchers

    async def read(self, request: Request, by: str, which: str | int | None) -> Leaderboard:
        """`which` is a season's name or number."""
        league = await self._leagues.get(request.guild_id)
        season = _standings_to_show(league) if which is None else league.season(which)
        async with self._store.transaction(request) as work:
            tx, roster = work.tx, work.roster
            disputed = await results.disputed(tx, work.guild_id)
            said = (
                await stored.fives_said(tx, work.guild_id, season.period) if by == "fives" else {}
            )
        ranked, asker = Ranked(by, season, roster.totals(said)), roster.member(request.user_id)
        return Leaderboard(
            by, league, season, ranked, asker.id if asker else None, disputed, roster
        )

    async def season_names(self, request: Request) -> list[str]:
        league = await self._leagues.get(request.guild_id)
        return [standings.period.name for standings in league.viewable()]

    async def keep(
        self, request: Request, message_id: int, by: str, season: int
    ) -> tuple[KeptLeaderboard, list[KeptLeaderboard]]:
        """Also gives the oldest boards, if they had to make room. A board of the current season
        moves on to the next."""
        league = await self._leagues.get(request.guild_id)
        season = CURRENT_SEASON if league.season(season) is league.seasons[-1] else season
        board = KeptLeaderboard(request.channel_id, message_id, by, season)
        async with self._store.once_per_event(request) as work:
            await stored.keep_board(work.tx, work.guild_id, board)
            dropped = (await stored.kept_boards(work.tx, work.guild_id))[:-MAX_KEPT_BOARDS]
            for old in dropped:
                await stored.drop_board(work.tx, work.guild_id, old.message_id)
        return board, dropped

    async def stop_keeping(self, request: Request, message_id: int) -> None:
        async with self._store.transaction(request) as work:
            await stored.drop_board(work.tx, work.guild_id, message_id)

    async def kept(self, guild_id: int) -> list[KeptLeaderboard]:
        async with self._store.database.transaction() as tx:
            return await stored.kept_boards(tx, guild_id)


def _standings_to_show(league: League) -> Standings:
    """The current season, unless it is empty and older games have just been imported."""
    current, newest = league.seasons[-1], league.last_entered
    just_imported = not current.results and newest and newest.source == "imported"
    return league.all_time if just_imported else current
