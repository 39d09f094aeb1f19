"""What the results say about everyone's skill: a Kalman filter on the score margin.

A game's margin is the gap between the teams' mean skills, plus luck. The unit throughout is the
standard deviation of that luck. The filter also tracks how its errors are tied together, so that
on learning that Ann is good it takes back credit that it gave her old partners.
"""

from collections import OrderedDict
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

import numpy as np

Teams = tuple[tuple[int, ...], tuple[int, ...]]

# A game costs the square of this, so ties are tracked only among the latest players.
ACTIVE_PLAYERS = 40
_MEAN = ACTIVE_PLAYERS  # the column after the covariances


@dataclass(frozen=True, slots=True)
class Tuning:
    """Standard deviations of a newcomer's skill, and of its change with each game played."""

    spread: float = 1.4
    drift: float = 0.03


class Skills:
    def __init__(self, tuning: Tuning) -> None:
        self._newcomer = (0.0, tuning.spread**2)
        self._drift = tuning.drift**2
        # A row per active player: covariances, then the mean, so one product updates both.
        self._table = np.zeros((ACTIVE_PLAYERS, ACTIVE_PLAYERS + 1))
        self._cells = self._table.data  # reads and writes one number faster than numpy does
        self._rows: OrderedDict[int, int] = OrderedDict()  # longest idle first
        self._resting: dict[int, tuple[float, float]] = {}  # mean and variance

    def edge(self, teams: Teams) -> float:
        """The first team's expected margin, in standard deviations of that forecast."""
        gap, variance = 0.0, 1.0
        active = []
        for player, weight in zip(teams[0] + teams[1], _weights(teams), strict=True):
            if player in self._rows:
                active.append((self._rows[player], weight))
            else:
                mean, doubt = self._resting.get(player, self._newcomer)
                gap += weight * mean
                variance += weight**2 * doubt
        for row, weight in active:
            gap += weight * self._cells[row, _MEAN]
            variance += weight * sum(w * self._cells[row, column] for column, w in active)
        return gap / sqrt(variance)

    def learn(self, teams: Teams, winner: int, margin: float | None) -> tuple[float, list[float]]:
        """Take in a win for `teams[winner]`, by `margin` if that is known.

        Returns the `edge` as it was beforehand, and each player's skill afterwards.
        """
        rows = [self._activate(player) for player in teams[0] + teams[1]]
        weights = _weights(teams)
        # How each skill varies with this game's margin; last comes the expected margin.
        ties = np.dot(weights, self._table.take(rows, axis=0))
        tie = ties.data
        variance = 1.0
        for row, weight in zip(rows, weights, strict=True):
            variance += weight * tie[row]
        deviation = sqrt(variance)
        edge = tie[_MEAN] / deviation
        side = -1 if winner else 1
        if margin is None:
            surprise, share = _bare_win(side * edge)
        else:
            surprise, share = margin / deviation - side * edge, 1.0

        gain = ties[:_MEAN, None] / variance
        ties *= share
        tie[_MEAN] = -side * surprise * deviation
        self._table -= gain.dot(ties[None])
        cells = self._cells
        for row in rows:
            cells[row, row] += self._drift
        return edge, [cells[row, _MEAN] for row in rows]

    def _activate(self, player: int) -> int:
        """The player's row. If need be it is taken from whoever has been idle the longest."""
        rows, cells = self._rows, self._cells
        if player in rows:
            rows.move_to_end(player)
            return rows[player]
        row = len(rows)
        if row == ACTIVE_PLAYERS:
            idle, row = rows.popitem(last=False)
            self._resting[idle] = cells[row, _MEAN], cells[row, row]
            self._table[row] = self._table[:, row] = 0.0
        cells[row, _MEAN], cells[row, row] = self._resting.pop(player, self._newcomer)
        rows[player] = row
        return row


def _weights(teams: Teams) -> tuple[float, ...]:
    first, second = len(teams[0]), len(teams[1])
    return (1 / first,) * first + (-1 / second,) * second


def _bare_win(edge: float) -> tuple[float, float]:
    """The surprise in a margin known only to be positive, and the share of doubt it removes."""
    surprise = sqrt(2 / pi) * exp(-(edge**2) / 2) / erfc(-edge / sqrt(2))
    return surprise, surprise * (surprise + edge)
