"""What every use case shares: which tournament is meant, who may change it, and saving a change."""

import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.changes import Change
from bot.core.prompts import Done, Option
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.unit_of_work import Work
from bot.league.kept_in_memory import LeagueCache
from bot.storage.tournament import table_calls, tournaments
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.weeks import Calendar
from bot.tournament.state import Event, TournamentChanged, load_bracket

# A button's id, a typed name, or None for the channel's.
Which = int | str | None
Phase = Literal["sign-up", "started"]

# For this long a finished tournament is still its channel's, so its final can be corrected.
_JUST_ENDED = timedelta(hours=6)
_MOST_CHOICES = 25
_NUMBERED = re.compile(r"(?:.* )?#([0-9]{1,15})")


@dataclass(frozen=True)
class News(Done):
    """For everyone to see. The note may be empty, if the tournament's card says it all."""

    event: Event
    undo: str | None = None  # the action that takes it back
    game_id: int | None = None  # of a result that was typed
    card: bool = False  # a fresh card belongs with it


@dataclass(frozen=True)
class TournamentUsed(Change):
    """It was changed from another channel, where it moves if its own has been deleted."""

    tournament_id: int


class EventService(Service):
    def __init__(self, core: Core, leagues: LeagueCache) -> None:
        super().__init__(core)
        self._leagues = leagues

    @asynccontextmanager
    async def _changing(
        self, request: Request, which: Which, state: Phase | None = None
    ) -> AsyncIterator[tuple[Work, Event, Tournament]]:
        async with self._store.once_per_event(request) as work:
            t = await find(work, which, state)
            if t.channel_id != request.channel_id:
                work.changed(TournamentUsed(t.id))
            yield work, await self._event(work, t), t

    async def _event(self, work: Work, t: Tournament) -> Event:
        bracket = await load_bracket(work.tx, t) if t.state == "started" else None
        calls, calendar = await table_calls.of_tournament(work.tx, t.id), None
        if bracket and t.format.weeks and t.drawn_at:
            zone = self._zones.of(t.guild_id)
            usual = Calendar.weekly(t.drawn_at, t.format.weeks, zone)
            calendar = Calendar(t.week_days or usual.days, zone)
        week = calendar.week_at(work.request.at) if calendar else None
        return Event(t, work.roster, bracket, calls, calendar, week)

    async def _under_way(self, work: Work) -> list[Event]:
        on = await tournaments.open_since(work.tx, work.guild_id, work.request.at)
        return [await self._event(work, t) for t in on if t.state == "started"]

    async def _save(
        self, work: Work, t: Tournament, deed: str = "", undo: str | None = None, card: bool = False
    ) -> News:
        """`deed` is what the asker did. With none, a fresh card is all the news."""
        await tournaments.save(work.tx, t)
        note = deed and f"{work.request.user_name} {deed}."
        return News(note, await self._changed(work, t), undo, card=card or not deed)

    async def _changed(self, work: Work, t: Tournament, number: int | None = None) -> Event:
        """Every change ends here, and is rolled back if later play no longer fits it."""
        work.changed(TournamentChanged(t.id))
        event = await self._event(work, t)
        if event.drawn:
            check_nothing_stranded(t, event.bracket, number)
        return event


async def require_say(work: Work, t: Tournament, to_do: str, teams: Iterable[int] = ()) -> None:
    """The organizer and commissioners may, and so may the players of those teams."""
    allowed = [t.organizer, *(player for seed in teams for player in t.entrants[seed].players)]
    if work.actor not in work.roster.roots(allowed) and not await work.is_commissioner():
        organizer = work.roster.name(t.organizer)
        raise Refusal(f"Only the organizer, {organizer}, or a commissioner can {to_do}. Ask them.")


def check_nothing_stranded(t: Tournament, after: Bracket, number: int | None = None) -> None:
    """Refuses a change that later play rests on. `number` is the match that was changed, if any."""
    if not after.stranded:
        return
    *between, last = after.stranded
    way_back = f"Undo match {last} first."
    if last == number:
        raise Refusal(f"Then the last game of match {number} wouldn't have been played. {way_back}")
    cause = f"match {number} of {t.name}" if number else "that"
    others = ", ".join(str(n) for n in reversed(between) if n != number)
    rest = f" Then do the same for {others}." if others else ""
    raise Refusal(f"Match {last} already depends on {cause}. {way_back}{rest}")


def label(tournament: Tournament) -> str:
    """A name that `find` can't mistake for another's."""
    return f"{tournament.name} #{tournament.id}"


async def find(work: Work, which: Which, state: Phase | None = None) -> Tournament:
    """If several could be meant, those in the `state` that the command needs are preferred."""
    found = await (_meant_here(work, state) if which is None else named(work, which))
    if found.state == "cancelled":
        by = f" by {work.roster.name(found.cancelled_by)}" if found.cancelled_by else ""
        raise Refusal(f"{found.name} was cancelled{by}. A commissioner can restore it.")
    return found


async def named(work: Work, which: int | str) -> Tournament:
    """The newest of that name. It may be cancelled."""
    if isinstance(which, int):
        found = await tournaments.get(work.tx, work.guild_id, which)
    else:
        newest_first = (await tournaments.of_guild(work.tx, work.guild_id))[::-1]
        key, numbered = name_key(which), _NUMBERED.fullmatch(which.strip())
        fitting = [t for t in newest_first if key == name_key(label(t))]
        fitting += [t for t in newest_first if key == name_key(t.name)]
        fitting += [t for t in newest_first if numbered and t.id == int(numbered[1])]
        found = next(iter(fitting), None)
    if found is None:
        raise Refusal("This server has no such tournament. Pick one of those suggested.")
    return found


async def current(work: Work) -> list[Tournament]:
    """Those that are on, and any that has just ended with no newer one in its channel."""
    found = await tournaments.open_since(work.tx, work.guild_id, work.request.at - _JUST_ENDED)
    newest = {t.channel_id: t for t in found}
    return [t for t in found if t.closed_at is None or newest[t.channel_id] is t]


async def held_here(work: Work, among_these: list[Tournament]) -> list[Tournament]:
    """Those of this very channel or table, or failing that of the channel and its threads."""
    request = work.request
    owner = await table_calls.tournament_of_thread(work.tx, work.guild_id, request.channel_id)
    own = [t for t in among_these if t.channel_id == request.channel_id or t.id == owner]
    return own or [t for t in among_these if t.room_id == request.room_id]


async def _meant_here(work: Work, state: Phase | None) -> Tournament:
    on = await current(work)
    choices = await held_here(work, on) or [t for t in on if not t.closed_at] or on
    choices = [t for t in choices if t.state == state] or choices
    if len(choices) > 1:
        same_name = len({t.name for t in choices}) < len(choices)
        options = [Option(label(t) if same_name else t.name, t.id) for t in choices]
        asked = "Which tournament do you mean?"
        return await named(work, work.request.choose(asked, options[-_MOST_CHOICES:], decline=None))
    if not choices:
        past = await tournaments.of_guild(work.tx, work.guild_id)
        choices = await held_here(work, past) or past
    if not choices:
        raise Refusal("There is no tournament here. /tournament create starts one.")
    return choices[-1]


async def running(work: Work) -> list[Tournament]:
    """The server's tournaments that are signing up or being played, oldest first."""
    found = await tournaments.open_since(work.tx, work.guild_id, work.request.at)
    return [t for t in found if t.state == "sign-up" or not (await load_bracket(work.tx, t)).over]
