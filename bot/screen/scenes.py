"""What a link shows: each table that it reaches, the queue, a tournament and the standings."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from bot.common.when import NIGHT_GAP
from bot.core.changes import Change, GameChanged
from bot.core.prompts import Prompt
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.ranking import Ranked
from bot.league.logic.replay import League
from bot.play.boards import Board, Boards
from bot.play.prompts import NEW_GAME, board_prompt
from bot.queue.lineups import Lineups, Matchup, Room
from bot.queue.logic import Places, Team, waiting
from bot.queue.prompts import QUEUE, next_game_choices
from bot.queue.queues import QueueChanged
from bot.screen.links import ScreenLinks
from bot.storage import links
from bot.storage.links import Link
from bot.story.logic.nights import night_table
from bot.tournament.event import Event
from bot.tournament.logic.matches import Match
from bot.tournament.prompts import at_free_table
from bot.tournament.setup import Tournaments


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


class PlayerRecord(NamedTuple):
    player: int
    wins: int
    losses: int
    rank: int | None = None  # in the server's season, once they have placed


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
    tonight: list[PlayerRecord]
    season: list[PlayerRecord]

    @property
    def event(self) -> Event | None:
        """The one to show: the newest that is being played, or else the newest."""
        playing = [e for e in self.events if e.drawn and e.bracket.champion is None]
        return next(reversed(playing or self.events), None)

    @property
    def players(self) -> set[int]:
        """Who is here tonight."""
        seated = (p for t in self.tables if t.board for p in t.board.table.state.players)
        called = (p for table in self.tables for team in table.next_teams for p in team)
        entered = (p for e in self.events for team in e.tournament.entrants for p in team.players)
        played = (record.player for record in self.tonight)
        return set(self.roster.roots([*waiting(self.queue), *seated, *called, *played, *entered]))

    def prompt(self, table: TableNow, *, any_thrower: bool = False) -> Prompt:
        """What a scorer can do there: all that its board and its calls offer in Discord."""
        board = board_prompt(table.board, any_thrower=any_thrower) if table.board else Prompt("")
        if table.live:
            return board
        choices = [
            *at_free_table(self.events, table.channel_id),
            *(next_game_choices(table.matchup, self.roster) if table.matchup else ()),
            *board.choices,
        ]
        offered = {choice.does for choice in choices}
        always = [choice for choice in (NEW_GAME, QUEUE) if choice.does not in offered]
        return Prompt(board.text, choices + always)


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
        self._played: dict[tuple[int, frozenset[int]], set[int]] = {}  # by server and tables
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
        in_use = in_use or [link.private_thread or link.room_id]
        league = await self._leagues.get(link.guild_id)
        scene = Scene(
            request,
            work.roster,
            self._house.rules_here(request),
            list(dict.fromkeys(channels + in_use)),
            [await self._table(request.in_room(there), room, events) for there in in_use],
            room.places,
            size,
            events,
            _tonight(league, _games_of(room, reach, events), now),
            _season(league, played - work.roster.erased()),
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


def _games_of(room: Room, reach: Collection[int], events: list[Event]) -> set[int]:
    """Those at the link's tables, and its tournaments' results that were only typed."""
    matches = (match for e in events if e.drawn for match in e.bracket.matches.values())
    typed = {game.id for match in matches for game in match.games}
    tables = {game.id: table for table, games in room.games.items() for game in games}
    return {game for game in {*typed, *tables} if game not in tables or tables[game] in reach}


def _tonight(league: League, games: Collection[int], now: datetime) -> list[PlayerRecord]:
    """Back to the last long gap."""
    results: list[Result] = []
    for result in reversed(league.results):
        if (results[0].ended if results else now) - result.ended >= NIGHT_GAP:
            break
        if result.game_id in games:
            results.insert(0, result)
    nights = night_table(league, (result for result in results if result.source != "forfeited"))
    return [PlayerRecord(n.player, n.record.wins, n.record.losses) for n in nights]


def _season(league: League, players: Collection[int]) -> list[PlayerRecord]:
    standings = league.seasons[-1]
    ranked = Ranked("rating", standings, {})
    return [
        PlayerRecord(player, totals.wins, totals.losses, row.place)
        for row in ranked.rows(0, ranked.size)
        if (player := row.players[0]) in players
        for totals in [standings.lines[player]]
    ]
