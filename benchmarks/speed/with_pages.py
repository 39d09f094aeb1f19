"""A night with web pages open: how soon a tap reaches them, and the memory that it all takes.

The browsers are played by another process, on loopback. Both read the same system clock.
"""

import asyncio
import json
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from random import Random
from time import perf_counter

import aiohttp
import psutil

from benchmarks.speed.wire import Table, on_wire, until
from bot.app import create_bot

PAGES = 30
_LONGEST_GAP = 0.3  # seconds between taps, at random, so that some land in the middle of an update


async def night(path, games, taps):
    """Plays `games`, opens the pages, makes `taps` in one long game and draws the recap. Gives the
    milliseconds from each tap to each page, and the most megabytes in use."""
    context, chance = get_context("spawn"), Random(1)
    with context.Manager() as shared, ProcessPoolExecutor(1, context) as elsewhere:
        connected, recapped = shared.Event(), shared.Event()
        async with on_wire(create_bot(path, web="127.0.0.1:0")) as wire:
            readings, table = [], Table(wire, 0)
            watching = asyncio.create_task(_watch_memory(readings))
            await wire.command(table.channel, "house set", rule="fives", value="off")
            for _ in range(games):
                await table.start()
                for side in [0, 1] * 4 + [0] * 3:
                    wire.pause()
                    await table.tap(side)
            await table.start()
            card = (await wire.command(table.channel, "screen")).message
            link = re.search(r"http://[\w.:/-]+", json.dumps(card))[0]
            browsing = elsewhere.submit(_browse, link, taps, connected, recapped)
            await until(lambda: connected.is_set() or browsing.done())
            made = []
            for number in range(taps):
                made.append((await table.tap(number % 2)).at)  # in turns, so that nobody wins
                await asyncio.sleep(chance.uniform(0, _LONGEST_GAP))
            asked = (await wire.command(table.channel, "recap")).at
            await until(lambda: wire.last_file > asked)
            watching.cancel()
            readings.append(_megabytes())
            recapped.set()
            pages = await asyncio.wrap_future(browsing)
    delays = [(at - tap) * 1000 for page in pages for at, tap in zip(page, made, strict=True)]
    return delays, max(readings)


async def _watch_memory(readings):
    while True:
        readings.append(await asyncio.to_thread(_megabytes))
        await asyncio.sleep(0.2)


def _megabytes():
    """The bot's resident set, and what its workers don't share with it."""
    bot, workers = psutil.Process(), 0
    for child in bot.children():
        with suppress(psutil.NoSuchProcess):
            if "bot.worker" in child.cmdline():
                workers += child.memory_full_info().uss
    return (bot.memory_info().rss + workers) / 1e6


def _browse(link, taps, connected, recapped):
    """For each page, when it first showed each total of points."""

    async def follow(feed):
        times = []
        while len(times) < taps:
            line = await feed.content.readline()
            assert line, "the feed has ended"
            if b'"tables"' in line:
                now, (table,) = perf_counter(), json.loads(line[len("data:") :])["tables"]
                times += [now] * (sum(int(team["score"]) for team in table["teams"]) - len(times))
        return times

    async def browse():
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            feeds = [await http.get(f"{link}/events") for _ in range(PAGES)]
            connected.set()
            pages = await asyncio.gather(*map(follow, feeds))
            await asyncio.to_thread(recapped.wait, 120)
            return pages

    return asyncio.run(browse())
