"""Each server's league, kept in memory and rebuilt from the results whenever the past changes."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bot.core.changes import Change
from bot.core.hooks import Hooks
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.tally import Tally
from bot.league.logic.replay import League
from bot.storage import players, results
from bot.storage.connection import Tx
from bot.storage.database import Database, snapshot
from bot.storage.errors import StorageError
from bot.storage.league import add_crown, crowns, first_season, logged_late, seasons

_REPLAYED_AT_ONCE = 25


@dataclass(frozen=True)
class LeagueChanged(Change):
    """By a result, a correction, an import, a merge or a change of season."""


class LeagueCache(Hooks):
    def __init__(self, database: Database) -> None:
        self._database = database
        # Each is told the server whose league has changed, with the database still locked.
        self.watchers: list[Callable[[int], None]] = []
        self._built: dict[int, League] = {}
        self._rewritten: set[int] = set()
        self._changes = Counter[int]()  # a rebuild that a change overtakes is thrown away
        self._rebuilding = defaultdict[int, asyncio.Lock](asyncio.Lock)

    async def get(self, guild_id: int) -> League:
        """Never call this inside a transaction: a rebuild may wait for it to end."""
        async with self._rebuilding[guild_id]:
            while guild_id not in self._built:
                changes = self._changes[guild_id]
                async with snapshot(self._database.path) as tx:
                    league = await build_league(tx, guild_id)
                if league.unrecorded_crowns:
                    await self._record_crowns(guild_id, league)
                if changes == self._changes[guild_id]:
                    self._built[guild_id] = league
            return self._built[guild_id]

    def is_ready(self, guild_id: int) -> bool:
        """Whether `get` would answer without a rebuild."""
        return guild_id in self._built

    def was_rewritten(self, guild_id: int) -> bool:
        """Whether the past has changed since this was last asked."""
        rewritten = guild_id in self._rewritten
        self._rewritten.discard(guild_id)
        return rewritten

    async def result_recorded(
        self, work: Work, result: Result, tallies: Mapping[int, Tally]
    ) -> None:
        work.tx.on_commit.append(lambda: self._add(work.guild_id, result, tallies))

    async def past_changed(self, work: Work) -> None:
        work.tx.on_commit.append(lambda: self.forget(work.guild_id))

    def forget(self, guild_id: int) -> None:
        self._built.pop(guild_id, None)
        self._rewritten.add(guild_id)
        self._changed(guild_id)

    def _add(self, guild_id: int, result: Result, tallies: Mapping[int, Tally]) -> None:
        league = self._built.get(guild_id)
        if league and league.can_add(result):
            league.extend([result])
            league.add_tallies(result.ended, tallies if result.counts else {})
        elif league:
            self.forget(guild_id)
        self._changed(guild_id)

    def _changed(self, guild_id: int) -> None:
        self._changes[guild_id] += 1
        for watcher in self.watchers:
            watcher(guild_id)

    async def _record_crowns(self, guild_id: int, league: League) -> None:
        with suppress(StorageError):  # the league can still be read, and the next rebuild retries
            async with self._database.transaction() as tx:
                for season, crown in league.unrecorded_crowns.items():
                    await add_crown(tx, guild_id, season, crown)


async def build_league(tx: Tx, guild_id: int) -> League:
    roster = Roster(await players.of_guild(tx, guild_id))
    league = League(
        await seasons(tx, guild_id),
        roster.aliases(),
        roster.erased(),
        await first_season(tx, guild_id),
    )
    counted = await results.counted(tx, guild_id)
    # In slices and not in a thread, where numpy would starve the event loop of the interpreter.
    while some := list(islice(counted, _REPLAYED_AT_ONCE)):
        league.extend(some)
        await asyncio.sleep(0)
    for season in league.seasons:
        period = season.period
        tallies = await results.tallies_between(tx, guild_id, period.since, period.before)
        league.add_tallies(period.since, tallies)
        if period.before:
            late = await logged_late(tx, guild_id, period.before)
            league.crown(season, await crowns(tx, guild_id, period.number), late)
    return league
