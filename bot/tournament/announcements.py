"""What a tournament says by itself: calls to its tables, a league's weeks, and its end.

Each is worked out from the record and noted once it has been posted, so that none is lost or
repeated across a restart.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count, islice
from math import inf
from typing import Any

from bot.common.errors import Refusal
from bot.core.request import Request
from bot.core.unit_of_work import Work
from bot.storage.tournament import table_calls, tournaments
from bot.storage.tournament.table_calls import MatchCall
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.logic.bracket import next_matches
from bot.tournament.logic.fixtures import Match
from bot.tournament.service import EventService, News, current, named, require_say
from bot.tournament.state import Event, TournamentChanged

# A call that has stood this long is not about to be answered, and holds nobody back.
_CALL_GOES_STALE = timedelta(hours=3)
_Calls = list[tuple[Tournament, MatchCall]]


class Announcements(EventService):
    async def catch_up(self, request: Request, tournament_id: int, *, retry: bool = False) -> Event:
        """The tournament with a match called to each table that can have one. `retry` has any call
        that never reached its players posted again."""
        async with self._store.transaction(request) as work:
            t = await named(work, tournament_id)
            event = await self._event(work, t)
            if t.closed_at and not event.over:
                event = replace(event, tournament=replace(t, closed_at=None))
                await tournaments.update(work.tx, event.tournament)
            if retry and _has_untold_call(event):
                work.changed(TournamentChanged(t.id))
            return await self._call(work, event)

    async def skip(self, request: Request, tournament_id: int, call_id: int) -> News:
        """Gives a table to another match, because its teams aren't here."""
        async with self._changing(request, tournament_id) as (work, event, t):
            call = next((c for c in event.calls if c.id == call_id and not c.over), None)
            if call is None:
                raise Refusal("That call is over.")
            await require_say(work, t, "skip a match without being entered", range(len(t.entrants)))
            match = event.bracket.match(call.number)
            match.check_not_on_a_board()
            await _end_call(work, call)
            await table_calls.clear_card(work.tx, work.guild_id, call.id)  # the reply takes it
            entrants = tuple(
                replace(entrant, skipped_at=request.at) if seed in call.seeds else entrant
                for seed, entrant in enumerate(t.entrants)
            )
            deed = f"put off match {call.number}, {event.outcome(match)}. It is called again later"
            news = await self._save(work, replace(t, entrants=entrants), deed)
            if (await self._call(work, news.event, besides=call.number)).calls == news.event.calls:
                raise Refusal("No other match can be played now. Wait for them, or forfeit it.")
            return news

    async def move_here(self, request: Request, tournament_id: int) -> None:
        """For a tournament whose channel has been deleted."""
        async with self._store.transaction(request) as work:
            t = await named(work, tournament_id)
            here = replace(t, channel_id=request.channel_id, parent_id=request.parent_id)
            await self._save(work, replace(here, message_id=None))

    async def stir(self, request: Request) -> None:
        """Has each of the server's tournaments shown afresh."""
        async with self._store.transaction(request) as work:
            for tournament in await current(work):
                work.changed(TournamentChanged(tournament.id))

    async def players_freed(self, request: Request) -> None:
        """Calls any match that was waiting for the players of another game."""
        async with self._store.transaction(request) as work:
            for tournament in await _calling(work):
                await self._call(work, await self._event(work, tournament))

    async def wake(self, request: Request) -> datetime | None:
        """Stirs each tournament that has something to post. Gives when the next week begins."""
        async with self._store.transaction(request) as work:
            events = await self._under_way(work)
            for event in events:
                if _is_behind(await self._call(work, event), request.at):
                    work.changed(TournamentChanged(event.tournament.id))
        starts = (event.calendar.next_start(request.at) for event in events if event.calendar)
        return min(filter(None, starts), default=None)

    async def card_of(self, request: Request, tournament_id: int) -> int | None:
        async with self._store.transaction(request) as work:
            return (await named(work, tournament_id)).message_id

    async def note_posted(self, request: Request, t: Tournament, **what: Any) -> Tournament:
        """Its card, a week or its end, by the field that keeps it. Gives the tournament as it was
        just before."""
        async with self._store.best_effort_write(request) as work:
            t = await named(work, t.id)
            await tournaments.update(work.tx, replace(t, **what))
        return t

    async def call_posted(self, request: Request, t: Tournament, call: MatchCall) -> None:
        async with self._store.best_effort_write(request) as work:
            await table_calls.set_card(work.tx, work.guild_id, call)
            work.changed(TournamentChanged(t.id))

    async def thread_made(self, request: Request, t: Tournament, table: int, thread: int) -> None:
        async with self._store.best_effort_write(request) as work:
            await table_calls.set_thread(work.tx, t, table, thread)

    async def call_taken_down(self, request: Request, call: MatchCall) -> None:
        async with self._store.best_effort_write(request) as work:
            await table_calls.clear_card(work.tx, work.guild_id, call.id)

    async def threads(self, request: Request, tournament: Tournament) -> dict[int, int]:
        async with self._store.transaction(request) as work:
            return await table_calls.threads(work.tx, tournament.id)

    async def _call(self, work: Work, event: Event, besides: int | None = None) -> Event:
        tournament, open_calls = event.tournament, [call for call in event.calls if not call.over]
        ready = {match.number: match for match in event.bracket.ready} if event.drawn else {}
        kept = [call for call in open_calls if _still_holds(event, call, ready)]
        for call in set(open_calls) - set(kept):
            await _end_call(work, call)

        # A match that was started by hand takes up a table too.
        under_way = {call.number for call in kept} | {n for n, m in ready.items() if m.live_game}
        room, chosen, free = tournament.tables - len(under_way), list[Match](), list[int]()
        if room > 0 and ready:
            others = await _others_calls(work, tournament)
            busy = {team for number in under_way for team in ready[number].known_teams}
            busy |= await self._busy_elsewhere(work, tournament, others)
            due = [m for m in event.playable() if event.is_due(m) and m.number != besides]
            chosen = next_matches(due, room, busy, _last_turns(event))
            free = await self._free_tables(work, tournament, others, {call.table for call in kept})
        for table, match in zip(free, chosen, strict=False):
            await table_calls.add(
                work.tx, tournament, table, match.number, match.both_teams(), work.request.at
            )
        if not chosen and kept == open_calls:
            return event
        work.changed(TournamentChanged(tournament.id))
        return replace(event, calls=await table_calls.of_tournament(work.tx, tournament.id))

    async def _free_tables(
        self, work: Work, t: Tournament, others: _Calls, in_use: set[int]
    ) -> list[int]:
        """The tournaments of one channel share its table numbers, so each takes the lowest that
        the others have left. Table 1 is the channel itself, and goes last while it has a game."""
        held = {call.table for other, call in others if other.channel_id == t.channel_id}
        game = self._tables.awake_game(t.channel_id, work.request.at)
        match = game and await tournaments.match_of(work.tx, game.id)
        if match and match.tournament_id != t.id:
            held.add(1)
        own = islice((table for table in count(1) if table not in held), t.tables)
        return sorted(set(own) - in_use, key=lambda table: (bool(game) and table == 1, table))

    async def _busy_elsewhere(self, work: Work, t: Tournament, others: _Calls) -> set[int]:
        """The teams with a player at a table, or called to one by another tournament."""
        roots = work.roster.roots
        teams = (e for o, call in others for at, e in enumerate(o.entrants) if at in call.seeds)
        called = (player for team in teams for player in team.players)
        busy = {player for player, _ in await self._tables.seats(work)} | set(roots(called))
        return {seed for seed, e in enumerate(t.entrants) if busy & set(roots(e.players))}


def week_to_post(event: Event) -> int | None:
    """A league's week that has begun unannounced. Its playoffs are the week after its last."""
    weeks = event.tournament.format.weeks
    if not weeks or not event.week or event.bracket.over:
        return None
    in_playoffs = all(match.fixture.pool is None for match in event.bracket.ready)
    week = weeks + 1 if in_playoffs else event.week
    calls_say_it = week == 1 and event.tournament.tables  # they come along with the draw
    return week if week > event.tournament.week_posted and not calls_say_it else None


def game_to_start(event: Event, call: MatchCall) -> int | None:
    """Which game of its match a call wants a card for. None while one is being played."""
    match = None if call.over else event.bracket.match(call.number)
    return len(match.games) + 1 if match and not match.live_game else None


def _is_behind(event: Event, now: datetime) -> bool:
    # A call's thread may have been deleted while the bot was off.
    in_a_thread = any(c.table > 1 and now - c.at < _CALL_GOES_STALE for c in event.calls)
    unannounced = (event.over and not event.tournament.closed_at) or bool(week_to_post(event))
    return in_a_thread or unannounced or _has_untold_call(event)


def _has_untold_call(event: Event) -> bool:
    return bool(event.drawn) and any(
        game_to_start(event, c) and not c.message_id for c in event.calls
    )


async def _end_call(work: Work, call: MatchCall) -> None:
    """Another tournament may have been waiting for its players."""
    await table_calls.end(work.tx, call.id)
    for tournament in await _calling(work):
        work.changed(TournamentChanged(tournament.id))


async def _calling(work: Work) -> list[Tournament]:
    on = await tournaments.open_since(work.tx, work.guild_id, work.request.at)
    return [t for t in on if t.tables and t.state == "started"]


async def _others_calls(work: Work, t: Tournament) -> _Calls:
    return [
        (other, call)
        for other in await _calling(work)
        for call in await table_calls.of_tournament(work.tx, other.id)
        if other.id != t.id and not call.over and work.request.at - call.at < _CALL_GOES_STALE
    ]


def _still_holds(event: Event, call: MatchCall, ready: dict[int, Match]) -> bool:
    match = ready.get(call.number)
    if match is None or match.teams != call.seeds:
        return False
    return bool(match.live_game) or match in event.playable()


def _last_turns(event: Event) -> dict[int, int]:
    """A turn is a game, or a call that was missed. Those of one instant go by the game's id."""
    games, entrants = event.bracket.record.counting, event.tournament.entrants
    turns: list[tuple[datetime, float, tuple[int, ...]]]
    turns = [(g.ended, g.id, g.teams) for g in games if g.ended and not g.forfeit]
    turns += [(e.skipped_at, inf, (seed,)) for seed, e in enumerate(entrants) if e.skipped_at]
    return {seed: turn for turn, (*_, seeds) in enumerate(sorted(turns), 1) for seed in seeds}
