"""Keeping score on the page, in step with Discord and through faults."""

from cogs.kit import redraws
from tests.harness import text_of
from tests.screen.support import choice, discord_down, eventually, labels_in, queue


async def test_each_front_end_shows_the_others_taps(site):
    party = site.party
    phone, tv, board = await site.scorer(party.eve), await site.watcher(), await party.start()
    await phone.shows(0, 0)
    await phone.tap("Ann +1")
    await tv.shows(1, 0)
    await party.env.settle()
    assert "1–0" in text_of(board)
    await party.wait(20)
    await party.tap(board, "Cy +1")
    await phone.shows(1, 1)
    assert "Point: Cy" in (await phone.tap("Undo"))["note"]
    await party.env.settle()
    assert "1–0" in text_of(board)
    assert "Eve took back" in text_of(board)


async def test_menus_about_this_toss_come_with_the_keypad(site):
    await site.party.start()
    phone = await site.scorer()
    await phone.tap(choice(phone.key("Plunk")["opens"], "Bo"))
    await phone.shows(1, 0)
    await phone.tap(choice(choice(phone.key("More")["opens"], "Out of turn")["opens"], "Cy"))
    await phone.until(lambda state: state["tables"][0]["last"]["text"] == "Out of turn: Cy")


async def test_a_game_between_any_four_names_ends_on_any_score(site):
    await site.party.start("result")
    phone = await site.scorer()
    await phone.tap("Cy & Dee won", "3")
    await phone.shows(3, "buzz")
    await phone.tap((await phone.tap("New game"))["form"], text="Gus & Hal v Ida & Jo")
    await phone.shows(None, None)
    await phone.tap((await phone.tap("Gus & Hal won", "Other score"))["form"], text="25-23")
    await phone.until(lambda state: state["tables"][0]["phase"] == "over")
    assert sorted(game["score"] for game in await site.party.games()) == [[3, 7], [25, 23]]


async def test_an_earlier_play_is_fixed_from_the_page(site):
    await site.party.start()
    phone = await site.scorer()
    for label in ("Ann +1", "Bo +1"):
        await phone.tap(label)
    await phone.tap("More", "Fix a play", "Point: Ann (play 1)", "By Cy")
    assert await site.party.score() == [1, 1]


async def test_the_next_game_starts_from_the_page_and_gets_a_board(site):
    party = site.party
    await party.start()
    for pair in ("Rach, Tommy", "Sully, Fitz"):
        await party.run("queue join", players=pair)
    await party.run("game score", score="7-1")
    phone = await site.scorer()
    await phone.tap("Skip Rach & Tommy")
    await phone.until(lambda _: phone.key("Start")["hint"] == "Ann & Bo v Sully & Fitz")
    await phone.tap("Queue", "Cy & Dee again")
    start = phone.key("Start")
    assert [(await phone.tap(start))["status"] for _ in range(2)] == [200, 409]
    await phone.shows(0, 0)
    await party.env.settle()
    assert "Sully & Fitz" in text_of(party.board())
    assert queue(phone.state) == [["Rach", "Tommy"], ["Cy", "Dee"]]
    await phone.tap("More", "End game", "Throw away")
    await phone.until(lambda state: state["tables"][0]["phase"] == "free")
    assert phone.key("Start")["hint"] == "Ann & Bo v Sully & Fitz"


async def test_an_idle_game_is_woken_first(site):
    await site.party.start()
    await site.party.wait(3700)
    phone = await site.scorer()
    assert phone.state["tables"][0]["phase"] == "paused"
    await phone.tap("Keep playing")
    await phone.until(lambda state: state["tables"][0]["phase"] == "live")


async def test_a_tap_sent_again_counts_once_even_after_a_restart_and_other_plays(site):
    party = site.party
    board, phone = await party.start(), await site.scorer()
    point = phone.key("Ann +1")
    await phone.tap(point, number=7)
    await party.wait(20)
    await party.tap(board, "Cy +1", party.cy)
    await site.restart()
    assert await phone.tap(point, number=7, age=21_000) == {"status": 200}
    assert await party.score() == [1, 1]


async def test_taps_that_waited_count_in_order_with_no_question(site):
    await site.party.start()
    phone = await site.scorer()
    await site.party.wait(60)
    for age, label in zip((50, 40, 30, 20), ("Ann +1", "Ann +1", "Cy +1", "Undo"), strict=True):
        assert "choices" not in await phone.tap(label, age=age * 1000)
        await site.restart()
    assert await site.party.score() == [2, 0]


async def test_tosses_that_waited_each_go_to_whoever_was_up(site):
    await site.party.start("tosses")
    phone = await site.scorer()
    ahead = phone.keypad()["ahead"]
    assert {"Catch Ann", "Catch Dee"} <= set(labels_in(ahead))
    assert "opens" not in choice(ahead, "Plunk")
    for label in ("Point", "Catch Ann", "Catch Dee", "Point", "Miss"):
        assert "note" in await phone.tap(choice(ahead, label), age=9000)
    await phone.tap(choice(ahead, "Plunk"), "Bo", age=9000)
    assert await site.party.score() == [1, 2]


async def test_a_tap_made_in_time_is_not_refused_for_arriving_late(site):
    await site.party.start()
    phone = await site.scorer()
    await site.party.wait(2 * 3600)
    await phone.tap("Ann +1", age=(2 * 3600 - 60) * 1000)
    assert await site.party.score() == [1, 0]


async def test_each_tap_that_waited_is_asked_about_if_the_game_moved_on(site):
    party = site.party
    board, phone = await party.start(), await site.scorer(party.ann)
    await party.tap(board, "Cy +1", party.ann)  # the same scorer, in Discord
    await party.wait(30)
    asked = await phone.tap("Ann +1", age=20_000)
    assert asked["text"].startswith("Meanwhile Ann logged Point: Cy. The score is 0–1.")
    assert await party.score() == [0, 1]
    await phone.tap("Ann +1", "Count it", age=20_000)
    assert "Point: Cy" in (await phone.tap("Bo +1", age=10_000))["text"]
    assert await party.score() == [1, 1]


async def test_two_scorers_of_one_toss_are_asked_as_in_discord(site):
    party = site.party
    board, phone = await party.start(), await site.scorer(party.bo)
    await party.tap(board, "Cy +1")
    assert "Ann just logged Point: Cy" in (await phone.tap("Cy +1"))["text"]
    assert await party.score() == [0, 1]
    await phone.tap("Cy +1", "It happened again: log it")
    assert await party.score() == [0, 2]


async def test_quick_taps_are_gathered_into_few_edits(site, monkeypatch):
    party = site.party
    board, phone = await party.start(target=21), await site.scorer()
    monkeypatch.setattr(redraws, "PAUSE_SECONDS", 120)  # so that only `wait` ends it
    before = len(party.env.http_requests)
    for scored, name in enumerate(["Ann", "Bo"] * 2, start=1):
        await phone.tap(f"{name} +1")
        await phone.shows(scored, 0)
    await party.wait(120)
    assert "4–0" in text_of(board)
    assert len(party.env.http_requests) - before == 2


async def test_scoring_carries_on_while_discord_is_down(site):
    party = site.party
    old_board = await party.start()
    await party.run("queue join", players="Rach, Tommy")
    await party.run("game score", score="6-1")
    phone = await site.scorer()
    with discord_down():
        await phone.tap("Ann +1")
        await phone.shows("buzz", 1)
        await phone.tap("Start")
        await phone.shows(0, 0)
        await phone.tap("Rach +1")
        await phone.shows(0, 1)
    assert "6–1" in text_of(old_board)
    await eventually(lambda: "win" in text_of(old_board) and "0–1" in text_of(party.board()))


async def test_a_board_left_behind_by_a_restart_catches_up(site):
    party = site.party
    board, phone = await party.start(), await site.scorer()
    with discord_down():
        await phone.tap("Ann +1")
        await party.bot.close()
    assert "0–0" in text_of(board)
    await site.start_again()
    await party.env.settle()
    assert "1–0" in text_of(board)
    await (await site.open(phone.link)).shows(1, 0)
