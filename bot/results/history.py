"""Looking back at games, and keeping track of the cards that show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.changes import Change
from bot.core.hooks import Hooks, Series
from bot.core.names import Names
from bot.core.request import Request
from bot.core.result_writer import find_game
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import known_player
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.league.kept_in_memory import LeagueCache
from bot.league.logic.rating_changes import RatingReport
from bot.play.boards import Storyteller
from bot.storage import results
from bot.storage.games import Game
from bot.storage.results import Card, Version


@dataclass(frozen=True)
class CardsOutdated(Change):
    game_id: int


@dataclass(frozen=True)
class GameRecord:
    game: Game
    versions: list[Version]  # oldest first
    table: Table | None  # if it had a board. Only for those who can see the game's channel
    roster: Roster
    report: RatingReport | None  # None unless it has a result that stands
    line: str | None  # what is worth saying about that result
    series: Series | None

    @property
    def current(self) -> Version | None:
        return self.versions[-1] if self.versions and self.versions[-1].current else None


class Results(NamedTuple):
    results: list[Result]  # oldest first
    player: int | None  # whose they are, if not everyone's
    roster: Roster


class History(Service, Hooks):
    def __init__(self, core: Core, leagues: LeagueCache, stories: Storyteller) -> None:
        super().__init__(core)
        self._leagues, self._stories = leagues, stories

    async def record(self, request: Request, game_id: int) -> GameRecord:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            game = await find_game(work, game_id)
            versions = await results.versions_of(work.tx, game_id)
            table = await self._tables.by_id(work, game_id) if game.tracking else None
            series = await series_of(work, game)
        report = league.rating_report(versions[-1].result) if game.status == "finished" else None
        line = report and await self._stories.line(request.guild_id, report.result, work.roster)
        return GameRecord(game, versions, table, work.roster, report, line, series)

    async def records(self, request: Request, game_ids: Iterable[int]) -> list[GameRecord]:
        return [await self.record(request, game_id) for game_id in game_ids]

    async def live_games(self, request: Request) -> list[Game]:
        """This table's first, even if it is asleep, and then the asker's own and this room's."""
        async with self._store.transaction(request) as work:
            if here := await self._tables.in_channel(work.tx, request.channel_id):
                return [here.game]
            asker, seats = work.roster.member(request.user_id), await self._tables.seats(work)

        def remoteness(seat: tuple[int, Game]) -> tuple[bool, bool]:
            player, game = seat
            in_room = request.room_id in (game.parent_id, game.channel_id)
            return asker is None or player != asker.id, not in_room

        return [game for _, game in sorted(seats, key=remoteness)]

    async def results(self, request: Request, player: Names | None) -> Results:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            who = known_player(work, player).id if player else None
        return Results(league.games_of.get(who, []) if who else league.results, who, work.roster)

    async def voided(self, request: Request, limit: int) -> list[Result]:
        async with self._store.transaction(request) as work:
            return await results.voided(work.tx, work.guild_id, limit)

    async def keep_card(self, request: Request, card: Card) -> None:
        """A card that shows no game is forgotten."""
        async with self._store.best_effort_write(request) as work:
            await results.set_card(work.tx, work.guild_id, card)

    async def cards(self, request: Request, game_id: int) -> list[Card]:
        async with self._store.transaction(request) as work:
            return await results.cards_of(work.tx, work.guild_id, game_id)

    async def game_changed(self, work: Work, game: Game) -> None:
        if await results.cards_of(work.tx, work.guild_id, game.id):
            work.changed(CardsOutdated(game.id))


async def series_of(work: Work, game: Game) -> Series | None:
    terms = None if game.tracking else await work.terms_of(game.id)
    return terms.series if terms else None
