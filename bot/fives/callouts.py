"""The fives watch: who is watched, call-outs and pardons."""

import asyncio
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import SLEEP_AFTER, Table
from bot.core.unit_of_work import Work
from bot.fives.logic import Heard, hear
from bot.game.log import Entry
from bot.game.rules import HouseRules
from bot.game.state import Play
from bot.play.once_only import check_not_tapped
from bot.storage import entries

# Discord can deliver chat long after it was typed, and by then nobody remembers saying it.
TOO_LATE = timedelta(minutes=5)
MAX_CALLOUTS = 1000  # in a game, whose whole log is kept in memory


class Callout(NamedTuple):
    id: int
    game_id: int | None
    player: int
    stands: bool
    pardoned_by: int | None = None


class Notice(NamedTuple):
    callouts: list[Callout]
    roster: Roster
    rules: HouseRules


class Callouts(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        # A flood queues up here, so that a tap never has more than one call-out ahead of it.
        self._one_at_a_time = asyncio.Lock()

    def listen(self, request: Request, text: str, now: datetime) -> Heard:
        """What a chat message says, if its channel is watched. Makes no database call."""
        rules = self._watching(request, now)
        return hear(text, digits=rules.fives_digits) if rules else Heard.NOTHING

    async def is_watched(self, request: Request) -> bool:
        async with self._one_at_a_time, self._store.transaction(request) as work:
            return (await self._find(work))[0]

    async def call_out(self, request: Request) -> Callout | None:
        """One drink per message, however often it arrives or is edited."""
        async with self._one_at_a_time, self._store.transaction(request) as work:
            watched, table = await self._find(work)
            if not watched or await entries.was_called_out(work.tx, request.event_id):
                return None
            if table and sum(entry.action == "callout" for entry in table.entries) >= MAX_CALLOUTS:
                return None
            player = (await work.member(request.member.user_id, request.user_name)).id
            player = work.roster.known_as(player, table.state.cups if table else ())
            play = Play("said-it", player, message_id=request.event_id)
            if table:
                check_not_tapped(work, table, play)
                table = await self._tables.append(work, table, "callout", play)
                return Callout(table.entries[-1].id, table.game.id, player, True)
            entry = Entry(0, "callout", play, None, None, request.at)
            entry = await entries.add(work.tx, work.guild_id, request.channel_id, None, entry)
            return Callout(entry.id, None, player, True)

    async def notice(self, request: Request, first: int, last: int) -> Notice:
        async with self._store.transaction(request) as work:
            rules = self._tables.live_rules(request.channel_id) or self._house.rules_here(request)
            return Notice(await _between(work, first, last), work.roster, rules)

    async def pardon(self, request: Request, callout_id: int) -> Callout:
        async with self._store.once_per_event(request) as work:
            callout = next(iter(await _between(work, callout_id, callout_id)), None)
            if callout is None or not callout.stands:
                raise Refusal("That call-out is already off the record. There is nothing to do.")
            if work.roster.root(callout.player) == work.actor:
                raise Refusal("You can't pardon yourself. Ask someone else at the table.")
            if callout.game_id:
                table = await self._tables.by_id(work, callout.game_id)
                await self._tables.append(work, table, "pardon", target=callout_id)
            else:
                entry = Entry(0, "pardon", None, callout_id, work.actor, request.at)
                await entries.add(work.tx, work.guild_id, request.channel_id, None, entry)
                await entries.set_stands(work.tx, callout_id, stands=False)
            return callout

    def _watching(self, request: Request, now: datetime) -> HouseRules | None:
        if now - request.at > TOO_LATE:
            return None
        game = self._tables.awake_game(request.channel_id, now)
        # Mending a typo in what was said before the game, or long ago, isn't saying it again.
        written = request.written or request.at
        if game and game.rules and written >= game.started:
            return game.rules if game.rules.fives != "off" else None
        rules = self._house.rules_here(request)
        return rules if rules.fives == "always" and now - written < SLEEP_AFTER else None

    async def _find(self, work: Work) -> tuple[bool, Table | None]:
        """Whether the author is watched, and the game that a call-out would belong to."""
        request = work.request
        rules = self._watching(request, request.at)
        game = self._tables.awake_game(request.channel_id, request.at)
        if rules is None or game is None or (request.written or request.at) < game.started:
            return rules is not None, None
        table, author = await self._tables.here(work), work.roster.member(request.user_id)
        playing = author is not None and author.id in work.roster.roots(table.state.players)
        return playing or rules.fives != "players", table


async def _between(work: Work, first: int, last: int) -> list[Callout]:
    rows = await entries.callouts_between(
        work.tx, work.guild_id, work.request.channel_id, first, last
    )
    return [Callout(*row) for row in rows]
