"""Everything that a board shows, gathered for drawing."""

from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.live_games import Asleep
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.league.cache import LeagueCache
from bot.league.logic.rating_report import RatingReport
from bot.league.logic.ratings import Stake
from bot.queue.lineups import Lineups
from bot.queue.queues import Queues
from bot.storage import games, results


@dataclass(frozen=True, slots=True)
class Board:
    table: Table
    roster: Roster
    queue: list[tuple[int, ...]]
    result: Result | None = None
    report: RatingReport | None = None
    stakes: dict[int, Stake] | None = None  # only before the first play of a rated game
    awaits_ratings: bool = False  # those two are missing while a long history is replayed
    losers_to_queue: tuple[int, ...] = ()  # if they have just lost, and have nowhere to be
    moved_on: bool = False  # its table has had another game since
    disputed: bool = False


class Boards(Service):
    def __init__(self, core: Core, leagues: LeagueCache, queues: Queues, lineups: Lineups) -> None:
        super().__init__(core)
        self._leagues, self._queues, self._lineups = leagues, queues, lineups

    async def of(self, request: Request, game_id: int) -> Board:
        """That game's board as it is now."""
        board = self._from_memory(request, game_id)
        if board is None:
            async with self._store.transaction(request) as work:
                board = await self._board(work, await self._tables.by_id(work, game_id))
                if board.table.game.status == "finished":
                    board = await self._with_result(work, board)
                elif board.table.game.status == "void":
                    latest = (await results.versions_of(work.tx, game_id))[-1]
                    board = replace(board, disputed=latest.change == "disputed")
        table = board.table
        has_stakes = table.live and table.state.rules.rated and not table.begun
        if not (board.result or has_stakes):
            return board
        league = await self._leagues.get(request.guild_id)
        if league is None:
            return replace(board, awaits_ratings=True)
        if board.result:
            return replace(board, report=league.rating_report(board.result))
        if table.game.odds is None:  # it began while a long history was being replayed
            table = replace(table, game=replace(table.game, odds=league.odds(table.game.teams)))
        return replace(board, table=table, stakes=league.stakes(table.state.teams))

    async def wait_for_ratings(self, request: Request) -> None:
        await self._leagues.get(request.guild_id)

    async def is_on_a_board(self, request: Request, game_id: int) -> bool:
        if (table := self._tables.in_memory(request.channel_id)) and table.game.id == game_id:
            return True
        async with self._store.transaction(request) as work:
            game = await games.get(work.tx, work.guild_id, game_id)
            return game is not None and game.tracking is not None

    async def showing_queue(self, request: Request) -> list[int]:
        """The games whose boards name who is next in this room, or did until just now."""
        async with self._store.transaction(request) as work:
            tables = (await self._lineups.room(work)).games.values()
        recent = (game for played in tables for game in played[:2] if game.on_board)
        return [g.id for g in recent if g.status == "live" or request.at - g.at < NIGHT_GAP]

    def awake(self, request: Request) -> list[int]:
        """The server's games that are being played."""
        return [game.id for game in self._tables.awake_games(request.guild_id, request.at)]

    async def playable(self, request: Request, game_id: int, *, or_asleep: bool = False) -> Board:
        """For a menu, which should refuse before it opens rather than after."""
        async with self._store.transaction(request) as work:
            table = await self._tables.by_id(work, game_id)
            if not table.live:
                raise Refusal("That game is over. /game start begins a new one.")
            if table.asleep(request.at) and not or_asleep:
                raise Asleep(table)
            return await self._board(work, table)

    async def live(self, request: Request) -> Board | None:
        async with self._store.transaction(request) as work:
            table = await self._tables.in_channel(work.tx, request.channel_id)
            return await self._board(work, table) if table else None

    async def here(
        self, request: Request, *, or_asleep: bool = False, or_last: bool = False
    ) -> Board:
        async with self._store.transaction(request) as work:
            table = await (self._tables.here_or_last if or_last else self._tables.here)(work)
            if table.live and table.asleep(request.at) and not or_asleep:
                raise Asleep(table)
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
        return Board(table, work.roster, await self._lineups.waiting_for(work, table))

    def _from_memory(self, request: Request, game_id: int) -> Board | None:
        """A live board with nobody waiting, so that a tap needn't wait in line a second time."""
        table = self._tables.in_memory(request.channel_id)
        roster = self._store.known_roster(request.guild_id)
        if table and roster and (table.game.id, table.game.guild_id) == (game_id, request.guild_id):
            waiting = self._queues.places(request.room_id, request.at, roster)
            return None if waiting else Board(table, roster, [])
        return None

    async def _with_result(self, work: Work, board: Board) -> Board:
        table = board.table
        result = (await results.versions_of(work.tx, table.game.id))[-1].result
        losers = work.roster.roots(table.sides(result)[1])
        (latest,) = await games.latest_on_table(work.tx, work.guild_id, table.channel_id)
        moved_on = latest.id != table.game.id and latest.status != "abandoned"
        board = replace(board, result=result, moved_on=moved_on)
        if table.match or work.request.at - result.ended >= NIGHT_GAP:
            return board
        busy = await self._lineups.busy(work.at_table(table.channel_id, table.game.parent_id))
        free = tuple(p for p in losers if p not in busy and not work.roster[p].erased)
        return replace(board, losers_to_queue=free)
