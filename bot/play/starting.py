"""Starting games: from typed teams, a rematch or a fair split."""

from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.core.actions import action
from bot.core.live_games import check_scorer
from bot.core.names import Name, Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.seating import Started
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import players_in, split_names, teams_in
from bot.core.unit_of_work import Work
from bot.game.state import MAX_TEAM, Teams, Tracking
from bot.league.kept_in_memory import LeagueCache
from bot.play.logic.teams import check_headcount, fair_pairs, fair_splits
from bot.storage import results

_VERSUS = r"(?i)(?:^|\s)(?:v|vs|versus|against)\.?(?:\s|$)"


@dataclass(frozen=True)
class FairTeams:
    """Games of nearly equal teams. One table's worth of players has runners-up to choose from."""

    games: list[tuple[Teams, float | None]]
    alternatives: bool
    waiting: tuple[int, ...]
    roster: Roster


class Starting(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def start_typed(
        self, request: Request, first: Names, second: Names, tracking: Tracking | None = None
    ) -> Table:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            teams = await teams_in(work, first, second)
            return await self._seating.begin(work, league.odds, teams, tracking)

    @action("start-typed")
    async def start_matchup(self, request: Request, text: Names) -> Started:
        """Both teams in one line: "Ann & Bo v Cy & Dee", or just the names in that order."""
        sides = text.split(_VERSUS)
        if len(sides) == 1:
            async with self._store.transaction(request) as work:
                names = split_names(work.roster, text)
            if len(names) in (2, 2 * MAX_TEAM):
                sides = [_listed(names[: len(names) // 2]), _listed(names[len(names) // 2 :])]
        if len(sides) != 2:
            raise Refusal("Name two teams with a “v” between them, like Ann & Bo v Cy & Dee.")
        return Started("Game on.", await self.start_typed(request, sides[0], sides[1]))

    async def start(self, request: Request, teams: Teams) -> Table:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            _check_on_record(work, teams)
            await self._seating.check_not_begun(work, teams)
            return await self._seating.begin(work, league.odds, teams)

    @action("rematch")
    async def rematch(self, request: Request, game: int) -> Started:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            old = await self._tables.by_id(work, game)
            await check_scorer(work, old.game, old.state.players, old.state.rules.scorers)
            versions = await results.versions_of(work.tx, game)
            teams = old.teams_in(versions[-1].result) if versions else old.state.teams
            await self._seating.check_not_begun(work, teams)
            if old.live or await self._seating.has_moved_on(work, old.game):
                raise Refusal("This table has moved on since. Its latest board has what is next.")
            _check_on_record(work, teams)
            table = await self._seating.begin(work, league.odds, teams, old.state.tracking)
            return Started("Game on.", table)

    async def suggest_teams(self, request: Request, names: Names) -> FairTeams:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            players = await players_in(work, names)
            check_headcount(players)
        if len(players) <= 2 * MAX_TEAM:
            splits = fair_splits(players, league.odds)
            return FairTeams([(t, league.known_odds(t)) for t in splits], True, (), work.roster)
        pairs = fair_pairs(players, lambda player: league.ladder.rating(work.roster.root(player)))
        tables = len(players) // (2 * MAX_TEAM)
        matchups = [(pairs[2 * table], pairs[2 * table + 1]) for table in range(tables)]
        waiting = tuple(player for pair in pairs[2 * tables :] for player in pair)
        with_odds = [(teams, league.known_odds(teams)) for teams in matchups]
        return FairTeams(with_odds, False, waiting, work.roster)


def _listed(names: list[Name]) -> Names:
    return Names(*[part for name in names for part in (name, ", ")][:-1])


def _check_on_record(work: Work, teams: Teams) -> None:
    """For teams on a button, which may be out of date."""
    if any(p not in work.roster.rows or work.roster[p].erased for p in teams[0] + teams[1]):
        raise Refusal("One of those players has been erased or removed. Start a new game instead.")
