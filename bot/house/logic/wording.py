"""A table's rules in sentences."""

from bot.common.wording import counted
from bot.game.rules import PRESETS, HouseRules, verdict

# By rule and value. A rule with one text has its value in the braces.
_SENTENCES: dict[str, str | dict[str | int, str]] = {
    "redemption": {
        "on": "The losers get one last toss each.",
        "knock-down": "The losers get one last toss each, and its points come off the leaders.",
    },
    "redemption-limit": "A team's redemptions in a game stop at {}.",
    "self-sink-loses": "Sinking your own cup loses the game.",
    "skunked": "A shutout means a forfeit.",
    "order": "Partners toss back to back.",
    "fifa": {
        "point": "A FIFA is a point to the defenders.",
        "sit-out": "After a FIFA, the thrower sits out a defense.",
    },
    "bobbles": {
        "any": "A juggled catch is a point to the throwers.",
        "deliberate": "A catch that is juggled on purpose is a point to the throwers.",
    },
    "two-hands": "Two-handed catches count.",
    "resting-five": "A die that stays on the table showing 5 scores.",
    "snappa": "Everyone sits down.",
    "no-height": "Any height will do.",
    "height": "The least height of a toss is: {}.",
    "cup-drinks": "The number of drinks in a cup is {}.",
    "finish-every": "A team finishes its cups for every {} conceded.",
    "fives": {
        "off": "Anyone may say 5 and 7.",
        "players": "Players say bizz for 5 and buzz for 7, in chat too.",
        "everyone": "During a game, everyone here says bizz for 5 and buzz for 7.",
        "always": "Game or no game, everyone here says bizz for 5 and buzz for 7.",
    },
    "fives-digits": "Typing the digit doesn't count as saying it.",
    "left-hand": "Cups are held in the left hand.",
    "spit-fives": "Spitting a 5 after a sink costs a cup.",
    "winners-stay": "While others wait, the winners' run stops at {}.",
    "rated": "Games here move no ratings.",
    "scorers": "Only a game's players, its starter and commissioners keep its score.",
    "locked": "Only commissioners change the rules.",
}


def basics(rules: HouseRules) -> str:
    """What a newcomer needs, less what `differences` says."""
    book, margin = PRESETS[rules.rulebook], f", win by {rules.win_by}" * (rules.win_by > 1)
    told = [f"First to {counted(rules.target, 'point')}{margin}."]
    if rules.order == book.order:
        told.append("The teams take turns to toss.")
    if rules.height == book.height and not rules.no_height:
        height = rules.height if rules.height.startswith("the ") else f"the {rules.height}"
        told.append(f"A toss must go as high as {height}.")
    if rules.cup_drinks == book.cup_drinks:
        told.append(f"A cup holds {counted(rules.cup_drinks, 'drink')}.")
    if rules.fives == book.fives != "off":
        told.append(_sentence(rules, "fives"))
    return " ".join(told)


def differences(rules: HouseRules) -> list[str]:
    """How its rules depart from its book, each with the book's verdict if it has given one."""
    book, told = PRESETS[rules.rulebook], []
    for rule, value in rules.departures().items():
        if rule == "target":
            said = f"The game is to {value}, not {book.target}."
        elif rule == "win-by":
            said = f"A win takes a lead of {value}, not {book.win_by}."
        elif rule in _SENTENCES:
            said = _sentence(rules, rule)
        else:  # a play's points, which the play's own line gives
            continue
        ruled = verdict(rules.rulebook, rule, value)
        told.append(f"{said} ({ruled})" if ruled else said)
    return told


def _sentence(rules: HouseRules, rule: str) -> str:
    said, value = _SENTENCES[rule], rules.value(rule)
    return said.format(value) if isinstance(said, str) else said[value]
