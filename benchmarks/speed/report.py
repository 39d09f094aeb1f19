"""Prints each figure beside its target: python -m benchmarks.speed [PART ...]"""

import argparse
import asyncio
import shutil
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from benchmarks.speed import in_discord, stories, with_pages
from benchmarks.speed.history import write_history

NOISE = 1.1  # two runs of the same tap differ by this much, so "no slower" allows it


class Bench:
    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick
        self.short, self.long = (60, 600) if quick else (2_000, 20_000)  # games

    def size(self, full, quick):
        return quick if self.quick else full

    def run(self, games, measure, *arguments):
        """On a fresh copy of that history, in a process of its own so that it starts cold."""
        history, copy = self.folder / f"{games}.db", Path(tempfile.mkdtemp(dir=self.folder), "db")
        if not history.exists():
            write_history(history, games)
        shutil.copy(history, copy)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(_run, measure, copy, *arguments).result()

    def in_turns(self, measure, *arguments):
        """Timings by history and by name. Taking turns lets a noisy minute hit both alike."""
        times = {self.short: defaultdict(list), self.long: defaultdict(list)}
        for games in [*times] * self.size(3, 1):
            for name, found in self.run(games, measure, *arguments).items():
                times[games][name] += found
        return ({name: median(found) for name, found in by.items()} for by in times.values())


def _run(measure, *arguments):
    return asyncio.run(measure(*arguments))


def show(what, figure, target, unit):
    verdict = "met" if figure <= target else "MISSED"
    print(f"{what:<62}{figure:>8.2f} {unit:<6} target {target:<5g}{verdict}", flush=True)


def percentile_99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


def taps(bench):
    short, long = bench.in_turns(in_discord.taps, bench.size(300, 30))
    bare = long.pop("bare")
    print(f"The bare durable write takes {bare:.2f} ms.")
    for tracking, time in long.items():
        show(f"A tap ({tracking}, {time:.2f} ms) against that", time / bare, 2.5, "times")
        # Each is taken against the bare write of its own runs, which cancels the machine's drift.
        growth = (time / bare) / (short[tracking] / short["bare"])
        show(f"  against itself with {bench.short:,} games", growth, NOISE, "times")


def leaderboards(bench):
    short, long = bench.in_turns(in_discord.leaderboards, bench.size(5, 1))
    for by, time in long.items():
        show(f"The leaderboard by {by}, with {bench.long:,} games", time, 50, "ms")
        show(f"  against itself with {bench.short:,} games", time / short[by], 1.5, "times")


def lines(bench):
    short, long = bench.in_turns(stories.lines, bench.size(200, 10))
    for games, found in ((bench.short, short), (bench.long, long)):
        show(f"Finding a result's line, with {games:,} games", found["line"], 5, "ms")
    show("  the one against the other", long["line"] / short["line"], 1.5, "times")


def tables(bench):
    count = bench.size(100, 10)
    times = bench.run(bench.short, in_discord.busy_tables, count, bench.size(8, 2))
    show(f"99% of {len(times)} taps at {count} tables", percentile_99(times), 250, "ms")


def pages(bench):
    delays, peak = bench.run(bench.short, with_pages.night, bench.size(20, 2), bench.size(200, 10))
    show(f"Memory for a night, its recap and {with_pages.PAGES} pages", peak, 256, "MB")
    show(f"99% of changes reach {with_pages.PAGES} pages", percentile_99(delays), 200, "ms")


def pictures(bench):
    for name in in_discord.PICTURES:
        cold, warm = bench.run(bench.short, in_discord.picture, name)
        show(f"The {name}, cold", cold, 3, "s")
        show("  warm", warm, 1, "s")


PARTS = {part.__name__: part for part in (taps, leaderboards, lines, tables, pages, pictures)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.quick)
        for name in options.parts or PARTS:
            PARTS[name](bench)
