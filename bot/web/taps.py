"""What a page posts, and the answer that it gets. It sends a tap again unless that is a 200 or a
4xx other than 429."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context
from datetime import timedelta
from functools import partial
from typing import Any

from aiohttp import web

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.prompts import Doubt, Question
from bot.core.unit_of_work import AlreadyHandled
from bot.screen.links import Discord
from bot.screen.tapping import TAPS_PER_PHONE, Tap, phone_id
from bot.storage.errors import StorageError
from bot.storage.links import Link
from bot.web.layout import Json, doubt_view, outcome_view, words
from bot.web.rulings import ruling_view
from bot.web.view import people, table_key

log = logging.getLogger(__name__)

_OLDEST = 10**12  # milliseconds


class Posted:
    """A post's fields, checked as they are read."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise _bad("body")
        self._fields: dict[str, Any] = fields

    def __contains__(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def text(self, name: str) -> str:
        return _text(name, self._fields.get(name))

    def texts(self, name: str) -> tuple[str, ...]:
        if not isinstance(items := self._fields.get(name, []), list):
            raise _bad(name)
        return tuple(_text(name, item) for item in items)

    def number(self, name: str, below: int) -> int:
        if type(value := self._fields.get(name)) is not int or not 0 <= value < below:
            raise _bad(name)
        return value


class Taps:
    def __init__(self, services: Services, client: Discord, context: Context) -> None:
        self._services, self._client, self._context = services, client, context
        self._running: set[asyncio.Task[Any]] = set()
        # So that a tap in Discord never finds a line of these ahead of it at the database.
        self._one_guest, self._one_scorer = asyncio.Lock(), asyncio.Lock()

    async def tap(self, link: Link, posted: Posted) -> web.Response:
        tables = {table_key(channel): channel for channel in self._services.links.reach(link)}
        if "table" in posted and posted.text("table") not in tables:
            raise web.HTTPConflict(text="That isn't one of this channel's tables.")
        tap = Tap(
            posted.text("phone"),
            posted.number("number", TAPS_PER_PHONE),
            posted.text("does"),
            tables[posted.text("table")] if "table" in posted else None,
            posted.text("text") if "text" in posted else None,
            frozenset(posted.texts("answers")),
            timedelta(milliseconds=posted.number("age", _OLDEST) if "age" in posted else 0),
            posted.texts("knows"),
        )
        return await self._answer(link, partial(self._run, link, tap))

    async def ask(self, link: Link, posted: Posted) -> web.Response:
        question, replies = posted.text("question"), posted.texts("replies")
        picked = posted.text("pick") if "pick" in posted else None

        async def rule() -> Json:
            request = await self._services.links.asker(link, self._client.now())
            ruling = await self._services.rulings.ask(request, question, None, replies)
            return ruling_view(ruling, picked)

        return await self._answer(link, rule)

    async def finish(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _answer(self, link: Link, work: Callable[[], Awaitable[Json]]) -> web.Response:
        """The work goes on to its end, even if the browser hangs up."""

        async def in_turn() -> web.Response:
            try:
                async with self._one_scorer if link.can_score else self._one_guest:
                    return web.json_response(await work())
            except StorageError as error:
                log.error("A page's tap failed: %s", error)
                return web.Response(status=503, text="The bot can't reach its database.")
            except Refusal as refusal:
                return web.Response(status=409, text=words(refusal))

        self._running.add(task := self._context.copy().run(asyncio.create_task, in_turn()))
        task.add_done_callback(self._running.discard)
        return await asyncio.shield(task)

    async def _run(self, link: Link, tap: Tap) -> Json:
        tapping = self._services.tapping
        is_open = partial(tapping.action_for, can_score=link.can_score)
        try:
            reply = outcome_view(await tapping.run(link, tap, self._client), is_open)
        except Question as question:
            return outcome_view(question.prompt, is_open)
        except Doubt as doubt:
            return doubt_view(doubt, tap.answers)
        except AlreadyHandled:
            reply = {}
        if link.can_score:
            return reply
        # Read afresh, so that a guest learns whom they added even if the first answer was lost.
        scene = await self._services.scenes.of(link, self._client.now())
        added = (place for place in scene.queue if place.added_by == phone_id(link, tap.phone))
        return reply | {"added": [people(scene.roster, place.players) for place in added]}


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise _bad(name)
    return value.encode(errors="replace").decode()  # JSON allows half a character


def _bad(name: str) -> web.HTTPException:
    return web.HTTPBadRequest(text=f"The request's “{name}” is missing or of the wrong kind.")
