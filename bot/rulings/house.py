"""Matches a question to a server's own rulings, which come with no examples to learn from.

A ruling fits when the question covers its telling terms. A term is covered by the same words, by
others of the same meaning, or by a shared topic that usually has that term. So "we dunked it"
covers "a sink", but "they caught it" doesn't cover "the dog caught it".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.rulings.classifier import Vector
from bot.rulings.model import TopicModel

POSSIBLE = 0.25
OTHER_TOPIC = 0.3  # what is left of a likeness in wording when the topics differ
SYNONYM = 0.9  # against the very same words
SHARPNESS = 2  # how far rare terms outweigh common ones
EXTRA_DETAIL = 0.45  # how much it matters that a question on another topic says more
UNRELATED_WORDS = "elsewhere"  # the one glossary entry whose words aren't synonyms
REMEMBERED = 2000


@dataclass(frozen=True, slots=True)
class HouseRuling:
    id: int
    question: str
    answer: str


class Match(NamedTuple):
    ruling: HouseRuling
    likeness: float  # from 0 to 1


class _Clue(NamedTuple):
    text: str
    meanings: tuple[str, ...]
    weight: float
    usual: float  # in the topic of the question that it comes from


class _Profile(NamedTuple):
    stems: list[str]
    clues: list[_Clue]
    texts: frozenset[str]
    meanings: frozenset[str]
    topics: Vector  # the roots of their chances, so that a dot product is the overlap


class HouseMatcher:
    def __init__(self, model: TopicModel) -> None:
        self._model = model
        self._ruling_profile = lru_cache(maxsize=REMEMBERED)(self._profile)

    def matches(self, question: str, house: Sequence[HouseRuling]) -> list[Match]:
        """The rulings that may answer the question, best first."""
        if not house:
            return []
        asked = self._profile(question)
        scored = [
            Match(ruling, _likeness(asked, self._ruling_profile(ruling.question)))
            for ruling in house
        ]
        scored.sort(key=lambda match: (match.ruling.question == question, match.likeness))
        return [match for match in reversed(scored) if match.likeness >= POSSIBLE]

    def _profile(self, text: str) -> _Profile:
        model = self._model
        reading = model.language.read(text)
        chances = model.chances(reading)
        topic = model.topics[int(chances.argmax())]
        clues = []
        for term in dict.fromkeys(reading.terms):
            if not model.language.framing.isdisjoint(term.meanings):
                continue
            meanings = tuple(name for name in term.meanings if name != UNRELATED_WORDS)
            names = meanings or (term.text,)
            weight = min(map(model.rarity, names)) ** SHARPNESS
            usual = max(model.usualness(name, topic) for name in names)
            clues.append(_Clue(term.text, meanings, weight, usual))
        return _Profile(
            reading.stems,
            clues,
            frozenset(clue.text for clue in clues),
            frozenset(meaning for clue in clues for meaning in clue.meanings),
            chances**0.5,
        )


def _likeness(asked: _Profile, ruling: _Profile) -> float:
    if asked.stems == ruling.stems:
        return 1
    same_topic = float(asked.topics @ ruling.topics)
    likeness = _covered(ruling, asked, same_topic) * (OTHER_TOPIC + (1 - OTHER_TOPIC) * same_topic)
    if likeness >= POSSIBLE:
        likeness *= _covered(asked, ruling, same_topic) ** (EXTRA_DETAIL * (1 - same_topic**2))
    return likeness


def _covered(text: _Profile, by: _Profile, same_topic: float) -> float:
    """The share of one text's weight that is found in another."""
    found = total = 0.0
    for clue in text.clues:
        total += clue.weight
        if clue.text in by.texts:
            found += clue.weight
        elif not by.meanings.isdisjoint(clue.meanings):
            found += clue.weight * SYNONYM
        else:
            found += clue.weight * same_topic**2 * clue.usual
    return found / total if total else 0
