"""Seeded leagues with known skills, played out point by point."""

from datetime import UTC, datetime
from math import exp
from random import Random

from bot.game.result import Result
from bot.game.state import Teams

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
        results.append(play_out(game, ((a, b), (c, d)), chance, target, random))
    return skills, results


def play_out(game: int, teams: Teams, chance: float, target: int, random: Random) -> Result:
    """`chance` is the first team's, of winning each point."""
    score = [0, 0]
    while max(score) < target or abs(score[0] - score[1]) < 2:
        score[random.random() >= chance] += 1
    return Result(game, teams, score.index(max(score)), (score[0], score[1]), WHENEVER)
