"""The usual rating systems. Each yields the first team's chance before every game of a league."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from statistics import NormalDist, fmean

import trueskill  # type: ignore[import-untyped]
from openskill.models import PlackettLuce, PlackettLuceRating

from bot.game.result import Result

_normal = NormalDist().cdf


def open_skill(results: Iterable[Result]) -> Iterator[float]:
    model = PlackettLuce()
    ratings: defaultdict[int, PlackettLuceRating] = defaultdict(model.rating)
    for result in results:
        teams = [[ratings[player] for player in team] for team in result.teams]
        yield model.predict_win(teams)[0]
        first, second = model.rate(teams, ranks=[result.winner, 1 - result.winner])
        ratings.update(zip(result.players, first + second, strict=True))


def elo(results: Iterable[Result]) -> Iterator[float]:
    ratings: defaultdict[int, float] = defaultdict(float)
    for result in results:
        first, second = (fmean(ratings[player] for player in team) for team in result.teams)
        odds = 1 / (1 + 10 ** ((second - first) / 400))
        yield odds
        for team, side in zip(result.teams, (1, -1), strict=True):
            for player in team:
                ratings[player] += side * 32 * (1 - result.winner - odds)


def true_skill(results: Iterable[Result]) -> Iterator[float]:
    model = trueskill.TrueSkill(draw_probability=0)
    ratings = defaultdict[int, trueskill.Rating](model.create_rating)
    for result in results:
        first, second = ([ratings[player] for player in team] for team in result.teams)
        gap = sum(rating.mu for rating in first) - sum(rating.mu for rating in second)
        yield _normal(gap / sqrt(sum(r.sigma**2 + model.beta**2 for r in first + second)))
        first, second = model.rate([first, second], ranks=[result.winner, 1 - result.winner])
        ratings.update(zip(result.players, first + second, strict=True))


def margin_filter(results: Iterable[Result]) -> Iterator[float]:
    """An independent Gaussian per player, fed the margin as a share of the winning score."""
    luck, drift = 0.4**2, 0.01**2
    means: defaultdict[int, float] = defaultdict(float)
    doubts: defaultdict[int, float] = defaultdict(lambda: 0.25**2)
    for result in results:
        assert result.score is not None
        sides = dict.fromkeys(result.teams[0], 1) | dict.fromkeys(result.teams[1], -1)
        gap = sum(side * means[player] for player, side in sides.items())
        variance = luck + sum(doubts[player] for player in sides)
        yield _normal(gap / sqrt(variance))
        surprise = (result.score[0] - result.score[1]) / max(result.score) - gap
        for player, side in sides.items():
            gain = doubts[player] / variance
            means[player] += side * gain * surprise
            doubts[player] += drift - gain * doubts[player]
