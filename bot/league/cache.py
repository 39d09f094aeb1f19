"""Each server's league, kept in memory and rebuilt from the results whenever the past changes."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from itertools import islice

from bot.core.hooks import Hooks
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.tally import Tally
from bot.league.logic.league import League
from bot.storage import players, results
from bot.storage.connection import Tx
from bot.storage.database import Database, snapshot
from bot.storage.league import seasons

_QUICK_TO_REPLAY = 2000  # games
_REPLAYED_AT_ONCE = 10  # about a millisecond, which a tap may wait at each of its steps


class LeagueCache(Hooks):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._built: dict[int, League] = {}
        self._rebuilds: dict[int, asyncio.Task[None]] = {}
        # Results that were committed during a rebuild. If the past changes meanwhile, the server
        # drops out of here, and that rebuild is thrown away.
        self._missed: dict[int, list[tuple[Result, Mapping[int, Tally]]]] = {}

    async def get(self, guild_id: int) -> League:
        """Never call this inside a transaction: a rebuild would wait for it to end."""
        while guild_id not in self._built:
            await asyncio.shield(self._rebuilding(guild_id))
        return self._built[guild_id]

    async def result_recorded(
        self, work: Work, result: Result, tallies: Mapping[int, Tally]
    ) -> None:
        work.tx.on_commit.append(lambda: self.add(work.guild_id, result, tallies))

    async def result_retired(self, work: Work) -> None:
        work.tx.on_commit.append(lambda: self.forget(work.guild_id))

    def add(self, guild_id: int, result: Result, tallies: Mapping[int, Tally]) -> None:
        league = self._built.get(guild_id)
        if league and league.can_add(result):
            league.extend([result])
            league.add_tallies(result.ended, tallies if result.counts else {})
        elif league:
            self.forget(guild_id)
        elif guild_id in self._missed:
            self._missed[guild_id].append((result, tallies))

    def forget(self, guild_id: int) -> None:
        self._built.pop(guild_id, None)
        self._missed.pop(guild_id, None)

    def _rebuilding(self, guild_id: int) -> asyncio.Task[None]:
        if guild_id not in self._rebuilds:
            self._rebuilds[guild_id] = asyncio.create_task(self._rebuild(guild_id))
        return self._rebuilds[guild_id]

    async def _rebuild(self, guild_id: int) -> None:
        self._missed[guild_id] = []
        try:
            async with snapshot(self._database.path) as tx:
                league = await build_league(tx, guild_id, self._database.give_way)
        finally:
            missed = self._missed.pop(guild_id, None)
            del self._rebuilds[guild_id]
        if missed is not None:
            self._built[guild_id] = league
            for result, tallies in missed:
                if result.game_id not in league.rated:
                    self.add(guild_id, result, tallies)


async def build_league(
    tx: Tx, guild_id: int, give_way: Callable[[], Awaitable[None]] | None = None
) -> League:
    aliases = Roster(await players.of_guild(tx, guild_id)).aliases()
    league = League(await seasons(tx, guild_id), aliases)
    counted = await results.counted(tx, guild_id)
    # In slices and not in a thread, where numpy would starve the event loop of the interpreter.
    while some := list(islice(counted, _REPLAYED_AT_ONCE)):
        # A tap may be waiting for a short history, so only a long one stands back for taps.
        is_long = len(league.results) >= _QUICK_TO_REPLAY
        await (give_way() if give_way and is_long else asyncio.sleep(0))
        league.extend(some)
    for period in (season.period for season in league.seasons):
        tallies = await results.tallies_between(
            tx, guild_id, period.since, period.before, only_rated=True
        )
        league.add_tallies(period.since, tallies)
    return league
