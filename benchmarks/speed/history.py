"""A database with a long history in it: whole games, play by play, among 200 guests."""

import asyncio
import random
from datetime import UTC, datetime, timedelta

from bot.game.engine import apply, replay
from bot.game.log import Entry
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.state import Play
from bot.game.tally import tallies
from bot.storage import entries, games, players, results
from bot.storage.database import Database

GUILD = 1_000_000_000_000_000_001
PLAYERS = 200
_GAMES_A_NIGHT = 20
_PLAYS = {"point": 90, "said-it": 8, "sink": 2}  # and how often each comes
_END = datetime(2025, 12, 1, tzinfo=UTC)


def write_history(path, count):
    asyncio.run(_write(path, count))


async def _write(path, count):
    database = Database(path)
    await database.open(_END)
    chance, rules = random.Random(count), HouseRules()
    async with database.transaction() as tx:
        ids = [(await players.add(tx, GUILD, None, f"Guest {n}")).id for n in range(PLAYERS)]
        await tx.write("UPDATE players SET seated_at = 1")
        for number in range(count):
            nights, games_after = divmod(count - number, _GAMES_A_NIGHT)
            at = _END - timedelta(days=nights, minutes=15 * games_after)
            seats = chance.sample(ids, 4) if number else ids[:4]  # those whose charts are drawn
            teams = (tuple(seats[:2]), tuple(seats[2:]))
            game = games.Game(0, GUILD, 1, None, "finished", at, seats[0], teams, rules, "points")
            game_id, state = await games.add(tx, game), replay(rules, "points", teams)
            while state.winner is None:
                (what,), seat = chance.choices(list(_PLAYS), _PLAYS.values()), chance.randrange(4)
                play = Play(what, seats[seat], seats[seat - 2] if what == "sink" else None)
                state = apply(state, play)
                await entries.add(tx, GUILD, 1, game_id, Entry(0, "play", play, None, seats[0], at))
            result = Result(game_id, teams, state.winner, state.score, at)
            await results.add(tx, GUILD, [results.Version(0, result, "recorded", False, None, at)])
            await results.set_tallies(tx, GUILD, game_id, tallies(state))
    await database.close()
