"""Each channel's queue, held in memory, and how it follows the games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.changes import Change
from bot.core.hooks import Hooks
from bot.core.prompts import Choice, action_id
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.queue import logic
from bot.queue.logic import PlaceInLine, Places, Queue, Team
from bot.storage import drafts, queue
from bot.storage.connection import Tx
from bot.storage.games import Game

_LOST = "queue"  # the kind of draft that holds the line as it was


@dataclass(frozen=True)
class QueueChanged(Change):
    """While people wait, something changed that decides who plays next or how they are named."""

    room_id: int


class Queues(Hooks):
    def __init__(self) -> None:
        self._queues: dict[int, Queue] = {}

    async def load(self, tx: Tx) -> None:
        self._queues = await queue.all_queues(tx)

    def places(self, room_id: int, now: datetime, roster: Roster) -> Places:
        """Tonight's line, under the ids as named. Merged players count once, and erased ones go."""
        known, met = self._queues.get(room_id), set[int]()
        places = []
        for place in known.tonight(now) if known else ():
            players = {roster.root(player): player for player in place.players}
            staying = [p for root, p in players.items() if root not in met and not roster[p].erased]
            met.update(players)
            if staying:
                places.append(place._replace(players=tuple(staying)))
        return tuple(places)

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

    async def game_changed(self, work: Work, game: Game) -> None:
        """That changes who is next at its table, and who is free for the server's other queues."""
        for room_id in await queue.rooms(work.tx, work.guild_id):
            places = self.places(room_id, work.request.at, work.roster)
            players = as_queued(work.roster, places, game.teams[0] + game.teams[1])
            its_own = room_id == (game.parent_id or game.channel_id)
            if places and (its_own or logic.only(places, players)):
                work.changed(QueueChanged(room_id))

    async def sat_down(self, work: Work, game: Game, players: Iterable[int]) -> None:
        """Players in a game leave the line."""
        if game.channel_id:
            work = work.at_table(game.channel_id, game.parent_id)
            seated = as_queued(work.roster, self.here(work), players)
            if taken := logic.only(self.here(work), seated):
                await queue.add_taken(work.tx, work.guild_id, game.id, taken, work.request.at)
                await self.save(work, logic.without(self.here(work), seated))

    async def got_up(self, work: Work, game: Game, players: Iterable[int]) -> None:
        """A game or a substitution was a mistake, so its players get their places back."""
        if game.channel_id:
            work = work.at_table(game.channel_id, game.parent_id)
            taken = await queue.taken_by(work.tx, game.id, since=work.request.at - NIGHT_GAP)
            places = self.here(work)
            back = set(as_queued(work.roster, taken, players))
            back -= set(as_queued(work.roster, taken, logic.waiting(places)))
            await self.save(work, (*logic.only(taken, back), *places))


def asker_of(work: Work) -> int:
    """A visitor is known only by their phone."""
    return (work.request.phone or 0) if work.request.user_id is None else work.own_id


async def undo_choice(work: Work, before: Places, players: Team) -> Choice:
    """For players who have just lost their places."""
    request = work.request
    saved = [request.room_id, request.at.timestamp(), asker_of(work), players, before]
    draft = await drafts.add(work.tx, work.guild_id, _LOST, None, saved, request.at)
    return Choice("Undo", action_id("queue-undo", draft))


async def take_lost_places(work: Work, draft: int) -> tuple[Places, Team]:
    """What `undo_choice` was given. It can be taken once, and by a visitor only if theirs."""
    request = work.request
    if saved := await drafts.get(work.tx, work.guild_id, _LOST, draft):
        room_id, at, asker, players, before = saved
        tonight = request.at.timestamp() - at < NIGHT_GAP.total_seconds()
        if tonight and room_id == request.room_id and (request.user_id or asker == asker_of(work)):
            await drafts.remove(work.tx, draft)
            return tuple(PlaceInLine(tuple(team), *rest) for team, *rest in before), tuple(players)
    raise Refusal("That is undone already, or too old to undo. Queue has the order.")


def as_queued(roster: Roster, places: Places, players: Iterable[int]) -> Team:
    """Those of them who are waiting take the ids that they wait under."""
    return tuple(roster.known_as(player, logic.waiting(places)) for player in players)
