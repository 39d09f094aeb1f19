"""What a scorer is offered: a table's common plays, and the likely final scores."""

from functools import lru_cache

from bot.game.legality import completions
from bot.game.plays import Effect, Who, added_plays, effect, is_defenders_play, is_toss, legal_plays
from bot.game.rules import HouseRules
from bot.game.state import Play, Score, State, Tracking

OVERTIME_SCORES = 10


@lru_cache(maxsize=256)
def common_plays(rules: HouseRules, tracking: Tracking) -> tuple[str, ...]:
    """The tosses that deserve a button, most needed first. The rest are rare, or don't matter."""
    if tracking == "result":
        return ()
    edited = [what for what, _ in rules.edits if is_toss(what, rules)]
    wanted = ["point", "plink", "sink", "fifa", *added_plays(rules), *edited]
    if tracking == "tosses":
        wanted = ["point", "catch", "miss", *wanted, "dead", "low", "short"]
    return tuple(
        what
        for what in dict.fromkeys(wanted)
        if what in legal_plays(rules) and (tracking == "tosses" or _matters(effect(what, rules)))
    )


def rare_plays(rules: HouseRules, tracking: Tracking) -> tuple[str, ...]:
    return tuple(what for what in legal_plays(rules) if what not in common_plays(rules, tracking))


def _matters(outcome: Effect) -> bool:
    return bool(outcome.worth or outcome.sits_out or outcome.drinker is not Who.NOBODY)


def ways_to_log(state: State, play: Play) -> list[Play]:
    """Each whole play that this could be. It names whoever scores, though the rules don't ask."""
    outcome = effect(play.what, state.rules)
    if outcome.defense_points and is_defenders_play(play.what, state.rules) and not play.defender:
        named = (play._replace(defender=defender) for defender in state.players)
        return [whole for guess in named for whole in completions(state, guess)]
    return completions(state, play)


def final_scores(rules: HouseRules, *, overtime: bool) -> list[Score]:
    """Winners first: on the target exactly, or past it by the least lead that wins."""
    closest = rules.target - rules.win_by
    if not overtime:
        return [(rules.target, lost) for lost in range(closest + 1)]
    if rules.win_by == 1 and rules.redemption == "off":
        return []
    first = max(closest + 1, 0)
    return [(lost + rules.win_by, lost) for lost in range(first, first + OVERTIME_SCORES)]
