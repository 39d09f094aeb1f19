"""Whether the rating that players see can be believed. `python -m benchmarks.ratings` prints it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.simulated_league import WHENEVER, play_out, simulate
from bot.game.result import Result
from bot.league.logic.rating_changes import Ladder
from bot.league.logic.replay import League

History = list[Result]

RUN = 4  # games in a row of one player's
PARTNERS_APART = 15


class Measures(NamedTuple):
    wrong_way: float  # the share of 3-1 runs that gain nothing and 1-3 runs that lose nothing
    partners_apart: float  # the share of games in which two partners' changes are far apart
    log_loss: float  # of the shown ratings, read as an Elo


def measure(leagues: Sequence[History]) -> Measures:
    wrong_way, apart, losses = list[bool](), [], []
    for league in leagues:
        ladder = Ladder()
        games_of = defaultdict[int, list[tuple[bool, int]]](list)
        for result in league:
            rated = ladder.add(result)
            before = dict(zip(result.players, rated.before, strict=True))
            change = {player: ladder.rating(player) - before[player] for player in before}
            for player in result.players:
                games_of[player].append((player in result.winners, change[player]))
            gaps = [abs(change[team[0]] - change[team[-1]]) for team in result.teams]
            apart.append(max(gaps) > PARTNERS_APART)
            lead = fmean(map(before.__getitem__, result.winners))
            lead -= fmean(map(before.__getitem__, result.losers))
            losses.append(log(1 + 10 ** (-lead / 400)))
        for games in games_of.values():
            wrong_way += _runs_gone_wrong(games)
    return Measures(fmean(wrong_way or [0]), fmean(apart), fmean(losses))


def _runs_gone_wrong(games: list[tuple[bool, int]]) -> Iterator[bool]:
    """For each 3-1 or 1-3 run, overlapping ones included."""
    for start in range(len(games) - RUN + 1):
        wins, change = map(sum, zip(*games[start : start + RUN], strict=True))
        if wins in (1, 3):
            yield change <= 0 if wins == 3 else change >= 0


def losing_records_ahead(leagues: Sequence[History]) -> float:
    """Of each placed winning record and losing one, the share that the final board turns round."""
    turned = list[bool]()
    for results in leagues:
        league = League([], {})
        league.extend(results)
        placed = [line for line in league.all_time.lines.values() if line.placed]
        turned += (a.rating < b.rating for a in placed for b in placed if a.rate > 0.5 > b.rate)
    return fmean(turned)


def first_weeks() -> list[History]:
    """New groups of several sizes, from evenly matched to lopsided, playing to 7."""
    return [
        simulate(players, games, spread=spread, seed=seed)[1]
        for players, games in ((4, 20), (8, 30), (12, 40))
        for spread in (0.2, 0.4, 0.8)
        for seed in range(100, 120)
    ]


def fixed_teams() -> list[History]:
    """The same two pairs every game, from evenly matched to lopsided."""
    return [
        [play_out(game, ((0, 1), (2, 3)), point, 7, random) for game in range(120)]
        for point in (0.5, 0.55, 0.6, 0.65, 0.7, 0.75)
        for random in map(Random, range(100, 110))
    ]


def farmers_top_the_board(seed: int, wins: int = 100) -> bool:
    """After 300 games among 12 players, the middle two beat the weakest two again and again."""
    skills, league = simulate(12, 300, seed=seed)
    weakest_first = sorted(range(len(skills)), key=skills.__getitem__)
    farmers, victims = tuple(weakest_first[5:7]), tuple(weakest_first[:2])
    chance, ladder = Random(seed), Ladder()
    farmed = [
        Result(0, (farmers, victims), 0, (7, chance.randrange(5)), WHENEVER) for _ in range(wins)
    ]
    for result in league + farmed:
        ladder.add(result)
    return max(weakest_first, key=ladder.rating) in farmers
