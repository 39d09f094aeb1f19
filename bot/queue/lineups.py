"""Who holds a table, and who would play there next. Boards and cards all read it from here."""

from dataclasses import dataclass
from datetime import timedelta

from bot.common.when import NIGHT_GAP
from bot.core.house_rules import House
from bot.core.live_games import Tables
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.state import MAX_TEAM, Teams
from bot.queue import logic
from bot.queue.logic import Places, Team
from bot.queue.queues import Queues, as_queued
from bot.storage import queue, results
from bot.storage.queue import RecentGame

# After this, nobody is called to a table unless they ask from there: its players may have gone.
_LEFT_IDLE = timedelta(minutes=30)


@dataclass(frozen=True)
class Matchup:
    after: int | None  # the game just played at this table
    teams: Teams
    from_queue: list[Team]
    others_wait: bool  # so a team that isn't there can be skipped
    capped: Team = ()  # winners who have had their run
    instead: Teams | None = None  # the game if the winners step off


@dataclass
class Room:
    games: dict[int, list[RecentGame]]  # by channel, newest first
    in_use: list[RecentGame]  # the last game of each table that people are still at
    places: Places

    def last_game(self, channel_id: int) -> RecentGame | None:
        return next(iter(self.games.get(channel_id, ())), None)


class Lineups:
    def __init__(self, tables: Tables, house: House, queues: Queues) -> None:
        self._tables, self._house, self._queues = tables, house, queues

    async def room(self, work: Work) -> Room:
        request, games = work.request, dict[int, list[RecentGame]]()
        since = request.at - timedelta(days=1)
        for game in await queue.recent_games(work.tx, work.guild_id, request.room_id, since):
            games.setdefault(game.channel_id, []).append(game)
        in_use = [
            last
            for channel_id, (last, *_) in games.items()
            if last.status == "live"
            or request.at - last.at
            < (NIGHT_GAP if channel_id == request.channel_id else _LEFT_IDLE)
        ]
        places = logic.released(self._queues.here(work), still_called={game.id for game in in_use})
        return Room(games, in_use, places)

    async def matchup(self, work: Work, room: Room, *, winners_off: bool = False) -> Matchup | None:
        """The next game at the table that `work` is about."""
        last = room.last_game(work.request.channel_id)
        after = last.id if last else None
        winners, capped = ((), False) if winners_off else await self.holders(work, room)
        size = len(winners) or MAX_TEAM
        waiting = await self._challengers(work, room, after, winners, size)
        teams = [team for team in waiting if len(team) >= size]
        two_waiting = (teams[0], teams[1]) if len(teams) > 1 else None
        if two_waiting and (capped or not winners):
            return Matchup(after, two_waiting, teams[:2], len(teams) > 2, capped=winners)
        if winners and teams:
            other = await self.matchup(work, room, winners_off=True) if two_waiting else None
            instead = other.teams if other else None
            return Matchup(after, (winners, teams[0]), teams[:1], len(teams) > 1, instead=instead)
        return None

    async def waiting_for(self, work: Work, table: Table) -> list[Team]:
        """The teams in the order that they would be called to a game's table."""
        work = work.at_table(table.channel_id, table.game.parent_id)
        if not self._queues.here(work):
            return []
        room = await self.room(work)
        if table.live:
            size = max(map(len, table.state.teams))
            return await self._challengers(work, room, table.game.id, (), size)
        last = room.last_game(table.channel_id)
        if last is None or last.id != table.game.id:
            return []
        winners, _ = await self.holders(work, room)
        return await self._challengers(work, room, last.id, winners, len(winners) or MAX_TEAM)

    async def busy(self, work: Work) -> set[int]:
        """Who is in the room's queue, is playing anywhere, or holds this table as its winner."""
        room = await self.room(work)
        holders, capped = await self.holders(work, room)
        last = room.last_game(work.request.channel_id)
        staying = holders if last and last.status != "live" and not capped else ()
        seated = (player for player, _ in await self._tables.seats(work))
        return set(work.roster.roots([*logic.waiting(room.places), *seated, *staying]))

    async def team_size(self, work: Work, room: Room) -> int:
        """One, if this table is playing one against one."""
        if table := await self._tables.in_channel(work.tx, work.request.channel_id):
            return max(map(len, table.state.teams))
        return len((await self.holders(work, room))[0]) or MAX_TEAM

    async def losers(self, work: Work, room: Room) -> Team:
        """Of this table's last game, if that was tonight."""
        last = room.last_game(work.request.channel_id)
        if last is None or last.status != "finished" or work.request.at - last.at >= NIGHT_GAP:
            return ()
        _, losers = await self._sides(work, last)
        return () if any(work.roster[player].erased for player in losers) else losers

    async def _challengers(
        self, work: Work, room: Room, after: int | None, winners: Team, size: int
    ) -> list[Team]:
        busy = as_queued(work.roster, room.places, {*await self._playing_elsewhere(work), *winners})
        return logic.challengers(room.places, after, busy, size)

    async def holders(self, work: Work, room: Room) -> tuple[Team, bool]:
        """The winners who stay on, and whether they have reached the cap. A game that was thrown
        away never happened. One that was voided did, and has left the table to nobody."""
        cap, since = self._house.rules_here(work.request).winners_stay, work.request.at
        roots, run = work.roster.roots, list[Team]()
        for game in room.games.get(work.request.channel_id, ()):
            if game.status in ("live", "abandoned"):
                continue
            if game.status == "void" or since - game.at >= NIGHT_GAP:
                break
            winners, _ = await self._sides(work, game)
            if run and not set(roots(winners)) & set(roots(run[-1])):
                break
            run.append(winners)
            since = game.at
            if len(run) >= cap:
                break
        gone = await self._playing_elsewhere(work) | work.roster.erased()
        if not run or not gone.isdisjoint(roots(run[0])):
            return (), False
        return run[0], 0 < cap <= len(run)

    async def _sides(self, work: Work, game: RecentGame) -> Teams:
        """The winners and the losers. On a board, a substitute who finished is one of them."""
        result = (await results.versions_of(work.tx, game.id))[-1].result
        if game.on_board:
            return (await self._tables.by_id(work, game.id)).sides(result)
        return result.winners, result.losers

    async def _playing_elsewhere(self, work: Work) -> set[int]:
        seats = await self._tables.seats(work)
        return {player for player, game in seats if game.channel_id != work.request.channel_id}
