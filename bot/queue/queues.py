"""Joining and leaving a channel's queue."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.changes import Change
from bot.core.hooks import Hooks
from bot.core.names import ME, Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.typed_names import among, players_in, split_names
from bot.core.unit_of_work import Store, Work
from bot.game.state import MAX_TEAM
from bot.queue import logic as line
from bot.queue.logic import MAX_WAITING, Place, Places, Queue
from bot.storage import queue
from bot.storage.connection import Tx
from bot.storage.games import Game


@dataclass(frozen=True)
class QueueChanged(Change):
    """While people wait, something changed that decides who plays next or how they are named."""

    room_id: int


class Waiting(NamedTuple):
    places: Places
    roster: Roster
    moved: tuple[int, ...] = ()  # who just joined or left


class Queues(Hooks):
    def __init__(self, store: Store) -> None:
        self._store = store
        self._queues: dict[int, Queue] = {}

    async def load(self, tx: Tx) -> None:
        self._queues = await queue.all_queues(tx)

    def places(self, room_id: int, now: datetime, roster: Roster) -> Places:
        """Tonight's line, with merged players counted once and erased ones gone."""
        known = self._queues.get(room_id)
        places: Places = ()
        for place in known.tonight(now) if known else ():
            players = dict.fromkeys(roster.roots(place.players))
            gone = [*line.waiting(places), *(p for p in players if roster[p].erased)]
            places += line.without((place._replace(players=tuple(players)),), gone)
        return places

    def here(self, work: Work) -> Places:
        return self.places(work.request.room_id, work.request.at, work.roster)

    async def save(self, work: Work, places: Places, *, touch: bool = False) -> None:
        """`touch` keeps the night going even if nothing has changed."""
        room_id, now, before = work.request.room_id, work.request.at, self.here(work)
        if places == before and not touch:
            return
        await queue.save(work.tx, work.guild_id, room_id, places, now)
        # At once, since this transaction may read it again.
        undo = {room_id: self._queues.get(room_id, Queue((), now))}
        work.tx.on_rollback.insert(0, lambda: self._queues.update(undo))
        self._queues[room_id] = Queue(places, now)
        if places != before:
            work.changed(QueueChanged(room_id))

    async def show(self, request: Request) -> Waiting:
        async with self._store.transaction(request) as work:
            return Waiting(self.here(work), work.roster)

    async def join(self, request: Request, names: Names | None) -> Waiting:
        async with self._store.once_per_event(request) as work:
            players, places = await players_in(work, names or ME), self.here(work)
            if len(players) > MAX_TEAM:
                raise Refusal("Join alone or as a pair. Name one or two players at a time.")
            visitor = request.user_id is None
            for place in places:
                # A single may still bring a partner; both then go to the back.
                pairs_up = set(place.players) < set(players) and not visitor
                if set(place.players) & set(players) and not pairs_up:
                    name = work.roster.team_name(p for p in players if p in place.players)
                    raise Refusal(f"Already in the queue: {name}. /queue show has the order.")
            added_by = players[0] if visitor else work.actor
            places = (*line.without(places, players), Place(players, added_by))
            if len(line.waiting(places)) > MAX_WAITING:
                raise Refusal(f"The queue holds {MAX_WAITING} players. Join after the next game.")
            await work.seat(players)
            await self.save(work, places)
            return Waiting(places, work.roster, players)

    async def leave(self, request: Request, names: Names | None) -> Waiting:
        async with self._store.once_per_event(request) as work:
            places = self.here(work)
            waiting = line.waiting(places)
            if not waiting or (names is None and work.actor not in waiting):
                raise Refusal(
                    "You aren't in the queue. To take a guest out, name them in /queue leave."
                )
            leaving = split_names(work.roster, names or ME)
            players = tuple(among(work, name, waiting, "in the queue") for name in leaving)
            for place in places:
                members = [p for p in place.players if p in players and not work.roster[p].guest]
                if not members:
                    continue
                if request.user_id is None:
                    raise Refusal(
                        f"{work.roster.name(members[0])} is in the Discord server, so only they "
                        "can leave, from Discord."
                    )
                if work.actor not in (*place.players, work.roster.root(place.added_by)):
                    await work.require_commissioner("take another member out of the queue")
            places = line.without(places, players)
            await self.save(work, places)
            return Waiting(places, work.roster, players)

    async def rooms(self, request: Request) -> list[int]:
        """The server's channels that have a queue."""
        async with self._store.transaction(request) as work:
            return await queue.rooms(work.tx, work.guild_id)

    async def game_changed(self, work: Work, game: Game) -> None:
        """A game began or ended, which changes who is next if anyone is waiting."""
        room_id = game.parent_id or game.channel_id
        if room_id and self.places(room_id, work.request.at, work.roster):
            work.changed(QueueChanged(room_id))

    async def sat_down(self, work: Work, game: Game, players: Iterable[int]) -> None:
        """Players in a game leave the line."""
        if game.channel_id:
            work, seated = (
                work.at_table(game.channel_id, game.parent_id),
                work.roster.roots(players),
            )
            if taken := line.only(self.here(work), seated):
                await queue.add_taken(work.tx, work.guild_id, game.id, taken, work.request.at)
                await self.save(work, line.without(self.here(work), seated))

    async def got_up(self, work: Work, game: Game, players: Iterable[int]) -> None:
        """A game or a substitution was a mistake, so its players get their places back."""
        if game.channel_id:
            work = work.at_table(game.channel_id, game.parent_id)
            taken = await queue.taken_by(work.tx, game.id, since=work.request.at - NIGHT_GAP)
            places = self.here(work)
            back = set(players) - set(line.waiting(places))
            await self.save(work, (*line.only(taken, back), *places))
