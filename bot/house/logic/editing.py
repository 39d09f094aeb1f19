"""Editing, adding and removing plays, with a refusal for each edit that makes no sense."""

import unicodedata
from collections.abc import Collection

from bot.common.errors import Refusal
from bot.game.edits import NO_EDIT, PlayEdit
from bot.game.plays import (
    PLAYS,
    Effect,
    Who,
    added_plays,
    definition,
    effect,
    is_toss,
    legal_plays,
    match_play,
    plain_name,
    play_id,
    word,
)
from bot.game.rules import HouseRules
from bot.game.state import STEPS

MAX_HOUSE_PLAYS = 10
MAX_PLAY_NAME = 20
_TAKEN_NAMES = (*STEPS, "undo", "more", "rules", "queue")


def play_named(name: str, rules: HouseRules) -> str:
    """The id of the play that has this name, or the id that a new one would get."""
    if known := match_play(name, rules):
        return known
    what = play_id(name)
    if not _is_spelled(what) or ":" in name or not any(char.isalnum() for char in what):
        raise Refusal("A play's name is letters, digits and spaces, like field goal.")
    if len(what) > MAX_PLAY_NAME:
        raise Refusal(f"A play's name is at most {MAX_PLAY_NAME} characters. Shorten it.")
    if what in _TAKEN_NAMES:
        raise Refusal(f"“{what}” means something else on the board. Give the play another name.")
    return what


def _is_spelled(name: str) -> bool:
    """With nothing that a message could take for markup."""
    return all(char in " -'’" or unicodedata.category(char)[0] in "LMN" for char in name)


def as_named(rules: HouseRules, what: str, typed: str) -> HouseRules:
    """A new play keeps the capitals and hyphens that it was typed with."""
    name = " ".join(typed.replace("_", " ").strip(" !").split())
    name = name[:1].upper() + name[1:]
    if typed == what or name == plain_name(what) or len(name) != len(what) or not _is_spelled(name):
        return rules
    return rules.with_edit(what, rules.edit_of(what)._replace(name=name.replace(" ", "_")))


def edit_play(rules: HouseRules, what: str, change: PlayEdit) -> HouseRules:
    """The rules with that play changed or added. What `change` leaves out stays as it was."""
    is_new = what not in PLAYS and what not in added_plays(rules)
    if change == NO_EDIT:
        raise Refusal(
            f"There is no play “{what}” yet. To add it, say what it does: points, or drinkers."
            if is_new
            else f"Say what to change about {word(what, rules)}, such as its points or drinkers."
        )
    if is_new:
        check_room({*added_plays(rules), what}, "this table")
    if what == "fifa" and rules.fifa == "off":
        rules = rules.with_rule("fifa", "point")

    edit = (PlayEdit(points=0) if is_new else rules.edit_of(what))._replace(**change.given())
    rules = rules.with_edit(what, edit)

    if not is_toss(what, rules):
        _check_penalty(word(what, rules), change)
    _check_sense(word(what, rules), change, effect(what, rules))
    return check_winnable(_without_idle_edit(rules, what))


def check_room(plays: Collection[str], where: str) -> None:
    if len(plays) > MAX_HOUSE_PLAYS:
        raise Refusal(
            f"A table can add {MAX_HOUSE_PLAYS} plays, and {where} would have {len(plays)}. Remove "
            "one to make room."
        )


def _without_idle_edit(rules: HouseRules, what: str) -> HouseRules:
    """A play that has been edited back to what the book says is the book's again."""
    unedited = rules.with_edit(what, NO_EDIT)
    same = what in legal_plays(unedited) and definition(what, unedited) == definition(what, rules)
    return unedited if same else rules


def remove_play(rules: HouseRules, what: str) -> HouseRules:
    """Drops an added play, or puts an edited one back as the book has it."""
    if what not in PLAYS and what not in added_plays(rules):
        raise Refusal(f"There is no play “{what}” to remove. /house show lists the added ones.")
    reset = rules.with_edit(what, NO_EDIT)
    if reset == rules and what == "fifa":  # neither book has it
        reset = rules.with_rule("fifa", "off")
    if reset == rules:
        raise Refusal(
            f"{word(what, rules)} is as the book has it, and a book's play can't be removed. "
            "To make it do nothing, give it no points and no drinkers."
        )
    return check_winnable(reset)


def _check_penalty(name: str, change: PlayEdit) -> None:
    if change.given().keys() - {"drinkers", "drinks"}:
        raise Refusal(f"{name} isn't a toss, so only its drinkers and drinks can change.")
    if change.drinkers in ("defender", "defenders"):
        raise Refusal(
            f"{name} has no defenders. Its drinkers are thrower for whoever did it, throwers "
            "for their team, or nobody."
        )


def _check_sense(name: str, change: PlayEdit, outcome: Effect) -> None:
    if change.drinks and outcome.drinker is Who.NOBODY:
        raise Refusal(f"Nobody would drink for {name}. Name its drinkers, or leave drinks out.")
    if not outcome.worth and (change.to == "defenders" or change.can_win == "no"):
        raise Refusal(f"{name} scores nothing, so to and can_win don't apply. Give it points.")


def check_winnable(rules: HouseRules) -> HouseRules:
    outcomes = (effect(what, rules) for what in legal_plays(rules))
    if not any(outcome.worth and outcome.can_win for outcome in outcomes):
        raise Refusal("Then no play could win a game. Keep one that scores and can win.")
    return rules
