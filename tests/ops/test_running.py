"""Starting and stopping. Logging in is always simulated: nothing here opens a connection."""

import asyncio
import configparser
import json
import logging
import os
import signal
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import AsyncMock, patch

import aiohttp
import discord
import pytest

from bot import cli
from bot.cli import config
from cogs import client, running
from cogs.client import BeerDieBot
from tests.harness import text_of
from tests.ops.support import (
    ROOT,
    beerdie,
    copy_as_version,
    play_a_little,
    query,
    record,
    sheet,
    write_locked,
)
from tests.screen.support import free_address

TOKEN = "sample.token-never_logged"
RETRIED, FOR_GOOD = 1, cli.NEEDS_THE_OPERATOR


@pytest.fixture
def gateway(database, monkeypatch, capsys, caplog):
    """Stands in for Discord at the edge of the login and the gateway."""
    user = {"id": "1", "username": "Beer Die", "discriminator": "0", "avatar": None}
    application = SimpleNamespace(id=1, interactions_endpoint_url=None, flags=None)
    fake = SimpleNamespace(login=AsyncMock(return_value=user), connect=AsyncMock())

    def connect(bot):
        return SimpleNamespace(stay_connected=lambda: fake.connect(bot))

    monkeypatch.setenv(config.TOKEN, TOKEN)
    monkeypatch.setattr(discord.http.HTTPClient, "static_login", fake.login)
    monkeypatch.setattr(discord.http.HTTPClient, "request", AsyncMock(return_value=[]))
    monkeypatch.setattr(BeerDieBot, "application_info", AsyncMock(return_value=application))
    monkeypatch.setattr(running, "Gateway", connect)
    caplog.set_level(logging.INFO)

    def run(*arguments):
        code, printed = cli.main(list(arguments)), capsys.readouterr()
        told = printed.out + printed.err + caplog.text
        assert TOKEN not in told
        assert "Traceback" not in told
        return code, told

    fake.run = run
    return fake


def closed_with(code):
    return discord.ConnectionClosed(None, shard_id=None, code=code)


def test_no_token_exits_for_good(gateway, monkeypatch):
    monkeypatch.delenv(config.TOKEN)
    code, told = gateway.run()
    assert code == FOR_GOOD
    assert "beerdie setup" in told
    assert not gateway.login.called


@pytest.mark.parametrize(
    ("step", "error", "expected", "advice"),
    [
        ("login", discord.LoginFailure(), FOR_GOOD, "beerdie setup"),
        ("connect", closed_with(4004), FOR_GOOD, "beerdie setup"),
        ("connect", closed_with(4011), RETRIED, "Can't reach Discord"),
    ],
)
def test_a_failed_login_is_tried_once_and_exits_with_the_right_code(
    gateway, step, error, expected, advice
):
    getattr(gateway, step).side_effect = error
    code, told = gateway.run()
    assert code == expected
    assert advice in told
    assert gateway.login.call_count == 1


@pytest.mark.parametrize("error", [OSError("No route"), aiohttp.ClientError(), TimeoutError()])
def test_a_login_that_gets_no_answer_is_tried_again(gateway, error):
    gateway.login.side_effect = [error, error, gateway.login.return_value]
    code, told = gateway.run()
    assert code == 0
    assert told.count("The bot keeps trying") == 1
    assert gateway.connect.call_count == 1


def test_the_start_names_the_database_and_counts_its_games(gateway, database):
    asyncio.run(play_a_little(database))
    assert f"The database is {database}, with 2 games." in gateway.run()[1]


@pytest.mark.parametrize("command", [[], ["start"], ["import", "games.csv", "--guild", "1"]])
def test_a_second_database_is_begun_only_when_asked_for(gateway, database, monkeypatch, command):
    database.with_name("games.csv").write_bytes(sheet(3)[1])
    gateway.run()
    monkeypatch.setenv(config.DATABASE, str(mistyped := database.parent / "typo" / "beerdie.db"))
    code, told = gateway.run(*command)
    assert code != 0
    assert f"last ran on {database}" in told
    assert not mistyped.parent.exists()
    assert gateway.run(*command, "--new-database")[0] == 0
    assert gateway.run(*command)[0] == 0


def test_a_database_that_has_gone_missing_is_not_replaced(gateway, database):
    gateway.run()
    database.unlink()
    assert gateway.run()[0] == FOR_GOOD


def test_a_default_database_from_an_earlier_release_counts_as_run_on(gateway, monkeypatch):
    with monkeypatch.context() as unset:
        unset.delenv(config.DATABASE)
        asyncio.run(play_a_little(config.load_config().database))
    assert gateway.run()[0] == FOR_GOOD


def test_the_web_page_follows_its_settings_and_outlives_a_refused_intent(gateway, monkeypatch):
    monkeypatch.setenv(config.WEB, free_address())
    monkeypatch.setenv(config.WEB_URL, "https://die.example.org")
    gateway.connect.side_effect = [discord.PrivilegedIntentsRequired(None), None]
    code, told = gateway.run()
    assert code == 0
    assert told.count("The web page is on at https://die.example.org/") == 2


def test_a_locked_database_is_retried_and_a_damaged_one_is_not(gateway, database):
    copy_as_version(database.with_name("empty.db"), database, 0)
    with write_locked(database):
        code, told = gateway.run()
    assert code == RETRIED
    assert "locked" in told
    assert gateway.run()[0] == 0
    database.write_text("Shopping list\n" * 100)
    code, told = gateway.run()
    assert code == FOR_GOOD
    assert "damaged" in told


def test_a_second_bot_is_refused_before_it_connects(gateway, database):
    holder = (
        "import asyncio, datetime, pathlib, sys\n"
        "from bot.storage.database import Database\n"
        "async def hold(database):\n"
        "    await database.open(datetime.datetime.now(datetime.UTC))\n"
        "    input('open\\n')\n"
        "asyncio.run(hold(Database(pathlib.Path(sys.argv[1]))))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder, database], cwd=ROOT, **pipes) as first:
        try:
            assert first.stdout.readline().strip() == b"open"
            code, told = gateway.run()
        finally:
            first.kill()
    assert code == RETRIED
    assert "Another beerdie" in told
    assert not gateway.connect.called
    assert gateway.run()[0] == 0, "a killed bot's claim must die with it"


async def test_beside_a_running_bot_import_is_refused_and_export_works(party, database, capsys):
    await party.log("Jo", "Kit")
    database.with_name("games.csv").write_bytes(sheet(3)[1])
    assert await beerdie("import", "games.csv", "--guild", party.guild.id) == 1
    assert "Another beerdie" in capsys.readouterr().err
    assert await beerdie("export") == 0
    assert len(json.loads(capsys.readouterr().out)["games"]) == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("step", ["login", "connect"])
def test_sigterm_closes_the_database_and_exits_with_zero(gateway, database, step):
    async def terminated(*_):
        assert signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL
        signal.raise_signal(signal.SIGTERM)
        await asyncio.Event().wait()

    played = asyncio.run(play_a_little(database))
    getattr(gateway, step).side_effect = terminated
    assert gateway.run()[0] == 0
    assert not any(log.stat().st_size for log in database.parent.glob("*-wal"))
    assert asyncio.run(record(database)) == played


async def test_closing_finishes_the_work_in_flight(party):
    board = await party.start()
    with patch.object(party.env, "_settle_internal", AsyncMock()):
        await party.ann.click(board, label="Ann +1")
        logged = await party.cy.slash(party.channel, "game log", winners="Jo", losers="Kit")
        await party.bo.send(party.channel, "five")
    await party.bot.close()
    assert "1–0" in text_of(board)
    assert not logged.response.ephemeral
    live, _ = await record(party.path)
    assert sorted(live[3]) == [("point", "Ann"), ("said-it", "Bo")]


async def test_closing_gives_up_on_a_reply_that_never_returns(party, monkeypatch):
    board, stuck = await party.start(), asyncio.Event()

    async def hang(*_, **__):
        stuck.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(client, "GRACE_SECONDS", 0.01)
    monkeypatch.setattr(discord.InteractionResponse, "edit_message", hang)
    with patch.object(party.env, "_settle_internal", AsyncMock()):
        await party.ann.click(board, label="Ann +1")
    await stuck.wait()
    await party.bot.close()
    assert await party.score() == [1, 0]


async def test_chat_reaches_neither_the_log_nor_the_disk(party, caplog, errors):
    caplog.set_level(logging.INFO)
    await party.start()
    await party.bo.send(party.channel, "five marmalade")
    party.env.inject_error("*", "/channels/*", times=None)
    message = await party.cy.send(party.channel, "marmalade fifty")
    await party.cy.edit(message, "marmalade seven")
    with write_locked(party.path):
        await party.dee.send(party.channel, "marmalade 5")
    assert "locked" in errors.pop()
    assert "marmalade" not in caplog.text
    assert len((await party.game())["plays"]) == 2
    await party.bot.close()
    assert b"marmalade" not in party.path.read_bytes()


async def test_commands_sync_only_when_they_have_changed(party):
    async def syncs_on_restart():
        before = len(party.env.http_requests)
        await party.restart()
        return sum(request.method == "PUT" for request in party.env.http_requests[before:])

    assert await syncs_on_restart() == 0
    query(party.path, "UPDATE facts SET value = 'an older release' WHERE name = 'commands'")
    party.env.inject_error("PUT", "*/commands")
    assert [await syncs_on_restart() for _ in range(3)] == [1, 1, 0]
    await party.bot.http.bulk_upsert_global_commands(party.bot.application_id, [])
    assert await syncs_on_restart() == 1


def test_the_unit_stops_for_good_on_that_code_and_otherwise_restarts_within_a_minute():
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(ROOT / "deploy" / "beerdie.service")
    service = unit["Service"]
    assert service.getint("RestartPreventExitStatus") == FOR_GOOD
    assert service.getint("RestartSec") < 60
    assert service.getint("TimeoutStopSec") > client.GRACE_SECONDS
