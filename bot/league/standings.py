"""Running totals for one period, kept up a game at a time."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields

from bot.game.tally import Tally
from bot.league.ratings import Rated
from bot.league.results import Result
from bot.league.seasons import Period

MIN_PAIR_GAMES = 3

Pair = tuple[int, ...]
Merit = tuple[bool, float, int]


@dataclass(slots=True)
class Record:
    wins: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    def count(self, won: bool) -> None:
        if won:
            self.wins += 1
        else:
            self.losses += 1

    def __str__(self) -> str:
        return f"{self.wins}W {self.losses}L"


@dataclass(slots=True)
class Line(Record):
    rating: int = 0  # after the player's last game of the period
    streak: int = 0
    best_streak: int = 0


class Pairs:
    """Partnerships. There can be thousands, so they are brought up to date only when asked for."""

    def __init__(self) -> None:
        self.records = defaultdict[Pair, Record](Record)
        self.uncounted: list[Result] = []
        self._order: list[tuple[Merit, Pair]] = []
        self._sorted_as: dict[Pair, Merit] = {}

    def best_first(self) -> Iterator[Pair]:
        changed = set[Pair]()
        for result in self.uncounted:
            for side, team in enumerate(result.teams):
                if len(team) == 2:
                    pair: Pair = team if team[0] < team[1] else team[::-1]
                    changed.add(pair)
                    self.records[pair].count(side == result.winner)
        self.uncounted = []
        for pair in changed:
            if pair in self._sorted_as:
                del self._order[bisect_left(self._order, (self._sorted_as[pair], pair))]
            record = self.records[pair]
            self._sorted_as[pair] = (record.games >= MIN_PAIR_GAMES, record.rate, record.games)
            insort(self._order, (self._sorted_as[pair], pair))
        return (pair for _, pair in reversed(self._order))


class Standings:
    def __init__(self, period: Period) -> None:
        self.period = period
        self.games = 0
        self.lines = defaultdict[int, Line](Line)
        self.pairs = Pairs()
        self.tallies = defaultdict[int, Tally](Tally)

    def add(self, result: Result, rated: Rated) -> None:
        self.games += 1
        self.pairs.uncounted.append(result)
        ratings = iter(rated.after)
        for side, team in enumerate(result.teams):
            won = side == result.winner
            for player in team:
                line = self.lines[player]
                line.rating = next(ratings)
                if won:
                    line.wins += 1
                    line.streak += 1
                    if line.streak > line.best_streak:
                        line.best_streak = line.streak
                else:
                    line.losses += 1
                    line.streak = 0

    def add_tallies(self, tallies: Mapping[int, Tally], aliases: Mapping[int, int]) -> None:
        for player, tally in tallies.items():
            total = self.tallies[aliases.get(player, player)]
            for name in _TALLY_FIELDS:
                setattr(total, name, getattr(total, name) + getattr(tally, name))


_TALLY_FIELDS = [field.name for field in fields(Tally)]
