"""The one way that anyone sits down: when a game begins, reopens or wakes, or a substitute comes
on. Nobody is ever in two games that are awake."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.wording import verb
from bot.core.changes import Change, PlayersFreed
from bot.core.hooks import Hooks
from bot.core.house_rules import House
from bot.core.live_games import Tables, is_insider
from bot.core.prompts import Done, Option, Prompt, Question, Tone
from bot.core.result_writer import ResultWriter, edit_choice
from bot.core.table import Table
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.engine import replay
from bot.game.log import EntryAction, last_undoable
from bot.game.rules import HouseRules
from bot.game.state import Play, Teams, Tracking
from bot.storage import games, results
from bot.storage.games import Game


@dataclass(frozen=True)
class Started(Done):
    table: Table


@dataclass(frozen=True)
class TableChangedHands(Change):
    """A game took a table or was thrown away, which changes what the board before it offers."""

    channel_id: int


class AlreadyBegun(Refusal):
    def __init__(self) -> None:
        super().__init__("That game has already begun. Keep its score on the board.")


class TableBusy(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__("A game is already going at this table.")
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
        tracking: Tracking | None = None,
        rules: HouseRules | None = None,
    ) -> Table:
        request, teams = work.request, checked_teams(work, teams)
        players = teams[0] + teams[1]
        await self.check_free(work)
        await self._check_one_seat_each(work, request.channel_id, players)
        rules = rules or self._house.rules_here(request)
        tracking = tracking or await self.usual_tracking(work)
        game = Game(
            id=0,
            guild_id=work.guild_id,
            channel_id=request.channel_id,
            parent_id=request.parent_id,
            status="live",
            started=request.at,
            starter=work.own_id,
            teams=teams,
            rules=rules,
            tracking=tracking,
            odds=odds(teams),
        )
        game = replace(game, id=await games.add(work.tx, game))
        await self._sat_down(work, game, players)
        await self._results.announce(work, game)
        work.changed(TableChangedHands(request.channel_id))
        return self._tables.keep(work.tx, Table(game, (), replay(rules, tracking, teams)))

    async def move(
        self,
        work: Work,
        table: Table,
        action: EntryAction,
        play: Play | None = None,
        target: int | None = None,
    ) -> Table:
        """Logs an entry that may wake a game or change who is in it."""
        after = await self._tables.append(work, table, action, play, target)
        was, now = table.state.players, after.state.players
        came = [player for player in now if player not in was]
        if after.live and (arriving := now if table.asleep(work.request.at) else came):
            await self._check_one_seat_each(work, table.channel_id, arriving)
        if came:
            await self._sat_down(work, table.game, came)
        if came and action != "play":  # a substitution was taken back
            await self._got_up(work, table.game, set(was) - set(now))
        return after

    async def reopen(self, work: Work, table: Table) -> Table:
        """Takes back whatever ended a game. A newer one that has had no play is thrown away."""
        game, roots = table.game, work.roster.roots(table.state.cups)
        await self._check_may_reopen(work, table)
        if newer := await self._tables.in_channel(work.tx, table.channel_id):
            if newer.state.tracking == "result":  # which has no play until it is over
                work.request.check_sure(
                    f"Game {newer.game.id} has the table. Throw it away to reopen game {game.id}?"
                )
            await self.throw_away(work, newer)
        if len(set(roots)) < len(roots):
            raise Refusal("Two of that game's players have been merged since. Unmerge them first.")
        await self._results.reopen(work, game)
        table = replace(table, game=replace(game, status="live"))
        if game.status == "abandoned":
            table = await self._tables.append(work, table, "resume")
        else:
            ending = last_undoable(table.entries)
            assert ending is not None
            table = await self._tables.append(work, table, "undo", target=ending.id)
        await self._check_one_seat_each(work, table.channel_id, table.state.players)
        if game.status == "abandoned":
            await self._sat_down(work, table.game, table.state.players)
            work.changed(TableChangedHands(table.channel_id))
        return table

    async def throw_away(self, work: Work, table: Table) -> Table:
        if not table.begun:
            await self._got_up(work, table.game, table.state.players)
        await games.set_status(work.tx, table.game.id, "abandoned")
        await self._results.announce(work, table.game)
        work.changed(PlayersFreed())
        work.changed(TableChangedHands(table.channel_id))
        table = replace(table, game=replace(table.game, status="abandoned"))
        return await self._tables.append(work, table, "abandon")

    async def check_not_begun(self, work: Work, teams: Teams | None) -> None:
        """For a button that someone else has just tapped. With no `teams`, any game will do."""
        roots = work.roster.roots
        table = await self._tables.in_channel(work.tx, work.request.channel_id)
        if table and (teams is None or [*map(roots, table.game.teams)] == [*map(roots, teams)]):
            raise AlreadyBegun

    async def has_moved_on(self, work: Work, game: Game) -> bool:
        """Whether its table has had a game since. One that was thrown away never happened."""
        later = await games.later_in_channel(work.tx, game)
        return any(other.tracking and other.status != "abandoned" for other in later)

    async def check_free(self, work: Work) -> None:
        if table := await self._tables.in_channel(work.tx, work.request.channel_id):
            raise TableBusy(table)

    async def usual_tracking(self, work: Work) -> Tracking:
        """As this table's last game was kept. A new thread follows its channel."""
        for channel_id in (work.request.channel_id, work.request.room_id):
            if tracking := await games.last_tracking(work.tx, work.guild_id, channel_id):
                return tracking
        return "points"

    async def _check_one_seat_each(
        self, work: Work, channel_id: int, players: Iterable[int]
    ) -> None:
        """Offers to end any other game that they are in. Its channel may be private, so nothing
        is said of where it is or how it stands, and only those with a part in it may end it."""
        wanted, taken = work.roster.roots(players), dict[int, list[int]]()
        for player, game in await self._tables.seats(work):
            if player in wanted and game.channel_id != channel_id:
                taken.setdefault(game.id, []).append(player)
        for game_id, busy in taken.items():
            other = await self._tables.by_id(work, game_id)
            who = f"{work.roster.team_name(busy)} {verb(busy, 'are', 'is')}"
            fact = f"{who} still playing game {game_id}, at another table."
            if not await is_insider(work, other.game, other.state.players):
                raise Refusal(f"{fact} Its players can end it, or bring on a substitute.")
            work.request.choose(
                f"{fact} End that game, with no result?",
                [Option("End that game", None, Tone.DANGER)],
                decline="Leave it be",
            )
            await self.throw_away(work, other)

    async def _check_may_reopen(self, work: Work, table: Table) -> None:
        game = table.game
        newer = await self._tables.in_channel(work.tx, table.channel_id)
        later = await games.later_in_channel(work.tx, game)
        revised = any(v.change != "recorded" for v in await results.versions_of(work.tx, game.id))
        moved_on = any(other.tracking and other.status in ("finished", "void") for other in later)
        late = moved_on or (newer and newer.begun) or table.asleep(work.request.at)
        if revised or (late and game.status != "abandoned"):
            too_late = f"It's too late to reopen game {game.id}. Edit can change its result."
            raise Question(Prompt(too_late, [edit_choice(game.id)]))
        if late:
            await work.require_commissioner("bring a game back this late")
        if newer and newer.begun:
            raise Refusal(f"Game {newer.game.id} has the table. End that one first, and try again.")

    async def _sat_down(self, work: Work, game: Game, players: Iterable[int]) -> None:
        await work.seat(players)
        for hooks in self._hooks:
            await hooks.sat_down(work, game, players)

    async def _got_up(self, work: Work, game: Game, players: Iterable[int]) -> None:
        for hooks in self._hooks:
            await hooks.got_up(work, game, players)
