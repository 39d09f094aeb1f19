"""Finished games: logging one by hand, looking back, and fixing or voiding a result."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.typed_times import parse_when
from bot.core.corrections import Correction
from bot.core.names import Names
from bot.core.request import Request
from bot.core.result_checks import check_not_just_logged, find_game
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import known_player, players_in, teams_in
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.scores import parse_winning_score
from bot.league.cache import LeagueCache
from bot.league.logic.rating_report import RatingReport
from bot.storage import results, settings
from bot.storage.games import Game
from bot.storage.results import Version


class HasNoResult(Refusal):
    """The game is being played, or was thrown away, so it is for its board to change."""


@dataclass(frozen=True)
class GameRecord:
    game: Game
    versions: list[Version]  # oldest first
    table: Table | None  # None if it was played without the bot
    roster: Roster
    report: RatingReport | None  # None unless it has a result that stands

    @property
    def current(self) -> Version | None:
        return self.versions[-1] if self.versions and self.versions[-1].current else None


class Results(NamedTuple):
    results: list[Result]  # oldest first
    player: int | None  # whose they are, if not everyone's
    roster: Roster


class History(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    async def log(
        self, request: Request, winners: Names, losers: Names, score: str | None, when: str | None
    ) -> int:
        points = parse_winning_score(score) if score else None
        ended = self._moment(request, when) or request.at
        async with self._store.once_per_event(request) as work:
            result = Result(0, await teams_in(work, winners, losers), 0, points, ended, "logged")
            if when is None:
                await check_not_just_logged(work, result)
            game = await self._results.add_unplayed_game(work, result)
            await self._results.record(work, game, result)
            return game.id

    async def record(self, request: Request, game_id: int | None) -> GameRecord:
        """One game in full; with no id, the one that ended last."""
        league = await self._leagues.get(request.guild_id)
        if game_id is None:
            if not league.results:
                raise Refusal("No game has finished here yet. /game start begins one.")
            game_id = league.results[-1].game_id
        async with self._store.transaction(request) as work:
            game = await find_game(work, game_id)
            versions = await results.versions_of(work.tx, game_id)
            table = await self._tables.by_id(work, game_id) if game.tracking else None
        report = league.rating_report(versions[-1].result) if versions else None
        return GameRecord(game, versions, table, work.roster, report)

    async def results(self, request: Request, player: Names | None) -> Results:
        league = await self._leagues.get(request.guild_id)
        async with self._store.transaction(request) as work:
            who = known_player(work, player).id if player else None
        return Results(league.games_of.get(who, []) if who else league.results, who, work.roster)

    async def voided(self, request: Request, limit: int) -> list[Result]:
        async with self._store.transaction(request) as work:
            return await results.voided(work.tx, work.guild_id, limit)

    async def fix(
        self,
        request: Request,
        game_id: int,
        *,
        winners: Names | None,
        losers: Names | None,
        score: str | None,
        when: str | None,
        rated: bool | None = None,
    ) -> None:
        if not (winners or losers or score or when) and rated is None:
            raise Refusal("Say what to fix: the winners, the losers, the score or when it was.")
        async with self._store.once_per_event(request) as work:
            game = await find_game(work, game_id)
            if rated is not None:
                await work.require_commissioner("change whether a finished game is rated")
            correction = Correction(
                winners=await players_in(work, winners, losers) if winners else (),
                losers=await players_in(work, losers, winners) if losers else (),
                score=parse_winning_score(score) if score else None,
                ended=self._moment(request, when),
                rated=rated,
            )
            await self._results.correct(work, game, correction)

    async def void(self, request: Request, game_id: int) -> None:
        async with self._store.once_per_event(request) as work:
            game = await find_game(work, game_id)
            if game.status == "live":
                raise HasNoResult
            if game.status == "abandoned":
                raise Refusal(f"Game {game_id} was thrown away, so it already doesn't count.")
            if request.confirmed and game.status == "finished":  # they were asked while it was live
                result = (await results.versions_of(work.tx, game_id))[-1].result
                score = "–".join(map(str, sorted(result.score or (), reverse=True)))
                winners = work.roster.team_name(result.winners)
                request.check_sure(
                    f"{winners} have won game {game_id} since, {score}. Void it?", result
                )
            await self._results.void(work, game)

    async def restore(self, request: Request, game_id: int, number: int | None = None) -> None:
        """Brings back the version of that `number`, counted from 1. With none, reverses the last
        fix or void."""
        async with self._store.once_per_event(request) as work:
            game = await find_game(work, game_id)
            versions = await results.versions_of(work.tx, game_id)
            if number is None and game.status == "abandoned":
                raise HasNoResult
            if number is None:
                # After a restore, this names the version that counts, and so changes nothing.
                fixed = bool(versions) and versions[-1].change == "fixed"
                number = len(versions) - fixed
            if not 0 < number <= len(versions):
                raise Refusal(f"Game {game_id} has no such earlier result. /game show lists them.")
            await self._results.restore(work, game, versions[number - 1])

    async def take_back(self, request: Request, game_id: int, version_id: int) -> None:
        """The Undo under a change: back to how the game stood just before that version."""
        async with self._store.once_per_event(request) as work:
            game, (*earlier, latest) = await _as_shown(work, game_id, version_id)
            if latest.change == "disputed":
                await self._results.withdraw(work, game, latest)
            elif latest.void:
                await self._results.restore(work, game, latest)
            elif latest.change == "recorded" or earlier[-1].void:
                await self._results.void(work, game)
            else:
                await self._results.restore(work, game, earlier[-1])

    async def dispute(self, request: Request, game_id: int) -> int | None:
        """Gives the commissioner role, if the server has one."""
        async with self._store.once_per_event(request) as work:
            await self._results.dispute(work, await find_game(work, game_id))
            return await settings.commissioner_role(work.tx, work.guild_id)

    async def rule(self, request: Request, game_id: int, version_id: int, *, stands: bool) -> None:
        """A commissioner's answer to the dispute that is that version."""
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("rule on a dispute")
            game, versions = await _as_shown(work, game_id, version_id)
            if stands:
                await self._results.restore(work, game, versions[-1])
            else:
                await self._results.void(work, game)

    def _moment(self, request: Request, when: str | None) -> datetime | None:
        return parse_when(when, request.at, self._zones.of(request.guild_id)) if when else None


async def _as_shown(work: Work, game_id: int, version_id: int) -> tuple[Game, list[Version]]:
    """A game and its versions, if the latest is still the one that a button was drawn for."""
    game = await find_game(work, game_id)
    versions = await results.versions_of(work.tx, game_id)
    if not versions or versions[-1].id != version_id or not versions[-1].current:
        raise Refusal(f"Game {game_id} has been changed since. /game show has it as it is.")
    return game, versions
