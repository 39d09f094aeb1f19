"""Seeded leagues with known skills, played out point by point."""

from datetime import UTC, datetime
from math import exp
from random import Random

from bot.game.result import Result

WHENEVER = datetime(2026, 1, 1, tzinfo=UTC)  # ratings read the order of games, never their dates


def simulate(
    players: int, games: int, *, spread: float = 0.4, target: int = 7, seed: int = 0
) -> tuple[list[float], list[Result]]:
    """Each player's true skill, as log odds of winning a point, and games between random pairs."""
    random = Random(seed)
    skills = [random.gauss(0, spread) for _ in range(players)]
    results = []
    for game in range(games):
        a, b, c, d = random.sample(range(players), 4)
        chance = 1 / (1 + exp((skills[c] + skills[d] - skills[a] - skills[b]) / 2))
        score = [0, 0]
        while max(score) < target or abs(score[0] - score[1]) < 2:
            score[random.random() >= chance] += 1
        winner = score.index(max(score))
        results.append(Result(game, ((a, b), (c, d)), winner, (score[0], score[1]), WHENEVER))
    return skills, results
