"""The odds, the shown rating and their speed: python -m benchmarks.ratings [FOLDER]

FOLDER holds a CSV per league, oldest game first, with columns a1,a2,b1,b2,score_a,score_b.
Needs the `bench` extra.
"""

import csv
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from functools import partial
from math import log
from pathlib import Path
from statistics import correlation, fmean, median
from timeit import repeat

from benchmarks import rival_ratings
from benchmarks.shown_ratings import (
    History,
    farmers_top_the_board,
    first_weeks,
    fixed_teams,
    losing_records_ahead,
    measure,
)
from benchmarks.simulated_league import WHENEVER, simulate
from bot.game.result import Result
from bot.league.logic.odds import Tuning
from bot.league.logic.rating_changes import Ladder

System = Callable[[History], Iterable[float]]

TUNINGS = [
    Tuning(spread, drift)
    for spread in (0.7, 1.0, 1.4, 2.0, 2.8)
    for drift in (0.0075, 0.015, 0.03, 0.06, 0.12)
]


def ours(tuning: Tuning, league: History) -> list[float]:
    ladder = Ladder(tuning)
    return [ladder.add(result).odds for result in league]


SYSTEMS: dict[str, System] = {
    "OpenSkill": rival_ratings.open_skill,
    "Elo, K=32": rival_ratings.elo,
    "TrueSkill": rival_ratings.true_skill,
    "Margin filter": rival_ratings.margin_filter,
    "Ours": partial(ours, Tuning()),
}


def read_league(path: Path) -> History:
    ids: dict[str, int] = {}
    league: History = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            first, second = (
                tuple(ids.setdefault(row[seat], len(ids)) for seat in seats if row[seat])
                for seats in (("a1", "a2"), ("b1", "b2"))
            )
            score = int(row["score_a"]), int(row["score_b"])
            winner = score.index(max(score))
            league.append(Result(len(league), (first, second), winner, score, WHENEVER))
    return league


def total_loss(system: System, league: History) -> float:
    return -sum(
        log(max(1 - odds if result.winner else odds, 1e-12))
        for odds, result in zip(system(league), league, strict=True)
    )


def left_out_losses(leagues: dict[str, History]) -> dict[str, float]:
    """Each league's total loss under the tuning that suits the other leagues best."""
    trials = [
        {name: total_loss(partial(ours, tuning), league) for name, league in leagues.items()}
        for tuning in TUNINGS
    ]
    return {
        name: min(trials, key=lambda losses: sum(losses.values()) - losses[name])[name]
        for name in leagues
    }


def compare(leagues: dict[str, History]) -> None:
    columns = {
        title: {name: total_loss(system, league) for name, league in leagues.items()}
        for title, system in SYSTEMS.items()
    }
    if len(leagues) > 1:
        columns["Ours, left out"] = left_out_losses(leagues)
    print(f"{'Log loss':<28}{'Games':>6}", *(f"{title:>14}" for title in columns))
    rows = {name: [name] for name in leagues} | {"Pooled": list(leagues)}
    for label, names in rows.items():
        games = sum(len(leagues[name]) for name in names)
        means = (sum(losses[name] for name in names) / games for losses in columns.values())
        print(f"{label:<28}{games:>6}", *(f"{mean:>14.3f}" for mean in means))


def report_shown(leagues: dict[str, History]) -> None:
    groups = {name: [league] for name, league in leagues.items()}
    groups |= {"Pooled": list(leagues.values()), "Simulated first weeks": first_weeks()}
    groups["Simulated fixed teams"] = fixed_teams()
    titles = ("Wrong way", "Partners apart", "Log loss", "Elo, K=32")
    print(f"\n{'The shown rating':<28}{'Games':>6}", *(f"{title:>14}" for title in titles))
    for label, group in groups.items():
        games, found = sum(map(len, group)), measure(group)
        elo = sum(total_loss(rival_ratings.elo, league) for league in group) / games
        print(
            f"{label:<28}{games:>6} {found.wrong_way:>14.1%} {found.partners_apart:>14.1%}",
            f"{found.log_loss:>14.3f} {elo:>14.3f}",
        )
    print(f"{'Target, at most':<34} {0.02:>14.1%} {0.05:>14.1%} {'Elo':>14}")
    ahead = losing_records_ahead(groups["Simulated first weeks"])
    print(
        f"\nAfter the first weeks, a losing record is above a winning one in {ahead:.1%} of pairs"
    )
    topped = sum(farmers_top_the_board(seed) for seed in range(100, 150))
    print(f"A middling pair beats the weakest 100 times, and is first in {topped} of 50 leagues")


def replay_seconds(players: int = 200, games: int = 20_000) -> float:
    _, league = simulate(players, games)
    return median(repeat(partial(ours, Tuning(), league), "gc.enable()", number=1, repeat=7))


def agreement_with_true_skill(seed: int) -> float:
    skills, league = simulate(20, 300, seed=seed)
    ladder = Ladder()
    for result in league:
        ladder.add(result)
    return correlation(skills, [ladder.rating(player) for player in range(len(skills))])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="without it, leagues are simulated")
    folder = parser.parse_args().folder
    if folder is None:
        leagues = {
            f"simulated, spread {spread}, to {to}": simulate(20, 1000, spread=spread, target=to)[1]
            for spread in (0.1, 0.4, 0.8)
            for to in (7, 21)
        }
    else:
        leagues = {path.stem: read_league(path) for path in sorted(folder.glob("*.csv"))}
    if not leagues:
        parser.error(f"{folder} has no .csv files")
    compare(leagues)
    report_shown(leagues)

    agreement = fmean(agreement_with_true_skill(seed) for seed in range(20))
    print(f"Shown rating against true skill, 20 players, 300 games: r = {agreement:.2f}")
    for players in (200, 2000):
        print(f"Replaying 20,000 games among {players} players: {replay_seconds(players):.2f} s")


if __name__ == "__main__":
    main()
