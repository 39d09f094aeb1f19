"""One thing at a time: a tap against the floor, the leaderboard, a fix, and chat."""

import asyncio
from collections import defaultdict
from statistics import median
from time import perf_counter
from unittest.mock import patch

import aiosqlite
import discord

from benchmarks.speed.history import GUILD
from benchmarks.speed.stopwatch import timed_simulator
from benchmarks.speed.tables import Server
from bot.app import create_bot
from bot.league.logic.leaderboards import RANKINGS

TAPS = 400
BOARDS = [by for by in RANKINGS if by != "sinks"]  # that one is timed with the pictures


class Floor(discord.Client):
    """A bare button: one durable insert, then an edit of its own message."""

    def __init__(self, path):
        super().__init__(intents=discord.Intents.default())
        self.path = path

    async def setup_hook(self):
        self.db = await aiosqlite.connect(self.path)
        await self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS "
            "taps (id)"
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


async def floor_taps(path):
    bot = Floor(path)
    async with timed_simulator(bot) as watch:
        server = Server(watch)
        await watch.settle()
        message = await bot.get_channel(server.channel.id).send("0", view=bot.view())
        return [await watch.time(server.host.click(message, label="Tap")) for _ in range(TAPS)]


async def with_history(path):
    """Lists of milliseconds, by what was measured."""
    bot, found = create_bot(path), defaultdict(list)
    async with timed_simulator(bot) as watch:
        server = Server(watch, GUILD)
        await watch.settle()
        found["first leaderboard"] = [await watch.time(server.run("leaderboard"))]
        for by in BOARDS * 100:  # in turns, so that a slow moment doesn't fall on one board
            found[f"by {by}"].append(await watch.time(server.run("leaderboard", by=by)))
        for tracking in ("tosses", "points"):
            table = await server.table(tracking)
            before = watch.requests
            found[tracking] = [await watch.time(table.tap()) for _ in range(TAPS)]
            assert not any(m.flags & 64 for m in table.messages()), "a tap was refused"
            found[f"{tracking} requests"] = [(watch.requests - before) / TAPS]

        # The points table taps on. A pause for a repeated tap would expire the fix's interaction.
        for lost in range(1, 4):
            began = perf_counter()
            fix = await server.run("game fix", game=1, score=f"{8 + lost}-{6 + lost}")
            token = watch.latest_token
            while token not in watch.replied:
                assert perf_counter() - began < 60, fix.response.content
                found["tap during fix"].append(await (await watch.send(table.tap()))[1])
                await asyncio.sleep(0.1)
            assert fix.response.embeds, fix.response.content
            found["fix"].append((watch.replied[token] - began) * 1000)
            await watch.settle()

        execute = aiosqlite.Connection._execute
        with patch.object(
            aiosqlite.Connection, "_execute", autospec=True, side_effect=execute
        ) as calls:
            for _ in range(100):
                await watch.do(server.host.send(server.channel, "five"))
        found["chat calls"] = [calls.call_count]
    return found


def middle(rounds, name):
    return median(value for found in rounds for value in found[name])
