"""A sheet that was edited in several ways at once counts no game twice, and loses no new one."""

from datetime import date, timedelta

import pytest

from tests.harness import labels, refusal, text_of
from tests.sheets.test_import_export import bring_in, results, upload
from tests.sheets.test_import_recognition import answer_and_import, export, nothing_new, sheet

ROWS = [
    "2025-06-06,Gus & Hal,Ida & Jo,7-3",
    "2025-06-06,Gus & Ida,Hal & Jo,7-1",
    "2025-06-13,Gus & Hal,Ida & Jo,7-5",
    "2025-06-13,Hal & Ida,Gus & Jo,7-2",
    "2025-06-20,Ida & Jo,Gus & Hal,7-0",
    "2025-06-20,Gus & Ida,Hal & Jo,7-4",
]
NEW = "2025-08-01,Gus & Hal,Ida & Jo,8-6"


def shifted(rows, days):
    return [f"{date.fromisoformat(row[:10]) + timedelta(days)}{row[10:]}" for row in rows]


async def on_record(party):
    """As the sheet would have them, sorted."""
    played = zip(await party.games(), await results(party), strict=True)
    return sorted(
        f"{game['ended'][:10]},{won.replace(' ', ' & ')},{lost.replace(' ', ' & ')},{high}-{low}"
        for game, (won, lost, (high, low)) in played
    )


EDITS = {
    "date and score": ["2025-06-07,Gus & Hal,Ida & Jo,7-2", *ROWS[1:]],
    "date and winner": [*ROWS[:5], "2025-06-13,Hal & Jo,Gus & Ida,7-4"],
    "date and a name": [*ROWS[:5], "2025-06-21,Gus & Zed,Hal & Jo,7-4"],
    "score and a name": [*ROWS[:5], "2025-06-20,Gus & Zed,Hal & Jo,7-5"],
    "date and score, and a new game": [*ROWS[:5], "2025-06-27,Gus & Ida,Hal & Jo,7-5", NEW],
    "a week later": shifted(ROWS, 7),
    "a week earlier": shifted(ROWS, -7),
    "a week later, and a new game": [*shifted(ROWS, 7), NEW],
    "a week later, and a score": shifted([*ROWS[:5], ROWS[5].replace("7-4", "7-5")], 7),
    "two nights a week later": [*ROWS[:2], *shifted(ROWS[2:], 7)],
}


@pytest.mark.parametrize("edit", EDITS)
async def test_the_record_comes_to_match_the_edited_sheet(party, edit):
    await bring_in(party, sheet(*ROWS))
    await answer_and_import(party, sheet(*EDITS[edit]), "They are corrections")
    assert await on_record(party) == sorted(EDITS[edit])
    assert await nothing_new(party, sheet(*EDITS[edit]))
    await party.run("commissioner unimport", party.boss)
    assert await on_record(party) == sorted(ROWS)


async def test_the_question_names_the_row_and_the_game_and_a_new_game_is_kept(party):
    await bring_in(party, sheet(*ROWS))
    edited = sheet(*ROWS[1:], NEW)
    assert "row 7 is like game 1, Gus & Hal beat Ida & Jo 7–3" in refusal(
        await upload(party, edited)
    )
    await answer_and_import(party, edited, "They are other games")
    assert await on_record(party) == sorted([*ROWS, NEW])


async def test_a_rematch_is_not_taken_for_a_deleted_row_with_its_result(party):
    await bring_in(party, sheet(*ROWS))
    rematch = shifted(ROWS[:1], 21)
    await answer_and_import(party, sheet(*ROWS[1:], *rematch), "They are other games")
    assert await on_record(party) == sorted([*ROWS, *rematch])


async def test_an_edit_to_the_one_row_that_a_later_import_added(party):
    await bring_in(party, sheet(*ROWS[:5]))
    await bring_in(party, sheet(*ROWS))
    edited = [*ROWS[:5], "2025-06-27,Gus & Ida,Hal & Jo,7-5"]
    await answer_and_import(party, sheet(*edited), "They are corrections")
    assert await on_record(party) == sorted(edited)


async def test_one_night_of_an_import_on_another_date(party):
    await bring_in(party, sheet(*ROWS))
    await answer_and_import(party, sheet(*shifted(ROWS[:2], 1)), "They are corrections")
    assert await on_record(party) == sorted([*shifted(ROWS[:2], 1), *ROWS[2:]])


async def test_a_night_that_was_logged_here_on_another_date(party):
    await party.log("Gus, Hal", "Ida, Jo", "7-3", when="2025-06-06")
    await party.log("Gus, Ida", "Hal, Jo", "7-1", when="2025-06-06")
    screen = await upload(party, sheet(*shifted(ROWS[:2], 7)))
    await party.tap(screen, "They are corrections", party.boss)
    assert labels(screen) == ["Add them anyway", "Cancel"]


async def test_an_edited_export_is_asked_about(party):
    await party.log("Gus", "Hal", "7-3")
    screen = await upload(party, (await export(party)).replace(b"7,3", b"7,4"))
    assert "like game 1" in refusal(screen)


@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS, *shifted(ROWS, 21)],
        ["2025-06-27,Gus & Hal,Ida & Jo,7-4", "2025-06-27,Gus & Ida,Hal & Jo,7-2"],
        [*ROWS[4:], NEW],
    ],
    ids=["the same results again", "a new night alone", "old nights deleted"],
)
async def test_new_games_are_imported_unasked(party, rows):
    await bring_in(party, sheet(*ROWS))
    await bring_in(party, sheet(*rows))
    assert await on_record(party) == sorted({*ROWS, *rows})


async def test_a_voided_game_that_left_the_sheet_swallows_no_new_one(party):
    await bring_in(party, sheet(*ROWS))
    await party.run("game void", party.boss, game=1)
    await bring_in(party, sheet(*ROWS[1:], NEW))
    assert NEW in await on_record(party)


def rescored(score):
    return sheet(ROWS[0].replace("7-3", score), *ROWS[1:])


async def test_an_undone_correction_does_not_come_back_when_a_later_one_is_undone(party):
    for score in ("7-3", "7-4", "7-5"):
        await bring_in(party, rescored(score))
    for which in (2, 3):
        await party.run("commissioner unimport", party.boss, which=which)
    assert await on_record(party) == sorted(ROWS)


async def test_a_games_card_follows_each_correction_and_its_undoing(party):
    await bring_in(party, sheet(*ROWS))
    card = await party.run("game show", game=1)
    for score in ("7-4", "7-5"):
        await bring_in(party, rescored(score))
    assert "7–5" in text_of(card)
    await party.run("commissioner unimport", party.boss)
    assert "7–4" in text_of(card)


async def test_an_edited_row_does_not_put_an_erased_name_back_on_its_game(party):
    await bring_in(party, sheet(*ROWS))
    await party.tap(await party.run("player erase", party.boss, player="Gus"), "Erase", party.boss)
    screen = await upload(party, rescored("7-4"))
    assert labels(screen) == ["Add them anyway", "Cancel"]


@pytest.mark.parametrize("edit", ["date and score", "score and a name", "a week later"])
async def test_rows_edited_back_are_told_from_an_old_copy_by_asking(party, edit):
    await bring_in(party, sheet(*ROWS))
    await answer_and_import(party, sheet(*EDITS[edit]), "They are corrections")
    kept = await party.tap(await upload(party, sheet(*ROWS)), "It is an old copy", party.boss)
    assert "Nothing to import" in text_of(kept)
    await answer_and_import(party, sheet(*ROWS), "It was changed back")
    assert await on_record(party) == sorted(ROWS)
    assert await nothing_new(party, sheet(*ROWS))
    await party.run("commissioner unimport", party.boss)
    assert await on_record(party) == sorted(EDITS[edit])
