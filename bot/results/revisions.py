"""Changing a result that is on record. Each change is a new version, so none loses anything."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import datetime

from bot.common.errors import Refusal
from bot.core import same_game
from bot.core.result_writer import VOIDING, ResultWriter, find_game
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.results import disputes, rights
from bot.results.corrections import Correction, corrected
from bot.storage import results
from bot.storage.games import Game
from bot.storage.results import Step, Version


class Revisions:
    def __init__(self, writer: ResultWriter) -> None:
        self._writer = writer

    async def correct(self, work: Work, game: Game, correction: Correction) -> None:
        versions = await rights.versions_to_change(work, game)
        if versions[-1].change == "voided":
            raise Refusal(f"Game {game.id} is void. Bring it back first.")
        result = corrected(work, versions[-1].result, correction)
        await rights.check_may_change(work, game, versions, result)
        await self._write(work, game, result, "fixed")

    async def void(self, work: Work, game: Game) -> None:
        versions = await rights.versions_to_change(work, game)
        if versions[-1].change == "voided":
            raise Refusal(f"Game {game.id} is already void. Edit brings it back.")
        await rights.check_may_change(work, game, versions, None)
        await self._write(work, game, versions[-1].result, "voided")

    async def restore(self, work: Work, game: Game, version: Version) -> None:
        """Makes an earlier version's result count again."""
        versions, result = await rights.versions_to_change(work, game), version.result
        counting = versions[-1].result
        if game.status == "finished" and replace(result, source=counting.source) == counting:
            raise Refusal(f"Game {game.id} already counts that way, so nothing changed.")
        replayed = same_game.first_report(versions).id > version.id
        if replayed or game.status == "abandoned":  # its plays no longer lead to this result
            result = replace(result, source="corrected")
        await rights.check_may_change(work, game, versions, result)
        await self._write(work, game, result, "restored")

    async def dispute(self, work: Work, game: Game, wanted: Result | None = None) -> None:
        """Sets a result aside. A commissioner rules by restoring, fixing or voiding it."""
        versions = await results.versions_of(work.tx, game.id)
        if not versions:
            raise Refusal(f"Game {game.id} has no result to dispute.")
        disputes.check_may_dispute(work, versions)
        if wanted:
            checked_teams(work, wanted.teams)
            await work.seat(wanted.players, wanted.ended)
            proposal = Version(0, wanted, "proposed", True, work.actor, work.request.at)
            await results.add(work.tx, work.guild_id, [proposal])
        await self._write(work, game, versions[-1].result, "disputed")

    async def take_back(self, work: Work, game: Game) -> None:
        """Back to how the game stood before its latest version."""
        *earlier, latest = versions = await results.versions_of(work.tx, game.id)
        if latest.change == "disputed":
            dispute = disputes.opening(versions)
            if not (dispute and dispute.actor in work.roster.identities(work.actor)):
                raise Refusal("Only the player who disputed a game can withdraw that.")
            await self._write(work, game, latest.result, "withdrawn")
        elif latest.change == "withdrawn":
            await self.dispute(work, game)
        elif latest.change != "recorded" and earlier[-1].change == "disputed":
            await work.require_commissioner("take back a ruling")
            await self._write(work, game, earlier[-1].result, "disputed")
        elif latest.void:
            await self.restore(work, game, latest)
        elif latest.change == "recorded" or earlier[-1].void:
            await self.void(work, game)
        else:
            await self.restore(work, game, earlier[-1])

    async def _write(self, work: Work, game: Game, result: Result, change: Step) -> None:
        """A dispute, and whatever ends it, is about every game of the same report."""
        steps = [(game, result, change)]
        for latest in (await results.versions_of(work.tx, game.id))[-1:]:
            if "disputed" in (change, latest.change):
                same = "restored" if change == "fixed" else change
                steps += [(*other, same) async for other in _told_with(work, game)]
        # The last of a series goes first and comes back last, so that it is never out of order.
        for step in sorted(steps, key=lambda step: step[0].id, reverse=change in VOIDING):
            await self._writer.write(work, *step)


async def _told_with(work: Work, game: Game) -> AsyncIterator[tuple[Game, Result]]:
    """The other games of its report, if they count as it does or were set aside along with it."""

    async def standing(game_id: int) -> tuple[Result, datetime | None]:
        versions = await results.versions_of(work.tx, game_id)
        latest = next(v for v in reversed(versions) if v.change != "proposed")
        return latest.result, latest.at if latest.void else None

    terms, (_, void_since) = await work.terms_of(game.id), await standing(game.id)
    for game_id in terms.told_together if terms else ():
        result, since = await standing(game_id)
        if game_id != game.id and since == void_since:
            yield await find_game(work, game_id), result
