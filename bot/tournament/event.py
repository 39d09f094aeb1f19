"""A tournament as it stands, and what all of its use cases share."""

from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.common.wording import short_names
from bot.core.changes import Change
from bot.core.prompts import Done
from bot.core.roster import Roster
from bot.core.service import Service
from bot.core.unit_of_work import Work
from bot.storage.tournament import table_calls, tournaments
from bot.storage.tournament.table_calls import MatchCall
from bot.storage.tournament.tournaments import Tournament
from bot.tournament import lookup
from bot.tournament.draws import Draw, TournamentChanged, check_nothing_stranded, load_draw
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.matches import Match
from bot.tournament.logic.weeks import Calendar
from bot.tournament.logic.wording import match_text
from bot.tournament.lookup import Phase, Which, full_name, team_name


@dataclass(frozen=True)
class Event:
    tournament: Tournament
    roster: Roster
    calls: list[MatchCall]  # by table
    week: int | None = None  # of a league that has started
    drawn: Draw | None = None
    calendar: Calendar | None = None

    @property
    def draw(self) -> Draw:
        if self.drawn is None:
            raise Refusal(f"{self.tournament.name} hasn't started. Its organizer taps Start.")
        return self.drawn

    @property
    def bracket(self) -> Bracket:
        return self.draw.bracket

    @property
    def names(self) -> list[str]:
        """By seed."""
        return [team_name(self.roster, entrant) for entrant in self.tournament.entrants]

    @property
    def full_names(self) -> list[str]:
        """By seed, each team's name with its players."""
        return [full_name(self.roster, entrant) for entrant in self.tournament.entrants]

    @property
    def button_names(self) -> list[str]:
        """By seed: short, and never the same for two teams."""
        entrants, name = self.tournament.entrants, self.roster.name
        parts = [[e.name] if e.name else [*map(name, e.players)] for e in entrants]
        short = iter(short_names([part for team in parts for part in team]))
        return [" & ".join(next(short) for _ in team) for team in parts]

    @property
    def waiting_players(self) -> list[int]:
        """Who has a match still to be called. A league calls nobody."""
        to_play = (m for m in self.bracket.matches.values() if not m.settled and not self.week)
        return sorted({player for m in to_play for team in self.players(m) for player in team})

    def outcome(self, match: Match) -> str:
        """Who plays, or what came of it."""
        return match_text(self.bracket, match, self.full_names)

    def terms(self, match: Match) -> str:
        """Such as "Final, best of 3, to 11"."""
        target = self.tournament.format.final_target if match.fixture.is_final else None
        series = f", best of {match.best_of}" if match.best_of > 1 else ""
        return match.fixture.name + series + (f", to {target}" if target else "")

    def players(self, match: Match) -> tuple[tuple[int, ...], ...]:
        """Of each side, and none for a side that isn't known yet."""
        entrants = self.tournament.entrants
        return tuple(() if team is None else entrants[team].players for team in match.teams)

    def team_of(self, player: int) -> int | None:
        """Their seed. A team that is still in comes before one that has withdrawn."""
        t, roots, player = self.tournament, self.roster.roots, self.roster.root(player)
        seeds = (*t.still_in, *range(len(t.entrants)))
        return next((seed for seed in seeds if player in roots(t.entrants[seed].players)), None)

    def call_of(self, match: Match) -> MatchCall | None:
        return next((c for c in self.calls if c.number == match.number and not c.over), None)

    def channel_of(self, match: Match) -> int | None:
        """Where it is being played or is called to. A thread is known once its call is posted."""
        if live := self.draw.live_game(match):
            return live.channel_id
        call = self.call_of(match)
        return call and (self.tournament.channel_id if call.table == 1 else call.channel_id)

    def called_to(self, channel_id: int) -> Match | None:
        """The match that is waiting to start at that table."""
        waiting = (match for match in self.at_tables() if not match.live_game)
        return next((match for match in waiting if self.channel_of(match) == channel_id), None)

    def is_due(self, match: Match) -> bool:
        """False for a league's future weeks, whose matches can still be played early."""
        in_a_week = match.fixture.section == "round-robin"
        return self.week is None or not in_a_week or match.fixture.round <= self.week

    def at_tables(self) -> list[Match]:
        """The matches that are called, or being played."""
        return [match for match in self.bracket.ready if match.live_game or self.call_of(match)]

    def up_next(self) -> list[Match]:
        """The other matches that are due, and whose teams aren't playing."""
        return [m for m in self.draw.playable() if self.is_due(m) and not self.call_of(m)]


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
    async def _find(self, work: Work, which: Which, state: Phase | None = None) -> Event:
        """Finds it in order to change it."""
        tournament = await lookup.find(work, which, state)
        if tournament.channel_id != work.request.channel_id:
            work.changed(TournamentUsed(tournament.id))
        return await self._event(work, tournament)

    async def _event(self, work: Work, tournament: Tournament) -> Event:
        calls = await table_calls.of_tournament(work.tx, tournament.id)
        if tournament.state != "started":
            return Event(tournament, work.roster, calls)
        calendar = self._calendar(tournament)
        week = calendar.week_at(work.request.at) if calendar else None
        draw = await load_draw(work.tx, tournament)
        return Event(tournament, work.roster, calls, week, draw, calendar)

    def _calendar(self, t: Tournament) -> Calendar | None:
        if not (t.format.weeks and t.drawn_at):
            return None
        zone = self._zones.of(t.guild_id)
        usual = Calendar.weekly(t.drawn_at, t.format.weeks, zone)
        return Calendar(t.week_days or usual.days, zone)

    async def _save(self, work: Work, tournament: Tournament) -> Event:
        await tournaments.save(work.tx, tournament)
        return await self._changed(work, tournament)

    async def _changed(self, work: Work, t: Tournament, number: int | None = None) -> Event:
        """Every change ends here, and is rolled back if later play no longer fits it."""
        work.changed(TournamentChanged(t.id))
        event = await self._event(work, t)
        if event.drawn:
            check_nothing_stranded(t, event.bracket, number)
        return event


def told(work: Work, deed: str) -> str:
    return f"{work.request.user_name} {deed}."


async def require_organizer(work: Work, tournament: Tournament, to_do: str) -> None:
    if work.actor != work.roster.root(tournament.organizer) and not await work.is_commissioner():
        organizer = work.roster.name(tournament.organizer)
        raise Refusal(f"Only the organizer, {organizer}, or a commissioner can {to_do}. Ask them.")


async def require_part(
    work: Work, tournament: Tournament, seeds: tuple[int, ...], to_do: str
) -> None:
    """Those teams' players may, and so may the organizer."""
    players = (player for seed in seeds for player in tournament.entrants[seed].players)
    if work.actor not in work.roster.roots(players):
        await require_organizer(work, tournament, to_do)


def check_not_on_a_board(match: Match) -> None:
    if match.live_game:
        raise Refusal(
            f"Match {match.number} is being played on a board, as game {match.live_game.id}. "
            "Finish that, or undo the match to throw it away."
        )


def both_seeds(match: Match) -> tuple[int, int]:
    first, second = match.teams
    if first is not None and second is not None:
        return first, second
    if match.settled:
        raise Refusal(f"Match {match.number} isn't needed.")
    raise Refusal(
        f"Match {match.number} is waiting for its teams. Finish the earlier matches first."
    )
