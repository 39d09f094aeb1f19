"""Clumsy thumbs and bad Wi-Fi: every toss counts once, and a Yes answers what was asked."""

import copy
from datetime import timedelta
from itertools import count
from unittest.mock import AsyncMock

import pytest

from bot.core.actions import read_arguments
from bot.core.prompts import Question, action_id
from bot.core.request import Request
from cogs.kit.screens import Screen, button
from tests.harness import controls, labels, refusal, text_of
from tests.ops.support import query

_events = count(1)


async def plays(party):
    return [(play["what"], play.get("player")) for play in (await party.game())["plays"]]


@pytest.mark.parametrize(
    ("tracking", "label", "logged"),
    [
        ("points", "Ann +1", ("point", "Ann")),
        ("tosses", "Point", ("point", "Ann")),
        ("tosses", "Miss", ("miss", "Ann")),
    ],
)
async def test_a_double_tap_counts_once_and_says_how_to_log_it_again(
    party, tracking, label, logged
):
    board = await party.start(tracking)
    await party.tap(board, label)
    await party.wait(0.3)
    assert "tap it again" in refusal(await party.ann.click(board, label=label))
    assert await plays(party) == [logged]
    await party.wait(1.1)
    await party.ann.click(board, label=label)
    assert len(await plays(party)) == 2


async def test_every_kind_of_button_counts_a_double_tap_once(party, monkeypatch):
    """Each route gets a button of its own here. The random night double-taps the real ones."""
    dispatcher = party.bot._dispatcher
    assert len(dispatcher._readers) > 40
    for route, readers in dispatcher._readers.items():
        monkeypatch.setitem(dispatcher._handlers, route, (handler := AsyncMock(), []))
        screen = Screen(route, rows=[[button("Tap", action_id(route, *[1] * len(readers)))]])
        async with party.as_the_bot():
            message = await party.bot.get_channel(party.channel.id).send(**screen.to_send())
        await party.ann.click(message, label="Tap")
        await party.wait(0.3)
        assert "count as one" in refusal(await party.ann.click(message, label="Tap"))
        assert handler.await_count == 1, route


async def test_a_double_tap_does_not_press_the_button_that_took_its_place(party):
    board = await party.start()
    await party.run("game score", score="6-0")
    await party.tap(board, "Ann +1")
    await party.wait(0.3)
    assert "count as one" in refusal(await party.ann.click(board, label=labels(board)[0]))
    assert [game["status"] for game in await party.games()] == ["finished"]


async def test_one_persons_different_taps_and_typed_commands_all_count(party):
    board = await party.start()
    await party.at_once(party.tap_later(board, "Ann +1"), party.tap_later(board, "Cy +1"))
    for _ in range(2):
        await party.run("play", what="point", player="Ann")
    assert await party.score() == [3, 1]


async def test_one_scorers_quick_taps_each_go_to_the_next_toss(party):
    board = await party.start("tosses")
    await party.at_once(*(party.tap_later(board, key) for key in ("Point", "Catch Cy", "Miss")))
    assert await plays(party) == [("point", "Ann"), ("catch", "Cy"), ("miss", "Bo")]


async def test_a_bizz_leaves_the_same_toss_up(party):
    board = await party.start("tosses")
    as_seen = copy.deepcopy(board.components)
    await party.run("play", party.bo, what="said-it", player="Dee")
    party.env.backend.get_message(party.channel.id, board.id).components = as_seen
    await party.tap(board, "Point")
    assert await plays(party) == [("said-it", "Dee"), ("point", "Ann")]


async def tap_through(party, message, *path, by):
    for label in path:
        if label.startswith("pick "):
            message = await party.pick(message, "Log a play", label.removeprefix("pick "), by=by)
        else:
            message = await party.tap(message, label, by)
        await party.wait(1.5)
    return message


@pytest.mark.parametrize(
    ("tracking", "first", "second", "mine"),
    [
        ("points", ["Ann +1"], ["Plunk", "Ann"], ("sink", "Ann")),
        ("points", ["Plunk", "Ann"], ["Ann +1"], ("point", "Ann")),
        ("points", ["Ann +1"], ["Bo +1"], ("point", "Bo")),
        ("tosses", ["Point"], ["More", "pick Two hands"], ("two-hands", "Ann")),
        ("tosses", ["More", "pick Two hands"], ["Point"], ("point", "Ann")),
        ("tosses", ["Miss"], ["More", "Dead"], ("dead", "Ann")),
    ],
)
async def test_two_people_logging_one_toss_with_different_buttons_are_asked(
    party, tracking, first, second, mine
):
    board = await party.start(tracking)
    await tap_through(party, board, *first, by=party.ann)
    asked = await tap_through(party, board, *second, by=party.bo)
    assert "the same toss?" in refusal(asked)
    assert len(await plays(party)) == 1
    await party.wait(30)
    await party.tap(asked, "Same toss, use mine", party.bo)
    assert await plays(party) == [mine]


@pytest.mark.parametrize(("answer", "fives"), [("Same one, leave it", 1), ("It happened again", 2)])
async def test_a_tap_on_bizz_for_a_five_that_was_typed_asks(party, answer, fives):
    board = await party.start()
    await party.bo.send(party.channel, "five")
    await party.wait(20)
    asked = await party.tap(await party.tap(board, "Bizz!"), "Bo")
    await party.tap(asked, next(label for label in labels(asked) if label.startswith(answer)))
    assert await plays(party) == [("said-it", "Bo")] * fives


@pytest.mark.parametrize(("gap", "who", "fives"), [(3, "Bo", 1), (3, "Cy", 2), (30, "Bo", 2)])
async def test_a_typed_five_that_was_just_tapped_is_one_drink(party, gap, who, fives):
    board = await party.start()
    await party.tap(await party.tap(board, "Bizz!"), who)
    await party.wait(gap)
    await party.bo.send(party.channel, "five")
    assert len(await plays(party)) == fives


async def test_a_typed_five_that_is_taken_for_a_tapped_one_can_be_counted_after_all(party):
    await party.tap(await party.tap(await party.start(), "Bizz!"), "Bo")
    await party.wait(3)
    before = len(party.messages())
    await party.bo.send(party.channel, "five")
    await party.deliver_again("MESSAGE_CREATE")
    (asked,) = party.messages()[before:]
    assert "the same one" in text_of(asked)
    await party.tap(asked, "Another one: log it", party.cy)
    await party.tap(asked, "Another one: log it", party.dee)
    assert await plays(party) == [("said-it", "Bo")] * 2


def sent_later(party, made, by):
    return Request(party.guild.id, party.channel.id, None, by.id, "Ann", next(_events), made)


@pytest.mark.parametrize(
    ("tracking", "keys", "score"),
    [
        ("points", ["Ann +1", "Cy +1", "Dee +1", "Undo", "Bo +1"], [2, 1]),
        ("tosses", ["Point", "Miss", "Catch Cy", "Point", "Undo", "Point"], [1, 1]),
    ],
)
async def test_taps_that_waited_for_a_signal_all_count(party, tracking, keys, score):
    board, made = await party.start(tracking), party.env.now()
    ids = {control["label"]: control["custom_id"] for control in controls(board)}
    await party.wait(120)
    async with party.as_the_bot():
        for n, key in enumerate(keys):
            action = party.bot.services.actions[ids[key].partition(":")[0]]
            request = sent_later(party, made + timedelta(seconds=20 * n), party.ann)
            await action.run(request, **read_arguments(action.readers, ids[key]))
    assert await party.score() == score


async def test_a_tap_that_waited_while_someone_else_scored_asks_and_names_both(party):
    board, made = await party.start(), party.env.now()
    ann = (await party.game())["teams"][0][0]["id"]
    await party.wait(30)
    await party.tap(board, "Cy +1", party.bo)
    await party.wait(90)
    with pytest.raises(Question, match=r"Point: Cy\. Was your Point: Ann the same toss"):
        await party.bot.services.play_actions.play(
            sent_later(party, made, party.ann), 1, 0, "point", ann
        )


async def test_more_and_fix_a_play_outlive_the_next_play(party):
    board = await party.start("tosses")
    await party.tap(board, "Point")
    more = await party.tap(board, "More")
    which = await party.tap(await party.tap(board, "More"), "Fix a play")
    fix = await party.pick(which, "Newest", "Point: Ann")
    await party.wait(20)
    await party.tap(board, "Miss", party.bo)
    await party.wait(20)
    await party.tap(await party.tap(more, "Dead"), "It happened again: log it")
    await party.tap(fix, "By Bo")
    assert await plays(party) == [("point", "Bo"), ("miss", "Cy"), ("dead", "Bo")]


async def test_a_fix_asks_if_someone_else_has_just_fixed_that_play(party):
    board = await party.start()
    await party.tap(board, "Ann +1")

    async def open_fix(by):
        which = await party.tap(await party.tap(board, "More", by), "Fix a play", by)
        return await party.pick(which, "Newest", "Point", by=by)

    mine, theirs = await open_fix(party.ann), await open_fix(party.bo)
    await party.tap(theirs, "By Cy", party.bo)
    assert "Bo just fixed" in refusal(await party.tap(mine, "By Bo"))


@pytest.mark.parametrize("how", ["chat", "tap"])
async def test_a_five_before_the_first_play_locks_nothing(party, how):
    board = await party.start()
    if how == "chat":
        await party.bo.send(party.channel, "five")
    else:
        await party.tap(await party.tap(board, "Bizz!"), "Bo")
    await party.tap(await party.tap(board, "More"), "Every toss")
    rules = await party.tap(await party.tap(board, "More"), "Rules")
    await party.tap(await party.pick(rules, "Scoring and tossing", "target"), "11")
    assert "to 11" in text_of(party.board())


@pytest.mark.parametrize("typed", ["7-6", "1-0"])
async def test_a_final_score_that_finishes_no_game_asks_first(party, typed):
    board = await party.start("result")
    form = await party.tap(await party.tap(board, "Ann & Bo won"), "Other score")
    asked = await party.fill(form, typed)
    assert "doesn't finish a game to 7, win by 2" in refusal(asked)
    assert (await party.game())["status"] == "live"
    await party.tap(asked, "Yes")
    assert (await party.game())["status"] == "finished"


@pytest.mark.parametrize("bizz", [False, True])
@pytest.mark.parametrize("second", ["tap", "command", "named command"])
async def test_two_people_logging_one_toss_are_asked(party, second, bizz):
    board = await party.start("tosses")
    await party.tap(board, "Point")
    if bizz:
        await party.run("play", party.cy, what="said-it", player="Dee")
    await party.wait(2)
    if second == "tap":
        asked = await party.tap(board, "Point", party.bo)
    else:
        named = {"player": "Ann"} if second == "named command" else {}
        asked = await party.run("play", party.bo, what="point", **named)
    assert "same toss?" in refusal(asked)
    assert await party.score() == [1, 0]


@pytest.mark.parametrize("second", ["the same thumb", "someone else"])
async def test_undo_twice_takes_back_one_play_and_the_board_names_it(party, second):
    board = await party.start()
    for label in ("Ann +1", "Cy +1"):
        await party.tap(board, label)
    await party.tap(board, "Undo")
    who, gap = (party.ann, 0.3) if second == "the same thumb" else (party.bo, 1)
    await party.wait(gap)
    refusal(await who.click(board, label="Undo"))
    assert await party.score() == [1, 0]
    assert "Ann took back Point: Cy" in text_of(board)


async def test_a_double_tap_on_join_leaves_you_seated(party):
    lobby = (await party.run("game start")).response
    await party.tap(lobby, "Join blue", party.bo)
    await party.bo.click(lobby, label="Join blue")
    assert "Bo" in text_of(lobby)


@pytest.mark.parametrize("label", ["Start", "Rematch"])
async def test_the_second_to_tap_start_is_told_that_it_has_begun(party, label):
    if label == "Start":
        shown = (await party.run("game start", team_a="Gus")).response
        await party.tap(shown, "Join red")
    else:
        shown = await party.start()
        await party.run("game score", score="7-0")
        shown = party.board()
    _, second = await party.at_once(
        party.tap_later(shown, label), party.tap_later(shown, label, party.bo)
    )
    assert "already begun" in refusal(second)
    assert "/game start" not in text_of(second)
    assert [game["status"] for game in await party.games()].count("live") == 1


async def test_yes_does_not_void_a_game_that_has_since_finished(party):
    await party.start()
    asked = await party.run("game void", game=1)
    await party.run("game score", score="7-2")
    again = await party.tap(asked, "Yes")
    assert (await party.game())["status"] == "finished"
    assert "7–2" in text_of(again)
    await party.tap(again, "Yes")
    assert (await party.game())["status"] == "void"


async def test_yes_is_asked_again_once_the_game_has_moved_on(party):
    board = await party.start()
    asked = await party.run("game void", game=1)
    await party.tap(board, "Cy +1")
    again = await party.tap(asked, "Yes")
    assert "at 0–1" in text_of(again)
    assert (await party.game())["status"] == "live"
    await party.tap(again, "Yes")
    assert (await party.game())["status"] == "abandoned"


async def test_an_old_pardon_button_never_pardons_someone_else(party):
    await party.house(fives="always")
    await party.bo.send(party.channel, "five")
    old = party.last("**Bo** said")
    await party.tap(await party.run("player erase", party.bo), "Erase", party.bo)
    await party.cy.send(party.channel, "five")
    assert "off the record" in refusal(await party.tap(old, "Pardon"))
    assert query(party.path, "SELECT standing FROM entries") == [(1,)]


async def test_every_play_can_be_fixed_however_old_and_whoever_it_names(party):
    board = await party.start(target=99)
    await party.run("game score", score="1-1")
    await party.run("play", what="catch")
    for _ in range(25):
        await party.run("play", what="point", player="Ann")
    for old in ("Catch", "Score set to"):
        which = await party.tap(await party.tap(board, "More"), "Fix a play")
        await party.tap(
            await party.pick(await party.tap(which, "Earlier plays"), "Newest", old), "Remove it"
        )
    assert await party.score() == [25, 0]
    assert len(await plays(party)) == 25


@pytest.mark.parametrize("score", ["7-4", "6-4", "8-6"])
async def test_a_score_set_backwards_asks_first(party, score):
    await party.start()
    await party.run("game score", score="4-6")
    asked = await party.run("game score", score=score)
    assert "would make Ann & Bo the" in refusal(asked)
    assert await party.score() == [4, 6]
    await party.tap(asked, "Yes")
    assert "-".join(map(str, await party.score())) == score
