"""The one screen that edits a table's rules, and its steps for one rule and for one play."""

from bot.common.wording import counted
from bot.core.play_words import rules_line, rules_title
from bot.core.prompts import action_id
from bot.game.edits import FINISH, NO_EDIT, PlayEdit
from bot.game.plays import PLAYS, added_plays, definition, is_toss, legal_plays
from bot.game.presets import TABLE_PRESETS, nearest_preset
from bot.game.rules import POINTS_RULES, RULE_GROUPS, RULES, HouseRules
from cogs.house.views.rules import NOT_BOOKS, drinkers, offered_values, play_line
from cogs.kit import words
from cogs.kit.screens import (
    BLUE,
    GREY,
    MAX_OPTIONS,
    RED,
    Control,
    Screen,
    button,
    in_rows,
    option,
    select,
)
from cogs.kit.text import fit, lines, plain

ADD_A_PLAY = "+"  # no play can have this name

_POINTS = {PlayEdit(points=0): "No point"} | {
    PlayEdit(points=points, to=to): f"{counted(points, 'point')} to the {to}"
    for to in ("throwers", "defenders")
    for points in range(1, 10)
}
_TURNS = {PlayEdit(turn="passes"): "The die passes", PlayEdit(turn="again"): "Toss again"}
_TURNS_AND_WINS = {
    turn._replace(can_win=can_win): f"{said} · {wins}"
    for turn, said in _TURNS.items()
    for can_win, wins in (("yes", "can win"), ("no", "can't win"))
}
_AMOUNTS = {PlayEdit(drinks=str(n)): counted(n, "drink") for n in range(1, 10)} | {
    PlayEdit(drinks=FINISH): "The whole cup"
}


def editor(rules: HouseRules, game: int | None) -> Screen:
    """Edits the channel's rules, and with `game` those of a game that hasn't begun."""
    rule_menus = [
        select(
            f"{group}…",
            action_id("rule-menu", game, place),
            [
                option(f"{rule}: {rules.value(rule)}", rule, spec.meaning)
                for rule, spec in specs.items()
                if rule not in POINTS_RULES
            ],
        )
        for place, (group, specs) in enumerate(RULE_GROUPS.items())
    ]
    books = [words.play_option(what, rules) for what in PLAYS if what in legal_plays(rules)]
    own = [
        option("Add a play", ADD_A_PLAY),
        *(words.play_option(w, rules) for w in added_plays(rules)),
    ]
    play_menus = [
        select("Change a play…", action_id("play-menu", game, 0), books),
        select("Add your own plays…", action_id("play-menu", game, 1), own),
    ]
    where = "this game and channel" if game else "this channel"
    edited = [play_line(what, rules) for what, _ in rules.edits if what in legal_plays(rules)]
    summary = fit([f"**{plain(rules_line(rules))}**", *edited], 1800)
    note = f"-# For {where}: take a preset, or change one thing. {NOT_BOOKS}"
    rows = [preset_buttons("preset", game, current=nearest_preset(rules))]
    return Screen(lines(summary, note), rows=rows + [[m] for m in rule_menus + play_menus])


def folded(rules: HouseRules, game: int) -> Screen:
    """A preset is usually the whole job, and the open screen would keep the board out of sight."""
    return Screen(rules_title(rules), rows=[[button("Change more", action_id("rules-menu", game))]])


def preset_buttons(route: str, *arguments: int | None, current: str = "") -> list[Control]:
    return [
        button(name.title(), action_id(route, *arguments, name), BLUE if name == current else GREY)
        for name in TABLE_PRESETS
    ]


def rule_editor(rules: HouseRules, game: int | None, rule: str) -> Screen:
    choices = [
        button(
            value,
            action_id("rule", game, rule, value),
            BLUE if value == str(rules.value(rule)) else GREY,
        )
        for value in offered_values(rule)[: MAX_OPTIONS - 2]
    ]
    if rule == "target":
        choices.append(button("Other", action_id("rule-ask", game, rule)))
    choices.append(button("Back", action_id("rules-menu", game)))
    return Screen(f"**{rule}**: {RULES[rule].meaning}", rows=in_rows(choices, 5))


def play_editor(rules: HouseRules, game: int | None, what: str) -> Screen:
    """Each option's value is the edit that it makes, in the form that edits are stored in."""
    play = definition(what, rules)

    def menu(prompt: str, choices: dict[PlayEdit, str]) -> list[Control]:
        options = [
            option(
                label,
                edit.as_text(),
                chosen=play._replace(**edit.given()) == play,
            )
            for edit, label in choices.items()
        ]
        return [select(prompt, action_id("play-edit", game, what, prompt), options)]

    rows = []
    if is_toss(what, rules):
        rows += [menu("Points", _POINTS), menu("Turn", _TURNS_AND_WINS if play.points else _TURNS)]
    who = {
        PlayEdit(drinkers=key): f"Who drinks: {said}" for key, said in drinkers(what, rules).items()
    }
    rows.append(menu("Who drinks", who))
    if play.drinkers != "nobody":
        rows.append(menu("How much", _AMOUNTS))
    last = [button("Back", action_id("rules-menu", game))]
    if rules.edit_of(what) != NO_EDIT:
        label = "Reset" if what in PLAYS else "Remove"
        last.append(button(label, action_id("play-remove", game, what), RED))
    return Screen(play_line(what, rules), rows=[*rows, last])
