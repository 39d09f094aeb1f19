import json
from statistics import fmean

import pytest

from benchmarks.rulings import CASES as FOLDER
from benchmarks.rulings import cases_in
from bot.game.rules import HouseRules
from bot.rulings.logic.search_result import HouseRuling

RULES = HouseRules()
LINES = (FOLDER / "rulings-house.jsonl").read_text(encoding="utf-8").splitlines()
CASES = dict(enumerate(map(json.loads, LINES)))
HOUSE = [HouseRuling(id_, case["question"], case["answer"]) for id_, case in CASES.items()]


def first(finder, question, house=HOUSE):
    return next(iter(finder.find(question, RULES, house).ids), "")


def test_a_rulings_own_question_always_finds_it(finder):
    awkward = ["Is it?", "Is it so?", "dog or cat", "cat or dog", "Dogs or cats", "骰子掉了"]
    house = [*HOUSE, *(HouseRuling(100 + n, text, "Yes.") for n, text in enumerate(awkward))]
    for ruling in house:
        finding = finder.find(ruling.question, RULES, house)
        assert (finding.verdict, finding.ids[0]) == ("answer", f"house/{ruling.id}")


def test_a_ruling_comes_ahead_of_the_book(finder):
    house = [HouseRuling(7, "What happens when a toss hits the ceiling?", "Toss again.")]
    finding = finder.find("i smacked the roof with my throw", RULES, house)
    assert (finding.verdict, finding.ids[:2]) == ("answer", ("house/7", "commission/1.3"))


def test_most_paraphrases_find_their_ruling_among_many(finder):
    found = [
        first(finder, question) == f"house/{id_}"
        for id_, case in CASES.items()
        for question in case["same"]
    ]
    assert fmean(found) >= 0.8


def test_few_lookalikes_are_taken_over(finder):
    taken = [
        first(finder, question, [ruling]).startswith("house/")
        for ruling in HOUSE
        for question in CASES[ruling.id]["different"]
    ]
    assert fmean(taken) <= 0.05


def test_few_book_questions_are_taken_over(finder):
    new_ground = [ruling for ruling in HOUSE if finder.find(ruling.question, RULES).ids == ()]
    answered = [case.question for case in cases_in("rulings-dev")[-450:] if case.ids]
    assert len(new_ground) >= 15
    assert fmean(first(finder, text, new_ground).startswith("house/") for text in answered) <= 0.04


RETOLD = (FOLDER / "rulings-house-retold.jsonl").read_text(encoding="utf-8").splitlines()


def answered_by_own_ruling(finder, kind):
    return [
        finder.find(question, RULES, [HouseRuling(1, case["question"], "x")]).first == "house/1"
        for case in map(json.loads, RETOLD)
        for question in case[kind]
    ]


def test_most_rulings_survive_being_retold_with_what_the_die_did(finder):
    assert fmean(answered_by_own_ruling(finder, "same")) >= 0.78


def test_sharing_a_word_with_a_ruling_seldom_gets_it(finder):
    assert fmean(answered_by_own_ruling(finder, "different")) <= 0.03


@pytest.mark.parametrize(
    ("question", "is_answered"),
    [
        ("someone bumped the table and the die fell off the end", True),
        ("Cy shook the table, it went in the cup", True),
        ("nobody bumped the table, it just bounced off the end uncaught", False),
        ("it bumped the cup and fell off", False),
        ("someone missed the table", False),
    ],
)
def test_a_ruling_on_a_bumped_table(finder, question, is_answered):
    house = [HouseRuling(1, "someone bumped the table", "Toss again.")]
    assert (finder.find(question, RULES, house).first == "house/1") == is_answered


def test_a_narrow_ruling_leaves_the_broad_question_to_the_book(finder):
    fan = [HouseRuling(1, "What if the toss hits the ceiling fan?", "Toss again.")]
    assert first(finder, "my throw got smacked by the fan", fan) == "house/1"
    for question in ("what if the toss hits the ceiling", "i hit the roof", "it clipped a rafter"):
        assert first(finder, question, fan) == "commission/1.3"


def test_a_broad_ruling_answers_the_narrow_question(finder):
    ceiling = [HouseRuling(1, "What if the toss hits the ceiling?", "Toss again.")]
    assert first(finder, "my throw hit the ceiling fan", ceiling) == "house/1"


def test_unrelated_subjects_do_not_match_each_other(finder):
    house = [HouseRuling(1, "Who pays for the pizza?", "The host.")]
    assert first(finder, "who pays for pizza tonight", house) == "house/1"
    assert first(finder, "help me with my homework", house) == ""


def test_a_rule_number_is_never_taken_over(finder):
    house = [HouseRuling(1, "Do we play rule 3.1?", "No.")]
    assert finder.find("rule 3.1", RULES, house).ids[0] == "commission/3.1"
    assert first(finder, "Do we play rule 3.1?", house) == "house/1"


def test_rulings_are_suggested_if_they_fit_the_box(finder):
    assert finder.suggest("", RULES, HOUSE)[0] == HOUSE[0].question
    assert finder.suggest("gro", RULES, HOUSE)[1] == "What is the Gronk rule?"
    assert "Who throws first?" in finder.suggest("who starts", RULES, HOUSE)[:4]
    long = HouseRuling(1, "Gronk " * 20, "No.")
    assert long.question not in finder.suggest("gronk", RULES, [long])
