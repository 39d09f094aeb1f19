"""The real `beerdie` process, on its own sockets, against the stand-in for Discord."""

import asyncio
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import asynccontextmanager

import certifi
import pytest

from tests.ops.stand_in import TOKEN, open_stand_in, until
from tests.ops.stand_in.api import BOT, CHANNEL
from tests.ops.stand_in.fence import Trespass, pointed_at
from tests.ops.stand_in.gateway import MESSAGE_CONTENT
from tests.ops.support import ROOT, assert_sound, beerdie, record

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM")


@asynccontextmanager
async def process(discord, log, *arguments, typed=""):
    """Gives a function that reads what it has printed. Leaving the block sends SIGTERM, unless it
    is a command that ends by itself."""
    with log.open("w") as output:
        running = await asyncio.create_subprocess_exec(
            *[sys.executable, "-m", "tests.ops.stand_in.fence", discord.url, *arguments],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
    try:
        running.stdin.write(typed.encode())
        running.stdin.close()
        yield log.read_text
        if not arguments:
            running.terminate()
        assert await running.wait() == 0
        assert not [
            word for word in (TOKEN, "Traceback", "ERROR", "voice") if word in log.read_text()
        ]
    finally:
        if running.returncode is None:
            running.kill()
            await running.wait()
        print(log.read_text())  # pytest shows it if the test fails


async def answered(sending):
    interaction = await sending
    await until(lambda: interaction.answered)
    return interaction.message


def said_by_the_bot(discord, text):
    return [m for m in discord.messages.values() if m["author"] == BOT and text in shown(m)]


def shown(message):
    return json.dumps([message["content"], message["embeds"]], ensure_ascii=False)


async def test_an_evening(database):
    log = database.with_name("log")

    async def score():
        (game,) = await record(database)
        return game[1]

    async with open_stand_in() as discord:
        gateway = discord.gateway

        def board():
            """It moves down the channel as people chat."""
            return [m for m in discord.messages.values() if "Ann +1" in str(m["components"])][-1]

        async def point(name):
            await asyncio.sleep(1.1)  # any sooner would be a double tap
            await answered(discord.tap("Ann", board(), f"{name} +1"))

        async with process(discord, log, "setup", typed=f"{TOKEN}\n") as printed:
            await until(lambda: "oauth2/authorize?client_id=1000" in printed())

        # The gateway is down at first.
        gateway.down = {"/"}
        async with process(discord, log) as printed:
            await until(lambda: "Can't reach Discord" in printed())
            assert "is running" not in printed()
            gateway.down = set()
            await until(lambda: "is running" in printed())
            assert {"game", "ruling"} < {command["name"] for command in discord.commands}

            teams = {"team_a": "me, Bo", "team_b": "Cy, Dee"}
            await answered(discord.command("Ann", "game start", **teams))
            await point("Ann")
            await point("Cy")
            assert "1–1" in shown(board())

            # Discord rate-limits the call-out, which arrives all the same.
            discord.failing[f"POST /channels/{CHANNEL['id']}/messages"] = 429
            await discord.say("Ann", "I only need five more")
            await until(lambda: said_by_the_bot(discord, "forbidden number"))
            assert not discord.failing

            ruling = await answered(
                discord.command("Eve", "ruling", question="what is a sink worth")
            )
            await until(lambda: "point" in shown(ruling))

            # The link drops. Ann is told three times that her tap failed. Discord then replays
            # all three, which count for nothing, and her chat, which does.
            gateway.cut()
            retries = []
            for _ in range(3):
                retries.append(await discord.tap("Ann", board(), "Bo +1"))
                await asyncio.sleep(1.1)
            retries.append(await discord.command("Ann", "game log", winners="Jo", losers="Kit"))
            await discord.say("Ann", "seven")
            await asyncio.sleep(3)
            for retry in retries:
                retry.expired = True
            gateway.down = set()
            await until(lambda: len(said_by_the_bot(discord, "forbidden number")) == 2)
            assert (gateway.resumes, len(gateway.logins)) == (1, 1)
            assert await score() == [1, 1]
            await point("Bo")

        assert gateway.session_id is None, "the bot didn't say goodbye"
        assert not any(wal.stat().st_size for wal in database.parent.glob("*-wal"))
        assert await score() == [2, 1]

        # Someone switches the intent off. The same board plays on, without the fives watch.
        gateway.allows_content = False
        async with process(discord, log) as printed:
            await until(lambda: "is running" in printed())
            assert "Message Content Intent" in printed()
            assert [bool(asked & MESSAGE_CONTENT) for asked in gateway.logins] == [
                True,
                True,
                False,
            ]
            await discord.say("Ann", "five")
            for name in ("Ann", "Bo", "Ann", "Bo", "Ann"):
                await point(name)
            await until(lambda: said_by_the_bot(discord, "win"))

        assert len(said_by_the_bot(discord, "forbidden number")) == 2
        assert discord.syncs == 1
    assert (await record(database))[0][:2] == ("finished", [7, 1])
    assert_sound(database)


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
async def test_certificates_are_checked_and_the_systems_own_arent_needed(
    database, monkeypatch, capsys
):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=stand-in"
    subprocess.run(  # noqa: ASYNC221
        ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        check=True,
        capture_output=True,
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    monkeypatch.setattr("builtins.input", lambda _: TOKEN)
    async with open_stand_in(tls) as discord:
        with pointed_at(discord.url):
            await beerdie("setup")
            assert "certificate couldn't be verified" in capsys.readouterr().out
            monkeypatch.setattr(certifi, "where", lambda: "cert.pem")
            await beerdie("setup")
            assert "Invite it" in capsys.readouterr().out


async def test_the_fence_lets_nothing_else_through(stand_in):
    with socket.create_server(("127.0.0.1", 0)) as other, socket.socket() as client:
        with pytest.raises(Trespass):
            client.connect(other.getsockname())
        with pytest.raises(Trespass):
            socket.getaddrinfo(*other.getsockname())
