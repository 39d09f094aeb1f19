"""Starting games: from typed teams, a rematch or a fair split."""

from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.core.live_games import check_scorer
from bot.core.names import Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import players_in, teams_in
from bot.core.unit_of_work import Work
from bot.game.state import MAX_TEAM, Teams, Tracking
from bot.league.cache import LeagueCache
from bot.play.logic.teams import check_headcount, fair_pairs, fair_splits
from bot.storage import games, results


@dataclass(frozen=True)
class Suggestion:
    """Games of nearly equal teams. One table's worth of players has runners-up to choose from."""

    games: list[tuple[Teams, float]]
    alternatives: bool
    waiting: tuple[int, ...]
    roster: Roster


class Starting(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def start_typed(
        self, request: Request, first: Names, second: Names, tracking: Tracking | None
    ) -> Table:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            teams = await teams_in(work, first, second)
            return await self._seating.begin(
                work, league.odds, teams, tracking or await self._seating.usual_tracking(work)
            )

    async def start(self, request: Request, teams: Teams) -> Table:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            if any(player not in work.roster.rows for player in teams[0] + teams[1]):
                raise Refusal("Those players are no longer on record. Use /teams again.")
            await self._seating.check_not_begun(work, teams)
            await self._check_available(work, teams)
            return await self._seating.begin(
                work, league.odds, teams, await self._seating.usual_tracking(work)
            )

    async def rematch(self, request: Request, game_id: int) -> Table:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            old = await self._tables.by_id(work, game_id)
            await check_scorer(work, old.game, old.state.players, old.state.rules.scorers)
            latest = await games.latest_on_table(work.tx, work.guild_id, old.channel_id)
            teams = old.state.teams  # as its board names them
            for version in (await results.versions_of(work.tx, game_id))[-1:]:
                teams = teams if version.result.source == "played" else version.result.teams
            await self._seating.check_not_begun(work, teams)
            if old.live or (latest[0].id != game_id and latest[0].status != "abandoned"):
                raise Refusal("This table has moved on since. Use /game start for a new game.")
            await self._check_available(work, teams)
            return await self._seating.begin(work, league.odds, teams, old.state.tracking)

    async def change_tracking(self, request: Request, game_id: int, tracking: Tracking) -> Table:
        async with self._store.once_per_event(request) as work:
            table = await self._tables.by_id(work, game_id)
            await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)
            if not table.live or table.plays_logged:
                raise Refusal("This game is under way. Undo its plays first, or change the next.")
            await games.set_tracking(work.tx, game_id, tracking)
            table = replace(table, game=replace(table.game, tracking=tracking))
            return await self._tables.append(work, table, "rules")

    async def suggest_teams(self, request: Request, names: Names) -> Suggestion:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            players = await players_in(work, names)
            check_headcount(players)
        if len(players) <= 2 * MAX_TEAM:
            return Suggestion(fair_splits(players, league.odds), True, (), work.roster)
        pairs = fair_pairs(players, league.ladder.rating)
        tables = len(players) // (2 * MAX_TEAM)
        matchups = [(pairs[2 * table], pairs[2 * table + 1]) for table in range(tables)]
        waiting = tuple(player for pair in pairs[2 * tables :] for player in pair)
        return Suggestion([(t, league.odds(t)) for t in matchups], False, waiting, work.roster)

    async def _check_available(self, work: Work, teams: Teams) -> None:
        """For teams on a button, which may be out of date. Those typed just now are meant."""
        if any(work.roster[player].erased for player in teams[0] + teams[1]):
            raise Refusal("One of those players has been erased. Use /game start for new teams.")
        elsewhere = await self._tables.playing_elsewhere(work, any_channel=True)
        if busy := [
            player for player in work.roster.roots(teams[0] + teams[1]) if player in elsewhere
        ]:
            raise Refusal(
                f"Already playing at another table: {work.roster.team_name(busy)}. Finish that "
                "game first, or end it there with /game end."
            )
