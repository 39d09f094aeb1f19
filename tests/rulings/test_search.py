import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.game.rules import PRESETS, HouseRules
from bot.rulings.logic.answers import explain
from bot.rulings.logic.books import load_topics
from bot.rulings.logic.rule_numbers import numbered_rules
from bot.rulings.logic.search import MAX_QUESTION
from bot.rulings.logic.search_result import Finding, HouseRuling

COMMISSION, BACKYARD = PRESETS["commission"], PRESETS["backyard"]
REDEMPTION = HouseRules(redemption="on")


def test_a_story_is_answered_from_the_tables_book(finder):
    question = "it clipped jakes cup and went off the back is that ours"
    commission, backyard = finder.find(question, COMMISSION), finder.find(question, BACKYARD)
    assert (commission.verdict, commission.ids[0]) == ("answer", "commission/faq-plink")
    assert (backyard.verdict, backyard.ids[0]) == ("answer", "backyard/tink")
    assert len(set(commission.ids)) == 3


def test_a_question_that_only_the_other_book_covers_gets_that_book(finder):
    assert finder.find("was that a foot fault", COMMISSION).ids[0] == "backyard/foot-line"
    assert finder.find("my toss hit the ceiling", BACKYARD).ids[0] == "commission/1.3"


@pytest.mark.parametrize(
    "form", ["{}", "rule {}", " Rule #{}? ", "what’s {}", "r.{}", "is rule {} real"]
)
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_number_gives_exactly_that_rule(finder, form, rules):
    for number in numbered_rules():
        assert finder.find(form.format(number), rules) == Finding(
            "answer", (f"commission/{number}",)
        )


@pytest.mark.parametrize("question", ["7.1", "what is provision 7.1", "what does Part 6 say"])
def test_a_missing_text_gives_the_passage_that_says_so(finder, question):
    (id_,) = finder.find(question, COMMISSION).ids
    assert "that text is missing" in explain(id_, COMMISSION).text


def test_runners_up_cover_other_readings(finder):
    ids = finder.find("it hit the cup and went in", COMMISSION).ids
    assert {"commission/3.1", "commission/faq-plink"} & set(ids)
    assert "commission/3.2" in ids


@pytest.mark.parametrize(
    ("question", "numbers"),
    [
        ("rule 2", "2.1 2.2 2.3 2.4"),
        ("3.1 and 3.2", "3.1 3.2"),
        ("2.1, 2.2", "2.1 2.2"),
        ("2.1-2.4", "2.1 2.2 2.3 2.4"),
        ("rules 2.4 to 3.2", "2.4 3.1 3.2"),
        ("what do rule 1.2 and rule 5.2 say", "1.2 5.2"),
    ],
)
def test_several_numbers_give_each_rule(finder, question, numbers):
    found = finder.find(question, COMMISSION).sure_of
    assert found == tuple(f"commission/{number}" for number in numbers.split())


@pytest.mark.parametrize(
    ("question", "note"),
    [
        ("rule 9.9", "no rule 9.9"),
        ("rule 12", "no rule 12"),
        ("which team gets to throw first", "Neither book settles who tosses first"),
        ("what's a good pasta recipe", "doesn't look like"),
    ],
)
def test_silence_gives_its_reason(finder, question, note):
    finding = finder.find(question, COMMISSION)
    assert (finding.verdict, finding.ids) == ("silent", ())
    assert note in finding.note


@pytest.mark.parametrize(
    ("question", "passage"),
    [("is the rule 2 hands or 1 hand", "2.2"), ("is a 7.5 foot long table too small", "setup")],
)
def test_other_numbers_are_not_rule_numbers(finder, question, passage):
    assert f"commission/{passage}" in finder.find(question, COMMISSION).ids


def test_redemption_is_answered_only_where_it_is_played(finder):
    question = "do we get a rebuttal throw"
    off, on = finder.find(question, COMMISSION), finder.find(question, REDEMPTION)
    assert off.verdict == "silent"
    assert off.custom == "custom/redemption"
    assert (on.verdict, on.ids[0]) == ("answer", "ours/redemption")
    assert explain(on.ids[0], REDEMPTION).citation.endswith("House rule; on at this table")


@pytest.mark.parametrize("question", ["", "  \n", "🎲🍺", "???", "\u200b"])
def test_a_question_without_words_is_refused(finder, question):
    with pytest.raises(Refusal, match="in words"):
        finder.find(question, COMMISSION)


def test_the_limit_on_length(finder):
    longest = ("plink " * MAX_QUESTION)[:MAX_QUESTION]
    assert finder.find(longest, COMMISSION).ids
    with pytest.raises(Refusal, match=str(MAX_QUESTION)):
        finder.find(longest + "?", COMMISSION)


def test_curly_apostrophes_equal_straight_ones(finder):
    question = "it wasn't Jo's turn and she didn't tap"
    assert finder.find(question.replace("'", "’"), COMMISSION) == finder.find(question, COMMISSION)


@settings(derandomize=True, deadline=None)
@given(text=st.text(max_size=MAX_QUESTION - 1), rules=st.sampled_from([BACKYARD, REDEMPTION]))
def test_any_text_is_handled(finder, text, rules):
    house = [HouseRuling(1, text, "Toss again.")]
    finding = finder.find(f"{text}a", rules, house)
    assert (finding.verdict == "silent") == (finding.ids == ()) == (finding.note is not None)
    assert len(set(finding.ids)) == len(finding.ids) <= 3
    suggestions = finder.suggest(text * 30, rules, house)
    assert len(set(suggestions)) == len(suggestions) <= 25
    assert all(len(suggestion) <= 100 for suggestion in suggestions)


@pytest.mark.parametrize("rules", [COMMISSION, BACKYARD, REDEMPTION])
def test_every_suggestion_gets_its_answer(finder, rules):
    wrong = []
    for topic in load_topics():
        for question in topic.suggest if topic.answers(rules) else ():
            finding = finder.find(question, rules)
            if (finding.verdict, finding.ids[:1]) != ("answer", topic.answers(rules)[:1]):
                wrong.append(question)
    assert wrong == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ceil", "What if the toss hits the ceiling?"),
        ("airb", "Who drinks when a toss misses the table?"),
        ("he pinned it on his che", "Can I trap the die against my body?"),
        ("3.2", "What does rule 3.2 say?"),
    ],
)
def test_suggestions_begin_with_what_was_typed_and_then_follow_it(finder, typed, first):
    assert finder.suggest(typed, COMMISSION)[:2] == [typed, first]


def test_a_question_too_long_to_suggest_is_not_replaced(finder):
    assert finder.suggest("it hit the cup and " * 6, COMMISSION) == []


@pytest.mark.parametrize("typed", ["", "🎲", "w", "redemp", "rule", "who goes first"])
def test_only_answerable_questions_are_suggested(finder, typed):
    ours = [text for text in finder.suggest(typed, BACKYARD) if text != typed]
    verdicts = {finder.find(text, BACKYARD).verdict for text in ours}
    assert verdicts == {"answer"}
