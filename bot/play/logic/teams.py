"""Splitting players into fair teams."""

from collections.abc import Callable, Sequence
from itertools import combinations

from bot.common.errors import Refusal
from bot.game.state import MAX_TEAM, Teams

MAX_PLAYERS = 16


def fair_splits(players: Sequence[int], odds: Callable[[Teams], float]) -> list[Teams]:
    """Every way to seat these players at one table, closest game first."""
    size = (len(players) + 1) // 2
    splits: list[Teams] = [
        (team, tuple(player for player in players if player not in team))
        for team in combinations(players, size)
        if players[0] in team or len(players) % 2
    ]
    return sorted(splits, key=lambda teams: abs(odds(teams) - 0.5))


def fair_pairs(players: Sequence[int], rating: Callable[[int], int]) -> list[tuple[int, ...]]:
    """For more players than one table seats: the best with the weakest, and so on inwards."""
    order = sorted(players, key=rating, reverse=True)
    half = len(order) // 2
    pairs: list[tuple[int, ...]] = [(order[place], order[-1 - place]) for place in range(half)]
    pairs.sort(key=lambda pair: -sum(map(rating, pair)))
    return [*pairs, (order[half],)] if len(order) % 2 else pairs


def check_headcount(players: Sequence[int]) -> None:
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise Refusal(
            f"Fair teams takes 2 to {MAX_PLAYERS} players, usually {2 * MAX_TEAM}. Name them with "
            "commas between."
        )
