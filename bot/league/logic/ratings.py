"""The rating that players see: an Elo whose stakes are known before the game.

docs/ratings.md gives the formula, and the reason for each part.
"""

from collections import defaultdict, deque
from functools import cache, partial
from typing import NamedTuple

from bot.game.result import Result
from bot.league.logic.odds import Forecaster
from bot.league.logic.skills import Teams, Tuning

STARTING_RATING = 1500
# Three of the smallest outweigh the largest, so going 3-1 gains and going 1-3 loses.
SMALLEST_CHANGE, LARGEST_CHANGE = 8, 23
LARGEST_NUDGE = 5

# The smallest change overpays a heavy favourite, so a run of walkovers stops counting.
WALKOVER_LEAD = 250
WALKOVERS_COUNTED = 5  # in a row

_K = 32
_NUDGE_SHARE = 1 / 30  # of the way to the rating that a player's skill suggests
_RATING_PER_SKILL = 200
_DEFAULT_TUNING = Tuning()


class Stake(NamedTuple):
    """What a win and a loss would each add to a player's rating."""

    win: int
    loss: int


class Rated(NamedTuple):
    """One game's effect. The ratings are in the order of `Result.players`."""

    odds: float  # the first team's chance, from the earlier games alone
    lead: int  # of the winners' mean rating over the losers', beforehand
    before: tuple[int, ...]
    after: tuple[int, ...]


@cache
def worth(lead: int) -> int:
    """What a win by a team that leads by so much moves each player, before their own nudge."""
    return _within_limits(round(_K / (1 + 10 ** (lead / 400))))


def nudge_in(change: int, lead: int) -> int:
    """The part of a player's change that came from their earlier scores."""
    if change == 0:
        return 0
    return change - worth(lead) if change > 0 else change + worth(lead)


class Ladder:
    """One server's ratings. Add results oldest first; to change the past, build a new ladder."""

    def __init__(self, tuning: Tuning = _DEFAULT_TUNING) -> None:
        self._forecaster = Forecaster(tuning)
        self._ratings: dict[int, int] = {}
        # Each player's latest games: 1 for a walkover won, -1 for one lost, and otherwise 0.
        self._walkovers = defaultdict[int, deque[int]](partial(deque, maxlen=WALKOVERS_COUNTED))

    def add(self, result: Result) -> Rated:
        players, winners = result.players, result.winners
        before = tuple(map(self.rating, players))
        lead = self._lead(winners, result.losers)
        if not result.counts:
            return Rated(self.odds(result.teams), lead, before, before)
        for player, rating in zip(players, before, strict=True):
            direction = 1 if player in winners else -1
            self._ratings[player] = rating + self._change(player, direction, lead)
            self._walkovers[player].append(direction if lead >= WALKOVER_LEAD else 0)
        odds = self._forecaster.learn(result)
        return Rated(odds, lead, before, tuple(map(self.rating, players)))

    def stakes(self, team: tuple[int, ...], opponents: tuple[int, ...]) -> list[Stake]:
        lead = self._lead(team, opponents)
        return [Stake(self._change(p, 1, lead), self._change(p, -1, -lead)) for p in team]

    def odds(self, teams: Teams) -> float:
        """The first team's chance."""
        return self._forecaster.odds(teams)

    def rating(self, player: int) -> int:
        return self._ratings.get(player, STARTING_RATING)

    def _lead(self, team: tuple[int, ...], opponents: tuple[int, ...]) -> int:
        ours, theirs = (sum(map(self.rating, side)) / len(side) for side in (team, opponents))
        return round(ours - theirs)

    def _change(self, player: int, direction: int, winners_lead: int) -> int:
        """`direction` is 1 for a winner and -1 for a loser."""
        is_walkover = winners_lead >= WALKOVER_LEAD
        if is_walkover and self._walkovers[player].count(direction) >= WALKOVERS_COUNTED:
            return 0
        return direction * _within_limits(worth(winners_lead) + direction * self._nudge(player))

    def _nudge(self, player: int) -> int:
        """Toward what the player's earlier scores say, which wins and losses alone find slowly."""
        suggested = STARTING_RATING + _RATING_PER_SKILL * self._forecaster.skills.skill(player)
        nudge = round(_NUDGE_SHARE * (suggested - self.rating(player)))
        return min(max(nudge, -LARGEST_NUDGE), LARGEST_NUDGE)


def _within_limits(change: int) -> int:
    return min(max(change, SMALLEST_CHANGE), LARGEST_CHANGE)
