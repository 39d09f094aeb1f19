"""Every route to a result gets the same checks and the same record."""

from dataclasses import replace

import pytest

from bot.common.errors import Refusal
from bot.core.request import Request
from tests.harness import Party, refusal, text_of
from tests.league.support import new_season

FOUR = "Ann & Bo, Cy & Dee, Gus & Hal, Ida & Jo"


async def standing(party):
    game = await party.game()
    return game["status"], game["score"]


async def names(party):
    return [[player["name"] for player in team] for team in (await party.game())["teams"]]


async def versions(party, card):
    menu = await party.tap(card, "Edit")
    await party.tap(menu, "Earlier versions")
    return menu


async def start_a_cup(party):
    await party.run("tournament create", name="Cup", teams=FOUR)
    await party.run("tournament start")


async def test_restoring_what_already_counts_changes_nothing(party):
    await party.log("me", "Gus")
    await party.run("game void", game=1)
    await party.run("game restore", game=1)
    before = await party.export()
    assert "nothing changed" in refusal(await party.run("game restore", game=1))
    assert await party.export() == before
    assert await standing(party) == ("finished", [7, 3])


@pytest.mark.parametrize("how", ["menu", "option"])
async def test_every_earlier_version_can_be_seen_and_brought_back(party, how):
    await party.log("me", "Gus")
    await party.run("game fix", game=1, score="7-5")
    await party.run("game void", game=1)
    await party.pick(await versions(party, party.last()), "Bring back", "2. Ann beat")
    assert await standing(party) == ("finished", [7, 5])
    assert "restored" in text_of(party.last())
    shown = await party.pick(await party.run("game history"), "Open a game", "#1")
    shown = await versions(party, shown)
    assert "1. Ann beat Gus 7–3" in text_of(shown)
    if how == "menu":
        await party.pick(shown, "Bring back", "1. Ann beat Gus 7–3")
    else:
        await party.run("game restore", game=1, version=1)
    assert await standing(party) == ("finished", [7, 3])


async def test_undoing_a_restore_says_that_it_voids(party):
    await party.log("me", "Gus")
    await party.run("game void", game=1)
    await party.tap(await party.run("game restore", game=1), "Undo")
    assert "voided game #1" in text_of(party.last())
    assert (await party.game())["status"] == "void"


async def test_a_corrected_winner_keeps_the_score(party):
    await start_a_cup(party)
    await party.run("tournament result", match=1, winner="Ann", score="7-3")
    await party.run("tournament result", match=1, winner="Ida")
    assert await standing(party) == ("finished", [3, 7])


@pytest.mark.parametrize("route", ["tournament result", "game log", "game fix"])
async def test_an_impossible_score_is_asked_about_on_every_route(party, route):
    await start_a_cup(party)
    await party.log("me", "Gus")
    options = {
        "tournament result": {"match": 1, "winner": "Ann"},
        "game log": {"winners": "me", "losers": "Gus"},
        "game fix": {"game": 1},
    }[route]
    before = await party.export()
    asked = await party.run(route, score="77-3", **options)
    assert "77–3 is more than" in refusal(asked)
    assert await party.export() == before
    await party.tap(asked, "Yes")
    assert await party.score() == [77, 3]


async def test_a_forfeit_asks_before_it_replaces_a_played_match(party):
    await start_a_cup(party)
    await party.run("tournament result", match=1, winner="Ann", score="7-3")
    asked = await party.run("tournament forfeit", match=1, team="Ann")
    assert "was played" in refusal(asked)
    assert await party.score() == [7, 3]
    await party.tap(asked, "Yes")
    assert [(await party.game())[key] for key in ("source", "winner")] == ["forfeited", 1]


async def test_a_guest_first_named_in_a_fix_is_a_player_like_any_other(party):
    await party.log("me", "Gus")
    await party.run("game fix", game=1, losers="Zed")
    assert [choice["value"] for choice in await party.suggest("stats", "player", "ze")] == ["Zed"]
    assert "Zed" in await party.ratings()
    await party.pick(await party.run("player claim"), "That's me", "Zed", by=party.eve)
    assert await names(party) == [["Ann"], ["Eve"]]


async def test_points_and_sinks_follow_a_fix_of_who_played(party):
    await party.start()
    await party.run("play", what="sink", player="Bo", defender="Cy")
    await party.run("game score", score="7-0")
    fixed = await party.run("game fix", game=1, winners="Ann, Gus")
    sinks = text_of(await party.run("leaderboard", by="sinks"))
    assert "Gus **1**" in sinks
    assert "Bo" not in sinks
    await party.tap(fixed, "Undo")
    assert "Bo **1**" in text_of(await party.run("leaderboard", by="sinks"))


@pytest.mark.parametrize("named", [{"winners": "Zed"}, {"winners": "Ann", "losers": "Cy"}])
async def test_a_fix_asks_before_it_drops_a_partner(party, named):
    await party.log("Ann, Bo", "Cy, Dee")
    assert "leaves a partner out" in refusal(await party.run("game fix", game=1, **named))
    assert await names(party) == [["Ann", "Bo"], ["Cy", "Dee"]]


async def test_someone_who_was_substituted_cannot_be_merged_into_an_opponent(party):
    await party.run("game start", team_a="Gus, Hal", team_b="Ivy, Jo")
    await party.run("game sub", player="Gus", substitute="Kit")
    await party.run("game score", score="7-0")
    merge = await party.run("commissioner merge", party.boss, player="Gus", into="Ivy")
    assert "both play in game 1" in refusal(merge)


async def test_a_game_cannot_come_back_with_one_person_at_both_ends(party):
    board = await party.run("game start", team_a="Gus, Hal", team_b="Ivy, Jo")
    await party.run("game sub", player="Gus", substitute="Kit")
    await party.tap(await party.run("game end"), "Throw away")
    await party.run("commissioner merge", party.boss, player="Gus", into="Ivy")
    assert "merged since" in refusal(await party.tap(board, "Undo"))


async def test_a_partner_fixed_after_a_claim_goes_back_with_the_unmerge(party):
    await party.log("Gus, Hal", "Ivy, Jo")
    await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    await party.run("game fix", game=1, winners="Eve, Kit")
    await party.run("commissioner unmerge", party.boss, player="Gus")
    assert await names(party) == [["Gus", "Kit"], ["Ivy", "Jo"]]


async def test_only_a_commissioner_changes_a_closed_season(party):
    await party.log("me", "Gus")
    await party.wait(3600)
    await new_season(party, "Spring")
    await party.log("me", "Hal")
    for command, options in [
        ("game log", {"winners": "me", "losers": "Gus", "when": "3 days ago"}),
        ("game fix", {"game": 1, "score": "7-0"}),
        ("game fix", {"game": 1, "when": "now"}),
        ("game fix", {"game": 2, "when": "yesterday"}),
        ("game void", {"game": 1}),
    ]:
        assert "season that has closed" in refusal(await party.run(command, **options))
    await party.log("me", "Gus", by=party.boss, when="3 days ago")
    assert len(await party.games()) == 3


@pytest.mark.parametrize("how", ["Undo", "game restore"])
async def test_a_commissioner_can_bring_back_a_thrown_away_game_at_any_time(party, how):
    board = await party.start()
    await party.run("game score", score="6-5")
    await party.tap(await party.run("game end", party.eve), "Throw away", party.eve)
    assert "thrown away at 6–5 by Eve" in text_of(board)
    await party.run("game start", party.eve, team_a="me", team_b="Gus")
    await party.run("game score", party.eve, score="7-0")
    await party.wait(2 * 3600)
    assert "commissioner" in refusal(await party.tap(board, "Undo"))
    if how == "Undo":
        await party.tap(board, "Undo", party.boss)
    else:
        await party.run(how, party.boss, game=1)
    await party.tap(party.last("6–bizz 🔴"), "Cy +1")
    game, _ = await party.games()
    assert (game["status"], game["score"]) == ("live", [6, 6])


async def test_a_result_that_was_undone_and_thrown_away_can_be_brought_back(party):
    await party.start()
    await party.run("game score", score="7-2")
    await party.run("undo", party.eve)
    await party.tap(await party.run("game end", party.eve), "Throw away", party.eve)
    await party.run("game restore", party.boss, game=1, version=1)
    assert await standing(party) == ("finished", [7, 2])


async def test_a_new_rulebook_leaves_the_limit_on_scorers(party):
    board = await party.start(scorers="players", rulebook="backyard")
    assert "Only this game's players" in refusal(await party.tap(board, "Ann +1", party.eve))


async def test_a_live_game_is_not_found_from_another_server(party):
    await party.start()
    other = Party(party.env, party.path, "Lawn")
    request = Request(
        party.guild.id, party.channel.id, None, party.eve.id, "Eve", 1, party.env.now()
    )
    assert (await party.bot.services.boards.of(request, 1)).table.live
    with pytest.raises(Refusal, match="no longer on record"):
        await party.bot.services.boards.of(replace(request, guild_id=other.guild.id), 1)


async def test_a_void_game_can_be_found_and_brought_back_without_a_suggestion(party):
    await party.log("me", "Gus")
    await party.run("game void", game=1)
    shown = await party.pick(await party.run("game history"), "Open a game", "#1 (not counted)")
    await party.tap(await party.tap(shown, "Edit"), "Bring it back")
    assert await standing(party) == ("finished", [7, 3])


async def test_yes_to_an_impossible_score_is_asked_again_once_the_result_has_changed(party):
    await party.log("Ann", "Bo")
    asked = await party.run("game fix", game=1, score="77-3")
    await party.run("game fix", party.bo, game=1, score="7-5")
    again = await party.tap(asked, "Yes")
    assert await party.score() == [7, 5]
    await party.tap(again, "Yes")
    assert await party.score() == [77, 3]


async def test_an_import_points_out_what_a_typed_result_would_be_asked_about(party):
    await party.log("Jake R", "Jake M")
    sheet = b"Winner,Loser,Score\nGus,Hal,21-3\nJake,Hal,77-3\n"
    preview = refusal(await party.run("commissioner import", party.boss, file=("a.csv", sheet)))
    assert "can reach: row 3." in preview
    assert "Jake is nearly Jake R or Jake M" in preview
