"""The one way that a game begins, and the checks on its table and its players."""

from collections.abc import Callable
from dataclasses import replace

from bot.common.errors import Refusal
from bot.core.hooks import Hooks
from bot.core.house_rules import House
from bot.core.live_games import Tables
from bot.core.result_writer import ResultWriter
from bot.core.table import Table
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.engine import replay
from bot.game.rules import HouseRules
from bot.game.state import Teams, Tracking
from bot.storage import games
from bot.storage.games import Game


class AlreadyBegun(Refusal):
    def __init__(self) -> None:
        super().__init__("That game has already begun. Keep its score on the board.")


class TableBusy(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__("A game is already going in this channel.")
        self.table = table


class Seating:
    def __init__(
        self, tables: Tables, house: House, results: ResultWriter, hooks: list[Hooks]
    ) -> None:
        self._tables, self._house, self._results, self._hooks = tables, house, results, hooks

    async def begin(
        self,
        work: Work,
        odds: Callable[[Teams], float],
        teams: Teams,
        tracking: Tracking,
        rules: HouseRules | None = None,
    ) -> Table:
        request, teams = work.request, checked_teams(work, teams)
        await self.check_free(work)
        rules = rules or self._house.rules_here(request)
        game = Game(
            id=0,
            guild_id=work.guild_id,
            channel_id=request.channel_id,
            parent_id=request.parent_id,
            status="live",
            started=request.at,
            starter=work.actor,
            teams=teams,
            rules=rules,
            tracking=tracking,
            odds=odds(teams),
        )
        game = replace(game, id=await games.add(work.tx, game))
        for hooks in self._hooks:
            await hooks.sat_down(work, game, teams[0] + teams[1])
        await self._results.announce(work, game)
        await work.seat(teams[0] + teams[1])
        return self._tables.keep(work.tx, Table(game, (), replay(rules, tracking, teams)))

    async def check_not_begun(self, work: Work, teams: Teams | None) -> None:
        """For a button that someone else has just tapped. With no `teams`, any game will do."""
        table, roots = (
            await self._tables.in_channel(work.tx, work.request.channel_id),
            work.roster.roots,
        )
        if table and (teams is None or [*map(roots, table.game.teams)] == [*map(roots, teams)]):
            raise AlreadyBegun

    async def check_free(self, work: Work) -> None:
        if table := await self._tables.in_channel(work.tx, work.request.channel_id):
            raise TableBusy(table)

    async def usual_tracking(self, work: Work) -> Tracking:
        """As this table's last game was kept. A new thread follows its channel."""
        for channel_id in (work.request.channel_id, work.request.room_id):
            if tracking := await games.last_tracking(work.tx, work.guild_id, channel_id):
                return tracking
        return "points"
