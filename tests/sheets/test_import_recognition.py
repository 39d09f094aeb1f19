"""Games that are on record already are left out, however they got there."""

import pytest

from bot.sheets.logic.reader import read_sheet
from bot.sheets.recognition import fingerprints
from tests.harness import Party, refusal, text_of
from tests.sheets.test_import_export import SHEETS, bring_in, download, results, upload


def sheet(*rows):
    return "\n".join(["date,winners,losers,score", *rows]).encode()


async def nothing_new(party, data):
    return "Nothing to import" in refusal(await upload(party, data))


async def rename(party, member, nick):
    party.env.backend.edit_member(party.guild.id, member.id, {"nick": nick})
    await party.run("player dry", member)


async def export(party):
    return await download(await party.run("export"))


async def test_a_game_logged_by_hand_stands_for_one_row_of_its_day(party):
    await party.log("Gus, Hal", "Ida, Jo", "7-4", when="2025-06-13")
    same = "Hal & Gus,Ida & Jo,7-4"
    preview = await upload(party, sheet(f"2025-06-12,{same}", *[f"2025-06-13,{same}"] * 2))
    assert "Import 2 games?" in text_of(preview) and "on record (row 3)" in text_of(preview)


async def test_a_board_game_after_midnight_is_on_the_sheets_night_before(party):
    await party.start()  # the simulator's clock is just past midnight on 1 January
    await party.run("game score", score="7-2")
    assert await nothing_new(party, sheet("2025-12-31,Ann & Bo,Cy & Dee,7-2"))
    assert not await nothing_new(party, sheet("2025-12-31,Ann & Bo,Cy & Dee,7-3"))
    assert not await nothing_new(party, sheet("2025-12-31,Cy & Dee,Ann & Bo,7-2"))


async def test_the_score_or_the_date_may_be_missing_on_either_side(party):
    await party.log("Gus", "Hal", None, when="2025-06-13")
    await party.log("Hal", "Gus", "7-1", when="2025-06-13")
    await bring_in(party, b"winner,loser,score\nIda,Jo,7-2\n")
    rows = ("2025-06-13,Gus,Hal,7-4", "2025-06-13,Hal,Gus,", "2025-06-14,Ida,Jo,7-2")
    assert await nothing_new(party, sheet(*rows))
    assert await nothing_new(party, b"winner,loser,score\nHal,Gus,7-1\n")


async def test_a_lookalike_can_be_added_anyway_but_only_once(party):
    await party.log("Gus", "Hal", "7-4")
    data = b"winner,loser,score\nGus,Hal,7-4\n"
    preview = await upload(party, data)
    await party.tap(preview, "Add them anyway", party.boss)
    await party.tap(preview, "Import", party.boss)
    assert len(await party.games()) == 2 and await nothing_new(party, data)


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
    assert after != before and await nothing_new(party, before) and await nothing_new(party, after)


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
    assert dates == ["unknown"] * 3 + ["2025-04"] * 3 and await nothing_new(party, csv)
    other = Party(party.env, party.path, "Lawn")
    await bring_in(other, csv)
    assert await export(other) == csv


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("header-on-row-2.xlsx", "49d6d04b0925151375c79a40"),
        ("no-header.csv", "e8ffc4fd41b60f5b7c1509f2"),
        ("extra-numbers.csv", "1217604482e33fbb5d0b4866"),
        ("dates-start-later.xlsx", "306d1f58e240ec65957e5b12"),
    ],
)
def test_rows_have_the_fingerprints_that_the_first_release_stored(name, first):
    assert fingerprints(read_sheet((SHEETS / name).read_bytes()).games)[0].hex() == first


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
