from bot.game.rules import POINTS_RULES, RULES
from tests.harness import controls, labels, refusal, text_of


async def open_from_board(party, by=None):
    return (await party.tap(await party.tap(party.board(), "More", by), "Rules", by)).response


async def open_for_channel(party, by=None):
    return (await party.tap(await party.run("house show"), "Change rules", by)).response


def notices(party):
    return [m for m in party.messages() if any(label.startswith("Undo") for label in labels(m))]


async def test_a_preset_is_two_taps_from_a_new_board(party):
    board = await party.start()
    screen = await party.tap(await open_from_board(party), "Dye")
    assert "Dye rules" in text_of(board)
    assert labels(screen) == ["Change more"]
    assert (await party.game())["rules"]["order"] == "pairs"
    assert "Dye rules" in text_of(await party.run("house show"))


async def test_every_rule_is_on_the_screen(party):
    menus = [c for c in controls(await open_for_channel(party)) if "rule-menu" in c["custom_id"]]
    assert [option["value"] for menu in menus for option in menu["options"]] == [
        rule
        for rule in RULES
        if rule not in POINTS_RULES  # those two are under their plays
    ]


async def test_a_play_is_added_and_shaped_without_a_command(party):
    screen = await open_for_channel(party)
    await party.fill(await party.pick(screen, "Add your own", "Add a play"), "Header")
    await party.pick(screen, "Points", "2 points to the defenders")
    await party.pick(screen, "Who drinks", "Who drinks: the thrower")
    await party.pick(screen, "How much", "The whole cup")
    await party.pick(screen, "Turn", "Toss again · can't win")
    menus = [control["options"] for control in controls(screen) if "options" in control]
    assert [option["label"] for menu in menus for option in menu if option["default"]] == [
        "2 points to the defenders",
        "Toss again · can't win",
        "Who drinks: the thrower",
        "The whole cup",
    ]
    header = (
        "**Header**: 2 points to the defenders, can't win, toss again, the thrower finishes "
        "their cup"
    )
    (notice,) = notices(party)
    assert text_of(screen) == header
    assert text_of(notice) == f"Ann added a play for this channel. {header}"
    await party.tap(screen, "Remove")
    assert "Header" not in text_of(screen)


async def test_a_play_that_is_edited_back_is_the_books_again(party):
    screen = await open_for_channel(party)
    await party.pick(screen, "Change a play", "Point")
    await party.pick(screen, "Turn", "Toss again")
    assert "Reset" in labels(screen)
    await party.pick(screen, "Turn", "The die passes")
    assert "Reset" not in labels(screen)


async def test_one_sitting_has_one_notice_and_one_undo(party):
    await party.start()
    before, screen = (await party.game())["rules"], await open_from_board(party)
    await party.tap(await party.tap(screen, "Dye"), "Change more")
    await party.pick(screen, "Drinks", "finish-every")
    await party.tap(screen, "4")
    await party.pick(screen, "Scoring", "target")
    await party.fill(await party.tap(screen, "Other"), "13")
    notice = party.last("Ann made changes for this game and channel")
    assert text_of(notice).count("\n- ") == 3
    assert len(party.messages()) == 2
    assert (await party.game())["rules"]["target"] == 13
    await party.tap(notice, "Undo all", party.boss)
    assert (await party.game())["rules"] == before
    assert "Commission rules" in text_of(party.board())
    assert "house rule" not in text_of(await party.run("house show"))


async def test_another_person_a_pause_or_an_undo_starts_a_new_notice(party):
    anns, bos = await open_for_channel(party), await open_for_channel(party, party.bo)
    await party.tap(anns, "Dye")
    await party.tap(bos, "Snappa", party.bo)
    await party.wait(301)
    await party.tap(bos, "Backyard", party.bo)
    await party.tap(notices(party)[-1], "Undo")
    await party.tap(bos, "Commission", party.bo)
    assert [text_of(notice).split("**")[1] for notice in notices(party)] == [
        "Dye",
        "Snappa",
        "Commission",
    ]


async def test_after_the_first_play_the_games_rules_stay(party):
    await party.start()
    screen = await open_from_board(party)
    await party.tap(await party.tap(screen, "Dye"), "Change more")
    await party.run("play", what="point", player="Ann")
    assert "set now" in refusal(await party.tap(screen, "Snappa"))
    notice = party.last("set the rules")
    await party.tap(notice, "Undo")
    assert "keeps the rules it began with" in text_of(notice)
    assert (await party.game())["rules"]["target"] == 11


async def test_a_preset_on_the_board_keeps_who_may_score(party):
    await party.start(scorers="players")
    await party.tap(await open_from_board(party, party.boss), "Backyard", party.boss)
    assert (await party.game())["rules"]["scorers"] == "players"
    assert "keep score" in text_of(await open_from_board(party, party.eve))
