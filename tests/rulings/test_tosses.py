"""Reading a toss, asking about it and mending it."""

from dataclasses import replace
from itertools import chain

import pytest

from benchmarks.rulings import cases_in
from bot.common.errors import Refusal
from bot.game.rules import PRESETS
from bot.rulings.logic.answers import explain_finding

COMMISSION, BACKYARD = PRESETS["commission"], PRESETS["backyard"]
VAGUE = ["it hit the table", "it hit the floor", "it bounced on my side", "he bobbled it"]


def play(finder, question, rules, replies=()):
    finding = finder.find(question, rules, replies=replies)
    assert finding.verdict == "answer", (question, finding.query)
    return explain_finding(finding, rules)[finding.ids[0]].play


@pytest.mark.parametrize(
    ("question", "commission", "backyard"),
    [
        ("It hit the table and he missed it", "point", "point"),
        ("he missed the table", "miss", "miss"),
        ("it almost missed the table and we caught it", "catch", "catch"),
        ("it hit the table and she almost caught it", "point", "point"),
        ("he pinned it to his stomach", "trap", "trap"),
        ("she used both of her hands", "two-hands", "two-hands"),
        ("he had it but let it drop", "point", "point"),
        ("he juggled it off his chest and then caught it", "point", "bobble"),
        ("it came off the table, hit the wall and I caught it", "point", "catch"),
        ("we called low and it sank", "low", "low"),
        ("it was a sink but they called low", "low", "low"),
        ("it went in the cup and bounced back out", "splash-out", "splash-out"),
        ("it bounced on my half first and went off their end", "point", "short"),
        ("he threw it overhand and it went in the cup", "sink", "foul"),
        ("she never tapped and it went in the cup", "foul", "sink"),
        ("he reached over the table and caught it", "reach", "catch"),
        ("caught it, then dropped his hat", "catch", "catch"),
        ("he caught it holding his cup in the other hand", "catch", "catch"),
        ("my toss went in my teammate's cup", "self-sink", "self-sink"),
        ("Bo threw and it plunked in Bo's cup", "self-sink", "self-sink"),
        ("we were defending and it went in my teammate's cup", "sink", "sink"),
        ("Kat tossed and hit her teammate's cup, it went in", "self-sink", "self-sink"),
        ("they tossed, it hit my teammate's cup and went in", "sink", "sink"),
        ("I threw and sank his partner", "sink", "sink"),
        ("they got it in my drink", "sink", "sink"),
        ("he caught it and fell into the bushes", "catch", "catch"),
        ("he caught it and put it in his pocket", "catch", "catch"),
        ("he tripped over the dog but still caught it", "catch", "catch"),
        ("it was caught then fell to the ground", "point", "point"),
        ("I bumped into my partner and dropped it", "point", "point"),
        ("he choked on the catch", "point", "point"),
        ("we don't allow traps, anyway he caught it one handed", "catch", "catch"),
        ("bounced off the end and Kat fanned on it", "point", "point"),
        ("it bounced and he caught it, no wait, he dropped it", "point", "point"),
        ("it went in, sorry, it hit the rim and stayed on the table", "plink-saved", "plink-saved"),
        ("Juggled between both hands, then held it in one", "bobble", "bobble"),
    ],
)
def test_the_facts_choose_the_play(finder, question, commission, backyard):
    assert play(finder, question, COMMISSION) == commission
    assert play(finder, question, BACKYARD) == backyard


def test_a_fact_is_asked_for_only_where_it_decides_the_call(finder):
    question = "he bobbled it and caught it"
    assert play(finder, question, BACKYARD) == "bobble"
    strict = replace(BACKYARD, bobbles="deliberate")
    query = finder.find(question, strict).query
    assert query.text == "Was the bobble on purpose?"
    plays = {label: play(finder, question, strict, replies) for label, replies in query.options}
    assert plays == {"On purpose": "bobble", "An accident": "catch"}


@pytest.mark.parametrize(
    "question",
    [
        "it hit the table and he zorped it",
        "it hit the table and he zorped the catch",
        "it went in the cup and fell off the end",
        "it looked like a trap but it never touched his shirt",
    ],
)
def test_a_toss_that_was_not_followed_gets_no_sure_call(finder, question):
    assert finder.find(question, BACKYARD).verdict == "unsure"


def test_a_teammates_cup_is_asked_about_when_nothing_shows_who_threw(finder):
    question = "it went in my teammate's cup"
    options = finder.find(question, BACKYARD).query.options
    plays = {play(finder, question, BACKYARD, replies) for _, replies in options}
    assert plays == {"sink", "self-sink"}


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
@pytest.mark.parametrize(
    "question",
    [
        "it bounced off the end and the dog caught it",
        "no traps and no two-hand catches",
        "we play no two hand catches",
        "no reaching, no trapping",
        "He leaned on the table",
        "he leaned on the table and caught it",
        "Holding his cup in the other hand",
    ],
)
def test_what_is_no_catch_reach_or_sink_is_not_called_one(finder, question, rules):
    finding = finder.find(question, rules)
    called = {explain_finding(finding, rules)[id_].play for id_ in finding.sure_of}
    assert called.isdisjoint({"catch", "sink"} | ({"reach"} if "leaned" in question else set()))


def test_a_name_is_not_mended_into_a_thing(finder):
    assert play(finder, "it hit the table and brody caught it", COMMISSION) == "catch"


def questions_needed(finder, question, rules, replies=()):
    finding = finder.find(question, rules, replies=replies)
    if finding.query is None:
        assert finding.verdict == "answer" or not replies
        return 0
    assert finding.verdict == "unsure"
    options = finding.query.options
    return 1 + max(questions_needed(finder, question, rules, option.replies) for option in options)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_no_call_takes_more_than_three_questions(finder, rules):
    told = (case.question for case in cases_in("rulings"))
    assert 1 <= max(questions_needed(finder, text, rules) for text in chain(VAGUE, told)) <= 3


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_mend_changes_the_play(finder, rules):
    for question, _ in cases_in("calls"):
        read = play(finder, question, rules)
        for mend in finder.find(question, rules).mends:
            if finder.find(question, rules, replies=mend.replies).query is None:
                assert play(finder, question, rules, mend.replies) != read, (question, mend)


@pytest.mark.parametrize(
    ("question", "mend"),
    [
        ("he caught it off the wall", "Touched nothing"),
        ("he reached over the table and caught it", "Not over the table"),
        ("she never tapped and it went in the cup", "Tapped"),
    ],
)
def test_the_fact_that_decided_a_call_is_among_the_first_mends(finder, question, mend):
    assert mend in [option.label for option in finder.find(question, COMMISSION).mends[:2]]


def test_a_reply_that_was_never_offered_is_refused(finder):
    with pytest.raises(Refusal, match="answers offered"):
        finder.find("it hit the table and he missed it", COMMISSION, replies=["sideways"])


@pytest.mark.parametrize(
    "rule",
    [
        "one hand catches only",
        "only one handed catches",
        "catches must be one hand",
        "house rule: no body catches",
    ],
)
def test_a_rule_that_is_laid_down_is_not_read_as_a_toss(finder, rule):
    finding = finder.find(rule, COMMISSION)
    assert (finding.first, finding.understood) == ("commission/2.2", None)
