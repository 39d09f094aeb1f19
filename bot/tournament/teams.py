"""Who is in a tournament: signing up, seeding, naming, replacing a player and withdrawing."""

from collections.abc import Iterable
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, name_key, tidy
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.request import Request
from bot.core.typed_names import (
    MAX_TEXT,
    among,
    check_distinct,
    one_player_in,
    people_in,
    players_in,
    split_names,
)
from bot.core.unit_of_work import Work
from bot.storage.tournament import tournaments
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament import lookup
from bot.tournament.event import (
    Event,
    EventService,
    News,
    check_not_on_a_board,
    require_organizer,
    require_part,
    told,
)
from bot.tournament.logic.formats import MAX_TEAMS
from bot.tournament.lookup import Which, full_name, team_name

BOTH = "both"  # stands for the two teams of a match, so no team is called that


class Entrants(EventService):
    async def add(self, request: Request, which: Which, teams: Names) -> News:
        """Anyone may enter themselves, with a partner or not. The organizer enters others, and
        after the draw, a late team or one that had withdrawn."""
        async with self._store.once_per_event(request) as work:
            event = await self._find(work, which, "sign-up")
            if event.drawn:
                return await self._add_late(work, event, teams)
            entries = await read_entries(work, teams)
            if any(work.actor not in work.roster.roots(entry.players) for entry in entries):
                await require_organizer(work, event.tournament, "enter other teams")
            signed_up = await with_entries(work, event.tournament, entries)
            return News("", await self._save(work, signed_up), card=True)

    async def remove(self, request: Request, which: Which, names: Names) -> News:
        """Before the draw it is players who leave, and after it their team."""
        async with self._store.once_per_event(request) as work:
            event = await self._find(work, which)
            t = event.tournament
            if event.drawn:
                seed = await lookup.find_entrant(work, t, names)
                return await self._withdraw(work, event, seed)
            leaving, staying = await _players_named(work, t, names), []
            for at, entrant in enumerate(t.entrants):
                if leaving.isdisjoint(entrant.players):
                    staying.append(entrant)
                    continue
                await require_part(work, t, (at,), "withdraw other teams")
                staying += [Entrant((p,)) for p in entrant.players if p not in leaving]
            return News("", await self._save(work, replace(t, entrants=tuple(staying))), card=True)

    async def reinstate(self, request: Request, which: Which, seed: int) -> News:
        async with self._store.once_per_event(request) as work:
            return await self._reinstate(work, await self._find(work, which), seed)

    async def seed(self, request: Request, which: Which, teams: Names | None) -> News:
        """Strongest first. With none, all are seeded by rating again."""
        async with self._store.once_per_event(request) as work:
            tournament = (await self._find(work, which, "sign-up")).tournament
            await require_organizer(work, tournament, "seed it")
            if tournament.state != "sign-up":
                raise Refusal("The draw is made. Until play begins, it can be undone.")
            named = teams.split(r"[,;\n]") if teams else []
            order = [await lookup.find_entrant(work, tournament, text) for text in named]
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
            return News("", await self._save(work, replace(tournament, entrants=seeded)), card=True)

    async def rename(self, request: Request, which: Which, team: Names, name: str | None) -> News:
        async with self._store.once_per_event(request) as work:
            tournament = (await self._find(work, which)).tournament
            seed = await lookup.find_entrant(work, tournament, team)
            await require_part(work, tournament, (seed,), "name another team")
            old = tournament.entrants[seed]
            if len(old.players) < tournament.team_size:
                raise Refusal("Only a whole team has a name. Sign up with a partner first.")
            new = replace(old, name=None if name is None else _clean_team_name(name))
            if new == old:
                raise Refusal("That is what the team is called already. Give it a new name.")
            return await self._recast(work, tournament, seed, new)

    async def replace_player(
        self, request: Request, which: Which, player: Names, by: Names
    ) -> News:
        """For good. The team keeps its results, and each game stays with those who played it."""
        async with self._store.once_per_event(request) as work:
            event = await self._find(work, which)
            tournament = event.tournament
            seed = await lookup.find_entrant(work, tournament, player)
            old = tournament.entrants[seed]
            leaving = among(work, player.one, old.players, f"in {tournament.name}")
            await require_part(work, tournament, (seed,), "change another team")
            if event.drawn and event.bracket.over:
                await require_organizer(work, tournament, "change a team now that it is over")
            coming = await one_player_in(work, by)
            if (
                work.roster.root(coming) in work.roster.roots(old.players)
                or event.team_of(coming) in tournament.still_in
            ):
                raise Refusal(
                    f"{work.roster.name(coming)} is already in {tournament.name}. Pick someone "
                    "who isn't, or whose team has withdrawn."
                )
            await work.seat([coming])
            players = tuple(coming if p == leaving else p for p in old.players)
            return await self._recast(work, tournament, seed, replace(old, players=players))

    async def _add_late(self, work: Work, event: Event, teams: Names) -> News:
        tournament, bracket = event.tournament, event.bracket
        gone = {
            seed: set(work.roster.roots(tournament.entrants[seed].players))
            for seed in bracket.record.withdrawn
        }
        if (seed := lookup.team_called(work, tournament, teams)) in gone:
            return await self._reinstate(work, event, seed)
        entry, *more = await read_entries(work, teams)
        for seed, players in gone.items():
            if set(work.roster.roots(entry.players)) <= players and not more:
                return await self._reinstate(work, event, seed)
        if tournament.deciders or all(match.fixture.pool is None for match in bracket.ready):
            raise Refusal(
                f"{tournament.name} has started, so sign-up is closed. A team can join late only "
                "while a league, a round robin or pools are being played."
            )
        await require_organizer(work, tournament, "enter a team late")
        if more:
            raise Refusal("Late teams join one at a time, like: Die Hard: Sully & Fitz.")
        late = replace(entry, joined_round=event.week or 1)
        joined = await self._save(work, await with_entries(work, tournament, [late]))
        added = f"added {joined.full_names[-1]} to {tournament.name}"
        return News(told(work, f"{added}. Their matches are on the schedule"), joined)

    async def _withdraw(self, work: Work, event: Event, seed: int) -> News:
        tournament, bracket, name = event.tournament, event.bracket, event.full_names[seed]
        team = tournament.entrants[seed]
        await require_part(work, tournament, (seed,), "withdraw other teams")
        if team.left_after is not None:
            raise Refusal(f"{name} has already withdrawn.")
        if bracket.over:
            raise Refusal(f"{tournament.name} is over, so there is nothing to withdraw from.")
        for match in bracket.to_play(seed):
            check_not_on_a_board(match)
        has_record = any(seed in game.teams for game in bracket.record.games) or any(
            forfeiter == seed for _, forfeiter in bracket.record.forfeits
        )
        is_latest = seed == len(tournament.entrants) - 1 and not tournament.deciders
        if team.joined_round and is_latest and not has_record:
            # The last to join can go without trace, since no other match's number rests on it.
            for game in event.draw.games.values():
                if seed in game.seeds:
                    await tournaments.remove_match(work.tx, game.game_id)
            without = await self._save(work, replace(tournament, entrants=tournament.entrants[:-1]))
            return News(told(work, f"took {name} out of {tournament.name} again"), without)
        work.request.check_sure(
            f"Withdraw {name} from {tournament.name}? Their results stand, and they forfeit every "
            "match that they have left.",
            tournament.id,
            yes="Withdraw",
        )
        order = 1 + max(entrant.left_order for entrant in tournament.entrants)
        gone = replace(team, left_after=bracket.settled, left_order=order)
        return News(
            told(work, f"withdrew {name} from {tournament.name}"),
            await self._change(work, tournament, seed, gone),
            action_id("team-back", tournament.id, seed),
        )

    async def _reinstate(self, work: Work, event: Event, seed: int) -> News:
        tournament = event.tournament
        if seed not in event.bracket.record.withdrawn:
            raise Refusal("That team is already back in.")
        await require_part(work, tournament, (seed,), "bring another team back")
        for player in work.roster.roots(tournament.entrants[seed].players):
            if (joined := event.team_of(player)) is not None and joined in tournament.still_in:
                raise Refusal(
                    f"{work.roster.name(player)} has joined {event.names[joined]} since. Replace "
                    "them on that team first."
                )
        back = replace(tournament.entrants[seed], left_after=None)
        after_all = await self._change(work, tournament, seed, back)
        return News(told(work, f"brought {event.full_names[seed]} back"), after_all)

    async def _recast(self, work: Work, t: Tournament, seed: int, new: Entrant) -> News:
        was, now = (full_name(work.roster, team) for team in (t.entrants[seed], new))
        note = told(work, f"changed a team in {t.name}: {was} is now {now}")
        return News(note, await self._change(work, t, seed, new))

    async def _change(self, work: Work, t: Tournament, seed: int, new: Entrant) -> Event:
        entrants = (*t.entrants[:seed], new, *t.entrants[seed + 1 :])
        _check_names_differ(entrants)
        return await self._save(work, replace(t, entrants=entrants))


async def _players_named(work: Work, tournament: Tournament, names: Names) -> set[int]:
    """A team's name stands for all of its players."""
    found: set[int] = set()
    for text in names.split(r"[,;\n]"):
        if (at := lookup.team_called(work, tournament, text)) is not None:
            found.update(tournament.entrants[at].players)
        else:
            typed = await people_in(work, text)
            found.update(among(work, name, tournament.players, "signed up") for name in typed)
    return found


async def read_entries(work: Work, text: Names) -> list[Entrant]:
    """Both `Ann & Bo, Cy, Dee` and `Ann, Bo; Cy; Dee` are a pair and two singles."""
    if len(text.text) > MAX_TEXT:
        raise Refusal(f"That list is too long. Use at most {MAX_TEXT} characters at a time.")
    # Commas part the entries, unless semicolons or lines do and no "&" says otherwise.
    by_commas = "&" in text.text or len(text.split(r"[;\n]")) < 2
    entries: list[Entrant] = []
    for part in text.split(r"[,;\n]" if by_commas else r"[;\n]"):
        name, typed = _cut_off_name(work, part)
        players = await players_in(work, typed)
        teams: Iterable[tuple[int, ...]]
        if len(players) <= 2:
            teams = [players]
        elif "&" not in typed.text and not name:  # a run of mentions
            teams = zip(players)
        elif typed.text.count("&") * 2 == len(players) and not name:
            teams = zip(players[::2], players[1::2], strict=True)
        else:
            raise Refusal(
                "I can't tell who is with whom. Put commas between teams: Ann & Bo, Cy & Dee."
            )
        entries += [Entrant(team, name) for team in teams]
    if not entries:
        raise Refusal("Nobody is named there. Use @mentions, “me” or guests' names.")
    return entries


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
    _check_names_differ(kept + entries)
    await work.seat(newcomers)
    return replace(tournament, entrants=(*kept, *entries))


def _clean_team_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= MAX_NAME or name_key(name) in (BOTH, "me") or set(name) & set(",;"):
        raise Refusal(
            f"A team's name is 1 to {MAX_NAME} characters with no comma or semicolon, and isn't "
            "“me” or “both”. Try another."
        )
    return name


def _check_names_differ(entrants: Iterable[Entrant]) -> None:
    seen = set()
    for name in filter(None, (entrant.name for entrant in entrants)):
        if name_key(name) in seen:
            raise Refusal(f"There is already a team called {name}. Pick another name.")
        seen.add(name_key(name))


def _cut_off_name(work: Work, entry: Names) -> tuple[str | None, Names]:
    """Parts `Die Hard: Sully & Fitz` at its colon, unless that is in someone's nickname."""
    first, *rest = entry.parts
    names = (name for name in split_names(work.roster, entry) if isinstance(name, str))
    if not isinstance(first, str) or ":" not in first:
        return None, entry
    if any(":" in name and work.roster.named(name) for name in names):
        return None, entry
    name, _, players = first.rpartition(":")
    return _clean_team_name(name), Names(players.strip(), *rest)
