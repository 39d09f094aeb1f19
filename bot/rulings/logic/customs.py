"""What published rule sets do where our books are silent, from rules_text/customs.toml."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from bot.common.errors import Refusal
from bot.game.edits import PlayEdit
from bot.game.plays import definition, legal_plays
from bot.game.rules import PLAY_PREFIX, HouseRules
from bot.rulings.logic.books import read_toml
from bot.rulings.logic.search_result import HouseRuling

CUSTOM = "custom/"  # with a custom's name, stands for it among passages


@dataclass(frozen=True, slots=True)
class Custom:
    """docs/teaching.md explains the fields."""

    id: str
    question: str
    unsettled: str
    usual: str
    by: str
    detail: str | None = None
    others: Mapping[str, str] = field(default_factory=dict)
    ruled: Mapping[str, str] = field(default_factory=dict)  # by rulebook
    beside: Sequence[str] = ()
    sets: tuple[str, str] | None = None
    rolls: bool = False

    @property
    def sources(self) -> list[str]:
        return [*dict.fromkeys(" ".join((self.by, *self.others.values())).split())]

    def is_scored_by(self, rules: HouseRules) -> bool:
        """Whether these rules need no change to follow it."""
        if self.sets is None:
            return True
        rule, value = self.sets
        if (what := rule.removeprefix(PLAY_PREFIX)) == rule:
            return rules.value(rule) != "off"
        now = definition(what, rules) if what in legal_plays(rules) else rules.edit_of(what)
        return PlayEdit.from_text(value).given().items() <= now.given().items()


@cache
def customs() -> Mapping[str, Custom]:
    listed = read_toml("customs.toml")["custom"]
    return {CUSTOM + one["id"]: Custom(**one | {"id": CUSTOM + one["id"]}) for one in listed}


@cache
def sources() -> Mapping[str, str]:
    return {key: " · ".join(parts) for key, parts in read_toml("customs.toml")["sources"].items()}


def find_custom(custom_id: str) -> Custom:
    if custom_id not in customs():
        raise Refusal("That custom is no longer listed. Ask the question again.")
    return customs()[custom_id]


def adoption_of(custom_id: str, house: Sequence[HouseRuling]) -> HouseRuling | None:
    """A custom is adopted as a house ruling on its own question."""
    return next((one for one in house if one.question == customs()[custom_id].question), None)


def adopted_from(ruling: HouseRuling) -> Custom | None:
    """None once it has been reworded."""
    said = (ruling.question, ruling.answer)
    return next((one for one in customs().values() if (one.question, one.usual) == said), None)


def custom_beside(facts: Collection[str]) -> str | None:
    """The custom on what a book's answer leaves open, given its passage, its play and the toss."""
    for custom in customs().values():
        needed = [set(values.split("|")) for values in custom.beside]
        if needed and all(values.intersection(facts) for values in needed):
            return custom.id
    return None
