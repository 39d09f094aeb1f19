"""A series that was reported as one result is edited as one."""

import pytest

from tests.harness import labels, refusal, text_of
from tests.results.test_edit import edit
from tests.tournament.steps import begin, bracket, manage, match

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

SERIES = pytest.mark.parametrize(
    ("best_of", "score"), [(3, "2–0"), (3, "2–1"), (5, "3–0"), (5, "3–1"), (7, "4–2")]
)


async def reported(party, best_of=3, score="2–1"):
    await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee", best_of=best_of)
    return await party.run("tournament result", match=1, winner="Ann", score=score)


async def wins(party):
    """Of Ann's team and of Cy's, in the games that count."""
    winners = [game["winner"] for game in await party.games() if game["status"] == "finished"]
    return f"{winners.count(0)}–{winners.count(1)}"


@SERIES
async def test_void_takes_every_game_and_undo_brings_them_back(party, best_of, score):
    await edit(party, await reported(party, best_of, score), "Void")
    assert await wins(party) == "0–0"
    assert f"Void: Ann & Bo beat Cy & Dee {score} in games" in text_of(party.last("voided"))
    await party.tap(party.last("voided"), "Undo")
    assert await wins(party) == score


@SERIES
async def test_the_other_team_wins_by_the_same_score_until_that_is_undone(party, best_of, score):
    await edit(party, await reported(party, best_of, score), "Who played", "Cy & Dee won")
    assert await wins(party) == score[::-1]
    assert (await match(party, 1))["winner"] == 2
    assert f"Cy & Dee beat Ann & Bo {score} in games" in text_of(party.last("fixed"))
    await party.tap(party.last("fixed"), "Undo")
    assert await wins(party) == score


async def test_a_void_series_is_brought_back_whole(party):
    card = await reported(party)
    await party.run("game void", game=3)
    await edit(party, card, "Bring it back")
    assert await wins(party) == "2–1"


async def test_a_series_that_began_with_a_single_game_turns_round_and_keeps_that_game(party):
    await reported(party, 5, "7-3")
    await party.wait(1800)
    card = await party.run("tournament result", match=1, winner="Ann", score="3-1")
    await edit(party, card, "Who played", "Cy & Dee won")
    assert await wins(party) == "1–3"
    await edit(party, card, "Void")
    assert await wins(party) == "1–0"


async def test_its_day_its_players_and_its_rating_change_together(party):
    card = await reported(party)
    await party.fill((await edit(party, card, "Day"))[1], "2025-06-13")
    await party.fill((await edit(party, card, "Who played", "Change losers"))[1], "Cy, Kit")
    await edit(party, card, "Just for fun", by=party.boss)
    seen = [(g["ended"][:10], g["teams"][1][1]["name"], g["rated"]) for g in await party.games()]
    assert seen == [("2025-06-13", "Kit", False)] * 3


async def test_its_score_is_in_games(party):
    menu, _ = await edit(party, await reported(party), "Score")
    assert labels(menu)[:3] == ["Ann & Bo 2–0", "Cy & Dee 2–0", "Cy & Dee 2–1"]
    await party.tap(menu, "Ann & Bo 2–0")
    assert await wins(party) == "2–0"


async def test_a_typed_score_in_games_is_never_taken_for_points(party):
    await reported(party)
    assert "in games" in refusal(await party.run("game fix", game=3, score="2-0"))
    await party.run("game fix", game=3, winners="Cy, Dee", score="2-1")
    assert await wins(party) == "1–2"
    assert [game["score"] for game in await party.games()] == [None] * 3


async def test_a_losers_claim_turns_the_whole_series_if_it_is_upheld(party):
    card = await reported(party, score="2–0")
    await edit(party, card, "Who played", "Cy & Dee won", "Dispute it", by=party.cy)
    await party.tap(party.last("needs a ruling"), "Change it", party.boss)
    assert await wins(party) == "0–2"
    await party.tap(party.last("ruled on"), "Undo", party.boss)
    await party.tap(party.last("reopened the dispute"), "It stands", party.boss)
    assert await wins(party) == "2–0"


@pytest.mark.parametrize(("game", "score"), [(None, "0–2"), (2, "1–1")])
async def test_a_match_result_turns_the_series_unless_it_names_a_game(party, game, score):
    await reported(party, score="2–0")
    await party.run("tournament result", match=1, winner="Cy", **({"game": game} if game else {}))
    assert await wins(party) == score


async def test_a_series_that_the_next_match_rests_on_stays_whole(party):
    card = await reported(party, score="2–0")
    await party.run("tournament result", match=2, winner="Gus", score="7-1")
    _, refused = await edit(party, card, "Void")
    assert "already depends" in refusal(refused)
    assert "Gus & Hal v Ann & Bo" in await bracket(party)


async def test_its_match_has_one_edit_button(party):
    await reported(party)
    steps = "Fix a result", "1: Ann & Bo v Cy & Dee"
    menu = await manage(party, party.last("matches decided"), *steps)
    assert labels(menu) == ["Edit", "Undo", "Back"]


async def test_its_last_games_points_change_no_other_game(party):
    _, form = await edit(party, await reported(party, score="2–0"), "Score", "Last game's points")
    await party.fill(form, "5-7")
    assert await wins(party) == "1–1"
    await party.tap(party.last("fixed"), "Undo")
    assert await wins(party) == "2–0"


async def test_a_losers_points_for_its_last_game_change_no_other_game_if_upheld(party):
    card = await reported(party, score="2–0")
    _, form = await edit(party, card, "Score", "Last game's points", by=party.cy)
    await party.tap(await party.fill(form, "5-7", party.cy), "Dispute it", party.cy)
    await party.tap(party.last("needs a ruling"), "Change it", party.boss)
    assert await wins(party) == "1–1"
