"""A channel as a link sees it now: the tables that it reaches, the queue and the tournaments."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from bot.core.changes import Change, GameChanged
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.game.rules import HouseRules
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.replay import League
from bot.play.boards import Board, Boards
from bot.queue.lineups import Lineups, Matchup, Room
from bot.queue.logic import Places, Team, waiting
from bot.queue.queues import QueueChanged
from bot.screen.links import ScreenLinks
from bot.storage import links
from bot.storage.links import Link
from bot.tournament.logic.fixtures import Match
from bot.tournament.setup import Tournaments
from bot.tournament.state import Event

Json = dict[str, Any]


class TableNow(NamedTuple):
    channel_id: int
    board: Board | None  # the game that is on, or the last one
    match: tuple[Event, Match] | None = None  # that is on, or is called here
    matchup: Matchup | None = None  # the game that could start from the queue
    holders: Team = ()  # the winners who stay on

    @property
    def live(self) -> bool:
        return self.board is not None and self.board.table.live

    @property
    def next_teams(self) -> tuple[Team, ...]:
        if self.match and not self.live:
            event, match = self.match
            return event.players(match)
        return self.matchup.teams if self.matchup else ()


@dataclass(frozen=True)
class Scene:
    request: Request  # about the room, from whoever the link asks as
    roster: Roster
    rules: HouseRules
    channels: list[int]  # all that have had a game in the last day, the oldest channel first
    tables: list[TableNow]  # those in use, and at least one
    queue: Places
    team_size: int
    events: list[Event]
    league: League
    games: set[int]  # the last day's at these tables, and the tournaments' typed results
    played: set[int]  # everyone who has ever played at these tables

    @property
    def players(self) -> set[int]:
        """Who is at a table, in the queue or in a tournament."""
        seated = (p for t in self.tables if t.board for p in t.board.table.state.players)
        called = (p for table in self.tables for team in table.next_teams for p in team)
        entered = (p for e in self.events for team in e.tournament.entrants for p in team.players)
        return set(self.roster.roots([*waiting(self.queue), *seated, *called, *entered]))


class Scenes(Service):
    def __init__(
        self,
        core: Core,
        leagues: LeagueCache,
        links: ScreenLinks,
        lineups: Lineups,
        boards: Boards,
        tournaments: Tournaments,
    ) -> None:
        super().__init__(core)
        self._leagues, self._links, self._lineups = leagues, links, lineups
        self._boards, self._tournaments = boards, tournaments
        # By server and tables. It is kept, since finding it reads all of their history.
        self._played: dict[tuple[int, frozenset[int]], set[int]] = {}
        core.store.listeners.append(self._forget_who_played)

    async def of(self, link: Link, now: datetime) -> Scene:
        """Read in short steps, so that a tap never waits behind all of it."""
        request, reach = await self._links.asker(link, now), self._links.reach(link)
        async with self._store.transaction(request) as work:
            room = await self._lineups.room(work)
            size = await self._lineups.team_size(work, room)
            if (played := self._played.get(key := (link.guild_id, reach))) is None:
                found = await links.played_at(work.tx, link.guild_id, link.room_id, reach)
                played = self._played[key] = set(work.roster.roots(found))
        events = await self._tournaments.here(request)
        events = [event for event in events if event.tournament.channel_id in reach]
        called = {e.channel_of(match) for e in events if e.drawn for match in e.at_tables()}
        in_use = sorted(reach & {*called, *(game.channel_id for game in room.in_use)})
        channels = sorted(reach & {*room.games, *in_use})
        if link.can_score and link.channel_id in reach and link.channel_id not in in_use:
            in_use.append(link.channel_id)  # so that a game can be started there
        in_use = in_use or [link.home]
        scene = Scene(
            request,
            work.roster,
            self._house.rules_here(request),
            list(dict.fromkeys(channels + in_use)),
            [await self._table(request.in_room(there), room, events) for there in in_use],
            room.places,
            size,
            events,
            await self._leagues.get(link.guild_id),
            _games_of(room, reach, events),
            played,
        )
        own = work.roster.roots([link.player] if link.player else [])
        in_sight = frozenset([*scene.players, *played, *own])
        return replace(scene, request=replace(request, in_sight=in_sight))

    def _forget_who_played(self, request: Request, changes: Iterable[Change]) -> None:
        if not all(isinstance(change, GameChanged | QueueChanged) for change in changes):
            self._played = {k: v for k, v in self._played.items() if k[0] != request.guild_id}

    async def _table(self, request: Request, room: Room, events: list[Event]) -> TableNow:
        channel_id = request.channel_id
        last = next((game for game in room.in_use if game.channel_id == channel_id), None)
        board = await self._boards.of(request, last.id) if last and last.on_board else None
        drawn = [event for event in events if event.drawn]
        here = [(e, m) for e in drawn for m in e.at_tables() if e.channel_of(m) == channel_id]
        if board and board.table.live:
            return TableNow(channel_id, board, next((em for em in here if em[1].live_game), None))
        if here or (last and last.is_match and any(e.bracket.champion is None for e in drawn)):
            return TableNow(channel_id, board, next(iter(here), None))
        async with self._store.transaction(request) as work:
            matchup = await self._lineups.matchup(work, room)
            winners, capped = await self._lineups.holders(work, room)
        return TableNow(channel_id, board, None, matchup, () if capped else winners)


def table_key(channel_id: int) -> str:
    """Tells tables apart without giving away their channels' ids."""
    return hashlib.sha256(str(channel_id).encode()).hexdigest()[:8]


def _games_of(room: Room, reach: Collection[int], events: list[Event]) -> set[int]:
    matches = (match for e in events if e.drawn for match in e.bracket.matches.values())
    typed = {game.id for match in matches for game in match.games}
    tables = {game.id: table for table, games in room.games.items() for game in games}
    return {game for game in {*typed, *tables} if game not in tables or tables[game] in reach}
