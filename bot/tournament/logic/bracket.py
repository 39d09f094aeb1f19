"""An event as it stands: its record, played through its plan."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.common.errors import Refusal
from bot.tournament.logic import knockout
from bot.tournament.logic.fixtures import (
    Fixture,
    LoserOf,
    Match,
    Place,
    Qualifier,
    Seed,
    SeriesGame,
    TeamSource,
    WinnerOf,
    play,
)
from bot.tournament.logic.formats import Format
from bot.tournament.logic.plan import EventPlan
from bot.tournament.logic.standings import Standing, level_but_for_seed, standings, strength


@dataclass(frozen=True, slots=True)
class EventRecord:
    """All that has happened."""

    games: tuple[SeriesGame, ...] = ()  # in the order that each match's were played
    forfeits: frozenset[tuple[int, int]] = frozenset()  # match and team, where no game says so
    # The teams that have left, in that order, each with the matches that were settled by then.
    # Those stay as they were.
    withdrawn: Mapping[int, frozenset[int]] = field(default_factory=dict)

    @property
    def counting(self) -> list[SeriesGame]:
        return [game for game in self.games if game.counts]


@dataclass(frozen=True, slots=True)
class Bracket:
    plan: EventPlan
    record: EventRecord
    matches: Mapping[int, Match]  # by number, in playing order
    standings: tuple[tuple[Standing, ...], ...]  # of each pool
    champion: int | None

    @property
    def format(self) -> Format:
        return self.plan.format

    @property
    def over(self) -> bool:
        """It can be over with no champion, if both finalists forfeit."""
        return all(match.settled for match in self.matches.values())

    @property
    def ready(self) -> list[Match]:
        """The undecided matches whose teams are known."""
        return [match for match in self.matches.values() if match.status == "ready"]

    @property
    def progress(self) -> tuple[int, int]:
        """How many matches are decided, of how many. A second final counts once it is due."""
        counted = [
            match
            for match in self.matches.values()
            if match.fixture.section not in ("second-final", "decider") or match.known_teams
        ]
        return sum(match.settled for match in counted), len(counted)

    @property
    def stranded(self) -> list[int]:
        """The matches whose record no longer fits, in playing order.

        Their teams have changed, or their series ended sooner. A change that strands any match
        must be refused.
        """
        counted = {game for match in self.matches.values() for game in match.games}
        found = {game.number for game in self.record.counting if game not in counted}
        found |= {n for n, team in self.record.forfeits if team not in self.matches[n].teams}
        return [number for number in self.matches if number in found]

    @property
    def settled(self) -> frozenset[int]:
        return frozenset(number for number, match in self.matches.items() if match.settled)

    @property
    def finished_pools(self) -> list[int]:
        open_ = {match.fixture.pool for match in self.matches.values() if not match.settled}
        return [pool for pool in range(len(self.standings)) if pool not in open_]

    @property
    def recorded(self) -> set[int]:
        """The matches that have a game or a forfeit."""
        return {g.number for g in self.record.counting} | {n for n, _ in self.record.forfeits}

    @property
    def in_knockout(self) -> bool:
        return any(self.matches[number].fixture.pool is None for number in self.recorded)

    @property
    def seed_ties(self) -> list[tuple[int, ...]]:
        """The ties for the title or a place in the knockout that a decider could still settle."""
        return [
            teams
            for pool in (() if self.in_knockout else self.finished_pools)
            for place, teams in level_but_for_seed(self.standings[pool])
            if place < (self.format.advance or 1)
        ]

    def match(self, number: int) -> Match:
        if number not in self.matches:
            raise Refusal(f"There is no match {number}. Pick one from 1 to {len(self.matches)}.")
        return self.matches[number]

    def to_play(self, team: int) -> list[Match]:
        return [m for m in self.matches.values() if team in m.teams and not m.settled]


def build(plan: EventPlan, record: EventRecord) -> Bracket:
    walk = _Walk(plan, record)
    opening = walk.play(plan.opening)
    tables = [
        walk.table(pool, teams, [match for match in opening if match.fixture.pool == pool])
        for pool, teams in enumerate(plan.pools)
    ]
    if all(match.settled for match in walk.matches.values()):
        walk.compare_pools(tables)
    walk.play(plan.closing)
    finals = [m for m in walk.matches.values() if m.fixture.is_final and m.status != "unneeded"]
    champion = finals[-1].winner if finals else walk.filled.get(Place(pool=0, rank=0))
    return Bracket(plan, record, walk.matches, tuple(tables), champion)


def next_matches(
    ready: Iterable[Match], free_tables: int, busy: Collection[int], last_turn: Mapping[int, int]
) -> list[Match]:
    """The matches to call, with no team that is `busy` and none twice.

    `last_turn` numbers the turn on which each team last left a table, from 1. The match whose teams
    have both rested longest goes first, and playing order settles a tie.
    """

    def rested_since(match: Match) -> int:
        return max(last_turn.get(team, 0) for team in match.known_teams)

    called: list[Match] = []
    taken = set(busy)
    for match in sorted(ready, key=rested_since):
        if len(called) < free_tables and taken.isdisjoint(match.known_teams):
            called.append(match)
            taken.update(match.known_teams)
    return called


class _Walk:
    """Plays a record through a plan's fixtures, in order."""

    def __init__(self, plan: EventPlan, record: EventRecord) -> None:
        self._plan, self._record = plan, record
        self._games = defaultdict[int, list[SeriesGame]](list)
        for game in record.counting:
            self._games[game.number].append(game)
        self.matches: dict[int, Match] = {}
        # A source that is missing isn't decided yet. One that is None has nobody to send.
        self.filled: dict[TeamSource, int | None] = {Seed(t): t for t in range(plan.team_count)}

    def play(self, fixtures: Sequence[Fixture], *, needed: bool = True) -> list[Match]:
        for fixture in fixtures:
            match = Match(fixture, 1, (None, None), "unneeded")
            if needed and not _first_final_decides(fixture, self.matches):
                match = self._match(fixture)
            self.matches[fixture.number] = match
            if match.settled and fixture.section != "round-robin":
                self.filled[WinnerOf(match.number)] = match.winner
                # When both teams forfeit, both are out: neither has the better claim to drop down.
                loser = match.losers[0] if len(match.losers) == 1 else None
                self.filled[LoserOf(match.number)] = loser
        return [self.matches[fixture.number] for fixture in fixtures]

    def table(self, pool: int, teams: Sequence[int], played: list[Match]) -> tuple[Standing, ...]:
        """Also plays the pool's deciders, and fills its places if it is over."""
        plan, numbers = self._plan, {match.number for match in played}
        gone = {team for team, settled in self._record.withdrawn.items() if not numbers <= settled}
        decided = defaultdict[int, tuple[int, ...]](tuple)

        def order() -> tuple[Standing, ...]:
            weekly = bool(plan.format.weeks)
            return standings(teams, played, gone, decided, weekly=weekly, old_order=plan.old_order)

        table, over = order(), all(match.settled for match in played)
        for decider in (decider for decider in plan.deciders if decider.pool == pool):
            tied = any(decider.teams == level for _, level in level_but_for_seed(table))
            matches = self.play(decider.fixtures, needed=tied and all(m.settled for m in played))
            if not all(match.settled for match in matches):
                over = False
            elif tied:
                for team in decider.teams:
                    decided[team] += (-_round_reached(team, matches),)
                table = order()
        for rank, row in enumerate(table if over else ()):
            self.filled[Place(pool, rank)] = None if row.withdrawn else row.team
        return table

    def compare_pools(self, tables: Sequence[Sequence[Standing]]) -> None:
        ranks = range(self._plan.format.advance or 0)
        places = [Place(pool, rank) for rank in ranks for pool in range(len(tables))]
        places.sort(key=lambda place: (place.rank, strength(tables[place.pool][place.rank])))
        for seed, place in enumerate(knockout.mates_apart((*places,), knockout.byes(len(places)))):
            self.filled[Qualifier(seed)] = self.filled[place]

    def _match(self, fixture: Fixture) -> Match:
        (first, second), record, filled = fixture.sources, self._record, self.filled
        teams, best_of = (filled.get(first), filled.get(second)), self._plan.best_of(fixture)
        known, games = [team for team in teams if team is not None], self._games[fixture.number]
        forfeiting = [team for team in known if (fixture.number, team) in record.forfeits]
        gone = [team for team in record.withdrawn if team in known]
        giving_up = forfeiting + [t for t in gone if fixture.number not in record.withdrawn[t]]
        if first not in filled or second not in filled:
            return Match(fixture, best_of, teams, "waiting", forfeited_by=tuple(giving_up))
        match = play(fixture, best_of, teams, games, giving_up)
        if gone and not match.settled:
            # Its result was taken back after a team had left, so the first to leave forfeits it.
            return play(fixture, best_of, teams, games, gone[:1])
        return match


def _first_final_decides(fixture: Fixture, matches: Mapping[int, Match]) -> bool:
    """A second final is needed only if the unbeaten team, the first one's first side, lost it."""
    if fixture.section != "second-final":
        return False
    first = matches[fixture.number - 1]
    upset = first.winner is not None and first.losers == first.teams[:1]
    return first.settled and not upset


def _round_reached(team: int, decider: Sequence[Match]) -> int:
    """Its final counts as later than any round, and winning that as later still."""
    *early, final = decider
    if team in final.teams:
        return len(decider) + (team == final.winner)
    return max(match.fixture.round for match in early if team in match.teams)
