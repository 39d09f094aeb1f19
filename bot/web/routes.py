"""The site's addresses. Each is a link's secret, then a file, the feed, a tap or a question."""

import asyncio
import contextvars
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.common.errors import Refusal
from bot.common.qr import qr_svg
from bot.container import Services
from bot.core.roster import GUEST_MARK
from bot.screen.keypad import ruling_view, words
from bot.screen.links import Discord
from bot.screen.room import Json, table_key
from bot.screen.taps import TAPS_PER_PHONE, Tap
from bot.storage.errors import StorageError
from bot.storage.links import Link
from bot.web import limits
from bot.web.feeds import Feeds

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
_MALFORMED = "Part of that request is missing, or of the wrong kind."
_OLDEST_TAP = 10**12  # milliseconds


class Routes:
    def __init__(self, services: Services, client: Discord, url_for: Callable[[str], str]) -> None:
        self._services, self._client, self._url_for = services, client, url_for
        # The demo's simulated Discord keeps its clock in the client's context, and waits for every
        # task there to end. So posts are answered in that context, and connections live outside it.
        self._context = contextvars.copy_context()
        self._now: Callable[[], datetime] = partial(self._context.run, client.now)
        self._feeds = Feeds(services, client, self._now)
        self._answering: set[asyncio.Task[web.Response]] = set()
        # So that a tap in Discord never finds a line of posts ahead of it at the database.
        self._one_guest, self._one_scorer = asyncio.Lock(), asyncio.Lock()
        self._rates = limits.RateLimits()
        self._files = {
            file.name: file.read_bytes()
            for file in (files("bot.web") / "static").iterdir()
            if PurePath(file.name).suffix in _TYPES
        }

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guarded], client_max_size=limits.MAX_BODY)
        app.on_response_prepare.append(_add_headers)
        app.on_cleanup.append(self._finish)
        app.router.add_get("/{secret}", self._add_slash)
        app.router.add_get("/{secret}/", self._file)
        app.router.add_get("/{secret}/events", self._feed)
        app.router.add_get(r"/{secret}/{file:[\w-]+\.(?:css|js|svg|woff2)}", self._file)
        app.router.add_post("/{secret}/tap", self._tap)
        app.router.add_post("/{secret}/ask", self._ask)
        return app

    async def _finish(self, _: web.Application) -> None:
        await self._feeds.stop()
        await asyncio.gather(*self._answering, return_exceptions=True)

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

    async def _file(self, request: web.Request) -> web.Response:
        link = self._link(request)
        name = request.match_info.get("file", "score.html" if link.can_score else "watch.html")
        if name == "qr.svg" and not link.can_score:
            body = qr_svg(self._url_for(link.secret))
        elif name in self._files:
            body = self._files[name]
        else:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        return web.Response(body=body, headers={"Content-Type": _TYPES[PurePath(name).suffix]})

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

        async def send(event: str, data: str) -> None:
            async with asyncio.timeout(limits.PATIENCE):
                await response.write(f"event: {event}\ndata: {data}\n\n".encode())

        with suppress(ConnectionError, TimeoutError):
            await response.prepare(request)
            await send("hello", json.dumps({"table": table_key(link.channel_id)}))
            await self._feeds.serve(link, send)
            await send("gone", "{}")
            return response
        if request.transport:
            request.transport.abort()  # it has stopped reading, and will connect again
        return response

    async def _tap(self, request: web.Request) -> web.Response:
        """A page sends a tap again unless it gets a 200, a 500, or a 4xx that won't pass."""
        posted, link = await self._posted(request), self._link(request)
        if "text" in posted:
            self._spend(limits.NAMES_TYPED, link.secret)
        tap = Tap(
            _text(posted.get("phone")),
            _number(posted.get("number"), TAPS_PER_PHONE),
            _text(posted.get("does")),
            _text(posted.get("table", "")),
            _text(posted["text"]) if "text" in posted else None,
            frozenset(_texts(posted.get("answers", []))),
            timedelta(milliseconds=_number(posted.get("age", 0), _OLDEST_TAP)),
        )
        return await self._answer(
            link, lambda: self._services.tapping.answer(link, tap, self._client)
        )

    async def _ask(self, request: web.Request) -> web.Response:
        posted, link = await self._posted(request), self._link(request)
        question, picked = _text(posted.get("question")), _text(posted.get("pick", ""))
        replies = _texts(posted.get("replies", []))

        async def rule() -> Json:
            asker = (await self._services.links.asker(link, self._now())).in_room(link.home)
            ruling = await self._services.rulings.ask(asker, question, None, replies)
            return ruling_view(ruling, picked)

        return await self._answer(link, rule)

    async def _answer(self, link: Link, work: Callable[[], Awaitable[Json]]) -> web.Response:
        """The work goes on to its end, even if the browser hangs up."""

        def shown(text: str) -> str:
            """A guest's mark would tell a visitor that a member has the same name."""
            return text if link.can_score else text.replace(GUEST_MARK, "")

        async def in_turn() -> web.Response:
            try:
                async with self._one_scorer if link.can_score else self._one_guest:
                    return web.json_response(text=shown(json.dumps(await work())))
            except StorageError as error:
                log.error("A page's tap failed: %s", error)
                return web.Response(status=503, text="The bot can't reach its database.")
            except Refusal as refusal:
                return web.Response(status=409, text=shown(words(refusal)))

        self._answering.add(task := self._context.copy().run(asyncio.create_task, in_turn()))
        task.add_done_callback(self._answering.discard)
        return await asyncio.shield(task)

    def _link(self, request: web.Request) -> Link:
        """Looked up afresh, since it may be replaced while a request arrives."""
        link = self._services.links.find(request.match_info["secret"], self._now())
        if link is None:
            raise web.HTTPNotFound(text=_NOT_FOUND)
        return link

    async def _posted(self, request: web.Request) -> Json:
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
                posted = json.loads(await request.read())
        except TimeoutError:
            raise web.HTTPRequestTimeout(text="That took too long to arrive.") from None
        except (ValueError, RecursionError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest(text="That isn't JSON.") from None
        if not isinstance(posted, dict):
            raise web.HTTPBadRequest(text=_MALFORMED)
        return posted

    def _check_same_site(self, request: web.Request) -> None:
        """Another site's form can't send JSON, and its scripts must say where they are from."""
        origin = request.headers.get("Origin", f"//{request.host}").partition("//")[2]
        ours = origin == request.host or origin == urlsplit(self._url_for("")).netloc
        site = request.headers.get("Sec-Fetch-Site", "same-origin")
        if not ours or site != "same-origin" or request.content_type != "application/json":
            raise web.HTTPForbidden(text="Only this page itself can send that.")

    def _spend(self, rate: limits.Allowance, who: str | None) -> None:
        if not self._rates.allows(rate, who):
            raise web.HTTPTooManyRequests(
                text="That's too many at once. Try again in a moment.", headers={"Retry-After": "5"}
            )


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise web.HTTPBadRequest(text=_MALFORMED)
    return value.encode(errors="replace").decode()  # JSON allows half a character


def _texts(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise web.HTTPBadRequest(text=_MALFORMED)
    return tuple(map(_text, value))


def _number(value: object, below: int) -> int:
    if type(value) is not int or not 0 <= value < below:
        raise web.HTTPBadRequest(text=_MALFORMED)
    return value
