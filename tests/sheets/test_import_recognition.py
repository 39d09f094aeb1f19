"""Games that are on record already are left out, however they got there."""

from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from bot.container import Services
from bot.sheets.logic.sheet import Hints
from tests.harness import Party, refusal, text_of
from tests.sheets.test_import_export import bring_in, download, results, upload


def sheet(*rows):
    return "\n".join(["date,winners,losers,score", *rows]).encode()


async def nothing_new(party, data):
    return "Nothing to import" in refusal(await upload(party, data))


async def answer_and_import(party, data, answer):
    screen = await upload(party, data)
    await party.tap(screen, answer, party.boss)
    await party.tap(screen, "Import", party.boss)


async def rename(party, member, nick):
    party.env.backend.edit_member(party.guild.id, member.id, {"nick": nick})
    await party.run("player dry", member)


async def export(party):
    return await download(await party.run("export"))


async def test_a_game_logged_by_hand_stands_for_one_row_of_its_day(party):
    await party.log("Gus, Hal", "Ida, Jo", "7-4", when="2025-06-13")
    same = "Hal & Gus,Ida & Jo,7-4"
    preview = await upload(party, sheet(f"2025-06-12,{same}", *[f"2025-06-13,{same}"] * 2))
    assert "Import 2 games?" in text_of(preview)
    assert "on record (row 3)" in text_of(preview)


async def test_a_board_game_after_midnight_is_on_the_sheets_night_before(party):
    await party.start()  # the simulator's clock is just past midnight on 1 January
    await party.run("game score", score="7-2")
    assert await nothing_new(party, sheet("2025-12-31,Ann & Bo,Cy & Dee,7-2"))
    assert not await nothing_new(party, sheet("2025-12-31,Ann & Bo,Cy & Dee,7-3"))
    assert not await nothing_new(party, sheet("2025-12-31,Cy & Dee,Ann & Bo,7-2"))


async def test_the_score_or_the_date_may_be_missing_on_either_side(party):
    await party.log("Gus", "Hal", None, when="2025-06-13")
    await party.log("Hal", "Gus", "7-1", when="2025-06-13")
    await bring_in(party, sheet("2025-06-14,Ida,Jo,7-2"))
    rows = ("2025-06-13,Gus,Hal,7-4", "2025-06-13,Hal,Gus,", "unknown,Ida,Jo,7-2")
    assert await nothing_new(party, sheet(*rows))


async def test_a_lookalike_can_be_added_anyway_but_only_once(party):
    await party.log("Gus", "Hal", "7-4", when="2025-06-13")
    data = sheet("2025-06-13,Gus,Hal,7-4")
    preview = await upload(party, data)
    await party.tap(preview, "Add them anyway", party.boss)
    await party.tap(preview, "Import", party.boss)
    assert len(await party.games()) == 2
    assert await nothing_new(party, data)


async def test_an_undated_row_is_not_a_game_logged_today_unless_they_say_so(party):
    await party.log("Gus", "Hal", "7-4")
    preview = await upload(party, b"winner,loser,score\nGus,Hal,7-4\n")
    assert "Import 1 game?" in text_of(preview)
    await party.tap(preview, "Leave them out", party.boss)
    assert "Nothing to import" in text_of(preview)


FIRST = ("Gus,Hal,7-3", "Hal,Ida,7-1", "Gus,Ida,7-2")


@pytest.mark.parametrize("date", ["2025-06-13", ""])
@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("Gus,Hal,7-4", ("Gus", "Hal", [7, 4])),
        ("Hal,Gus,7-3", ("Hal", "Gus", [7, 3])),
        ("Gus,Ida,7-3", ("Gus", "Ida", [7, 3])),
        ("Gus,Zed,7-3", ("Gus", "Zed", [7, 3])),
    ],
)
async def test_a_corrected_row_corrects_its_game_until_that_is_undone(party, date, row, result):
    await bring_in(party, sheet(*(f"{date},{game}" for game in FIRST)))
    before, edited = await results(party), sheet(*(f"{date},{game}" for game in (row, *FIRST[1:])))
    preview = await upload(party, edited)
    assert "Correct 1 game?" in text_of(preview)
    await party.tap(preview, "Import", party.boss)
    assert await results(party) == [result, *before[1:]]
    assert await nothing_new(party, edited)
    await party.run("commissioner unimport", party.boss)
    assert await results(party) == before


async def test_a_name_corrected_to_a_newcomers_is_not_taken_for_a_renaming(party):
    await bring_in(party, sheet("2025-06-13,Gus,Hal,7-3"))
    await bring_in(party, sheet("2025-06-13,Gus,Zed,7-3"))
    assert await results(party) == [("Gus", "Zed", [7, 3])]


async def test_more_games_of_the_same_night_are_not_corrections(party):
    await bring_in(party, sheet("2025-06-13,Gus,Hal,7-3", "2025-06-13,Gus,Hal,7-1"))
    more = sheet("2025-06-13,Gus,Hal,7-2", "2025-06-13,Hal,Gus,7-0")
    await answer_and_import(party, more, "They are other games")
    assert len(await party.games()) == 4
    assert await nothing_new(party, more)


@pytest.mark.parametrize("date", ["2025-06-13", ""])
async def test_a_sheet_with_every_row_corrected_is_asked_about(party, date):
    await bring_in(party, sheet(*(f"{date},{game}" for game in FIRST)))
    edited = sheet(*(f"{date},{game.replace('7-', '11-')}" for game in FIRST))
    await answer_and_import(party, edited, "They are corrections")
    assert [score for *_, score in await results(party)] == [[11, 3], [11, 1], [11, 2]]
    assert await nothing_new(party, edited)


async def days(party):
    return [game["ended"][:10] for game in await party.games()]


async def test_an_edited_date_moves_its_game_until_that_is_undone(party):
    rows = [f"2025-06-13,{game}" for game in FIRST]
    await bring_in(party, sheet(*rows))
    edited = sheet(*rows[:2], rows[2].replace("06-13", "06-20"))
    await bring_in(party, edited)
    assert await days(party) == ["2025-06-13", "2025-06-13", "2025-06-20"]
    assert await nothing_new(party, edited)
    await party.run("commissioner unimport", party.boss)
    assert await days(party) == ["2025-06-13"] * 3


@pytest.mark.parametrize("before", ["2024-06-13", ""])
@pytest.mark.parametrize(("answer", "games"), [("corrections", 3), ("other games", 6)])
async def test_a_sheet_with_every_date_changed_is_asked_about(party, before, answer, games):
    await bring_in(party, sheet(*(f"{before},{game}" for game in FIRST)))
    edited = sheet(*(f"2025-06-13,{game}" for game in FIRST))
    await answer_and_import(party, edited, f"They are {answer}")
    assert len(await party.games()) == games
    assert (await days(party)).count("2025-06-13") == 3
    assert await nothing_new(party, edited)


async def test_another_night_with_one_result_in_common_is_not_asked_about(party):
    await bring_in(party, sheet(*(f"2025-06-13,{game}" for game in FIRST)))
    await bring_in(party, sheet(f"2025-06-20,{FIRST[0]}", "2025-06-20,Ida,Hal,7-5"))
    assert len(await party.games()) == 5


async def test_another_undated_season_corrects_nothing(party):
    def season(seed):
        pick = Random(seed).choice
        return sheet(*(f",{pick(['Gus,Hal', 'Hal,Gus'])},7-{pick(range(5))}" for _ in range(40)))

    await bring_in(party, season(1))
    preview = await upload(party, season(2))
    await party.tap(preview, "They are other games", party.boss)
    assert "Import 40 games?" in text_of(preview)


async def test_a_sheet_is_known_again_in_another_time_zone(party):
    data = sheet("2025-06-13 23:30,Gus,Hal,7-3")
    await bring_in(party, data)
    await party.run("commissioner timezone", party.boss, zone="Australia/Sydney")
    assert await nothing_new(party, data)


@pytest.mark.parametrize("name", ["Hal", "Zed"])
async def test_a_sheet_cannot_confirm_a_guess_at_an_erased_name(party, name):
    await bring_in(party, sheet("2025-06-13,Gus,Hal,7-3"))
    await party.tap(await party.run("player erase", party.boss, player="Hal"), "Erase", party.boss)
    assert await nothing_new(party, sheet(f"2025-06-13,Gus,{name},7-3"))


async def test_a_hand_logged_game_that_was_voided_makes_way_for_the_sheets(party):
    await party.log("Gus", "Hal", "7-4", when="2025-06-13")
    await party.run("game void", party.boss, game=1)
    assert not await nothing_new(party, sheet("2025-06-13,Gus,Hal,7-4"))


@pytest.mark.parametrize("change", ["rename", "erase", "erase and return"])
async def test_an_export_adds_nothing_after_a_name_has_changed(party, change):
    await party.log("me", "Gus", by=party.eve)
    await party.log("Hal", "me", "7-1", by=party.eve, when="2025-06-13")
    await bring_in(party, b"winner,loser,score\nEve,Hal,7-2\nGus,Eve,7-2\n")
    before = await export(party)
    if change == "rename":
        await rename(party, party.eve, "Evelyn")
    else:
        await party.tap(await party.run("player erase", party.eve), "Erase", party.eve)
    if change == "erase and return":
        await party.log("me", "Ida", by=party.eve)
    after = await export(party)
    assert after != before
    assert await nothing_new(party, before)
    assert await nothing_new(party, after)


async def test_a_grown_sheets_new_rows_follow_a_rename(party):
    await party.log("me", "Ida", by=party.eve)
    await bring_in(party, sheet("2025-06-13,Eve,Hal,7-4"))
    await rename(party, party.eve, "Evelyn")
    await bring_in(party, sheet("2025-06-13,Eve,Hal,7-4", "2025-06-14,Eve,Hal,7-1"))
    assert [winner for winner, *_ in await results(party)] == ["Evelyn"] * 3


async def test_another_servers_games_of_the_same_day_and_score_are_new(party):
    other = Party(party.env, party.path, "Lawn")
    await bring_in(party, sheet("2025-06-13,Gus,Hal,7-4"))
    await bring_in(other, sheet("2025-06-13,Ida,Jo,7-4"))
    await bring_in(party, await export(other))
    assert len(await party.games()) == 2


async def test_undated_games_keep_their_place_and_export_with_no_date(party):
    await bring_in(party, "dates-start-later.xlsx")
    winners = [winner for winner, *_ in await results(party)]
    assert winners == ["Ann", "Ann", "Bo", "Cy", "Bo", "Cy"]
    csv = await export(party)
    dates = [line[:7] for line in csv.decode().splitlines()[1:]]
    assert dates == ["unknown"] * 3 + ["2025-04"] * 3
    assert await nothing_new(party, csv)
    other = Party(party.env, party.path, "Lawn")
    await bring_in(other, csv)
    assert await export(other) == csv


async def test_a_disputed_game_is_still_on_record(party):
    await party.tap(await party.log("me", party.cy.mention, when="2025-06-13"), "Dispute", party.cy)
    assert await nothing_new(party, sheet("2025-06-13,Ann,Cy,7-3"))


async def test_games_for_fun_are_still_for_fun_in_another_server(party):
    await party.house(rated="off")
    await party.log("Gus", "Hal")
    other = Party(party.env, party.path, "Lawn")
    await bring_in(other, await export(party))
    assert [game["rated"] for game in await other.games()] == [False]


async def test_tonights_players_are_suggested_before_imported_ones(party):
    await party.log("Gus", "Hal")
    await party.wait(60)
    await bring_in(party, sheet("2025-06-13,Ida,Jo,7-3", "2025-06-20,Kit,Jo,7-3"))
    suggested = [choice["value"] for choice in await party.suggest("stats", "player")]
    assert suggested[:5] == ["Gus", "Hal", "Jo", "Kit", "Ida"]


async def test_an_upgrade_leaves_no_hash_of_an_erased_name_and_still_knows_the_row(tmp_path):
    path, guild = tmp_path / "beerdie.db", 1456074443980800020
    path.write_bytes((Path(__file__).parents[1] / "released" / "format3.sqlite").read_bytes())
    fingerprint = bytes.fromhex("810DC019C43E20121E847FDD")
    assert fingerprint in path.read_bytes()
    services, now = Services(path), datetime.now(UTC)
    await services.open(now)
    try:
        data = sheet("2025-06-13,Gus & Hal,Ida & Jo,7-4")
        plan = await services.importing.import_file(guild, data, Hints(), now)
    finally:
        await services.close()
    assert (plan.size, plan.on_record) == (0, 1)
    assert fingerprint not in path.read_bytes()


async def test_an_export_numbers_namesakes_past_a_name_that_has_a_number(party):
    await bring_in(party, sheet("2025-06-13,Bo (2),Bo,7-3"))  # as another server exports them
    await party.log(party.bo.mention, "Gus")
    assert await nothing_new(party, await export(party))
