"""Finds the passages that answer a question, and knows when none does."""

from collections import defaultdict
from collections.abc import Sequence

from bot.errors import Refusal
from bot.game.rules import HouseRules
from bot.rulings.books import OURS, passages
from bot.rulings.finding import MAX_IDS, Finding
from bot.rulings.house import HouseMatcher, HouseRuling
from bot.rulings.language import split_words
from bot.rulings.model import topic_model
from bot.rulings.references import look_up
from bot.rulings.topics import Topic

MAX_QUESTION = 300
MAX_SUGGESTIONS = 25
MAX_SUGGESTION = 100

SURE = 0.5  # the chance that the first passage is right
SILENT = 0.5  # the chance that no passage is
LESSER_PASSAGE = 0.5  # what a topic's later passages count for, against its first
HOUSE_SURE = 0.6
HOUSE_MAYBE = 0.45


class Finder:
    def __init__(self) -> None:
        self._model = topic_model()
        self._house = HouseMatcher(self._model)

    def find(self, question: str, rules: HouseRules, house: Sequence[HouseRuling] = ()) -> Finding:
        if len(question) > MAX_QUESTION:
            raise Refusal(f"That question is too long. Keep it to {MAX_QUESTION} characters.")
        if not split_words(question):
            raise Refusal("Ask in words, such as “it hit the cup and fell off, is that a point?”")
        books = look_up(question) or self._search_books(question, rules)
        matches = [match for match in self._house.rank(question, house) if match[0] >= HOUSE_MAYBE]
        if not matches:
            return books
        ids = (*(id_ for _, id_ in matches), *books.ids)
        return Finding("answer" if matches[0][0] >= HOUSE_SURE else "unsure", ids[:MAX_IDS])

    def suggest(
        self, typed: str, rules: HouseRules, house: Sequence[HouseRuling] = ()
    ) -> list[str]:
        """Whole questions for an autocomplete box, likeliest first."""
        typed = typed[:MAX_QUESTION]
        topics = [topic for topic in self._model.topics if topic.answers(rules)]
        if split_words(typed):
            chances = self._chances(typed)
            topics.sort(key=lambda topic: -chances[topic])
        else:
            topics = [topic for topic in topics if topic.common]
        return [question for topic in topics for question in topic.suggest][:MAX_SUGGESTIONS]

    def _chances(self, question: str) -> dict[Topic, float]:
        chances = self._model.chances(self._model.language.read(question))
        return dict(zip(self._model.topics, chances.tolist(), strict=True))

    def _search_books(self, question: str, rules: HouseRules) -> Finding:
        scores: dict[str, float] = defaultdict(float)
        unanswered = {}
        for topic, chance in self._chances(question).items():
            ids = topic.answers(rules)
            if not ids:
                unanswered[topic] = chance
            for place, id_ in enumerate(ids):
                scores[id_] += chance * (LESSER_PASSAGE if place else 1)
        if sum(unanswered.values()) >= SILENT:
            return Finding("silent", note=_why_silent(max(unanswered, key=unanswered.__getitem__)))
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:MAX_IDS]
        return Finding("answer" if scores[best[0]] >= SURE else "unsure", tuple(best))


def _why_silent(topic: Topic) -> str:
    if topic.unsettled is None:
        return "That doesn't look like a question about the rules of Beer Die."
    note = f"Neither book settles {topic.unsettled}."
    for id_ in topic.cites.get(OURS, ()):
        note += f" The house rule {passages()[id_].switch} is off here; /house set turns it on."
    return note
