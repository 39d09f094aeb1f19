"""The order of a round robin, and what broke each tie in it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from bot.tournament.logic.fixtures import Match

TieBreak = Literal["head to head", "point difference", "decider", "seed"]
# What a team is measured by, among those that it is level with. Less is better.
_Step = tuple[TieBreak | None, Callable[[int, Sequence[int]], tuple[int, ...]]]


class Standing(NamedTuple):
    team: int
    wins: int
    losses: int
    point_difference: int
    withdrawn: bool = False
    ahead_on: TieBreak | None = None  # why it is above the next team, if their records are level


def standings(
    teams: Sequence[int],
    matches: Sequence[Match],
    withdrawn: Collection[int],
    decided: Mapping[int, tuple[int, ...]],
    *,
    weekly: bool,
    old_order: bool,
) -> tuple[Standing, ...]:
    """Best first, with teams that withdrew last. `decided` holds a team's place in each decider.

    A league's teams can be matches apart for weeks, so there fewest losses come straight after
    wins. Teams that a tie-break leaves level start again from head to head, except in `old_order`.
    """
    wins = Counter(match.winner for match in matches)
    losses = Counter(loser for match in matches for loser in match.losers)
    beat = Counter((match.winner, loser) for match in matches for loser in match.losers)
    difference = _point_differences(matches, () if old_order else withdrawn)

    def ranked(level: Sequence[int], steps: Sequence[_Step]) -> list[tuple[int, TieBreak | None]]:
        for at, (reason, measure) in enumerate(steps):
            measures = {team: measure(team, level) for team in level}
            if len(distinct := sorted(set(measures.values()))) > 1:
                rows = []
                for value in distinct:
                    still_level = [team for team in level if measures[team] == value]
                    *above, (last, _) = ranked(still_level, steps[at + 1 :] if old_order else steps)
                    rows += [*above, (last, None if value == distinct[-1] else reason)]
                return rows
        return [(level[0], None)]

    steps: list[_Step] = [
        (None, lambda team, _: (team in withdrawn, -wins[team], losses[team] * weekly)),
        ("head to head", lambda team, level: (-sum(beat[team, other] for other in level),)),
        ("point difference", lambda team, _: (-difference[team],)),
        ("decider", lambda team, _: decided.get(team, ())),
        ("seed", lambda team, _: (team,)),
    ]
    return tuple(
        Standing(t, wins[t], losses[t], difference[t], t in withdrawn, why if in_play else None)
        for t, why in ranked(teams, steps)
        for in_play in [wins[t] + losses[t] > 0 and t not in withdrawn]
    )


def level_but_for_seed(table: Sequence[Standing]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each such run of teams, after the place where it begins."""
    start = 0
    for place, row in enumerate(table):
        if row.ahead_on != "seed":
            if place > start:
                yield start, tuple(row.team for row in table[start : place + 1])
            start = place + 1


def strength(row: Standing) -> tuple[bool, float, float, int]:
    """For comparing teams of different pools, which may differ in size. Less is better."""
    played = row.wins + row.losses
    return row.withdrawn, -row.wins / played, -row.point_difference / played, row.team


def _point_differences(matches: Sequence[Match], withdrawn: Collection[int]) -> Counter[int]:
    """Games against a team that withdrew are left out, since not everyone got to play it."""
    difference: Counter[int] = Counter()
    for game in (game for match in matches if match.settled for game in match.games):
        if game.score and not any(team in withdrawn for team in game.teams):
            margin = game.score[0] - game.score[1]
            for team in game.teams:
                difference[team] += margin if team == game.winner else -margin
    return difference
