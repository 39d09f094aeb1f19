"""The facts that the books care about, and the cases that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.game.plays import effect, legal_plays
from bot.game.rules import HouseRules
from bot.rulings.logic.books import Cites, pop_cites, read_toml

Toss = frozenset[str]  # one value of each fact

_FAULTS = ("tap", "arm", "feet", "height", "reach")  # the facts that only some tables mind
_ENDING = ("touch", "catch", "reach", "intent")


class Value(NamedTuple):
    fact: str
    ask: str  # the referee's question about that fact
    button: str
    told: str | None = None  # how a call says it; the usual value mostly goes without saying


_FILE = read_toml("tosses", "facts.toml")
FACTS = {fact["name"]: tuple(fact["values"]) for fact in _FILE["fact"]}  # the usual value first
USUAL = frozenset(values[0] for values in FACTS.values())
VALUES = {
    name: Value(fact["name"], fact["ask"], **fields)
    for fact in _FILE["fact"]
    for name, fields in fact["values"].items()
}


@dataclass(frozen=True, slots=True)
class Case:
    """docs/teaching.md explains the fields."""

    cites: Cites
    when: Sequence[str]
    play: str
    saved: bool | None = None
    unless: Mapping[str, str] = field(default_factory=dict)

    def fits(self, toss: Toss, rules: HouseRules) -> bool:
        return (
            all(not toss.isdisjoint(values.split("|")) for values in self.when)
            and rules.rulebook in self.cites
            and self.play in legal_plays(rules)
            and all(rules.value(rule) != value for rule, value in self.unless.items())
            and (self.saved is None or self.saved == _is_saved(toss, rules))
        )


CASES = [Case(pop_cites(fields), **fields) for fields in _FILE["case"]]
READABLE_PLAYS = {case.play for case in CASES}


@lru_cache(maxsize=1024)  # a call tries every mend, and most tosses are alike
def decide(toss: Toss, rules: HouseRules) -> Case:
    """The first case that fits. But a catch is good only if nothing later is wrong with it."""
    fitting = [case for case in CASES if case.fits(toss, rules)]
    return next((case for case in fitting if not effect(case.play, rules).caught), fitting[0])


def is_enforced(fault: str, rules: HouseRules) -> bool:
    """False for a fault that this table has no rule against, and true for any other value."""
    if VALUES[fault].fact not in _FAULTS or fault in USUAL:
        return True
    return any(case.when and case.fits(frozenset({fault}), rules) for case in CASES)


def _is_saved(toss: Toss, rules: HouseRules) -> bool:
    """Whether the die was kept off the ground, by the table or a good catch."""
    ending = frozenset(value for value in toss if VALUES[value].fact in _ENDING)
    return bool(toss & {"stayed", "five"}) or effect(decide(ending, rules).play, rules).caught
