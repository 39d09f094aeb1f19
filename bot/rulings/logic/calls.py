"""Puts the engine's verdict on a play into one line."""

from bot.game.plays import Effect, Turn, Who, effect, kind_of, word
from bot.game.rules import HouseRules

# Who, then what they do for one drink and for the whole cup.
_DRINKERS = {
    Who.THROWERS: ("Both throwers", "drink", "finish their cups"),
    Who.DEFENDER: ("The cup's owner", "drinks", "finishes it"),
    Who.DEFENDERS: ("Both defenders", "drink", "finish their cups"),
}


def play_call(what: str, rules: HouseRules) -> str:
    """Such as "Plink: no point. The cup's owner drinks." A † marks our own reading."""
    result = effect(what, rules)
    toss = kind_of(what, rules).toss
    sentences = [
        _score(result) if toss else None,
        None if result.can_win or not result.worth else "It can't win the game",
        _drink(result, "The thrower" if toss else "That player"),
        _turn(result, toss),
        "The throwers may sign the table" if result.signs else None,
        "The thrower sits out the next defense" if result.sits_out else None,
        "The thrower's team loses the game" if result.loses else None,
    ]
    line = ". ".join(filter(None, sentences))
    name = word(what, rules)
    if what != "point":
        line = f"{name}: {line[0].lower()}{line[1:]}"
    return f"{line}.{' †' if result.ours else ''}"


def _score(result: Effect) -> str:
    for points, team in ((result.points, "throwers"), (result.defense_points, "defenders")):
        if points:
            return f"{points} point{'s' if points > 1 else ''} to the {team}"
    if result.caught:
        return "No point, the catch is good"
    return "No point, the toss is void" if result.void else "No point"


def _drink(result: Effect, player: str) -> str | None:
    if result.drinker is Who.NOBODY:
        return None
    who, drinks, finishes = _DRINKERS.get(result.drinker, (player, "drinks", "finishes their cup"))
    if result.finishes:
        return f"{who} {finishes}"
    if result.drinks > 1:
        return f"{who} {'takes' if drinks == 'drinks' else 'take'} {result.drinks} drinks"
    return f"{who} {drinks}"


def _turn(result: Effect, toss: bool) -> str | None:
    match result.turn:
        case Turn.STAYS if toss:
            return "The same player tosses again"
        case Turn.SKIPS_NEXT:
            return "The toss doesn't count, and that team loses its next one"
        case Turn.USED_IF_UP:
            return "The toss doesn't count, and uses up that team's turn if it was theirs"
    return None
