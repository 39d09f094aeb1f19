"""A channel and its threads at a glance: each table, the queue and tonight's standings."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.league.cache import LeagueCache
from bot.league.logic.league import League
from bot.play.boards import Board, Boards
from bot.queue.lineups import Lineups, Matchup, Room
from bot.queue.logic import Places, waiting
from bot.storage import games
from bot.story.logic.recap import Night, PlayersNight, recap
from bot.tournament.overview import Listed, Overview, Overviews


class TableNow(NamedTuple):
    channel_id: int
    board: Board | None  # the game that is on, or has just been won
    matchup: Matchup | None = None  # the game that could start from the queue
    match: Listed | None = None  # or the tournament's, that is called here

    @property
    def next_teams(self) -> tuple[tuple[int, ...], ...]:
        return self.match.players if self.match else self.matchup.teams if self.matchup else ()


@dataclass(frozen=True)
class Scene:
    at: datetime
    roster: Roster
    rules: HouseRules
    channels: list[int]  # all that have had a game in the last day, the oldest channel first
    tables: list[TableNow]  # those in use, and at least one
    queue: Places
    standings: list[PlayersNight]
    event: Overview | None

    @property
    def league_matches(self) -> list[Listed]:
        """Those that are due. A league calls nobody, so they start when their teams like."""
        return self.event.up_next if self.event and self.event.bracket.format.weeks else []

    @property
    def entrants(self) -> list[int]:
        """Who is waiting for a tournament to call them."""
        if self.event is None or self.event.bracket.format.weeks:
            return []
        rounds = (part for section in self.event.knockout for part in section.rounds)
        listed = [*self.event.up_next, *(match for part in rounds for match in part.matches)]
        to_play = (m for m in listed if not self.event.bracket.matches[m.number].settled)
        return sorted({player for match in to_play for team in match.players for player in team})

    @property
    def players(self) -> set[int]:
        seated = (
            p for table in self.tables if table.board for p in table.board.table.state.players
        )
        called = (p for table in self.tables for team in table.next_teams for p in team)
        played = (night.player for night in self.standings)
        shown = [*waiting(self.queue), *seated, *called, *played, *self.entrants]
        return set(self.roster.roots(shown))


class Scenes(Service):
    def __init__(
        self, core: Core, leagues: LeagueCache, lineups: Lineups, boards: Boards, events: Overviews
    ) -> None:
        super().__init__(core)
        self._leagues, self._lineups = leagues, lineups
        self._boards, self._events = boards, events

    async def of_room(self, request: Request) -> Scene:
        """Read in short steps, so that a tap never waits behind all of it."""
        async with self._store.transaction(request) as work:
            room = await self._lineups.room(work)
        event = await self._events.here(request)
        called = [m.channel_id for m in (event.at_tables if event else ()) if not m.playing]
        channels = {*(game.channel_id for game in room.in_use), *filter(None, called)}
        in_use = sorted(channels) or [request.room_id]
        tables = [await self._table(request.in_room(there), room, event) for there in in_use]
        league = await self._leagues.get(request.guild_id)
        return Scene(
            request.at,
            work.roster,
            self._house.rules_here(request),
            sorted({*room.games, *in_use}),
            tables,
            room.places,
            _standings(league, room, event, request.at) if league else [],
            event,
        )

    async def check_shown(self, request: Request, players: Collection[int]) -> None:
        """Or a link could count its way through all the server's players."""
        if not (await self.of_room(request)).players.issuperset(players):
            raise Refusal("That player isn't here tonight. Type their name instead.")

    async def at_game(self, request: Request, game_id: int) -> Request:
        """The same request, about a game's table. The game must be one of this room's."""
        async with self._store.transaction(request) as work:
            game = await games.get(work.tx, work.guild_id, game_id)
        if not (
            game and game.channel_id and request.room_id == (game.parent_id or game.channel_id)
        ):
            raise Refusal("That game isn't at one of this channel's tables.")
        return request.in_room(game.channel_id)

    async def at_match(self, request: Request, number: int) -> tuple[Request, Overview]:
        """The same request, about the table that a match of this room's event is called to. A
        league's match is called to none, so it takes the asker's."""
        event = await self._events.here(request)
        if event and event.bracket.format.weeks and number in (m.number for m in event.up_next):
            return request, event
        for match in event.at_tables if event else ():
            if event and match.number == number and match.channel_id and not match.playing:
                return request.in_room(match.channel_id), event
        raise Refusal(f"Match {number} isn't waiting at a table any more.")

    async def _table(self, request: Request, room: Room, event: Overview | None) -> TableNow:
        channel_id, board, matchup = request.channel_id, None, None
        last = next((game for game in room.in_use if game.channel_id == channel_id), None)
        if last and last.on_board and last.status in ("live", "finished"):
            board = await self._boards.of(request, last.id)
        if last and last.status == "live":
            return TableNow(channel_id, board)
        if event and (match := event.called_to(channel_id)):
            return TableNow(channel_id, board, match=match)
        if not (last and last.is_match and event and not event.champion):
            async with self._store.transaction(request) as work:
                matchup = await self._lineups.matchup(work, room)
        return TableNow(channel_id, board, matchup)


def _standings(
    league: League, room: Room, event: Overview | None, now: datetime
) -> list[PlayersNight]:
    """From the room's games, and its tournament's, back to the last long gap."""
    here = {game.id for table in room.games.values() for game in table}
    for match in event.bracket.matches.values() if event else ():
        here.update(game.id for game in match.games)
    tonight: list[Result] = []
    for result in reversed(league.results):
        if (tonight[0].ended if tonight else now) - result.ended >= NIGHT_GAP:
            break
        if result.game_id in here:
            tonight.insert(0, result)
    return recap(league, Night(now.date(), tonight), {}, Counter(), Counter()).players
