"""A tournament as it stands: its teams, its bracket as read from its games, and its calls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.common.wording import short_names
from bot.core.changes import Change
from bot.core.roster import Roster
from bot.game.rules import HouseRules
from bot.game.state import Score, Teams
from bot.storage.connection import Tx
from bot.storage.tournament import tournaments
from bot.storage.tournament.table_calls import MatchCall
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament.logic.bracket import Bracket, EventRecord, build
from bot.tournament.logic.fixtures import Match, SeriesGame
from bot.tournament.logic.plan import plan
from bot.tournament.logic.weeks import Calendar
from bot.tournament.logic.wording import match_text


@dataclass(frozen=True)
class TournamentChanged(Change):
    tournament_id: int


@dataclass(frozen=True)
class Event:
    tournament: Tournament
    roster: Roster
    drawn: Bracket | None = None
    calls: Sequence[MatchCall] = ()  # by table
    calendar: Calendar | None = None  # of a league that has started
    week: int | None = None

    @property
    def bracket(self) -> Bracket:
        if self.drawn is None:
            raise Refusal(f"{self.tournament.name} hasn't started. Its organizer taps Start.")
        return self.drawn

    @property
    def over(self) -> bool:
        return self.drawn is not None and self.drawn.over

    @property
    def names(self) -> list[str]:
        """By seed."""
        return [e.name or self.roster.team_name(e.players) for e in self.tournament.entrants]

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

    def players(self, match: Match) -> Teams:
        """Of each side, and none for a side that isn't known yet."""
        entrants = self.tournament.entrants
        first, second = (() if team is None else entrants[team].players for team in match.teams)
        return first, second

    def team_of(self, player: int) -> int | None:
        """Their seed. A team that is still in comes before one that has withdrawn."""
        t, roots, player = self.tournament, self.roster.roots, self.roster.root(player)
        seeds = (*t.still_in, *range(len(t.entrants)))
        return next((seed for seed in seeds if player in roots(t.entrants[seed].players)), None)

    def outcome(self, match: Match) -> str:
        """Who plays, or what came of it."""
        return match_text(self.bracket, match, self.full_names)

    def terms(self, match: Match) -> str:
        """Such as "Final, best of 3, to 11"."""
        target = self.tournament.format.final_target if match.fixture.is_final else None
        series = f", best of {match.best_of}" if match.best_of > 1 else ""
        return match.fixture.name + series + (f", to {target}" if target else "")

    def rules(self, match: Match) -> HouseRules:
        rules, target = self.tournament.rules, self.tournament.format.final_target
        return replace(rules, target=target) if target and match.fixture.is_final else rules

    def series_scores(self, match: Match) -> list[Score]:
        """Such as 2-1 in a best of three. There are none if a single game could end that way."""
        wins = match.best_of // 2 + 1
        return [(wins, lost) for lost in range(wins)] if 1 < wins < self.rules(match).target else []

    def told_together(self, game: SeriesGame) -> list[SeriesGame]:
        """The games of one series' score that count as this one does, or were set aside along with
        it. A game that came about in any other way stands alone."""
        report = game.number, game.typed_at, game.void_at
        together = [
            g for g in self.bracket.record.games if (g.number, g.typed_at, g.void_at) == report
        ]
        return together if game.typed_at else [game]

    def has_bare_forfeits(self, match: Match) -> bool:
        """Forfeits with no game behind them: by both teams, or before the opponent was known."""
        return any(number == match.number for number, _ in self.bracket.record.forfeits)

    def disputed(self) -> dict[int, int]:
        """The matches that wait for a commissioner's ruling, each with the game in dispute."""
        ready = {m.number: set(m.teams) for m in self.bracket.ready if not m.live_game}
        games = (game for game in self.bracket.record.games if game.disputed)
        return {g.number: g.id for g in games if ready.get(g.number) == set(g.teams)}

    def playable(self) -> list[Match]:
        """The matches that are ready and undisputed, and whose teams aren't at a table."""
        ready, disputed = self.bracket.ready, self.disputed()
        busy = {team for match in ready if match.live_game for team in match.teams}
        return [m for m in ready if busy.isdisjoint(m.teams) and m.number not in disputed]

    def is_due(self, match: Match) -> bool:
        """False for a league's future weeks, whose matches can still be played early."""
        in_a_week = match.fixture.section == "round-robin"
        return self.week is None or not in_a_week or match.fixture.round <= self.week

    def call_of(self, match: Match) -> MatchCall | None:
        return next((c for c in self.calls if c.number == match.number and not c.over), None)

    def channel_of(self, match: Match) -> int | None:
        """Where it is being played or is called to. A thread is known once its call is posted."""
        if match.live_game:
            return match.live_game.channel_id
        call = self.call_of(match)
        return call and (self.tournament.channel_id if call.table == 1 else call.channel_id)

    def at_tables(self) -> list[Match]:
        """The matches that are called, or being played."""
        return [match for match in self.bracket.ready if match.live_game or self.call_of(match)]

    def up_next(self) -> list[Match]:
        """The other matches that are due, and whose teams aren't playing."""
        return [m for m in self.playable() if self.is_due(m) and not self.call_of(m)]


async def load_bracket(tx: Tx, t: Tournament) -> Bracket:
    late = tuple(e.joined_round for e in t.entrants if e.joined_round)
    by_leaving = sorted(enumerate(t.entrants), key=lambda pair: pair[1].left_order)
    record = EventRecord(
        tuple(await tournaments.match_games(tx, t.id)),
        await tournaments.forfeits(tx, t.id),
        {seed: e.left_after for seed, e in by_leaving if e.left_after is not None},
    )
    return build(plan(t.format, len(t.entrants) - len(late), late, t.deciders, t.old_order), record)


def full_name(roster: Roster, entrant: Entrant) -> str:
    players = roster.team_name(entrant.players)
    return f"{entrant.name} ({players})" if entrant.name else players
