"""Questions that name a play which the table added or edited. The books know nothing of these."""

import re
from dataclasses import replace

from bot.game.plays import added_plays, effect, legal_plays, word
from bot.game.rules import HouseRules
from bot.rulings.logic.books import HOUSE_PLAY
from bot.rulings.logic.finding import Finding, best_ids
from bot.rulings.logic.language import Language, split_words
from bot.rulings.logic.toss.facts import readable_plays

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
    if found.understood and what in readable_plays():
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
