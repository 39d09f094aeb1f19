"""Who plays next at a table: calling them, skipping them and starting their game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.common.errors import Refusal
from bot.core.actions import action
from bot.core.live_games import check_scorer
from bot.core.prompts import Done
from bot.core.request import Request
from bot.core.seating import Started
from bot.core.service import Core, Service
from bot.core.unit_of_work import Work
from bot.league.kept_in_memory import LeagueCache
from bot.queue import logic
from bot.queue.lineups import Lineups, Matchup, Room
from bot.queue.queues import Queues, undo_choice
from bot.storage import games, queue

CardKind = Literal["next-game", "queue"]


class TableCall(NamedTuple):
    matchup: Matchup
    newly_called: tuple[int, ...] = ()
    private: bool = False


class Skipped(Done):
    pass


class NextGame(Service):
    def __init__(self, core: Core, leagues: LeagueCache, queues: Queues, lineups: Lineups) -> None:
        super().__init__(core)
        self._leagues, self._queues, self._lineups = leagues, queues, lineups

    async def call(
        self, request: Request, is_private: Callable[[int], bool]
    ) -> dict[int, TableCall]:
        """The next game of each free table in the room, by channel. Its teams are marked as
        called, so that they are told only once, and to one table. A private thread is offered
        those who are left, but calls nobody, since they may not be in it."""
        calls = {}
        async with self._store.best_effort_write(request) as work:
            room = await self._lineups.room(work)
            free = [g for g in reversed(room.in_use) if g.status != "live" and not g.is_match]
            for last in sorted(free, key=lambda game: is_private(game.channel_id)):
                matchup = await self._lineups.matchup(work.in_room(last.channel_id), room)
                if matchup and is_private(last.channel_id):
                    calls[last.channel_id] = TableCall(matchup, private=True)
                elif matchup:
                    players = sum(matchup.from_queue, ())
                    told = [p for at in room.places if at.called_for == last.id for p in at.players]
                    room.places = logic.called(room.places, players, last.id)
                    untold = tuple(player for player in players if player not in told)
                    calls[last.channel_id] = TableCall(matchup, untold)
            await self._queues.save(work, room.places, touch=bool(calls))
        return calls

    @action("queue-skip")
    async def skip(
        self, request: Request, game: int | None = None, player: int | None = None
    ) -> Skipped:
        """Sends a team, known by one of its players, to the back."""
        async with self._store.once_per_event(request) as work:
            room = await self._room_as_promised(work, game)
            matchup = await self._lineups.matchup(work, room)
            order = logic.in_order(room.places, await self._lineups.team_size(work, room))
            teams = matchup.from_queue if matchup else order
            skipped = next((team for team in teams if player is None or player in team), None)
            if skipped is None:
                raise Refusal("That team isn't next any more. Queue has the order.")
            name = work.roster.team_name(skipped)
            if not (matchup.others_wait if matchup else len(order) > 1):
                raise Refusal(f"No other team is waiting, so it is still {name}'s turn.")
            rest = logic.without(room.places, skipped)
            added_by = next(place.added_by for place in room.places if skipped[0] in place.players)
            await self._queues.save(work, (*rest, logic.PlaceInLine(skipped, added_by)))
            note = f"{request.user_name} sent {name} to the back of the queue."
            return Skipped(note, choices=[await undo_choice(work, room.places, skipped)])

    @action("queue-start")
    async def start(
        self,
        request: Request,
        game: int | None = None,
        first: tuple[int, ...] = (),
        second: tuple[int, ...] = (),
        winners_off: bool = False,
    ) -> Started:
        """A call's button gives the `game` that it follows, and the teams that it names."""
        promised = (first, second) if first else None
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            if promised:
                await self._seating.check_not_begun(work, promised)
            room = await self._room_as_promised(work, game)
            await self._seating.check_free(work)
            # A team that another table called but hasn't started may take this one instead.
            anyone = replace(room, places=logic.released(room.places, still_called=()))
            matchup = await self._lineups.matchup(work, room, winners_off=winners_off)
            matchup = matchup or await self._lineups.matchup(work, anyone, winners_off=winners_off)
            if matchup is None:
                raise Refusal("Not enough players are waiting for a game. Queue adds them.")
            if promised not in (None, matchup.teams):
                raise Refusal("The queue has changed since. Queue has who is up now.")
            return Started("Game on.", await self._seating.begin(work, league.odds, matchup.teams))

    async def cards(self, request: Request, kind: CardKind) -> dict[int, int]:
        """The room's messages of that kind, by channel."""
        async with self._store.transaction(request) as work:
            return await queue.cards(work.tx, work.guild_id, request.room_id, kind)

    async def card_posted(self, request: Request, kind: CardKind, message_id: int | None) -> None:
        """With None, the card has become something else, and is no longer kept true."""
        async with self._store.best_effort_write(request) as work:
            await queue.set_card(
                work.tx, work.guild_id, request.room_id, request.channel_id, kind, message_id
            )

    async def _room_as_promised(self, work: Work, after: int | None) -> Room:
        room = await self._lineups.room(work)
        last = room.last_game(work.request.channel_id)
        if after is not None and (last is None or last.id != after or last.status == "live"):
            raise Refusal("This table has moved on since. Queue has who is next.")
        if last and (game := await games.get(work.tx, work.guild_id, last.id)):
            allowed = (*game.teams[0], *game.teams[1], *logic.waiting(room.places))
            await check_scorer(work, game, allowed, self._house.rules_here(work.request).scorers)
        return room
