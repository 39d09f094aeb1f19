"""Running totals for one period, kept up a game at a time."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TypeVar

from bot.game.result import Result
from bot.game.tally import Tally
from bot.league.logic.rating_changes import EVEN_CHANGE, RatingReport, nudge_in
from bot.league.logic.seasons import Period

PLACING_GAMES = 5

Side = tuple[int, ...]  # one player, or a pair
_Rival = TypeVar("_Rival")


def with_most(figures: Mapping[_Rival, int]) -> tuple[_Rival, ...]:
    """All who share the highest figure."""
    most = max(figures.values(), default=None)
    return tuple(rival for rival, figure in figures.items() if figure == most)


@dataclass(slots=True)
class WinLoss:
    wins: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    def count(self, won: bool) -> None:
        self.wins += won
        self.losses += not won

    def __str__(self) -> str:
        return f"{self.wins}W {self.losses}L"


@dataclass(slots=True)
class PlayerTotals(WinLoss):
    rating: int = 0  # after the player's last game of the period
    start: int = 0  # the rating before their first
    nudges: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def placed(self) -> bool:
        return self.games >= PLACING_GAMES

    @property
    def climb(self) -> int:
        return self.rating - self.start

    @property
    def for_record(self) -> int:
        """What these wins and losses would have been worth between equal teams."""
        return EVEN_CHANGE * (self.wins - self.losses)

    @property
    def for_matchups(self) -> int:
        """What was gained beyond that by being the underdog, or lost by being the favourite."""
        return self.climb - self.for_record - self.nudges

    def count(self, won: bool) -> None:
        WinLoss.count(self, won)
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)


class Standings:
    """`hidden` players have been erased. Their games count, but they are on no board."""

    def __init__(self, period: Period, hidden: frozenset[int]) -> None:
        self.period, self.hidden = period, hidden
        self.results: list[Result] = []  # those that count
        self.lines = defaultdict[int, PlayerTotals](PlayerTotals)
        self.tallies = defaultdict[int, Tally](Tally)
        self.pairs: dict[Side, tuple[int, int]] = {}  # wins and losses, by sorted pair
        # Pairs are many and their records few, so the board sorts the records.
        self.pairs_by_record = defaultdict[tuple[int, int], set[Side]](set)

    def add(self, rated: RatingReport) -> None:
        self.results.append(result := rated.result)
        for side, team in enumerate(result.teams):
            if len(team) == 2 and self.hidden.isdisjoint(team):
                self._count_pair(tuple(sorted(team)), side == result.winner)
        for player, before, after in zip(result.players, rated.before, rated.after, strict=True):
            line = self.lines[player]
            line.start = line.start if line.games else before
            line.rating = after
            line.nudges += nudge_in(after - before, rated.winners_chance)
            line.count(player in result.winners)

    def add_tallies(self, tallies: Mapping[int, Tally], aliases: Mapping[int, int]) -> None:
        for player, tally in tallies.items():
            total = self.tallies[aliases.get(player, player)]
            for name in _TALLY_FIELDS:
                setattr(total, name, getattr(total, name) + getattr(tally, name))

    def placed(self) -> dict[int, PlayerTotals]:
        lines = sorted(self.lines.items())
        return {player: line for player, line in lines if line.placed and player not in self.hidden}

    def leaders(self) -> tuple[int, ...]:
        """Those in first place on the rating board."""
        return with_most({player: line.rating for player, line in self.placed().items()})

    def _count_pair(self, pair: Side, won: bool) -> None:
        wins, losses = old = self.pairs.get(pair, (0, 0))
        self.pairs[pair] = new = wins + won, losses + (not won)
        self.pairs_by_record[old].discard(pair)
        self.pairs_by_record[new].add(pair)


_TALLY_FIELDS = [field.name for field in fields(Tally)]
