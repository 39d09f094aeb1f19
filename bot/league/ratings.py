"""Odds and ratings from a server's results. docs/ratings.md explains the model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import floor, log, tanh
from struct import Struct
from typing import NamedTuple

from bot.league.results import Result
from bot.league.skills import Skills, Teams, Tuning

PROVISIONAL_GAMES = 10
STARTING_RATING = 1500
LARGEST_CHANGE = 60

_LUCK = 0.4  # a margin's standard deviation, as a share of the winning score
_NORMAL_SLOPE = 1.7  # the logistic curve with this slope is closest to the normal one
_ELO_PER_SKILL = _NORMAL_SLOPE * 400 / log(10)  # so that 400 points mean ten to one
_DEFAULT_TUNING = Tuning()


class Rated(NamedTuple):
    """One game's effect. The ratings are in the order of `Result.players`."""

    odds: float  # the first team's chance, from the earlier games alone
    before: tuple[int, ...]
    after: tuple[int, ...]


class RatedGames(Mapping[int, Rated]):
    """By game id. Packed, they take a third of the memory."""

    # By the number of players: the odds, then the ratings before and after.
    _LAYOUTS = tuple(Struct(f"d{2 * players}i") for players in range(5))

    def __init__(self) -> None:
        self._packed: dict[int, bytes] = {}

    def put(self, game_id: int, rated: Rated) -> None:
        odds, before, after = rated
        self._packed[game_id] = self._LAYOUTS[len(before)].pack(odds, *before, *after)

    def __getitem__(self, game_id: int) -> Rated:
        packed = self._packed[game_id]
        players = len(packed) // 8 - 1
        values = self._LAYOUTS[players].unpack(packed)
        return Rated(values[0], values[1 : 1 + players], values[1 + players :])

    def __iter__(self) -> Iterator[int]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


@dataclass(slots=True)
class _Standing:
    rating: int = STARTING_RATING
    games: int = 0


_NEWCOMER = _Standing()


class Ladder:
    """One server's ratings. Add results oldest first; to change the past, build a new ladder."""

    def __init__(self, tuning: Tuning = _DEFAULT_TUNING) -> None:
        self._skills = Skills(tuning)
        self._calibration = _Calibration()
        self._standings: defaultdict[int, _Standing] = defaultdict(_Standing)

    def add(self, result: Result) -> Rated:
        teams, winner = result.teams, result.winner
        edge, skills = self._skills.learn(teams, winner, _margin(result))
        odds = self._calibration.learn(edge, winner)

        before, after = [], []
        winners = teams[winner]
        for place, player in enumerate(teams[0] + teams[1]):
            standing = self._standings[player]
            rating = standing.rating
            before.append(rating)
            # A narrow win can lower a skill, so the rating heads for the skill only in the
            # result's direction, and makes up any difference in later games.
            direction = 1 if player in winners else -1
            change = direction * (STARTING_RATING + floor(_ELO_PER_SKILL * skills[place]) - rating)
            if change < 1:
                change = 1
            elif change > LARGEST_CHANGE:
                change = LARGEST_CHANGE
            standing.rating = rating = rating + direction * change
            standing.games += 1
            after.append(rating)
        return Rated(odds, tuple(before), tuple(after))

    def odds(self, teams: Teams) -> float:
        """The first team's chance. Anyone unknown counts as a newcomer."""
        return self._calibration.odds(self._skills.edge(teams))

    def rating(self, player_id: int) -> int:
        return self._standings.get(player_id, _NEWCOMER).rating

    def provisional(self, player_id: int) -> bool:
        return self._standings.get(player_id, _NEWCOMER).games < PROVISIONAL_GAMES


def _margin(result: Result) -> float | None:
    """The winners' lead in units of luck, or None when the score doesn't show how well they did."""
    if result.score is None or result.self_sink or result.source == "forfeited":
        return None
    won, lost = result.score[result.winner], result.score[1 - result.winner]
    if won <= lost or won == 1:  # sheets write 1-0 for "won"
        return None
    return (won - lost) / won / _LUCK


class _Calibration:
    """Learns how far an edge can be trusted here: short games are luckier than long ones.

    This is a logistic regression with one coefficient, updated a game at a time.
    """

    _FIRST_DOUBT = 0.4**2
    _DRIFT = 0.003**2
    _LEAST_SLOPE = 0.2  # a run of upsets never makes the weaker team the favourite

    def __init__(self) -> None:
        self._slope = _NORMAL_SLOPE
        self._doubt = self._FIRST_DOUBT

    def odds(self, edge: float) -> float:
        return 0.5 + 0.499 * tanh(self._slope * edge / 2)  # logistic, but never certain

    def learn(self, edge: float, winner: int) -> float:
        """Take in who won. Returns the `odds` as they were beforehand."""
        odds = self.odds(edge)
        self._doubt = 1 / (1 / self._doubt + edge * edge * odds * (1 - odds)) + self._DRIFT
        self._slope += self._doubt * edge * (1 - winner - odds)
        if self._slope < self._LEAST_SLOPE:
            self._slope = self._LEAST_SLOPE
        return odds
