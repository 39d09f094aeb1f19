"""Joining and leaving a channel's queue."""

from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.names import ME, Names
from bot.core.prompts import Choice
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.typed_names import among, players_in, split_names
from bot.core.unit_of_work import Work
from bot.game.state import MAX_TEAM
from bot.queue import logic
from bot.queue.lineups import Lineups
from bot.queue.logic import MAX_WAITING, PlaceInLine, Places, Team
from bot.queue.queues import Queues, as_queued, asker_of, take_lost_places, undo_choice
from bot.storage import queue


class Waiting(NamedTuple):
    teams: list[Team]  # in the order that they would be called
    team_size: int
    roster: Roster
    moved: Team = ()  # who just joined or left

    @property
    def players(self) -> list[int]:
        return [player for team in self.teams for player in team]

    def has(self, player: int | None) -> bool:
        return player in self.roster.roots(self.players)


class Joinable(NamedTuple):
    """Whom the queue's menu can offer."""

    waiting: Waiting
    asker: int | None
    asker_is_free: bool
    free: list[int]  # neither in line nor at a table, or in line without a partner
    losers: Team  # of this table's last game, if both are free
    may_start: bool


class Joining(Service):
    def __init__(self, core: Core, queues: Queues, lineups: Lineups) -> None:
        super().__init__(core)
        self._queues, self._lineups = queues, lineups

    async def show(self, request: Request) -> Waiting:
        async with self._store.transaction(request) as work:
            return await self._waiting(work)

    async def joinable(self, request: Request) -> Joinable:
        async with self._store.transaction(request) as work:
            waiting, room = await self._waiting(work), await self._lineups.room(work)
            busy, asker = await self._lineups.busy(work), work.roster.member(request.user_id)
            roots = work.roster.roots
            alone = set(roots(team[0] for team in waiting.teams if len(team) < waiting.team_size))
            losers = await self._lineups.losers(work, room)
            table_is_free = await self._tables.in_channel(work.tx, request.channel_id) is None
            known = (p.id for p in work.roster.current())
            shown = (p for p in known if request.in_sight is None or p in request.in_sight)
            return Joinable(
                waiting,
                asker.id if asker else None,
                asker is None or asker.id not in busy,
                [player for player in shown if player not in busy - alone],
                losers if busy.isdisjoint(roots(losers)) else (),
                table_is_free and await self._lineups.matchup(work, room) is not None,
            )

    async def rooms(self, request: Request) -> list[int]:
        """The server's channels that have a queue."""
        async with self._store.transaction(request) as work:
            return await queue.rooms(work.tx, work.guild_id)

    async def join(self, request: Request, names: Names | None) -> Waiting:
        async with self._store.once_per_event(request) as work:
            players, places = await players_in(work, names or ME), self._queues.here(work)
            if len(players) > MAX_TEAM:
                raise Refusal("Join alone or as a pair. Name one or two players at a time.")
            added_by, players = asker_of(work), as_queued(work.roster, places, players)
            for place in places:
                both = [player for player in players if player in place.players]
                may_pair = request.user_id is not None or place.added_by == added_by
                if both and not (may_pair and len(place.players) < len(players)):
                    raise Refusal(f"Already in the queue: {work.roster.team_name(both)}.")
            await work.seat(players)
            return await self._admit(
                work, logic.joined(places, PlaceInLine(players, added_by)), players
            )

    async def give_back(self, request: Request, draft: int) -> Waiting:
        """Undoes a leaving or a skip."""
        async with self._store.once_per_event(request) as work:
            before, lost = await take_lost_places(work, draft)
            roster, places = work.roster, self._queues.here(work)
            gone = {player for player, _ in await self._tables.seats(work)} | roster.erased()
            players = tuple(player for player in lost if roster.root(player) not in gone)
            if not players:
                raise Refusal("They have sat down to a game since, so nothing was done.")
            return await self._admit(work, logic.put_back(places, before, players), players)

    async def leave(self, request: Request, names: Names | None) -> tuple[Waiting, Choice]:
        """Also gives the choice that undoes it."""
        async with self._store.once_per_event(request) as work:
            places = self._queues.here(work)
            waiting = logic.waiting(places)
            if not waiting or (names is None and work.actor not in work.roster.roots(waiting)):
                raise Refusal("You aren't in the queue. To take someone else out, name them.")
            leaving = split_names(work.roster, names or ME)
            players = tuple(among(work, name, waiting, "in the queue") for name in leaving)
            for place in places:
                for player in set(players) & set(place.players):
                    await _check_may_take_out(work, player, place)
            await self._queues.save(work, logic.without(places, players))
            return await self._waiting(work, players), await undo_choice(work, places, players)

    async def _admit(self, work: Work, places: Places, players: Team) -> Waiting:
        if len(logic.waiting(places)) > MAX_WAITING:
            raise Refusal(f"The queue holds {MAX_WAITING} players. Join after the next game.")
        await self._queues.save(work, places)
        return await self._waiting(work, players)

    async def _waiting(self, work: Work, moved: Team = ()) -> Waiting:
        room = await self._lineups.room(work)
        size = await self._lineups.team_size(work, room)
        return Waiting(logic.in_order(room.places, size), size, work.roster, moved)


async def _check_may_take_out(work: Work, player: int, place: PlaceInLine) -> None:
    if work.request.user_id is None:
        if place.added_by != asker_of(work):
            name = work.roster.name(player)
            raise Refusal(f"{name} didn't join from this phone. Ask whoever keeps the score.")
    elif not work.roster[player].guest:
        allowed = [p for p in (*place.players, place.added_by) if p in work.roster.rows]
        if work.actor not in work.roster.roots(allowed):
            await work.require_commissioner("take another member out of the queue")
