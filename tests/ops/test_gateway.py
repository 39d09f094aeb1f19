"""Outages and the login limit, against the stand-in for Discord, with the waits skipped."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from cogs.running import gateway
from cogs.running.login import BadToken, failures_explained, log_in
from tests.ops.stand_in import TOKEN, until

DAY = 24 * 3600


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the gateway would have slept, each time."""
    waits = []

    async def sleep(seconds):
        waits.append(seconds)
        await asyncio.sleep(0.001)

    monkeypatch.setattr(gateway, "asyncio", SimpleNamespace(sleep=sleep, timeout=asyncio.timeout))
    return waits


@pytest.fixture
async def connection(stand_in, waits):
    """The task that keeps a client connected."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        client.before_identify_hook = AsyncMock()
        await log_in(client, TOKEN)
        task = asyncio.create_task(gateway.Gateway(client).stay_connected())
        await until(lambda: client.guilds)
        yield task
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def test_a_long_outage_is_told_once_and_costs_no_login(stand_in, connection, waits, caplog):
    link = stand_in.gateway
    link.cut()
    await until(lambda: link.turned_away > 50)
    link.down = set()
    await until(lambda: link.resumes)
    assert len(link.logins) == 1
    assert caplog.text.count("Can't reach Discord") <= 2  # once for each of its two addresses
    # At worst a try hangs, the next finds its session gone, and the third waits 5 s to log in.
    assert gateway.TRY_SECONDS + 2 * max(waits) + 5 < 60


async def test_a_session_whose_address_stays_down_resumes_at_the_main_one(stand_in, connection):
    link = stand_in.gateway
    link.cut()
    link.down = {"/resume"}
    await until(lambda: link.resumes)
    assert len(link.logins) == 1


def lose_the_session(link):
    link.cut()
    link.down, link.session_id = set(), None


async def test_a_session_that_has_expired_is_replaced(stand_in, connection):
    lose_the_session(stand_in.gateway)
    await until(lambda: stand_in.gateway.connected)
    assert len(stand_in.gateway.logins) == 2


@pytest.mark.parametrize(("code", "resumes"), [(4000, 1), (4007, 0), (4009, 0)])
async def test_a_close_code_says_whether_to_resume(stand_in, connection, code, resumes):
    link = stand_in.gateway
    await link.hang_up(code)
    await until(lambda: link.resumes + len(link.logins) == 2)
    assert link.resumes == resumes


@pytest.mark.parametrize(("remaining", "seconds"), [(400, DAY / 400), (1, DAY), (0, DAY)])
async def test_the_last_logins_are_spread_over_the_rest_of_the_day(
    stand_in, connection, waits, remaining, seconds
):
    stand_in.logins_left["remaining"] = remaining
    lose_the_session(stand_in.gateway)
    await until(lambda: stand_in.gateway.connected)
    assert max(waits) == seconds


async def test_with_no_count_from_discord_logins_keep_to_a_safe_pace(stand_in, connection, waits):
    stand_in.failing["GET /gateway/bot"] = 503
    lose_the_session(stand_in.gateway)
    await until(lambda: stand_in.gateway.connected)
    assert DAY / max(waits) < 1000


async def test_a_gateway_that_hangs_up_on_every_login_is_not_hammered(
    stand_in, connection, waits, caplog
):
    stand_in.gateway.refuse_with = 4000
    lose_the_session(stand_in.gateway)
    await until(lambda: len(stand_in.gateway.logins) > 8)
    assert waits[-1] == gateway.PAUSES[-1]
    assert caplog.text.count("keeps closing") == 1


async def test_a_token_reset_under_a_running_bot_stops_it(stand_in, connection):
    stand_in.gateway.refuse_with = 4004
    lose_the_session(stand_in.gateway)
    with pytest.raises(BadToken), failures_explained():
        await connection
    assert len(stand_in.gateway.logins) == 2
