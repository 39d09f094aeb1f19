"""The order of a round robin."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.tournament.logic.matches import Match


@dataclass(frozen=True, slots=True)
class Standing:
    team: int
    wins: int
    losses: int
    point_difference: int
    withdrawn: bool = False


def standings(
    teams: Sequence[int], matches: Sequence[Match], withdrawn: Collection[int], *, weekly: bool
) -> tuple[Standing, ...]:
    """Best first: by wins, wins among the tied, point difference, then seed.

    Teams that withdrew come last. A weekly league's teams can be matches apart for weeks, so there
    the fewest losses come straight after wins.
    """
    wins = Counter(match.winner for match in matches)
    losses = Counter(loser for match in matches for loser in match.losers)
    record = {
        team: (team in withdrawn, -wins[team], losses[team] if weekly else 0) for team in teams
    }
    head_to_head = Counter(
        match.winner
        for match in matches
        for loser in match.losers
        if match.winner is not None and record[match.winner] == record[loser]
    )
    difference: Counter[int] = Counter()
    for game in (game for match in matches if match.settled for game in match.games):
        margin = game.score[0] - game.score[1] if game.score else 0
        for team in game.teams:
            difference[team] += margin if team == game.winner else -margin
    order = sorted(teams, key=lambda t: (record[t], -head_to_head[t], -difference[t], t))
    return tuple(Standing(t, wins[t], losses[t], difference[t], t in withdrawn) for t in order)
