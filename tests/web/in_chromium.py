"""The pages in a real browser: pytest tests/web/in_chromium.py

A plain `pytest` leaves this file out, since it needs Chromium and the dev extra.
"""

import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.harness import text_of
from tests.play_demo import PHONE, QUIET
from tests.tournament.steps import begin, pairs
from tests.web.support import eventually

TV = {"width": 1920, "height": 1080}
NOTE_SPEECH = "said = []; speechSynthesis.speak = (speech) => said.push(speech.text)"

expect.set_options(timeout=20_000)


@pytest.fixture
async def browse(site):
    """Opens a link. A script error, a policy breach or a request elsewhere fails the test."""
    faults = []

    async def open_page(link, size):
        page = await browser.new_page(viewport=size)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(link) or faults.append(sent.url))
        await page.add_init_script(NOTE_SPEECH)
        await page.goto(link)
        await expect(page.locator("#page")).to_be_visible()
        return page

    async with async_playwright() as playwright:
        path = shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
        yield open_page
        await browser.close()
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name).first


async def test_a_tv_a_phone_and_the_board_stay_in_step_through_a_restart(site, browse):
    party = site.party
    await party.start()
    watching = await site.watching_link()
    tv, guest = await browse(watching, TV), await browse(watching, PHONE)
    phone = await browse(await site.scoring_link(party.eve), PHONE)

    async def tap(name):
        party.env.backend.advance_clock(6)  # the next toss
        await button(phone, name).click()

    async def all_show(blue, red):
        for page in (tv, guest, phone):
            await expect(page.locator(".score")).to_have_text([str(blue), str(red)])
        await eventually(lambda: f"{blue}–{red}" in text_of(party.board()))

    await button(tv, "Sound off").click()
    await tap("Ann +1")
    await all_show(1, 0)
    party.env.backend.advance_clock(6)
    await party.tap(party.board(), "Cy +1")
    await all_show(1, 1)
    await tap("Dee +1")
    await all_show(1, 2)
    await tap("Undo")
    await all_show(1, 1)
    await tap("Plunk")
    await tap("Bo → Dee")
    await expect(tv.locator("#moment")).to_contain_text("Plunk!")
    await all_show(2, 1)

    await guest.get_by_label("Your name").fill("Rach & Tommy")
    await button(guest, "Join").click()
    await expect(guest.locator("#your-place")).to_have_text("You have next.")
    await expect(tv.locator("#queue")).to_contain_text("Rach & Tommy")

    await party.bot.close()
    for page in (tv, guest, phone):
        await expect(page.locator("#status")).to_contain_text("Connection lost")
    await tap("Bo +1")
    await expect(phone.locator("#note")).to_contain_text("Still trying")
    await site.start_again()
    await all_show(3, 1)
    await expect(tv.locator("#status")).to_be_hidden()

    for score in (4, "bizz", 6, "buzz"):
        await tap("Ann +1")
        await all_show(score, 1)
    await expect(tv.locator("#moment")).to_contain_text("win buzz–1")
    await expect(guest.locator("#your-turn")).to_have_text("You’re up!")
    said = await tv.evaluate("said")
    assert {"1 all.", "Plunk!", "bizz to 1, Ann and Bo."} <= set(said)
    assert said[-2:] == ["Ann and Bo win buzz to 1.", "Rach and Tommy, you’re up."]
    assert not await guest.evaluate("said")

    await tap("Start")
    await all_show(0, 0)
    await expect(guest.locator("#your-place")).to_have_text("You’re playing.")
    assert "Rach & Tommy" in text_of(party.board())
    assert sorted(game["score"] for game in await party.games()) == [[0, 0], [7, 1]]


async def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(site, browse):
    await site.party.start()
    phone, sent = await browse(await site.scoring_link(), PHONE), []

    async def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        site.party.env.backend.advance_clock(2)
        response = await route.fetch()
        await (route.abort() if len(sent) == 1 else route.fulfill(response=response))

    await phone.route("**/play", lose_the_first_answer)
    await button(phone, "Ann +1").click()
    await expect(phone.locator("#note")).to_contain_text("Still trying")
    await expect(phone.locator("#note")).to_be_hidden()
    assert sent[0] == sent[1] and await site.party.score() == [1, 0]


async def test_names_stay_text_and_long_ones_fit(site, browse):
    party, marked_up = site.party, "<img src=x onerror=alert(1)>"
    team = f"{party.member(marked_up).mention}, {'W' * 32}"
    await party.run("game start", team_a=team, team_b="Maximiliana Featherstonehaugh, Zoë")
    await party.run("queue join", players=f"{'M' * 32}, {'N' * 32}")
    watching, scoring = await site.watching_link(), await site.scoring_link()
    for link, size in [(watching, TV), (watching, PHONE), (scoring, PHONE)]:
        page = await browse(link, size)
        await expect(page.locator(".name").first).to_have_text(marked_up)
        assert not await page.locator("img[src=x]").count()
        assert await page.evaluate("document.body.scrollWidth") <= size["width"]


async def test_a_guest_asks_a_rule_and_is_told_when_the_link_has_ended(site, browse):
    party = site.party
    guest = await browse(await site.watching_link(), PHONE)
    await guest.get_by_label("A rules question").fill("it hit the table and nobody caught it")
    await button(guest, "Ask").click()
    await expect(guest.locator("#ruling")).to_contain_text("Commission, Rule")
    asked = await party.tap(await party.run("screen"), "Replace links")
    await party.tap(asked, "Replace the links")
    await expect(guest.locator("#status")).to_contain_text("This link has ended")
    await expect(guest.locator("#page")).to_be_hidden()


async def test_a_guest_in_a_tournament_picks_their_name_and_is_told_when_they_are_up(site, browse):
    await begin(site.party, tables=1)
    guest = await browse(await site.watching_link(), PHONE)
    await button(guest, "Gus").click()
    await expect(guest.locator("#your-place")).to_contain_text("You’re in the tournament")
    await site.party.run("tournament result", match=1, winner="Ann")
    await expect(guest.locator("#your-turn")).to_have_text("You’re up!")
    assert not (await site.watcher()).state["queue"]


async def test_a_leagues_matches_leave_the_queue_on_the_tv(site, browse):
    await begin(site.party, pairs(10), weeks=6)
    await site.party.run("queue join", players="Rach, Tommy")
    tv = await browse(await site.watching_link(), TV)
    await expect(tv.locator("#queue")).to_contain_text("Rach & Tommy")
