"""One real game makes one record, whoever reports it and by whichever route."""

import pytest

from tests.harness import labels, refusal, text_of

WINNERS, LOSERS = "Ann, Bo", "Cy, Dee"


@pytest.fixture(autouse=True)
async def everyone_is_known(party):
    for member in (party.ann, party.bo, party.cy, party.dee):
        await party.run("queue join", member, where=party.general)
        await party.run("queue leave", member, where=party.general)


async def outcomes(party):
    return [(game["status"], game["score"]) for game in await party.games()]


@pytest.mark.parametrize("minutes", [2, 30, 300, 14 * 60])
async def test_the_second_report_of_a_game_is_asked_about(party, minutes):
    await party.log(WINNERS, LOSERS)
    await party.wait(minutes * 60)
    asked = await party.log("Bo, Ann", LOSERS, by=party.cy, where=party.general)
    assert "from Ann: Ann & Bo beat Cy & Dee 7–3. Is this that game?" in refusal(asked)
    await party.tap(asked, "Same game", party.cy)
    assert await outcomes(party) == [("finished", [7, 3])]
    assert "Edit" in labels(asked)


@pytest.mark.parametrize(
    "second",
    [
        {"winners": WINNERS, "losers": LOSERS, "score": "7-4"},
        {"winners": WINNERS, "losers": LOSERS, "score": None},
        {"winners": LOSERS, "losers": WINNERS},
        {"winners": "Ann", "losers": "Cy"},
        {"winners": WINNERS, "losers": LOSERS, "when": "yesterday"},
    ],
)
async def test_a_report_that_differs_a_little_is_asked_about_and_may_be_another_game(party, second):
    await party.log(WINNERS, LOSERS)
    await party.wait(12 * 3600)
    asked = await party.log(by=party.cy, **second)
    assert "Is this that game?" in refusal(asked)
    await party.tap(asked, "Another game", party.cy)
    assert len(await party.games()) == 2


@pytest.mark.parametrize(
    ("hours", "second"),
    [
        (0, (WINNERS, LOSERS, "7-6")),
        (0, (LOSERS, WINNERS, "7-4")),
        (0, ("Ann, Cy", "Bo, Dee", "7-3")),
        (24, (WINNERS, LOSERS, "7-3")),
    ],
)
async def test_a_game_that_is_plainly_another_is_not_asked_about(party, hours, second):
    await party.log(WINNERS, LOSERS)
    await party.wait(hours * 3600)
    await party.log(*second, by=party.cy)
    assert len(await party.games()) == 2


@pytest.mark.parametrize("when", [{}, {"when": "yesterday"}])
async def test_one_scorer_logging_a_run_is_never_asked(party, when):
    for score in ("7-3", "7-3", "7-4", None, None):
        await party.log(WINNERS, LOSERS, score, **when)
    assert len(await party.games()) == 5


async def test_a_second_scorer_is_asked_once_about_a_game_and_not_for_their_whole_run(party):
    await party.log(WINNERS, LOSERS, None)
    await party.tap(await party.log(WINNERS, LOSERS, by=party.cy), "Another game", party.cy)
    await party.log(WINNERS, LOSERS, "7-5", by=party.cy)
    assert len(await party.games()) == 3


async def test_logging_last_night_again_in_the_morning_is_asked_about(party):
    await party.log(WINNERS, LOSERS)
    await party.wait(10 * 3600)
    assert "Is this that game?" in refusal(await party.log(WINNERS, LOSERS, when="yesterday"))


@pytest.mark.parametrize("who", ["ann", "cy"])
async def test_typing_what_a_board_has_recorded_is_asked_about(party, who):
    await party.start()
    await party.run("game score", score="7-3")
    await party.wait(1800)
    asked = await party.log(WINNERS, LOSERS, by=vars(party)[who], where=party.general)
    assert "Is this that game?" in refusal(asked)


async def test_a_board_that_only_repeats_a_typed_result_is_asked_about(party):
    await party.log(WINNERS, LOSERS, by=party.cy)
    await party.start()
    await party.tap(await party.run("game score", score="7-3"), "Same game")
    assert await outcomes(party) == [("finished", [7, 3]), ("void", [7, 3])]
    assert (await party.ratings())["Ann"] == 1516


async def test_a_game_played_out_on_a_board_is_not_taken_for_an_earlier_one(party):
    await party.log(WINNERS, LOSERS, by=party.cy)
    await party.start()
    await party.wait(1200)
    await party.run("game score", score="7-3")
    assert await outcomes(party) == [("finished", [7, 3])] * 2


@pytest.mark.parametrize("channel", ["channel", "general"])
@pytest.mark.parametrize("tracking", ["points", "result"])
async def test_a_typed_result_ends_its_live_game_and_undo_reopens_it(party, tracking, channel):
    await party.start(tracking)
    logged = await party.log(LOSERS, WINNERS, by=party.dee, where=vars(party)[channel])
    assert await outcomes(party) == [("finished", [3, 7])]
    assert "Cy & Dee win" in text_of(party.board())
    await party.tap(logged, "Undo", party.dee)
    assert await outcomes(party) == [("live", [0, 0])]
    assert "still being played" in text_of(logged)


async def test_a_typed_result_with_no_score_ends_its_live_game(party):
    await party.start()
    await party.run("game score", score="4-2")
    logged = await party.log(LOSERS, WINNERS, None, by=party.cy)
    assert await outcomes(party) == [("finished", None)]
    assert (await party.game())["winner"] == 1
    await party.tap(logged, "Undo", party.cy)
    assert await outcomes(party) == [("live", [4, 2])]


async def test_a_typed_score_that_the_board_has_passed_is_asked_about(party):
    await party.start()
    await party.run("game score", score="5-5")
    asked = await party.log(WINNERS, LOSERS)
    assert "still on a board. Is this that game?" in refusal(asked)
    await party.tap(asked, "Another game")
    assert await outcomes(party) == [("live", [5, 5]), ("finished", [7, 3])]


async def test_an_earlier_game_leaves_the_live_one_alone(party):
    await party.start()
    await party.log(WINNERS, LOSERS, when="yesterday")
    assert await outcomes(party) == [("finished", [7, 3]), ("live", [0, 0])]


async def test_a_late_report_of_the_last_game_does_not_end_the_rematch(party):
    await party.start()
    await party.run("game score", score="7-3")
    await party.start()
    await party.tap(await party.log(WINNERS, LOSERS, by=party.cy), "Same game", party.cy)
    assert await outcomes(party) == [("finished", [7, 3]), ("live", [0, 0])]


async def test_yesterday_can_be_logged_and_undone_on_a_seasons_first_day(party):
    await party.wait(9 * 3600)
    await party.run("commissioner season", party.boss, name="Spring")
    await party.wait(12 * 3600)
    logged = await party.log(WINNERS, LOSERS, when="yesterday")
    assert await outcomes(party) == [("finished", [7, 3])]
    await party.tap(logged, "Undo")
    assert await outcomes(party) == [("void", [7, 3])]
