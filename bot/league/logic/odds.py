"""Who is likely to win, from estimates of skill. docs/ratings.md explains the model."""

from math import tanh

from bot.game.result import Result
from bot.game.state import Teams
from bot.league.logic.skills import Skills, Tuning

_LUCK = 0.4  # a margin's standard deviation, as a share of the winning score
_NORMAL_SLOPE = 1.7  # the logistic curve with this slope is closest to the normal one


class Forecaster:
    def __init__(self, tuning: Tuning) -> None:
        self.skills = Skills(tuning)
        self._calibration = _Calibration()

    def odds(self, teams: Teams) -> float:
        """The first team's chance. Anyone unknown counts as a newcomer."""
        return self._calibration.odds(self.skills.edge(teams))

    def learn(self, result: Result) -> float:
        """Takes in a result. Returns its `odds` as they were beforehand."""
        edge = self.skills.learn(result.teams, result.winner, _margin(result))
        return self._calibration.learn(edge, result.winner)


def _margin(result: Result) -> float | None:
    """The winners' lead in units of luck, or None when the score doesn't show how well they did."""
    if result.score is None or result.self_sink:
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
        step = self._doubt * edge * (1 - winner - odds)
        self._slope = max(self._slope + step, self._LEAST_SLOPE)
        return odds
