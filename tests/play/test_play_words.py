"""How the board, the call-outs and /drinks tell of a play."""

import pytest

from tests.harness import text_of


async def told(party, what, **people):
    await party.run("play", what=what, **people)
    return text_of(party.board())


@pytest.mark.parametrize(
    ("what", "line"),
    [
        ("two-hands", "**Two hands by Cy on Ann's toss** +1 to Ann & Bo"),
        ("fifa", "**FIFA by Cy on Ann's toss** +1 to Cy & Dee. Ann drinks"),
        ("plink", "**Plink: Ann, Cy's cup**. Cy drinks"),
        ("sink", "**Plunk: Ann, Cy's cup** +1. Cy finishes their cup and refills"),
    ],
)
async def test_a_play_is_told_of_whoever_made_it(party, what, line):
    await party.start("tosses", fifa="point")
    assert line in await told(party, what, defender="Cy")


async def test_the_drink_that_empties_a_cup_says_to_refill(party):
    await party.start("tosses", cup_drinks=2)
    assert "refill" not in await told(party, "miss", player="Ann")
    assert "Ann drinks and refills" in await told(party, "miss", player="Ann")


async def test_a_play_that_cannot_win_says_why_it_scored_nothing(party):
    await party.run("house preset", name="dye")
    await party.start("tosses")
    await party.run("game score", score="3-10")
    assert "No point, since it can't win the game" in await told(party, "fifa", defender="Cy")


async def test_a_dry_player_is_never_told_to_drink_or_refill(party):
    await party.run("player dry", party.cy)
    await party.run("house play", name="point", drinkers="defenders", drinks="3")
    await party.start("tosses", finish_every=2)
    assert "Cy takes 3 penalties. Dee takes 3 drinks" in await told(party, "point", player="Ann")
    assert (
        "Cy takes a cup's worth of penalties (every 2 conceded). Dee finishes their cup and refills"
        in await told(party, "point", player="Ann")
    )


async def test_the_table_is_signed_once_for_two_plunks(party):
    await party.start(target=2)
    await told(party, "sink", player="Ann", defender="Cy")
    assert (await told(party, "sink", player="Bo", defender="Cy")).count("may sign") == 1


async def test_a_spectators_call_out_is_in_drinks(party):
    await party.start(fives="everyone")
    await party.eve.send(party.channel, "five")
    assert "**Eve** · 1 drink" in text_of(await party.run("drinks"))


@pytest.mark.parametrize(
    ("edit", "cost", "drinks"),
    [
        ({"drinks": "2"}, ": 2 drinks.", 2),
        ({"drinks": "finish"}, ": 1 cup.", 5),
        ({"drinkers": "nobody"}, ".", 0),
    ],
)
async def test_a_call_out_costs_what_the_table_says(party, edit, cost, drinks):
    await party.run("house play", name="said it", **edit)
    await party.start()
    await party.ann.send(party.channel, "five")
    assert text_of(party.last("forbidden")).endswith(f"a forbidden number{cost}")
    assert (await party.game())["teams"][0][0]["drinks"] == drinks
