"""A table's rules in words, and the news of a change to them."""

from collections.abc import Iterable

from bot.common.names import name_key
from bot.common.wording import counted
from bot.core.play_words import drinking, play_meaning, play_word, rules_line
from bot.core.prompts import action_id
from bot.core.table import Table
from bot.game.edits import FINISH
from bot.game.plays import PLAYS, all_plays, definition, effect, is_toss, kind_of, legal_plays, word
from bot.game.presets import TABLE_PRESETS, nearest_preset, own_plays
from bot.game.rules import RULES, HouseRules, verdict
from bot.house.logic import wording
from bot.house.logic.changes import RuleChange
from bot.house.rule_changes import Changed, Undone, rules_can_change
from cogs.kit.screens import Screen, button, card
from cogs.kit.text import lines, plain

NOT_BOOKS = "Dye and Snappa are common house rules, not books."
_USUAL_TARGETS = (7, 11, 21, 5, 9, 10, 12, 15)
_MAIN_PLAYS = ("point", "plink", "sink", "miss")
_TOSS_DRINKERS = {
    "nobody": "nobody",
    "thrower": "the thrower",
    "throwers": "both throwers",
    "defender": "one defender",
    "defenders": "both defenders",
}
_PENALTY_DRINKERS = {"nobody": "nobody", "thrower": "whoever did it", "throwers": "both partners"}


def offered_values(rule: str) -> list[str]:
    values = _USUAL_TARGETS if rule == "target" else RULES[rule].values
    return [str(value) for value in values or ()]


def play_choices(typed: str, rules: HouseRules, plays: Iterable[str]) -> list[tuple[str, str]]:
    """Suggestions, the table's own plays first. The other book's words find a play too."""
    key, found = name_key(typed), []
    for what in sorted(plays, key=lambda what: what in PLAYS):
        label = f"{play_word(what, rules)}: {play_meaning(what, rules)}"
        if key in name_key(" ".join([label, what, *kind_of(what, rules)[:2]])):
            found.append((label, what))
    return sorted(found, key=lambda choice: not name_key(choice[0]).startswith(key))


def drinkers(what: str, rules: HouseRules) -> dict[str, str]:
    """Who can drink for a play, in words."""
    return _TOSS_DRINKERS if is_toss(what, rules) else _PENALTY_DRINKERS


def all_rules(rules: HouseRules, playing: HouseRules) -> Screen:
    """`playing` is the rules of the game in progress, which may be older."""
    older = playing.settings() != rules.settings()
    game = f"\nThe game in progress: {plain(rules_line(playing))}" if older else None
    return in_full(rules, game, "Change rules")


def in_full(rules: HouseRules, note: str | None, change: str | None) -> Screen:
    """`change` labels the button that opens the rules screen."""
    book, legal = rules.rulebook.title(), legal_plays(rules)
    as_the_book = [what for what in _MAIN_PLAYS if not effect(what, rules).edited]
    differing = [
        *map(plain, wording.differences(rules)),
        *(play_line(what, rules, explained=True) for what, _ in rules.edits if what in legal),
    ]
    text = lines(
        f"### {nearest_preset(rules).title()} rules",
        plain(wording.basics(rules)),
        *(play_line(what, rules, explained=True) for what in as_the_book),
        f"\n**Unlike the {book} book**" if differing else f"\nAll as the {book} book has it.",
        *(f"- {line}" for line in differing),
        note,
    )
    rows = [[button(change, action_id("rules-menu", None))]] if change else []
    return Screen(embed=card(text), rows=rows)


def play_line(what: str, rules: HouseRules, *, explained: bool = False) -> str:
    play, outcome, parts = definition(what, rules), effect(what, rules), []
    if is_toss(what, rules):
        side = " to the defenders" if play.to == "defenders" else ""
        parts.append(f"{counted(play.points, 'point')}{side}" if play.points else "no point")
        if play.points and play.can_win == "no":
            parts.append("can't win")
        if play.turn == "again":
            parts.append("toss again")
        if outcome.sits_out:
            parts.append("the thrower sits out a defense")
        if outcome.loses:
            parts.append("loses the game")
    if play.drinkers != "nobody" or not parts:
        who = drinkers(what, rules)[play.drinkers or "nobody"]
        several, one = drinking(outcome.drinks, finished=play.drinks == FINISH)
        parts.append(f"{who} {several if play.drinkers in ('throwers', 'defenders') else one}")
    meaning = f" ({kind_of(what, rules).meaning})" if explained and what in PLAYS else ""
    return f"**{word(what, rules)}**{meaning}: {', '.join(parts)}"


def notice(by: str, changed: Changed, earlier: Iterable[RuleChange] = ()) -> Screen:
    """Who changed what, and the way back. `earlier` are the changes that share its Undo."""
    where = "this game and channel" if changed.with_game else f"this {changed.scope}"
    news = _news(changed.change, where)
    if told := [f"- {_news(change, '')}" for change in earlier]:
        news = lines(f"made changes for {where}:", *told, f"- {_news(changed.change, '')}")
    text = lines(
        f"{plain(by)} {news}",
        "-# This channel has its own setting, which still applies here."
        if changed.overridden
        else None,
        _game_note(changed.unchanged_game),
    )
    undo = button("Undo all" if told else "Undo", action_id("rules-undo", changed.undo_id))
    return Screen(text, rows=[[undo]])


def undo_notice(by: str, undone: Undone) -> Screen:
    whose = "their" if by == undone.changer else f"{plain(undone.changer)}'s"
    return Screen(
        lines(
            f"{plain(by)} undid {whose} change to this {undone.scope}'s rules.",
            f"-# Now: {plain(rules_line(undone.rules))}",
            _game_note(undone.unchanged_game),
        )
    )


def _game_note(table: Table | None) -> str | None:
    if table is None:
        return None
    way = " Until its first play, More → Rules can change them." * rules_can_change(table)
    return f"-# The game in progress keeps the rules it began with.{way}"


def _news(change: RuleChange, where: str) -> str:
    """What someone did. With no `where` it is one line of a list."""
    rules, what, there = change.after, change.play, f" for {where}" if where else ""
    if change.resets:
        name = nearest_preset(rules)
        preset = TABLE_PRESETS[name]
        caveat = "This replaces any other rules."
        if not preset.is_a_book:
            caveat = "These are common house rules, not a book, and they replace any others."
        if kept := own_plays(rules):
            caveat += f" Your own plays stay: {', '.join(word(what, rules) for what in kept)}."
        summary = f".\n-# {preset.summary} {caveat}" if where else ""
        return f"set the rules to **{name.title()}**{there}{summary}"
    if what is None:
        news = f"set **{change.setting}** to {_value_text(rules, change.setting)}"
    elif what not in legal_plays(rules):
        news = f"removed **{play_word(what, change.before)}**"
    else:
        did = "changed" if what in all_plays(change.before) else "added"
        return f"{did}{f' a play{there}.' if where else ''} {play_line(what, rules)}"
    return f"{news}{there}." if where else news


def _value_text(rules: HouseRules, rule: str) -> str:
    value = f"**{plain(str(rules.value(rule)))}**"
    if rule not in rules.departures():
        return value
    return f"{value} ({verdict(rules.rulebook, rule, rules.value(rule)) or 'house rule'})"
