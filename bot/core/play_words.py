"""Plays and rules in words, for every front end. Nothing here is escaped or marked up."""

from functools import lru_cache

from bot.core.roster import Roster
from bot.game.plays import all_plays, effect, is_defenders_play, kind_of, legal_plays, word
from bot.game.presets import TABLE_PRESETS, nearest_preset
from bot.game.rules import PLAY_PREFIX, POINTS_RULES, HouseRules, verdict
from bot.game.scores import say_score, with_bizz_buzz
from bot.game.state import FINAL_SCORE, NO_REDEMPTION, SET_SCORE, SUBSTITUTE, UP, Play


@lru_cache(maxsize=1024)
def play_word(what: str, rules: HouseRules) -> str:
    return with_bizz_buzz(word(what, rules), rules)


def play_meaning(what: str, rules: HouseRules) -> str:
    return with_bizz_buzz(kind_of(what, rules).meaning, rules)


def play_label(play: Play, roster: Roster, rules: HouseRules) -> str:
    if play.what in (SET_SCORE, FINAL_SCORE) and play.score:
        label = "Score set to" if play.what == SET_SCORE else "Final score"
        return f"{label} {say_score(play.score, rules)}"
    if play.what == NO_REDEMPTION:
        return "No redemption"
    people = [roster.name(player) for player in (play.player, play.defender) if player]
    if play.what == SUBSTITUTE:
        return " on for ".join(people)
    if play.what == UP:
        return f"Die passed to {people[0]}"
    if is_defenders_play(play.what, rules):
        by = f" by {people[-1]}" if play.defender else ""
        on = f" on {people[0]}'s toss" if play.player else ""
        return f"{play_word(play.what, rules)}{by}{on}"
    return f"{play_word(play.what, rules)}{': ' if people else ''}{' → '.join(people)}"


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
