"""Each main screen fits a phone with its buttons: pytest tests/one_screen.py --screenshots FOLDER

A plain `pytest` leaves this file out, since it needs Chromium and the dev extra. The manual's
pictures come from here.
"""

import shutil

import pytest
from playwright.async_api import async_playwright

from tests.play_demo import QUIET

WIDTH, HEIGHT = 390, 700
EDGES = """(messages) => messages.map((message) => message.getBoundingClientRect())
  .map(({ top, bottom }) => [top, bottom])"""


@pytest.fixture
async def height(party, request):
    """Of the last messages in a channel, as Ann sees them."""

    async def measure(messages=1, where=None):
        party.env.backend.bot_user.name = "Beer Die"
        preview = party.env.preview(where or party.channel, viewers=[party.ann], layout="channel")
        async with preview, async_playwright() as playwright:
            path = shutil.which("chromium")
            browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
            view = {"width": WIDTH, "height": 3 * HEIGHT}
            page = await browser.new_page(viewport=view, device_scale_factor=2)
            await page.goto(preview.url)
            shown = page.locator(".channel-message")
            await shown.last.wait_for()
            await page.wait_for_timeout(1000)  # for pictures, which the page loads afterwards
            await shown.last.scroll_into_view_if_needed()
            edges = (await shown.evaluate_all(EDGES))[-messages:]
            top, tall = edges[0][0], edges[-1][1] - edges[0][0]
            if folder := request.config.getoption("screenshots"):
                name = request.node.name.removeprefix("test_")
                clip = {"x": 0, "y": top, "width": WIDTH, "height": tall + 4}
                await page.screenshot(path=folder / f"{name}.png", clip=clip)
            await browser.close()
        return tall

    return measure


async def with_a_history(party):
    for winners, losers in [
        ("Ann, Bo", "Cy, Dee"),
        ("Cy, Dee", "Ann, Bo"),
        ("Ann, Cy", "Bo, Dee"),
    ] * 2:
        await party.log(winners, losers)
        party.env.backend.advance_clock(1200)


async def play_some(party, board):
    for label in ("Ann +1", "Cy +1", "Bo +1", "Dee +1", "Ann +1"):
        await party.tap(board, label)


async def test_welcome(party, height):
    assert await height(where=party.general) <= HEIGHT


async def test_help(party, height):
    await party.run("help")
    assert await height() <= HEIGHT


@pytest.mark.parametrize("tracking", ["result", "points", "tosses"])
async def test_new_board(party, height, tracking):
    await with_a_history(party)
    await party.run("queue join", players="Noor, Kenji")
    await party.start(tracking, rulebook="dye" if tracking == "tosses" else "commission")
    assert await height() <= HEIGHT


async def test_board(party, height):
    await party.run("queue join", players="Noor, Kenji")
    await play_some(party, await party.start())
    assert await height() <= HEIGHT


async def test_end_of_a_game_and_the_next_call(party, height):
    await with_a_history(party)
    for pair in ("Noor, Kenji", "Zoë, Big Dave"):
        await party.run("queue join", players=pair)
    board = await party.start()
    for label in ["Cy +1"] * 4 + ["Ann +1", "Bo +1"] * 3 + ["Ann +1"]:
        party.env.backend.advance_clock(60)
        await party.tap(board, label)
    assert await height(messages=2) <= HEIGHT


async def test_ruling(party, height):
    await play_some(party, await party.start())
    await party.say("it clipped dees cup and went off the back, is that ours?")
    assert await height(messages=2) <= HEIGHT


async def test_game_show(party, height):
    board = await party.start()
    await play_some(party, board)
    for _ in range(4):
        await party.tap(board, "Bo +1")
    await party.run("game show")
    assert await height() <= HEIGHT


async def test_edit(party, height):
    await party.tap(await party.say("me and Bo beat Cy and Dee 7-4"), "Edit")
    assert await height(messages=3) <= HEIGHT


@pytest.mark.parametrize("preset", ["commission", "dye", "snappa"])
async def test_house_show(party, height, preset):
    await party.run("house preset", name=preset)
    await party.run("house show")
    assert await height() <= HEIGHT


async def test_recap(party, height):
    await with_a_history(party)
    await party.run("recap")
    assert await height() <= HEIGHT


TOURNAMENTS = {
    "single": {},
    "double": {"format": "double-elimination"},
    "round_robin": {"format": "round-robin"},
    "pools": {"pools": 4},
    "league": {"weeks": 7},
}


@pytest.mark.parametrize("teams", [8, 16])
@pytest.mark.parametrize("tables", [1, 4])
@pytest.mark.parametrize("format", TOURNAMENTS)
async def test_start_of_a_tournament(party, height, format, tables, teams):
    names = (
        "Noor Kenji Zoë Sully Fitz Priya Marcus Dave Hannah Tom Olivia Jake Maya Chris Elena Sam"
    )
    entered = ", ".join(f"Team {name}: {name} & {name} Jr" for name in names.split()[:teams])
    await party.run("tournament create", tables=tables, teams=entered, **TOURNAMENTS[format])
    before = len(party.messages())
    await party.run("tournament start")
    assert await height(messages=len(party.messages()) - before) <= HEIGHT
