"""The one path for a result, whichever route it takes: the same checks, the same record, and word
to all that is built on it."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import datetime

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.changes import GameChanged, PlayersFreed, ResultChanged
from bot.core.house_rules import House
from bot.core.record import checks, disputes, same_game
from bot.core.record.corrections import Correction, corrected
from bot.core.table import state_of
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.tally import Tally, credited_teams, tallies
from bot.storage import entries, games, results
from bot.storage.games import Game
from bot.storage.results import Step, Version

_VOIDING = ("voided", "disputed")


class ResultWriter:
    def __init__(self, house: House) -> None:
        self._house = house

    async def add_unplayed_game(self, work: Work, result: Result) -> Game:
        """A game that had no board, for `record` to give its result."""
        request = work.request
        game = Game(
            id=0,
            guild_id=work.guild_id,
            channel_id=request.channel_id,
            parent_id=request.parent_id,
            status="finished",
            started=result.ended,
            starter=work.actor,
            teams=result.teams,
        )
        return replace(game, id=await games.add(work.tx, game))

    async def record(self, work: Work, game: Game, result: Result) -> None:
        """A game has ended."""
        if game.tracking or result.ended == work.request.at:
            for hooks in work.hooks:
                if earliest := await hooks.earliest_end(work):
                    result = replace(result, ended=max(result.ended, earliest))
        repeats = None
        if game.tracking is None:
            await checks.check_contest_undisputed(work, game)
        elif same_game.is_only_a_report(work, game):
            contest = await same_game.contest_of(work, game.id)
            repeats = await same_game.finished_game(work, result, board=game, contest=contest)
        rules = await _rules_of(work, game) or self._house.rules_here(work.request)
        result = replace(result, game_id=game.id, rated=rules.rated)
        await self._write(work, game, result, "recorded")
        if repeats:
            await self._write(work, game, result, "voided")

    async def correct(self, work: Work, game: Game, correction: Correction) -> None:
        versions = await checks.versions_to_change(work, game)
        if versions[-1].change == "voided":
            raise Refusal(f"Game {game.id} is void. Bring it back first.")
        result = corrected(work, versions[-1].result, correction)
        await checks.check_may_change(work, game, versions, result)
        await self._write(work, game, result, "fixed")

    async def void(self, work: Work, game: Game) -> None:
        versions = await checks.versions_to_change(work, game)
        if versions[-1].change == "voided":
            raise Refusal(f"Game {game.id} is already void. Edit brings it back.")
        await checks.check_may_change(work, game, versions, None)
        await self._write(work, game, versions[-1].result, "voided")

    async def restore(self, work: Work, game: Game, version: Version) -> None:
        """Makes an earlier version's result count again."""
        versions, result = await checks.versions_to_change(work, game), version.result
        counting = versions[-1].result
        if game.status == "finished" and replace(result, source=counting.source) == counting:
            raise Refusal(f"Game {game.id} already counts that way, so nothing changed.")
        replayed = same_game.first_report(versions).id > version.id
        if replayed or game.status == "abandoned":  # its plays no longer lead to this result
            result = replace(result, source="corrected")
        await checks.check_may_change(work, game, versions, result)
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

    async def reopen(self, work: Work, game: Game) -> None:
        await checks.check_may_reopen(work, game)
        for hooks in work.hooks:
            await hooks.check_result(work, game.id, None, live=True)
        await _retire(work, game)
        await games.set_status(work.tx, game.id, "live")
        await self.announce(work, game)

    async def announce(self, work: Work, game: Game) -> None:
        """For a game that has begun, ended or changed its result."""
        work.changed(GameChanged(game.id))
        for hooks in work.hooks:
            await hooks.game_changed(work, game)

    async def _write(self, work: Work, game: Game, result: Result, change: Step) -> None:
        """A dispute, and whatever ends it, is about every game of the same report."""
        steps = [(game, result, change)]
        for latest in (await results.versions_of(work.tx, game.id))[-1:]:
            if "disputed" in (change, latest.change):
                same = "restored" if change == "fixed" else change
                steps += [(*other, same) async for other in _told_with(work, game)]
        # The last of a series goes first and comes back last, so that it is never out of order.
        for step in sorted(steps, key=lambda step: step[0].id, reverse=change in _VOIDING):
            await self._write_version(work, *step)

    async def _write_version(self, work: Work, game: Game, result: Result, change: Step) -> None:
        void = change in _VOIDING
        version = Version(0, result, change, void, work.actor, work.request.at)
        versions = await results.versions_of(work.tx, game.id)
        for hooks in work.hooks:
            await hooks.check_result(work, game.id, None if void else result)
        if not void:
            checked_teams(work, result.teams)
            house = checks.with_any_target(self._house.rules_here(work.request))
            rules = await _rules_of(work, game) or house
            checks.check_score(work, versions, result, rules)
            await work.seat(result.players, result.ended)

        if change != "recorded":
            await _retire(work, game)
        await results.add(work.tx, work.guild_id, [version])
        await games.set_status(work.tx, game.id, "void" if void else "finished")
        counts = await _tallies(work, game, result)
        await results.set_tallies(work.tx, work.guild_id, game.id, counts)
        just_now = work.request.at - result.ended < NIGHT_GAP
        for hooks in work.hooks:
            if change == "recorded":
                await hooks.result_recorded(work, result, counts)
            # A game without a board has no start, so its result seats and unseats its players.
            if game.tracking is None and void:
                await hooks.got_up(work, game, result.players)
            elif game.tracking is None and just_now and change == "recorded":
                await hooks.sat_down(work, game, result.players)
        work.changed(ResultChanged(game.id, first=change == "recorded"))
        await self.announce(work, game)
        work.changed(PlayersFreed())


async def _rules_of(work: Work, game: Game) -> HouseRules | None:
    """Its board's, or else those of whatever it is part of."""
    if game.rules:
        return game.rules
    terms = await work.terms_of(game.id)
    return terms.rules if terms else None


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
            yield await checks.find_game(work, game_id), result


async def _retire(work: Work, game: Game) -> None:
    await results.retire(work.tx, game.id)
    await work.past_changed()


async def _tallies(work: Work, game: Game, result: Result) -> dict[int, Tally]:
    """What each player did. Someone who is fixed into a game takes over from the one taken out."""
    if game.tracking is None:
        return {}
    state, root = state_of(game, await entries.of_game(work.tx, game.id)), work.roster.root
    found, staying = tallies(state), work.roster.roots(result.players)
    taking_part = work.roster.roots(state.cups)
    for was, now in zip(credited_teams(state), result.teams, strict=True):
        coming = [player for player in now if root(player) not in taking_part]
        for player in (player for player in was if root(player) not in staying):
            tally, successor = found.pop(player, None), coming.pop(0) if coming else None
            if tally and successor:
                found[successor] = tally
    return found
