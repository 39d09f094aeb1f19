"""House rules: one immutable value, of which each rulebook is a preset."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.common.errors import Refusal
from bot.common.names import tidy
from bot.game.edits import NO_EDIT, PlayEdit, Values, describe

MAX_HEIGHT_TEXT = 60
PLAY_PREFIX = "play:"  # an edited play is stored beside the rules, as "play:sink"
POINTS_RULES = {"sink-points": "sink", "plink-points": "plink"}  # names for those plays' points
_BOOK_POINTS = {"commission": {"sink": 1, "plink": 0}, "backyard": {"sink": 3, "plink": 1}}
# These say how a table is run, not how the game is played, so a new book or preset keeps them.
ABOUT_THE_TABLE = ("scorers", "locked", "rated")

Value = str | int | bool


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The defaults are the Commission's."""

    rulebook: str = "commission"
    target: int = 7
    win_by: int = 2
    fives: str = "players"
    fives_digits: bool = True
    scorers: str = "anyone"
    fifa: str = "off"
    bobbles: str = "off"
    self_sink_loses: bool = False
    left_hand: bool = False
    two_hands: bool = False
    snappa: bool = False
    resting_five: bool = False
    spit_fives: bool = False
    skunked: bool = False
    no_height: bool = False
    redemption: str = "off"
    redemption_limit: int = 0
    winners_stay: int = 0
    height: str = "tallest player's head"
    order: str = "alternate"
    cup_drinks: int = 5
    finish_every: int = 0
    locked: bool = False
    rated: bool = True
    edits: tuple[tuple[str, PlayEdit], ...] = ()  # edited and added plays, sorted by id
    # Games in database format 3 gave last tosses that couldn't matter, and must replay that way.
    hopeless_redemption: bool = False

    @property
    def commission(self) -> bool:
        return self.rulebook == "commission"

    def value(self, rule: str) -> str | int:
        """A rule's value as users type it."""
        if what := POINTS_RULES.get(rule):
            edited = self.edit_of(what).points
            return self.book_points(what) if edited is None else edited
        value: Value = getattr(self, rule.replace("-", "_"))
        return ("on" if value else "off") if isinstance(value, bool) else value

    def book_points(self, what: str) -> int:
        """For a sink or a plink."""
        return _BOOK_POINTS[self.rulebook][what]

    def as_dict(self) -> dict[str, str | int]:
        return {rule: self.value(rule) for rule in RULES}

    def settings(self) -> dict[str, str | int]:
        """The rules and then the edited plays, as `from_dict` and `with_rule` take them."""
        rules = {rule: self.value(rule) for rule in RULES if rule not in POINTS_RULES}
        return rules | {PLAY_PREFIX + what: edit.as_text() for what, edit in self.edits}

    def changes_from(self, other: "HouseRules") -> dict[str, str | int]:
        """The settings that would turn the other rules into these."""
        mine, theirs = self.settings(), other.settings()
        values = {rule: mine.get(rule, "") for rule in mine | theirs}
        return {rule: value for rule, value in values.items() if value != theirs.get(rule)}

    @classmethod
    def from_dict(cls, values: Mapping[str, object]) -> "HouseRules":
        rules = PRESETS[str(values.get("rulebook", "commission"))]
        for rule, value in values.items():
            if rule != "rulebook":
                rules = rules.with_rule(rule, str(value))
        return rules

    def with_rule(self, rule: str, text: str) -> "HouseRules":
        if rule.startswith(PLAY_PREFIX):
            return self.with_edit(rule.removeprefix(PLAY_PREFIX), PlayEdit.from_text(text))
        value = parse_value(rule, text)
        if rule == "rulebook":
            return PRESETS[str(value)]
        if value is True and verdict(self.rulebook, rule, "on") == PROHIBITED:
            raise Refusal(
                f"The Commission has ruled {rule} Prohibited. To play that way, first set "
                "rulebook to backyard."
            )
        if what := POINTS_RULES.get(rule):
            return self.with_edit(what, self.edit_of(what)._replace(points=int(value)))
        change: dict[str, Any] = {rule.replace("-", "_"): value}
        return replace(self, **change)

    def edit_of(self, what: str) -> PlayEdit:
        return dict(self.edits).get(what, NO_EDIT)

    def with_edit(self, what: str, edit: PlayEdit) -> "HouseRules":
        if edit.points == _BOOK_POINTS[self.rulebook].get(what):
            edit = edit._replace(points=None)
        edits = dict(self.edits) | {what: edit}
        return replace(self, edits=tuple(sorted(e for e in edits.items() if e[1] != NO_EDIT)))

    def departures(self) -> dict[str, str | int]:
        """The rules that differ from the book's preset."""
        preset = PRESETS[self.rulebook]
        return {
            rule: value for rule, value in self.as_dict().items() if value != preset.value(rule)
        }

    def is_won(self, score: tuple[int, int]) -> bool:
        return max(score) >= self.target and abs(score[0] - score[1]) >= self.win_by

    def winner_at(self, score: tuple[int, int]) -> int | None:
        return int(score[1] > score[0]) if self.is_won(score) else None


PRESETS = {
    "commission": HouseRules(),
    "backyard": HouseRules(
        rulebook="backyard",
        target=11,
        win_by=1,
        fives="off",
        height="the table's length",
    ),
}


class Rule(NamedTuple):
    meaning: str
    values: Values | None  # None is free text


SWITCH = ("on", "off")
RULE_GROUPS = {
    "Scoring and tossing": {
        "rulebook": Rule("The book; setting it resets the other rules", tuple(PRESETS)),
        "target": Rule("Points to win", range(1, 100)),
        "win-by": Rule("The lead needed to win", range(1, 6)),
        "redemption": Rule("The losers get one last toss each", ("on", "off", "knock-down")),
        "redemption-limit": Rule("Most redemptions for a team in a game; 0 is no cap", range(10)),
        "self-sink-loses": Rule("Sinking your own cup loses the game", SWITCH),
        "skunked": Rule("A shutout means a forfeit", SWITCH),
        "order": Rule("Teams alternate, or partners toss back to back", ("alternate", "pairs")),
        "sink-points": Rule("Points for a die in the cup", range(1, 10)),
        "plink-points": Rule("Points for a die off a cup, uncaught", range(10)),
        "fifa": Rule("A miss, kicked up and caught", ("off", "point", "sit-out")),
        "bobbles": Rule("A juggled catch is a point", ("off", "any", "deliberate")),
        "two-hands": Rule("Two-handed catches count", SWITCH),
        "resting-five": Rule("A die that rests showing 5 scores", SWITCH),
        "snappa": Rule("Played sitting down", SWITCH),
        "no-height": Rule("Any height will do", SWITCH),
        "height": Rule("The agreed minimum height", None),
    },
    "Drinks and the table": {
        "cup-drinks": Rule("How many drinks make a cup", range(1, 10)),
        "finish-every": Rule("Finish cups per this many points conceded; 0 is off", range(10)),
        "fives": Rule("Whose chat is watched", ("off", "players", "everyone", "always")),
        "fives-digits": Rule("Whether the typed digits count too", SWITCH),
        "left-hand": Rule("Cups in the left hand only", SWITCH),
        "spit-fives": Rule("Spitting a 5 after a sink costs a cup", SWITCH),
        "winners-stay": Rule("Most games in a row while others wait; 0 is no cap", range(21)),
        "rated": Rule("Whether games here move ratings", SWITCH),
        "scorers": Rule("Who may keep score", ("anyone", "players")),
        "locked": Rule("Only commissioners change the rules", SWITCH),
    },
}
RULES = {rule: spec for group in RULE_GROUPS.values() for rule, spec in group.items()}

APPROVED, PROHIBITED, DISCRETION = "Approved", "Prohibited", "Commissioner's Discretion"
_COMMISSION_VERDICTS: dict[tuple[str, str | int], str] = {
    ("target", 11): APPROVED,
    ("self-sink-loses", "on"): APPROVED,
    ("left-hand", "on"): APPROVED,
    ("no-height", "on"): PROHIBITED,
    ("two-hands", "on"): DISCRETION,
}


def verdict(rulebook: str, rule: str, value: str | int) -> str | None:
    """What the book itself has ruled on this departure from it, if anything."""
    return _COMMISSION_VERDICTS.get((rule, value)) if rulebook == "commission" else None


def find_rule(text: str) -> str:
    rule = "-".join(text.partition(":")[0].casefold().replace("_", " ").split())
    if rule not in RULES:
        raise Refusal(f"There is no house rule “{text[:40]}”. The rules are: {', '.join(RULES)}.")
    return rule


def describe_values(rule: str) -> str:
    values = RULES[rule].values
    if values is None:
        return f"text of up to {MAX_HEIGHT_TEXT} characters"
    return describe(values)


_ALSO_WRITTEN = {"yes": "on", "true": "on", "no": "off", "false": "off", "bizz": "5", "buzz": "7"}


def parse_value(rule: str, text: str) -> Value:
    values = RULES[rule].values
    text = tidy(text)
    word = text.casefold().replace(" ", "-")
    word = _ALSO_WRITTEN.get(word, word)
    if (rule, word) == ("fives", "on"):
        word = HouseRules().fives
    if values is None:
        if 0 < len(text) <= MAX_HEIGHT_TEXT:
            return text
    elif isinstance(values, range):
        word = "0" if word == "off" else word
        if word.isdecimal() and len(word) < 4 and int(word) in values:
            return int(word)
    elif word in values:
        return word == "on" if values is SWITCH else word
    raise Refusal(f"{rule} can't be “{text[:40]}”. It takes {describe_values(rule)}.")


class Setting(NamedTuple):
    """One rule as set for a server, channel or thread, and the book in force at the time."""

    rule: str
    value: str
    under: str


def resolve(settings: Iterable[Setting]) -> HouseRules:
    """The rules in force, given settings from the widest scope to the narrowest."""
    rules = HouseRules()
    for rule, value, under in settings:
        if rule == "rulebook":
            kept = {name: getattr(rules, name) for name in ABOUT_THE_TABLE}
            rules = replace(rules.with_rule(rule, value), **kept)
        elif under == rules.rulebook or verdict(rules.rulebook, rule, value) in (None, APPROVED):
            rules = rules.with_rule(rule, value)
    return rules


def in_order(settings: Iterable[Setting]) -> list[Setting]:
    """The book comes first, since it resets what is before it."""
    return sorted(settings, key=lambda s: s.rule != "rulebook")


def by_name(settings: Iterable[Setting]) -> dict[str, str]:
    """With a sink's and a plink's points also under the names that `/house set` has for them."""
    values = {setting.rule: setting.value for setting in settings}
    for rule, what in POINTS_RULES.items():
        if (points := PlayEdit.from_text(values.get(PLAY_PREFIX + what, "")).points) is not None:
            values[rule] = str(points)
    return values
