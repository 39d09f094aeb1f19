"""Points discord.py at the stand-in, and keeps the process from connecting anywhere else.

`python -m tests.ops.stand_in.fence URL ARGUMENTS` runs `beerdie ARGUMENTS` that way.
"""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.cli import main

_allowed = []  # an audit hook can't be removed, so it does nothing while this is empty


class Trespass(Exception):
    """Not an OSError, which the bot would take for an outage."""


def _check(event, details):
    if _allowed and event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        address = details[:2] if event == "socket.getaddrinfo" else details[1][:2]
        if address not in _allowed:
            raise Trespass(address)


sys.addaudithook(_check)


@contextmanager
def allowing(host, port):
    """For a server that the test itself has started."""
    _allowed.append((host, port))
    try:
        yield
    finally:
        _allowed.pop()


@contextmanager
def pointed_at(url):
    url = URL(url)
    gateway = url.with_scheme(url.scheme.replace("http", "ws"))
    with (
        allowing(url.host, url.port),
        patch.object(Route, "BASE", f"{url}/api/v10"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
    ):
        yield


if __name__ == "__main__":
    with pointed_at(sys.argv[1]):
        sys.exit(main(sys.argv[2:]))
