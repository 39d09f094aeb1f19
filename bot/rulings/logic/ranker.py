"""Turns the topics' chances into passages, and knows when none will do."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from bot.game.rules import HouseRules
from bot.rulings.logic.books import Topic, passages
from bot.rulings.logic.customs import CUSTOM, customs
from bot.rulings.logic.search_result import MAX_IDS, Finding, Gist
from bot.rulings.logic.toss.referee import Hearing

Chances = Mapping[Topic, float]

SURE = 0.65  # the chance that the first passage is right
NAMED = 0.3  # the share of a silence that one topic must have, to be given as its reason
WORTH_OFFERING = 0.1  # the chance at which a custom is a runner-up
LESSER_PASSAGE = 0.7  # what a topic's later passages count for, against its first
ALREADY_OFFERED = 0.05  # what is left of a topic's chance once one of its passages is offered


def rank(chances: Chances, rules: HouseRules) -> Finding:
    answered = {topic: chance for topic, chance in chances.items() if topic.answers(rules)}
    against = {topic: chance for topic, chance in chances.items() if topic not in answered}
    if sum(against.values()) >= sum(answered.values()):
        return _silence(against)
    ranked = dict(islice(_rank_passages(answered, rules), MAX_IDS))
    gists = {id_: _gist(topic_behind(id_, chances, rules), id_, rules) for id_ in ranked}
    sure, rival = max(ranked.values()) >= SURE, max(against, key=against.__getitem__)
    custom = CUSTOM + rival.custom if rival.custom and against[rival] >= WORTH_OFFERING else None
    return Finding("answer" if sure else "unsure", (*ranked,), gists=gists, custom=custom)


def topic_behind(id_: str, chances: Chances, rules: HouseRules) -> Topic:
    """Of the topics that cite a passage, the one that the question is likeliest about."""
    return max((topic for topic in chances if id_ in topic.answers(rules)), key=chances.__getitem__)


def _gist(topic: Topic, id_: str, rules: HouseRules) -> Gist:
    opening = topic.call.get(rules.rulebook) if topic.answers(rules)[0] == id_ else None
    if hearing := Hearing.of(topic.toss, rules):
        return Gist(hearing.case.play, opening)
    return Gist(None if passages()[id_].is_foreign(rules) else topic.play, opening)


def _rank_passages(chances: Chances, rules: HouseRules) -> Iterator[tuple[str, float]]:
    """Best first. Runners-up favour other readings of the question over more on the same one."""
    left = [(topic.answers(rules), chance) for topic, chance in chances.items()]
    while any(ids for ids, _ in left):
        scores: dict[str, float] = defaultdict(float)
        for ids, chance in left:
            for place, id_ in enumerate(ids):
                scores[id_] += chance * (LESSER_PASSAGE if place else 1)
        best = max(scores, key=scores.__getitem__)
        yield best, scores[best]
        left = [
            (tuple(id_ for id_ in ids if id_ != best), chance * ALREADY_OFFERED)
            if best in ids
            else (ids, chance)
            for ids, chance in left
        ]


def _silence(against: Chances) -> Finding:
    topic = max(against, key=against.__getitem__)
    custom = customs()[CUSTOM + topic.custom] if topic.custom else None
    subject = custom.unsettled if custom else topic.unsettled
    if subject is None:
        note = "That doesn't look like a question about the rules of Beer Die."
        return Finding("silent", note=note)
    if against[topic] < NAMED * sum(against.values()):
        custom, subject = None, "that"
    note = f"Neither book settles {subject}."
    return Finding("silent", note=note, unsettled=True, custom=custom.id if custom else None)
