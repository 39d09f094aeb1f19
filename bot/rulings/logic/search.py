"""Finds what answers a question: a rule's number, a toss, a passage or a house ruling."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.common.errors import Refusal
from bot.game.plays import added_plays, effect, legal_plays, word
from bot.game.rules import PLAY_PREFIX, HouseRules
from bot.rulings.logic.books import HOUSE_PLAY
from bot.rulings.logic.customs import adopted_from, adoption_of, custom_beside
from bot.rulings.logic.glossary import Language, split_words
from bot.rulings.logic.house_matching import HOUSE_RULING, POSSIBLE, HouseMatcher
from bot.rulings.logic.ranker_or_reader import weigh_opinions
from bot.rulings.logic.rule_numbers import look_up, numbered_rules
from bot.rulings.logic.search_result import MAX_IDS, Finding, Gist, HouseRuling, best_ids
from bot.rulings.logic.topic_model import TopicModel
from bot.rulings.logic.toss.events import read_tale
from bot.rulings.logic.toss.facts import (
    READABLE_PLAYS,
)
from bot.rulings.logic.toss.turns_of_phrase import Signs

MAX_QUESTION = 300
MAX_SUGGESTIONS = 25
MAX_SUGGESTION = 100
COMMON_HOUSE_RULINGS = 5  # how many an empty box offers

# How like the question a house ruling must be, which depends on what the books have to offer.
HOUSE_SURE = {"answer": 0.6, "unsure": 0.5, "silent": 0.4}


class Finder:
    def __init__(self) -> None:
        self._model = TopicModel()
        self.signs = Signs(self._model.language)
        self._house = HouseMatcher(self._model, self.signs)

    def find(
        self,
        question: str,
        rules: HouseRules,
        house: Sequence[HouseRuling] = (),
        replies: Sequence[str] = (),
    ) -> Finding:
        """The replies are those of a Reply that an earlier finding offered."""
        if len(question) > MAX_QUESTION:
            raise Refusal(f"That question is too long. Keep it to {MAX_QUESTION} characters.")
        if not split_words(question):
            raise Refusal("Ask in words, such as “it hit the cup and fell off, is that a point?”")
        if numbered := look_up(question):
            same = [ruling for ruling in house if ruling.question == question]
            return self._with_house_rulings(numbered, question, same)
        tale = read_tale(self.signs, question)
        found = weigh_opinions(tale, self._model.topic_chances(question), rules, replies)
        if replies:
            return _with_custom_beside(found)
        found = with_added_play(found, question, rules, self._model.language)
        found = with_play_that_cannot_win(found, question, rules, self._model.language)
        return self._with_house_rulings(_with_custom_beside(found), question, house)

    def _with_house_rulings(
        self, books: Finding, question: str, house: Sequence[HouseRuling]
    ) -> Finding:
        is_open = books.verdict == "silent"
        if is_open and books.custom and (adopted := adoption_of(books.custom, house)):
            return Finding("answer", (f"{HOUSE_RULING}{adopted.id}",))
        if books.verdict == "answer":  # an adopted custom only adds to what the books say
            house = [one for one in house if one.question == question or not adopted_from(one)]
        matches = self._house.matches(question, house)
        if not matches:
            return books
        ids = [f"{HOUSE_RULING}{match.ruling.id}" for match in matches]
        if matches[0].likeness >= HOUSE_SURE[books.verdict]:
            return Finding("answer", best_ids(ids, books.ids), gists=books.gists)
        if books.verdict == "answer":
            # A doubtful match mustn't displace a sure answer: it waits behind "Not it?".
            return replace(books, ids=best_ids([books.ids[0], ids[0]], books.ids))
        if is_open and not books.unsettled and matches[0].likeness <= POSSIBLE:
            return books
        ids = ids[: MAX_IDS - 1]
        return replace(books, verdict="unsure", ids=best_ids(ids, books.ids), note=None)

    def suggest(
        self, typed: str, rules: HouseRules, house: Sequence[HouseRuling] = ()
    ) -> list[str]:
        """Questions for an autocomplete box, with what was typed first so that it can be sent."""
        if len(typed) > MAX_SUGGESTION:
            return []  # it can't be offered whole, and anything else would replace it
        if split_words(typed):
            questions = [typed.strip(), *self._completions(typed, rules, house)]
        else:
            questions = [ruling.question for ruling in house[:COMMON_HOUSE_RULINGS]]
            for topic in self._model.topics:
                if topic.common and rules.rulebook in topic.cites:
                    questions += topic.suggest
        askable = (text for text in questions if len(text) <= MAX_SUGGESTION and split_words(text))
        return list(islice(dict.fromkeys(askable), MAX_SUGGESTIONS))

    def _completions(
        self, typed: str, rules: HouseRules, house: Sequence[HouseRuling]
    ) -> list[str]:
        """Questions that hold the very words typed, then those on the likeliest topics."""
        finished = self._model.language.finish(typed)
        chances = self._model.topic_chances(finished)
        topics = sorted(chances, key=chances.__getitem__, reverse=True)
        books = [text for topic in topics if topic.answers(rules) for text in topic.suggest]
        numbers = [f"What does rule {number} say?" for number in numbered_rules()]
        added = [f"What does “{word(what, rules)}” count for?" for what in added_plays(rules)]
        starts = split_words(typed)
        literal = [
            text
            for text in (*(ruling.question for ruling in house), *added, *books, *numbers)
            if _has_words_starting(starts, text)
        ]
        alike = [match.ruling.question for match in self._house.matches(finished, house)]
        return [*literal, *alike, *books]


def _with_custom_beside(found: Finding) -> Finding:
    if found.verdict != "answer":
        return found
    play = found.gists.get(found.ids[0], Gist()).play
    return replace(found, beside=custom_beside({found.ids[0], f"{PLAY_PREFIX}{play}", *found.toss}))


def _has_words_starting(starts: list[str], text: str) -> bool:
    words = iter(split_words(text))  # shared, so that the words must come in order
    return all(any(word.startswith(start) for word in words) for start in starts)


# Both match the stems that come before a play's name.
_DENIED = re.compile(r"\b(miss|almost|near|never|didnt|wasnt|not|without)( \w+)?( an?| the)? $")
_AS_A_NAME = re.compile(r"\b(an?|the) $")


def with_added_play(
    found: Finding, question: str, rules: HouseRules, language: Language
) -> Finding:
    """It is known only by its name, so a question must name it."""
    longest_first = sorted(added_plays(rules), key=len, reverse=True)
    what = next((what for what in longest_first if language.mentions(question, what)), None)
    if what is None or HOUSE_PLAY + what in found.ids[:1]:
        return found
    if found.understood and what in READABLE_PLAYS:
        return found  # the toss was read as something else, such as “almost a field goal”
    before = language.stems_before(question, what) or ""
    tells_a_toss = bool(found.understood or found.query)
    everyday = len(split_words(what)) == 1 and language.knows(what)  # such as “mine” or “edge”
    as_a_name = _AS_A_NAME.search(before)
    if tells_a_toss and (_DENIED.search(before) or (everyday and not as_a_name)):
        return replace(found, ids=best_ids([found.ids[0], HOUSE_PLAY + what], found.ids))
    doubtful = everyday and (found.understood or (before and not as_a_name))
    ids = best_ids([HOUSE_PLAY + what], found.ids)
    return Finding("unsure" if doubtful else "answer", ids, gists=found.gists)


def with_play_that_cannot_win(
    found: Finding, question: str, rules: HouseRules, language: Language
) -> Finding:
    """Neither book says which plays can win a game, but a table may have."""
    if found.verdict == "answer" or not rules.edits or not language.mentions(question, "win"):
        return found
    barred = (what for what in legal_plays(rules) if not effect(what, rules).can_win)
    named = [HOUSE_PLAY + what for what in barred if language.mentions(question, word(what, rules))]
    return Finding("answer", best_ids(named, found.ids), gists=found.gists) if named else found
