"""Calls a toss if the facts decide it, and otherwise asks for the fact that would."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bot.common.errors import Refusal
from bot.game.plays import Effect, effect
from bot.game.rules import HouseRules
from bot.rulings.logic.search_result import Query, Reply
from bot.rulings.logic.toss.facts import FACTS, USUAL, VALUES, Case, Toss, decide, is_enforced
from bot.rulings.logic.toss.inference import Possible, ordinary_toss

MAX_QUESTIONS = 3
MAX_REPLIES = 5  # with mends; a button has room to carry this many
# The changes that a wrong reading likeliest needs, after undoing what was unusual in it.
_LIKELY_MENDS = ("uncaught", "one-hand", "table", "no-table", "no-cup", "cup", "in", "high")


@dataclass(frozen=True)
class Hearing:
    """What is known of one toss, with the replies that have been given so far."""

    possible: Possible
    rules: HouseRules
    replies: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Sequence[str], rules: HouseRules) -> "Hearing | None":
        """A toss with these values. None if they tell none, or a fault that isn't one here."""
        if not values or not all(is_enforced(value, rules) for value in values):
            return None
        return cls(ordinary_toss() | {VALUES[value].fact: (value,) for value in values}, rules)

    def with_replies(self, replies: Sequence[str]) -> "Hearing":
        if not set(replies) <= set(VALUES):
            raise Refusal("That isn't one of the answers offered. Ask the question again.")
        given = {VALUES[value].fact: value for value in (*self.replies, *replies)}
        settled = {name: (value,) for name, value in given.items()}
        return Hearing(self.possible | settled, self.rules, tuple(given.values()))

    def doubting(self, value: str) -> "Hearing":
        """Opens a fact again, with this as its other value."""
        name = VALUES[value].fact
        values = tuple(dict.fromkeys((*self.possible[name], value)))
        return replace(self, possible=self.possible | {name: values})

    def at_its_likeliest(self) -> "Hearing":
        return replace(self, possible={name: values[:1] for name, values in self.possible.items()})

    @property
    def toss(self) -> Toss:
        """The likeliest one."""
        return frozenset(values[0] for values in self.possible.values())

    @property
    def case(self) -> Case:
        return decide(self.toss, self.rules)

    @property
    def cited(self) -> tuple[str, ...]:
        return self.case.cites[self.rules.rulebook]

    def is_blank(self) -> bool:
        """Whether it holds nothing to call: neither where the die went, nor a fault that counts."""
        flight_untold = len(self.possible["table"]) > 1 and len(self.possible["catch"]) > 1
        told = {value for values in self.possible.values() for value in values}
        telling = told - {*USUAL, *self.possible["catch"], "no-table", "on-purpose"}
        return flight_untold and not any(is_enforced(value, self.rules) for value in telling)

    def query(self) -> Query | None:
        """The earliest open fact on which the call can turn."""
        if len(self.replies) >= MAX_QUESTIONS:
            return None
        calls = {
            toss: self._call(toss) for toss in map(frozenset, product(*self.possible.values()))
        }
        for values in self.possible.values():
            if len(values) > 1 and _turns_on(values, calls):
                return Query(VALUES[values[0]].ask, tuple(map(self._option, values)))
        return None

    def mends(self) -> tuple[Reply, ...]:
        """Each single change of fact that would change the call, the likeliest first."""
        if len(self.replies) >= MAX_REPLIES:
            return ()
        toss, call = self.toss, self._call(self.toss)
        undoing = (usual for usual, *_ in FACTS.values() if usual not in toss)
        return tuple(
            self._option(value)
            for value in dict.fromkeys((*undoing, *_LIKELY_MENDS, *VALUES))
            if self._call(toss - set(FACTS[VALUES[value].fact]) | {value}) != call
        )

    def understood(self) -> str:
        """Such as "Hit the table, not caught"."""
        assumed = len(self.replies) >= MAX_QUESTIONS  # what is still open won't be asked
        known = {
            name: values[0] for name, values in self.possible.items() if assumed or len(values) == 1
        }
        for moot in _moot_facts(set(known.values())):
            known.pop(moot, None)
        told = ", ".join(filter(None, map(self._told, known.values())))
        return told[:1].upper() + told[1:]

    def _told(self, value: str) -> str | None:
        told = VALUES[value].told
        if told and not is_enforced(value, self.rules):
            return f"{told} (no fault at this table)"
        return told

    def _option(self, value: str) -> Reply:
        return Reply(VALUES[value].button, self.with_replies([value]).replies)

    def _call(self, toss: Toss) -> Effect:
        return replace(effect(decide(toss, self.rules).play, self.rules), ours=False, void=False)


def _turns_on(values: Sequence[str], calls: dict[Toss, Effect]) -> bool:
    """Whether two tosses that differ only in these values are called differently."""
    return any(calls[toss - set(values) | {values[0]}] != call for toss, call in calls.items())


def _moot_facts(known: set[str]) -> Iterator[str]:
    if known & {"in", "own-cup", "splash", "cup"}:
        yield "table"
    if "no-table" in known:
        yield from ("half", "edge", "path")
    if known & {"in", "own-cup"} or {"no-table", "no-cup", "uncaught"} <= known:
        yield "catch"
    if "uncaught" in known:
        yield from ("touch", "reach", "intent")
