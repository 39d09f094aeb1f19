"""What each player did in a game, and who gets its result."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from bot.game.plays import Turn, is_toss
from bot.game.state import Call, State, Teams

_UNCAUGHT = ("point", "two-hands", "trap", "reach", "bobble")


@dataclass(slots=True)
class Tally:
    points: int = 0
    sinks: int = 0
    catches: int = 0
    # These three count only in games tracked toss by toss, so that rates are honest.
    tosses: int = 0
    scoring_tosses: int = 0
    tracked_games: int = 0


def tallies(state: State) -> dict[int, Tally]:
    tracked = state.tracking == "tosses"
    found = defaultdict[int, Tally](lambda: Tally(tracked_games=int(tracked)))
    for play, effect, *_ in state.calls:
        if not is_toss(play.what, state.rules):
            continue
        if play.player is not None:
            thrower = found[play.player]
            thrower.points += effect.points
            thrower.sinks += effect.sunk
            if tracked and (effect.turn is Turn.PASSES or effect.worth):
                thrower.tosses += 1
                thrower.scoring_tosses += effect.points > 0
        if play.defender is not None and (effect.caught or effect.defense_points):
            found[play.defender].catches += effect.caught
            found[play.defender].points += effect.defense_points
    return dict(found)


def was_dropped(call: Call) -> bool:
    """Whether it scored for want of a clean catch."""
    return call.play.what in _UNCAUGHT and not call.effect.caught


def credited_teams(state: State) -> Teams:
    """With substitutes, a result goes to those at the table for the most points.

    A tie goes to whoever finished the game.
    """
    present = (Counter[int](), Counter[int]())
    total = 0
    for call in state.calls:
        gained, total = sum(call.score) - total + 2 * call.knocked_down, sum(call.score)
        for team in (0, 1):
            present[team].update(dict.fromkeys(call.teams[team], gained))

    def credited(team: int) -> tuple[int, ...]:
        finishers = state.teams[team]
        everyone = list(dict.fromkeys([*finishers, *present[team]]))
        longest = sorted(everyone, key=lambda player: -present[team][player])[: len(finishers)]
        return tuple(player for player in everyone if player in longest)

    return credited(0), credited(1)


def biggest_deficit(state: State) -> tuple[int, int] | None:
    """The score, winners first, when the winners were furthest behind."""
    if state.winner is None or state.self_sink:
        return None
    scores = [(call.score[state.winner], call.score[1 - state.winner]) for call in state.calls]
    worst = max(scores, key=lambda score: (score[1] - score[0], score[1]))
    return worst if worst[1] > worst[0] else None
