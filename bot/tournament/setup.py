"""A tournament's life: creating it, changing its options, the draw, and calling it off."""

import random
from dataclasses import asdict, replace
from datetime import date
from itertools import count
from math import inf
from typing import Any, NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key, tidy
from bot.core.actions import OpenTo, OutOfDate, action
from bot.core.changes import GameChanged
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.request import Request
from bot.core.unit_of_work import Work
from bot.game.state import Tracking
from bot.storage.tournament import table_calls, tournaments
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament import service
from bot.tournament.logic.formats import Format, FormatKind, choose_format
from bot.tournament.logic.weeks import day_text
from bot.tournament.service import EventService, News, Phase, Which, require_say, running
from bot.tournament.state import Event
from bot.tournament.teams import with_entries
from bot.tournament.typed_teams import read_entries

MAX_TOURNAMENT_NAME = 40
MAX_RUNNING = 20
MAX_TABLES = 16
_LAST_DAY = date(9000, 1, 1).toordinal()


class Options(NamedTuple):
    """None is an option that wasn't given, and 0 turns one off."""

    name: str | None = None
    tables: int | None = None
    kind: FormatKind | None = None
    pools: int | None = None
    advance: int | None = None
    weeks: int | None = None
    best_of: int | None = None
    final_best_of: int | None = None
    final_target: int | None = None


class Tournaments(EventService):
    async def create(
        self,
        request: Request,
        options: Options,
        team_size: int,
        tracking: Tracking | None,
        teams: Names | None,
    ) -> News:
        format_ = _format(options, None)
        async with self._store.once_per_event(request) as work:
            others = await running(work)
            if len(others) >= MAX_RUNNING:
                raise Refusal(f"{MAX_RUNNING} tournaments are on. Finish or cancel one first.")
            new = Tournament(
                id=0,
                guild_id=work.guild_id,
                channel_id=request.channel_id,
                parent_id=request.parent_id,
                name=_free_name("League" if format_.weeks else "Tournament", others),
                format=format_,
                team_size=team_size,
                rules=self._house.rules_here(request),
                tracking=tracking or await self._seating.usual_tracking(work),
                organizer=work.own_id,
                tables=_usual_tables(format_),
            )
            new = _with_options(new, options, others)
            new = replace(new, id=await tournaments.add(work.tx, new))
            if teams:
                new = await with_entries(work, new, await read_entries(work, teams))
            return await self._save(work, new)

    async def edit(self, request: Request, which: Which, options: Options) -> News:
        if options == Options():
            raise Refusal("Say what to change, such as the name or the number of tables.")
        async with self._changing(request, which) as (work, event, old):
            await require_say(work, old, "change it")
            new = replace(old, format=_format(options, old.format))
            if old.tables == _usual_tables(old.format):
                new = replace(new, tables=_usual_tables(new.format))
            new = _with_options(new, options, [t for t in await running(work) if t.id != old.id])
            if event.drawn:
                _check_format_may_change(event, new.format)
                self._redraw_boards(work, event)
            calls = [call for call in event.calls if not call.over]
            for call in calls[new.tables :] if new.tables < old.tables else ():
                await table_calls.end(work.tx, call.id)
            return await self._save(work, new)

    async def show(self, request: Request, which: Which, state: Phase | None = None) -> Event:
        async with self._store.transaction(request) as work:
            return await self._event(work, await service.find(work, which, state))

    async def here(self, request: Request) -> list[Event]:
        """Those of this channel and its threads, oldest first, from sign-up until some hours after
        the end. Anyone may ask, a visitor too."""
        async with self._store.transaction(request) as work:
            on = await service.current(work)
            shown = (t for t in on if t.room_id == request.room_id)
            return [await self._event(work, tournament) for tournament in shown]

    async def listed(self, request: Request) -> list[Tournament]:
        """Those that are on, and then the rest, newest first."""
        async with self._store.transaction(request) as work:
            found = (await tournaments.of_guild(work.tx, work.guild_id))[::-1]
        return sorted(found, key=lambda t: t.state == "cancelled" or t.closed_at is not None)

    @action("tournament-start", OpenTo.DISCORD)
    async def start(self, request: Request, which: Which) -> News:
        league = await self._leagues.get(request.guild_id)
        async with self._changing(request, which, "sign-up") as (work, _, t):
            await require_say(work, t, "start it")
            if t.state != "sign-up":
                raise Refusal(f"{t.name} has already started.")

            def by_hand_then_rating(team: Entrant) -> tuple[float, float]:
                ratings = map(league.ladder.rating, work.roster.roots(team.players))
                return team.hand_seed or inf, -sum(ratings)

            teams = tuple(sorted(_with_partners(t, request.event_id), key=by_hand_then_rating))
            t.format.check_team_count(len(teams))
            t = replace(t, state="started", drawn_at=request.at, entrants=teams)
            return await self._save(work, t)

    @action("tournament-reopen", OpenTo.DISCORD)
    async def reopen(self, request: Request, which: Which) -> News:
        """Takes the draw back. Partners who were drawn stay together."""
        async with self._changing(request, which, "started") as (work, event, t):
            await require_say(work, t, "take the draw back")
            if event.bracket.recorded:
                raise Refusal("Play has begun, so the draw stands. Undo each match first.")
            # These are void, and their seeds are about to mean other teams.
            await tournaments.remove_from_matches(work.tx, event.bracket.record.games)
            staying = (t.entrants[seed] for seed in t.still_in)
            entrants = tuple(Entrant(e.players, e.name, e.hand_seed) for e in staying)
            t = replace(t, state="sign-up", drawn_at=None, entrants=entrants, old_order=False)
            t = replace(t, week_posted=0, week_days=(), deciders=())
            return await self._save(work, t, f"took back the draw of {t.name}", card=True)

    @action("week-move", OpenTo.DISCORD)
    async def move_week(
        self, request: Request, which: Which, week: int, day: int, with_the_rest: bool
    ) -> News:
        """`day` is a date's ordinal."""
        if not 0 < day < _LAST_DAY:
            raise OutOfDate
        to = date.fromordinal(day)
        async with self._changing(request, which) as (work, event, t):
            await require_say(work, t, "move a week")
            old = event.calendar
            if not (old and old.may_move(week, to, request.at, with_the_rest=with_the_rest)):
                raise Refusal(
                    f"Week {week} can't begin on that day. Only a week that is still to come can "
                    "move, and never past another."
                )
            days = old.moved(week, to, with_the_rest=with_the_rest).days
            rest = ", and each later week with it" if days[week:] != old.days[week:] else ""
            deed = f"moved week {week} of {t.name} to {day_text(to)}{rest}"
            undo = action_id("week-move", t.id, week, old.day(week).toordinal(), with_the_rest)
            return await self._save(work, replace(t, week_days=days), deed, undo)

    @action("decider", OpenTo.DISCORD)
    async def add_decider(self, request: Request, which: Which, team: int) -> News:
        """For the tie that this team is in."""
        async with self._changing(request, which) as (work, event, t):
            tie = next((tie for tie in event.bracket.seed_ties if team in tie), None)
            if tie is None:
                raise Refusal("That tie is no longer left to the seeds, or play has moved on.")
            await require_say(work, t, "call a decider for other teams", tie)
            t = replace(t, deciders=(*t.deciders, tie))
            teams = ", ".join(event.full_names[seed] for seed in tie)
            undo = action_id("decider-drop", t.id, len(t.deciders))
            return await self._save(work, t, f"called a decider in {t.name}, between {teams}", undo)

    @action("decider-drop", OpenTo.DISCORD)
    async def drop_decider(self, request: Request, which: Which, count: int) -> News:
        """The latest, of the `count` that there were when the button was made."""
        async with self._changing(request, which) as (work, event, t):
            if len(t.deciders) != count or not count:
                raise Refusal("That decider is off already, or a later one has been called.")
            await require_say(work, t, "call off other teams' decider", t.deciders[-1])
            numbers = {fixture.number for fixture in event.bracket.plan.deciders[-1].fixtures}
            if event.bracket.recorded & numbers:
                raise Refusal("The decider has begun. Undo its matches first.")
            void = (game for game in event.bracket.record.games if game.number in numbers)
            await tournaments.remove_from_matches(work.tx, void)
            t = replace(t, deciders=t.deciders[:-1])
            return await self._save(work, t, f"called off the decider in {t.name}, so seeds decide")

    @action("tournament-off", OpenTo.DISCORD)
    async def cancel(self, request: Request, which: Which) -> News:
        async with self._changing(request, which) as (work, event, t):
            await require_say(work, t, "cancel it")
            if event.over:
                raise Refusal(f"{t.name} is already over.")
            asked = f"Call off {t.name}? Games already played still count for the leaderboard."
            request.check_sure(asked, t.id, yes="Call it off")
            self._redraw_boards(work, event)
            t = replace(t, state="cancelled", cancelled_by=work.own_id)
            undo = action_id("tournament-restore", t.id)
            return await self._save(work, t, f"called off {t.name}", undo)

    @action("tournament-restore", OpenTo.DISCORD)
    async def restore(self, request: Request, which: Which) -> News:
        """Undoes a cancellation: with no name, this channel's last."""
        async with self._store.once_per_event(request) as work:
            old = await (_last_cancelled(work) if which is None else service.named(work, which))
            if old.state != "cancelled":
                raise Refusal(f"{old.name} isn't cancelled.")
            if old.cancelled_by is None or work.roster.root(old.cancelled_by) != work.actor:
                await work.require_commissioner("bring back what someone else has cancelled")
            back = replace(
                old,
                name=_free_name(old.name, await running(work)),
                state="started" if old.drawn_at else "sign-up",
                cancelled_by=None,
            )
            event = await self._event(work, back)
            # While it was off, its games could be changed like any others.
            if event.drawn and (stranded := event.bracket.stranded):
                game = max(g.id for g in event.bracket.record.counting if g.number == stranded[-1])
                raise Refusal(
                    f"Results have changed since, and match {stranded[-1]} no longer fits them. "
                    f"Put them back, or void game {game}, and try again."
                )
            self._redraw_boards(work, event)
            return await self._save(work, back, f"brought back {back.name}", card=True)

    def _redraw_boards(self, work: Work, event: Event) -> None:
        """A live board names its tournament."""
        work.tx.on_commit.append(lambda: self._tables.unload(work.guild_id))
        for game in event.bracket.record.counting if event.drawn else ():
            if game.winner is None:
                work.changed(GameChanged(game.id))


def _format(options: Options, old: Format | None) -> Format:
    kept: dict[str, Any] = asdict(old) if old else {}
    given = {k: v for k, v in options._asdict().items() if k in asdict(Format()) and v is not None}
    if options.weeks and not (options.kind or kept.get("advance") or options.advance):
        kept.pop("kind", None)  # a league with no playoffs is a round robin
    if 0 in (options.pools, options.weeks):
        kept.pop("advance", None)
    return choose_format(**{name: value or None for name, value in (kept | given).items()})


def _usual_tables(format_: Format) -> int:
    """A league's teams pick their own evenings."""
    return 0 if format_.weeks else 1


def _with_options(t: Tournament, options: Options, others: list[Tournament]) -> Tournament:
    if t.format.final_target:
        t.rules.with_rule("target", str(t.format.final_target))  # refuses one out of range
    if options.tables is not None:
        if not 0 <= options.tables <= MAX_TABLES:
            raise Refusal(f"“tables” is 1 to {MAX_TABLES}, or 0 to call no matches. Pick one.")
        t = replace(t, tables=options.tables)
    if options.name is not None:
        t = replace(t, name=tidy(options.name))
        if not 0 < len(t.name) <= MAX_TOURNAMENT_NAME:
            raise Refusal(
                f"A tournament's name is 1 to {MAX_TOURNAMENT_NAME} characters. Try another."
            )
        if t.name != _free_name(t.name, others):
            raise Refusal(f"{t.name} is still on. Give this one another name.")
    return t


def _free_name(wanted: str, others: list[Tournament]) -> str:
    taken = {name_key(other.name) for other in others}
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def _check_format_may_change(event: Event, new: Format) -> None:
    old = event.tournament.format
    if replace(new, final_best_of=old.final_best_of, final_target=old.final_target) != old:
        raise Refusal(
            "After the draw, only the name, the tables and the final can change. Until play "
            "begins, the draw can be undone."
        )
    if new != old and any(m.games for m in event.bracket.matches.values() if m.fixture.is_final):
        raise Refusal("The final has begun, so it stays as it is.")


def _with_partners(tournament: Tournament, luck: int) -> list[Entrant]:
    size = tournament.team_size
    singles = [e.players[0] for e in tournament.entrants if len(e.players) < size]
    if len(singles) % 2:
        raise Refusal("One player would have no partner. Sign up one more, or withdraw one.")
    random.Random(luck).shuffle(singles)
    drawn = map(Entrant, zip(singles[::2], singles[1::2], strict=True))
    return [*(e for e in tournament.entrants if len(e.players) == size), *drawn]


async def _last_cancelled(work: Work) -> Tournament:
    everything = await tournaments.of_guild(work.tx, work.guild_id)
    cancelled = [t for t in everything if t.state == "cancelled"]
    if not cancelled:
        raise Refusal("No tournament has been cancelled here.")
    return (await service.held_here(work, cancelled) or cancelled)[-1]
