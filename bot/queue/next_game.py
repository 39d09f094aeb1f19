"""Who plays next at a table: calling them, skipping them and starting their game."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.common.errors import Refusal
from bot.core.live_games import check_scorer
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.state import Teams
from bot.league.cache import LeagueCache
from bot.queue import logic as line
from bot.queue.lineups import Lineups, Matchup, Room
from bot.queue.queues import Queues
from bot.storage import games, rooms

CardKind = Literal["next-game", "queue"]


class Call(NamedTuple):
    matchup: Matchup
    newly_called: tuple[int, ...]


class NextGame(Service):
    def __init__(self, core: Core, leagues: LeagueCache, queues: Queues, lineups: Lineups) -> None:
        super().__init__(core)
        self._leagues, self._queues, self._lineups = leagues, queues, lineups

    async def call(self, request: Request) -> dict[int, Call]:
        """The next game of each free table in the room, by channel. Its teams are marked as
        called, so that they are told only once, and to one table."""
        calls = {}
        async with self._store.best_effort_write(request) as work:
            room = await self._lineups.room(work)
            for last in reversed(room.in_use):
                if last.status not in ("finished", "void") or last.is_match:
                    continue
                there = work.in_room(last.channel_id)
                if matchup := await self._lineups.matchup(there, room):
                    players = sum(matchup.from_queue, ())
                    told = [p for at in room.places if at.called_for == last.id for p in at.players]
                    room.places = line.called(room.places, players, last.id)
                    calls[last.channel_id] = Call(
                        matchup, tuple(p for p in players if p not in told)
                    )
            await self._queues.save(work, room.places, touch=bool(calls))
        return calls

    async def skip(self, request: Request, after: int | None, team: int | None) -> tuple[int, ...]:
        """Sends a team, known by one of its players, to the back, and gives that team."""
        async with self._store.once_per_event(request) as work:
            room = await self._room_as_promised(work, after)
            matchup = await self._lineups.matchup(work, room)
            teams = matchup.from_queue if matchup else line.teams(room.places)
            skipped = next((t for t in teams if team is None or team in t), None)
            if skipped is None:
                raise Refusal("That team isn't next any more. /queue show has the order.")
            rest = line.without(room.places, skipped)
            room.places = (*rest, line.Place(skipped, work.actor))
            following = await self._lineups.matchup(work, room)
            if following and skipped in following.from_queue:  # and has just been told
                room.places = (*rest, line.Place(skipped, work.actor, following.after))
            await self._queues.save(work, room.places)
            if after is not None:
                await _set_card(work, "next-game", None)
            return skipped

    async def start(
        self,
        request: Request,
        after: int | None = None,
        promised: Teams | None = None,
        *,
        winners_off: bool = False,
    ) -> Table:
        """A button gives the last game that it was drawn `after`, and the teams that it names."""
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            if promised:
                await self._seating.check_not_begun(work, promised)
            room = await self._room_as_promised(work, after)
            await self._seating.check_free(work)
            # A team that another table called but hasn't started may take this one instead.
            anyone = replace(room, places=line.released(room.places, still_called=()))
            matchup = await self._lineups.matchup(work, room, winners_off=winners_off)
            matchup = matchup or await self._lineups.matchup(work, anyone, winners_off=winners_off)
            if matchup is None:
                raise Refusal("Not enough players are waiting for a game. /queue join adds them.")
            if promised not in (None, matchup.teams):
                raise Refusal("The queue has changed since. /queue next starts whoever is up now.")
            if after is not None:  # the card becomes the board
                await _set_card(work, "next-game", None)
            tracking = await self._seating.usual_tracking(work)
            return await self._seating.begin(work, league.odds, matchup.teams, tracking)

    async def could_join(self, request: Request) -> list[int]:
        """Those who are neither waiting nor at one of the room's tables, tonight's first."""
        async with self._store.transaction(request) as work:
            busy = await self._lineups.busy(work)
            return [player.id for player in work.roster.current() if player.id not in busy]

    async def cards(self, request: Request, kind: CardKind) -> dict[int, int]:
        """The room's messages of that kind, by channel."""
        async with self._store.transaction(request) as work:
            return await rooms.cards(work.tx, work.guild_id, request.room_id, kind)

    async def card_posted(self, request: Request, kind: CardKind, message_id: int) -> None:
        async with self._store.best_effort_write(request) as work:
            await _set_card(work, kind, message_id)

    async def _room_as_promised(self, work: Work, after: int | None) -> Room:
        room = await self._lineups.room(work)
        last = room.last_game(work.request.channel_id)
        if after is not None and (last is None or last.id != after or last.status == "live"):
            raise Refusal("This table has moved on since. /queue show has who is next.")
        if last and (game := await games.get(work.tx, work.guild_id, last.id)):
            allowed = (*game.teams[0], *game.teams[1], *line.waiting(room.places))
            await check_scorer(work, game, allowed, self._house.rules_here(work.request).scorers)
        return room


async def _set_card(work: Work, kind: CardKind, message_id: int | None) -> None:
    room_id, channel_id = work.request.room_id, work.request.channel_id
    await rooms.set_card(work.tx, work.guild_id, room_id, channel_id, kind, message_id)
