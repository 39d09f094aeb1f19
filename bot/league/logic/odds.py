"""Who is likely to win. Skill is estimated by a Kalman filter on the score margin.

A game's margin is the gap between the teams' mean skills, plus luck. The unit throughout is the
standard deviation of that luck. The filter also tracks how its errors are tied together, so that
on learning that Ann is good it takes back credit that it gave her old partners.
"""

from collections import OrderedDict
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt, tanh

import numpy as np

from bot.game.result import Result
from bot.game.state import Teams

# A game costs the square of this, so ties are tracked only among the latest players.
ACTIVE_PLAYERS = 40
_LUCK = 0.4  # a margin's standard deviation, as a share of the winning score
_NORMAL_SLOPE = 1.7  # the logistic curve with this slope is closest to the normal one
_FIRST_DOUBT, _SLOPE_DRIFT = 0.4**2, 0.003**2  # variances of the slope
_LEAST_SLOPE = 0.2  # a run of upsets never makes the weaker team the favourite


@dataclass(frozen=True, slots=True)
class Tuning:
    """Standard deviations of a newcomer's skill, and of its change with each game played."""

    spread: float = 1.4
    drift: float = 0.03


class Forecaster:
    """Turns skills into odds, and learns how far an edge can be trusted here: short games are
    luckier than long ones. That is a logistic regression with one coefficient, the slope."""

    def __init__(self, tuning: Tuning) -> None:
        self.skills = Skills(tuning)
        self._slope, self._doubt = _NORMAL_SLOPE, _FIRST_DOUBT

    def odds(self, teams: Teams) -> float:
        """The first team's chance. Anyone unknown counts as a newcomer."""
        return self._odds_at(self.skills.edge(teams))

    def learn(self, result: Result) -> float:
        """Takes in a result. Returns its `odds` as they were beforehand."""
        edge = self.skills.learn(result.teams, result.winner, _margin(result))
        odds = self._odds_at(edge)
        self._doubt = 1 / (1 / self._doubt + edge * edge * odds * (1 - odds)) + _SLOPE_DRIFT
        step = self._doubt * edge * (1 - result.winner - odds)
        self._slope = max(self._slope + step, _LEAST_SLOPE)
        return odds

    def _odds_at(self, edge: float) -> float:
        return 0.5 + 0.499 * tanh(self._slope * edge / 2)  # logistic, but never certain


def _margin(result: Result) -> float | None:
    """The winners' lead in units of luck, or None when the score doesn't show how well they did."""
    if result.score is None or result.self_sink:
        return None
    won, lost = result.score[result.winner], result.score[1 - result.winner]
    if won <= lost or won == 1:  # sheets write 1-0 for "won"
        return None
    return (won - lost) / won / _LUCK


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
