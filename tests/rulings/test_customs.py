"""What the books leave open: the answer, adopting it, and undoing that."""

import json
import re

import pytest

from bot.cli import ruling as cli
from bot.game.rules import PRESETS
from bot.rulings.logic.answers import custom_answer
from bot.rulings.logic.books import load_topics
from bot.rulings.logic.customs import CUSTOM, customs, sources
from bot.rulings.prompts import page
from bot.rulings.rulings import Ruling
from bot.screen.keypad import ruling_view
from tests.harness import labels, refusal, text_of

REBUTTAL = "do we get a rebuttal"


async def ask(party, question, **options):
    return (await party.run("ruling", question=question, **options)).response


async def adopt(party, question):
    answer = await ask(party, question)
    await party.tap(answer, "Adopt it", party.boss)
    return answer


async def house(party):
    return text_of(await party.run("house show"))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
@pytest.mark.parametrize("custom", customs().values(), ids=customs())
def test_a_custom_is_found_by_its_question(finder, custom, rules):
    finding = finder.find(custom.question, rules)
    assert custom.id in (finding.first, finding.beside)


def test_customs_name_known_sources_and_topics_known_customs():
    assert {key for custom in customs().values() for key in custom.sources} == set(sources())
    assert {CUSTOM + topic.custom for topic in load_topics() if topic.custom} <= set(customs())


async def test_an_open_question_gets_the_count_and_the_differences(party):
    answer = await ask(party, "who goes first")
    told = text_of(answer)
    assert "Neither book settles who tosses first." in told
    assert "Of the 18 published rule sets that we found on it, 10 say" in told
    assert "the oldest player starts (6)" in told
    assert labels(answer) == ["Roll for it", "Adopt it", "Ask the commissioners", "Sources"]
    assert "dyeislife.com" in refusal(await party.tap(answer, "Sources"))


def test_one_or_two_sets_are_not_called_a_custom():
    assert "Too few" in custom_answer("custom/seats", PRESETS["commission"]).citation


async def test_a_custom_gives_way_to_the_tables_own_book(party):
    question = "do we drink when they score on us"
    commission = await ask(party, question)
    assert "No drink" in text_of(commission)
    assert "Adopt it" not in labels(commission)
    other_book = await ask(party, question, rulebook="backyard")
    assert "Neither book settles" in text_of(other_book)
    assert "book settles that" in refusal(await party.tap(other_book, "Adopt it", party.boss))


async def test_a_custom_on_what_a_call_leaves_open_is_one_tap_away(party):
    question = "they called low and it went in the cup"
    answer = await ask(party, question)
    assert "Low: no point" in text_of(answer)
    await party.tap(answer, "Is the cup drunk after a void toss?")
    await party.tap(answer, "Adopt it", party.boss)
    again = await ask(party, question)
    assert "Low: no point" in text_of(again)
    assert "House ruling: When a void toss lands in a cup" in text_of(again)
    await party.tap(again, "Is the cup drunk after a void toss?")
    assert "Adopt it" not in labels(again)


async def test_adopting_changes_the_rule_and_undo_takes_back_both(party):
    answer = await adopt(party, REBUTTAL)
    assert "last toss each" in await house(party)
    assert "get a last chance" in text_of(await party.run("rules"))
    await party.restart()
    assert "Only a commissioner" in refusal(await party.tap(answer, "Undo"))
    await party.tap(answer, "Undo", party.boss)
    assert "last toss each" not in await house(party)
    assert "Neither book settles" in text_of(await ask(party, REBUTTAL))


async def test_adopting_reaches_a_channel_that_has_its_own_book(party):
    await party.run("house preset", name="backyard")
    answer = await adopt(party, "what is a field goal worth")
    assert "2 points" in text_of(await ask(party, "it bounced between the cups and fell off"))
    await party.tap(answer, "Undo", party.boss)
    assert "1 point" in text_of(await ask(party, "it bounced between the cups and fell off"))


async def test_barring_a_fifa_from_winning_does_not_switch_fifas_on(party):
    await adopt(party, "can you win on a fifa")
    assert "FIFA" not in await house(party)
    await party.run("house set", party.boss, rule="fifa", value="point")
    assert "can't win" in text_of(await ask(party, "how does a FIFA work"))


async def test_a_game_in_progress_keeps_its_rules_and_the_answer_says_so(party):
    await party.tap(await party.start(), "Ann +1")
    assert "from the next game" in text_of(await adopt(party, REBUTTAL))
    assert "scoreboard here doesn't follow it" in text_of(await ask(party, REBUTTAL))


async def test_anyone_elses_tap_puts_it_to_the_commissioners_once(party):
    answer = await ask(party, "can we play 1v1")
    await party.tap(answer, "Adopt it")
    assert "Only a commissioner" in refusal(await party.tap(answer, "Adopt it", party.cy))
    assert sum("asks for a ruling" in text_of(message) for message in party.messages()) == 1
    await party.tap(answer, "Adopt it", party.boss)
    assert "House ruling" in text_of(await ask(party, "is singles allowed"))


async def test_undo_asks_before_it_removes_a_reworded_ruling(party):
    answer = await adopt(party, "can we play 1v1")
    await party.run("commissioner ruling edit", party.boss, question="one against", answer="To 5.")
    await party.tap(await party.tap(answer, "Undo", party.boss), "Remove it", party.boss)
    assert "took back" in text_of(answer)
    assert "House ruling" not in text_of(await party.run("rules"))


async def test_the_higher_roll_tosses_first(party, monkeypatch):
    monkeypatch.setattr("bot.rulings.prompts.sample", lambda *_: [2, 6])
    await party.start("tosses")
    answer = await ask(party, "who goes first")
    await party.tap(answer, "Roll for it")
    assert re.search(r"First toss: Cy & Dee\nAnn & Bo rolled 2. Cy & Dee rolled 6", text_of(answer))
    await party.tap(answer, "Dee is up")
    await party.tap(party.board(), "Miss")
    assert (await party.game())["plays"][-1]["player"] == "Dee"


async def test_tossing_again_is_suggested_as_ours_and_only_about_the_game(party):
    assert "Our own suggestion" in text_of(await ask(party, "the dog grabbed the die"))
    assert "suggestion" not in text_of(await ask(party, "what's a good pasta recipe"))


async def test_an_answer_has_four_buttons_at_most(party):
    await party.tap(await party.start("tosses"), "Miss")
    for question in ("he reached over the table and caught it", "it hit the cup and fell off"):
        assert len(labels(await ask(party, question))) == 4


def test_the_web_page_shows_a_custom_and_can_roll(finder):
    rules = PRESETS["commission"]
    finding = finder.find("who goes first", rules)
    ruling = Ruling(
        "who goes first", finding, {finding.first: custom_answer(finding.first, rules)}, rules
    )
    view = ruling_view(ruling, None)
    assert view["lines"][:-1] == page(ruling).lines
    rolled = ruling_view(ruling, view["choices"][0]["asks"]["pick"])
    assert "First toss" in rolled["lines"][0][1]


def test_a_custom_is_silent_in_json(finder):
    printed = json.loads(cli._as_json(finder.find("who goes first", PRESETS["commission"]), {}))
    assert printed == {"verdict": "silent", "ids": [], "play": None, "points": None}
