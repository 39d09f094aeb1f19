"""One server's league: everything that follows from its results, and can be rebuilt from them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from bot.common.errors import Refusal
from bot.game.result import Result
from bot.game.state import Teams
from bot.game.tally import Tally
from bot.league.logic.rating_changes import Ladder, RatingReport, Stake
from bot.league.logic.running_totals import Standings
from bot.league.logic.seasons import (
    ALL_TIME,
    EVERY_SEASON,
    Crown,
    Period,
    Season,
    periods,
    season_key,
)


class League:
    """Players are counted under the ids that `aliases` says they were merged into.

    `results` and `games_of` are for listing games, and include forfeits and games just for fun.
    Every figure and story comes from `counted` or a `Standings`, which leave those out. A void or
    disputed game is in none of them.
    """

    def __init__(
        self,
        seasons: list[Season],
        aliases: Mapping[int, int],
        hidden: frozenset[int] = frozenset(),
        first_season: str | None = None,
    ) -> None:
        self.ladder, self.aliases = Ladder(), aliases
        self.results: list[Result] = []
        self.as_named: dict[int, Result] = {}  # by game id, with no merge applied
        self.rated: dict[int, RatingReport] = {}  # by game id
        self.games_of = defaultdict[int, list[Result]](list)
        self.last_entered: Result | None = None
        self.seasons = [Standings(period, hidden) for period in periods(seasons, first_season)]
        self.all_time = Standings(Period(EVERY_SEASON, ALL_TIME), hidden)
        if not seasons:
            self.all_time = self.seasons[0]
            self.all_time.period = Period(0, first_season or ALL_TIME)
        self.champions: dict[int, tuple[int, ...]] = {}  # by the number of a closed season
        self.unrecorded_crowns: dict[int, Crown] = {}
        self._starts = [season.started for season in seasons]

    def counted(self, player: int | None = None) -> list[Result]:
        """The games that count, oldest first: everyone's, or one player's."""
        if player is None:
            return self.all_time.results
        return [result for result in self.games_of.get(player, ()) if result.counts]

    def merged(self, teams: Teams) -> Teams:
        first, second = (tuple(self._root(player) for player in team) for team in teams)
        return first, second

    def odds(self, teams: Teams) -> float:
        return self.ladder.odds(self.merged(teams))

    def known_odds(self, teams: Teams) -> float | None:
        """The first team's chance, once everyone has played enough for it to mean something."""
        first, second = self.merged(teams)
        lines = [self.all_time.lines.get(player) for player in first + second]
        return self.odds(teams) if all(line and line.placed for line in lines) else None

    def stakes(self, teams: Teams) -> dict[int, Stake]:
        first, second = self.merged(teams)
        stakes = self.ladder.stakes(first, second) + self.ladder.stakes(second, first)
        return dict(zip(teams[0] + teams[1], stakes, strict=True))

    def can_add(self, result: Result) -> bool:
        """Whether it leaves the past as it was."""
        is_latest = not self.results or self.results[-1].order < result.order
        return is_latest and self._covering(result.ended)[-1] is self.seasons[-1]

    def extend(self, results: Iterable[Result]) -> None:
        """Takes results that ended after all those before, oldest first."""
        for result in results:
            self.as_named[result.game_id] = result
            if not self.aliases.keys().isdisjoint(result.players):
                result = replace(result, teams=self.merged(result.teams))
            rated = self.rated[result.game_id] = self.ladder.add(result)
            self.results.append(result)
            if self.last_entered is None or self.last_entered.game_id < result.game_id:
                self.last_entered = result
            for player in result.players:
                self.games_of[player].append(result)
            if result.counts:
                for standings in self._covering(result.ended):
                    standings.add(rated)

    def add_tallies(self, ended: datetime | None, tallies: Mapping[int, Tally]) -> None:
        for standings in self._covering(ended):
            standings.add_tallies(tallies, self.aliases)

    def crown(self, season: Standings, recorded: Iterable[Crown], late: Container[int]) -> None:
        """Settles a closed season's title. It outlasts a new formula, older games, any claim, and
        the `late` games that anyone may log just after the close. It is decided afresh only if the
        season's other results change, or a champion is parted from a name they won it under."""
        named = [self.as_named[result.game_id] for result in season.results]
        on_time = [result for result in named if result.game_id not in late]
        played = {player for result in named for player in result.players}

        def holds(crown: Crown) -> bool:
            digests = (_digest(results, crown.aliases) for results in (on_time, named))
            return crown.results_digest in digests and all(
                self._root(name) == self._root(champion)
                for name, champion in crown.aliases.items()
                if champion in crown.players and name in played
            )

        number, crown = season.period.number, next(filter(holds, recorded), None)
        if crown is None:
            crown = Crown(season.leaders(), _digest(on_time, self.aliases), self.aliases)
            self.unrecorded_crowns[number] = crown
        self.champions[number] = tuple(dict.fromkeys(map(self._root, crown.players)))

    def titles(self) -> dict[str, tuple[int, ...]]:
        """Each closed season's champions by its name, oldest first."""
        return {self.seasons[n].period.name: players for n, players in self.champions.items()}

    def rating_report(self, result: Result) -> RatingReport | None:
        """None if the game is void."""
        return self.rated.get(result.game_id)

    def season(self, which: str | int) -> Standings:
        """By name or by number. A season that was taken back has become part of the current one."""
        if which == EVERY_SEASON or season_key(str(which)) == season_key(ALL_TIME):
            return self.all_time
        if isinstance(which, int):
            return self.seasons[which if 0 <= which < len(self.seasons) else -1]
        for standings in self.seasons:
            if season_key(standings.period.name) == season_key(which):
                return standings
        names = ", ".join(standings.period.name for standings in self.viewable()[:10])
        raise Refusal(f"There is no season “{which[:40]}”. Pick one of: {names}.")

    def viewable(self) -> list[Standings]:
        """The current season, all-time, then the earlier seasons, newest first."""
        if len(self.seasons) == 1:
            return [self.all_time]
        first, *earlier, current = self.seasons
        return [current, self.all_time, *reversed(earlier), *([first] if first.results else [])]

    def _root(self, player: int) -> int:
        return self.aliases.get(player, player)

    def _covering(self, ended: datetime | None) -> tuple[Standings, ...]:
        if not self._starts:
            return (self.all_time,)
        return self.all_time, self.seasons[bisect_right(self._starts, ended) if ended else 0]


def _digest(results: Iterable[Result], aliases: Mapping[int, int]) -> str:
    def merged(team: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(map(aliases.get, team, team))

    outcomes = [(r.game_id, merged(r.winners), merged(r.losers), r.score) for r in results]
    return sha256(repr(outcomes).encode()).hexdigest()
