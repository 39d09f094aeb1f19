"""Plays, rules and results in words, for every front end. Nothing here is escaped or marked up."""

from collections.abc import Sequence
from functools import lru_cache

from bot.common.wording import listed, short_names, verb
from bot.core.roster import Roster
from bot.game.plays import (
    PLAYS,
    Turn,
    all_plays,
    effect,
    is_defenders_play,
    is_toss,
    kind_of,
    legal_plays,
    word,
)
from bot.game.presets import TABLE_PRESETS, nearest_preset
from bot.game.result import Result
from bot.game.rules import PLAY_PREFIX, POINTS_RULES, HouseRules, verdict
from bot.game.scores import in_digits
from bot.game.state import (
    FINAL_SCORE,
    NO_REDEMPTION,
    SET_SCORE,
    SUBSTITUTE,
    UP,
    Call,
    Drink,
    Play,
    Score,
)


def names_on_keys(roster: Roster, players: Sequence[int]) -> dict[int, str]:
    """Short, and no two the same."""
    return dict(zip(players, short_names([*map(roster.name, players)]), strict=True))


def play_word(what: str, rules: HouseRules) -> str:
    return word(what, rules)


def key_word(what: str, rules: HouseRules) -> str:
    """As a board's key reads."""
    return "Bizz!" if what == "said-it" else word(what, rules)


def play_meaning(what: str, rules: HouseRules) -> str:
    return kind_of(what, rules).meaning


def key_meaning(what: str, rules: HouseRules) -> str:
    """For a newcomer: "Plunk (in a defender's cup)". A table's own play needs no explaining."""
    return key_word(what, rules) + f" ({play_meaning(what, rules)})" * (what in PLAYS)


def play_label(play: Play, roster: Roster, rules: HouseRules) -> str:
    what, people = play.what, [roster.name(p) for p in (play.player, play.defender) if p]
    if what in (SET_SCORE, FINAL_SCORE):
        label = "Score set to" if what == SET_SCORE else "Final score"
        return f"{label} {in_digits(play.score)}" if play.score else f"Won by {people[0]}'s side"
    if what == NO_REDEMPTION:
        return "No redemption"
    if what == SUBSTITUTE:
        return " on for ".join(people)
    if what == UP:
        return f"Die passed to {people[0]}"
    if is_defenders_play(what, rules):
        by = f" by {people[-1]}" if play.defender else ""
        on = f" on {people[0]}'s toss" if play.player else ""
        return f"{word(what, rules)}{by}{on}"
    if play.defender and what == "point":
        people[-1] = f"dropped by {people[-1]}"
    elif play.defender:
        people[-1] += "'s cup"
    return f"{word(what, rules)}{': ' if people else ''}{', '.join(people)}"


def consequences(call: Call, roster: Roster, rules: HouseRules) -> list[str]:
    """What the table needs to be told about a play, besides its points."""
    outcome, told = call.effect, []
    if call.cannot_win:
        told.append("No point, since it can't win the game")
    if call.knocked_down:
        told.append(f"That takes {call.knocked_down} off the leaders")
    if outcome.void:
        told.append("Void")
    won = outcome.worth > 0 and rules.winner_at(call.score) == call.team
    if outcome.turn is Turn.STAYS and is_toss(call.play.what, rules) and not won:
        told.append("Toss again")
    if outcome.turn is Turn.SKIPS_NEXT:
        told.append("Their team loses a toss")
    if call.cup_unnamed and not won and not any(roster[p].dry for p in call.defenders):
        _, order = drinking(outcome.drinks, finished=outcome.finishes)
        told.append(f"{' or '.join(map(roster.name, call.defenders))} {order}")
    return told + drink_orders(call.drinks, roster, rules)


def drink_orders(drinks: Sequence[Drink], roster: Roster, rules: HouseRules) -> list[str]:
    """Someone who is playing dry is given a penalty, and never told to drink or to refill."""
    orders: dict[tuple[str, str], list[str]] = {}
    for drink in drinks:
        forms = _order(drink, rules, dry=roster[drink.player].dry)
        orders.setdefault(forms, []).append(roster.name(drink.player))
    return [f"{listed(names)} {verb(names, *forms)}" for forms, names in orders.items()]


def drinking(amount: int, *, finished: bool) -> tuple[str, str]:
    """The words for several players, and for one."""
    if finished:
        return "finish their cups", "finishes their cup"
    if amount > 1:
        return f"take {amount} drinks", f"takes {amount} drinks"
    return "drink", "drinks"


def _order(drink: Drink, rules: HouseRules, *, dry: bool) -> tuple[str, str]:
    why = f" (every {rules.finish_every} conceded)" if drink.conceded else ""
    if dry:
        owed = "a penalty" if drink.amount == 1 else f"{drink.amount} penalties"
        owed = "a cup's worth of penalties" if drink.finished else owed
        return f"take {owed}{why}", f"takes {owed}{why}"
    several, one = drinking(drink.amount, finished=drink.finished)
    if drink.refills:
        several, one = f"{several} and refill", f"{one} and refills"
    return several + why, one + why


@lru_cache(maxsize=256)
def rules_title(rules: HouseRules) -> str:
    """Short enough for a board: the preset and the target."""
    margin = f", win by {rules.win_by}" if rules.win_by > 1 else ""
    preset = nearest_preset(rules)
    seated = "Snappa · " if rules.snappa and preset != "snappa" else ""
    return f"{seated}{preset.title()} rules · to {rules.target}{margin}"


@lru_cache(maxsize=256)
def rules_line(rules: HouseRules) -> str:
    """The title, and each departure from that preset with the book's verdict on it."""
    preset, ruled, house = TABLE_PRESETS[nearest_preset(rules)].rules, [], []
    for rule, value in rules.changes_from(preset).items():
        if rule.startswith(PLAY_PREFIX):
            what = rule.removeprefix(PLAY_PREFIX)
            if what in POINTS_RULES.values() and rules.edit_of(what).given().keys() == {"points"}:
                house.append(f"{play_word(what, rules)} worth {effect(what, rules).worth}")
            elif what in legal_plays(rules):
                house.append(f"own {play_word(what, rules)}")
            elif what not in all_plays(rules):
                house.append(f"no {play_word(what, preset)}")
            continue
        if (rule, value) == ("snappa", "on"):  # the title says so
            continue
        said = f"{rule} {value}".removesuffix(" on")
        if allowed := verdict(rules.rulebook, rule, value):
            ruled.append(f"{said} ({allowed})")
        else:
            house.append(said)
    others = [f"House rules: {', '.join(house)}"] if house else []
    return " · ".join([rules_title(rules), *ruled, *others])


def winning_score(result: Result) -> Score | None:
    return result.score and (result.score[result.winner], result.score[1 - result.winner])


def final_score(result: Result) -> str:
    """Empty if no score is known."""
    score = winning_score(result)
    if score is None:
        return "by forfeit" if result.source == "forfeited" else ""
    return f"{'by a self-sink, at ' if result.self_sink else ''}{score[0]}–{score[1]}"


def result_text(result: Result, roster: Roster) -> str:
    """Winners first."""
    winners, losers = roster.team_name(result.winners), roster.team_name(result.losers)
    return f"{winners} beat {losers} {final_score(result)}".strip()
