"""A tournament's options and teams, and what each change does to its matches."""

import pytest

from bot.storage.database import snapshot
from bot.tournament.titles import titles
from tests.harness import labels, refusal, text_of
from tests.tournament.steps import FOUR, begin, bracket, exported, manage, match

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

NAMED = "Die Hard: Sully & Fitz, Salt & Pepper: me & Bo, Cy & Dee, Gus & Hal"


async def win(party, *winners):
    for number, winner in winners:
        reply = await party.run("tournament result", match=number, winner=winner)
        assert not reply.response.ephemeral, text_of(reply)


async def test_a_team_has_a_name_and_answers_to_it(party):
    await begin(party, NAMED)
    assert "Die Hard (Sully & Fitz) v Gus & Hal" in await bracket(party)
    (server,) = (await party.export())["servers"]
    assert not [player for player in server["players"] if ":" in player["name"]]
    await win(party, (1, "die hard"), (2, "Salt & Pepper"))
    rename = {"team": "Cy", "name": "Die hard"}
    assert "already a team" in refusal(await party.run("tournament rename", party.cy, **rename))
    assert "organizer" in refusal(await party.run("tournament rename", party.eve, **rename))
    await party.run("tournament rename", team="Sully", name="@everyone *wins*")
    await party.run("tournament rename", team="Salt & Pepper")
    assert "@\u200beveryone \\*wins\\* (Sully & Fitz) v Ann & Bo" in await bracket(party)
    for choice in await party.suggest("tournament rename", "team"):
        renamed = await party.run("tournament rename", team=choice["name"], name=choice["name"][:3])
        assert "is now" in text_of(renamed)


async def test_a_nickname_with_a_colon_is_not_a_team_name(party):
    await party.run("queue join", party.member("re: zero"))
    sheet = await party.run("tournament create", name="Cup", teams="re: zero & Bo")
    assert "re: zero & Bo" in text_of(sheet)
    assert (await exported(party))["team_names"] == [None]


async def test_teams_seeded_by_hand_go_ahead_of_those_seeded_by_rating(party):
    await party.log("Cy, Dee", "Ann, Bo", "7-0")
    await party.run("tournament create", name="Cup", teams=NAMED)
    assert "twice" in refusal(await party.run("tournament seed", teams="Gus, Hal"))
    assert "organizer" in refusal(await party.run("tournament seed", party.cy, teams="Cy"))
    await party.run("tournament seed", teams="Salt & Pepper, Gus")
    draw = await manage(party, await party.run("tournament start"))
    shown = await bracket(party)
    assert "Salt & Pepper (Ann & Bo) v Die Hard" in shown
    assert "2: Gus & Hal v Cy & Dee" in labels(
        await manage(party, party.last("decided"), "Result or forfeit")
    )

    await win(party, (1, "Sully"))
    assert "Play has begun" in refusal(await party.tap(draw, "Undo the draw"))
    await party.run("tournament undo", match=1)
    await party.tap(draw, "Undo the draw")
    await party.run("tournament seed")
    await party.run("tournament start")
    assert "Cy & Dee v Salt & Pepper" in await bracket(party)


async def test_a_replacement_is_for_good_and_takes_the_crown(party):
    await begin(party)
    await win(party, (1, "Ann"), (2, "Cy"))
    assert "already in" in refusal(await party.run("tournament replace", player="Bo", by="Gus"))
    await party.run("tournament replace", party.bo, player="me", by="Kit")
    await party.run("tournament play", match=3)
    await party.run("game score", score="7-2")
    assert "👑 Ann & Kit" in text_of(party.last())
    assert [game["teams"][0][1]["name"] for game in await party.games()] == ["Bo", "Dee", "Kit"]
    async with snapshot(party.path) as tx:
        (title,) = await titles(tx, party.guild.id)
        assert await titles(tx, party.guild.id, players=title.players[1:]) == [title]
        assert await titles(tx, party.guild.id, players=(await exported(party))["teams"][1]) == []
        assert await titles(tx, party.guild.id, before=title.won_at) == []
    assert title.name == "Cup"
    assert list(title.players) == (await exported(party))["teams"][0]


@pytest.mark.parametrize("teams", [["both"], ["Ann", "Ida"]])
async def test_when_both_forfeit_neither_goes_on(party, teams):
    await begin(party)
    for team in teams:
        news = await party.run("tournament forfeit", match=1, team=team)
    assert "forfeited by Ann & Bo and Ida & Jo" in text_of(news)
    await win(party, (2, "Gus"))
    assert (await exported(party))["champion"] == 2
    await party.tap(news, "Undo")
    assert (await match(party, 1))["status"] == "ready"
    await win(party, (1, "Ida"), (3, "Ida"))
    assert "👑 Ida & Jo" in text_of(party.last())


async def test_a_team_can_forfeit_a_match_that_waits_for_its_opponent(party):
    await begin(party)
    await win(party, (2, "Cy"))
    assert "organizer" in refusal(
        await party.run("tournament forfeit", party.bo, match=3, team="Cy")
    )
    await party.run("tournament forfeit", party.cy, match=3, team="me")
    assert "Match 3 already depends" in refusal(await party.run("tournament undo", match=2))
    await win(party, (1, "Ida"))
    assert (await exported(party))["champion"] == 3


async def test_a_withdrawal_can_be_undone_until_play_rests_on_it(party):
    await begin(party)
    assert "organizer" in refusal(await party.run("tournament remove", party.cy, players="Ida"))
    await party.tap(
        await party.run("tournament remove", party.cy, players="me"), "Withdraw", party.cy
    )
    assert (await match(party, 2))["winner"] == 2
    assert not await party.games()
    assert "withdrew" in refusal(await party.run("tournament result", match=2, winner="Cy"))
    await party.run("tournament forfeit", match=2, team="Gus")
    await party.run("tournament undo", match=2)
    await win(party, (1, "Ann"), (3, "Gus"))
    news = party.last("Cy withdrew")
    assert "Match 3 already depends" in refusal(await party.tap(news, "Undo", party.cy))
    await party.run("tournament undo", match=3)
    await party.run("tournament add", party.cy, teams="Dee & me")
    assert (await match(party, 2))["status"] == "ready"


async def test_a_series_is_entered_a_game_at_a_time_or_whole(party):
    await begin(party, best_of=3, final_best_of=5, final_target=11)
    first = await party.run("tournament result", match=1, winner="Ann", score="7-3")
    assert "1–0 in games" in text_of(first)
    again = await party.run("tournament result", party.bo, match=1, winner="Ann", score="7-3")
    await party.tap(again, "Another game", party.bo)
    await party.run("tournament result", match=1, winner="Ida", game=1)
    assert (await match(party, 1))["status"] == "ready"
    await party.run("tournament result", match=1, winner="Ida", score="7-5")
    too_soon = await party.run("tournament result", match=1, winner="Ida", game=2)
    assert "wouldn't have been played" in refusal(too_soon)

    whole = await party.run("tournament result", match=2, winner="Gus", score="2-1")
    assert "Gus & Hal beat Cy & Dee 2–1 in games" in text_of(whole)
    long_game = await party.run("tournament result", match=3, winner="Gus", score="11-2")
    assert "0–1 in games" in text_of(long_game)
    await party.run("tournament play", match=3)
    assert (await party.game())["rules"]["target"] == 11
    assert "has begun" in refusal(await party.run("tournament edit", final_best_of=3))


async def test_a_correction_flows_through_both_brackets(party):
    await begin(party, format="double-elimination")
    await win(party, (1, "Ann"), (2, "Cy"), (1, "Ida"))
    assert [(await match(party, n))["teams"] for n in (3, 4)] == [[0, 2], [3, 1]]
    await win(party, (3, "Ann"))
    assert "Undo match 3" in refusal(await party.run("game void", game=1))


async def test_options_can_change_during_sign_up(party):
    sheet = await party.run("tournament create")
    assert "at least 3 teams, who would play **2 matches** on 1 table" in text_of(sheet)
    assert "Add “pools”" in refusal(await party.run("tournament edit", advance=2))
    assert "target" in refusal(await party.run("tournament edit", final_target=500))
    await party.run("tournament add", teams=FOUR)
    pools = await party.run("tournament edit", name="Cup", pools=3)
    assert "at least 6 teams" in text_of(pools)
    assert "lower “pools”" in refusal(await party.run("tournament start"))
    plain = await party.run("tournament edit", pools=0, format="double-elimination")
    assert "**6 or 7 matches**" in text_of(plain)
    await party.run("tournament start")
    assert "After the draw" in refusal(await party.run("tournament edit", pools=2))


async def test_merges_renames_and_erasing_reach_every_running_event(party):
    card = await begin(party, NAMED)
    await party.run("tournament create", name="Later")
    merge = await party.run("commissioner merge", party.boss, player="Gus", into="Fitz")
    assert "Both are entered in Cup" in refusal(merge)
    await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    assert "Die Hard (Sully & Fitz) v Eve & Hal" in text_of(card)
    await party.run("tournament result", party.eve, match=1, winner="me")
    await party.run("tournament replace", player="Sully", by="Kit", event="Cup")
    for member, options in [(party.bo, {}), (party.boss, {"player": "Sully"})]:
        await party.tap(await party.run("player erase", member, **options), "Erase", member)
    assert (await exported(party))["team_names"] == [None] * 4
    assert "Ann & Former player" in text_of(card)


async def test_a_withdrawn_teams_players_can_join_other_teams(party):
    await begin(party, weeks=3)
    assert "withdrawn" in refusal(await party.run("tournament replace", player="Gus", by="Dee"))
    await party.tap(await party.run("tournament remove", players="Cy"), "Withdraw")
    notice = party.last("withdrew")
    await party.run("tournament replace", player="Gus", by="Dee")
    await party.run("tournament add", teams="Cy & Kit")
    assert "Dee & Hal" in refusal(await party.tap(party.last("week 1"), "My next match", party.dee))
    await party.run("tournament rename", party.cy, team="Cy", name="Phoenix")
    assert (await exported(party))["team_names"] == [None] * 4 + ["Phoenix"]
    assert "Cy has joined Phoenix" in refusal(await party.tap(notice, "Undo"))


async def test_a_refused_undo_names_every_match_that_rests_on_it(party):
    await begin(party, format="double-elimination")
    await win(party, (1, "Ann"), (2, "Cy"), (3, "Gus"), (4, "Ann"), (5, "Cy"))
    refused = refusal(await party.run("tournament undo", match=1))
    assert "Match 5 already depends on match 1" in refused
    assert "same for 4, 3." in refused


async def test_a_whole_series_is_corrected_as_it_was_entered(party):
    await begin(party, best_of=3)
    await party.run("tournament result", match=1, winner="Ann", score="2-0")
    flipped = await party.run("tournament result", match=1, winner="Ida", score="2-1")
    assert "corrected match 1 of Cup: Ida & Jo beat Ann & Bo 2–1" in text_of(flipped)
    again = await party.run("tournament result", match=1, winner="Ida", score="2-1")
    assert "nothing changed" in refusal(again)
    assert [game["status"] for game in await party.games()] == ["void"] * 2 + ["finished"] * 3

    await party.run("tournament result", match=2, winner="Cy", score="7-4")
    asked = await party.run("tournament result", match=2, winner="Gus", score="2-0")
    assert "their scores" in refusal(asked)
    assert (await match(party, 2))["winner"] is None
    await party.tap(asked, "Yes")
    assert (await match(party, 3))["teams"] == [3, 2]
