"""Everything that a board shows, gathered for drawing."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Protocol

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.rating_changes import RatingReport
from bot.league.stats import odds_line
from bot.play.menus import check_awake
from bot.queue.lineups import Lineups
from bot.queue.queues import Queues
from bot.storage import games, results

_LOOK_BACK = 4  # games


class Storyteller(Protocol):
    async def line(
        self, guild_id: int, result: Result, roster: Roster, table: Table | None = None
    ) -> str | None:
        """What is worth saying about a result. Give `table` only if its plays may be told."""

    async def at_stake(self, request: Request, table: Table, roster: Roster) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Board:
    table: Table
    roster: Roster
    queue: list[tuple[int, ...]]
    asleep: bool = False
    odds: str | None = None  # in words, before the first play, once they mean something
    result: Result | None = None
    report: RatingReport | None = None
    moved_on: bool = False  # its table has had another game since
    disputed: bool = False
    story: str | None = None  # what is at stake, or the line on its result


class Boards(Service):
    def __init__(
        self,
        core: Core,
        leagues: LeagueCache,
        queues: Queues,
        lineups: Lineups,
        stories: Storyteller,
    ) -> None:
        super().__init__(core)
        self._stories = stories
        self._leagues, self._queues, self._lineups = leagues, queues, lineups

    async def of(self, request: Request, game_id: int) -> Board:
        """That game's board as it is now."""
        board = self._from_memory(request, game_id)
        if board is None:
            async with self._store.transaction(request) as work:
                board = await self._board(work, await self._tables.by_id(work, game_id))
                if not board.table.live:
                    board = await self._with_its_end(work, board)
        table = board.table
        if board.result:
            league = await self._leagues.get(request.guild_id)
            line = await self._stories.line(request.guild_id, board.result, board.roster, table)
            return replace(board, report=league.rating_report(board.result), story=line)
        if table.live and (stake := await self._stories.at_stake(request, table, board.roster)):
            board = replace(board, story=stake)
        if table.live and not table.begun:
            league = await self._leagues.get(request.guild_id)
            return replace(board, odds=odds_line(league, table.state.teams, board.roster))
        return board

    def is_current(self, table: Table) -> bool:
        return self._tables.in_memory(table.channel_id) is table

    async def is_on_a_board(self, request: Request, game_id: int) -> bool:
        if (table := self._tables.in_memory(request.channel_id)) and table.game.id == game_id:
            return True
        async with self._store.transaction(request) as work:
            game = await games.get(work.tx, work.guild_id, game_id)
            return game is not None and game.tracking is not None

    async def last_ended(self, request: Request, channel_id: int) -> list[int]:
        """The games whose boards offer what comes next at that table, or did until just now."""
        async with self._store.transaction(request) as work:
            latest = await games.latest_on_table(work.tx, work.guild_id, channel_id, _LOOK_BACK)
        ended = [game for game in latest if game.status != "live"]
        thrown_away = len([*takewhile(lambda game: game.status == "abandoned", ended)])
        return [game.id for game in ended[: thrown_away + 1]]

    async def showing_queue(self, request: Request) -> list[int]:
        """The games whose boards name who is next in this room, or did until just now."""
        async with self._store.transaction(request) as work:
            tables = (await self._lineups.room(work)).games.values()
        recent = (game for played in tables for game in played[:2] if game.on_board)
        return [g.id for g in recent if g.status == "live" or request.at - g.at < NIGHT_GAP]

    def awake(self, request: Request) -> list[int]:
        """The server's games that are being played."""
        return [game.id for game in self._tables.awake_games(request.guild_id, request.at)]

    async def playable(
        self, request: Request, game_id: int, *, or_asleep: bool = False
    ) -> tuple[Table, Roster]:
        """For a menu, which should refuse before it opens rather than after."""
        async with self._store.transaction(request) as work:
            table = await self._tables.by_id(work, game_id)
        if not table.live:
            raise Refusal("That game is over. Undo reopens it, and Edit changes its result.")
        if not or_asleep:
            check_awake(table, work.roster, request.at)
        return table, work.roster

    async def live(self, request: Request) -> Board | None:
        async with self._store.transaction(request) as work:
            table = await self._tables.in_channel(work.tx, request.channel_id)
            return await self._board(work, table) if table else None

    async def here(self, request: Request, *, or_last: bool = False) -> Board:
        async with self._store.transaction(request) as work:
            table = await (self._tables.here_or_last if or_last else self._tables.here)(work)
            return await self._board(work, table)

    async def moved(self, request: Request, game_id: int, message_id: int) -> int | None:
        """Notes the board's new message, and gives the one that it replaces."""
        async with self._store.best_effort_write(request) as work:
            table = await self._tables.by_id(work, game_id)
            await games.set_board(work.tx, game_id, message_id)
            self._tables.keep(
                work.tx, replace(table, game=replace(table.game, board_id=message_id))
            )
            return table.game.board_id
        return None

    async def _board(self, work: Work, table: Table) -> Board:
        waiting = await self._lineups.waiting_for(work, table)
        return Board(table, work.roster, waiting, table.asleep(work.request.at))

    def _from_memory(self, request: Request, game_id: int) -> Board | None:
        """A live board with nobody waiting, so that a tap needn't wait in line a second time."""
        table = self._tables.in_memory(request.channel_id)
        roster = self._store.known_roster(request.guild_id)
        if table and roster and (table.game.id, table.game.guild_id) == (game_id, request.guild_id):
            waiting = self._queues.places(request.room_id, request.at, roster)
            return None if waiting else Board(table, roster, [], table.asleep(request.at))
        return None

    async def _with_its_end(self, work: Work, board: Board) -> Board:
        game = board.table.game
        board = replace(board, moved_on=await self._seating.has_moved_on(work, game))
        if game.status == "abandoned":
            return board
        version = (await results.versions_of(work.tx, game.id))[-1]
        if game.status == "void":
            return replace(board, disputed=version.change == "disputed")
        return replace(board, result=version.result)
