"""The pages in a real browser: pytest tests/screen/in_chromium.py

A plain `pytest` leaves this file out, since it needs Chromium and the dev extra.
"""

import asyncio
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bot.web import limits
from tests.harness import text_of
from tests.play_demo import PHONE, QUIET
from tests.screen.support import eventually
from tests.tournament.steps import begin, pairs

TV = {"width": 1920, "height": 1080}
NOTE_SPEECH = "said = []; speechSynthesis.speak = (speech) => said.push(speech.text)"
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
CUT_OR_BROKEN = """() => [...document.querySelectorAll(".shrinks, .fit")]
  .filter((box) => box.offsetParent && box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.textContent)"""

expect.set_options(timeout=20_000)


@pytest.fixture
async def browse(site):
    """Opens a link. A script error, a policy breach or a request elsewhere fails the test."""
    faults = []

    async def open_page(link, size):
        page = await (await browser.new_context(viewport=size)).new_page()
        page.on("pageerror", open_page.on_error)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(link) or faults.append(sent.url))
        await page.add_init_script(NOTE_SPEECH)
        await page.goto(link)
        await expect(page.locator("#page")).to_be_visible()
        return page

    open_page.on_error = lambda error: faults.append(error)
    async with async_playwright() as playwright:
        path = shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
        yield open_page
        await browser.close()
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name).first


async def pick(page, name):
    await page.locator("#sheet").get_by_role("button", name=name, exact=True).click()


async def shows(page, *score):
    await expect(page.locator(".score")).to_have_text([str(points) for points in score])


class Wire:
    """A relay on loopback between a phone and the site, which can be cut."""

    def __init__(self, site):
        self.site, self.is_cut, self.writers = site, False, []

    async def carry(self, reader, writer):
        if self.is_cut:
            writer.transport.abort()
            return
        answers, upstream = await self.site.connect()
        self.writers += [writer, upstream]
        await asyncio.gather(copy(reader, upstream), copy(answers, writer), return_exceptions=True)

    def cut(self):
        self.is_cut = True
        for writer in self.writers:
            writer.transport.abort()


async def copy(reader, writer):
    while data := await reader.read(2**16):
        writer.write(data)
    writer.close()


@pytest.fixture
async def wire(site):
    wire = Wire(site)
    async with await asyncio.start_server(wire.carry, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        wire.link = (await site.scoring_link()).replace(site.address, address)
        yield wire
        wire.cut()


async def test_a_tv_a_phone_and_the_board_stay_in_step_through_a_restart(site, browse):
    party = site.party
    await party.start()
    watching = await site.watching_link()
    tv, guest = await browse(watching, TV), await browse(watching, PHONE)
    phone = await browse(await site.scoring_link(party.eve), PHONE)

    async def tap(name):
        party.env.backend.advance_clock(6)  # the next toss
        await asyncio.sleep(1)  # or it could be a double tap
        await button(phone, name).click()

    async def all_show(blue, red):
        for page in (tv, guest, phone):
            await shows(page, blue, red)
        final = {"buzz": 7}.get(blue, blue)  # a result is given in digits
        await eventually(lambda: f"{final}–{red}" in text_of(party.board()))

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
    await pick(phone, "Bo")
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
    await expect(phone.locator("#waiting")).to_contain_text("1 waiting")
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


async def test_taps_in_a_40_second_cut_wait_through_a_reload_and_each_count_once(
    site, browse, wire
):
    await site.party.start()
    phone = await browse(wire.link, PHONE)
    await eventually_kept(phone)
    wire.cut()
    the_cut = asyncio.create_task(asyncio.sleep(40))
    for name in ("Ann +1", "Cy +1", "Bo +1", "Dee +1", "Undo", "Plunk"):
        await button(phone, name).click()
    await pick(phone, "Ann")
    await phone.reload()
    await button(phone, "Ann +1").dblclick()
    waiting = ["Ann +1", "Cy +1", "Bo +1", "Dee +1", "Undo", "Plunk: Ann", "Ann +1"]
    await expect(phone.locator("#waiting li")).to_have_text(["7 waiting", *waiting])
    await the_cut
    await site.party.wait(40)
    assert await site.party.score() == [0, 0]
    wire.is_cut = False
    await phone.reload()
    await expect(phone.locator("#waiting")).to_be_hidden()
    await shows(phone, 4, 1)
    assert await site.party.score() == [4, 1]


async def eventually_kept(page):
    async with asyncio.timeout(20):
        while not await page.evaluate("caches.match(location.href).then(Boolean)"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    await page.evaluate("navigator.serviceWorker.ready.then(Boolean)")


async def test_a_scorer_is_asked_if_the_game_moved_on_during_a_cut(site, browse, wire):
    party = site.party
    board, phone = await party.start(), await browse(wire.link, PHONE)
    wire.cut()
    for name in ("Cy +1", "Bo +1"):
        await button(phone, name).click()
    await party.tap(board, "Cy +1", party.cy)
    await asyncio.sleep(3)
    await party.wait(30)
    wire.is_cut = False
    await expect(phone.locator("#sheet")).to_contain_text("You tapped “Cy +1”")
    await expect(phone.locator("#sheet")).to_contain_text("Cy logged Point: Cy")
    await pick(phone, "Leave it out")
    await expect(phone.locator("#sheet")).to_contain_text("You tapped “Bo +1”")
    await pick(phone, "Count it")
    await shows(phone, 1, 1)


async def test_tosses_are_kept_through_a_cut(site, browse, wire):
    await site.party.start("tosses")
    phone = await browse(wire.link, PHONE)
    wire.cut()
    for name in ("Point", "Catch Ann", "Catch Dee", "Point", "Miss", "Plunk"):
        await button(phone, name).click(delay=1000)
    wire.is_cut = False
    await expect(phone.locator("#sheet")).to_contain_text("Whose cup?")
    await pick(phone, "Bo")
    await shows(phone, 1, 2)


async def test_a_double_tap_whose_answer_is_lost_counts_once(site, browse):
    await site.party.start()
    phone, sent = await browse(await site.scoring_link(), PHONE), []

    async def lose_the_first_answer(route):
        sent.append(route.request.post_data_json["number"])
        site.party.env.backend.advance_clock(2)
        response = await route.fetch()
        await (route.abort() if len(sent) == 1 else route.fulfill(response=response))

    await phone.context.route("**/tap", lose_the_first_answer)
    await button(phone, "Ann +1").dblclick()
    await eventually(lambda: len(sent) > 1)
    await expect(phone.locator("#waiting")).to_be_hidden()
    assert sent == [1, 1]
    assert await site.party.score() == [1, 0]


async def test_a_note_leaves_the_score_in_sight_and_escape_closes_a_sheet(site, browse):
    await site.party.start()
    phone = await browse(await site.scoring_link(), PHONE)
    await button(phone, "Plunk").click()
    await pick(phone, "Ann")
    await expect(phone.locator("#note button")).to_have_count(2)
    note, score = [await phone.locator(part).bounding_box() for part in ("#note", "#tables")]
    assert note["y"] >= score["y"] + score["height"]
    await button(phone, "More").click()
    await expect(phone.locator("#sheet")).to_be_visible()
    await phone.keyboard.press("Escape")
    await expect(phone.locator("#sheet")).to_be_hidden()


async def test_the_keypad_says_when_its_table_closes(site, browse):
    party, thread = site.party, await site.thread("Table 2")
    await party.start(where=thread)
    await party.run("game score", where=thread, score="7-1")
    phone = await browse(await site.scoring_link(), PHONE)
    await party.wait(3600)
    await party.run("game start", team_a="Gus", team_b="Hal")
    await expect(phone.locator("#tables")).to_have_text("Table 2 has closed")
    await expect(phone.locator("#keypad button")).to_have_count(0)
    await button(phone, "Table 1").click()
    await expect(button(phone, "Gus +1")).to_be_visible()


async def test_a_hidden_page_gives_up_its_connection(site, browse, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WATCHING_PAGES", 1)
    link = await site.watching_link()
    tv = await browse(link, TV)
    assert await site.status(f"{link}/events", "HEAD") == 503
    await tv.evaluate(SET_HIDDEN, True)
    await site.party.start()
    assert await site.status(f"{link}/events", "HEAD") == 200
    await tv.evaluate(SET_HIDDEN, False)
    await shows(tv, 0, 0)


async def test_an_older_browser_is_told_so(site, browse):
    tv = await browse(await site.watching_link(), TV)
    await tv.route(
        "**/board.js", lambda route: route.fulfill(body="?", content_type="text/javascript")
    )
    tv.remove_listener("pageerror", browse.on_error)
    await tv.reload()
    await expect(tv.locator("#status")).to_contain_text("This browser is too old")


async def test_a_second_mike_takes_an_initial_and_a_partner_and_they_stay_a_pair(site, browse):
    await site.party.start()
    await site.party.run("queue join", players="Mike, Sully")
    guest = await browse(await site.watching_link(), PHONE)
    await guest.get_by_label("Your name").fill("Mike")
    await button(guest, "Join").click()
    await pick(guest, "No, add an initial")
    await pick(guest, "B")
    await expect(guest.locator("#your-place")).to_have_text("You’re waiting for a partner.")
    await button(guest, "Add a partner").click()
    await guest.get_by_label("Their name").fill("Jo")
    await pick(guest, "OK")
    await expect(guest.locator("#your-name")).to_have_text("Mike B & Jo")
    await button(guest, "Leave queue").click()
    await expect(guest.locator("#queue li")).to_have_count(1)
    await button(guest, "Undo").click()
    await expect(guest.locator("#queue")).to_contain_text("Mike B & Jo")
    await button(guest, "Leave queue").click()
    await expect(guest.locator("#queue li")).to_have_count(1)
    await button(guest, "I got next").click()
    await expect(guest.locator("#queue")).to_contain_text("Mike B & Jo")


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
        await page.evaluate("document.fonts.ready.then(Boolean)")
        assert await page.evaluate(CUT_OR_BROKEN) == []


async def test_teams_with_long_names_stay_whole_and_readable(site, browse):
    teams = "; ".join(
        f"The Magnificent Plunkers {side}: Maximiliana Featherstone {side[0]}, Christopher {side}"
        for side in ("North", "South", "East", "West")
    )
    await site.party.run("tournament create", name="Cup", tables=1, teams=teams)
    await site.party.run("tournament start")
    await site.party.run("queue join", players="Rach, Tommy")
    link = await site.watching_link()
    tv, guest = await browse(link, TV), await browse(link, PHONE)
    await expect(tv.locator("#queue li")).to_contain_text(["Christopher", "Rach & Tommy"])
    sizes = await guest.locator(".match small").evaluate_all(
        "(all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
    )
    assert min(sizes) >= 10


async def test_a_scorers_page_clears_away_only_what_other_links_kept(site, browse):
    phone = await browse(await site.scoring_link(), PHONE)
    kept = ["/blog/", f"/{'a' * 22}/"]
    await phone.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", kept)
    await phone.reload()
    async with asyncio.timeout(20):
        while kept[1] in (left := await phone.evaluate("caches.keys()")):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert kept[0] in left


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
