"""Weighs the two opinions on a question: the ranker's, and that of the toss as it was read.

The ranker knows many more words. The reader sees "not", who missed, and what happened last. So the
ranker says whether a question is about a toss at all, the reader says what the toss was, and a fact
that the ranker suspects but the reader didn't find is asked about.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.rules import HouseRules
from bot.rulings.logic.books import Passage, passages
from bot.rulings.logic.ranker import Chances, rank, topic_behind
from bot.rulings.logic.search_result import Finding, Gist, best_ids
from bot.rulings.logic.toss.events import Tale
from bot.rulings.logic.toss.facts import (
    VALUES,
)
from bot.rulings.logic.toss.inference import possible_facts, told_facts
from bot.rulings.logic.toss.referee import Hearing

ABOUT_A_TOSS = 0.5  # the ranker's chance of it
ABOUT_A_TOSS_IF_PLAIN = 0.0001  # enough when the reader followed nearly every word
SUSPICION = 0.5  # the chance at which the ranker's own toss is a second opinion
FEW_UNREAD, SMALL_SHARE = 1, 0.15  # a tale is plain with no more of its words unread than either


def weigh_opinions(
    tale: Tale, chances: Chances, rules: HouseRules, replies: Sequence[str]
) -> Finding:
    ranked = rank(chances, rules)
    if tale.about_a_rule:
        return ranked
    if tale.terse:
        return _in_a_word(tale, ranked, chances, rules, replies)
    hearing = _as_read(tale, chances, rules) if _tells_a_toss(tale, chances, ranked) else None
    if hearing is None:
        return _by_the_ranker(tale, ranked, chances, rules, replies)
    if not (replies or _is_plain(tale) or _agree(hearing, ranked)):
        return _disagreement(tale, hearing, ranked, chances)
    if not tale.recounted and ranked.verdict == "answer" and _agree(hearing, ranked):
        hearing = hearing.at_its_likeliest()  # nothing happened, so there is nothing to ask about
    return _finding(tale, hearing.with_replies(replies), ranked)


def _in_a_word(
    tale: Tale, ranked: Finding, chances: Chances, rules: HouseRules, replies: Sequence[str]
) -> Finding:
    """It is taken for the name of a rule, unless it plainly tells a toss that the ranker missed."""
    hearing = None if tale.unread else _as_read(tale, chances, rules)
    if hearing is None or hearing.query():
        return ranked
    rival = max(chances, key=chances.__getitem__).toss
    if ranked.sure_of and (not rival or ranked.gists[ranked.ids[0]].play == hearing.case.play):
        return ranked
    return _finding(tale, hearing.with_replies(replies), ranked)


def _tells_a_toss(tale: Tale, chances: Chances, ranked: Finding) -> bool:
    chance = sum(chance for topic, chance in chances.items() if topic.toss)
    followed = _is_plain(tale) or (tale.recounted and ranked.verdict != "silent")
    enough = tale.signs >= 2 or (tale.recounted and (not tale.unread or "table" in tale.events))
    return chance >= (ABOUT_A_TOSS_IF_PLAIN if followed and enough else ABOUT_A_TOSS)


def _as_read(tale: Tale, chances: Chances, rules: HouseRules) -> Hearing | None:
    possible = possible_facts(tale)
    if possible is None:
        return None
    hearing = Hearing(possible, rules)
    if hearing.is_blank():
        return None
    rival = max(chances, key=chances.__getitem__)
    is_misled = _is_plain(tale) and "aside" in tale.events  # by a cup that was only held
    if chances[rival] >= SUSPICION and tale.unread and not is_misled:
        considered = told_facts(tale.mentioned) | told_facts(tale.events)
        for value in rival.toss:
            if not _is_plain(tale) or VALUES[value].fact not in considered:
                hearing = hearing.doubting(value)
    return hearing


def _by_the_ranker(
    tale: Tale, ranked: Finding, chances: Chances, rules: HouseRules, replies: Sequence[str]
) -> Finding:
    """The reader made nothing of it, but the ranker's topic may stand for a toss."""
    if ranked.verdict != "answer":
        return ranked
    toss = topic_behind(ranked.ids[0], chances, rules).toss
    if toss and "unsettled" in tale.events:
        return replace(ranked, verdict="unsure")
    if (hearing := Hearing.of(toss, rules)) is None:
        return ranked
    if tale.recounted and tale.subtle:
        return replace(ranked, verdict="unsure")
    return _finding(tale, hearing.with_replies(replies), ranked)


def _is_plain(tale: Tale) -> bool:
    """Whether the reader followed it well enough to overrule the ranker."""
    return tale.unread <= (max(FEW_UNREAD, SMALL_SHARE * tale.words) if tale.recounted else 0)


def _agree(hearing: Hearing, ranked: Finding) -> bool:
    return not set(ranked.ids[:1]).isdisjoint(hearing.cited)


def _disagreement(tale: Tale, hearing: Hearing, ranked: Finding, chances: Chances) -> Finding:
    """The ranker's passage goes first, unless the question denies what that topic turns on."""
    found = _finding(tale, hearing, ranked)
    rival, denied = (max(chances, key=chances.__getitem__), set(tale.mentioned) - set(tale.events))
    first = ranked.ids[:1] if denied.isdisjoint(rival.toss) else hearing.cited[:1]
    if found.query:
        return replace(found, ids=best_ids(first, found.ids))
    return Finding("unsure", best_ids(first, found.ids), gists=found.gists, custom=ranked.custom)


def _finding(tale: Tale, hearing: Hearing, ranked: Finding) -> Finding:
    cited, play = hearing.cited, hearing.case.play
    if query := hearing.query():
        ids = best_ids(ranked.ids[:1], (*cited[:1], *ranked.ids))
        return Finding("unsure", ids, gists=ranked.gists, query=query, custom=ranked.custom)
    # The ranker knows which of the case's passages a question leans to.
    leaning = [id_ for id_ in ranked.ids[:1] if id_ in cited]
    if tale.recounted:
        leaning = [id_ for id_ in leaning if not _seems_to_contradict(passages()[id_], hearing)]
    return Finding(
        "answer",
        best_ids(leaning or cited[:1], (*ranked.ids, *cited)),
        gists={**ranked.gists, **dict.fromkeys(cited, Gist(play, happened=tale.recounted))},
        understood=hearing.understood(),
        mends=hearing.mends(),
        toss=hearing.toss,
        custom=ranked.custom,
    )


def _seems_to_contradict(passage: Passage, hearing: Hearing) -> bool:
    """As the rule on catches would, under the call on a drop. A rule that is off isn't quoted."""
    return passage.play not in (hearing.case.play, None) and not passage.is_off(hearing.rules)
