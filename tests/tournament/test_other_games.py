"""Where a match meets the server's other games: one record for each game, and one seat each."""

import pytest

from tests.harness import labels, refusal, text_of
from tests.tournament.steps import FOUR, begin, calls, match

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

NAMED = "Die Hard: Ann & Bo, Cy & Dee, Gus & Hal, Salt & Pepper: Ida & Jo"


async def statuses(party):
    return [game["status"] for game in await party.games()]


def offers(party):
    return [message for message in party.messages() if "Was game" in text_of(message)]


@pytest.mark.parametrize("route", ["log", "start"])
async def test_team_names_mean_their_players_and_find_the_fixture(party, route):
    await begin(party, NAMED, "League", weeks=3)
    if route == "log":
        await party.log("die hard", "Salt & Pepper")
    else:
        await party.run("game start", team_a="die hard", team_b="Salt & Pepper")
        await party.run("game score", score="7-3")
    await party.tap(party.last("Was game"), "Count it for League")
    assert (await match(party, 1, "League"))["winner"] == 0
    (server,) = (await party.export())["servers"]
    assert len(server["players"]) == 8


async def test_a_team_name_outlives_its_event_and_gives_way_to_a_running_one(party):
    await begin(party, NAMED)
    await party.tap(await party.run("tournament cancel"), "Call it off")
    await party.log("Die Hard", "Cy, Dee")
    await party.run("tournament create", teams="Die Hard: Gus & Hal")
    await party.log("Die Hard", "Cy, Dee")
    assert [game["teams"][0][0]["name"] for game in await party.games()] == ["Ann", "Gus"]


async def test_a_game_is_offered_once_a_fix_makes_it_fit(party):
    await begin(party, FOUR, "League", weeks=3)
    await party.log("Ann, Cy", "Ida, Jo")
    assert offers(party) == []
    await party.run("game fix", game=1, winners="Ann, Bo")
    await party.run("game fix", game=1, score="7-4")
    assert len(offers(party)) == 1


async def test_a_typed_match_result_ends_the_matchs_board(party):
    await begin(party)
    await party.run("tournament play", match=1)
    await party.wait(900)
    await party.run("tournament result", match=1, winner="Ida", score="7-5")
    assert await statuses(party) == ["finished"]
    assert (await match(party, 1))["winner"] == 3


async def test_a_typed_match_result_ends_an_ordinary_board_of_those_teams(party):
    await begin(party, tables=0)
    await party.run("game start", team_a="Ida, Jo", team_b="Ann, Bo")
    await party.wait(900)
    await party.run("tournament result", match=1, winner="Ida", score="7-5")
    assert await statuses(party) == ["finished"]
    assert (await match(party, 1))["winner"] == 3


@pytest.mark.parametrize("days", [0, 3])
async def test_a_logged_game_and_its_match_result_are_one_record(party, days):
    await begin(party, FOUR, "League", weeks=3)
    await party.log("Ida, Jo", "Ann, Bo", "7-5", by=party.bo)
    await party.wait(600 + days * 86400)
    asked = await party.run("tournament result", match=1, winner="Ida", score="7-5")
    await party.tap(asked, "Same game")
    assert await statuses(party) == ["finished"]
    assert (await match(party, 1, "League"))["winner"] == 3


async def test_a_match_result_that_is_logged_again_is_one_record(party):
    await begin(party)
    await party.run("tournament result", match=1, winner="Ann", score="7-5")
    await party.tap(
        await party.log("Ann, Bo", "Ida, Jo", "7-5", by=party.bo), "Same game", party.bo
    )
    assert await statuses(party) == ["finished"]


async def test_a_series_score_takes_in_the_games_that_were_logged(party):
    await begin(party, best_of=3)
    await party.log("Ann, Bo", "Ida, Jo", "7-5")
    await party.tap(await party.run("tournament result", match=1, winner="Ann", score="2-1"), "Yes")
    assert await statuses(party) == ["finished"] * 3
    assert (await match(party, 1))["winner"] == 0


async def test_a_series_score_can_be_disputed(party):
    await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee", best_of=3)
    entered = await party.run("tournament result", match=1, winner="Ann", score="2-0")
    await party.tap(entered, "Dispute", party.cy)
    assert calls(party) == {}
    assert "Disputed" in text_of(party.last("matches decided"))


async def disputed_series(party):
    await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee", best_of=3)
    entered = await party.run("tournament result", match=1, winner="Ann", score="2-1")
    await party.tap(entered, "Dispute", party.cy)
    return party.last("needs a ruling")


@pytest.mark.parametrize(
    ("answer", "status", "winner"),
    [("It stands", "finished", 1), ("Void it", "void", None), ("Withdraw", "finished", 1)],
)
async def test_a_dispute_and_its_end_are_about_the_whole_series(party, answer, status, winner):
    dispute = await disputed_series(party)
    assert await statuses(party) == ["void"] * 3
    await party.tap(dispute, answer, party.cy if answer == "Withdraw" else party.boss)
    assert await statuses(party) == [status] * 3
    assert (await match(party, 1))["winner"] == winner
    assert "Disputed" not in text_of(party.last("matches decided"))


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [("It stands", "Void it", "void"), ("Void it", "It stands", "finished")],
)
async def test_a_ruling_on_a_series_is_undone_whole(party, first, second, status):
    await party.tap(await disputed_series(party), first, party.boss)
    await party.tap(party.last("ruled on"), "Undo", party.boss)
    assert await statuses(party) == ["void"] * 3
    await party.tap(party.last("reopened the dispute"), second, party.boss)
    assert await statuses(party) == [status] * 3


async def test_a_series_score_is_undone_whole_and_leaves_the_game_before_it(party):
    await begin(party, best_of=5)
    await party.run("tournament result", match=1, winner="Ida", score="7-3")
    await party.wait(1800)
    await party.tap(
        await party.run("tournament result", match=1, winner="Ann", score="3-2"), "Undo"
    )
    assert await statuses(party) == ["finished"] + ["void"] * 4
    assert "0–1 in games" in text_of(party.last("took back"))


async def test_a_match_result_reads_a_teams_name_as_a_logged_game_does(party):
    await begin(party, NAMED)
    await party.run("tournament result", match=1, winner="salt and pepper")
    assert (await match(party, 1))["winner"] == 3


async def test_a_team_named_after_an_opponent_is_asked_about(party):
    await begin(party, "Ann & Bo, Cy & Dee, Gus & Hal, Ida & Jo")
    await party.run("tournament rename", team="Ida", name="Bo")
    await party.tap(await party.run("tournament result", match=1, winner="Bo"), "One player, Bo")
    assert (await match(party, 1))["winner"] == 0


@pytest.mark.parametrize("how", ["undo", "restore"])
async def test_reopening_a_match_never_makes_a_team_live_twice(party, how):
    porch = party.guild.create_text_channel("porch")
    await begin(party, "Gus, Ann, Bo", format="round-robin", team_size=1, tables=0)
    await party.run("tournament play", match=1)
    if how == "undo":
        await party.run("game score", score="7-3")
    else:
        await party.tap(await party.run("game void", game=1), "Yes")
    await party.run("tournament play", where=porch, match=2)
    asked = await (party.run("undo") if how == "undo" else party.run("game restore", game=1))
    assert "still playing game 2" in refusal(asked)
    assert (await statuses(party)).count("live") == 1
    await party.tap(asked, labels(asked)[0])
    assert await statuses(party) == ["live", "abandoned"]


SAID = "Die Hard: Ann & Bo, Cy & Dee, Gus & Hal, {}: Ida & Jo"


@pytest.mark.parametrize(
    ("team", "sentence"),
    [
        ("The Winners", "Ida and Jo beat me and Bo 7-3"),
        ("The Winners", "The Winners beat Die Hard 7-3"),
        ("The Winners", "die hard lost to the winners 3-7"),
        ("The Winners", "Winners 7, Die Hard 3"),
        ("Salt & Pepper", "salt and pepper beat me and Bo 7-3"),
        ("Lost Boys", "Lost Boys beat Die Hard 7-3"),
        ("7 Up", "7 Up beat Die Hard 7-3"),
        ("We Came Here to Win a Cup", "We Came Here to Win a Cup beat Die Hard 7-3"),
    ],
)
@pytest.mark.parametrize("on_a_board", [False, True])
async def test_a_sentence_finds_or_ends_its_match(party, team, sentence, on_a_board):
    await begin(party, SAID.format(team))
    if on_a_board:
        await party.run("tournament play", match=1)
        await party.wait(900)
    await party.say(sentence)
    if not on_a_board:
        await party.tap(party.last("Was game"), "Count it for Cup")
    assert await statuses(party) == ["finished"]
    assert (await match(party, 1))["winner"] == 3


@pytest.mark.parametrize("sentence", ["The Winners won 7-3", "we lost to the winners 3-7"])
async def test_one_teams_name_is_enough_beside_its_board(party, sentence):
    await begin(party, SAID.format("The Winners"))
    await party.run("tournament play", match=1)
    await party.wait(900)
    await party.say(sentence)
    assert (await match(party, 1))["winner"] == 3


async def test_a_sentence_starts_a_game_between_teams(party):
    await begin(party, SAID.format("The Winners"), "League", weeks=3)
    await party.say("start Die Hard vs The Winners")
    teams = [[player["name"] for player in team] for team in (await party.game())["teams"]]
    assert teams == [["Ann", "Bo"], ["Ida", "Jo"]]


async def test_an_old_offer_cannot_end_a_series_before_its_later_games(party):
    await begin(party, best_of=3)
    await party.log("Ann, Bo", "Ida, Jo", "7-5")
    await party.run("tournament result", match=1, winner="Ann", score="7-1")
    await party.run("tournament result", match=1, winner="Ida", score="7-2")
    tapped = await party.tap(party.last("Was game"), "Count it for Cup")
    assert "wouldn't have been played" in refusal(tapped)
