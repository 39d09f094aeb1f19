"""Runs the features that follow what a commit has changed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from bot.common.errors import Refusal
from bot.core.changes import Change
from bot.core.request import Request
from bot.core.unit_of_work import AlreadyHandled
from cogs.kit.feature import Handler
from cogs.kit.replies import DISCORD_TROUBLE, may_pass

log = logging.getLogger(__name__)

# For changes that come from outside Discord, and could otherwise outrun its rate limits.
PAUSE_SECONDS = 1.0
_LONGEST_PAUSE = 30.0
_RETRIES = 120  # about an hour


class Redraws:
    def __init__(self) -> None:
        self.followers = defaultdict[type[Change], list[Handler]](list)
        self.logged_in = asyncio.Event()  # the web page can change things before that
        self._held: dict[asyncio.Task[Any] | None, dict[Change, Request]] = {}
        # What is being drawn now. The value is the request behind a newer change, yet to be drawn.
        self._under_way: dict[tuple[int, Change], Request | None] = {}
        self._background: set[asyncio.Task[None]] = set()

    def changed(self, request: Request, changes: Iterable[Change]) -> None:
        held = self._held.get(asyncio.current_task())
        for change in changes:
            if held is not None:
                held[change] = request
            else:
                task = asyncio.create_task(self._redraw(request, change, paced=True))
                self._background.add(task)
                task.add_done_callback(self._background.discard)

    @asynccontextmanager
    async def afterwards(self) -> AsyncIterator[None]:
        """Holds back what this task changes until the block ends, so that its reply goes first."""
        task = asyncio.current_task()
        if task in self._held:
            yield
            return
        held = self._held[task] = {}
        try:
            yield
            while held:
                change = next(iter(held))
                await self._redraw(held.pop(change), change, paced=False)
        finally:
            del self._held[task]

    def skip(self, change: Change) -> None:
        """For a task that has drawn its own change, or knows of another task that will."""
        self._held.get(asyncio.current_task(), {}).pop(change, None)

    def stop(self) -> None:
        for task in self._background:
            task.cancel()

    async def _redraw(self, request: Request, change: Change, *, paced: bool) -> None:
        """One at a time for each thing, so that a burst of changes is drawn just once more."""
        key, failures = (request.guild_id, change), 0
        drawing, self._under_way[key] = key in self._under_way, request
        if drawing:
            return
        try:
            await self.logged_in.wait()
            while latest := self._under_way[key]:
                self._under_way[key] = None
                async with self.afterwards():
                    drawn = [await _follow(f, latest, change) for f in self.followers[type(change)]]
                if paced:
                    failures = 0 if all(drawn) else failures + 1
                    if 0 < failures <= _RETRIES:
                        self._under_way[key] = self._under_way[key] or latest
                    await asyncio.sleep(min(PAUSE_SECONDS * 2**failures, _LONGEST_PAUSE))
        finally:
            del self._under_way[key]


async def _follow(follower: Handler, request: Request, change: Change) -> bool:
    """False if it is worth another try."""
    try:
        await follower(request, change)
    except DISCORD_TROUBLE as error:
        log.warning("%s couldn't be shown: %s", change, error)
        return not may_pass(error)
    except (Refusal, AlreadyHandled) as refusal:
        log.warning("%s couldn't be shown: %s", change, refusal)
    except Exception:
        log.exception("Showing %s crashed", change)
    return True
