"""Keeping open pages up to date. A link's tables are read once for each change, however many
pages it has open, and each page is sent the whole state. So there is never anything to replay."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from bot.container import Services
from bot.core.changes import Change, GameChanged
from bot.core.prompts import Prompt
from bot.core.request import Request
from bot.screen.keypad import keypad, table_prompt
from bot.screen.links import Discord
from bot.screen.room import Json, Scene, table_key
from bot.screen.scoreboard import scoreboard, without_needless_marks
from bot.storage.errors import StorageError
from bot.storage.links import Link

log = logging.getLogger(__name__)

HEARTBEAT = 5.0  # seconds. Time alone changes a page too: a game falls asleep, a night ends.
_REST = 0.05  # seconds after an update, so that a burst of taps makes few of them


@dataclass
class Feed:
    link: Link
    pages: set[asyncio.Event] = field(default_factory=set)  # each is set after a read
    latest: str | None = None
    keypads: dict[str, tuple[Prompt, Json]] = field(default_factory=dict)  # by table
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Feeds:
    def __init__(self, services: Services, client: Discord, now: Callable[[], datetime]) -> None:
        self._services, self._client, self._now = services, client, now
        self._feeds: dict[str, Feed] = {}  # by secret
        self._readers: dict[str, asyncio.Task[None]] = {}
        services.listeners.append(self._changed)

    def pages_of(self, link: Link) -> int:
        feed = self._feeds.get(link.secret)
        return len(feed.pages) if feed else 0

    async def serve(self, link: Link, send: Callable[[str, str], Awaitable[None]]) -> None:
        """Sends one page its events until its link ends. A slow page skips to the latest state."""
        if (feed := self._feeds.get(link.secret)) is None:
            feed = self._feeds[link.secret] = Feed(link)
            self._readers[link.secret] = asyncio.create_task(self._keep_up(feed))
        feed.pages.add(was_read := asyncio.Event())
        feed.stale.set()
        try:
            shown = None
            while await was_read.wait() and self._feeds.get(link.secret) is feed:
                was_read.clear()
                before, shown = shown, feed.latest
                await (send("state", shown) if shown and shown != before else send("ping", "{}"))
        finally:
            feed.pages.remove(was_read)

    async def stop(self) -> None:
        for task in self._readers.values():
            task.cancel()
        await asyncio.gather(*self._readers.values(), return_exceptions=True)

    def _changed(self, request: Request, changes: Iterable[Change]) -> None:
        for feed in self._feeds.values():
            if feed.link.guild_id == request.guild_id:
                feed.stale.set()
                if not all(isinstance(change, GameChanged) for change in changes):
                    feed.keypads = {}

    async def _keep_up(self, feed: Feed) -> None:
        secret = feed.link.secret
        while feed.pages and (link := self._services.links.find(secret, self._now())):
            feed.stale.clear()
            pages = set(feed.pages)  # one that opens during the read gets the next
            try:
                feed.latest = await self._read(feed, link)
            except StorageError as error:  # pages keep what they have until the next try
                log.warning("A page couldn't be brought up to date: %s", error)
            except Exception:
                log.exception("Drawing a page crashed")
            for page in pages:
                page.set()
            await asyncio.sleep(_REST)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await feed.stale.wait()
        del self._feeds[secret], self._readers[secret]
        for page in feed.pages:
            page.set()

    async def _read(self, feed: Feed, link: Link) -> str:
        scene = await self._services.scenes.of(link, self._now())
        view = scoreboard(scene, self._client.channel_name)
        if link.can_score:
            return json.dumps(view | {"keypads": await self._keypads(feed, scene)})
        return without_needless_marks(json.dumps(view), scene)

    async def _keypads(self, feed: Feed, scene: Scene) -> Json:
        """Fetching a keypad's menus is most of the work, so a play redoes only its own table's."""
        kept, views = feed.keypads, Json()
        find = partial(self._services.tapping.action_for, can_score=True)
        for table in scene.tables:
            key, prompt = table_key(table.channel_id), table_prompt(scene, table)
            if key not in kept or kept[key][0] != prompt:
                kept[key] = prompt, await keypad(scene, table, find)
            views[key] = kept[key][1]
        return views
