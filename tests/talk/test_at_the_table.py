"""Sentences about the game that is on: a toss, a slip on the board, and its result."""

import pytest

from tests.harness import labels, text_of
from tests.talk.support import with_mentions


async def plays(party):
    return [(p["what"], p.get("player"), p.get("defender")) for p in (await party.game())["plays"]]


@pytest.mark.parametrize(
    ("tracking", "text", "label", "play"),
    [
        ("points", "Bo just put it in their cup", "Plunk by Bo", ("sink", "Bo", None)),
        ("points", "I sank it", "Plunk by Ann", ("sink", "Ann", None)),
        ("points", "@Cy sank it", "Plunk by Cy", ("sink", "Cy", None)),
        ("points", "Dee got sunk by Bo", "Plunk by Bo, Dee's cup", ("sink", "Bo", "Dee")),
        ("points", "cy's toss went in my cup", "Plunk by Cy, Ann's cup", ("sink", "Cy", "Ann")),
        ("points", "Cy dropped Bo's toss", "Point by Bo", ("point", "Bo", "Cy")),
        ("points", "Dee scored", "Point by Dee", ("point", "Dee", None)),
        ("tosses", "Bo just put it in their cup", "Plunk by Bo, Cy's cup", ("sink", "Bo", "Cy")),
        ("tosses", "Dee missed the table", "Miss by Dee", ("miss", "Dee", None)),
        ("tosses", "Cy caught it", "Catch by Cy", ("catch", "Ann", "Cy")),
        ("tosses", "Cy threw out of turn", "Out of turn by Cy", ("out-of-turn", "Cy", None)),
    ],
)
async def test_one_tap_logs_a_toss_that_names_its_thrower(party, tracking, text, label, play):
    await party.start(tracking)
    await party.tap(await party.say(with_mentions(party, text)), f"Log: {label}")
    assert await plays(party) == [play]


async def test_a_defender_or_an_onlooker_is_not_taken_for_the_thrower(party):
    await party.start()
    assert "Log: Point" in labels(await party.say("it hit the table and Cy dropped it"))
    assert "Log: Plunk" in labels(await party.say("I sank it", party.eve))


async def test_the_teller_stays_the_thrower_whoever_answers_the_referee(party):
    await party.start()
    asked = await party.say("I threw it and it hit the floor")
    await party.tap(asked, "Hit the table", party.cy)
    await party.tap(asked, "Log: Point by Ann", party.cy)
    assert await plays(party) == [("point", "Ann", None)]


@pytest.mark.parametrize(
    ("text", "scorer"),
    [
        ("oops that point was mine not Dee's", "Ann"),
        ("that was Cy not Dee", "Cy"),
        ("undo that, it was Bo's point", "Bo"),
        ("my bad, I tapped Dee instead of Bo", "Bo"),
        ("give that point to @Bo", "Bo"),
    ],
)
async def test_a_point_goes_to_the_right_player_and_one_undo_puts_it_back(party, text, scorer):
    await party.tap(await party.start(), "Dee +1")
    await party.say(with_mentions(party, text))
    assert await plays(party) == [("point", scorer, None)]
    await party.tap(party.board(), "Undo")
    assert await plays(party) == [("point", "Dee", None)]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("gave the point to the wrong person", ["Ann", "Bo", "Cy"]),
        ("that wasn't Dee's point", ["Ann", "Bo", "Cy"]),
        ("that was our point not theirs", ["Ann", "Bo"]),
        ("that was Bo's point, not Cy's", ["Bo"]),
    ],
)
async def test_where_it_cannot_tell_whose_point_it_offers_the_choice(party, text, offered):
    await party.tap(await party.start(), "Dee +1")
    asked = await party.say(text)
    assert labels(asked) == [*offered, "Cancel"]
    assert await party.score() == [0, 1]
    await party.tap(asked, "Bo")
    assert await plays(party) == [("point", "Bo", None)]


@pytest.mark.parametrize("thrower", ["Bo", "Dee"])
async def test_a_sink_that_went_down_as_a_point_becomes_a_sink(party, thrower):
    await party.tap(await party.start(), "Dee +1")
    await party.tap(await party.say(f"no that was {thrower}'s sink"), thrower)
    assert await plays(party) == [("sink", thrower, None)]


async def test_a_call_of_next_that_hangs_on_an_if_does_nothing(party):
    assert "didn't follow" in text_of(await party.say("if Gus beats Hal 7-2 I've got next"))


async def test_a_correction_said_twice_does_not_take_an_earlier_point_unasked(party):
    board = await party.start()
    for _ in range(2):
        await party.tap(board, "Dee +1")
    for _ in range(2):
        await party.say("that point was mine not Dee's")
    assert await party.score() == [1, 1]


async def test_a_point_is_found_behind_later_tosses_and_a_catch_changes_hands(party):
    board = await party.start("tosses")
    await party.tap(board, "Point")
    await party.tap(board, "Catch Ann")
    await party.say("that point was Bo's")
    await party.say("that catch was Bo's not mine")
    assert await plays(party) == [("point", "Bo", None), ("catch", "Cy", "Bo")]


async def test_a_winning_point_that_was_someone_elses_reopens_the_game(party):
    await party.start()
    await party.run("game score", score="3-6")
    await party.tap(party.board(), "Dee +1")
    await party.say("oops that point was mine not Dee's")
    game = await party.game()
    assert (game["status"], game["score"]) == ("live", [4, 6])


async def test_a_point_that_won_by_being_moved_can_be_moved_again(party):
    await party.start()
    await party.run("game score", score="6-3")
    await party.tap(party.board(), "Dee +1")
    await party.say("that point was mine")
    await party.say("that point was Bo's")
    assert await party.score() == [7, 3]
    assert (await plays(party))[-1] == ("point", "Bo", None)


async def test_an_onlooker_cannot_move_a_point_where_only_players_score(party):
    await party.tap(await party.start(scorers="players"), "Dee +1")
    await party.say("that point was Bo's not Dee's", party.eve)
    assert await party.score() == [0, 1]


async def test_with_no_board_a_wrong_name_is_about_the_last_result(party):
    menu = await party.tap(await party.say("I beat Bo 7-2"), "Edit")
    assert labels(await party.say("it was Cy not Bo")) == labels(menu)


async def test_a_result_is_logged_and_then_its_question_is_answered(party):
    await party.start()
    await party.say("we beat Cy and Dee 7-4, who's on top?")
    assert len(await party.ratings()) == 4
    assert text_of(party.messages()[-1]) == text_of(await party.run("leaderboard"))


async def test_each_request_after_a_result_is_carried_out(party):
    await party.start()
    await party.say("we won 7-3, Eve and Boss got next, start the next game")
    first, second = sorted(await party.games(), key=lambda game: game["id"])
    assert first["score"] == [7, 3]
    assert "Eve" in [player["name"] for team in second["teams"] for player in team]


@pytest.mark.parametrize(("answer", "queued"), [("Yes", True), ("No", False)])
async def test_a_request_waits_for_a_question_about_its_result(party, answer, queued):
    await party.tap(await party.say("Bo 4 Cy 2, I got next"), answer)
    assert bool(await party.games()) == queued
    assert ("Ann" in text_of(await party.run("queue show"))) == queued


async def test_a_rules_question_after_a_result_is_answered_and_not_stored(party):
    await party.say("Bo beat Cy 7-4, who throws first in this marvellous game?")
    assert "Neither book settles" in text_of(party.messages()[-1])
    files = party.path.parent.glob(f"{party.path.name}*")
    assert not any(b"marvellous" in file.read_bytes() for file in files)


@pytest.mark.parametrize(
    "text", ["oops that point i gave cy was actually bo's", "it was Bo's point, I gave it to Cy"]
)
async def test_a_point_is_found_by_whom_it_was_given_to(party, text):
    board = await party.start()
    for name in ("Cy", "Dee", "Ann"):
        await party.tap(board, f"{name} +1")
    await party.tap(await party.say(text), "Bo")
    assert [player for _, player, _ in await plays(party)] == ["Bo", "Dee", "Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "is 7-4 a win",
        "so was 8-6 a win",
        "have we won at 7-5",
        "has Bo won 7-5",
        "we won 7-4 right",
        "7-5 wins it",
        "we have 7 they have 5, is it over",
    ],
)
async def test_a_question_without_its_mark_does_not_end_the_game(party, text):
    await party.start()
    assert "is a win here" in text_of(await party.say(text))
    assert (await party.game())["status"] == "live"


@pytest.mark.parametrize(
    "text",
    [
        "me and Bo vs Cy and Dee, 5-3 to us",
        "me and Bo vs Cy and Dee, 5-3 us",
        "one for us, 3-2",
        "chalk one up for me and Bo, 3-2",
        "gg to Cy and Dee 7-3",
        "yesterday Bo beat Cy 7-3\nDee just beat Ann 7-2",
    ],
)
async def test_what_may_not_be_a_finished_game_as_read_stores_nothing_unasked(party, text):
    await party.start()
    await party.say(text)
    assert [game["status"] for game in await party.games()] == ["live"]
