"""A change to a result, and the result that it gives. What isn't given is kept."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.state import Score


class Correction(NamedTuple):
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    score: Score | None = None  # winners first
    ended: datetime | None = None
    winner: int | None = None  # a side, for a caller who knows the teams' order
    forfeit: bool = False
    rated: bool | None = None


def corrected(work: Work, old: Result, correction: Correction) -> Result:
    fixed = _with_teams(work, old, correction)
    if correction.forfeit:
        fixed = replace(fixed, score=None, self_sink=False)
    elif correction.score:
        won, lost = correction.score
        fixed = replace(fixed, score=(lost, won) if fixed.winner else (won, lost), self_sink=False)
    elif fixed.winner != old.winner:
        # A self-sink's score showed no winner, so it can't be turned round.
        flipped = (old.score[1], old.score[0]) if old.score and not old.self_sink else None
        fixed = replace(fixed, score=flipped, self_sink=False)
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

    fixed = replace(old, teams=(team(0), team(1)), winner=winner)
    if len(fixed.players) < len(old.players):
        first, second = map(roster.team_name, (fixed.winners, fixed.losers))
        work.request.check_sure(
            f"That leaves a partner out, and makes it {first} beat {second}. Go ahead?", old
        )
    return fixed
