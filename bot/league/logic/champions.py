"""Who won a season."""

from collections.abc import Collection
from hashlib import sha256
from typing import NamedTuple

from bot.league.logic.standings import Standings


class Crown(NamedTuple):
    """A season's champions, as recorded when it closed."""

    players: tuple[int, ...]
    results_digest: str


def leaders(standings: Standings, hidden: Collection[int]) -> tuple[int, ...]:
    """Those in first place on the season's rating board."""
    ratings = {
        player: line.rating
        for player, line in standings.lines.items()
        if line.placed and player not in hidden
    }
    best = max(ratings.values(), default=None)
    return tuple(sorted(player for player in ratings if ratings[player] == best))


def crown(standings: Standings, hidden: Collection[int]) -> Crown:
    return Crown(leaders(standings, hidden), _digest(standings))


def champions(
    standings: Standings, recorded: Crown | None, hidden: Collection[int]
) -> tuple[int, ...]:
    """A title outlasts a new formula or an import of older games. Only a change to the season's
    own results decides it afresh."""
    if recorded and recorded.results_digest == _digest(standings):
        return recorded.players
    return leaders(standings, hidden)


def _digest(standings: Standings) -> str:
    outcomes = [(r.game_id, r.winners, r.losers, r.score) for r in standings.results]
    return sha256(repr(outcomes).encode()).hexdigest()
