"""The site's start and stop, where it listens, and the address that its links give."""

import asyncio
import contextvars
import errno
import logging
import socket
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from bot.common.errors import Refusal
from bot.container import Services
from bot.screen.links import Discord
from bot.web import limits
from bot.web.routes import Routes

log = logging.getLogger(__name__)

# aiohttp would log the first line of a malformed request, and with it the link's secret.
_NO_LOG = logging.Logger("unheard", logging.CRITICAL)
_CAUSES = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "that isn't an address of this machine",
    errno.EACCES: "this user may not use that port",
}
_EVERYWHERE = ("0.0.0.0", "::")
_NOWHERE = ("192.0.2.1", 9)  # kept for documentation, so only the default route leads to it


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Site:
    def __init__(self, services: Services, address: str, public_url: str | None = None) -> None:
        self._services, self._wanted, self._public_url = services, address, public_url
        self._listening: Address | None = None
        self._running = AsyncExitStack()
        self.problem: str | None = None

    async def start(self, client: Discord) -> None:
        """If it can't start, `problem` says why, and the bot runs on without it."""
        try:
            self._public_url = self._public_url and parse_public_url(self._public_url)
            listener = self._running.enter_context(_listen(parse_address(self._wanted)))
        except Refusal as refusal:
            self.problem = str(refusal)
            log.warning("The web page is off, and everything else works. %s", refusal)
            return
        self._listening = Address(*listener.getsockname()[:2])
        app = Routes(self._services, client, self.link).application()
        # Outside the client's context, for the reason that `Routes` gives.
        await contextvars.Context().run(asyncio.create_task, self._serve(app, listener))
        log.info("The web page is on at %s. /screen gives a channel's link.", self.link(""))

    async def stop(self) -> None:
        await self._running.aclose()

    def link(self, secret: str) -> str:
        """Worked out each time, since a laptop moves from one network to another."""
        assert self._listening is not None
        return f"{self._public_url or url_of(self._listening)}/{secret}"

    async def _serve(self, app: web.Application, listener: socket.socket) -> None:
        runner = web.AppRunner(
            app,
            handler_cancellation=True,
            keepalive_timeout=limits.PATIENCE,
            lingering_time=1,
            shutdown_timeout=1,
            auto_decompress=False,
            access_log=None,
            logger=_NO_LOG,
        )
        await runner.setup()
        self._running.push_async_callback(runner.cleanup)
        assert runner.server is not None
        self._running.callback(_hang_up, runner.server)
        door = partial(limits.Door, runner.server)
        server = await asyncio.get_running_loop().create_server(door, sock=listener)
        self._running.callback(server.close)


def parse_address(text: str) -> Address:
    try:
        parts = urlsplit(f"//{text.removeprefix('http://').removesuffix('/')}")
        if parts.hostname and parts.port is not None and not parts.path and text.isascii():
            return Address(parts.hostname, parts.port)
    except ValueError:
        pass
    raise Refusal(
        f"BEERDIE_WEB is “{text}”, but it needs an address and a port, like 0.0.0.0:8077."
    )


def parse_public_url(text: str) -> str:
    try:
        parts = urlsplit(text)
        plain = parts.port != 0 and not (parts.query or parts.fragment or " " in text)
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            return parts.geturl().rstrip("/")
    except ValueError:
        pass
    raise Refusal(
        f"BEERDIE_WEB_URL is “{text}”, but it needs a web address, like https://die.example.org."
    )


def url_of(listening: Address) -> str:
    host = _default_route_address() if listening.host in _EVERYWHERE else listening.host
    return f"http://{listening._replace(host=host)}"


def _default_route_address() -> str:
    """Connecting a datagram socket picks the route, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_NOWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return "127.0.0.1"


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family, dualstack_ipv6=address.host == "::")
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror)
        raise Refusal(
            f"I can't listen on {address}: {cause}. Change BEERDIE_WEB, and start the bot again."
        ) from None


def _hang_up(server: web.Server) -> None:
    """A page's feed never ends by itself. A tap that is cut off is sent again, and counts once."""
    for connection in server.connections:
        if connection.transport:
            connection.transport.abort()
