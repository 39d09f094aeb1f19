"""Keeping open pages up to date. A channel is read once for each change, however many watch."""

import asyncio
import json
import logging
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from aiohttp import web

from bot.container import Services
from bot.core.changes import Change
from bot.core.request import Request
from bot.screen.links import visitor_at
from bot.storage.errors import StorageError
from bot.storage.links import Link
from bot.web import limits
from bot.web.host import Host, in_background
from bot.web.keypad import with_keypads
from bot.web.people import Json
from bot.web.view import room_view

log = logging.getLogger(__name__)

HEARTBEAT = 5.0  # seconds. Time alone changes a page too: a game falls asleep, a night ends.
_REST = 0.05  # seconds after an update, so that a burst of taps makes few of them
_SENT_AT_ONCE = 4


def event(name: str, data: Json) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


_PING = event("ping", {})


class Page:
    """An open page. Sending to it never waits, so one task serves them all."""

    def __init__(
        self, link: Link, response: web.StreamResponse, transport: asyncio.Transport
    ) -> None:
        self.link, self._response, self._transport = link, response, transport
        self.link_ended = asyncio.Event()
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
    guild_id: int
    pages: set[Page] = field(default_factory=set)
    latest: dict[bool, bytes] = field(default_factory=dict)  # for those that can score, and can't
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Feeds:
    def __init__(self, services: Services, host: Host) -> None:
        self._services, self._host = services, host
        self._feeds: dict[int, Feed] = {}  # by room
        self._tasks: set[asyncio.Task[None]] = set()
        services.listeners.append(self._changed)

    def pages_like(self, link: Link) -> int:
        feed = self._feeds.get(link.room_id)
        return sum(page.link.can_score == link.can_score for page in feed.pages) if feed else 0

    async def serve(self, page: Page) -> None:
        """Until its link ends."""
        link = page.link
        if link.room_id not in self._feeds:
            self._feeds[link.room_id] = Feed(link.guild_id)
            task = in_background(self._keep_up(link))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        feed = self._feeds[link.room_id]
        feed.pages.add(page)
        try:
            if feed.latest:
                await page.show(feed.latest[link.can_score])
            await page.link_ended.wait()
        finally:
            feed.pages.remove(page)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _changed(self, request: Request, _: Iterable[Change]) -> None:
        for feed in self._feeds.values():
            if feed.guild_id == request.guild_id:
                feed.stale.set()

    async def _keep_up(self, link: Link) -> None:
        feed = self._feeds[link.room_id]
        while feed.pages:
            feed.stale.clear()
            now = self._host.now()
            await self._read(feed, link, now)
            await self._send(feed, now)
            await asyncio.sleep(_REST)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await feed.stale.wait()
            await self._host.discord.give_way()
        del self._feeds[link.room_id]

    async def _send(self, feed: Feed, now: datetime) -> None:
        for count, page in enumerate(list(feed.pages), start=1):
            if self._services.links.find(page.link.secret, now) is None:
                page.link_ended.set()
            elif page in feed.pages:
                await page.show(feed.latest.get(page.link.can_score))
            if count % _SENT_AT_ONCE == 0:
                await asyncio.sleep(0)  # a tap may be waiting

    async def _read(self, feed: Feed, link: Link, now: datetime) -> None:
        """If this fails, pages keep what they have until the next try."""
        try:
            scene = await self._services.scenes.of_room(visitor_at(link, now))
            view = room_view(scene, link.room_id, self._host.channel_name)
            feed.latest = {
                False: event("state", view),
                True: event("state", with_keypads(view, scene)),
            }
        except StorageError as error:
            log.warning("A page couldn't be brought up to date: %s", error)
        except Exception:
            log.exception("Drawing a page crashed")
