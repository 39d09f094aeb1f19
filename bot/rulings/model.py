"""Tells which topic a question is about, having learnt from the example questions."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log

from bot.rulings.classifier import Classifier, Features, Vector
from bot.rulings.language import Language, Reading
from bot.rulings.topics import Topic, load_topics


class TopicModel:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self.topics = topics
        questions = [question for topic in topics for question in topic.questions]
        labels = [label for label, topic in enumerate(topics) for _ in topic.questions]
        self.language = Language(questions)
        readings = [self.language.read(question) for question in questions]
        self._examples = len(readings)
        self._uses = Counter(
            name
            for reading in readings
            for name in {name for term in reading.terms for name in term.meanings or (term.text,)}
        )
        self._classifier = Classifier([self._features(reading) for reading in readings], labels)

    def chances(self, reading: Reading) -> Vector:
        """The probability of each of `topics`."""
        return self._classifier.predict(self._features(reading))

    def rarity(self, name: str) -> float:
        """How telling a meaning or a plain word is: near 0 if every example has it, 1 if none."""
        return 1 - log(1 + self._uses[name]) / log(self._examples)

    def _features(self, reading: Reading) -> Features:
        meanings = [meaning for term in reading.terms for meaning in term.meanings]
        features = dict.fromkeys(reading.stems, 0.6)
        for meaning in meanings:
            features[f"={meaning}"] = 2 * self.rarity(meaning)
        for first, second in pairwise(meanings):
            features[f"{first}>{second}"] = 0.5
        return features


@cache
def topic_model() -> TopicModel:
    return TopicModel(load_topics())
