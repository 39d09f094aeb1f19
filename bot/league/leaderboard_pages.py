"""Reading a leaderboard, and noting the messages in which one is kept updated."""

from dataclasses import dataclass

from bot.core.prompts import Done
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.ranking import MEDALS, RANKINGS, BoardRow, Ranked, Ranking, overtaking
from bot.league.logic.replay import League
from bot.league.logic.running_totals import Standings
from bot.league.logic.seasons import CURRENT_SEASON, Period
from bot.storage import league as stored
from bot.storage import results
from bot.storage.league import KeptLeaderboard

ROWS_A_PAGE = 12
MAX_KEPT_BOARDS = 10  # each costs an edit for every result


@dataclass(frozen=True)
class Leaderboard(Done):
    """One page of a board. Its note says who is on top."""

    by: str
    season: Period
    other_seasons: list[Period]
    games: int
    size: int  # of the whole board
    page: int
    pages: int
    rows: list[BoardRow]
    asker: int | None
    own_row: BoardRow | None  # the asker's best, on any page
    reasons: list[str]  # for its ties, medals and surprises
    champions: tuple[int, ...]  # of a closed season
    sinks: list[tuple[str, int]]  # everyone's, on that board, for signing the table
    disputed: list[int]  # the games that are set aside
    roster: Roster


class Leaderboards(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues
        self.watchers = leagues.watchers

    async def read(
        self,
        request: Request,
        by: str = "rating",
        season: str | int | None = None,
        page: int = 0,
        page_size: int = ROWS_A_PAGE,
    ) -> Leaderboard:
        """`by` is a key of `RANKINGS`, and `season` a name or a number."""
        league = await self._leagues.get(request.guild_id)
        standings = _standings_to_show(league) if season is None else league.season(season)
        period, ranking = standings.period, RANKINGS[by]
        async with self._store.transaction(request) as work:
            disputed = await results.disputed(work.tx, work.guild_id)
            fives = await stored.fives_said(work.tx, work.guild_id, period) if by == "fives" else {}
        roster = work.roster
        ranked = Ranked(by, standings, roster.totals(fives))
        pages = max(1, -(-ranked.size // page_size))
        page = min(max(page, 0), pages - 1)
        rows = ranked.rows(page * page_size, page_size)
        asker = member.id if (member := roster.member(request.user_id)) else None
        reasons, champions = _board_notes(ranking, rows), tuple[int, ...]()
        if by == "rating":
            champions = league.champions.get(period.number, ())
            if champions and set(champions) != set(standings.leaders()):
                reasons.append("The title went to whoever was first when the season closed.")
            if found := overtaking(standings, ranked.rows(0, ranked.size), asker):
                above, below = map(roster.name, found[:2])
                reasons.append(f"{below} has the better record, but {above} {found[2]}.")
        sinkers = ranked.rows(0, ranked.size) if by == "sinks" else []
        own_sides = {(asker,), *standings.pairs_of.get(asker, ())} if asker else set()
        return Leaderboard(
            _who_is_on_top(ranking, period.name, ranked.rows(0, ROWS_A_PAGE), roster),
            by=by,
            season=period,
            other_seasons=[other.period for other in league.viewable() if other is not standings],
            games=len(standings.results),
            size=ranked.size,
            page=page,
            pages=pages,
            rows=rows,
            asker=asker,
            own_row=ranked.best_of(own_sides),
            reasons=reasons,
            champions=champions,
            sinks=[(roster.team_name(row.players), row.showing.merit[0]) for row in sinkers],
            disputed=disputed,
            roster=roster,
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

    async def servers_keeping(self) -> list[int]:
        async with self._store.database.transaction() as tx:
            return await stored.guilds_with_kept_boards(tx)


def _standings_to_show(league: League) -> Standings:
    """The current season, unless it is empty and older games have just been imported."""
    current, newest = league.seasons[-1], league.last_entered
    just_imported = not current.results and newest and newest.source == "imported"
    return league.all_time if just_imported else current


def _board_notes(ranking: Ranking, rows: list[BoardRow]) -> list[str]:
    """The reasons for whatever in these rows could look like a mistake."""
    notes = []
    if any(row.tie_broken for row in rows):
        notes.append(f"A tie goes to {ranking.tie_break}.")
    top = [row for row in rows if row.place and row.place <= MEDALS]
    if ranking.medal_takes and not all(row.medal for row in top):
        notes.append(f"A medal takes {ranking.medal_takes}.")
    return notes


def _who_is_on_top(ranking: Ranking, season: str, top: list[BoardRow], roster: Roster) -> str:
    title = f"{ranking.title}, {season}"
    first = [row for row in top if row.place == 1]
    if not top:
        return f"{title}: nobody is on it yet."
    if not first:
        return f"{title}: nobody has played the {ranking.placing_games} games to be ranked."
    names = ", ".join(roster.team_name(row.players) for row in first)
    verb = "share the top" if len(first) > 1 else "are top" if first[0].players[1:] else "is top"
    return f"{title}: {names} {verb}, with {first[0].showing.figure}."
