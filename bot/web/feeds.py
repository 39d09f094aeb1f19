"""Keeping open pages up to date. A link's tables are read once for each change, however many
pages it has open, and each page is sent the whole state. So there is never anything to replay."""

import asyncio
import json
import logging
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from aiohttp import web

from bot.container import Services
from bot.core.changes import Change, GameChanged
from bot.core.prompts import Prompt
from bot.core.request import Request
from bot.screen.scenes import Scene
from bot.storage.errors import StorageError
from bot.storage.links import Link
from bot.web import limits
from bot.web.layout import Json, keypad
from bot.web.view import room_view, table_key

log = logging.getLogger(__name__)

HEARTBEAT = 5.0  # seconds. Time alone changes a page too: a game falls asleep, a night ends.
_REST = 0.05  # seconds after an update, so that a burst of taps makes few of them


def event(name: str, data: Json) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


_PING = event("ping", {})


class Page:
    """An open page. Sending to it never waits, so one task serves them all."""

    def __init__(self, response: web.StreamResponse, transport: asyncio.Transport) -> None:
        self._response, self._transport = response, transport
        self._shown: bytes | None = None
        transport.set_write_buffer_limits(sys.maxsize)

    async def show(self, state: bytes | None) -> None:
        if self._transport.get_write_buffer_size() > limits.MAX_UNSENT:
            self._transport.abort()  # it connects again, and so skips to the latest
            return
        before, self._shown = self._shown, state
        with suppress(ConnectionError):
            await self._response.write(state if state and state != before else _PING)


@dataclass
class Feed:
    link: Link
    pages: set[Page] = field(default_factory=set)
    latest: bytes | None = None
    keypads: dict[str, tuple[Prompt, Json]] = field(default_factory=dict)  # by table
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Feeds:
    def __init__(
        self,
        services: Services,
        now: Callable[[], datetime],
        channel_name: Callable[[int], str | None],
    ) -> None:
        self._services, self._now, self._channel_name = services, now, channel_name
        self._feeds: dict[str, Feed] = {}  # by secret
        self._tasks: set[asyncio.Task[None]] = set()
        services.listeners.append(self._changed)

    def pages_of(self, link: Link) -> int:
        feed = self._feeds.get(link.secret)
        return len(feed.pages) if feed else 0

    async def serve(self, link: Link, page: Page) -> None:
        """Until its link ends."""
        if (feed := self._feeds.get(link.secret)) is None:
            feed = self._feeds[link.secret] = Feed(link)
            self._tasks.add(task := asyncio.create_task(self._keep_up(feed)))
            task.add_done_callback(self._tasks.discard)
        feed.pages.add(page)
        feed.stale.set()
        try:
            await feed.ended.wait()
        finally:
            feed.pages.remove(page)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _changed(self, request: Request, changes: Iterable[Change]) -> None:
        for feed in self._feeds.values():
            if feed.link.guild_id == request.guild_id:
                feed.stale.set()
                if not all(isinstance(change, GameChanged) for change in changes):
                    feed.keypads = {}

    async def _keep_up(self, feed: Feed) -> None:
        while feed.pages and (link := self._services.links.find(feed.link.secret, self._now())):
            feed.stale.clear()
            pages = set(feed.pages)  # one that opens during the read gets the next
            feed.latest = await self._read(feed, link) or feed.latest
            for page in pages & feed.pages:
                await page.show(feed.latest)
            await asyncio.sleep(_REST)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await feed.stale.wait()
        del self._feeds[feed.link.secret]
        feed.ended.set()

    async def _read(self, feed: Feed, link: Link) -> bytes | None:
        """If this fails, pages keep what they have until the next try."""
        try:
            scene = await self._services.scenes.of(link, self._now())
            view = room_view(scene, self._channel_name)
            if link.can_score:
                view["keypads"] = await self._keypads(feed, scene)
            return event("state", view)
        except StorageError as error:
            log.warning("A page couldn't be brought up to date: %s", error)
        except Exception:
            log.exception("Drawing a page crashed")
        return None

    async def _keypads(self, feed: Feed, scene: Scene) -> Json:
        """Fetching a keypad's menus is most of the work, so a play redoes only its own table's."""
        kept, views = feed.keypads, Json()
        for table in scene.tables:
            key, prompt = table_key(table.channel_id), scene.prompt(table)
            if key not in kept or kept[key][0] != prompt:
                kept[key] = prompt, await keypad(self._services, scene, table)
            views[key] = kept[key][1]
        return views
