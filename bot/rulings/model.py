"""Tells which topic a question is about, having learnt from the example questions."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log
from statistics import fmean

from bot.rulings.classifier import Classifier, Features, Vector
from bot.rulings.language import Language, Reading
from bot.rulings.topics import Topic, load_topics

# What each kind of evidence weighs, chosen by cross-validation on the examples.
WORD, WORD_PAIR = 0.6, 0.3
MEANING, MEANING_PAIR = 2.2, 0.5
STRANGE_WORDS = 2.0  # the share of words met once or never, a sign of another subject
ANY_QUESTION = 0.5  # lets a question with no other evidence lean somewhere

USUAL_SHARE = 0.25  # of a topic's examples


class TopicModel:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self.topics = topics
        questions = [question for topic in topics for question in topic.questions]
        labels = [label for label, topic in enumerate(topics) for _ in topic.questions]
        self.language = Language(questions)
        readings = [self.language.read(question) for question in questions]
        self._examples = len(readings)
        self._uses = Counter[str]()
        self._topic_uses = {topic: Counter[str]() for topic in topics}
        for reading, label in zip(readings, labels, strict=True):
            names = {name for term in reading.terms for name in term.meanings or (term.text,)}
            self._uses.update(names)
            self._topic_uses[topics[label]].update(names)
        self._classifier = Classifier([self._features(reading) for reading in readings], labels)

    def chances(self, reading: Reading) -> Vector:
        """The probability of each of `topics`."""
        return self._classifier.predict(self._features(reading))

    def topic_chances(self, question: str) -> dict[Topic, float]:
        chances = self.chances(self.language.read(question))
        return dict(zip(self.topics, chances.tolist(), strict=True))

    def rarity(self, name: str) -> float:
        """How telling a meaning or a plain word is: near 0 if every example has it, 1 if none."""
        return 1 - log(1 + self._uses[name]) / log(self._examples)

    def usualness(self, name: str, topic: Topic) -> float:
        """How far a meaning or a plain word goes without saying in this topic, from 0 to 1."""
        return min(1, self._topic_uses[topic][name] / len(topic.questions) / USUAL_SHARE)

    def _features(self, reading: Reading) -> Features:
        meanings = [meaning for term in reading.terms for meaning in term.meanings]
        strange = [not term.meanings and self._uses[term.text] <= 1 for term in reading.terms]
        return {
            "<any question>": ANY_QUESTION,
            "<strange words>": STRANGE_WORDS * fmean(strange or [0]),
            **dict.fromkeys(reading.stems, WORD),
            **{f"{one} {two}": WORD_PAIR for one, two in pairwise(["^", *reading.stems, "$"])},
            **{f"<{meaning}>": MEANING * self.rarity(meaning) for meaning in meanings},
            **{f"<{one}> <{two}>": MEANING_PAIR for one, two in pairwise(meanings)},
        }


@cache
def topic_model() -> TopicModel:
    return TopicModel(load_topics())
