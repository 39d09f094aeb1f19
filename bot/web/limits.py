"""How much the site takes on. docs/web.md states these."""

import asyncio
import time
from collections.abc import Hashable
from typing import NamedTuple

from aiohttp import web

MAX_CONNECTIONS = 500
MAX_CONNECTIONS_PER_ADDRESS = 400  # a reverse proxy brings everyone from one
MAX_WATCHING_PAGES = 300  # of one link, which leaves room for the channel's scorers
MAX_SCORING_PAGES = 20  # of one link
MAX_BODY = 2048  # bytes
PATIENCE = 10.0  # seconds for a browser to send a request, or to take an update

_KEYS_KEPT = 2000
_FULL = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 10\r\nContent-Length: 0\r\n\r\n"


class Allowance(NamedTuple):
    burst: int
    per_second: float


REQUESTS = Allowance(1000, 100)  # from one address
GUEST_POSTS = Allowance(20, 2)  # from one address
GUEST_POSTS_PER_LINK = Allowance(60, 10)
NAMES_TYPED = Allowance(100, 1 / 60)  # on one link, since each may add a guest to the server
SCORER_POSTS = Allowance(100, 10)  # on one link


class RateLimits:
    def __init__(self) -> None:
        self._left: dict[tuple[Allowance, Hashable], tuple[float, float]] = {}  # how many, and when

    def allows(self, rate: Allowance, who: Hashable) -> bool:
        now = time.perf_counter()
        left, then = self._left.pop((rate, who), (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.per_second)
        self._left[rate, who] = (left - 1 if left >= 1 else left), now
        if len(self._left) > _KEYS_KEPT:
            del self._left[next(iter(self._left))]  # the one unused for longest
        return left >= 1


class Door(asyncio.Protocol):
    """Hands a new connection to aiohttp if there is room. aiohttp itself takes any number."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        inside = [_peer(c.transport) for c in self._server.connections if c.transport]
        from_there = inside.count(_peer(transport))
        if len(inside) < MAX_CONNECTIONS and from_there < MAX_CONNECTIONS_PER_ADDRESS:
            transport.set_protocol(handler := self._server())
            handler.connection_made(transport)
        else:
            transport.write(_FULL)
            transport.close()


def _peer(transport: asyncio.Transport) -> object:
    return (transport.get_extra_info("peername") or [None])[0]
