"""The plays table: what physically happened, and what each set of rules makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.game.edits import FINISH, NO_EDIT, PlayEdit
from bot.game.rules import PRESETS, HouseRules


class PlayKind(NamedTuple):
    commission_word: str
    backyard_word: str
    meaning: str
    toss: bool = True


PLAYS = {
    "point": PlayKind("Point", "Point", "off the table, uncaught"),
    "catch": PlayKind("Catch", "Catch", "caught with one hand"),
    "sink": PlayKind("Plunk", "Sink", "in a defender's cup"),
    "plink": PlayKind("Plink", "Tink", "hit a cup, fell off uncaught"),
    "miss": PlayKind("Miss", "Pluto", "missed the table"),
    "dead": PlayKind("Dead", "Dead", "stayed on the table"),
    "low": PlayKind("Low", "Low", "under the height"),
    "short": PlayKind("Short", "Short", "off the throwers' own half or end"),
    "plink-saved": PlayKind("Plink saved", "Tink saved", "hit a cup, then caught or stayed on"),
    "two-hands": PlayKind("Two hands", "Two hands", "caught with two hands"),
    "trap": PlayKind("Trap", "Trap", "caught against the body"),
    "reach": PlayKind("Reach", "Reach", "caught over the table"),
    "bobble": PlayKind("Bobble", "Bobble", "juggled, then caught"),
    "splash-out": PlayKind("Splash-out", "Splash-out", "touched the drink, came out"),
    "self-sink": PlayKind("Self-sink", "Self-sink", "in the thrower's own cup"),
    "fifa": PlayKind("FIFA", "FIFA", "a miss, kicked up and caught"),
    "dead-five": PlayKind("Resting five", "Resting five", "stayed on, showing five"),
    "ceiling": PlayKind("Ceiling", "Ceiling", "hit the ceiling"),
    "foot-fault": PlayKind("Foot fault", "Foot fault", "foot past the edge"),
    "foul": PlayKind("Foul", "Foul", "no tap, overarm or another fault"),
    "out-of-turn": PlayKind("Out of turn", "Out of turn", "threw out of turn", toss=False),
    "said-it": PlayKind("Said it", "Said it", "said 5 or 7, not bizz or buzz", toss=False),
    "spit-five": PlayKind("Spat a five", "Spat a five", "just sunk, and spat a five", toss=False),
    "wrong-hand": PlayKind("Wrong hand", "Wrong hand", "cup in the right hand", toss=False),
}


class Who(Enum):
    """Whose cup a play touches. PLAYER is the thrower, or the offender if it isn't a toss."""

    NOBODY = auto()
    PLAYER = auto()
    THROWERS = auto()
    DEFENDER = auto()
    DEFENDERS = auto()


class Turn(Enum):
    PASSES = auto()
    STAYS = auto()
    SKIPS_NEXT = auto()
    USED_IF_UP = auto()


@dataclass(frozen=True, slots=True)
class Effect:
    points: int = 0
    defense_points: int = 0
    drinker: Who = Who.NOBODY
    drinks: int = 1  # for each drinker
    finishes: bool = False  # the whole cup, whatever `drinks` says
    can_win: bool = True
    turn: Turn = Turn.PASSES
    caught: bool = False
    sunk: bool = False
    void: bool = False
    signs: bool = False
    sits_out: bool = False
    loses: bool = False
    ours: bool = False  # the book is silent on some of this, so it is our reading
    edited: bool = False  # the table has changed or added this play, or the one it counts as

    @property
    def worth(self) -> int:
        """Its points, whichever side they go to."""
        return self.points + self.defense_points


@lru_cache(maxsize=256)
def all_plays(rules: HouseRules) -> Mapping[str, PlayKind]:
    """The books' plays, legal here or not, and then the table's own."""
    return PLAYS | {what: _added_kind(what, rules) for what in added_plays(rules)}


def added_plays(rules: HouseRules) -> tuple[str, ...]:
    return tuple(what for what, _ in rules.edits if what not in PLAYS)


def _added_kind(what: str, rules: HouseRules) -> PlayKind:
    name = (rules.edit_of(what).name or "").replace("_", " ") or plain_name(what)
    return PlayKind(name, name, "this table's own play")


def plain_name(what: str) -> str:
    return what.replace("-", " ").capitalize()


def kind_of(what: str, rules: HouseRules) -> PlayKind:
    return all_plays(rules).get(what) or _added_kind(what, rules)  # it may have been removed


def is_toss(what: str, rules: HouseRules) -> bool:
    """False for a penalty such as said-it, and for a step such as a substitution."""
    kind = all_plays(rules).get(what)
    return kind is not None and kind.toss


def is_defenders_play(what: str, rules: HouseRules) -> bool:
    """Whether it is named for what a defender did, and not for the toss."""
    if what in PLAYS:
        return what in ("catch", "two-hands", "trap", "reach", "bobble", "fifa")
    return effect(what, rules).defense_points > 0


def word(what: str, rules: HouseRules) -> str:
    """The table's own word for a play."""
    kind = kind_of(what, rules)
    return kind.commission_word if rules.commission else kind.backyard_word


def play_id(name: str) -> str:
    """Equal for the ways of typing one name: "Field Goal!" is field-goal."""
    return "-".join(name_key(name).replace("-", " ").replace("_", " ").strip(" !").split())


def match_play(text: str, rules: HouseRules) -> str | None:
    """The play that an id, either book's word or a suggestion's label names."""
    typed = _spelling(text.partition(":")[0])
    for what, kind in all_plays(rules).items():
        if typed in map(_spelling, (what, kind.commission_word, kind.backyard_word)):
            return what
    return "said-it" if typed in ("bizz", "buzz") else None  # as its button reads


def find_play(text: str, rules: HouseRules = PRESETS["commission"]) -> str:
    if what := match_play(text, rules) or _NICKNAMES.get(_spelling(text)):
        return what
    raise Refusal(f"“{text[:40]}” isn't a play. Pick one from the list, or ask /ruling.")


def _spelling(name: str) -> str:
    """Blind to spaces, and to bizz for five, which is how the bot may have written it."""
    return "".join(SAFE_WORDS.get(part, part) for part in play_id(name).split("-"))


SAFE_WORDS = {"five": "bizz", "5": "bizz", "seven": "buzz", "7": "buzz"}
_NICKNAMES = {"bounce": "point", "airball": "miss"}  # unless the table has a play of that name


def why_not(what: str, rules: HouseRules) -> str | None:
    """The reason that these rules have no such play, if they don't."""
    unedited = rules.edit_of(what) == NO_EDIT
    match what:
        case _ if what not in all_plays(rules):
            return f"This game has no play “{what}”. /house play adds one for the next game."
        case "reach" if not rules.commission and unedited:
            return "Backyard has no rule against reaching over the table. Log it as a catch."
        case "foot-fault" if rules.commission and unedited:
            return "The Commission has no foot line. Log what the die did."
        case "low" if rules.no_height:
            return "No toss is low while no-height is on. Log what the die did."
    rule = _SWITCHED_BY.get(what)
    if rule and rules.value(rule) == "off":
        return f"The {rule} rule is off. /house set turns it on, from the next game."
    return None


_SWITCHED_BY = {
    "fifa": "fifa",
    "said-it": "fives",
    "spit-five": "spit-fives",
    "wrong-hand": "left-hand",
}


@lru_cache(maxsize=256)
def legal_plays(rules: HouseRules) -> tuple[str, ...]:
    return tuple(what for what in all_plays(rules) if why_not(what, rules) is None)


@lru_cache(maxsize=2048)
def effect(what: str, rules: HouseRules) -> Effect:
    """What follows from a play. Refuses one that the rules don't have."""
    if reason := why_not(what, rules):
        raise Refusal(reason)
    book = _commission_effect if rules.commission else _backyard_effect
    by_the_book = book(what, rules) or _shared_effect(what, rules)
    edit = rules.edit_of(what)
    return by_the_book if edit == NO_EDIT else _edited(what, by_the_book, edit)


def definition(what: str, rules: HouseRules) -> PlayEdit:
    """A play as it stands at this table, in the terms of /house play."""
    outcome = effect(what, rules)
    return PlayEdit(
        points=outcome.worth,
        to="defenders" if outcome.defense_points else "throwers",
        drinkers=next(name for name, who in _DRINKERS.items() if who is outcome.drinker),
        drinks=FINISH if outcome.finishes else str(outcome.drinks),
        can_win="yes" if outcome.can_win else "no",
        turn="again" if outcome.turn is Turn.STAYS else "passes",
        name=word(what, rules),
    )


_DRINKERS = {
    "nobody": Who.NOBODY,
    "thrower": Who.PLAYER,
    "throwers": Who.THROWERS,
    "defender": Who.DEFENDER,
    "defenders": Who.DEFENDERS,
}


def _edited(what: str, outcome: Effect, edit: PlayEdit) -> Effect:
    points = outcome.worth if edit.points is None else edit.points
    usual_side = what in ("fifa", "self-sink") or outcome.defense_points > 0
    to_defenders = edit.to == "defenders" if edit.to else usual_side
    outcome = replace(
        outcome,
        points=0 if to_defenders else points,
        defense_points=points if to_defenders else 0,
        void=outcome.void and not points,
        ours=False,
        edited=True,
    )
    if edit.drinkers:
        outcome = replace(outcome, drinker=_DRINKERS[edit.drinkers])
    if edit.drinks:
        finishes = edit.drinks == FINISH
        outcome = replace(outcome, finishes=finishes, drinks=1 if finishes else int(edit.drinks))
    if edit.can_win:
        outcome = replace(outcome, can_win=edit.can_win == "yes")
    if edit.turn:
        outcome = replace(outcome, turn=Turn.STAYS if edit.turn == "again" else Turn.PASSES)
    return outcome


def _counts_as(what: str, rules: HouseRules, *, ours: bool = False) -> Effect:
    """For a play that the book settles by pointing to another, so that it follows any edit."""
    return replace(effect(what, rules), ours=ours)


def _commission_effect(what: str, rules: HouseRules) -> Effect | None:
    match what:
        case "reach":
            return _counts_as("point", rules, ours=True)
        case "sink":
            return Effect(
                rules.book_points("sink"),
                drinker=Who.DEFENDER,
                finishes=True,
                sunk=True,
                signs=True,
            )
        case "splash-out":
            return _counts_as("plink-saved", rules, ours=True)
        case "plink":
            return Effect(rules.book_points("plink"), drinker=Who.DEFENDER)
        case "plink-saved":
            return Effect(drinker=Who.DEFENDER)
        case "miss" | "dead":
            return Effect(drinker=Who.PLAYER)
        case "ceiling":
            return Effect(drinker=Who.PLAYER, ours=True)
        case "low":
            return Effect(turn=Turn.STAYS, ours=True)
        case "short":
            return Effect(ours=True)
        case "foul":
            return Effect(void=True, ours=True)
        case "out-of-turn":
            return Effect(turn=Turn.SKIPS_NEXT)
    return None


def _backyard_effect(what: str, rules: HouseRules) -> Effect | None:
    match what:
        case "sink":
            return Effect(
                rules.book_points("sink"), drinker=Who.DEFENDERS, finishes=True, sunk=True
            )
        case "splash-out":
            return _counts_as("sink", rules)
        case "plink":
            return Effect(rules.book_points("plink"))
        case "plink-saved":
            return Effect()
        case "miss":
            return Effect(drinker=Who.THROWERS)
        case "dead":
            return Effect(ours=True)
        case "ceiling":
            return Effect(void=True, ours=True)
        case "low" | "short" | "foot-fault" | "foul":
            return Effect(void=True)
        case "out-of-turn":
            return Effect(turn=Turn.USED_IF_UP, ours=True)
    return None


def _shared_effect(what: str, rules: HouseRules) -> Effect:
    match what:
        case "point":
            return Effect(points=1)
        case "catch":
            return Effect(caught=True)
        case "two-hands":
            counted = "catch" if rules.two_hands else "point"
            return _counts_as(counted, rules, ours=not rules.commission)
        case "trap":
            return _counts_as("point", rules, ours=not rules.commission)
        case "bobble":
            return _counts_as("catch" if rules.bobbles == "off" else "point", rules)
        case "self-sink":
            return Effect(
                drinker=Who.PLAYER,
                finishes=True,
                loses=rules.self_sink_loses,
                ours=rules.commission,
            )
        case "fifa":
            return replace(
                effect("miss", rules),
                points=0,
                defense_points=int(rules.fifa == "point"),
                sits_out=rules.fifa == "sit-out",
                ours=True,
            )
        case "dead-five":
            if rules.resting_five:
                return _counts_as("point", rules, ours=True)
            return effect("dead", rules)
        case "said-it":
            return Effect(drinker=Who.PLAYER, turn=Turn.STAYS)
        case "spit-five":
            return Effect(drinker=Who.PLAYER, finishes=True, turn=Turn.STAYS)
        case "wrong-hand":
            return Effect(drinker=Who.PLAYER, turn=Turn.STAYS, ours=True)
    return Effect()  # not in the book, so it does only what the table's edit says
