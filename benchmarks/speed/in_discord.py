"""Taps, leaderboards and pictures. Each function gives its timings."""

import asyncio
from collections import defaultdict
from itertools import count, cycle
from time import perf_counter
from unittest.mock import AsyncMock, patch

import aiosqlite
import discord

from benchmarks.speed.history import PLAYERS
from benchmarks.speed.wire import Table, on_wire, until
from bot.app import create_bot
from bot.league.logic.ranking import RANKINGS
from bot.pictures import Picture

_IDLE = 0.003  # seconds between timings, in which the bot finishes what follows a reply
_ROUND_SECONDS = 5
_CUP = ", ".join(f"Guest {n} & Guest {n + 1}" for n in range(0, 32, 2))
# A command for the cold picture, and one for the warm. A bracket is redrawn only if it changes.
PICTURES = {
    "rating chart": [("stats", {"player": f"Guest {n}"}) for n in (1, 2)],
    "score chart": [("game show", {"game": str(n)}) for n in (1, 2)],
    "recap": [("recap", {"when": f"2025-11-{day}"}) for day in (29, 30)],
    "signed table": [("leaderboard", {"by": "sinks"})] * 2,
    "bracket": [("tournament start", {}), ("tournament edit", {"name": "Summer Cup"})],
}


class _BareButton(discord.Client):
    """Makes one durable insert, then edits its own message."""

    def __init__(self, path):
        super().__init__(intents=discord.Intents.default())
        self.path = path

    async def setup_hook(self):
        self.db = await aiosqlite.connect(self.path)
        await self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE IF NOT EXISTS taps (id)"
        )

    async def close(self):
        await self.db.close()

    def view(self):
        async def tap(interaction):
            await self.db.execute("INSERT INTO taps VALUES (?)", (interaction.id,))
            await self.db.commit()
            await interaction.response.edit_message(content=str(interaction.id))

        button = discord.ui.Button(label="Tap", custom_id="tap")
        button.callback = tap
        return discord.ui.View(timeout=None).add_item(button)


async def _bare_writes(path, how_many):
    async with on_wire(bot := _BareButton(path)) as wire:
        channel, times = wire.new_channel(), []
        await bot.get_channel(int(channel["id"])).send("0", view=bot.view())
        for _ in range(how_many):
            times.append((await wire.tap(channel, "Tap")).milliseconds)
            await asyncio.sleep(_IDLE)
        return times


async def taps(path, how_many):
    """The bare write, and then whole games with their winning taps."""
    times = defaultdict(list, bare=await _bare_writes(path.with_name("bare.db"), how_many))
    async with on_wire(create_bot(path)) as wire:
        for number, tracking in enumerate(("points", "tosses")):
            table = Table(wire, number, tracking)
            for _, side in zip(range(how_many), cycle([0, 1, 0])):
                wire.pause()
                if not table.live:
                    await table.start()
                times[tracking].append((await table.tap(side)).milliseconds)
                await asyncio.sleep(_IDLE)
        return times


async def leaderboards(path, repeats):
    """Each board just after a new result. The board of sinks gets a blank for its picture."""
    blank = AsyncMock(return_value=Picture(b"", ""))
    async with on_wire(create_bot(path)) as wire:
        channel, times = wire.new_channel(), defaultdict(list)
        guests = (f"Guest {n % PLAYERS}" for n in count(step=7))
        await wire.command(channel, "leaderboard")  # the first replays the history
        with patch("bot.worker.Workload.__call__", blank):
            for number, by in enumerate([*RANKINGS] * repeats):
                winners, losers = (f"{next(guests)}, {next(guests)}" for _ in range(2))
                score = f"{7 + number % 11}-{5 + number % 11}"  # or it could pass for a repeat
                await wire.command(channel, "game log", winners=winners, losers=losers, score=score)
                await asyncio.sleep(_IDLE)
                times[by].append((await wire.command(channel, "leaderboard", by=by)).milliseconds)
        return times


async def busy_tables(path, table_count, rounds):
    """In each round every table taps once, and a fifth of those taps end games in one second."""

    async def tap_at(due, table, side):
        """Timed from when it was due, however late a busy process gets to it."""
        await asyncio.sleep(due - perf_counter())
        return ((await table.tap(side)).answered - due) * 1000

    async def draw_charts(channel):
        for number in count():
            await _seconds_to_file(wire, channel, "stats", {"player": f"Guest {number % 4}"})

    async with on_wire(create_bot(path)) as wire:
        tables, times = [Table(wire, number) for number in range(table_count)], []
        scored = dict.fromkeys(tables, 0)  # by the first team
        for round_ in range(rounds):
            ending = tables[round_ % 5 :: 5]
            others = [table for table in tables if table not in ending]
            for table in tables:
                if not table.live:
                    await table.start()
                    scored[table] = 0
            for table in ending:
                for _ in range(6 - scored[table]):
                    wire.pause()
                    await table.tap(0)
            wire.pause()
            charts, began = asyncio.create_task(draw_charts(wire.new_channel())), perf_counter()
            times += await asyncio.gather(
                *(tap_at(began + 2 + n / len(ending), t, 0) for n, t in enumerate(ending)),
                *(
                    tap_at(began + _ROUND_SECONDS * n / len(others), t, round_ % 2)
                    for n, t in enumerate(others)
                ),
            )
            assert not charts.done(), charts.exception()
            charts.cancel()
            assert [table for table in tables if table.live] == others
            for table in others:
                scored[table] += 1 - round_ % 2
        return times


async def picture(path, name):
    """Seconds for the first after a start, and for the second."""
    async with on_wire(create_bot(path)) as wire:
        channel = wire.new_channel("1")  # the history's, whose plays are shown only there
        if name == "bracket":
            await wire.command(
                channel, "tournament create", teams=_CUP, format="double-elimination"
            )
        return [await _seconds_to_file(wire, channel, *command) for command in PICTURES[name]]


async def _seconds_to_file(wire, channel, command, options):
    began = perf_counter()
    await wire.command(channel, command, may_be_private=command == "tournament edit", **options)
    if command == "game show":
        await wire.tap(channel, "Plays", may_be_private=True)
    await until(lambda: wire.last_file > began)
    return wire.last_file - began
