"""The house rule `rated` holds on every route to a result."""

import pytest

from tests.harness import labels, refusal, text_of

FOUR = "Ann & Bo, Gus & Hal, Ida & Jo, Cy & Dee"


async def on_a_board(party):
    await party.start()
    await party.run("play", what="sink", player="Bo", defender="Cy")
    await party.run("game score", score="7-2")


async def by_hand(party):
    await party.log("Ann, Bo", "Cy, Dee")


async def in_a_tournament(party):
    await party.run("tournament create", name="Cup", teams=FOUR)
    await party.run("tournament start")
    await party.house(rated="on")  # it keeps the rules that it was made under
    await party.run("tournament result", match=1, winner="Ann", score="7-3")


async def changes(party):
    game = await party.game()
    return game["rated"], [player["rating_change"] for team in game["teams"] for player in team]


@pytest.mark.parametrize("play", [on_a_board, by_hand, in_a_tournament])
async def test_a_game_for_fun_stays_out_of_the_league_even_after_a_fix(party, play):
    await party.house(rated="off")
    await play(party)
    assert await changes(party) == (False, [0, 0, 0, 0])
    assert "Bo" not in text_of(await party.run("leaderboard", by="sinks"))
    await party.house(rated="on")
    fixed = await party.run("game fix", game=1, score="7-5")
    assert "Just for fun" in text_of(fixed)
    assert "Why?" not in labels(fixed)
    await party.restart()
    assert await changes(party) == (False, [0, 0, 0, 0])
    for by in ("rating", "wins", "sinks"):
        assert "Bo" not in text_of(await party.run("leaderboard", by=by))
    assert "just for fun" in text_of(await party.run("game history"))


async def test_a_commissioner_can_change_whether_a_game_was_rated(party):
    await party.house(rated="off")
    await on_a_board(party)
    assert "commissioner" in refusal(await party.run("game fix", game=1, rated=True))
    fixed = await party.run("game fix", party.boss, game=1, rated=True)
    assert await changes(party) == (True, [16, 16, -16, -16])
    assert "Bo **1**" in text_of(await party.run("leaderboard", by="sinks"))
    await party.tap(fixed, "Undo", party.boss)
    assert await changes(party) == (False, [0, 0, 0, 0])


async def test_a_forfeit_moves_no_rating(party):
    await party.run("tournament create", name="Cup", teams=FOUR)
    await party.run("tournament start")
    await party.run("tournament forfeit", match=1, team="Cy")
    assert await changes(party) == (False, [0, 0, 0, 0])
    assert "A forfeit moves no rating" in text_of(await party.run("game show"))
