"""What a page can ask for. Each action is one call of a service, which checks the rights."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, tidy
from bot.container import Services
from bot.core.double_taps import Tap
from bot.core.names import Names
from bot.core.prompts import Doubt
from bot.core.request import Request
from bot.core.unit_of_work import AlreadyHandled
from bot.game.state import FINAL_SCORE, SET_SCORE, SUBSTITUTE, Play
from bot.play.menus import BoardVersion
from bot.storage.errors import StorageError
from bot.storage.links import Link
from bot.web import doubts
from bot.web.fields import BadField, Fields
from bot.web.host import Host
from bot.web.people import Json, person
from bot.web.rulings import ruling_view

log = logging.getLogger(__name__)

_LONGEST_NAMES = 100  # enough for a pair

Action = Callable[[Request, Fields], Awaitable[Json | None]]


class Actions:
    def __init__(self, services: Services, host: Host) -> None:
        self._services, self._host = services, host
        # So that a tap in Discord never finds a line of these ahead of it at the database.
        self._one_guest, self._one_scorer = asyncio.Lock(), asyncio.Lock()
        self.for_guests: dict[str, Action] = {
            "join": self._join,
            "leave": self._leave,
            "ask": self._ask,
        }
        self.for_scorers: dict[str, Action] = self.for_guests | {
            "play": self._play,
            "result": self._result,
            "undo": self._undo,
            "drop": self._drop,
            "resume": self._resume,
            "start": self._start,
            "match": self._match,
            "rematch": self._rematch,
            "skip": self._skip,
        }

    async def run(self, name: str, link: Link, fields: Fields) -> tuple[int, Json]:
        """An HTTP status, and a reply: nothing, a `note`, or a `question` with its choices."""
        return await self._host.run(self._answered(name, link, fields))

    async def _answered(self, name: str, link: Link, fields: Fields) -> tuple[int, Json]:
        try:
            async with self._one_scorer if link.can_score else self._one_guest:
                request = await self._request(name, link, fields)
                return 200, await self._do_or_ask(name, request, fields)
        except AlreadyHandled:
            return 200, {}
        except BadField as error:
            return 400, {"note": str(error)}
        except StorageError as error:
            log.error("A page's %s failed: %s", name, error)
            return 503, {"note": "Nothing was saved, because of trouble with the bot's database."}
        except Refusal as refusal:
            return 409, {"note": str(refusal)}

    async def _request(self, name: str, link: Link, fields: Fields) -> Request:
        """A page gives each tap an id, and sends the same one again until it has an answer."""
        digest = hashlib.sha256(f"{link.secret}:{fields.text('id')}".encode()).digest()
        event_id = -1 - (int.from_bytes(digest[:8]) >> 1)  # below all of Discord's
        request = await self._services.links.request(link, event_id, self._host.now())
        if "game" in fields:
            request = await self._services.scenes.at_game(request, fields.number("game"))
        if link.can_score:
            label = name, repr(fields.besides("id", "revision", "spot"))
            tap = Tap(request.at, "web", label, fields.number_or_none("spot"))
            self._services.double_taps.check(request.user_id, tap)
        return replace(request, answers=frozenset(fields.texts("answers")))

    async def _do_or_ask(self, name: str, request: Request, fields: Fields) -> Json:
        try:
            return await self.for_scorers[name](request, fields) or {}
        except Doubt as doubt:
            return doubts.to_settle(doubt, request, name, fields)

    async def _join(self, request: Request, fields: Fields) -> Json:
        queue = await self._services.queues.join(request, await self._names(request, fields))
        return {"you": person(queue.roster, queue.moved[0])}

    async def _leave(self, request: Request, fields: Fields) -> None:
        await self._services.queues.leave(request, await self._names(request, fields))

    async def _names(self, request: Request, fields: Fields) -> Names:
        if "name" not in fields:
            players = fields.numbers("players")
            await self._services.scenes.check_shown(request, players)
            return Names(*players)
        if len(typed := tidy(fields.text("name"))) > _LONGEST_NAMES:
            raise Refusal(f"That is too long. A name has at most {MAX_NAME} characters.")
        return Names(typed)

    async def _ask(self, request: Request, fields: Fields) -> Json:
        question, replies = fields.text("question"), fields.texts("replies")
        ruling = await self._services.rulings.ask(request, question, None, replies)
        return ruling_view(ruling, fields.text("pick") if "pick" in fields else None)

    async def _play(self, request: Request, fields: Fields) -> None:
        people = fields.number_or_none("player"), fields.number_or_none("defender")
        play = Play(fields.text("what"), *people)
        if play.what in (SET_SCORE, FINAL_SCORE, SUBSTITUTE):
            raise BadField("what")
        await self._services.scoring.play(request, play, _seen(fields), fields.flag("sure"))

    async def _result(self, request: Request, fields: Fields) -> None:
        game, score = fields.number("game"), fields.pair("score")
        await self._services.scoring.enter_final_score(request, game, score)

    async def _undo(self, request: Request, fields: Fields) -> Json:
        return {"note": (await self._services.scoring.undo(request, _seen(fields))).note}

    async def _drop(self, request: Request, fields: Fields) -> None:
        await self._services.scoring.throw_away(request, _seen(fields))

    async def _resume(self, request: Request, fields: Fields) -> None:
        await self._services.scoring.resume(request, fields.number("game"))

    async def _start(self, request: Request, fields: Fields) -> None:
        after, teams = (
            fields.number_or_none("game"),
            (fields.numbers("blue"), fields.numbers("red")),
        )
        await self._services.next_game.start(request, after, teams, winners_off=fields.flag("off"))

    async def _match(self, request: Request, fields: Fields) -> None:
        number = fields.number("match")
        there, event = await self._services.scenes.at_match(request, number)
        await self._services.matches.play(there, event.id, number, fields.pair("seeds"))

    async def _rematch(self, request: Request, fields: Fields) -> None:
        await self._services.starting.rematch(request, fields.number("game"))

    async def _skip(self, request: Request, fields: Fields) -> None:
        after = fields.number_or_none("game")
        await self._services.next_game.skip(request, after, fields.number("player"))


def _seen(fields: Fields) -> BoardVersion:
    return BoardVersion(fields.number("game"), fields.number("revision"))
