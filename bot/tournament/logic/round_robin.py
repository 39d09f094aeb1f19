"""The fixtures of round-robin pools, and of a league's weeks."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from bot.tournament.logic.fixtures import Fixture, Seed, pool_name


class Pairing(NamedTuple):
    pool: int
    teams: tuple[int, int]


class Schedule:
    """Who plays whom in each round. In a league, a round is a week."""

    def __init__(self, team_count: int, pool_count: int, weeks: int | None) -> None:
        self.pools = _snake(team_count, pool_count)
        self._weekly = weeks is not None
        each_pool = [_circle(pool, teams) for pool, teams in enumerate(self.pools)]
        rounds = [
            [pairing for pairings in together for pairing in pairings]
            for together in zip_longest(*each_pool, fillvalue=())
        ]
        # Everyone meets equally often: as many times as the weeks have room for.
        self._meetings = max(1, (weeks or 0) // len(rounds))
        repeated = [list(pairings) for _ in range(self._meetings) for pairings in rounds]
        self._rounds = _fit_to_weeks(repeated, weeks) if weeks else repeated

    def fixtures(self) -> list[Fixture]:
        """Those of the teams that were there at the start."""
        in_order = [(at, pairing) for at, pairs in enumerate(self._rounds) for pairing in pairs]
        return self._numbered(in_order, 1)

    def add_team(self, from_round: int, first_number: int, *, spaced: bool) -> list[Fixture]:
        """A late team joins the smallest pool, and meets each team where both have least to do.
        If `spaced`, its meetings with one team are as far apart as the rounds allow."""
        team = sum(map(len, self.pools))
        pool = min(range(len(self.pools)), key=lambda pool: len(self.pools[pool]))
        load = [Counter(t for pairing in pairs for t in pairing.teams) for pairs in self._rounds]
        open_rounds = range(min(from_round, len(load)) - 1, len(load))
        size, total = len(self.pools[pool]), len(self.pools[pool]) * self._meetings
        evenly = [open_rounds[at * len(open_rounds) // total] for at in range(total)]
        turns = [evenly[at::size] for at in range(size)]  # each the rounds for one opponent
        added, spaced = [], spaced and self._meetings > 1
        for opponent in self.pools[pool] * (1 if spaced else self._meetings):
            if spaced:
                _, rounds = min((sum(load[at][opponent] for at in turn), turn) for turn in turns)
                turns.remove(rounds)
            else:
                *_, rounds = min((load[at][team], load[at][opponent], [at]) for at in open_rounds)
            for at in rounds:
                pairing = Pairing(pool, (opponent, team))
                load[at].update(pairing.teams)
                self._rounds[at].append(pairing)
                added.append((at, pairing))
        self.pools[pool].append(team)
        return self._numbered(sorted(added), first_number)

    def _numbered(self, pairings: list[tuple[int, Pairing]], first_number: int) -> list[Fixture]:
        return [
            Fixture(number, "round-robin", at + 1, self._name(at, pool), (Seed(a), Seed(b)), pool)
            for number, (at, (pool, (a, b))) in enumerate(pairings, first_number)
        ]

    def _name(self, at: int, pool: int) -> str:
        if self._weekly:
            return f"Week {at + 1}"
        return pool_name(pool) if len(self.pools) > 1 else f"Round {at + 1}"


def _snake(team_count: int, pool_count: int) -> list[list[int]]:
    """Deals the seeds to the pools there and back again, which evens out their strength."""
    pools: list[list[int]] = [[] for _ in range(pool_count)]
    there_and_back = pools + pools[::-1]
    for team in range(team_count):
        there_and_back[team % len(there_and_back)].append(team)
    return pools


def _circle(pool: int, teams: Sequence[int]) -> list[list[Pairing]]:
    """The circle method: the top seed stays put and the rest move round one place a round."""
    # With an odd count, whoever faces the extra place rests.
    circle = list(range(len(teams) + len(teams) % 2))
    rounds = []
    for _ in range(len(circle) - 1):
        facing = [sorted((circle[at], circle[-1 - at])) for at in range(len(circle) // 2)]
        rounds.append([Pairing(pool, (teams[a], teams[b])) for a, b in facing if b < len(teams)])
        circle.insert(1, circle.pop())
    return rounds


def _fit_to_weeks(rounds: list[list[Pairing]], week_count: int) -> list[list[Pairing]]:
    """Too few weeks take several rounds each. A spare week takes matches from the fullest."""
    if len(rounds) >= week_count:
        weeks: list[list[Pairing]] = [[] for _ in range(week_count)]
        for at, pairings in enumerate(rounds):
            weeks[at * week_count // len(rounds)] += pairings
        return weeks
    weeks = rounds + [[] for _ in range(week_count - len(rounds))]
    fair_share = max(1, sum(map(len, rounds)) // week_count)
    for spare in weeks[len(rounds) :]:
        while len(spare) < fair_share and (found := _movable(weeks, spare)):
            week, pairing = found
            week.remove(pairing)
            spare.append(pairing)
    return weeks


def _movable(
    weeks: list[list[Pairing]], spare: list[Pairing]
) -> tuple[list[Pairing], Pairing] | None:
    """A match from a fuller week, whose teams are both free in the spare one."""
    playing = {team for pairing in spare for team in pairing.teams}
    for week in sorted(weeks, key=len, reverse=True):
        for pairing in week if len(week) > len(spare) + 1 else ():
            if playing.isdisjoint(pairing.teams):
                return week, pairing
    return None
