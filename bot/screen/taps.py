"""Running a tap from a web page, which may have waited on its phone through a cut.

A phone numbers its taps, and sends each until it has an answer. A tap's number makes its event's
id, so the record of handled events says which taps have counted, and which of a game's moves are
that phone's own.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from bot.common.errors import Refusal
from bot.core.actions import Action, OpenTo
from bot.core.play_words import play_label
from bot.core.prompts import Doubt, Option, Outcome, Question
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.unit_of_work import AlreadyHandled, Work
from bot.game.log import Entry
from bot.game.scores import say_score
from bot.screen.keypad import arguments_of, doubt_view, outcome_view
from bot.screen.links import Discord, ScreenLinks
from bot.screen.room import Json, Scenes, table_key
from bot.screen.scoreboard import people
from bot.storage import games, links
from bot.storage.links import Link

TAPS_PER_PHONE = 2**20
_PROMPTLY = timedelta(seconds=3)
_LONG_AGO = timedelta(minutes=10)
_MOVES_NAMED = 6
_ASKED_HERE = "late"  # begins the key of an answer to this module's question
_INSTANT = timedelta(milliseconds=1)


class Tap(NamedTuple):
    phone: str  # a secret of that browser's
    number: int
    does: str
    table: str  # the key of the table whose keypad it is from, if any
    text: str | None  # what was typed in a form
    answers: frozenset[str]
    age: timedelta


class Tapping(Service):
    def __init__(
        self, core: Core, links: ScreenLinks, scenes: Scenes, actions: Mapping[str, Action]
    ) -> None:
        super().__init__(core)
        self._links, self._scenes, self._actions = links, scenes, actions

    def action_for(self, does: str, *, can_score: bool) -> Action | None:
        """If such a link may ask for it."""
        action = self._actions.get(does.partition(":")[0])
        allowed = OpenTo.SCORERS if can_score else OpenTo.VISITORS
        return action if action and action.open_to <= allowed else None

    async def answer(self, link: Link, tap: Tap, client: Discord) -> Json:
        find = partial(self.action_for, can_score=link.can_score)
        try:
            reply = outcome_view(await self._run(link, tap, client), find)
        except Question as question:
            return outcome_view(question.prompt, find)
        except Doubt as doubt:
            return doubt_view(doubt, tap.answers)
        except AlreadyHandled:
            reply = {}
        if link.can_score:
            return reply
        # Read afresh, so that a guest learns whom they added even if the first answer was lost.
        scene = await self._scenes.of(link, client.now())
        added = (place for place in scene.queue if place.added_by == _phone_id(link, tap))
        return reply | {"added": [people(scene.roster, place.players) for place in added]}

    async def _run(self, link: Link, tap: Tap, client: Discord) -> Outcome:
        if (action := self.action_for(tap.does, can_score=link.can_score)) is None:
            raise Refusal("This link can't do that.")
        tables = {table_key(channel): channel for channel in self._links.reach(link)}
        if (channel_id := tables.get(tap.table) if tap.table else link.home) is None:
            raise Refusal("That isn't one of this channel's tables.")
        await self._links.note_use(link, now := client.now())
        scene, phone = await self._scenes.of(link, now), _phone_id(link, tap)
        request = scene.request.in_room(channel_id)
        request = replace(request, event_id=phone + tap.number, phone=phone, answers=tap.answers)
        arguments = arguments_of(action, tap.does, tap.text)
        if arguments.get("tournament") not in (None, *(e.tournament.id for e in scene.events)):
            raise Refusal("That tournament isn't being played here.")
        async with self._store.transaction(request) as work:
            handled = await links.times_handled(work.tx, range(phone, phone + TAPS_PER_PHONE))
            if request.event_id in handled:
                raise AlreadyHandled
            work = await self._within_reach(work, link, arguments)
            request = work.request
            if arguments.get("game") and arguments.get("revision") is not None:
                table = await self._tables.by_id(work, arguments["game"])
                request, arguments["revision"] = _caught_up(
                    work, table, arguments["revision"], tap.age, {*handled.values()}
                )
            elif tap.age > _LONG_AGO:
                _ask(request, "That was a while ago.")
        if not link.commissioner:
            return await action.run(request, **arguments)
        # Rights can be taken away, so Discord is asked each time. A play is first tried without
        # them, so that it needn't wait.
        if "revision" in arguments:
            try:
                return await action.run(request, **arguments)
            except Refusal as refusal:
                if isinstance(refusal, Doubt | Question):
                    raise
        return await action.run(await client.with_rights(request), **arguments)

    async def _within_reach(self, work: Work, link: Link, arguments: dict[str, Any]) -> Work:
        """The same work, at the table of the game that is named."""
        for player in arguments.get("players", ()):
            root = work.roster.root(player) if player in work.roster.rows else None
            if root not in (work.request.in_sight or ()):
                raise Refusal("That player isn't known here. Type their name instead.")
        if arguments.get("game") is None:
            return work
        game = await games.get(work.tx, work.guild_id, arguments["game"])
        if game is None or game.channel_id not in self._links.reach(link):
            raise Refusal("That game isn't at one of this channel's tables.")
        return work.in_room(game.channel_id)


def _phone_id(link: Link, tap: Tap) -> int:
    """Below zero, as no player's or Discord event's id is, with room above it for every tap."""
    digest = hashlib.sha256(f"{link.secret}:{tap.phone}".encode()).digest()
    return -(1 + int.from_bytes(digest[:5])) * TAPS_PER_PHONE


def _caught_up(
    work: Work, table: Table, revision: int, age: timedelta, own_times: set[datetime]
) -> tuple[Request, int]:
    """The request and the revision for a tap that was made on an earlier board. The phone's own
    earlier taps are no news to its scorer. They are asked about anything else."""
    request = work.request
    unseen = [entry for entry in table.entries if entry.id > revision and not entry.from_chat]
    news = [e for e in unseen if e.at not in own_times or e.actor != work.actor]
    if not news:
        made = min(max(request.at - age, table.active_at + _INSTANT), request.at)
        return replace(request, at=made), table.revision
    asked_here = any(answer.startswith(_ASKED_HERE) for answer in request.answers)
    as_in_discord = news == unseen and (age < _PROMPTLY or request.answers) and not asked_here
    if as_in_discord or not table.live:
        return request, revision  # the action itself asks, or refuses
    moves = ", ".join(_told(entry, table, work.roster) for entry in news[-_MOVES_NAMED:])
    score = say_score(table.state.score, table.state.rules)
    _ask(request, f"Meanwhile {moves}. The score is {score}.", table.revision)
    return request, table.revision


def _ask(request: Request, reason: str, *about: object) -> None:
    question = f"{reason} Should this tap still count?"
    options = [Option("Count it", None)]
    request.choose(question, options, *about, decline="Leave it out", kind=_ASKED_HERE)


def _told(entry: Entry, table: Table, roster: Roster) -> str:
    who = roster.name(entry.actor) if entry.actor else "someone"
    if entry.action == "play" and entry.play:
        return f"{who} logged {play_label(entry.play, roster, table.state.rules)}"
    return f"{who} {'took a play back' if entry.action == 'undo' else 'changed the board'}"
