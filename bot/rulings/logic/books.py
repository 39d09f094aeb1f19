"""The passages of each rulebook, read from rules_text/books."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from bot.common.errors import Refusal
from bot.game.rules import PRESETS, HouseRules
from bot.rulings.logic.texts import read_toml

OURS = "ours"  # the file of house rules that neither book has
HOUSE_PLAY = (
    "play/"  # with a play's id, stands for a passage on a play that the table added or edited
)

Cites = Mapping[str, tuple[str, ...]]  # passage ids by rulebook, best first


@dataclass(frozen=True, slots=True)
class Passage:
    """docs/teaching-rulings.md explains the fields."""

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
