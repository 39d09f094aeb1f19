"""Every speed and memory figure: python -m benchmarks.speed [PART ...]

Each part runs in a process of its own, so that one's memory isn't counted in another's.
"""

import argparse
import asyncio
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks import fives
from benchmarks.speed import load, pages, pictures, single
from benchmarks.speed.history import write_history

SMALL, LARGE = 2_000, 20_000


def fresh_copy(folder, games):
    copy = Path(tempfile.mkdtemp(dir=folder)) / "bench.db"
    return Path(shutil.copy(folder / f"{games}.db", copy))


def taps(folder, options):
    floor, rounds = [], {SMALL: [], LARGE: []}
    for _ in range(options.rounds):  # taken in turns, so that a noisy minute hits all three alike
        floor += asyncio.run(single.floor_taps(folder / "floor.db"))
        for games, found in rounds.items():
            found.append(asyncio.run(single.with_history(fresh_copy(folder, games))))

    def large(name):
        return single.middle(rounds[LARGE], name)

    def growth(name):
        return (
            f"{large(name) / single.middle(rounds[SMALL], name):.2f} times that with "
            f"{SMALL:,} games"
        )

    print(f"Floor: {median(floor):.2f} ms")
    for tracking in ("points", "tosses"):
        print(
            f"Tap ({tracking}): {large(tracking):.2f} ms, {large(tracking) / median(floor):.2f} "
            "times the floor, "
            f"{growth(tracking)}, {large(f'{tracking} requests'):.2f} requests"
        )
    for by in single.BOARDS:
        first = median(found[f"by {by}"][0] for found in rounds[LARGE])
        print(
            f"/leaderboard by {by}: {large(f'by {by}'):.1f} ms (first {first:.0f}), "
            f"{growth(f'by {by}')}"
        )
    print(f"First /leaderboard after a start: {large('first leaderboard'):.0f} ms")
    slowest = max(ms for found in rounds[LARGE] for ms in found["tap during fix"])
    print(f"Fixing the oldest game: {large('fix'):.0f} ms; slowest tap meanwhile {slowest:.0f} ms")
    print(f"Database calls for 100 unwatched messages: {large('chat calls'):.0f}")
    print(f"Fives check, worst message: {fives.worst_message()[0]:.2f} ms")


def tables(folder, options, history=SMALL):
    run = load.under_load(fresh_copy(folder, history), options.tables, options.seconds)
    times, peak, charts, imports = asyncio.run(run)
    print(
        f"{options.tables:,} tables, {history:,} old games, "
        f"{len(times):,} taps, {charts} charts, {imports} whole "
        "imports: "
        f"median {median(times):.0f} ms, 99% {times[len(times) * 99 // 100]:.0f} ms, "
        f"slowest {times[-1]:.0f} ms; peak {peak:.0f} MB"
    )


def drawing(folder, _):
    for name in pictures.PICTURES:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:  # so that it starts cold
            timed = process.submit(_time_picture, fresh_copy(folder, SMALL), name)
            cold, warm, later = timed.result()
        print(f"The {name}: {cold:.2f} s cold, {warm:.2f} s warm, {later:.2f} s after an export")


def _time_picture(path, name):
    return asyncio.run(pictures.time_picture(path, name))


def memory(folder, options):
    readings = asyncio.run(load.over_time(fresh_copy(folder, SMALL), options.plays))
    print(f"MB after each tenth of {options.plays:,} plays:", *(f"{mb:.0f}" for mb in readings))


def web_pages(folder, options):
    pages.report(fresh_copy(folder, SMALL), options.rounds)


PARTS = {
    "taps": taps,
    "tables": tables,
    "tables-large": partial(tables, history=LARGE),
    "pictures": drawing,
    "memory": memory,
    "pages": web_pages,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--plays", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for games in (SMALL, LARGE):
            write_history(Path(name) / f"{games}.db", games)
        for part in options.parts or PARTS:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(PARTS[part], Path(name), options).result()
