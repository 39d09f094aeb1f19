"""The site's addresses. Each is a link's secret, then a file, the feed, a tap or a question."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.common.qr import qr_svg
from bot.container import Services
from bot.storage.links import Link
from bot.web import limits
from bot.web.feeds import Feeds, Page, event
from bot.web.taps import Posted, Taps
from bot.web.view import table_key

log = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
    "Server": "beerdie",
}
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_NOT_FOUND = "There is nothing at this address. Ask someone at the table for tonight's link."


class Routes:
    def __init__(
        self,
        services: Services,
        feeds: Feeds,
        taps: Taps,
        now: Callable[[], datetime],
        url_for: Callable[[str], str],
    ) -> None:
        self._links, self._feeds, self._taps = services.links, feeds, taps
        self._now, self._url_for = now, url_for
        self._rates = limits.RateLimits()
        self._files = {
            file.name: file.read_bytes()
            for file in (files("bot.web") / "static").iterdir()
            if PurePath(file.name).suffix in _TYPES
        }

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guarded], client_max_size=limits.MAX_BODY)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/{secret}", self._add_slash)
        app.router.add_get("/{secret}/", self._page)
        app.router.add_get("/{secret}/events", self._feed)
        app.router.add_get("/{secret}/qr.svg", self._qr_code)
        app.router.add_get(r"/{secret}/{file:[\w-]+\.(?:css|js|svg|woff2)}", self._static)
        app.router.add_post("/{secret}/tap", self._tap)
        app.router.add_post("/{secret}/ask", self._ask)
        return app

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._spend(limits.REQUESTS, request.remote)
        if request.match_info.http_exception:  # a 405 would say that the path is right
            raise web.HTTPNotFound(text=_NOT_FOUND)
        self._link(request)
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except Exception:
            log.exception("A page's request crashed")
            raise web.HTTPInternalServerError(
                text="Something went wrong. It's in the log for whoever runs the bot."
            ) from None

    async def _add_slash(self, request: web.Request) -> web.Response:
        """The page's own addresses are relative, to work behind any proxy."""
        raise web.HTTPTemporaryRedirect(f"{self._link(request).secret}/")

    async def _page(self, request: web.Request) -> web.Response:
        name = "score.html" if self._link(request).can_score else "watch.html"
        return _file(name, self._files[name])

    async def _static(self, request: web.Request) -> web.Response:
        if (name := request.match_info["file"]) not in self._files:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        return _file(name, self._files[name])

    async def _qr_code(self, request: web.Request) -> web.Response:
        if (link := self._link(request)).can_score:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        return _file("qr.svg", qr_svg(self._url_for(link.secret)))

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        link = self._link(request)
        most = limits.MAX_SCORING_PAGES if link.can_score else limits.MAX_WATCHING_PAGES
        if self._feeds.pages_of(link) >= most:
            raise web.HTTPServiceUnavailable(text=f"A link can have {most} pages open.")
        if request.method == "HEAD":
            return web.Response()
        # The second header tells nginx to pass each event on at once.
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=headers)
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write(event("hello", {"table": table_key(link.channel_id)}))
            assert request.transport is not None  # or that write would have failed
            await self._feeds.serve(link, Page(response, request.transport))
            await response.write_eof(event("gone", {}))
        return response

    async def _tap(self, request: web.Request) -> web.Response:
        posted = await self._posted(request)
        link = self._link(request)
        if "text" in posted:
            self._spend(limits.NAMES_TYPED, link.secret)
        return await self._taps.tap(link, posted)

    async def _ask(self, request: web.Request) -> web.Response:
        posted = await self._posted(request)
        return await self._taps.ask(self._link(request), posted)

    def _link(self, request: web.Request) -> Link:
        """Looked up afresh, since it may be replaced while a request arrives."""
        link = self._links.find(request.match_info["secret"], self._now())
        if link is None:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        return link

    async def _posted(self, request: web.Request) -> Posted:
        self._check_same_site(request)
        if (link := self._link(request)).can_score:
            self._spend(limits.SCORER_POSTS, link.secret)
        else:
            self._spend(limits.GUEST_POSTS, request.remote)
            self._spend(limits.GUEST_POSTS_PER_LINK, link.secret)
        if (request.content_length or 0) > limits.MAX_BODY:
            raise web.HTTPRequestEntityTooLarge(limits.MAX_BODY, request.content_length or 0)
        try:
            async with asyncio.timeout(limits.PATIENCE):
                return Posted(json.loads(await request.read()))
        except TimeoutError:
            raise web.HTTPRequestTimeout(text="That took too long to arrive.") from None
        except (ValueError, RecursionError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest(text="That isn't JSON.") from None

    def _check_same_site(self, request: web.Request) -> None:
        """Another site's form can't send JSON, and its scripts must say where they are from."""
        origin = request.headers.get("Origin", f"//{request.host}").partition("//")[2]
        ours = origin == request.host or origin == urlsplit(self._url_for("")).netloc
        site = request.headers.get("Sec-Fetch-Site", "same-origin")
        if not ours or site != "same-origin" or request.content_type != "application/json":
            raise web.HTTPForbidden(text="Only this page itself can send that.")

    def _spend(self, rate: limits.Rate, who: str | None) -> None:
        if not self._rates.allows(rate, who):
            raise web.HTTPTooManyRequests(
                text="That's too many at once. Try again in a moment.", headers={"Retry-After": "5"}
            )


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _file(name: str, body: bytes) -> web.Response:
    return web.Response(body=body, headers={"Content-Type": _TYPES[PurePath(name).suffix]})
