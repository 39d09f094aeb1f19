"""The things people ask about, with example questions, read from rules_text/questions."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from bot.game.rules import PRESETS, HouseRules
from bot.rulings.books import OURS, passages


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """docs/rulings.md explains the fields."""

    cites: Mapping[str, tuple[str, ...]]  # passage ids by rulebook, best first
    examples: Sequence[str]
    suggest: Sequence[str] = ()
    common: bool = False
    play: str | None = None
    call: str | None = None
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
    folder = files("rules_text") / "questions"
    return tuple(
        _topic(fields)
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for fields in tomllib.loads(file.read_text(encoding="utf-8"))["topic"]
    )


def _topic(fields: dict[str, Any]) -> Topic:
    cites = {
        rulebook: tuple(f"{rulebook}/{name}" for name in fields.pop(rulebook))
        for rulebook in (*PRESETS, OURS)
        if rulebook in fields
    }
    examples = [line for line in fields.pop("examples").splitlines() if line.strip()]
    return Topic(cites, examples, **fields)
