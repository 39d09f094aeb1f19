"""What only shows on real sockets: an outage at the start, response headers and a 429's body."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.app import create_bot
from cogs.running import run_until_stopped
from tests.harness import set_host_clock
from tests.ops.stand_in import TOKEN, fence, until
from tests.ops.stand_in.api import UPDATE
from tests.ops.support import query
from tests.screen.support import free_address


@asynccontextmanager
async def running(database, **options):
    bot, opened = create_bot(database, message_content=False, **options), []
    task = asyncio.create_task(run_until_stopped(lambda _: bot, TOKEN, opened.append))
    try:
        await until(lambda: opened)
        yield bot
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def reply_to(stand_in, path, **options):
    interaction = await stand_in.command("Ann", path, **options)
    await until(lambda: interaction.answered)
    return interaction.message


async def test_the_web_page_is_served_while_discord_is_down(stand_in, database, caplog):
    address = free_address()
    async with running(database, web=address) as bot:
        await until(lambda: bot.guilds)
        card = (await reply_to(stand_in, "screen"))["embeds"][0]["description"]
    link = card[card.index("<http") + 1 :].partition(">")[0]

    stand_in.down = True
    async with running(database, web=address) as bot, aiohttp.ClientSession() as browser:
        await until(lambda: "keeps trying" in caplog.text)
        with fence.allowing(urlsplit(link).hostname, urlsplit(link).port):
            async with browser.get(link) as page:
                assert page.status == 200
        stand_in.down = False
        await until(lambda: bot.guilds)
        assert await reply_to(stand_in, "help")


async def test_a_board_whose_edits_are_capped_is_posted_afresh_at_once(stand_in, database):
    def boards():
        return [m for m in stand_in.messages.values() if "Ann +1" in str(m["components"])]

    async with running(database) as bot:
        await until(lambda: bot.guilds)
        old = await reply_to(stand_in, "game start", team_a="me", team_b="Bo")
        stand_in.too_old.add(old["id"])
        await stand_in.command("Ann", "play", what="point", player="Bo")
        await until(lambda: len(boards()) == 2)
        assert "0–1" in boards()[-1]["content"]


@pytest.mark.parametrize("seconds_fast", [20, -3600])
async def test_under_a_wrong_clock_the_first_tap_is_not_deferred(
    stand_in, database, monkeypatch, seconds_fast
):
    """A form can't follow a deferral."""
    async with running(database) as bot:
        await until(lambda: bot.guilds)
        board = await reply_to(stand_in, "game start", team_a="me", team_b="Bo")
    set_host_clock(monkeypatch, seconds_fast)
    async with running(database) as bot:
        await until(lambda: bot.guilds)
        tap = await stand_in.tap("Ann", board, "Ann +1")
        assert await until(lambda: tap.answered) == UPDATE


async def test_a_clock_that_is_a_year_fast_keeps_tonights_queue(stand_in, database, monkeypatch):
    async with running(database) as bot:
        await until(lambda: bot.guilds)
        await reply_to(stand_in, "queue join")
    set_host_clock(monkeypatch, 365 * 24 * 3600)
    async with running(database) as bot:
        await until(lambda: bot.guilds)
        await bot.get_cog("Housekeeping").rounds()
    assert query(database, "SELECT count(*) FROM queue") == [(1,)]


async def test_a_clock_that_leaps_while_the_bot_runs_keeps_the_queue(
    stand_in, database, monkeypatch
):
    """As when a computer with no battery for its clock gets the time from the network."""
    async with running(database) as bot:
        await until(lambda: bot.guilds)
        await reply_to(stand_in, "queue join")
        set_host_clock(monkeypatch, 3 * 24 * 3600)
        await bot.get_cog("Housekeeping").rounds()
    assert query(database, "SELECT count(*) FROM queue") == [(1,)]


async def test_any_response_puts_the_time_right_after_a_leap(stand_in, database, monkeypatch):
    async with running(database) as bot:
        await until(lambda: bot.guilds)
        await reply_to(stand_in, "queue join")
        set_host_clock(monkeypatch, 3 * 24 * 3600)
        await bot.application_info()
        assert abs(bot.get_cog("ScreenCommand").now() - datetime.now(UTC)) < timedelta(minutes=1)
