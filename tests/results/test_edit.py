"""Edit mends any result, and every card of a result follows it."""

import pytest

from tests.harness import labels, refusal, text_of


async def edit(party, card, *steps, by=None):
    menu = reply = await party.tap(card, "Edit", by)
    for label in steps:
        reply = await party.tap(menu, label, by)
    return menu, reply


@pytest.mark.parametrize(
    ("steps", "typed", "becomes"),
    [
        (["Score"], "7-5", "Ann & Bo beat Gus & Hal 7–5"),
        (["Score"], "5-7", "Gus & Hal beat Ann & Bo 7–5"),
        (["Who played", "Change winners"], "me and Ida", "Ann & Ida beat Gus & Hal 7–3"),
        (["Who played", "Change losers"], "Gus, Cy", "Ann & Bo beat Gus & Cy 7–3"),
        (["Who played", "Gus & Hal won"], None, "Gus & Hal beat Ann & Bo 7–3"),
        (["Void"], None, "Void: Ann & Bo beat Gus & Hal 7–3"),
    ],
)
async def test_edit_changes_a_result_and_its_old_card_follows(party, steps, typed, becomes):
    logged = await party.log("Ann, Bo", "Gus, Hal")
    await party.restart()
    _, last_step = await edit(party, logged, *steps)
    if typed:
        await party.fill(last_step, typed)
    assert becomes in text_of(party.last())
    assert becomes in text_of(logged)
    assert "Undo" not in labels(logged)
    await party.tap(party.last(), "Undo")
    assert "**Ann & Bo beat Gus & Hal 7–3**" in text_of(logged)


@pytest.mark.parametrize(
    ("ended", "label", "filled", "becomes"),
    [
        ("7-3", "Ann & Bo first, then Cy & Dee", "7-3", [7, 5]),
        ("2-7", "Cy & Dee first, then Ann & Bo", "7-2", [5, 7]),
    ],
)
async def test_the_score_form_names_the_sides_and_holds_the_score(
    party, ended, label, filled, becomes
):
    await party.start()
    await party.run("game score", score=ended)
    _, form = await edit(party, await party.run("game show"), "Score")
    (shown,) = form.modal["components"]
    assert shown["label"] == label
    assert shown["component"]["value"] == filled
    await party.fill(form, "7-5")
    assert await party.score() == becomes


async def test_edit_changes_the_day(party):
    _, form = await edit(party, await party.log("me", "Gus"), "Day")
    await party.fill(form, "2025-06-13")
    assert (await party.game())["ended"].startswith("2025-06-13")


async def test_a_bad_score_in_the_form_changes_nothing(party):
    _, form = await edit(party, await party.log("me", "Gus"), "Score")
    assert "isn't a score" in refusal(await party.fill(form, "lots"))
    assert await party.score() == [7, 3]


async def test_edit_is_not_for_an_onlooker(party):
    menu, _ = await edit(party, await party.log("me", "Gus"), by=party.eve)
    assert "didn't play" in refusal(menu)


@pytest.mark.parametrize(("ruling", "winner"), [("Change it", 1), ("It stands", 0)])
async def test_a_losers_edit_becomes_a_dispute_that_carries_what_they_say(party, ruling, winner):
    logged = await party.log("me", party.cy.mention)
    await edit(party, logged, "Who played", "Cy won", "Dispute it", by=party.cy)
    card = party.last("Cy disputed")
    assert "Cy says: Cy beat Ann 7–3" in text_of(card)
    assert (await party.game())["winner"] == 0
    await party.tap(card, ruling, party.boss)
    game = await party.game()
    assert (game["status"], game["winner"]) == ("finished", winner)


async def test_an_edit_after_a_day_becomes_a_dispute(party):
    logged = await party.log("me", "Gus")
    await party.wait(2 * 86_400)
    await edit(party, logged, "Void", "Dispute it")
    assert (await party.game())["disputed"]


async def test_a_dispute_and_its_ruling_reach_every_card(party):
    logged = await party.log("me", party.cy.mention)
    shown = await party.run("game show", where=party.general)
    await party.tap(logged, "Dispute", party.cy)
    dispute = party.last()
    for card in (logged, shown):
        assert "1516" not in text_of(card)
        assert "It stands" in labels(card)
    await party.tap(shown, "It stands", party.boss)
    for card in (logged, shown, dispute):
        assert "1516" in text_of(card)
        assert labels(card) == ["Edit", "Why?"]


async def test_a_deleted_card_does_not_stop_the_others(party):
    logged = await party.log("me", "Gus")
    shown = await party.run("game show")
    await logged.response.message.delete()
    await party.run("game void", game=1)
    assert "Void" in text_of(shown)


async def test_a_game_is_suggested_by_name_and_taken_by_number_or_label(party):
    await party.log("me", "Gus")
    await party.log("me", "Hal")
    (suggested,) = await party.suggest("game show", "game", "gus")
    for typed in (suggested["value"], suggested["name"], "#1"):
        assert "Ann beat Gus" in text_of(await party.run("game show", game=typed))
    assert "isn't a game's number" in refusal(await party.run("game void", game="Gus"))


@pytest.mark.parametrize(
    ("step", "typed"), [("Change winners", "Ann & Cy"), ("Change losers", "Bo & Dee")]
)
async def test_players_trade_places_when_one_is_moved_to_the_other_team(party, step, typed):
    card = await party.log("Ann, Bo", "Cy, Dee", "7-4")
    await party.fill((await edit(party, card, "Who played", step))[1], typed)
    assert "### Ann & Cy beat Bo & Dee 7–4" in text_of(party.last("fixed"))
