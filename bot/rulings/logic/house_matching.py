"""Matches a question to a server's own rulings, which come with no examples to learn from.

A ruling fits when the question covers its telling terms. A term is covered by the same words, by
others of the same meaning, or by a shared topic that usually has that term. So "we dunked it"
covers "a sink", but "they caught it" doesn't cover "the dog caught it". A narrow
term covers a broad one and not the reverse: "the fan" is the ceiling, but "the ceiling" isn't the
fan.

A ruling on a circumstance, such as a bumped table, is also tried against each clause, since the
rest of the question may only tell what the die then did.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from bot.rulings.logic.books import Topic
from bot.rulings.logic.classifier import Vector
from bot.rulings.logic.search_result import HouseRuling
from bot.rulings.logic.topic_model import TopicModel
from bot.rulings.logic.toss.events import read_tale
from bot.rulings.logic.toss.inference import told_facts
from bot.rulings.logic.toss.turns_of_phrase import Signs

HOUSE_RULING = "house/"  # with a ruling's id, stands for it among passages

POSSIBLE = 0.25
OTHER_TOPIC = 0.3  # what is left of a likeness in wording when the topics differ
SYNONYM = 0.9  # against the very same words
SHARPNESS = 2  # how far rare terms outweigh common ones
EXTRA_DETAIL = 0.45  # how much it matters that a question on another topic says more
DOUBT = 0.6  # flattens the topics' chances, since a ruling's odd subject skews them
TELLING = 0.28  # the weight of a term that the books' questions seldom have
SAME_TOPIC = 0.85
REMEMBERED = 2000
MOST_CLAUSES = 6

_BETWEEN_CLAUSES = re.compile(r"[,.;:!?()—…]|\b(?:and|but|then|so|because|when|as)\b", re.I)
_DENIAL = re.compile(r"n['’]t\b|\b(no|not|never|nobody|almost|nearly|without|didnt|wasnt)\b", re.I)


class Lookalike(NamedTuple):
    ruling: HouseRuling
    likeness: float  # from 0 to 1


class _Clue(NamedTuple):
    text: str
    names: tuple[str, ...]
    weight: float


class _Profile(NamedTuple):
    stems: list[str]
    clues: list[_Clue]
    texts: frozenset[str]
    names: frozenset[str]
    usual: Mapping[str, float]  # what goes without saying in its topic
    subjects: Vector  # the roots of their chances, so that a dot product is the overlap
    is_a_circumstance: bool  # and not just one of the books' own cases


class HouseMatcher:
    def __init__(self, model: TopicModel, signs: Signs) -> None:
        self._model, self._signs = model, signs
        self._subjects = _subjects(model.topics)
        self._ruling_profile = lru_cache(maxsize=REMEMBERED)(self._profile)

    def matches(self, question: str, house: Sequence[HouseRuling]) -> list[Lookalike]:
        """The rulings that may answer the question, best first."""
        if not house:
            return []
        asked, parts = self._profile(question), _BETWEEN_CLAUSES.split(question)
        told = [part for part in parts if part.strip() and not _DENIAL.search(part)]
        clauses = [self._profile(part) for part in told[:MOST_CLAUSES] if len(parts) > 1]
        scored = []
        for ruling in house:
            own = self._ruling_profile(ruling.question)
            tried = [asked, *clauses] if own.is_a_circumstance else [asked]
            likeness = max(_likeness(one, own) for one in tried)
            if likeness > POSSIBLE and not own.is_a_circumstance and self._clash(question, ruling):
                likeness = POSSIBLE
            scored.append(Lookalike(ruling, likeness))
        scored.sort(key=lambda match: (match.ruling.question == question, match.likeness))
        return [match for match in reversed(scored) if match.likeness >= POSSIBLE]

    def _clash(self, question: str, ruling: HouseRuling) -> bool:
        """Whether they tell different tosses, such as "hit the cup" and "hit it and went in"."""
        texts = (question, ruling.question)
        asked, ruled = (told_facts(read_tale(self._signs, text).events) for text in texts)
        return any(asked.get(fact, values) != values for fact, values in ruled.items())

    def _profile(self, text: str) -> _Profile:
        model = self._model
        reading = model.language.read(text)
        chances = model.chances(reading)
        topic = model.topics[int(chances.argmax())]
        terms = [
            term
            for term in dict.fromkeys(reading.terms)
            if model.language.framing.isdisjoint(term.meanings)
            and term.text not in model.language.glue
        ]
        clues = [
            _Clue(term.text, term.names, min(map(model.rarity, term.names)) ** SHARPNESS)
            for term in terms
        ]
        names = {name for term in terms for name in (*term.meanings, *term.names)}
        subjects = chances**DOUBT @ self._subjects
        return _Profile(
            reading.stems,
            clues,
            frozenset(term.text for term in terms),
            frozenset(names | {"die"} if "it" in reading.stems else names),
            model.usual[topic],
            (subjects / subjects.sum()) ** 0.5,
            not topic.cites or any(clue.weight >= TELLING for clue in clues),
        )


def _subjects(topics: Sequence[Topic]) -> Vector:
    """Each topic's share in each subject: a passage that it cites, or else the topic itself."""
    cited: list[Sequence[str | Topic]] = [
        [*chain(*topic.cites.values())] or [topic] for topic in topics
    ]
    subjects = dict.fromkeys(chain(*cited))
    return np.array([[(one in own) / len(own) for one in subjects] for own in cited], np.float32)


def _likeness(asked: _Profile, ruling: _Profile) -> float:
    if asked.stems == ruling.stems:
        return 1
    if asked.names.isdisjoint(ruling.names):
        return 0
    same_topic = float(asked.subjects @ ruling.subjects)
    likeness = _covered(ruling, asked, same_topic) * (OTHER_TOPIC + (1 - OTHER_TOPIC) * same_topic)
    if likeness >= POSSIBLE:
        likeness *= _covered(asked, ruling, same_topic) ** (EXTRA_DETAIL * (1 - same_topic**2))
        likeness = min(likeness, _ceiling(asked, ruling, same_topic))
    return likeness


def _ceiling(asked: _Profile, ruling: _Profile, same_topic: float) -> float:
    """Sharing a word isn't enough, if the question is about something that the ruling lacks."""
    lacking = _unshared(ruling, asked)
    extra = sum(clue.weight for clue in _unshared(asked, ruling))
    if not lacking or extra < TELLING / 2:
        return 1
    if max(ruling.clues, key=lambda clue: clue.weight) in lacking:
        if same_topic < SAME_TOPIC:
            return 0
        return 1 if extra < TELLING else POSSIBLE
    is_one_word = len(ruling.clues) - len(lacking) < 2
    return POSSIBLE if is_one_word and same_topic < SAME_TOPIC else 1


def _unshared(text: _Profile, other: _Profile) -> list[_Clue]:
    return [clue for clue in text.clues if other.names.isdisjoint(clue.names)]


def _covered(text: _Profile, by: _Profile, same_topic: float) -> float:
    """The share of one text's weight that is found in another."""
    found = total = 0.0
    for clue in text.clues:
        total += clue.weight
        if clue.text in by.texts:
            found += clue.weight
        elif not by.names.isdisjoint(clue.names):
            found += clue.weight * SYNONYM
        else:
            found += clue.weight * same_topic**2 * max(by.usual.get(name, 0) for name in clue.names)
    return found / total if total else 0
