"""All of an event's fixtures. No result, undo or correction changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.tournament.logic import knockout
from bot.tournament.logic.fixtures import Fixture, Qualifier, Seed, TeamSource
from bot.tournament.logic.formats import Format
from bot.tournament.logic.round_robin import Schedule

_KNOCKOUTS = {
    "single-elimination": knockout.single_elimination,
    "double-elimination": knockout.double_elimination,
}


@dataclass(frozen=True, slots=True)
class Decider:
    """A knockout of single games, among teams that only their seeds would part."""

    pool: int
    teams: tuple[int, ...]
    fixtures: tuple[Fixture, ...]


@dataclass(frozen=True, slots=True)
class EventPlan:
    format: Format
    team_count: int
    pools: Sequence[Sequence[int]]
    opening: Sequence[Fixture]  # the pools' round robins
    deciders: Sequence[Decider]
    closing: Sequence[Fixture]  # the knockout, each after those that feed it
    old_order: bool  # drawn under data format 8 or earlier, whose tie-breaks and fixtures it keeps

    @property
    def match_count(self) -> tuple[int, int]:
        """The fewest and the most: they differ by a second final."""
        most = len(self.opening) + len(self.closing)
        return most - (self.format.knockout == "double-elimination"), most

    def best_of(self, fixture: Fixture) -> int:
        if fixture.section == "decider":
            return 1
        return (fixture.is_final and self.format.final_best_of) or self.format.best_of


@lru_cache(maxsize=64)
def plan(
    format: Format,
    team_count: int,
    late_joins: tuple[int, ...] = (),
    ties: tuple[tuple[int, ...], ...] = (),
    old_order: bool = False,
) -> EventPlan:
    """`team_count` teams started. `late_joins` holds the round in which each later one came, and
    `ties` the teams of each decider. Their matches are numbered last, so that no number moves.
    """
    format.check_team_count(team_count)
    entrants: Sequence[TeamSource] = [Seed(team) for team in range(team_count)]
    schedule, opening, closing = None, [], []
    if format.pool_count:
        schedule = Schedule(team_count, format.pool_count, format.weeks)
        opening = schedule.fixtures()
        entrants = knockout.qualifiers(format.pool_count, format.advance or 0)
        if knockout.byes(len(entrants)) % format.pool_count and not old_order:
            entrants = [Qualifier(seed) for seed in range(len(entrants))]
    if format.knockout:
        closing = _KNOCKOUTS[format.knockout](entrants, len(opening) + 1)
    pools, deciders = schedule.pools if schedule else [], []
    for from_round in late_joins:
        assert schedule is not None
        number = len(opening) + len(closing) + 1
        opening += schedule.add_team(from_round, number, spaced=not old_order)
    opening.sort(key=lambda fixture: fixture.round)
    number = len(opening) + len(closing) + 1
    for teams in ties:
        pool = next(at for at, pool in enumerate(pools) if teams[0] in pool)
        fixtures = tuple(
            replace(fixture, section="decider", name="Decider", pool=pool)
            for fixture in knockout.single_elimination([*map(Seed, teams)], number)
        )
        deciders.append(Decider(pool, teams, fixtures))
        number += len(fixtures)
    team_count += len(late_joins)
    return EventPlan(format, team_count, pools, opening, deciders, closing, old_order)
