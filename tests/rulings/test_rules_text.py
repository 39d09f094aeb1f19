"""Checks on the data, so that a slip in editing it is named here and not met at the table."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from bot.common.errors import Refusal
from bot.game.plays import PLAYS
from bot.game.rules import RULES, parse_value
from bot.rulings.logic.books import HOUSE_PLAY, book, load_topics, passages, read_toml
from bot.rulings.logic.glossary import split_words
from bot.rulings.logic.toss import facts
from bot.rulings.logic.toss.facts import READABLE_PLAYS, VALUES
from bot.rulings.logic.toss.turns_of_phrase import roots

CASES = Path(__file__).parents[1] / "cases"
TOPICS = load_topics()


def words(question):
    return " ".join(split_words(question))


def test_both_books_are_whole_and_in_order():
    commission, backyard = book("commission"), book("backyard")
    assert (len(commission), len(backyard)) == (31, 28)
    assert commission[0].id == "commission/overview"
    assert commission[3].citation == "Commission, Rule 1.1"
    assert backyard[-1].id == "backyard/bobbles"


def test_an_unknown_book_is_refused():
    with pytest.raises(Refusal, match="commission or backyard"):
        book("ours")


@pytest.mark.parametrize("passage", passages().values(), ids=passages())
def test_a_passage_is_well_formed(passage):
    assert 0 < len(passage.title) <= 38
    assert passage.call or passage.play
    assert passage.play in {*PLAYS, None}
    assert {*passage.house_rules, passage.switch} <= {*RULES, None}
    for setting in passage.call_when:
        parse_value(*setting.split("="))


def test_the_missing_texts_are_said_to_be_missing():
    citing = [p for p in book("commission") if "Part 6" in p.text or "Provision 7.1" in p.text]
    assert len(citing) == 2
    assert all("missing" in passage.text for passage in citing)


def test_topics_cite_every_passage_and_no_other():
    assert {id_ for topic in TOPICS for ids in topic.cites.values() for id_ in ids} == set(
        passages()
    )


def test_every_play_can_be_called():
    assert {topic.play for topic in TOPICS} | READABLE_PLAYS >= set(PLAYS)


def test_cases_and_topics_name_only_known_values_and_passages():
    named = {value for case in facts.CASES for values in case.when for value in values.split("|")}
    assert named | {value for topic in TOPICS for value in topic.toss} <= set(VALUES)
    cited = {id_ for case in facts.CASES for ids in case.cites.values() for id_ in ids}
    assert {id_ for id_ in cited if not id_.startswith(HOUSE_PLAY)} <= set(passages())


def test_a_phrase_is_in_one_class_only():
    classes = defaultdict(set)
    for name, entry in read_toml("tosses", "words.toml").items():
        for phrase in entry.split(","):
            classes[roots(phrase)].add(name)
    assert {phrase: names for phrase, names in classes.items() if len(names) > 1} == {}


def test_no_example_is_given_twice():
    uses = Counter(words(question) for topic in TOPICS for question in topic.questions)
    assert [question for question, count in uses.items() if count > 1] == []


@pytest.mark.parametrize("name", ["rulings", "rulings-dev", "prose-dev"])
def test_no_test_question_is_among_the_examples(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    tested = {words(json.loads(line)["question"]) for line in lines}
    assert tested & {words(question) for topic in TOPICS for question in topic.questions} == set()
