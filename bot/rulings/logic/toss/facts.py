"""The facts that the books care about, and the cases that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from bot.game.plays import effect, legal_plays
from bot.game.rules import HouseRules
from bot.rulings.logic.books import Cites, pop_cites, read_toml

Toss = frozenset[str]  # one value of each fact

_FAULTS = ("tap", "arm", "feet", "height", "reach")  # the facts that only some tables mind
_ENDING = ("touch", "catch", "reach", "intent")


class Value(NamedTuple):
    button: str
    told: str | None = None  # how a call says it; the usual value mostly goes without saying


class Fact(NamedTuple):
    ask: str
    values: Mapping[str, Value]  # the usual one first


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


@cache
def facts() -> Mapping[str, Fact]:
    return {
        fact["name"]: Fact(
            fact["ask"], {name: Value(**fields) for name, fields in fact["values"].items()}
        )
        for fact in read_toml("tosses", "facts.toml")["fact"]
    }


@cache
def fact_of() -> Mapping[str, str]:
    """The name of the fact that each value belongs to."""
    return {value: name for name, fact in facts().items() for value in fact.values}


@cache
def usual_values() -> Mapping[str, str]:
    return {name: next(iter(fact.values)) for name, fact in facts().items()}


@cache
def cases() -> Sequence[Case]:
    listed = read_toml("tosses", "facts.toml")["case"]
    return [Case(pop_cites(fields), **fields) for fields in listed]


def readable_plays() -> set[str]:
    return {case.play for case in cases()}


@lru_cache(maxsize=1024)  # a call tries every mend, and most tosses are alike
def decide(toss: Toss, rules: HouseRules) -> Case:
    """The first case that fits. But a catch is good only if nothing later is wrong with it."""
    fitting = [case for case in cases() if case.fits(toss, rules)]
    return next((case for case in fitting if not effect(case.play, rules).caught), fitting[0])


def is_enforced(fault: str, rules: HouseRules) -> bool:
    """False for a fault that this table has no rule against, and true for any other value."""
    if fact_of()[fault] not in _FAULTS or fault == usual_values()[fact_of()[fault]]:
        return True
    return any(case.when and case.fits(frozenset({fault}), rules) for case in cases())


def _is_saved(toss: Toss, rules: HouseRules) -> bool:
    """Whether the die was kept off the ground, by the table or a good catch."""
    ending = frozenset(value for value in toss if fact_of()[value] in _ENDING)
    return bool(toss & {"stayed", "five"}) or effect(decide(ending, rules).play, rules).caught
