"""Tells which topic a question is about, having learnt from the example questions."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import exp, log

from bot.rulings.logic.books import Topic, load_topics
from bot.rulings.logic.classifier import Classifier, Features, Vector
from bot.rulings.logic.glossary import Language, Reading, Term
from bot.rulings.logic.toss.turns_of_phrase import vocabulary

# What each kind of evidence weighs, chosen by cross-validation on the examples.
WORD, WORD_PAIR = 0.6, 0.35
RARE_WORD = 1.2  # one that the glossary lacks
MEANING, MEANING_PAIR = 2.0, 0.55
STRANGE_WORDS = 3.0  # the share of words met once or never, a sign of another subject
ANY_QUESTION = 0.8  # lets a question with no other evidence lean somewhere

PAIR_SPAN = 3  # how far apart two meanings may be and still make a pair
USUAL_SHARE = 0.25  # of a topic's examples

# Topics with no passage count for this much when the likeliest passage accounts for every word,
# and for more as it accounts for less. A local custom is told in the books' words, plus its own.
NO_PASSAGE, UNACCOUNTED = 0.9, 3.5


class TopicModel:
    def __init__(self) -> None:
        self.topics = topics = load_topics()
        questions = [question for topic in topics for question in topic.questions]
        labels = [label for label, topic in enumerate(topics) for _ in topic.questions]
        self.language = Language([*questions, *vocabulary()])
        readings = [self.language.read(question) for question in questions]
        self._uses = Counter[str]()
        topic_uses = {topic: Counter[str]() for topic in topics}
        for reading, label in zip(readings, labels, strict=True):
            names = {name for term in reading.terms for name in (*term.meanings, *term.names)}
            self._uses.update(names)
            topic_uses[topics[label]].update(names)
        self._rarity = {name: 1 - log(1 + n, len(readings)) for name, n in self._uses.items()}
        # How far a meaning, kind or word goes without saying in each topic, from 0 to 1.
        self.usual = {
            topic: {
                name: min(1, n / len(topic.questions) / USUAL_SHARE) for name, n in uses.items()
            }
            for topic, uses in topic_uses.items()
        }
        # For each topic with a passage, all the topics that cite it.
        self._kin = {
            topic: [other for other in topics if _overlap(topic, other)]
            for topic in topics
            if topic.cites
        }
        self._classifier = Classifier(map(self._features, readings), labels)

    def chances(self, reading: Reading) -> Vector:
        """The probability of each of `topics`."""
        return self._classifier.predict(self._features(reading))

    def topic_chances(self, question: str) -> dict[Topic, float]:
        reading = self.language.read(question)
        chances = dict(zip(self.topics, self.chances(reading).tolist(), strict=True))
        kin = self._kin[max(self._kin, key=chances.__getitem__)]
        doubt = NO_PASSAGE * exp(UNACCOUNTED * self._unaccounted(reading, kin))
        odds = {topic: chance * (1 if topic.cites else doubt) for topic, chance in chances.items()}
        total = sum(odds.values())
        return {topic: own / total for topic, own in odds.items()}

    def rarity(self, name: str) -> float:
        """How telling a meaning, kind or word is: near 0 if every example has it, 1 if none."""
        return self._rarity.get(name, 1)

    def _unaccounted(self, reading: Reading, topics: Sequence[Topic]) -> float:
        """The share of its words that no example of those topics has, the rarer counting more."""
        said = {name for topic in topics for name in self.usual[topic]}
        new = [term for term in reading.terms if said.isdisjoint((*term.names, *term.meanings))]
        return self._weight(new) / (self._weight(reading.terms) or 1)

    def _weight(self, terms: Sequence[Term]) -> float:
        return sum(max(map(self.rarity, term.names)) for term in terms)

    def _features(self, reading: Reading) -> Features:
        meanings = [meaning for term in reading.terms for meaning in term.meanings]
        plain = [term.text for term in reading.terms if not term.meanings]
        strange = sum(self._uses[word] <= 1 for word in plain) / (len(reading.terms) or 1)
        return {
            "<any question>": ANY_QUESTION,
            "<strange words>": STRANGE_WORDS * strange,
            **dict.fromkeys(reading.stems, WORD),
            **{word: RARE_WORD * self.rarity(word) for word in plain},
            **{f"{one} {two}": WORD_PAIR for one, two in pairwise(["^", *reading.stems, "$"])},
            **{f"<{meaning}>": MEANING * self.rarity(meaning) for meaning in meanings},
            **{
                f"<{one}> <{two}>": MEANING_PAIR
                for after, one in enumerate(meanings, 1)
                for two in meanings[after : after + PAIR_SPAN]
            },
        }


def _overlap(topic: Topic, other: Topic) -> bool:
    return any(ids[0] in other.cites.get(book, ()) for book, ids in topic.cites.items())
