import re
from dataclasses import replace

import pytest

from bot.common.errors import Refusal
from bot.game.edits import PlayEdit
from bot.game.plays import Turn, Who, effect, legal_plays
from bot.game.rules import PRESETS
from bot.rulings.logic.answers import explain, explain_finding
from bot.rulings.logic.books import load_topics, passages

COMMISSION, BACKYARD = PRESETS["commission"], PRESETS["backyard"]
CHANGES = [
    {},
    {"edits": (("plink", PlayEdit(points=4)), ("sink", PlayEdit(points=2)))},
    {"fifa": "point", "bobbles": "any", "fives": "always"},
    {"edits": (("plink", PlayEdit(points=0)),)},
    {"fifa": "sit-out", "bobbles": "deliberate", "fives": "off", "target": 21},
    dict.fromkeys(
        ("self_sink_loses", "left_hand", "two_hands", "resting_five", "spit_fives"), True
    ),
]
TABLES = [replace(preset, **change) for preset in PRESETS.values() for change in CHANGES]
TABLES.append(replace(BACKYARD, no_height=True, skunked=True, redemption="on"))


def ask(finder, question, rules):
    finding = finder.find(question, rules)
    if finding.query and rules.bobbles == "deliberate":
        finding = finder.find(question, rules, replies=["on-purpose"])
    assert finding.verdict == "answer", question
    return explain_finding(finding, rules)[finding.ids[0]]


def read_back(call):
    """What a player would take the call to mean."""
    call = call.lower()
    points = {team: int(n) for n, team in re.findall(r"(\d+) points? to the (\w+)", call)}
    drink = re.search(r"(thrower|that player|owner|throwers|defenders) (drink|finish)", call)
    drinkers = {"owner": Who.DEFENDER, "throwers": Who.THROWERS, "defenders": Who.DEFENDERS}
    return {
        "points": points.get("throwers", 0),
        "defense_points": points.get("defenders", 0),
        "drinker": drinkers.get(drink[1], Who.PLAYER) if drink else Who.NOBODY,
        "finishes": bool(drink) and drink[2] == "finish",
        "caught": "catch is good" in call,
        "void": "void" in call,
        "signs": "sign the table" in call,
        "sits_out": "sits out" in call,
        "loses": "loses the game" in call,
        "ours": "†" in call,
    }


@pytest.mark.parametrize("rules", TABLES)
def test_the_call_agrees_with_the_engine_for_every_play(finder, rules):
    called = set()
    for topic in load_topics():
        for question in topic.suggest if topic.answers(rules) else ():
            answer = ask(finder, question, rules)
            if answer.play:
                called.add(answer.play)
                result, said = effect(answer.play, rules), read_back(answer.call)
                assert said == {field: getattr(result, field) for field in said}, question
                assert answer.points == result.points
                assert ("loses its next" in answer.call) == (result.turn is Turn.SKIPS_NEXT)
                assert not result.ours or "Our reading" in answer.footnote
    assert called == set(legal_plays(rules))


@pytest.mark.parametrize("rules", TABLES)
def test_a_call_changed_by_a_house_rule_says_so(rules):
    for id_ in passages():
        answer, usual = explain(id_, rules), explain(id_, PRESETS[rules.rulebook])
        assert answer.call
        assert "{" not in answer.call
        if answer.call != usual.call:
            assert replace(answer, call="", play=None, points=None) != replace(
                usual, call="", play=None, points=None
            ), id_


def test_a_whole_answer():
    answer = explain("commission/3.1", COMMISSION)
    assert answer.call == "Plink: no point. The cup's owner drinks."
    assert (answer.citation, answer.play, answer.points) == ("Commission, Rule 3.1", "plink", 0)
    _, signal, other_book = answer.more
    assert "finger" in signal
    assert "tink" in other_book
    assert answer.footnote is None


def test_a_question_about_the_rule_names_no_play(finder):
    answer = ask(finder, "how high must it go", replace(COMMISSION, height="the gutter"))
    assert answer.call == "The minimum height at this table: the gutter."
    assert answer.play is answer.points is None


def test_the_winning_score_is_the_tables():
    answer = explain("commission/5.3", replace(COMMISSION, target=21))
    assert answer.call.startswith("First to 21, win by 2.")
    assert answer.text == "House rule: target is 21 at this table, in place of 7."
    assert explain("commission/5.3", replace(COMMISSION, target=11)).text.startswith("Approved")


@pytest.mark.parametrize(
    "rules", [BACKYARD.with_rule("plink-points", "2"), BACKYARD.with_rule("play:plink", "points=2")]
)
def test_a_passage_that_the_table_has_changed_waits_behind_the_button(finder, rules):
    answer = ask(finder, "it hit the cup and fell off the end", rules)
    assert answer.call == "Tink: 2 points to the throwers."
    assert "1 point" not in f"{answer.text} {answer.footnote}"
    assert answer.citation.startswith("In place of Backyard")
    assert "worth 1 point" in answer.more[0]


@pytest.mark.parametrize(
    "question", ["it went between the cups and nobody caught it", "what is a field goal worth"]
)
def test_a_play_that_the_table_added_is_called(finder, question):
    answer = ask(finder, question, COMMISSION.with_rule("play:field-goal", "points=2"))
    assert (answer.play, answer.points) == ("field-goal", 2)


def test_a_table_that_bars_a_play_from_winning_says_so(finder):
    rules = BACKYARD.with_rule("fifa", "point")
    assert finder.find("can you win on a fifa", rules).verdict == "silent"
    barred = rules.with_edit("fifa", PlayEdit(can_win="no", drinks="2"))
    call = ask(finder, "can you win on a fifa", barred).call
    assert "can't win the game" in call
    assert "Both throwers take 2 drinks" in call


@pytest.mark.parametrize(
    ("question", "play"),
    [
        ("it hit the mine", "mine"),
        ("what is the mine worth", "mine"),
        ("mine", "mine"),
        ("his toss was fine but mine missed the table", "miss"),
        ("it missed his cup and went in mine", "sink"),
    ],
)
def test_an_added_play_does_not_capture_an_everyday_word(finder, question, play):
    assert ask(finder, question, COMMISSION.with_rule("play:mine", "points=2")).play == play


def test_an_added_play_that_did_not_happen_is_not_called(finder):
    rules = COMMISSION.with_rule("play:gronk", "points=3")
    assert ask(finder, "almost a gronk, it hit the table and he caught it", rules).play == "catch"


def test_an_everyday_name_in_a_toss_is_offered_and_not_assumed(finder):
    rules = COMMISSION.with_rule("play:edge", "points=2")
    found = finder.find("it rolled to the edge and stopped", rules)
    assert (found.verdict, found.ids[:2]) == ("unsure", ("play/edge", "commission/2.4"))


def test_a_question_about_a_rule_that_is_off_says_so_first(finder):
    assert ask(finder, "can you fifa", COMMISSION).call.startswith("The fifa rule is off")


@pytest.mark.parametrize(
    ("question", "id_"),
    [
        ("how do I score?", "commission/2.1"),
        ("how do we win", "commission/5.3"),
        ("how do you play", "commission/overview"),
        ("how do you catch", "commission/2.2"),
    ],
)
def test_a_newcomers_short_question_is_answered(finder, question, id_):
    assert finder.find(question, COMMISSION).ids[:1] == (id_,)


def test_an_added_play_is_found_by_its_name(finder):
    rules = COMMISSION.with_rule("play:gronk-spike", "points=3")
    assert ask(finder, "is a gronk spike worth anything", rules).points == 3


@pytest.mark.parametrize(
    ("id_", "rules", "status"),
    [
        ("commission/variant-no-height", COMMISSION, "Prohibited; off at this table"),
        ("commission/variant-left-hand", replace(COMMISSION, left_hand=True), "Approved; on"),
        ("commission/variant-two-hands", COMMISSION, "Commissioner's Discretion; off"),
        ("backyard/fifa", replace(BACKYARD, fifa="point"), "Bonus rule; on"),
    ],
)
def test_variants_show_their_status(id_, rules, status):
    assert status in explain(id_, rules).citation


def test_a_real_toss_is_not_followed_by_a_rule_that_is_off(finder):
    answer = ask(finder, "we bobbled it and kept it", BACKYARD)
    assert (answer.points, answer.text) == (0, "The bobbles rule is off at this table.")


def test_a_rule_that_is_off_is_not_enforced(finder):
    assert ask(finder, "he said five", BACKYARD).call == "The fives rule is off at this table."
    assert (
        ask(finder, "it missed the table, we kicked it up and caught it", BACKYARD).play == "miss"
    )


@pytest.mark.parametrize(
    ("question", "rules"),
    [
        ("that was a foot fault", COMMISSION),
        ("he threw it overhand", COMMISSION),
        ("she forgot to tap", BACKYARD),
    ],
)
def test_the_other_books_rule_is_not_enforced(finder, question, rules):
    answer = ask(finder, question, rules)
    assert answer.play is None
    assert answer.call.startswith("Not a rule at this table")


@pytest.mark.parametrize("question", ["he said bizz, does he drink?", "is buzz a drink"])
def test_a_safe_word_costs_no_drink(finder, question):
    answer = ask(finder, question, COMMISSION)
    assert answer.play is None
    assert answer.call.startswith("No drink")


def test_a_sunk_cup_gets_the_sink_rule_and_not_the_refill_rule(finder):
    question = "if your cup is sunk you chug and refill"
    assert finder.find(question, COMMISSION).ids[0] == "commission/3.2"
    assert finder.find(question, BACKYARD).ids[0] == "backyard/sink"


def test_an_unknown_passage_is_refused():
    with pytest.raises(Refusal, match="no longer"):
        explain("commission/9.9", COMMISSION)
