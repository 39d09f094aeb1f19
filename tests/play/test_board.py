"""Many thumbs, one board."""

import asyncio
import copy

import discord

from tests.harness import controls, labels, refusal, text_of


async def test_two_people_tapping_the_winning_point_make_one_point_and_one_result(party):
    board = await party.start()
    await party.run("game score", score="6-0")
    first, second = await party.at_once(
        party.tap_later(board, "Ann +1"), party.tap_later(board, "Ann +1", party.bo)
    )
    assert not first.response.ephemeral
    assert "over" in refusal(second)
    assert [(g["score"], g["changes"]) for g in await party.games()] == [([7, 0], [])]


async def test_a_tap_on_a_board_that_someone_else_changed_asks_first(party):
    board = await party.start()
    _, late = await party.at_once(
        party.tap_later(board, "Ann +1"), party.tap_later(board, "Cy +1", party.cy)
    )
    assert "Ann just logged Point: Ann. Was your Point: Cy the same toss?" in refusal(late)
    assert await party.score() == [1, 0]


async def test_the_same_play_from_a_second_person_asks_first(party):
    board = await party.start("tosses")
    await party.tap(board, "Point")
    asked = await party.tap(board, "Point", party.bo)
    assert "Ann just logged Point: Ann" in refusal(asked)
    assert await party.score() == [1, 0]
    await party.tap(asked, "It happened again: log it", party.bo)
    await party.wait(6)
    await party.tap(board, "Point", party.cy)
    assert await party.score() == [2, 1]


async def test_an_interaction_delivered_twice_counts_once_even_after_a_restart(party):
    board = await party.start()
    await party.tap(board, "Ann +1")
    await party.deliver_again("INTERACTION_CREATE")
    await party.restart()
    await party.deliver_again("INTERACTION_CREATE")
    await party.run("leaderboard")
    await party.deliver_again("INTERACTION_CREATE")
    assert await party.score() == [1, 0]
    assert len(party.messages()) == 2


async def test_a_tap_is_one_request_even_20_minutes_in(party):
    board = await party.start()
    await party.wait(20 * 60)
    before = len(party.env.http_requests)
    await party.tap(board, "Ann +1")
    assert len(party.env.http_requests) == before + 1
    await party.run("play", what="point", player="Cy")
    assert "1–1" in text_of(board)


async def test_a_buried_board_is_reposted_and_the_old_one_retired(party):
    old = await party.start()
    for _ in range(8):
        await party.eve.send(party.channel, "chatter")
    new = (await party.tap(old, "Ann +1")).response
    assert new.id != old.id
    assert "1–0" in text_of(new)
    assert not controls(old)
    lowest = (await party.run("game board")).response
    assert not controls(new)
    assert "1–0" in text_of(lowest)


async def test_one_long_message_buries_a_board_and_a_few_short_ones_do_not(party):
    board = await party.start()
    for _ in range(5):
        await party.eve.send(party.channel, "chatter")
    assert (await party.tap(board, "Ann +1")).response.id == board.id
    board = (await party.run("game board")).response
    await party.eve.send(party.channel, "chatter " * 100)
    assert (await party.tap(board, "Cy +1")).response.id != board.id


async def test_a_sentence_that_moves_the_game_is_answered_with_the_board(party):
    old = await party.start()
    await party.tap(old, "Ann +1")
    await party.say("undo")
    new = party.last("took back Point: Ann")
    assert not controls(old)
    await party.tap(new, "Cy +1")
    assert "0–1" in text_of(new)


async def test_a_board_explains_its_keys_until_the_first_play_and_each_key_does_after(party):
    board = await party.start()
    assert "Plunk (in a defender's cup)" in text_of(board)
    assert "Bizz! (said 5 or 7" in text_of(board)
    await party.tap(board, "Ann +1")
    assert "Plunk" not in text_of(board)
    assert "Plink (hit a cup" in refusal(await party.tap(board, "Plink"))


async def test_restart_with_a_queue_then_the_old_boards_buttons_and_undo(party):
    board = await party.start()
    await party.run("game score", score="4-3")
    await party.tap(await party.tap(board, "Queue", party.eve), "I got next", party.eve)
    await party.restart()
    await party.tap(board, "Cy +1")
    assert "4–4" in text_of(board)
    assert "**Next:** Eve" in text_of(board)
    await party.run("undo")
    assert await party.score() == [4, 3]


async def test_a_lost_reply_keeps_the_play_and_a_second_tap_does_not_double_it(party):
    board = await party.start()
    party.env.inject_error("POST", "/interactions/*/callback")
    await party.ann.click(board, label="Ann +1")
    assert "1–0" in text_of(board)
    await party.wait(4)
    assert "did count" in refusal(await party.tap(board, "Ann +1"))
    assert await party.score() == [1, 0]


async def test_a_tap_from_before_a_crash_is_not_doubled(party):
    board = await party.start()
    as_seen = copy.deepcopy(board.components)
    await party.tap(board, "Ann +1")
    await party.restart()
    party.env.backend.get_message(party.channel.id, board.id).components = as_seen
    assert "You just logged that" in refusal(await party.tap(board, "Ann +1"))
    assert await party.score() == [1, 0]


async def test_rules_can_change_on_the_board_until_the_first_play(party):
    board = await party.start()
    menu = await party.tap(await party.tap(board, "More"), "Rules")
    menu = await party.tap(await party.pick(menu, "Scoring and tossing", "target"), "11")
    assert "set **target** to **11** (Approved)" in text_of(party.last())
    menu = await party.fill(await party.pick(menu, "Scoring and tossing", "height"), "the gutter")
    assert "to 11" in text_of(board)
    await party.tap(board, "Ann +1")
    assert "the gutter" in refusal(await party.tap(await party.tap(board, "More"), "Rules"))
    assert "set now" in refusal(
        await party.tap(await party.pick(menu, "Scoring and tossing", "target"), "21")
    )


async def test_scorers_can_be_limited_to_the_players(party):
    board = await party.start(scorers="players")
    assert "Only this game's players" in refusal(await party.tap(board, "Ann +1", party.eve))
    await party.tap(board, "Ann +1", party.dee)
    await party.tap(board, "Cy +1", party.boss)
    assert await party.score() == [1, 1]


async def test_two_people_typing_undo_take_back_one_play(party):
    board = await party.start()
    for _ in range(3):
        await party.tap(board, "Ann +1")
    await party.run("undo")
    asked = await party.run("undo", party.bo)
    assert "Ann just took" in refusal(asked)
    assert await party.score() == [2, 0]
    await party.tap(asked, "Yes", party.bo)
    assert await party.score() == [1, 0]


async def test_a_double_tap_on_a_question_counts_once(party):
    asked = (await party.tap(await party.start(), "Plunk")).response
    await party.at_once(party.tap_later(asked, "Ann"), party.tap_later(asked, "Ann"))
    assert await party.score() == [1, 0]


async def test_a_late_lobby_edit_does_not_hide_the_board(party, monkeypatch):
    lobby = (await party.run("game start", team_a="Gus")).response
    await party.tap(lobby, "Join red")
    edit = discord.InteractionResponse.edit_message

    async def slow_for_lobbies(response, **parts):
        await asyncio.sleep(0.2 if parts["embed"] else 0)
        return await edit(response, **parts)

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", slow_for_lobbies)
    await party.at_once(
        party.tap_later(lobby, "Join red", party.bo), party.tap_later(lobby, "Start")
    )
    assert "Gus +1" in labels(lobby)


async def test_namesakes_get_different_buttons(party):
    twin = party.member("other", nick="Ann")
    long_names = "Christopher Adams, Christopher Baker"
    board = await party.run("game start", team_a=f"me {twin.mention}", team_b=long_names)
    assert len(set(labels(board)[:4])) == 4
