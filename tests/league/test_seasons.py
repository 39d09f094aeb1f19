"""Starting, renaming and moving seasons, and titles that stay put."""

import json
import sqlite3
from contextlib import closing

from bot.storage import migrate
from tests.harness import labels, refusal, text_of
from tests.league.support import board, champions, log_many, new_season

DAY = 24 * 3600


async def change(party, label, text, *steps):
    menu = (await party.run("commissioner season", party.boss)).response
    for step in steps:
        await party.tap(menu, step, party.boss)
    return await party.fill(await party.tap(menu, label, party.boss), text, party.boss)


async def merge(party, player, into):
    return await party.run("commissioner merge", party.boss, player=player, into=into)


async def test_it_first_says_which_season_closes_and_which_begins(party):
    await log_many(party, 1)
    asked = await party.run("commissioner season", party.boss, name="Spring")
    assert refusal(asked) == "This closes Preseason and crowns its champion. Then Spring begins."
    assert labels(asked) == ["Start Spring", "Just rename Preseason", "Cancel"]
    assert "Rating · All-time" in await board(party)
    await party.tap(asked, "Just rename Preseason", party.boss)
    assert "Rating · Spring" in await board(party)
    assert "1 game" in await board(party, season="all time")
    await party.tap(party.last("renamed"), "Undo", party.boss)
    assert "Rating · All-time" in await board(party)


async def test_the_first_season_can_be_renamed_after_it_has_closed(party):
    await log_many(party, 5)
    await new_season(party, "Spring")
    assert "taken" in refusal(await change(party, "Rename", "spring", "The one before"))
    renamed = await change(party, "Rename", "2025: *the* start", "The one before")
    await party.restart()
    assert await champions(party) == {"2025: *the* start": ["Ann", "Bo"]}
    assert "commissioner" in refusal(await party.tap(renamed, "Undo"))
    await change(party, "Rename", "Winter", "The one before")
    assert "changed since" in refusal(await party.tap(renamed, "Undo", party.boss))
    await party.tap(party.last("to Winter"), "Undo", party.boss)
    await party.tap(renamed, "Undo", party.boss)
    assert await champions(party) == {"Preseason": ["Ann", "Bo"]}


async def test_a_seasons_start_can_move_earlier_and_back(party):
    await party.house(fives="always")
    await log_many(party, 5)
    await party.wait(2 * DAY)
    await log_many(party, 6, "Gus", "Hal", score="7-0")
    await party.cy.send(party.channel, "five")
    await party.wait(DAY)
    await new_season(party, "Spring")
    assert await champions(party) == {"Preseason": ["Gus"]}
    moved = await change(party, "Move its start", "yesterday")
    assert "start of Spring to 3 Jan 2026" in text_of(moved)
    assert "6 games" in await board(party)
    assert "Cy **1×**" in await board(party, by="fives")
    assert await champions(party) == {"Preseason": ["Ann", "Bo"]}
    await party.tap(moved, "Undo", party.boss)
    assert "0 games" in await board(party)
    assert "Cy" not in await board(party, by="fives")
    assert await champions(party) == {"Preseason": ["Gus"]}


async def test_a_season_cannot_start_before_the_one_before_it(party):
    await new_season(party, "Spring")
    await party.wait(DAY)
    await new_season(party, "Summer")
    assert "after Spring" in refusal(await change(party, "Move its start", "last week"))
    assert "can't read" in refusal(await change(party, "Move its start", "whenever"))


async def season_that_a_merge_would_turn(party):
    """Ann and Bo are first, unless Gus and Gussy are one person."""
    await log_many(party, 5, score="7-5")
    await log_many(party, 4, "Gus", "Hal", score="7-0")
    await log_many(party, 4, "Gussy", "Ida", score="7-0")


async def test_a_claim_does_not_move_a_closed_seasons_title(party):
    await season_that_a_merge_would_turn(party)
    await new_season(party, "Spring")
    await merge(party, "Gussy", "Gus")
    assert "🥇 Gus" in await board(party, season="Preseason")
    assert await champions(party) == {"Preseason": ["Ann", "Bo"]}


async def test_nor_does_it_move_a_title_that_was_decided_afresh(party):
    await season_that_a_merge_would_turn(party)
    await new_season(party, "Spring")
    await party.run("game fix", party.boss, game=1, score="7-4")
    await merge(party, "Gussy", "Gus")
    assert await champions(party) == {"Preseason": ["Ann", "Bo"]}


async def test_a_title_won_under_anothers_name_goes_when_they_are_parted(party):
    await season_that_a_merge_would_turn(party)
    merged = await merge(party, "Gussy", "Gus")
    await new_season(party, "Spring")
    assert await champions(party) == {"Preseason": ["Gus"]}
    await party.tap(merged, "Undo", party.boss)
    assert await champions(party) == {"Preseason": ["Ann", "Bo"]}


async def test_a_claimed_champion_takes_the_title_with_them(party):
    await log_many(party, 5, "Evie", "Hal")
    await new_season(party, "Spring")
    await merge(party, "Evie", party.eve.mention)
    assert "Champion of **Preseason**" in text_of(await party.run("stats", party.eve))


def test_an_upgrade_notes_the_merges_under_which_each_title_was_won():
    scripts = migrate.scripts()
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("".join(scripts[:8]))
        db.executescript(
            "INSERT INTO seasons VALUES (1, 7, 'Spring', 100), (2, 7, 'Summer', 200);"
            "INSERT INTO crowns VALUES (7, 0, '[3]', 'a'), (7, 1, '[3]', 'b');"
            "INSERT INTO merges VALUES (1, 7, 1, 2, 9, 10, NULL, NULL),"
            " (2, 7, 2, 3, 9, 20, 9, 150), (3, 7, 4, 5, 9, 300, NULL, NULL);"
        )
        db.executescript("".join(scripts[8:]))
        found = db.execute("SELECT aliases FROM crowns ORDER BY season").fetchall()
    assert [sorted(json.loads(row[0])) for row in found] == [[[1, 3], [2, 3]], [[1, 2]]]


async def season_just_closed(party):
    """Gus is champion, and one win for Ida would put her first."""
    await log_many(party, 5, "Gus", "Hal", score="7-5")
    await log_many(party, 4, "Ida", "Jo", score="7-0")
    await party.wait(DAY + 9 * 3600)
    await new_season(party, "Spring")
    await party.wait(12 * 3600)


async def test_a_game_logged_after_the_close_is_on_the_old_board_and_moves_no_title(party):
    await season_just_closed(party)
    logged = await party.log("Ida", "Gus", when="yesterday")
    await party.restart()
    closed = await board(party, season="Preseason")
    assert "🥇 Ida" in closed
    assert "first when the season closed" in closed
    assert await champions(party) == {"Preseason": ["Gus"]}
    await party.run("game fix", game=10, score="7-0")
    assert await champions(party) == {"Preseason": ["Gus"]}
    await party.tap(party.last("fixed"), "Undo")
    assert "7–3" in text_of(logged)


async def test_nor_does_voiding_it_move_a_title_that_a_commissioner_had_reopened(party):
    await season_just_closed(party)
    await party.log("Ida", "Gus", when="yesterday")
    await party.run("game void", party.boss, game=1)
    assert await champions(party) == {"Preseason": ["Ida"]}
    await party.run("game void", game=10)
    assert "8 games" in await board(party, season="Preseason")
    assert await champions(party) == {"Preseason": ["Ida"]}


async def test_a_member_cannot_reach_further_into_a_closed_season(party):
    await season_just_closed(party)
    assert "has closed" in refusal(await party.log("Ida", "Gus", when="3 days ago"))
    await party.log("Ida", "Gus")
    assert "has closed" in refusal(await party.run("game fix", game=10, when="yesterday"))
