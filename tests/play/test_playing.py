"""Whole games, by button and by command."""

import json
import random
from pathlib import Path

import pytest

from tests.harness import labels, refusal, text_of

CASES = Path(__file__).parents[1] / "cases" / "games.jsonl"
GAMES = [json.loads(line) for line in CASES.read_text().splitlines()]


async def test_a_whole_game_of_points_by_buttons_alone(party):
    lobby = (await party.run("game start")).response
    await party.tap(lobby, "Join blue")
    await party.tap(lobby, "Join red", party.cy)
    await party.tap(lobby, "Add players")
    await party.pick(lobby, "Add members", party.bo)
    await party.fill(await party.tap(lobby, "Add guests"), "Big Dave")
    board = (await party.tap(lobby, "Start")).response
    assert board.id == lobby.id

    for _ in range(5):
        await party.tap(board, "Ann +1")
    assert "bizz–0" in text_of(board)
    await party.tap(await party.tap(board, "Bizz!"), "Big Dave")
    await party.tap(await party.tap(await party.tap(board, "Plunk"), "Bo"), "Cy's cup")
    assert "Cy finishes their cup" in text_of(board)
    assert "game point" in text_of(board)
    await party.tap(board, "Bo +1")

    result = text_of(board)
    for said in (
        "Ann & Bo win",
        "7–0",
        "Skunked",
        "sign the table",
        "Cy and Big Dave finish",
    ):
        assert said in result
    game = await party.game()
    assert (game["status"], game["score"], game["winner"]) == ("finished", [7, 0], 0)
    assert [p["drinks"] for p in game["teams"][1]] == [10, 5]
    assert len(party.messages()) == 1

    await party.tap(board, "Rematch", party.cy)
    assert [g["status"] for g in await party.games()] == ["finished", "live"]


async def test_a_whole_game_of_tosses_by_buttons_alone(party):
    await party.house(rulebook="backyard", snappa="on", skunked="on")
    lobby = (await party.run("game start", team_a="me, Bo")).response
    await party.fill(
        await party.tap(await party.tap(lobby, "Add players"), "Add guests"), "Cy, Dee"
    )
    await party.tap(await party.tap(lobby, "Options"), "Every toss")
    board = (await party.tap(lobby, "Start")).response
    assert "Ann is up" in text_of(board)
    assert "Snappa" in text_of(board)
    for label in ("Sink", "Pluto", "Tink", "Catch Ann", "Sink", "Low", "Sink", "Dead"):
        await party.tap(board if label in labels(board) else await party.tap(board, "More"), label)
    assert "Cy ●●●●●" in text_of(board)
    assert "Bizz!" not in labels(board)
    await party.pick(await party.tap(board, "More"), "Log a play", "Splash-out")
    assert "13–0" in text_of(board)
    assert "forfeit" in text_of(board)


@pytest.mark.parametrize("number", range(len(GAMES)))
async def test_scripted_games_with_undos_and_restarts(party, number):
    case, chance = GAMES[number], random.Random(number)
    await party.start("tosses", rulebook=case["rulebook"], **case["house"])
    for play in case["plays"]:
        assert "Logged" in text_of(await party.run("play", **play)) or play is case["plays"][-1]
        if chance.random() < 0.04:
            await party.restart()
        if chance.random() < 0.2:
            await party.run("undo")
            await party.run("play", **play)
    game, expected = await party.game(), case["result"]
    assert [game[key] for key in ("score", "winner", "up")] == [
        expected.get(key) for key in ("score", "winner", "up")
    ]
    assert {p["name"]: p["drinks"] for team in game["teams"] for p in team} == expected["drinks"]
    assert [p["what"] for p in game["plays"]] == [p["what"] for p in case["plays"]]


async def test_the_bot_asks_for_missing_people(party):
    await party.start()
    asked = await party.run("play", what="plunk", player="an")
    assert "Whose cup?" in refusal(asked)
    assert labels(asked) == ["Cy", "Dee"]
    assert await party.score() == [0, 0]
    await party.tap(asked, "Dee")
    assert (await party.game())["plays"][0]["defender"] == "Dee"


async def test_catching_up_is_one_undoable_step_that_credits_nobody(party):
    board = await party.start()
    await party.run("game score", score="6-4")
    await party.fill(await party.tap(await party.tap(board, "More"), "Set score"), "6 – bizz")
    assert await party.score() == [6, 5]
    assert all("player" not in play for play in (await party.game())["plays"])
    await party.run("undo")
    assert await party.score() == [6, 4]


async def test_fixing_a_play_changes_or_removes_it_and_can_be_undone(party):
    board = await party.start()
    for label in ("Ann +1", "Cy +1", "Bo +1"):
        await party.tap(board, label)

    async def fix(play):
        return await party.pick(
            await party.tap(await party.tap(board, "More"), "Fix a play"), "Newest", play
        )

    await party.tap(await fix("Point: Ann"), "By Dee")
    assert await party.score() == [1, 2]
    await party.pick(await fix("Point: Cy"), "Change what happened", "Plunk")
    await party.tap(await fix("Point: Bo"), "Remove it")
    assert [(p["what"], p["player"]) for p in (await party.game())["plays"]] == [
        ("point", "Dee"),
        ("sink", "Cy"),
    ]
    await party.tap(board, "Undo")
    assert await party.score() == [1, 2]


async def test_undo_reopens_a_finished_game_until_the_next_one_has_a_play(party):
    board = await party.start()
    await party.run("game score", score="6-0")
    await party.tap(board, "Ann +1")
    await party.tap(board, "Undo")
    game = await party.game()
    assert (game["status"], game["score"], game["ended"], await party.ratings()) == (
        "live",
        [6, 0],
        None,
        {},
    )
    await party.tap(board, "Bo +1")
    await party.tap(board, "Rematch")
    await party.tap(board, "Undo")
    assert [game["status"] for game in await party.games()] == ["live", "abandoned"]
    board = party.board()
    await party.tap(board, "Bo +1")
    await party.tap(await party.tap(board, "Rematch"), "Cy +1")
    assert "too late" in refusal(await party.tap(board, "Undo"))


async def test_ending_early(party):
    await party.start()
    await party.tap(await party.run("game end"), "Throw away")
    assert (await party.game())["status"] == "abandoned"
    await party.tap(party.board(), "Undo")
    assert (await party.game())["status"] == "live"
    assert "tie" in refusal(
        await party.fill(await party.tap(await party.run("game end"), "Enter final score"), "3-3")
    )
    await party.run("game score", score="3-6")
    await party.fill(await party.tap(await party.run("game end"), "Enter final score"), "3-6")
    assert [(await party.game())[key] for key in ("status", "winner")] == ["finished", 1]


async def test_starting_over_a_live_game(party):
    await party.start()
    busy = await party.run("game start", team_a="Gus", team_b="Hal")
    assert labels(busy) == [
        "Enter final score",
        "Keep playing",
        "Throw away",
        "Second table in a new thread",
    ]
    await party.tap(busy, "Second table in a new thread")
    (thread,) = party.channel.threads
    await party.tap(party.board(thread), "Gus +1")
    assert [(g["channel_id"], g["score"]) for g in await party.games()] == [
        (str(party.channel.id), [0, 0]),
        (str(thread.id), [1, 0]),
    ]

    await party.tap(await party.run("game start", team_a="Ida", team_b="Jo"), "Throw away")
    assert [g["status"] for g in await party.games()] == ["abandoned", "live", "live"]
    assert "Ida" in text_of(party.board())


async def test_a_game_left_for_a_week_asks_before_it_scores(party):
    board = await party.start()
    await party.run("game score", score="3-2")
    await party.wait(7 * 24 * 3600)
    for asked in (
        await party.run("play", what="point", player="Ann"),
        await party.tap(board, "Ann +1"),
    ):
        assert "idle" in refusal(asked)
    assert await party.score() == [3, 2]
    await party.tap(asked, "Keep playing")
    await party.tap(board, "Ann +1")
    assert await party.score() == [4, 2]


async def test_drinks_give_reasons_and_a_dry_player_is_never_told_to_drink(party):
    await party.run("player dry", party.cy)
    board = await party.start("tosses")
    await party.tap(board, "Miss")
    assert "Ann drinks" in text_of(board)
    await party.tap(board, "Miss")
    assert "Cy takes a penalty" in text_of(board)
    await party.tap(await party.tap(board, "Plunk"), "Cy")
    assert "Cy takes a cup's worth of penalties" in text_of(board)
    drinks = text_of(await party.run("drinks"))
    assert "Miss: 1 drink" in drinks
    assert "Plunk: 4 penalties" in drinks


async def test_redemption_on_a_points_board(party):
    board = await party.start(redemption="on")
    await party.run("game score", score="6-4")
    await party.tap(board, "Ann +1")
    assert "Redemption" in text_of(board)
    assert labels(board)[:3] == ["Cy +1", "Dee +1", "No luck"]
    await party.tap(board, "Dee +1")
    await party.tap(board, "No luck")
    assert [(await party.game())[key] for key in ("score", "winner")] == [[7, 5], 0]


async def test_a_300_toss_game_stays_within_limits(party):
    names = ["_" + letter * 30 + "_" for letter in "WMQX"]
    await party.run(
        "game start", team_a=", ".join(names[:2]), team_b=", ".join(names[2:]), tracking="tosses"
    )
    board = party.board()
    for _ in range(300):
        await party.tap(board, "Miss")
    assert "75 drinks" in text_of(await party.run("drinks"))
    await party.tap(await party.tap(board, "More"), "Fix a play")
    await party.run("game score", score="7-0")
    (plays,) = (await party.tap(await party.run("game show"), "Plays")).followups
    assert "of 26" in text_of(plays)


async def test_autocomplete_uses_the_tables_words_and_players(party):
    await party.start(rulebook="backyard")
    plays = await party.suggest("play", "what")
    assert any(c["name"].startswith("Pluto") for c in plays)
    assert "reach" not in [c["value"] for c in plays]
    assert [c["value"] for c in await party.suggest("play", "what", "plunk")] == ["sink"]
    (choice,) = await party.suggest("play", "player", "de")
    await party.run("play", what="point", player=choice["value"])
    assert await party.score() == [0, 1]


async def test_a_fix_that_would_drop_later_plays_asks_first(party):
    board = await party.start()
    await party.run("game score", score="6-0")
    for label in ("Cy +1", "Dee +1"):
        await party.tap(board, label)
    which = await party.tap(await party.tap(board, "More"), "Fix a play")
    asked = await party.tap(await party.pick(which, "Newest", "Point: Cy"), "By Ann")
    assert "ended at 7–0" in refusal(asked)
    assert await party.score() == [6, 2]
    await party.tap(asked, "Yes")
    assert await party.score() == [7, 0]
    assert "Ann & Bo win" in text_of(board)


async def test_a_final_score_typed_backwards_asks_first(party):
    await party.start()
    await party.run("game score", score="2-6")
    asked = await party.fill(
        await party.tap(await party.run("game end"), "Enter final score"), "7-2"
    )
    assert "Ann & Bo the winners" in refusal(asked)
    assert (await party.game())["status"] == "live"


async def test_a_sleeping_games_result_is_dated_when_it_was_played(party):
    await party.start()
    await party.wait(2 * 24 * 3600)
    await party.fill(await party.tap(await party.run("game end"), "Enter final score"), "7-2")
    assert (await party.game())["ended"].startswith("2026-01-01")


async def test_undo_never_reaches_past_a_game_logged_by_hand(party):
    await party.start()
    await party.run("game score", score="7-0")
    await party.log("Gus", "Hal")
    assert "logged by hand" in refusal(await party.run("undo"))
