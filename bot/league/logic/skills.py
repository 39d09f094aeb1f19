"""What the results say about everyone's skill: a Kalman filter on the score margin.

A game's margin is the gap between the teams' mean skills, plus luck. The unit throughout is the
standard deviation of that luck. The filter also tracks how its errors are tied together, so that
on learning that Ann is good it takes back credit that it gave her old partners.
"""

from collections import OrderedDict
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

import numpy as np

from bot.game.state import Teams

# A game costs the square of this, so ties are tracked only among the latest players.
ACTIVE_PLAYERS = 40


@dataclass(frozen=True, slots=True)
class Tuning:
    """Standard deviations of a newcomer's skill, and of its change with each game played."""

    spread: float = 1.4
    drift: float = 0.03


class Skills:
    def __init__(self, tuning: Tuning) -> None:
        self._newcomer = (0.0, tuning.spread**2)
        self._drift = tuning.drift**2
        self._rows: OrderedDict[int, int] = OrderedDict()  # active players, longest idle first
        self._resting: dict[int, tuple[float, float]] = {}  # mean and variance on going idle
        self._means = np.zeros(ACTIVE_PLAYERS)
        self._covariances = np.zeros((ACTIVE_PLAYERS, ACTIVE_PLAYERS))

    def skill(self, player: int) -> float:
        if player in self._rows:
            return float(self._means[self._rows[player]])
        return self._resting.get(player, self._newcomer)[0]

    def edge(self, teams: Teams) -> float:
        """The first team's expected margin, in standard deviations of that forecast."""
        gap, variance = 0.0, 1.0
        lineup = np.zeros(ACTIVE_PLAYERS)
        for player, weight in _weights(teams):
            gap += weight * self.skill(player)
            if player in self._rows:
                lineup[self._rows[player]] += weight
            else:
                variance += weight**2 * self._resting.get(player, self._newcomer)[1]
        return gap / sqrt(variance + lineup @ self._covariances @ lineup)

    def learn(self, teams: Teams, winner: int, margin: float | None) -> float:
        """Takes in a win for `teams[winner]`, by `margin` if that is known.

        Returns the `edge` as it was beforehand.
        """
        self._activate(teams[0] + teams[1])
        lineup = np.zeros(ACTIVE_PLAYERS)
        for player, weight in _weights(teams):
            lineup[self._rows[player]] += weight
        ties = self._covariances @ lineup  # how each skill varies with this game's margin
        variance = 1 + float(lineup @ ties)
        deviation = sqrt(variance)
        edge = float(lineup @ self._means) / deviation

        side = -1 if winner else 1
        if margin is None:
            surprise, information = _bare_win(side * edge)
        else:
            surprise, information = margin / deviation - side * edge, 1.0
        gain = ties * (information / variance)
        self._means += gain * (side * surprise * deviation)
        self._covariances -= gain[:, None] * ties
        for player in teams[0] + teams[1]:
            row = self._rows[player]
            self._covariances[row, row] += self._drift
        return edge

    def _activate(self, players: tuple[int, ...]) -> None:
        """Gives each player a row, taken if need be from whoever has been idle the longest."""
        for player in players:
            if player in self._rows:
                self._rows.move_to_end(player)
        for player in players:
            if player not in self._rows:
                row = len(self._rows) if len(self._rows) < ACTIVE_PLAYERS else self._free_a_row()
                mean, variance = self._resting.get(player, self._newcomer)
                self._means[row], self._covariances[row, row] = mean, variance
                self._rows[player] = row

    def _free_a_row(self) -> int:
        idle, row = self._rows.popitem(last=False)
        self._resting[idle] = float(self._means[row]), float(self._covariances[row, row])
        self._covariances[row, :] = self._covariances[:, row] = 0
        return row


def _weights(teams: Teams) -> list[tuple[int, float]]:
    """Each player's share in the first team's margin."""
    return [
        (player, side / len(team))
        for team, side in zip(teams, (1, -1), strict=True)
        for player in team
    ]


def _bare_win(edge: float) -> tuple[float, float]:
    """A margin known only to be positive, as the surprise and weight of an equivalent known one."""
    edge = max(edge, -10.0)  # further out, the tail below underflows
    shift = sqrt(2 / pi) * exp(-edge * edge / 2) / erfc(-edge / sqrt(2))
    return 1 / (shift + edge), shift * (shift + edge)
