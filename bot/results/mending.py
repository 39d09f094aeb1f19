"""Logging results by hand, and mending, disputing and taking them back."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.typed_times import parse_when
from bot.core.names import Names
from bot.core.play_words import result_text
from bot.core.prompts import Done, Option, Prompt, Question, Tone
from bot.core.request import Request
from bot.core.result_writer import find_game
from bot.core.service import Core, Service
from bot.core.typed_names import players_in, teams_in
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.scores import parse_winning_score
from bot.results import disputes
from bot.results.disputes import Contested
from bot.results.entering import enter_result
from bot.results.history import GameRecord, History, series_of
from bot.results.prompts import SERIES_SCORE, EditMenu, standing_text, undo_choice
from bot.results.revisions import Correction, Revisions
from bot.results.rights import versions_to_change
from bot.storage import games, results
from bot.storage.games import Game

MOST_AT_ONCE = 15  # results in one request, so that its answer fits one message


class TypedResult(NamedTuple):
    winners: Names
    losers: Names
    score: str | None = None  # winners first
    when: str | None = None


@dataclass(frozen=True)
class ResultsChanged(Done):
    """What one request did to the record. One Undo takes all of it back."""

    records: Sequence[GameRecord]
    known: Sequence[GameRecord] = ()  # games that it told of, which were on record already


class HasNoResult(Refusal):
    """The game is being played, or was thrown away, so it is for its board to change."""

    def __init__(self, game: Game) -> None:
        super().__init__(f"Game {game.id} has no result. Mend it on its board.")


class Mending(Service):
    def __init__(self, core: Core, history: History) -> None:
        super().__init__(core)
        self._history, self._revisions = history, Revisions(core.results)

    async def log(self, request: Request, typed: Sequence[TypedResult]) -> ResultsChanged:
        """Stores all of them or, if one is refused or asked about, none."""
        if not 0 < len(typed) <= MOST_AT_ONCE:
            raise Refusal(f"Log 1 to {MOST_AT_ONCE} results at a time.")
        scores = [parse_winning_score(one.score) if one.score else None for one in typed]
        times = [self._moment(request, one.when) or request.at for one in typed]
        new, known = list[int](), list[int]()
        async with self._store.once_per_event(request) as work:
            for one, score, ended in zip(typed, scores, times, strict=True):
                teams = await teams_in(work, one.winners, one.losers)
                result = Result(0, teams, 0, score, ended, "logged")
                game_id, how = await enter_result(
                    work, self._tables, self._results, result, besides=new + known
                )
                (known if how == "known" else new).append(game_id)
        return await self._changed(request, new, known)

    async def menu(self, request: Request, game_id: int) -> EditMenu:
        async with self._store.transaction(request) as work:
            game = await find_game(work, game_id)
            return EditMenu(
                await versions_to_change(work, game),
                work.roster,
                self._zones.of(request.guild_id),
                is_commissioner=await work.is_commissioner(),
                asker=work.roster.member(request.user_id),
                series=await series_of(work, game),
            )

    async def fix(
        self,
        request: Request,
        game_id: int,
        *,
        winners: Names | None = None,
        losers: Names | None = None,
        winner: int | None = None,
        score: str | None = None,
        when: str | None = None,
        rated: bool | None = None,
    ) -> ResultsChanged:
        """`winner` is a side, for a button that knows the teams' order."""
        if not (winners or losers or score or when) and rated is None and winner is None:
            raise Refusal("Say what to fix: the winners, the losers, the score or when it was.")
        async with self._mending(request, game_id) as (work, game):
            if rated is not None:
                await work.require_commissioner("change whether a finished game is rated")
            points = parse_winning_score(score) if score else None
            if points and (series := await series_of(work, game)) and points[0] == series.score[0]:
                if points != series.score:
                    raise Question(Prompt(SERIES_SCORE, series.other_scores))
                points = None
            correction = Correction(
                winners=await players_in(work, winners, losers) if winners else (),
                losers=await players_in(work, losers, winners) if losers else (),
                score=points,
                ended=self._moment(request, when),
                winner=winner,
                rated=rated,
                alone=bool(points) and winner is not None,  # the form for one game's points
            )
            await self._revisions.correct(work, game, correction)
        return await self._changed(request, [game_id])

    async def void(self, request: Request, game_id: int) -> ResultsChanged:
        async with self._mending(request, game_id) as (work, game):
            if game.status == "live":
                raise HasNoResult(game)
            if game.status == "abandoned":
                raise Refusal(f"Game {game_id} was thrown away, so it already doesn't count.")
            if request.confirmed and game.status == "finished":  # they were asked while it was live
                result = (await results.versions_of(work.tx, game_id))[-1].result
                told = result_text(result, work.roster)
                request.check_sure(f"Game {game_id} has ended since: {told}. Void it?", result)
            await self._revisions.void(work, game)
        return await self._changed(request, [game_id])

    async def restore(self, request: Request, game_id: int, number: int | None) -> ResultsChanged:
        """Brings back the version of that `number`, counted from 1. With none, reverses the last
        fix or void."""
        async with self._mending(request, game_id) as (work, game):
            versions = await results.versions_of(work.tx, game_id)
            if number is None and game.status == "abandoned":
                raise HasNoResult(game)
            if number is None:
                # After a restore, this names the version that counts, and so changes nothing.
                number = len(versions) - any(v.change == "fixed" for v in versions[-1:])
            if not 0 < number <= len(versions):
                raise Refusal(f"Game {game_id} has no such earlier result. Edit lists them.")
            await self._revisions.restore(work, game, versions[number - 1])
        return await self._changed(request, [game_id])

    async def take_back(
        self, request: Request, first: int, last: int, game_id: int | None = None
    ) -> ResultsChanged:
        """Undoes a run of versions, less any that has been replaced since or is of another game."""
        async with self._store.once_per_event(request) as work:
            versions = await results.still_current(work.tx, work.guild_id, first, last)
            versions = [v for v in versions if game_id in (None, v.result.game_id)]
            if not 0 < len(versions) <= MOST_AT_ONCE:
                raise Refusal("That result has been changed since. Edit shows it as it is.")
            for version in reversed(versions):
                game = await find_game(work, version.result.game_id)
                try:
                    if not (version.change == "recorded" and await self._reopen(work, game)):
                        await self._revisions.take_back(work, game)
                except Contested as contested:
                    await self._revisions.dispute(work, game, contested.wanted)
        return await self._changed(request, [version.result.game_id for version in versions])

    async def dispute(self, request: Request, game_id: int) -> ResultsChanged:
        async with self._store.once_per_event(request) as work:
            await self._revisions.dispute(work, await find_game(work, game_id))
        return await self._changed(request, [game_id])

    async def rule(
        self, request: Request, game_id: int, dispute_id: int, number: int | None
    ) -> ResultsChanged:
        """A commissioner's answer: the version of that `number` counts, or with None none does."""
        async with self._store.once_per_event(request) as work:
            await work.require_commissioner("rule on a dispute")
            game = await find_game(work, game_id)
            versions = await versions_to_change(work, game)
            if versions[-1].id != dispute_id or not 0 < (number or 1) <= len(versions):
                raise Refusal(f"Game {game_id} has been changed since. Edit shows it as it is.")
            if number:
                await self._revisions.restore(work, game, versions[number - 1])
            else:
                await self._revisions.void(work, game)
        return await self._changed(request, [game_id])

    @asynccontextmanager
    async def _mending(self, request: Request, game_id: int) -> AsyncIterator[tuple[Work, Game]]:
        """A change that the asker may not make alone becomes a dispute, if they agree."""
        async with self._store.once_per_event(request) as work:
            game = await find_game(work, game_id)
            try:
                yield work, game
            except Contested as contested:
                agree = Option(disputes.DISPUTE_IT, None, Tone.DANGER)
                request.choose(str(contested), [agree], contested.wanted)
                await self._revisions.dispute(work, game, contested.wanted)

    async def _reopen(self, work: Work, game: Game) -> bool:
        """Reopens the board that a typed result ended, unless its table has moved on."""
        if game.tracking is None:
            return False
        table = await self._tables.by_id(work, game.id)
        (newest,) = await games.latest_on_table(work.tx, work.guild_id, table.channel_id)
        if newest.id != game.id or table.asleep(work.request.at):
            return False
        await versions_to_change(work, game)  # refuses an onlooker
        await self._seating.reopen(work.at_table(table.channel_id, game.parent_id), table)
        return True

    async def _changed(
        self, request: Request, game_ids: Sequence[int], known_ids: Sequence[int] = ()
    ) -> ResultsChanged:
        records = await self._history.records(request, game_ids)
        known = await self._history.records(request, known_ids)
        told = [f"Game {r.game.id}: {standing_text(r)}." for r in records]
        told += [f"Already on record as game {r.game.id}: {standing_text(r)}." for r in known]
        written = [record.current for record in records if record.current]
        undo = [undo_choice(written)] if written else []
        return ResultsChanged("\n".join(told), records, known, choices=undo)

    def _moment(self, request: Request, when: str | None) -> datetime | None:
        return parse_when(when, request.at, self._zones.of(request.guild_id)) if when else None
