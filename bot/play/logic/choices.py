"""What a scorer is offered: a table's common plays, whom to name, and the likely final scores."""

from functools import lru_cache

from bot.common.errors import Refusal
from bot.game.legality import WhoDidIt, complete, completions
from bot.game.plays import Effect, Who, added_plays, effect, is_defenders_play, is_toss, legal_plays
from bot.game.rules import HouseRules
from bot.game.state import STEPS, Play, Score, State, Teams, Tracking

OVERTIME_SCORES = 10


@lru_cache(maxsize=256)
def common_plays(rules: HouseRules, tracking: Tracking) -> tuple[str, ...]:
    """The tosses that deserve a key on the board, most needed first, besides those that take one
    tap: a point, a catch and a miss."""
    edited = [what for what, _ in rules.edits if is_toss(what, rules)]
    wanted = dict.fromkeys(["plink", "sink", "fifa", *added_plays(rules), *edited])
    one_tap = ("point", "catch", "miss") if tracking == "tosses" else ("point",)
    return tuple(
        what
        for what in wanted
        if tracking != "result" and what in legal_plays(rules) and what not in one_tap
        if tracking == "tosses" or _matters(effect(what, rules))
    )


def _matters(outcome: Effect) -> bool:
    return bool(outcome.worth or outcome.sits_out or outcome.drinker is not Who.NOBODY)


def ways_to_log(state: State, play: Play, *, typed: bool = False) -> list[Play]:
    """The play alone if it names everyone that it must, or else each answer to the next question.
    Beyond what the rules need, a tap asks who made a defenders' point, and a typed play that
    names its thrower asks whose cup it was."""
    if play.what in STEPS:
        return [play]
    outcome = effect(play.what, state.rules)
    their_point = outcome.defense_points and is_defenders_play(play.what, state.rules)
    asks_cup = outcome.drinker is Who.DEFENDER and (not outcome.worth or (typed and play.player))
    if play.defender is None and (asks_cup or (their_point and not typed)):
        named = [play._replace(defender=player) for player in state.players]
    else:
        try:
            complete(state, play)
            return [play]
        except WhoDidIt as gap:
            named = gap.ways(play)
    ways = [way for way in named if completions(state, way)]
    # If nobody will do, the first one's refusal says why.
    return ways if len(ways) > 1 else ways_to_log(state, (ways or named)[0], typed=typed)


def needs_names(state: State, play: Play) -> bool:
    turn = state.team_up, state.next_seat, state.owed_tosses
    return _needs_names(state.rules, state.tracking, state.teams, *turn, play)


@lru_cache(maxsize=4096)  # every tap asks it of every key
def _needs_names(
    rules: HouseRules,
    tracking: Tracking,
    teams: Teams,
    team_up: int,
    next_seat: tuple[int, int],
    owed: tuple[int, ...],
    play: Play,
) -> bool:
    state = State(rules, tracking, teams, team_up=team_up, next_seat=next_seat, owed_tosses=owed)
    try:
        return len(ways_to_log(state, play)) > 1
    except Refusal:  # which the tap will explain
        return False


def for_this_toss(state: State, play: Play) -> Play:
    """A key that was drawn for an earlier toss may name a defender who is throwing now."""
    throwing = state.up and state.team_of(state.up) == state.team_of(play.defender)
    is_key = play.player is None and play.what not in STEPS
    return play._replace(defender=None) if throwing and is_key else play


def final_scores(rules: HouseRules, *, overtime: bool) -> list[Score]:
    """Winners first: on the target exactly, or past it by the least lead that wins."""
    closest = rules.target - rules.win_by
    if not overtime:
        return [(rules.target, lost) for lost in range(closest + 1)]
    if rules.win_by == 1 and rules.redemption == "off":
        return []
    first = max(closest + 1, 0)
    return [(lost + rules.win_by, lost) for lost in range(first, first + OVERTIME_SCORES)]
