"""One server's league: everything that follows from its results, and can be rebuilt from them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import islice

from bot.common.errors import Refusal
from bot.game.result import Result
from bot.game.state import Teams
from bot.game.tally import Tally
from bot.league.logic.rating_report import RatingChange, RatingReport
from bot.league.logic.ratings import Ladder, Rated, Stake
from bot.league.logic.seasons import ALL_TIME, Period, Season, periods, season_key
from bot.league.logic.standings import PLACING_GAMES, Standings


class League:
    """Players are counted under the ids that `aliases` says they were merged into."""

    def __init__(self, seasons: list[Season], aliases: Mapping[int, int]) -> None:
        self.ladder, self.aliases = Ladder(), aliases
        self.results: list[Result] = []
        self.rated: dict[int, Rated] = {}  # by game id
        self.games_of = defaultdict[int, list[Result]](list)
        self.seasons = [Standings(period) for period in periods(seasons)]
        self.all_time = Standings(Period(ALL_TIME)) if seasons else self.seasons[0]
        self._starts = [season.started for season in seasons]

    def merged(self, teams: Teams) -> Teams:
        first, second = (tuple(self.aliases.get(p, p) for p in team) for team in teams)
        return first, second

    def odds(self, teams: Teams) -> float:
        return self.ladder.odds(self.merged(teams))

    def known_odds(self, teams: Teams) -> float | None:
        """The first team's chance, once everyone has played enough for it to mean something."""
        first, second = self.merged(teams)
        lines = [self.all_time.lines.get(player) for player in first + second]
        return self.odds(teams) if all(line and line.placed for line in lines) else None

    def can_add(self, result: Result) -> bool:
        return not self.results or self.results[-1].order < result.order

    def extend(self, results: Iterable[Result]) -> None:
        """Takes results that ended after all those before, oldest first."""
        for result in results:
            if self.aliases and not self.aliases.keys().isdisjoint(result.players):
                result = replace(result, teams=self.merged(result.teams))
            rated = self.ladder.add(result)
            self.rated[result.game_id] = rated
            self.results.append(result)
            for player in result.players:
                self.games_of[player].append(result)
            if result.counts:
                for standings in self._covering(result.ended):
                    standings.add(result, rated)

    def add_tallies(self, ended: datetime | None, tallies: Mapping[int, Tally]) -> None:
        for standings in self._covering(ended):
            standings.add_tallies(tallies, self.aliases)

    def rating_report(self, result: Result) -> RatingReport | None:
        """None if the game is void."""
        rated = self.rated.get(result.game_id)
        if rated is None:
            return None
        result = replace(result, teams=self.merged(result.teams))
        changes = [
            RatingChange(player, before, after - before, self._season_games(player, result))
            for player, before, after in zip(
                result.players, rated.before, rated.after, strict=False
            )
        ]
        changes.sort(key=lambda change: change.player in result.losers)
        return RatingReport(result, rated.lead, changes)

    def stakes(self, teams: Teams) -> dict[int, Stake]:
        first, second = self.merged(teams)
        stakes = self.ladder.stakes(first, second) + self.ladder.stakes(second, first)
        return dict(zip(teams[0] + teams[1], stakes, strict=True))

    def season(self, name: str) -> Standings:
        for standings in self.viewable():
            if season_key(standings.period.name) == season_key(name):
                return standings
        names = ", ".join(standings.period.name for standings in self.viewable()[:10])
        raise Refusal(f"There is no season “{name[:40]}”. Pick one of: {names}.")

    def season_until(self, moment: datetime) -> Standings:
        """The current season as it would close then. An imported game can be dated later."""
        current = self.seasons[-1]
        closed = Standings(replace(current.period, before=moment))
        for result in current.results:
            if result.ended < moment:
                closed.add(result, self.rated[result.game_id])
        return closed

    def viewable(self) -> list[Standings]:
        """The current season, all-time, then the earlier seasons, newest first."""
        if len(self.seasons) == 1:
            return [self.all_time]
        preseason, *named = self.seasons
        return [
            named[-1],
            self.all_time,
            *named[-2::-1],
            *([preseason] if preseason.results else []),
        ]

    def _season_games(self, player: int, until: Result) -> int:
        season = self._covering(until.ended)[-1].period
        games = (
            result
            for result in self.games_of.get(player, ())
            if result.counts and season.holds(result.ended) and result.order <= until.order
        )
        return len(list(islice(games, PLACING_GAMES)))

    def _covering(self, ended: datetime | None) -> tuple[Standings, ...]:
        if not self._starts:
            return (self.all_time,)
        return self.all_time, self.seasons[bisect_right(self._starts, ended) if ended else 0]
