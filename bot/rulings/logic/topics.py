"""The things people ask about, with example questions, read from rules_text/questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from bot.game.rules import PRESETS, HouseRules
from bot.rulings.logic.books import OURS, Cites, passages, pop_cites
from bot.rulings.logic.texts import read_toml


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """docs/teaching-rulings.md explains the fields."""

    cites: Cites
    examples: Sequence[str]
    suggest: Sequence[str] = ()
    common: bool = False
    toss: Sequence[str] = ()
    play: str | None = None
    call: Mapping[str, str] = field(default_factory=dict)  # by rulebook
    unsettled: str | None = None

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
