"""Each server's league, kept in memory and rebuilt from the results whenever the past changes."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping

from bot.game.tally import Tally
from bot.league.league import League
from bot.league.results import Result
from bot.services.roster import Roster
from bot.storage import players, results, settings
from bot.storage.connection import Tx
from bot.storage.database import Database, snapshot

_Addition = tuple[Result, Mapping[int, Tally]]


class Leagues:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._built: dict[int, League] = {}
        self._building = defaultdict[int, asyncio.Lock](asyncio.Lock)
        # What was committed during a build. A server drops out of here if its past changes.
        self._missed: dict[int, list[_Addition]] = {}

    async def get(self, guild_id: int) -> League:
        """Never call this inside a transaction: a rebuild would hold up every table."""
        while guild_id not in self._built:
            async with self._building[guild_id]:
                if guild_id not in self._built:
                    await self._rebuild(guild_id)
        return self._built[guild_id]

    def add(self, guild_id: int, result: Result, tallies: Mapping[int, Tally]) -> None:
        league = self._built.get(guild_id)
        if league and league.can_add(result):
            league.extend([result])
            league.add_tallies(result.ended, tallies)
        elif league:
            self.forget(guild_id)
        elif guild_id in self._missed:
            self._missed[guild_id].append((result, tallies))

    def forget(self, guild_id: int) -> None:
        self._built.pop(guild_id, None)
        self._missed.pop(guild_id, None)

    async def _rebuild(self, guild_id: int) -> None:
        self._missed[guild_id] = []
        try:
            async with snapshot(self._database.path) as tx:
                league = await build_league(tx, guild_id)
        finally:
            missed = self._missed.pop(guild_id, None)
        if missed is not None:
            self._built[guild_id] = league
            for result, tallies in missed:
                if result.game_id not in league.rated:
                    self.add(guild_id, result, tallies)


async def build_league(tx: Tx, guild_id: int) -> League:
    aliases = Roster(await players.of_guild(tx, guild_id)).aliases()
    league = League(await settings.seasons(tx, guild_id), aliases)
    periods = [standings.period for standings in league.seasons]

    async def sum_tallies() -> list[dict[int, Tally]]:
        return [await results.tallies_between(tx, guild_id, p.since, p.before) for p in periods]

    # SQLite sums the tallies on one core while Python replays the ratings on another.
    replay = asyncio.to_thread(league.extend, await results.counted(tx, guild_id))
    _, totals = await asyncio.gather(replay, sum_tallies())
    for period, tallies in zip(periods, totals, strict=True):
        league.add_tallies(period.since, tallies)
    return league
