"""Every request passes here. Its path is a link's secret, then a file, the feed or an action."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import urlsplit

from aiohttp import web

from bot.common.qr import qr_svg
from bot.container import Services
from bot.storage.links import Link
from bot.web import limits
from bot.web.actions import Actions
from bot.web.feeds import Feeds, Page, event
from bot.web.fields import BadField, Fields
from bot.web.host import Host
from bot.web.view import table_key

log = logging.getLogger(__name__)

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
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
_NOT_FOUND = "There is nothing at this address. Run /screen in Discord for tonight's link."


class Routes:
    def __init__(
        self, services: Services, host: Host, feeds: Feeds, url_for: Callable[[str], str]
    ) -> None:
        self._links, self._host, self._feeds, self._url_for = services.links, host, feeds, url_for
        self._rates = limits.RateLimits()
        self._actions = Actions(services, host)
        self._files = {
            file.name: file.read_bytes()
            for file in (files("bot.web") / "static").iterdir()
            if PurePath(file.name).suffix in _TYPES
        }

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        await self._host.discord.give_way()
        try:
            return await self._route(request)
        except web.HTTPException as refusal:
            status, text = refusal.status, refusal.text
        except BadField as error:
            status, text = 400, str(error)
        except Exception:
            log.exception("A page's request crashed")
            status, text = 500, "Something went wrong. It's in the log for whoever runs the bot."
        response = web.Response(status=status, text=text, headers=HEADERS)
        if status in (429, 503):
            response.headers["Retry-After"] = "5"
        response.force_close()  # whoever keeps trying must wait their turn at the door
        return response

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        self._spend(limits.REQUESTS, request.remote)
        secret, slash, name = request.path.removeprefix("/").partition("/")
        link = self._links.find(secret, self._host.now())
        if link is None:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        if request.method == "POST":
            return await self._post(request, link, name)
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPNotFound(text=_NOT_FOUND)
        if not slash:  # the page's own addresses are relative, to work behind any proxy
            return web.Response(status=307, headers=HEADERS | {"Location": f"{secret}/"})
        if name == "events":
            return await self._stream(request, link)
        if name == "qr.svg" and not link.can_score:
            return _file(name, qr_svg(self._url_for(secret)))
        if not name:
            return _file(
                page := "score.html" if link.can_score else "watch.html", self._files[page]
            )
        if name in self._files and not name.endswith(".html"):
            return _file(name, self._files[name])
        raise web.HTTPNotFound(text=_NOT_FOUND)

    async def _post(self, request: web.BaseRequest, link: Link, name: str) -> web.Response:
        if name not in self._actions.for_scorers:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        self._check_same_site(request)
        if link.can_score:
            self._spend(limits.SCORER_POSTS, link.secret)
        elif name in self._actions.for_guests:
            self._spend(limits.GUEST_POSTS, request.remote)
            self._spend(limits.GUEST_POSTS_PER_LINK, link.secret)
        else:
            raise web.HTTPForbidden(text="This link only watches. /screen gives one that scores.")
        fields = await _fields(request)
        if "name" in fields:
            self._spend(limits.NAMES_TYPED, link.secret)
        if self._links.find(link.secret, self._host.now()) is None:  # replaced while it was sent
            raise web.HTTPNotFound(text=_NOT_FOUND)
        status, reply = await self._actions.run(name, link, fields)
        return web.json_response(reply, status=status, headers=HEADERS)

    async def _stream(self, request: web.BaseRequest, link: Link) -> web.StreamResponse:
        most = limits.MAX_SCORING_PAGES if link.can_score else limits.MAX_WATCHING_PAGES
        if self._feeds.pages_like(link) >= most:
            raise web.HTTPServiceUnavailable(text=f"A channel can have {most} of these pages open.")
        if request.method == "HEAD":
            return web.Response(headers=HEADERS)
        # The second header tells nginx to pass each event on at once.
        headers = HEADERS | {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=headers)
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write(event("hello", {"table": table_key(link.channel_id)}))
            assert request.transport is not None  # or that write would have failed
            await self._feeds.serve(Page(link, response, request.transport))
            await response.write_eof(event("gone", {}))
        return response

    def _check_same_site(self, request: web.BaseRequest) -> None:
        """Another site's form can't send JSON, and its scripts must say where they are from."""
        origin = request.headers.get("Origin", f"//{request.host}").partition("//")[2]
        ours = origin == request.host or origin == urlsplit(self._url_for("")).netloc
        site = request.headers.get("Sec-Fetch-Site", "same-origin")
        if not ours or site != "same-origin" or request.content_type != "application/json":
            raise web.HTTPForbidden(text="Only this page itself can send that.")

    def _spend(self, rate: limits.Rate, who: str | None) -> None:
        if not self._rates.allows(rate, who):
            raise web.HTTPTooManyRequests(text="That's too many at once. Try again in a moment.")


def _file(name: str, body: bytes) -> web.Response:
    return web.Response(
        body=body, headers=HEADERS | {"Content-Type": _TYPES[PurePath(name).suffix]}
    )


async def _fields(request: web.BaseRequest) -> Fields:
    if (request.content_length or 0) > limits.MAX_BODY:
        raise web.HTTPRequestEntityTooLarge(limits.MAX_BODY, request.content_length or 0)
    try:
        async with asyncio.timeout(limits.PATIENCE):
            body = await request.clone(client_max_size=limits.MAX_BODY).read()
        return Fields(json.loads(body))
    except TimeoutError:
        raise web.HTTPRequestTimeout(text="That took too long to arrive.") from None
    except (ValueError, RecursionError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest(text="That isn't JSON.") from None
