"""Who is in a tournament: signing up, seeding, naming, replacing a player and withdrawing."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.actions import OpenTo, action
from bot.core.names import ME, Names
from bot.core.prompts import action_id
from bot.core.request import Request
from bot.core.typed_names import among, check_distinct, one_player_in
from bot.core.unit_of_work import Work
from bot.storage.tournament import tournaments
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament import typed_teams
from bot.tournament.logic.formats import MAX_TEAMS
from bot.tournament.service import EventService, News, Which, require_say
from bot.tournament.state import Event, full_name
from bot.tournament.typed_teams import find_entrant, read_entries


class Entrants(EventService):
    @action("entry", OpenTo.DISCORD)
    async def add(self, request: Request, which: Which, text: Names | None = None) -> News:
        """Anyone may enter themselves, with a partner or not. The organizer enters others, and
        after the draw, a late team or one that had withdrawn."""
        async with self._changing(request, which, "sign-up") as (work, event, t):
            if event.drawn:
                return await self._add_late(work, event, text or ME)
            entries = await read_entries(work, text or ME)
            if any(work.actor not in work.roster.roots(entry.players) for entry in entries):
                await require_say(work, t, "enter other teams")
            return await self._save(work, await with_entries(work, t, entries))

    async def remove(self, request: Request, which: Which, names: Names) -> News:
        """Before the draw it is players who leave, and after it their team."""
        async with self._changing(request, which) as (work, event, t):
            if event.drawn:
                return await self._withdraw(work, event, await find_entrant(work, t, names))
            leaving, staying = await typed_teams.players_named(work, t, names), []
            for at, entrant in enumerate(t.entrants):
                if leaving.isdisjoint(entrant.players):
                    staying.append(entrant)
                    continue
                await require_say(work, t, "withdraw other teams", [at])
                staying += [Entrant((p,)) for p in entrant.players if p not in leaving]
            return await self._save(work, replace(t, entrants=tuple(staying)))

    @action("team-back", OpenTo.DISCORD)
    async def reinstate(self, request: Request, which: Which, seed: int) -> News:
        async with self._changing(request, which) as (work, event, _):
            return await self._reinstate(work, event, seed)

    @action("seed", OpenTo.DISCORD)
    async def seed(self, request: Request, which: Which, text: Names | None = None) -> News:
        """The teams, strongest first. With none, all are seeded by rating again."""
        async with self._changing(request, which, "sign-up") as (work, event, t):
            await require_say(work, t, "seed it")
            if t.state != "sign-up":
                raise Refusal("The draw is made. Until play begins, it can be undone.")
            named = text.split(r"[,;\n]") if text else []
            order = [await find_entrant(work, t, team) for team in named]
            for at in order:
                name = event.names[at]
                if order.count(at) > 1:
                    raise Refusal(f"{name} is named twice. Name each team once.")
                if len(t.entrants[at].players) < t.team_size:
                    raise Refusal(f"{name} has no partner yet. Only whole teams can be seeded.")
            seeded = tuple(
                replace(entrant, hand_seed=order.index(at) + 1 if at in order else None)
                for at, entrant in enumerate(t.entrants)
            )
            return await self._save(work, replace(t, entrants=seeded))

    async def rename(self, request: Request, which: Which, team: Names, name: str | None) -> News:
        async with self._changing(request, which) as (work, _, t):
            seed = await find_entrant(work, t, team)
            await require_say(work, t, "name another team", [seed])
            if len(t.entrants[seed].players) < t.team_size:
                raise Refusal("Only a whole team has a name. Sign up with a partner first.")
            name = None if name is None else typed_teams.clean_team_name(name)
            if name == t.entrants[seed].name:
                raise Refusal("That is what the team is called already. Give it a new name.")
            return await self._recast(work, t, seed, replace(t.entrants[seed], name=name))

    async def replace_player(
        self, request: Request, which: Which, player: Names, by: Names
    ) -> News:
        """For good. The team keeps its results, and each game stays with those who played it."""
        async with self._changing(request, which) as (work, event, t):
            seed = await find_entrant(work, t, player)
            old = t.entrants[seed]
            leaving = among(work, player.one, old.players, f"in {t.name}")
            await require_say(work, t, "change another team", [seed])
            if event.over:
                await require_say(work, t, "change a team now that it is over")
            coming = await one_player_in(work, by)
            on_it = work.roster.root(coming) in work.roster.roots(old.players)
            if on_it or event.team_of(coming) in t.still_in:
                raise Refusal(
                    f"{work.roster.name(coming)} is already in {t.name}. Pick someone who isn't, "
                    "or whose team has withdrawn."
                )
            await work.seat([coming])
            players = tuple(coming if p == leaving else p for p in old.players)
            return await self._recast(work, t, seed, replace(old, players=players))

    async def _add_late(self, work: Work, event: Event, teams: Names) -> News:
        t, roots, gone = event.tournament, work.roster.roots, event.bracket.record.withdrawn
        if (seed := typed_teams.team_called(work, t, teams)) is not None and seed in gone:
            return await self._reinstate(work, event, seed)
        entry, *more = await read_entries(work, teams)
        for seed in gone:
            if set(roots(entry.players)) <= set(roots(t.entrants[seed].players)) and not more:
                return await self._reinstate(work, event, seed)
        if t.deciders or all(match.fixture.pool is None for match in event.bracket.ready):
            raise Refusal(
                f"{t.name} has started, so sign-up is closed. A team can join late only while a "
                "league, a round robin or pools are being played."
            )
        await require_say(work, t, "enter a team late")
        if more:
            raise Refusal("Late teams join one at a time, like: Die Hard: Sully & Fitz.")
        t = await with_entries(work, t, [replace(entry, joined_round=event.week or 1)])
        added = f"added {full_name(work.roster, entry)} to {t.name}"
        return await self._save(work, t, f"{added}. Their matches are on the schedule")

    async def _withdraw(self, work: Work, event: Event, seed: int) -> News:
        t, bracket, name = event.tournament, event.bracket, event.full_names[seed]
        await require_say(work, t, "withdraw other teams", [seed])
        if seed not in t.still_in:
            raise Refusal(f"{name} has already withdrawn.")
        if bracket.over:
            raise Refusal(f"{t.name} is over, so there is nothing to withdraw from.")
        for match in bracket.to_play(seed):
            match.check_not_on_a_board()
        games = [game for game in bracket.record.games if seed in game.teams]
        forfeited = any(forfeiter == seed for _, forfeiter in bracket.record.forfeits)
        is_latest = t.entrants[seed].joined_round and seed == len(t.entrants) - 1
        if is_latest and not (t.deciders or forfeited or any(game.counts for game in games)):
            # The last to join can go without trace, since no other match's number rests on it.
            await tournaments.remove_from_matches(work.tx, games)
            t = replace(t, entrants=t.entrants[:-1])
            return await self._save(work, t, f"took {name} out of {t.name} again")
        after = "Their results stand, and they forfeit every match that they have left."
        work.request.check_sure(f"Withdraw {name} from {t.name}? {after}", t.id, yes="Withdraw")
        order = 1 + max(entrant.left_order for entrant in t.entrants)
        gone = replace(t.entrants[seed], left_after=bracket.settled, left_order=order)
        deed, undo = f"withdrew {name} from {t.name}", action_id("team-back", t.id, seed)
        return await self._save(work, _with_team(t, seed, gone), deed, undo)

    async def _reinstate(self, work: Work, event: Event, seed: int) -> News:
        t = event.tournament
        if seed not in event.bracket.record.withdrawn:
            raise Refusal("That team is already back in.")
        await require_say(work, t, "bring another team back", [seed])
        for player in work.roster.roots(t.entrants[seed].players):
            if (joined := event.team_of(player)) is not None and joined in t.still_in:
                raise Refusal(
                    f"{work.roster.name(player)} has joined {event.names[joined]} since. Replace "
                    "them on that team first."
                )
        t = _with_team(t, seed, replace(t.entrants[seed], left_after=None))
        return await self._save(work, t, f"brought {event.full_names[seed]} back")

    async def _recast(self, work: Work, t: Tournament, seed: int, new: Entrant) -> News:
        was, now = (full_name(work.roster, team) for team in (t.entrants[seed], new))
        deed = f"changed a team in {t.name}: {was} is now {now}"
        return await self._save(work, _with_team(t, seed, new), deed)


async def with_entries(work: Work, tournament: Tournament, entries: list[Entrant]) -> Tournament:
    size, roots = tournament.team_size, work.roster.roots
    newcomers = [player for entry in entries for player in entry.players]
    check_distinct(work, newcomers)
    if any(len(entry.players) > size for entry in entries):
        raise Refusal("This tournament is one against one. Put commas between the players.")
    for entry in entries:
        if len(entry.players) < size and (entry.name or entry.joined_round):
            raise Refusal("That team needs both of its players, like: Die Hard: Sully & Fitz.")
    # Someone who signed up alone may still come back with a partner.
    paired = roots(p for entry in entries if len(entry.players) > 1 for p in entry.players)
    kept = [
        e for e in tournament.entrants if len(e.players) > 1 or roots(e.players)[0] not in paired
    ]
    for player in roots(player for e in kept if e.left_after is None for player in e.players):
        if player in roots(newcomers):
            raise Refusal(f"{work.roster.name(player)} is already signed up.")
    if sum(len(entrant.players) for entrant in kept + entries) > MAX_TEAMS * size:
        raise Refusal(f"A tournament takes at most {MAX_TEAMS} teams. Enter fewer.")
    await work.seat(newcomers)
    return _with_teams(tournament, [*kept, *entries])


def _with_team(t: Tournament, seed: int, new: Entrant) -> Tournament:
    return _with_teams(t, [*t.entrants[:seed], new, *t.entrants[seed + 1 :]])


def _with_teams(t: Tournament, entrants: list[Entrant]) -> Tournament:
    seen = set()
    for name in filter(None, (entrant.name for entrant in entrants)):
        if name_key(name) in seen:
            raise Refusal(f"There is already a team called {name}. Pick another name.")
        seen.add(name_key(name))
    return replace(t, entrants=tuple(entrants))
