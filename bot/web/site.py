"""The site's start and stop, and its links."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import datetime

from aiohttp import web

from bot.common.errors import Refusal
from bot.container import Services
from bot.web import limits
from bot.web.address import Address, parse_address, parse_public_url, url_of
from bot.web.door import let_in, listen
from bot.web.feeds import Feeds
from bot.web.host import Host, in_background
from bot.web.routes import Routes

log = logging.getLogger(__name__)

# aiohttp would log the first line of a malformed request, and with it the link's secret.
_NO_LOG = logging.Logger("unheard", logging.CRITICAL)
_CAUSES = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "that isn't an address of this machine",
    errno.EACCES: "this user may not use that port",
}


class Site:
    def __init__(self, services: Services, address: str, public_url: str | None = None) -> None:
        self._services, self._wanted, self._public_url = services, address, public_url
        self._listening: Address | None = None
        self._running = AsyncExitStack()
        self._discord = limits.RightOfWay()
        self.problem: str | None = None

    async def start(
        self, now: Callable[[], datetime], channel_name: Callable[[int], str | None]
    ) -> None:
        """If it can't start, `problem` says why, and the bot runs on without it."""
        try:
            self._public_url = self._public_url and parse_public_url(self._public_url)
            listener = self._running.enter_context(_listen(parse_address(self._wanted)))
        except Refusal as refusal:
            self.problem = str(refusal)
            log.warning("The web page is off, and everything else works. %s", refusal)
            return
        self._listening = Address(*listener.getsockname()[:2])
        host = Host(now, channel_name, self._discord)
        feeds = Feeds(self._services, host)
        server = web.Server(
            Routes(self._services, host, feeds, self.link).handle,
            handler_cancellation=True,
            keepalive_timeout=limits.PATIENCE,
            lingering_time=1,
            auto_decompress=False,
            access_log=None,
            logger=_NO_LOG,
        )
        serving = in_background(_serve(listener, server, feeds, self._discord))
        self._running.push_async_callback(host.finish)
        self._running.push_async_callback(asyncio.wait, [serving])
        self._running.callback(serving.cancel)
        log.info("The web page is on at %s. /screen gives a channel's link.", self.link(""))

    async def stop(self) -> None:
        await self._running.aclose()

    def give_way(self) -> None:
        """To an interaction that has just arrived from Discord."""
        self._discord.claim()

    def link(self, secret: str) -> str:
        """Worked out each time, since a laptop moves from one network to another."""
        assert self._listening is not None
        return f"{self._public_url or url_of(self._listening)}/{secret}"


def _listen(address: Address) -> socket.socket:
    try:
        return listen(address)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror)
        raise Refusal(
            f"I can't listen on {address}: {cause}. Change BEERDIE_WEB, and start the bot again."
        ) from None


async def _serve(
    listener: socket.socket, server: web.Server, feeds: Feeds, discord: limits.RightOfWay
) -> None:
    try:
        await let_in(listener, server, discord)
    finally:
        for connection in server.connections:
            if connection.transport:
                connection.transport.abort()  # a page sends its tap again, and it counts once
        await server.shutdown(1)
        await feeds.stop()
