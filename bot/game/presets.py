"""Whole sets of rules to start from: the two books, and two common ways to play."""

from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.game.plays import added_plays
from bot.game.rules import ABOUT_THE_TABLE, PRESETS, HouseRules


class Preset(NamedTuple):
    summary: str
    rules: HouseRules

    @property
    def is_a_book(self) -> bool:
        return self.rules in PRESETS.values()


_DYE = {
    "rulebook": "backyard",
    "win-by": 2,
    "order": "pairs",
    "play:plink": "points=2",
    "fifa": "point",
    "play:field-goal": "points=2",
    "play:fifa": "can_win=no",
}
_SNAPPA = {
    "rulebook": "commission",
    "snappa": "on",
    "cup-drinks": 3,
    "play:point": "drinkers=defenders",
    "play:plink": "points=1 drinkers=defenders",
    "play:sink": "drinkers=defenders",
    "play:miss": "drinkers=throwers",
    "play:side-out": "points=0",
}

TABLE_PRESETS = {
    "commission": Preset("To 7, win by 2. A sink is 1 point.", PRESETS["commission"]),
    "backyard": Preset("To 11. A tink is 1 point and a sink is 3.", PRESETS["backyard"]),
    "dye": Preset(
        "To 11, win by 2. Partners toss back to back. A tink or a field goal is 2 points, a sink "
        "is 3, and a FIFA is 1 but can't win.",
        HouseRules.from_dict(_DYE),
    ),
    "snappa": Preset(
        "Seated, to 7, win by 2. A plink or a sink is 1 point, and the sides don't score. Three "
        "drinks to a cup.",
        HouseRules.from_dict(_SNAPPA),
    ),
}


def find_preset(text: str) -> str:
    name = text.strip().casefold()
    if name not in TABLE_PRESETS:
        raise Refusal(f"There is no preset “{text[:40]}”. They are: {', '.join(TABLE_PRESETS)}.")
    return name


def with_preset(rules: HouseRules, name: str) -> HouseRules:
    """The table keeps how it is run, and the plays that it added itself."""
    kept = {rule: getattr(rules, rule) for rule in ABOUT_THE_TABLE}
    taken = replace(TABLE_PRESETS[name].rules, **kept)
    for what in own_plays(rules):
        taken = taken.with_edit(what, rules.edit_of(what))
    return taken


def own_plays(rules: HouseRules) -> list[str]:
    """The added plays that didn't come with a preset."""
    preset = TABLE_PRESETS[nearest_preset(rules)].rules
    return [what for what in added_plays(rules) if rules.edit_of(what) != preset.edit_of(what)]


def nearest_preset(rules: HouseRules) -> str:
    """The preset that these rules depart from least."""
    same_book = (
        n for n, preset in TABLE_PRESETS.items() if preset.rules.rulebook == rules.rulebook
    )
    return min(same_book, key=lambda name: len(rules.changes_from(TABLE_PRESETS[name].rules)))
