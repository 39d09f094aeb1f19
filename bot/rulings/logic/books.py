"""Reads rules_text: the books' passages, and the topics that people ask about.

docs/teaching.md explains the fields.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from bot.common.errors import Refusal
from bot.game.rules import PRESETS, HouseRules

OURS = "ours"  # the file of house rules that neither book has
HOUSE_PLAY = "play/"  # with a play's id, stands for a passage on a play of the table's own

Cites = Mapping[str, tuple[str, ...]]  # passage ids by rulebook, best first


@dataclass(frozen=True, slots=True)
class Passage:
    """docs/teaching.md explains the fields."""

    id: str
    rulebook: str
    title: str
    place: str
    text: str
    call: str | None = None
    call_when: Mapping[str, str] = field(default_factory=dict)
    play: str | None = None
    switch: str | None = None
    house_rules: Sequence[str] = ()
    status: str | None = None
    signal: str | None = None
    other_book: str | None = None
    ours: str | None = None

    @property
    def citation(self) -> str:
        return self.place if self.rulebook == OURS else f"{self.rulebook.title()}, {self.place}"

    def is_on(self, rules: HouseRules) -> bool:
        return self.switch is not None and rules.value(self.switch) != "off"

    def is_off(self, rules: HouseRules) -> bool:
        return self.switch is not None and not self.is_on(rules)

    def is_foreign(self, rules: HouseRules) -> bool:
        """From the other book, and not taken up by a house rule."""
        return self.rulebook not in (rules.rulebook, OURS) and not self.is_on(rules)


@cache
def passages() -> Mapping[str, Passage]:
    """Every passage by its id, in reading order."""
    found = {}
    for rulebook in (*PRESETS, OURS):
        for fields in read_toml("books", f"{rulebook}.toml")["passage"]:
            passage_id = f"{rulebook}/{fields.pop('id')}"
            found[passage_id] = Passage(passage_id, rulebook, **fields)
    return found


def book(rulebook: str) -> Sequence[Passage]:
    if rulebook not in PRESETS:
        raise Refusal(f"There is no such rulebook. Choose {' or '.join(PRESETS)}.")
    return tuple(passage for passage in passages().values() if passage.rulebook == rulebook)


def pop_cites(fields: dict[str, Any]) -> Cites:
    """Takes a topic's or a case's lists of passages. A name with no slash is the book's own."""
    return {
        rulebook: tuple(
            name if "/" in name else f"{rulebook}/{name}" for name in fields.pop(rulebook)
        )
        for rulebook in (*PRESETS, OURS)
        if rulebook in fields
    }


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """docs/teaching.md explains the fields."""

    cites: Cites
    examples: Sequence[str]
    suggest: Sequence[str] = ()
    common: bool = False
    toss: Sequence[str] = ()
    play: str | None = None
    call: Mapping[str, str] = field(default_factory=dict)  # by rulebook
    unsettled: str | None = None
    custom: str | None = None

    @property
    def questions(self) -> tuple[str, ...]:
        return (*self.suggest, *self.examples)

    def answers(self, rules: HouseRules) -> tuple[str, ...]:
        """The passages for this table: its own book's, or failing that the other's."""
        if OURS in self.cites:
            return tuple(id_ for id_ in self.cites[OURS] if passages()[id_].is_on(rules))
        return self.cites.get(rules.rulebook) or next(iter(self.cites.values()), ())


def load_topics() -> tuple[Topic, ...]:
    names = sorted(file.name for file in (files("rules_text") / "questions").iterdir())
    return tuple(
        _topic(fields)
        for name in names
        if name.endswith(".toml")
        for fields in read_toml("questions", name)["topic"]
    )


def _topic(fields: dict[str, Any]) -> Topic:
    cites = pop_cites(fields)
    examples = [line for line in fields.pop("examples").splitlines() if line.strip()]
    if isinstance(fields.get("call"), str):
        fields["call"] = dict.fromkeys(PRESETS, fields["call"])
    return Topic(cites, examples, **fields)


def read_toml(*path: str) -> dict[str, Any]:
    return tomllib.loads(files("rules_text").joinpath(*path).read_text(encoding="utf-8"))
