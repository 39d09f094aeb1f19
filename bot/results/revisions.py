"""Changing a result that is on record. Each change is a new version, so none loses anything."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core import same_game
from bot.core.result_writer import VOIDING, ResultWriter, find_game
from bot.core.roster import Roster
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.state import Score, Teams
from bot.results import disputes, rights
from bot.storage import results
from bot.storage.games import Game
from bot.storage.results import Step, Version


class Correction(NamedTuple):
    """What isn't given is kept."""

    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    score: Score | None = None  # winners first
    ended: datetime | None = None
    winner: int | None = None  # a side, for a caller who knows the teams' order
    forfeit: bool = False
    rated: bool | None = None
    alone: bool = False  # it is about one game, even if that stands for a series


class Revisions:
    def __init__(self, writer: ResultWriter) -> None:
        self._writer = writer

    async def correct(self, work: Work, game: Game, correction: Correction) -> None:
        versions = await rights.versions_to_change(work, game)
        if versions[-1].change == "voided":
            raise Refusal(f"Game {game.id} is void. Bring it back first.")
        result = _corrected(work, versions[-1].result, correction)
        await rights.check_may_change(work, game, versions, result)
        await self._write(work, game, result, "fixed", alone=correction.alone)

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
        has_own_points = version.change == "proposed" and result.score and not counting.score
        await self._write(work, game, result, "restored", alone=bool(has_own_points))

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

    async def _write(
        self, work: Work, game: Game, result: Result, change: Step, *, alone: bool = False
    ) -> None:
        """A change to the last game of a series' score is a change to the series. A dispute, and
        whatever ends it, is about the series whichever of its games it names."""
        old, terms = await _latest(work, game.id), await work.terms_of(game.id)
        series = terms.series if terms and not alone else None
        together = terms.told_together if terms else ()
        if not (series or "disputed" in (change, old.change)):
            together = ()
        before = [(await _latest(work, other)).result for other in together if other != game.id]
        after = _carried_over(old.result, result, before, series.score) if series else before
        theirs = "restored" if change == "fixed" and old.void else change
        steps = [(result, change)] + [
            (now, theirs)
            for was, now in zip(before, after, strict=True)
            if now != was or old.void or change in VOIDING
        ]
        # The last of a series changes first and comes back last, so that it is never out of order.
        coming_back = old.void and change not in VOIDING
        for new, step in sorted(steps, key=lambda pair: pair[0].game_id, reverse=not coming_back):
            await self._writer.write(work, await find_game(work, new.game_id), new, step)


async def _latest(work: Work, game_id: int) -> Version:
    versions = await results.versions_of(work.tx, game_id)
    return next(version for version in reversed(versions) if version.change != "proposed")


def _carried_over(old: Result, new: Result, earlier: list[Result], score: Score) -> list[Result]:
    """A series' earlier games, once its last has gone from `old` to `new`. If the winners changed,
    just enough of the latest wins change hands to turn the series' `score` round."""
    shared = ("teams", "ended", "dated", "rated")
    changes = {key: getattr(new, key) for key in shared if getattr(new, key) != getattr(old, key)}
    wins = [game for game in reversed(earlier) if game.winner == old.winner != new.winner]
    turned = wins[: score[0] - score[1] - 1]
    return [replace(_won_by(g, new.winner) if g in turned else g, **changes) for g in earlier]


def _won_by(result: Result, side: int) -> Result:
    if side == result.winner:
        return result
    # A self-sink's score showed no winner, so it can't be turned round.
    score = result.score[::-1] if result.score and not result.self_sink else None
    return replace(result, winner=side, score=score, self_sink=False)


def _corrected(work: Work, old: Result, correction: Correction) -> Result:
    fixed = _with_teams(work, old, correction)
    if correction.forfeit:
        fixed = replace(fixed, score=None, self_sink=False)
    elif correction.score:
        won, lost = correction.score
        fixed = replace(fixed, score=(lost, won) if fixed.winner else (won, lost), self_sink=False)
    if correction.ended:
        fixed = replace(fixed, ended=correction.ended, dated=True)
    rated = old.rated if correction.rated is None else correction.rated
    if fixed == old and rated != old.rated:
        return replace(old, rated=rated)  # the outcome is unchanged, so it isn't "corrected"

    was_forfeit = old.source == "forfeited"
    if fixed == old and (was_forfeit or not correction.forfeit):
        raise Refusal(f"Game {old.game_id} already stands that way, so nothing changed.")
    if correction.forfeit and not was_forfeit:
        winners = work.roster.team_name(old.winners)
        work.request.check_sure(
            f"That match was played, and {winners} won. Make it a forfeit?", old
        )
    still_forfeit = was_forfeit and (fixed.winner, fixed.score) == (old.winner, None)
    forfeit = correction.forfeit or still_forfeit
    return replace(fixed, source="forfeited" if forfeit else "corrected", rated=rated)


def _with_teams(work: Work, old: Result, correction: Correction) -> Result:
    roster, winners, losers = work.roster, correction.winners, correction.losers
    sides = [set(roster.roots(team)) for team in old.teams]
    won, lost = set(roster.roots(winners)), set(roster.roots(losers))

    def leaning(side: int) -> int:
        return len(won & sides[side]) + len(lost & sides[1 - side])

    # Teams keep their ends of the table, so naming the old losers as winners flips the result.
    winner = correction.winner
    if winner is None:
        winner = max((old.winner, 1 - old.winner), key=leaning)
    named = (losers, winners) if winner else (winners, losers)

    def team(side: int) -> tuple[int, ...]:
        # Unless both teams are spelled out, one player's name stands for their team.
        people = won if side == winner else lost
        if people == sides[side] or (people < sides[side] and not all(named)):
            return old.teams[side]
        # Under the ids that they played by, so that undoing a merge still gives the game back.
        return tuple(roster.known_as(player, old.players) for player in named[side])

    teams = team(0), team(1)
    if not all(named):
        teams = _traded(roster, old.teams, teams)
    fixed = replace(_won_by(old, winner), teams=teams)
    if len(fixed.players) < len(old.players):
        first, second = map(roster.team_name, (fixed.winners, fixed.losers))
        work.request.check_sure(
            f"That leaves a partner out, and makes it {first} beat {second}. Go ahead?", old
        )
    return fixed


def _traded(roster: Roster, old: Teams, new: Teams) -> Teams:
    """Someone who was moved to the other team leaves their seat to the player whom they replace."""
    seated = roster.roots(new[0] + new[1])
    replaced = [player for player in old[0] + old[1] if roster.root(player) not in seated]
    if len(replaced) != 1:
        return new
    first, second = (
        tuple(replaced[0] if now == was and seated.count(roster.root(p)) > 1 else p for p in now)
        for was, now in zip(old, new, strict=True)
    )
    return first, second
