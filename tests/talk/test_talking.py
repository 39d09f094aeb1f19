"""Sentences to the bot, through Discord."""

import discord
import pytest

from bot.talk.logic.whole_message import MAX_LINES
from tests.harness import labels, refusal, text_of
from tests.talk.support import cases, in_order, meet_the_guests, stored, with_mentions


@pytest.fixture
async def party(party):
    await meet_the_guests(party)
    return party


@pytest.mark.parametrize("case", cases("talk.jsonl"), ids=lambda case: case["say"])
async def test_a_sentence_stores_what_it_means(party, case):
    assert await party.say(with_mentions(party, case["say"]))
    assert in_order(await stored(party)) == in_order(case["games"])


async def test_only_a_mention_is_heard(party):
    answer = await party.say("who's on top?")
    await party.ann.send(party.channel, "me and Jess beat Bo and Kat 7-4")
    await party.ann.send(party.channel, "I beat Kat 7-4", reply_to=answer.message)
    assert party.messages()[-1].id == answer.id
    assert await stored(party) == []


async def test_a_catch_up_is_one_answer_and_one_undo(party):
    answer = await party.say("last night:\nJess beat Kat 7-1\nKat lost to Will 3-7\nWill beat Jess")
    assert party.messages()[-1].id == answer.id
    assert len(await stored(party)) == 3
    assert {game["ended"][:10] for game in (await party.games())[1:]} == {"2026-01-30"}
    await party.tap(answer, "Undo")
    assert await stored(party) == []


async def test_saying_undo_takes_back_a_sentence_and_then_the_boards_last_play(party):
    await party.start()
    await party.run("game score", score="3-1")
    await party.wait(5)
    await party.say("Jess beat Kat 7-1, 7-2")
    await party.say("oops, undo that")
    assert await stored(party) == []
    await party.say("undo")
    assert (await party.games())[1]["score"] == [0, 0]


async def test_a_new_name_is_asked_about_and_the_answer_takes_the_questions_place(party):
    asked = await party.say("me and Zed beat Jess and Yara 7-1")
    assert "someone else" in refusal(await party.tap(asked, "Add Zed", party.bo))
    await party.tap(asked, "Add Zed")
    await party.tap(party.channel.history(viewer=party.ann)[-1], "Add Yara")
    assert await stored(party) == [
        {"winners": ["Ann", "Zed"], "losers": ["Jess", "Yara"], "score": [7, 1]}
    ]


async def test_a_slip_is_asked_about(party):
    asked = await party.say("Jses beat Kat 7-1")
    await party.tap(asked, "Yes, Jess")
    assert "Jess" in text_of(asked)
    assert "Undo" in labels(asked)


async def test_a_score_that_may_not_be_final_is_asked_about(party):
    asked = await party.say("Jess 4 Kat 2")
    assert text_of(asked) == "Log this as finished? Jess beat Kat 4–2."
    await party.tap(asked, "No")
    assert (text_of(asked), labels(asked)) == ("Left as it was.", [])
    assert await stored(party) == []


@pytest.mark.parametrize(
    "told", ["we lost 3-7", "Cy and Dee won 7-3", "they beat us 7-3", "Cy & Dee beat me & Bo 7-3"]
)
async def test_a_result_ends_the_live_game_and_its_digits_cost_no_drink(party, told):
    await party.start()
    await party.say(told)
    assert await stored(party) == [
        {"winners": ["Cy", "Dee"], "losers": ["Ann", "Bo"], "score": [7, 3]}
    ]
    assert [play["what"] for play in (await party.game())["plays"]] == ["final"]


async def test_opponents_never_come_from_an_older_game(party):
    await party.start()
    await party.run("game score", score="7-0")
    assert "Who played?" in text_of(await party.say("we won again 7-2"))
    assert len(await stored(party)) == 1


async def test_neither_an_edit_nor_a_second_delivery_logs_it_twice(party):
    said = await party.ann.send(party.channel, f"{party.bot.user.mention} I beat Kat 7-4")
    sent = (p for _, name, p in party.env.backend.transcript if name == "MESSAGE_CREATE")
    created = next(payload for payload in sent if payload["id"] == str(said.id))
    await party.ann.edit(said, f"{party.bot.user.mention} I beat Kat 7-3")
    await party.restart()
    await party.deliver("MESSAGE_CREATE", created)
    assert len(await stored(party)) == 1


async def test_the_words_are_not_stored(party):
    await party.say("what a marvellous game. Zed beat Kat 7-4")
    files = party.path.parent.glob(f"{party.path.name}*")
    assert not any(b"marvellous" in file.read_bytes() for file in files)


async def test_too_many_lines_are_refused(party):
    assert "20 lines" in text_of(await party.say("Jess beat Kat\n" * (MAX_LINES + 1)))
    assert await stored(party) == []


async def test_what_it_cannot_place_gets_three_examples(party):
    for text in ("order me a pizza", "", "we almost beat Jess and Kat"):
        assert text_of(await party.say(text)).count("“") == 3


async def test_the_live_game_answers_by_mention_and_by_ruling(party):
    await party.start("tosses")
    await party.run("game score", score="2-3")
    for question, told in {
        "What's the score?": "Cy & Dee lead Ann & Bo 3–2.",
        "whose turn is it": "You are up.",
        "it's 8-7, did we win": "Not yet: 8–7 isn't a win. The game is to 7, win by 2.",
        "did we win?": "Not yet. Cy & Dee lead",
    }.items():
        assert text_of(await party.say(question)).startswith(told)
        assert text_of(await party.run("ruling", question=question)).startswith(told)


async def test_a_whole_evening_with_no_command(party):
    board = await party.say("start a game, me and Bo vs Cy and Dee")
    assert "Ann +1" in labels(board)
    assert "Jess & Kat are next up" in text_of(await party.say("Jess and Kat got next"))
    await party.say("I got next", party.eve)
    assert "Eve" in text_of(await party.say("who has next?"))
    assert "point" in text_of(await party.say("it hit the cup and fell off, is that a point?"))
    await party.say("we won 7-4")
    await party.say("start the next game")
    await party.say("Jess and Kat beat me and Bo 9-7")
    assert len(await stored(party)) == 2
    assert "Jess" in text_of(await party.say("who's on top"))
    assert "Kat" in text_of(await party.say("how is Kat doing?"))
    assert "Jess" in text_of(await party.say("me vs Jess"))
    assert "2 games" in text_of(await party.say("how did tonight go"))


@pytest.mark.parametrize("text", ["Jess loses to Kat tonight", "Kat > Jess", "Kat over Jess 4-2"])
async def test_the_present_tense_needs_a_final_score(party, text):
    assert text_of(await party.say(text)).startswith("Log this as finished? Kat beat Jess")
    assert await stored(party) == []


async def test_undo_asks_about_another_persons_entry_and_refuses_an_onlooker(party):
    await party.say("Jess beat me 7-1")
    await party.wait(5)
    await party.say("I beat Kat 7-2", party.bo)
    asked = await party.say("undo")
    assert text_of(asked) == "Undo the last entry here? Bo beat Kat 7–2."
    await party.tap(asked, "Yes")
    assert "commissioner" in text_of(party.channel.history(viewer=party.ann)[-1])
    assert len(await stored(party)) == 2
    await party.tap(await party.say("undo", party.boss), "Yes", party.boss)
    assert [game["winners"] for game in await stored(party)] == [["Jess"]]


async def test_undo_after_a_fix_takes_back_the_fix_and_no_older_game(party):
    for text in ("Jess beat Kat 7-1", "Will beat Kat 7-2"):
        await party.say(text)
        await party.wait(5)
    await party.run("game fix", game=3, score="7-4")
    await party.say("undo")
    assert [game["score"] for game in await stored(party)] == [[7, 1], [7, 2]]


async def test_undo_after_calling_next_gives_up_the_place(party):
    await party.say("Jess beat Kat 7-1")
    await party.wait(5)
    await party.say("I got next")
    assert "Ann left the queue" in text_of(await party.say("undo"))
    assert len(await stored(party)) == 1


async def test_nothing_is_stored_where_the_bot_cannot_answer(party):
    silent = discord.PermissionOverwrite(send_messages=False)
    speaking = discord.PermissionOverwrite(send_messages=True)
    overwrites = {party.guild.default_role: silent, party.ann: speaking}
    where = party.guild.create_text_channel("notices", overwrites=overwrites)
    assert await party.say("Jess beat Kat 7-1", where=where) is None
    assert await stored(party) == []


@pytest.mark.parametrize("answer", ["Throw away", "Second table in a new thread"])
async def test_only_the_asker_answers_about_a_busy_table(party, answer):
    await party.start()
    await party.run("game score", score="3-1")
    asked = await party.say("start a game, Jess vs Kat")
    assert "someone else" in refusal(await party.tap(asked, answer, party.eve))
    assert (await party.game())["status"] == "live"
    await party.tap(asked, answer)
    assert [team[0]["name"] for team in (await party.game())["teams"]] == ["Jess", "Kat"]
    assert asked.id not in [message.id for message in party.messages()]


async def test_its_role_is_heard_and_a_blanked_message_is_explained(party, monkeypatch):
    role = party.bot.get_guild(party.guild.id).me.top_role
    monkeypatch.setattr(discord.Guild, "self_role", role)  # the simulator doesn't tag it
    said = await party.ann.send(party.channel, f"{role.mention} I beat Kat 7-4")
    assert len(await stored(party)) == 1
    sent = (p for _, name, p in party.env.backend.transcript if name == "MESSAGE_CREATE")
    created = next(payload for payload in sent if payload["id"] == str(said.id))
    blank = {"id": str(said.id + 1), "content": "", "mention_roles": [str(role.id)]}
    await party.deliver("MESSAGE_CREATE", created | blank)
    assert "only my role" in text_of(party.messages()[-1])


async def test_a_correction_offers_the_last_results_edit_menu_or_points_to_the_board(party):
    logged = await party.say("Jess beat me 7-2")
    menu = await party.tap(logged, "Edit")
    for text in ("the final score should be 7-3", "correction: Jess beat me 7-3"):
        assert labels(await party.say(text)) == ["Make it 7–3", *labels(menu)]
    await party.wait(5)
    await party.start()
    await party.run("game score", score="3-2")
    assert "Undo or More" in text_of(await party.say("actually they had 3, not 2"))


@pytest.mark.parametrize("text", ["who throws first?", "flip a coin for first toss"])
async def test_the_first_toss_reaches_its_custom(party, text):
    assert "who tosses first" in text_of(await party.say(text))


@pytest.mark.parametrize(
    "text",
    [
        "the Eve game was 7-2",
        "wait the Eve game was 7-2 not 7-4",
        "no, game 2. it was 7-2",
        "it was 7-2 not 7-4",
    ],
)
async def test_a_correction_finds_its_game_and_takes_one_tap(party, text):
    await party.log("Ann, Eve", "Bo, Cy", "7-4")
    await party.log("Bo, Cy", "Ann, Dee", "7-5")
    await party.tap(await party.say(text), "Make it 7–2")
    assert [game["score"] for game in await party.games()][1:] == [[7, 2], [7, 5]]


async def test_two_questions_get_two_answers(party):
    await party.log("Ann, Bo", "Cy, Dee")
    await party.say("whos winning overall and how am i doing")
    top, mine = map(text_of, party.messages()[-2:])
    assert "### Rating" in top
    assert "### Ann" in mine


async def test_a_game_is_found_by_the_player_that_it_is_called_after(party):
    await party.log("Bo, Cy", "Ann, Eve", "7-5")
    await party.log("Cy, Ann", "Bo, Dee", "9-7")
    menu = await party.say("wait the eve game was against bo and dee not cy")
    assert text_of(menu).startswith("Game 2: Bo & Cy beat Ann & Eve")


async def test_a_new_name_gets_its_capital_and_the_losers_one_message(party):
    before = len(party.messages())
    await party.tap(
        await party.say(f"me and priya beat {party.bo.mention} and Jess 7-4"), "Add Priya"
    )
    (answer,) = party.messages()[before:]
    assert "Ann & Priya beat" in text_of(answer)
    assert party.bo.mention in answer.content


async def test_a_correction_of_someones_game_is_not_offered_for_other_players(party):
    await party.log("Dee", "Eve")
    assert "can't find that" in text_of(await party.say("the Kat game was 7-1"))


async def test_a_numbered_game_is_mended_by_telling_it_again(party):
    await party.log("Ann, Bo", "Cy, Dee", "7-4")
    assert "Who played" in labels(await party.say("swap Bo and Cy in game 2"))
    fixed = await party.say("fix game 2: me and Cy beat Bo and Dee 7-3")
    assert "fixed game #2\n### Ann & Cy beat Bo & Dee 7–3" in text_of(fixed)
    assert len(await party.games()) == 2
