"""One change to a table's rules, and the settings that record it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple, TypeVar

from bot.game.edits import PlayEdit
from bot.game.plays import all_plays
from bot.game.presets import find_preset, with_preset
from bot.game.rules import (
    ABOUT_THE_TABLE,
    DISCRETION,
    PLAY_PREFIX,
    POINTS_RULES,
    PRESETS,
    HouseRules,
    Setting,
    find_rule,
    in_order,
    parse_value,
    verdict,
)
from bot.house.logic.editing import as_named, check_winnable, edit_play, play_named, remove_play

T = TypeVar("T")


class RuleChange(NamedTuple):
    setting: str  # a rule, or a play such as "play:sink". A preset is a change of "rulebook"
    before: HouseRules
    after: HouseRules

    @property
    def resets(self) -> bool:
        return self.setting == "rulebook"

    @property
    def play(self) -> str | None:
        is_play = self.setting.startswith(PLAY_PREFIX)
        return self.setting.removeprefix(PLAY_PREFIX) if is_play else None

    @property
    def value(self) -> str:
        return str(self.after.settings().get(self.setting, ""))

    @property
    def touched(self) -> set[str]:
        return {self.setting, *self.after.changes_from(self.before)}

    @property
    def needs_commissioner(self) -> bool:
        ruled = verdict(self.after.rulebook, self.setting, self.value)
        return self.setting in ("scorers", "locked") or ruled == DISCRETION


# What was asked for, to be applied to a server's, a channel's or a game's rules.
Wish = Callable[[HouseRules], RuleChange]


def rule_set_to(rule: str, text: str) -> Wish:
    rule = find_rule(rule)
    if rule == "rulebook":
        return preset_taken(text)
    if what := POINTS_RULES.get(rule):
        return play_edited(what, PlayEdit(points=int(parse_value(rule, text))))
    return lambda rules: RuleChange(rule, rules, check_winnable(rules.with_rule(rule, text)))


def preset_taken(name: str) -> Wish:
    return lambda rules: RuleChange("rulebook", rules, with_preset(rules, find_preset(name)))


def play_edited(name: str, edit: PlayEdit | None) -> Wish:
    """With no edit, the play is removed or reset."""

    def change(rules: HouseRules) -> RuleChange:
        what = play_named(name, rules)
        after = remove_play(rules, what) if edit is None else edit_play(rules, what, edit)
        if what not in all_plays(rules):
            after = as_named(after, what, name)
        return RuleChange(PLAY_PREFIX + what, rules, after)

    return change


def settings_after(
    change: RuleChange, own: Iterable[Setting], inherited: HouseRules
) -> list[Setting]:
    """A scope's `own` settings with the change in them. `inherited` is the wider scopes' rules."""
    after = change.after
    if change.resets:
        own = [setting for setting in own if setting.rule in ABOUT_THE_TABLE]
        departures = after.changes_from(PRESETS[after.rulebook])
        values = {rule: v for rule, v in departures.items() if rule not in ABOUT_THE_TABLE}
    else:
        values = after.changes_from(change.before)
    values[change.setting] = change.value
    settings = {setting.rule: setting for setting in own} | {
        rule: Setting(rule, str(value), after.rulebook) for rule, value in values.items()
    }
    # A removed play is worth recording only to hide a wider scope's.
    return in_order(s for s in settings.values() if s.value or s.rule in inherited.settings())


def only_touched(settings: Mapping[str, T], touched: Collection[str]) -> dict[str, T]:
    """A change of book touches all that says how the game is played."""
    return {
        rule: setting
        for rule, setting in settings.items()
        if rule in touched or ("rulebook" in touched and rule not in ABOUT_THE_TABLE)
    }


def put_back(
    now: Mapping[str, T], before: Mapping[str, T], touched: Collection[str]
) -> dict[str, T]:
    """The settings with one change undone. Later changes to other rules stay."""
    undone = only_touched(now, touched)
    kept = {rule: setting for rule, setting in now.items() if rule not in undone}
    return kept | only_touched(before, touched)
