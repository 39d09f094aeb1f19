"""The running tournament on the page."""

import re
from itertools import pairwise

import pytest

from tests.harness import text_of
from tests.screen.support import names
from tests.tournament.steps import begin, pairs


def matches(state):
    return {m["number"]: m for page in state["event"]["pages"] for m in page["matches"]}


async def test_the_bracket_fills_in_as_matches_are_decided(site):
    tv = await site.watcher()
    assert tv.state["event"] is None
    await begin(site.party)
    await site.party.run("tournament result", match=1, winner="Ann", score="7-5")
    await tv.until(lambda state: state["event"] and state["event"]["progress"] == "1 of 3 matches")
    first, second, final = matches(tv.state).values()
    assert [(t["name"], t["score"], t["won"]) for t in first["teams"]] == [
        ("Ann & Bo", "buzz", True),
        ("Ida & Jo", "bizz", False),
    ]
    assert names(final["teams"]) == ["Ann & Bo", "Winner of 2"]
    assert final["from"] == [1, 2]
    assert [match["row"] for match in (first, final, second)] == [0, 0.5, 1]
    assert names(tv.state["tonight"])[:2] == ["Ann", "Bo"]
    for match in (2, 3):
        await site.party.run("tournament result", match=match, winner="Cy")
    await tv.until(lambda state: state["event"]["champion"] == "Cy & Dee")


async def test_a_called_match_is_announced_and_started_at_its_own_table(site):
    party = site.party
    await begin(party, tables=2)
    phone = await site.scorer(party.cy)
    assert "Gus and Hal, table 2." in [cue["say"] for cue in phone.state["cues"]]
    assert [table["title"] for table in phone.state["tables"]] == ["Table 1", "Table 2"]
    assert "without playing in it" in (await phone.tap(phone.key("Play match 1", 0)))["refusal"]
    start = phone.key("Play match 2", 1)
    assert [(await phone.tap(start))["status"] for _ in range(2)] == [200, 409]
    await phone.until(lambda state: state["tables"][1]["phase"] == "live")
    await party.env.settle()
    assert "Cup, match 2" in text_of(party.board(party.channel.threads[0]))


async def test_the_tv_shows_sign_up_team_names_with_their_players_and_the_final(site):
    party, tv = site.party, await site.watcher()
    await party.run("tournament create", party.boss, name="Cup", tables=1)
    await party.run("tournament add", party.boss, teams="Die Hard: Gus, Hal; Ida, Jo; Kit, Lou")
    (page,) = (await tv.fresh())["event"]["pages"]
    assert page["title"] == "Sign-up"
    rows = [(row["name"], row["players"]) for row in page["pools"][0]["rows"]]
    assert rows == [("Die Hard", "Gus & Hal"), ("Ida & Jo", None), ("Kit & Lou", None)]
    await party.run("tournament start", party.boss)
    await party.run("tournament result", party.boss, match=1, winner="Ida")
    await (await site.scorer(party.boss)).tap("Play match 2")
    (table,) = (await tv.fresh())["tables"]
    assert (table["phase"], table["rules"], table["final"]) == ("live", "Final", True)
    teams = {team["name"]: names(team["players"]) for team in table["teams"]}
    assert teams == {"Die Hard": ["Gus", "Hal"], None: ["Ida", "Jo"]}


async def test_a_match_that_is_up_next_names_each_team_with_its_players(site):
    teams = "Aces: Gus, Hal; Bees: Ida, Jo; Cats: Kit, Lou; Dogs: Max, Ned"
    await site.party.run("tournament create", name="Cup", tables=1, teams=teams)
    await site.party.run("tournament start")
    (match,) = (await site.watcher()).state["event"]["next"]
    assert re.fullmatch(r"\w+ \(\w+ & \w+\) v \w+ \(\w+ & \w+\)", match)


async def test_pools_show_their_standings(site):
    await begin(site.party, pairs(8), pools=2, advance=2)
    (page,) = (await site.watcher()).state["event"]["pages"]
    assert [(pool["title"], len(pool["rows"])) for pool in page["pools"]] == [
        ("Pool A", 4),
        ("Pool B", 4),
    ]


@pytest.mark.parametrize("teams", [3, 6, 11])
async def test_a_match_that_is_on_is_always_in_view_and_no_two_overlap(site, teams):
    await begin(site.party, pairs(teams), format="double-elimination", tables=1)
    tv = await site.watcher()
    while not tv.state["event"]["champion"]:
        for page in tv.state["event"]["pages"]:
            spots = sorted((match["column"], match["row"]) for match in page["matches"])
            assert all(a[0] < b[0] or b[1] - a[1] >= 1 for a, b in pairwise(spots))
            assert max(row for _, row in spots) <= 3
        (on,) = [match for match in matches(tv.state).values() if match["on"]]
        winner = on["teams"][1]["name"].partition(" ")[0]
        await site.party.run("tournament result", match=on["number"], winner=winner)
        before = tv.state["event"]["progress"]
        await tv.until(lambda state, before=before: state["event"]["progress"] != before)
        await tv.until(lambda state: state["tables"][0]["next"] or state["event"]["champion"])


async def test_a_league_match_is_started_from_the_page_at_the_scorers_table(site):
    party = site.party
    await begin(party, weeks=3)
    thread = await site.thread("Table 2")
    await party.start(where=thread)
    await party.run("game score", where=thread, score="7-1")
    phone = await site.scorer(party.boss, thread)
    due = (await phone.tap("League match"))["choices"][0] | {"table": phone.table_key()}
    assert (await phone.tap(due))["status"] == 200
    await phone.shows(0, 0)
    await party.env.settle()
    assert "Cup, match 1" in text_of(party.board(thread))
    assert (await phone.tap(due))["status"] == 409
