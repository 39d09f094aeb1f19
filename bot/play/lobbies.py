"""The lobby, where teams gather before a game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal

from bot.common.errors import Refusal
from bot.core.actions import OpenTo, action
from bot.core.names import Names
from bot.core.prompts import Done, Form, Option, action_id
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import one_player_in, players_in
from bot.core.unit_of_work import Work
from bot.game.state import MAX_TEAM, Teams, Tracking
from bot.league.kept_in_memory import LeagueCache
from bot.play.logic.teams import fair_splits
from bot.storage import drafts

_KIND = "lobby"

# What is unfolded under the Join buttons. Each control carries it, so that it stays unfolded.
Panel = Literal["", "players", "options"]


@dataclass
class Lobby:
    id: int
    seats: list[list[int]]
    tracking: Tracking
    roster: Roster

    @property
    def teams(self) -> Teams:
        return tuple(self.seats[0]), tuple(self.seats[1])

    @property
    def players(self) -> list[int]:
        return self.seats[0] + self.seats[1]

    @property
    def full(self) -> bool:
        return len(self.players) == 2 * MAX_TEAM

    def seat_of(self, player: int) -> int:
        """Someone who has been merged may be seated under their other name."""
        return self.roster.known_as(player, self.players)

    def swap(self, one: int, other: int) -> None:
        places = {one: other, other: one}
        self.seats = [[places.get(player, player) for player in team] for team in self.seats]

    def seat(self, team: int, players: list[int]) -> None:
        """Makes these the team. Any who were on the other one cross over."""
        if len(players) > MAX_TEAM:
            raise Refusal(
                "A team is one or two players. Free a seat first, or take the other side."
            )
        self.seats[team] = players
        self.seats[1 - team] = [player for player in self.seats[1 - team] if player not in players]

    def add(self, player: int) -> None:
        if self.full:
            raise Refusal(
                "All four seats are taken. Free one first, or call next with /queue join."
            )
        team = int(len(self.seats[0]) >= MAX_TEAM)
        self.seats[team].append(player)


@dataclass(frozen=True)
class LobbyShown(Done):
    lobby: Lobby
    odds: float | None = None
    panel: Panel = ""
    page: int = 0


class Lobbies(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def open(
        self, request: Request, typed: list[Names | None], tracking: Tracking | None
    ) -> LobbyShown:
        async with self._store.once_per_event(request) as work:
            await self._seating.check_free(work)
            tracking = tracking or await self._seating.usual_tracking(work)
            lobby = Lobby(0, [[], []], tracking, work.roster)
            for team, names in enumerate(typed):
                lobby.seat(team, list(await players_in(work, names)) if names else [])
            lobby.id = await drafts.add(
                work.tx, work.guild_id, _KIND, None, _saved(lobby), request.at
            )
            return LobbyShown("", lobby)

    @action("lobby-show", OpenTo.DISCORD)
    async def show(self, request: Request, lobby_id: int, panel: Panel, page: int) -> LobbyShown:
        return await self._change(request, lobby_id, None, panel, page)

    @action("lobby-join", OpenTo.DISCORD)
    async def join(self, request: Request, lobby_id: int, team: int, panel: Panel) -> LobbyShown:
        """Tapping your own team again leaves it, and tapping a full one offers a swap."""

        async def change(work: Work, lobby: Lobby) -> None:
            me, side = lobby.seat_of(work.own_id), lobby.seats[team]
            if me in side:
                side.remove(me)
            elif me in lobby.players and len(side) == MAX_TEAM:
                options = [Option(work.roster.name(player), player) for player in side]
                lobby.swap(me, request.choose("That team is full. Swap with whom?", options))
            else:
                lobby.seat(team, [*side, me])

        return await self._change(request, lobby_id, change, panel)

    @action("lobby-swap", OpenTo.DISCORD)
    async def swap_partners(self, request: Request, lobby_id: int) -> LobbyShown:
        """Goes round the three ways to pair four players."""

        async def change(_: Work, lobby: Lobby) -> None:
            if lobby.full:
                first, second, third, fourth = lobby.players
                lobby.seats = [[first, third], [fourth, second]]

        return await self._change(request, lobby_id, change)

    @action("lobby-ask", OpenTo.DISCORD, menu=True)
    async def ask_names(self, request: Request, lobby_id: int) -> Form:
        does = action_id("lobby-add", lobby_id)
        return Form("Add guests", "Names, with commas between", "Big Dave, Jo", does, limit=200)

    @action("lobby-add", OpenTo.DISCORD)
    async def add(
        self,
        request: Request,
        lobby_id: int,
        text: Names | None = None,
        values: Names | None = None,
    ) -> LobbyShown:
        """Seats those typed or picked, in order, filling the first team first."""

        async def change(work: Work, lobby: Lobby) -> None:
            for player in await players_in(work, text or values or Names()):
                if lobby.seat_of(player) not in lobby.players:
                    lobby.add(player)

        shown = await self._change(request, lobby_id, change)
        return shown if shown.lobby.full else replace(shown, panel="players")

    @action("lobby-move", OpenTo.DISCORD)
    async def move(self, request: Request, lobby_id: int, player: int, page: int) -> LobbyShown:
        """One step of the round: into a free seat, from the first team to the second, and out."""

        async def change(work: Work, lobby: Lobby) -> None:
            moving = lobby.seat_of(await one_player_in(work, Names(player)))
            if moving not in lobby.players:
                lobby.add(moving)
            elif moving in lobby.seats[0] and len(lobby.seats[1]) < MAX_TEAM:
                lobby.seat(1, [*lobby.seats[1], moving])
            else:
                lobby.seats = [[p for p in team if p != moving] for team in lobby.seats]

        return await self._change(request, lobby_id, change, "players", page)

    @action("lobby-track", OpenTo.DISCORD)
    async def track(self, request: Request, lobby_id: int, tracking: Tracking) -> LobbyShown:
        async def change(_: Work, lobby: Lobby) -> None:
            lobby.tracking = tracking

        return await self._change(request, lobby_id, change)

    @action("lobby-fair", OpenTo.DISCORD)
    async def balance(self, request: Request, lobby_id: int) -> LobbyShown:
        league = await self._leagues.get(request.guild_id)

        async def change(_: Work, lobby: Lobby) -> None:
            if len(lobby.players) < 2:
                raise Refusal("Seat the players first, on either side. Then I can even them out.")
            teams = fair_splits(lobby.players, league.odds)[0]
            lobby.seats = [list(team) for team in teams]

        return await self._change(request, lobby_id, change)

    async def start(self, request: Request, lobby_id: int) -> Table:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            if await drafts.get(work.tx, work.guild_id, _KIND, lobby_id) is None:
                await self._seating.check_not_begun(work, None)
            lobby = await _load(work, lobby_id)
            if not all(lobby.seats):
                raise Refusal("Each team needs a player. Tap Join, or Add players.")
            await drafts.remove(work.tx, lobby_id)
            return await self._seating.begin(work, league.odds, lobby.teams, lobby.tracking)

    async def _change(
        self,
        request: Request,
        lobby_id: int,
        change: Callable[[Work, Lobby], Awaitable[None]] | None,
        panel: Panel = "",
        page: int = 0,
    ) -> LobbyShown:
        league = await self._leagues.get(request.guild_id)
        async with self._store.once_per_event(request) as work:
            lobby = await _load(work, lobby_id)
            if change:
                await change(work, lobby)
            # Having had a seat is what tells a member from a guest of the same name.
            seated = (work.roster[player] for player in lobby.players)
            await work.seat([p.id for p in seated if not p.guest and not p.seated_at])
            await drafts.save(work.tx, lobby_id, _saved(lobby))
        odds = league.known_odds(lobby.teams) if all(lobby.seats) else None
        return LobbyShown("", lobby, odds, panel, page)


def _saved(lobby: Lobby) -> dict[str, object]:
    return {"seats": lobby.seats, "tracking": lobby.tracking}


async def _load(work: Work, lobby_id: int) -> Lobby:
    saved = await drafts.get(work.tx, work.guild_id, _KIND, lobby_id)
    if saved is None:
        raise Refusal("That lobby has closed. /game start opens a new one.")
    lobby = Lobby(lobby_id, [[], []], saved["tracking"], work.roster)
    for side, team in enumerate(saved["seats"]):
        for player in team:  # who may since have been merged with another, or erased
            on_record = player in work.roster.rows and not work.roster[player].erased
            if on_record and lobby.seat_of(player) not in lobby.players:
                lobby.seats[side].append(player)
    return lobby
