"""What the results say about everyone's skill: a Kalman filter on the score margin.

A game's margin is the gap between the teams' mean skills, plus luck. The unit throughout is the
standard deviation of that luck. The filter also tracks how its errors are tied together, so that
on learning that Ann is good it takes back credit that it gave her old partners.
"""

from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property
from math import erfc, exp, pi, sqrt
from typing import cast

import numpy as np
from numpy.typing import NDArray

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
    """Fixing one result replays a whole history through `learn`, so that method is kept lean:
    four numpy calls into buffers made once, and memoryviews for single numbers.
    """

    def __init__(self, tuning: Tuning) -> None:
        self._newcomer = (0.0, tuning.spread**2)
        self._drift = tuning.drift**2
        self._rows: OrderedDict[int, int] = OrderedDict()  # active players, longest idle first
        self._resting: dict[int, tuple[float, float]] = {}  # mean and variance on going idle
        # A row per active player: covariances, then the mean, so one product updates both.
        self._table = np.zeros((ACTIVE_PLAYERS, ACTIVE_PLAYERS + 1))
        cells, width = _floats(self._table.ravel()), ACTIVE_PLAYERS + 1
        self._cells = [cells[start : start + width] for start in range(0, len(cells), width)]
        self._lineup = np.zeros((1, ACTIVE_PLAYERS))
        self._ties = np.zeros((1, ACTIVE_PLAYERS + 1))
        self._ties_column = self._ties[0, :_MEAN, None]
        self._rate = np.zeros(())  # numpy multiplies by an array sooner than by a float
        self._gain = np.zeros((ACTIVE_PLAYERS, 1))
        self._correction = np.zeros_like(self._table)
        self._singles = _floats(self._lineup[0]), _floats(self._ties[0]), _floats(self._rate)

    def edge(self, teams: Teams) -> float:
        """The first team's expected margin, in standard deviations of that forecast."""
        gap, variance = 0.0, 1.0
        active = []
        for team, side in zip(teams, (1, -1), strict=True):
            weight = side / len(team)
            for player in team:
                if player in self._rows:
                    active.append((self._rows[player], weight))
                else:
                    mean, doubt = self._resting.get(player, self._newcomer)
                    gap += weight * mean
                    variance += weight**2 * doubt
        for row, weight in active:
            gap += weight * self._cells[row][_MEAN]
            variance += weight * sum(w * self._cells[row][column] for column, w in active)
        return gap / sqrt(variance)

    def learn(self, teams: Teams, winner: int, margin: float | None) -> tuple[float, list[float]]:
        """Take in a win for `teams[winner]`, by `margin` if that is known.

        Returns the `edge` as it was beforehand, and each player's skill afterwards.
        """
        lineup, ties, rate = self._singles
        cells = self._cells
        first, second = teams
        rows = self._activate(first + second)
        size = len(first)
        for row in rows[:size]:
            lineup[row] += 1 / size
        for row in rows[size:]:
            lineup[row] -= 1 / len(second)

        # How each skill varies with this game's margin; last comes the expected margin.
        self._lineup.dot(self._table, self._ties)
        variance = 1.0
        for row in rows:
            variance += lineup[row] * ties[row]
            lineup[row] = 0.0
            cells[row][row] += self._drift
        deviation = sqrt(variance)
        edge = ties[_MEAN] / deviation

        side = -1.0 if winner else 1.0
        if margin is None:
            surprise, information = _bare_win(side * edge)
        else:
            surprise, information = margin / deviation - side * edge, 1.0
        ties[_MEAN] = -side * surprise * deviation
        rate[()] = information / variance
        np.multiply(self._ties_column, self._rate, self._gain)
        self._table -= self._gain.dot(self._ties, self._correction)
        return edge, [cells[row][_MEAN] for row in rows]

    @cached_property
    def _row_and_column(self) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
        return list(zip(self._table, self._table.T, strict=False))

    def _activate(self, players: tuple[int, ...]) -> list[int]:
        """The players' rows, taken if need be from whoever has been idle the longest."""
        rows, resting = self._rows, self._resting
        for player in players:
            if player in rows:
                rows.move_to_end(player)
        taken = []
        for player in players:
            if player not in rows:
                row = len(rows)
                if row == ACTIVE_PLAYERS:
                    idle, row = rows.popitem(False)
                    cells = self._cells[row]
                    resting[idle] = cells[_MEAN], cells[row]
                    across, down = self._row_and_column[row]
                    across.fill(0.0)
                    down.fill(0.0)
                cells = self._cells[row]
                cells[_MEAN], cells[row] = resting.get(player, self._newcomer)
                rows[player] = row
            taken.append(rows[player])
        return taken


def _floats(array: NDArray[np.float64]) -> "memoryview[float]":
    return cast("memoryview[float]", array.data)


def _bare_win(edge: float) -> tuple[float, float]:
    """A margin known only to be positive, as the surprise and weight of an equivalent known one."""
    edge = max(edge, -10.0)  # further out, the tail below underflows
    shift = sqrt(2 / pi) * exp(-edge * edge / 2) / erfc(-edge / sqrt(2))
    return 1 / (shift + edge), shift * (shift + edge)
