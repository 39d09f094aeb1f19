"""Who is in a tournament: signing up, seeding, naming, replacing a player and withdrawing."""

from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.names import Names
from bot.core.request import Request
from bot.core.typed_names import among, one_player_in, split_names
from bot.core.unit_of_work import Work
from bot.storage.tournament import tournaments
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament import lookup
from bot.tournament.draws import check_nothing_stranded
from bot.tournament.entries import check_names_differ, clean_team_name, read_entries, with_entries
from bot.tournament.event import (
    Event,
    EventService,
    check_not_on_a_board,
    require_organizer,
    require_part,
    team_name,
)
from bot.tournament.logic.bracket import build
from bot.tournament.lookup import Which


class TeamChange(NamedTuple):
    """One team, before and after. It has no `before` if it is new, and no `after` if it is gone."""

    event: Event
    seed: int
    before: Entrant | None
    after: Entrant | None


class Teams(EventService):
    async def add(self, request: Request, which: Which, teams: Names) -> Event | TeamChange:
        """Anyone may enter themselves, with a partner or not. The organizer enters others, and
        after the draw, a late team or one that had withdrawn."""
        async with self._store.once_per_event(request) as work:
            tournament = await lookup.find(work, which, "sign-up")
            if tournament.state == "started":
                return await self._add_late(work, await self._event(work, tournament), teams)
            entries = await read_entries(work, teams)
            if any(work.actor not in entry.players for entry in entries):
                await require_organizer(work, tournament, "enter other teams")
            return await self._save(work, await with_entries(work, tournament, entries))

    async def remove(self, request: Request, which: Which, names: Names) -> Event | TeamChange:
        """Before the draw it is players who leave, and after it their team."""
        async with self._store.once_per_event(request) as work:
            tournament = await lookup.find(work, which)
            if tournament.state == "started":
                event = await self._event(work, tournament)
                return await self._withdraw(
                    work, event, lookup.find_entrant(work, tournament, names)
                )
            leaving, staying = _players_named(work, tournament, names), []
            for at, entrant in enumerate(tournament.entrants):
                if leaving.isdisjoint(entrant.players):
                    staying.append(entrant)
                    continue
                await require_part(work, tournament, (at,), "withdraw other teams")
                staying += [Entrant((p,)) for p in entrant.players if p not in leaving]
            return await self._save(work, replace(tournament, entrants=tuple(staying)))

    async def reinstate(self, request: Request, which: Which, seed: int) -> TeamChange:
        async with self._store.once_per_event(request) as work:
            event = await self._event(work, await lookup.find(work, which))
            return await self._reinstate(work, event, seed)

    async def seed(self, request: Request, which: Which, teams: Names | None) -> Event:
        """Strongest first. With none, all are seeded by rating again."""
        async with self._store.once_per_event(request) as work:
            tournament = await lookup.find(work, which, "sign-up")
            await require_organizer(work, tournament, "seed it")
            if tournament.state != "sign-up":
                raise Refusal("The draw is made. Until play begins, its Undo reopens sign-up.")
            named = teams.split(r"[,;\n]") if teams else []
            order = [lookup.find_entrant(work, tournament, text) for text in named]
            for at in order:
                name = team_name(work.roster, tournament.entrants[at])
                if order.count(at) > 1:
                    raise Refusal(f"{name} is named twice. Name each team once.")
                if len(tournament.entrants[at].players) < tournament.team_size:
                    raise Refusal(f"{name} has no partner yet. Only whole teams can be seeded.")
            seeded = tuple(
                replace(entrant, hand_seed=order.index(at) + 1 if at in order else None)
                for at, entrant in enumerate(tournament.entrants)
            )
            return await self._save(work, replace(tournament, entrants=seeded))

    async def rename(
        self, request: Request, which: Which, team: Names, name: str | None
    ) -> TeamChange:
        async with self._store.once_per_event(request) as work:
            tournament = await lookup.find(work, which)
            seed = lookup.find_entrant(work, tournament, team)
            await require_part(work, tournament, (seed,), "name another team")
            old = tournament.entrants[seed]
            if len(old.players) < tournament.team_size:
                raise Refusal("Only a whole team has a name. Sign up with a partner first.")
            new = replace(old, name=None if name is None else clean_team_name(name))
            if new == old:
                raise Refusal("That is what the team is called already. Give it a new name.")
            return await self._change(work, tournament, seed, new)

    async def replace_player(
        self, request: Request, which: Which, player: Names, by: Names
    ) -> TeamChange:
        """For good. The team keeps its results, and each game stays with those who played it."""
        async with self._store.once_per_event(request) as work:
            tournament = await lookup.find(work, which)
            event, seed = (
                await self._event(work, tournament),
                lookup.find_entrant(work, tournament, player),
            )
            old = tournament.entrants[seed]
            leaving = among(work, player.one, old.players, f"in {tournament.name}")
            await require_part(work, tournament, (seed,), "change another team")
            if event.drawn and event.bracket.over:
                await require_organizer(work, tournament, "change a team now that it is over")
            coming = await one_player_in(work, by)
            if (
                coming in work.roster.roots(old.players)
                or event.team_of(coming) in tournament.still_in
            ):
                raise Refusal(
                    f"{work.roster.name(coming)} is already in {tournament.name}. Pick someone "
                    "who isn't, or whose team has withdrawn."
                )
            await work.seat([coming])
            players = tuple(coming if p == leaving else p for p in old.players)
            return await self._change(work, tournament, seed, replace(old, players=players))

    async def _add_late(self, work: Work, event: Event, teams: Names) -> TeamChange:
        tournament, bracket = event.tournament, event.bracket
        gone = {
            seed: set(work.roster.roots(tournament.entrants[seed].players))
            for seed in bracket.record.withdrawn
        }
        if (seed := lookup.team_called(work, tournament, teams)) in gone:
            return await self._reinstate(work, event, seed)
        entry, *more = await read_entries(work, teams)
        for seed, players in gone.items():
            if set(entry.players) <= players and not more:
                return await self._reinstate(work, event, seed)
        if all(match.fixture.pool is None for match in bracket.ready):
            raise Refusal(
                f"{tournament.name} has started, so sign-up is closed. A team can join late only "
                "while a league, a round robin or pools are being played."
            )
        await require_organizer(work, tournament, "enter a team late")
        if more:
            raise Refusal("Late teams join one at a time, like: Die Hard: Sully & Fitz.")
        late = replace(entry, joined_round=event.week or 1)
        joined = await self._save(work, await with_entries(work, tournament, [late]))
        check_nothing_stranded(event.draw, joined.bracket)
        return TeamChange(joined, len(tournament.entrants), None, late)

    async def _withdraw(self, work: Work, event: Event, seed: int) -> TeamChange:
        tournament, bracket, name = event.tournament, event.bracket, event.names[seed]
        team = tournament.entrants[seed]
        await require_part(work, tournament, (seed,), "withdraw other teams")
        if team.left_after is not None:
            raise Refusal(f"{name} has already withdrawn. /tournament add brings a team back.")
        if bracket.over:
            raise Refusal(f"{tournament.name} is over, so there is nothing to withdraw from.")
        for match in bracket.to_play(seed):
            check_not_on_a_board(match)
        has_record = any(seed in game.teams for game in bracket.record.games) or any(
            forfeiter == seed for _, forfeiter in bracket.record.forfeits
        )
        if team.joined_round and seed == len(tournament.entrants) - 1 and not has_record:
            # The last to join can go without trace, since no other match's number rests on it.
            for game in event.draw.games.values():
                if seed in game.seeds:
                    await tournaments.remove_match(work.tx, game.game_id)
            without = await self._save(work, replace(tournament, entrants=tournament.entrants[:-1]))
            return TeamChange(without, seed, team, None)
        work.request.check_sure(
            f"Withdraw {name} from {tournament.name}? Their results stand, and they forfeit every "
            "match that they have left.",
            tournament.id,
            yes="Withdraw",
        )
        order = 1 + max(entrant.left_order for entrant in tournament.entrants)
        gone = replace(team, left_after=bracket.settled, left_order=order)
        return await self._change(work, tournament, seed, gone)

    async def _reinstate(self, work: Work, event: Event, seed: int) -> TeamChange:
        tournament, record = event.tournament, event.bracket.record
        if seed not in record.withdrawn:
            raise Refusal("That team is already back in. See /tournament show.")
        await require_part(work, tournament, (seed,), "bring another team back")
        for player in work.roster.roots(tournament.entrants[seed].players):
            if (joined := event.team_of(player)) is not None and joined in tournament.still_in:
                raise Refusal(
                    f"{work.roster.name(player)} has joined {event.names[joined]} since. Use "
                    "/tournament replace on that team first."
                )
        others = {team: settled for team, settled in record.withdrawn.items() if team != seed}
        after = build(event.bracket.plan, replace(record, withdrawn=others))
        check_nothing_stranded(event.draw, after)
        back = replace(tournament.entrants[seed], left_after=None)
        return await self._change(work, tournament, seed, back)

    async def _change(
        self, work: Work, tournament: Tournament, seed: int, new: Entrant
    ) -> TeamChange:
        entrants = (*tournament.entrants[:seed], new, *tournament.entrants[seed + 1 :])
        check_names_differ(entrants)
        event = await self._save(work, replace(tournament, entrants=entrants))
        return TeamChange(event, seed, tournament.entrants[seed], new)


def _players_named(work: Work, tournament: Tournament, names: Names) -> set[int]:
    """A team's name stands for all of its players."""
    found: set[int] = set()
    for text in names.split(r"[,;\n]"):
        if (at := lookup.team_called(work, tournament, text)) is not None:
            found.update(tournament.entrants[at].players)
        else:
            typed = split_names(work.roster, text)
            found.update(among(work, name, tournament.players, "signed up") for name in typed)
    return found
