"""The live tables: finding one, and the one way to write to its log."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.changes import GameChanged
from bot.core.hooks import Hooks
from bot.core.result_writer import ResultWriter
from bot.core.table import SLEEP_AFTER, Table, state_of
from bot.core.unit_of_work import Work
from bot.game.engine import apply
from bot.game.log import Entry, EntryAction, plays_that_stand
from bot.game.result import Result, Source
from bot.game.rules import HouseRules
from bot.game.state import Play, State
from bot.game.tally import credited_teams
from bot.storage import entries, games
from bot.storage.connection import Tx
from bot.storage.games import Game


class _Live(NamedTuple):
    game: Game
    active_at: datetime
    table: Table | None  # loaded on first use


class Tables:
    def __init__(self, results: ResultWriter, hooks: list[Hooks]) -> None:
        self._results, self._hooks = results, hooks
        self._live: dict[int | None, _Live] = {}

    async def load(self, tx: Tx) -> None:
        """Also lets go of every table in memory; those in use come back by themselves."""
        live = await games.all_live(tx)
        self._live = {game.channel_id: _Live(game, at, None) for game, at in live}

    def unload(self, guild_id: int) -> None:
        """Lets go of that server's logs, to be read again when they are needed."""
        for channel_id, live in self._live.items():
            if live.game.guild_id == guild_id:
                self._live[channel_id] = live._replace(table=None)

    def awake_game(self, channel_id: int, now: datetime) -> Game | None:
        live = self._live.get(channel_id)
        return live.game if live and now - live.active_at < SLEEP_AFTER else None

    def awake_games(self, guild_id: int, now: datetime) -> list[Game]:
        here = (live for live in self._live.values() if live.game.guild_id == guild_id)
        return [live.game for live in here if now - live.active_at < SLEEP_AFTER]

    def live_rules(self, channel_id: int) -> HouseRules | None:
        live = self._live.get(channel_id)
        return live.game.rules if live else None

    def in_memory(self, channel_id: int) -> Table | None:
        live = self._live.get(channel_id)
        return live.table if live else None

    async def in_channel(self, tx: Tx, channel_id: int) -> Table | None:
        live = self._live.get(channel_id)
        if live and live.table is None:
            live = self._live[channel_id] = live._replace(table=await self.read(tx, live.game))
        return live.table if live else None

    async def here(self, work: Work) -> Table:
        table = await self.in_channel(work.tx, work.request.channel_id)
        if table is None or table.game.guild_id != work.guild_id:
            raise Refusal("There is no game in this channel. Start one with /game start.")
        return table

    async def here_or_last(self, work: Work) -> Table:
        """The channel's live game, or failing that the last one on its board."""
        if work.request.channel_id not in self._live:
            for last in await games.latest_on_table(
                work.tx, work.guild_id, work.request.channel_id
            ):
                return await self.read(work.tx, last)
        return await self.here(work)

    async def by_id(self, work: Work, game_id: int) -> Table:
        """A game that has a board, live or not."""
        live = self._live.get(work.request.channel_id)
        if live and (live.game.id, live.game.guild_id) == (game_id, work.guild_id):
            return await self.here(work)
        game = await games.get(work.tx, work.guild_id, game_id)
        if game is None or game.tracking is None:
            raise Refusal("That game is no longer on record.")
        return await self.read(work.tx, game)

    async def read(self, tx: Tx, game: Game) -> Table:
        """From the database, whatever is in memory."""
        log = await entries.of_game(tx, game.id)
        parts = [await hooks.part_of(tx, game.id) for hooks in self._hooks]
        return Table(game, log, state_of(game, log), next(filter(None, parts), None))

    async def seats(self, work: Work) -> list[tuple[int, Game]]:
        """Everyone who is at a table anywhere in the server, each with that game."""
        seats = []
        for game in self.awake_games(work.guild_id, work.request.at):
            if table := await self.in_channel(work.tx, game.channel_id or 0):
                seats += [(player, game) for player in work.roster.roots(table.state.players)]
        return seats

    async def append(
        self,
        work: Work,
        table: Table,
        action: EntryAction,
        play: Play | None = None,
        target: int | None = None,
        source: Source = "played",
    ) -> Table:
        """Logs one entry. The game ends if the position now has a winner."""
        actor = None if action == "callout" else work.own_id
        entry = Entry(0, action, play, target, actor, work.request.at)
        entry = await entries.add(work.tx, work.guild_id, table.channel_id, table.game.id, entry)
        log = (*table.entries, entry)
        if play is not None and target is None:
            state = apply(table.state, play)
        else:
            state = state_of(table.game, log, checked=action != "fix")
            was, now = (
                {e.id for e in plays_that_stand(part).values()} for part in (table.entries, log)
            )
            for changed in (was ^ now) - {entry.id}:
                await entries.set_stands(work.tx, changed, stands=changed in now)
        game = table.game
        work.changed(GameChanged(game.id))
        if table.live and state.winner is not None:
            # A score entered for a sleeping game tells how it ended back then.
            ended = table.active_at if table.asleep(entry.at) else entry.at
            await self._results.record(work, game, _result(game.id, state, ended, source))
            game = replace(game, status="finished")
        return self.keep(work.tx, replace(table, game=game, entries=log, state=state))

    def keep(self, tx: Tx, table: Table) -> Table:
        """Makes this the channel's table once the transaction commits."""

        def remember() -> None:
            live = self._live.get(table.channel_id)
            if table.live:
                self._live[table.channel_id] = _Live(table.game, table.active_at, table)
            elif live and live.game.id == table.game.id:
                del self._live[table.channel_id]

        tx.on_commit.append(remember)
        return table


def _result(game_id: int, state: State, ended: datetime, source: Source) -> Result:
    assert state.winner is not None
    teams = credited_teams(state)
    return Result(game_id, teams, state.winner, state.final_score, ended, source, state.self_sink)


async def is_insider(work: Work, game: Game, players: tuple[int, ...]) -> bool:
    """Whether the asker is one of these players, the game's starter or a commissioner."""
    insiders = work.roster.roots(filter(None, [*players, game.starter]))
    asker = work.roster.member(work.request.member.user_id)
    return (asker is not None and asker.id in insiders) or await work.is_commissioner()


async def check_scorer(work: Work, game: Game, players: tuple[int, ...], scorers: str) -> None:
    if scorers == "players" and not await is_insider(work, game, players):
        raise Refusal(
            "Only this game's players, its starter and commissioners keep score here. Ask one of "
            "them."
        )
