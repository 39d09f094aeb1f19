"""Matches a question to a server's own rulings, which come with no examples to learn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from bot.rulings.classifier import Vector
from bot.rulings.model import TopicModel


@dataclass(frozen=True, slots=True)
class HouseRuling:
    id: int
    question: str
    answer: str


class _Profile(NamedTuple):
    weights: Mapping[str, float]  # of each meaning or plain word, at unit length
    chances: Vector


class HouseMatcher:
    def __init__(self, model: TopicModel) -> None:
        self._model = model
        self._ruling_profile = lru_cache(maxsize=2000)(self._profile)

    def rank(self, question: str, house: Sequence[HouseRuling]) -> list[tuple[float, str]]:
        """Each ruling's likeness to the question, from 0 to 1, with its id; best first."""
        asked = self._profile(question)
        return sorted(
            (
                (_likeness(asked, self._ruling_profile(ruling.question)), f"house/{ruling.id}")
                for ruling in house
            ),
            reverse=True,
        )

    def _profile(self, text: str) -> _Profile:
        reading = self._model.language.read(text)
        weights = {
            name: self._model.rarity(name)
            for term in reading.terms
            for name in term.meanings or (term.text,)
        }
        length = hypot(*weights.values())
        return _Profile(
            {name: weight / length for name, weight in weights.items()},
            self._model.chances(reading),
        )


def _likeness(asked: _Profile, ruling: _Profile) -> float:
    words = sum(weight * ruling.weights.get(name, 0) for name, weight in asked.weights.items())
    return words + (1 - words) * 0.4 * float(asked.chances @ ruling.chances)
