"""The preview's questions and menus, and undoing an import."""

from datetime import UTC, datetime

from tests.harness import Party, controls, labels, refusal, text_of
from tests.sheets.test_import_export import CLEAN, bring_in, results, upload


async def pick(party, screen, menu, *columns):
    wanted = [f"{menu}: {column}" for column in columns]
    await party.pick(screen, f"{menu}:", *wanted, by=party.boss)


async def tap(party, screen, *buttons):
    for label in buttons:
        await party.tap(screen, label, party.boss)


async def test_a_guess_is_shown_as_games_and_corrected_from_menus(party):
    sheet = b"p1,p3,p2,p4,x,y\nAnn,Cy,Bo,Dee,7,4\nAnn,Bo,Cy,Dee,6,8\nAnn,Bo,Dee,Cy,7,0\n"
    screen = await upload(party, sheet)
    assert "who plays with whom" in refusal(screen)
    assert "Import" not in labels(screen)
    assert "Ann & Cy beat Bo & Dee 7–4" in text_of(screen)
    await pick(party, screen, "First side", '"p1"', '"p2"')
    assert "on both sides" in text_of(screen)
    assert controls(screen)[4]["disabled"]
    await pick(party, screen, "Second side", '"p3"', '"p4"')
    assert "Ann & Bo beat Cy & Dee 7–4" in text_of(screen)
    await tap(party, screen, "That's right", "Import")
    assert await results(party) == CLEAN


async def test_a_preview_that_was_sure_can_be_corrected_too(party):
    screen = await upload(
        party, b"Home,Away,Score,Typed,Played\nGus,Hal,4-7,2025-06-01,2025-05-03\n"
    )
    await tap(party, screen, "Fix columns", "Swap scores", "Dates")
    await pick(party, screen, "Date")
    await tap(party, screen, "That's right", "Import")
    assert await results(party) == [("Gus", "Hal", [7, 4])]
    assert (await party.game())["ended"].startswith("2026-01-01")


async def test_who_won_is_picked_for_a_sheet_with_no_headings(party):
    screen = await upload(party, b"Gus,Hal\nHal,Ida\nGus,Ida\n")
    assert "who won" in refusal(screen)
    assert "Gus beat Hal" in text_of(screen)
    await pick(party, screen, "Who won", "always the second side")
    await tap(party, screen, "That's right", "Import")
    assert (await results(party))[0] == ("Hal", "Gus", None)


async def test_a_new_pick_of_who_won_replaces_the_one_still_ticked(party):
    screen = await upload(party, b"Home,Away,Notes\nGus,Hal,Hal\nHal,Ida,Hal\n")
    await pick(party, screen, "Who won", "always the first side")
    await pick(party, screen, "Who won", "always the first side", "always the second side")
    assert "Hal beat Gus" in text_of(screen)
    assert "Ida beat Hal" in text_of(screen)
    await pick(party, screen, "Who won", "always the second side", '"Notes"')
    await tap(party, screen, "That's right", "Import")
    assert await results(party) == [("Hal", "Gus", None), ("Hal", "Ida", None)]


async def test_columns_are_picked_from_nothing_in_a_wide_sheet(party):
    header = ",".join([f"stat {n}" for n in range(40)] + ["mvp", "ref", "note"])
    screen = await upload(party, f"{header}\n{'1,' * 40}Gus,Hal,7-4\n".encode())
    assert "no games" in refusal(screen)
    await tap(party, screen, "Fix columns")
    for menu, column in {"First side": "mvp", "Second side": "ref", "Score": "note"}.items():
        await pick(party, screen, menu, f'"{column}"')
    await tap(party, screen, "That's right", "Import")
    assert await results(party) == [("Gus", "Hal", [7, 4])]


async def test_the_winners_score_is_picked_from_a_menu(party):
    screen = await upload(party, "one-score.csv")
    await party.pick(screen, "Pick one", "The winners had 7", by=party.boss)
    await tap(party, screen, "Import")
    assert [score for *_, score in await results(party)] == [[7, 4], [7, 5]]


async def test_a_preview_says_why_it_has_closed(party):
    expired = await upload(party, "clean.csv")
    await party.wait(16 * 60)
    assert party.bot.services.importing._previews == {}
    assert "is closed" in refusal(await party.tap(expired, "Import", party.boss))
    lost = await upload(party, "clean.csv")
    await party.restart()
    for label in ("Import", "Fix columns"):
        assert "restarted" in refusal(await party.tap(lost, label, party.boss))
    assert await party.games() == []


async def test_one_servers_previews_never_close_anothers(party):
    mine, other = await upload(party, "clean.csv"), Party(party.env, party.path, "Lawn")
    for _ in range(9):
        await upload(other, "singles.txt")
    await tap(party, mine, "Import")
    assert await results(party) == CLEAN
    assert await other.games() == []


async def test_dates_are_in_the_servers_time_zone(party):
    await party.run("commissioner timezone", party.boss, zone="Australia/Sydney")
    await bring_in(party, b"date,winner,loser\n2025-06-13 21:00,Gus,Hal\n2025-06-14,Hal,Gus\n")
    assert [datetime.fromisoformat(game["ended"]) for game in await party.games()] == [
        datetime(2025, 6, 13, 11, tzinfo=UTC),
        datetime(2025, 6, 14, 2, tzinfo=UTC),
    ]


async def two_settled_imports(party):
    await bring_in(party, "clean.csv")
    await bring_in(party, "singles.txt")
    await party.wait(2 * 3600)


async def test_yes_to_two_unimports_undoes_only_the_one_that_both_named(party):
    await two_settled_imports(party)
    questions = [await party.run("commissioner unimport", party.boss) for _ in range(2)]
    assert all("import 2 (2 games" in refusal(question) for question in questions)
    for question in questions:
        await tap(party, question, "Yes")
    assert await results(party) == CLEAN


async def test_a_yes_never_undoes_an_import_made_since(party):
    await two_settled_imports(party)
    question = await party.run("commissioner unimport", party.boss)
    await bring_in(party, b"winner,loser\nGus,Hal\n")
    await tap(party, question, "Yes")
    assert len(await party.games()) == 6


async def test_an_import_is_undone_by_its_number_with_no_suggestion(party):
    await two_settled_imports(party)
    assert "(import 2)" in text_of(party.last("imported"))
    listing = refusal(await party.run("commissioner unimport", party.boss, which=0))
    assert "1 (3 games, 1 Jan 2026)" in listing
    assert "2 (2 games" in listing
    await tap(party, await party.run("commissioner unimport", party.boss, which=1), "Yes")
    assert len(await party.games()) == 2


async def test_guests_go_with_the_last_import_that_had_them(party):
    await bring_in(party, b"winner,loser\nGus,Hal\n")
    await bring_in(party, b"winner,loser\nGus,Hal\nHal,Gus\n")
    for which in (1, 2):
        await party.run("commissioner unimport", party.boss, which=which)
    assert await party.suggest("stats", "player", "Gus") == []
