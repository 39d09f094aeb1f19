"""The rating that players see: an Elo whose stakes follow from the odds.

docs/ratings.md gives the formula, and the reason for each part.
"""

from collections import Counter
from typing import NamedTuple

from bot.game.result import Result
from bot.game.state import Teams
from bot.league.logic.odds import Forecaster, Tuning

STARTING_RATING = 1500
EVEN_CHANGE = 16
# Three of the smallest outweigh the largest, so going 3-1 gains and going 1-3 loses.
SMALLEST_CHANGE, LARGEST_CHANGE = 8, 23

# The smallest change overpays a heavy favourite, so a run of walkovers is played for tokens.
WALKOVER_LEAD = 175
WALKOVERS_COUNTED = 5  # in a row
_TOKEN_WIN, _TOKEN_UPSET = 1, 2

_LARGEST_NUDGE = 7
_NUDGE_SHARE = 1 / 10  # of the way to the rating that a player's skill suggests
_RATING_PER_SKILL = 200
_DEFAULT_TUNING = Tuning()


class Stake(NamedTuple):
    """What a win and a loss would each add to a player's rating."""

    win: int
    loss: int


class RatingChange(NamedTuple):
    player: int
    before: int
    change: int


class RatingReport(NamedTuple):
    """What one game did to the ratings, which are in the order of `Result.players`."""

    result: Result
    odds: float  # the first team's chance, from the earlier games alone
    winners_chance: int  # in percent
    before: tuple[int, ...]
    after: tuple[int, ...]

    @property
    def ratings(self) -> dict[int, int]:
        """Each player's, after the game."""
        return dict(zip(self.result.players, self.after, strict=True))

    @property
    def changes(self) -> list[RatingChange]:
        moves = zip(self.result.players, self.before, self.after, strict=True)
        return [RatingChange(player, before, after - before) for player, before, after in moves]


def percent(odds: float) -> int:
    return min(max(round(100 * odds), 1), 99)


def nudge_in(change: int, winners_chance: int) -> int:
    """The part of a player's change that came from their earlier scores."""
    if abs(change) < SMALLEST_CHANGE:
        return 0
    worth = _worth(winners_chance)
    return change - worth if change > 0 else change + worth


class Ladder:
    """One server's ratings. Add results oldest first; to change the past, build a new ladder."""

    def __init__(self, tuning: Tuning = _DEFAULT_TUNING) -> None:
        self._forecaster = Forecaster(tuning)
        self._ratings: dict[int, int] = {}
        self._walkovers = Counter[int]()  # each player's run: positive if won, negative if lost

    def add(self, result: Result) -> RatingReport:
        players, winners = result.players, result.winners
        before = tuple(map(self.rating, players))
        nudges = [self._nudge(player) for player in players]
        odds = self._forecaster.learn(result) if result.counts else self.odds(result.teams)
        chance = percent(1 - odds if result.winner else odds)
        if result.counts:
            walkover = self._walkover(winners, result.losers, chance)
            for player, rating, nudge in zip(players, before, nudges, strict=True):
                side = 1 if player in winners else -1
                self._ratings[player] = rating + self._change(player, side, chance, walkover, nudge)
                if not self._plays_for_tokens(player, side * walkover):
                    run = max(side * self._walkovers[player], 0) + 1 if walkover > 0 else 0
                    self._walkovers[player] = side * run
        return RatingReport(result, odds, chance, before, tuple(map(self.rating, players)))

    def stakes(self, team: tuple[int, ...], opponents: tuple[int, ...]) -> list[Stake]:
        chance = percent(self.odds((team, opponents)))
        walkover = self._walkover(team, opponents, chance)
        return [
            Stake(
                self._change(player, 1, chance, walkover, self._nudge(player)),
                self._change(player, -1, 100 - chance, -walkover, self._nudge(player)),
            )
            for player in team
        ]

    def odds(self, teams: Teams) -> float:
        """The first team's chance."""
        return self._forecaster.odds(teams)

    def rating(self, player: int) -> int:
        return self._ratings.get(player, STARTING_RATING)

    def _walkover(self, team: tuple[int, ...], opponents: tuple[int, ...], chance: int) -> int:
        """1 if the team is the favourite and rated far higher, -1 if its opponents are, else 0."""
        ours, theirs = (sum(map(self.rating, side)) / len(side) for side in (team, opponents))
        side = (chance > 50) - (chance < 50)
        return side if side * (ours - theirs) >= WALKOVER_LEAD else 0

    def _plays_for_tokens(self, player: int, own_walkover: int) -> bool:
        return own_walkover * self._walkovers[player] >= WALKOVERS_COUNTED

    def _change(self, player: int, side: int, chance: int, walkover: int, nudge: int) -> int:
        """`side` is 1 for a winner and -1 for a loser. `chance` and `walkover` are the winners'."""
        if self._plays_for_tokens(player, side * walkover):
            return side * (_TOKEN_WIN if walkover > 0 else _TOKEN_UPSET)
        return side * _within_limits(_worth(chance) + side * nudge, chance)

    def _nudge(self, player: int) -> int:
        """Toward what the player's earlier scores say, which wins and losses alone find slowly."""
        suggested = STARTING_RATING + _RATING_PER_SKILL * self._forecaster.skills.skill(player)
        nudge = round(_NUDGE_SHARE * (suggested - self.rating(player)))
        return min(max(nudge, -_LARGEST_NUDGE), _LARGEST_NUDGE)


def _worth(winners_chance: int) -> int:
    return _within_limits(round(2 * EVEN_CHANGE * (1 - winners_chance / 100)), winners_chance)


def _within_limits(change: int, winners_chance: int) -> int:
    """A favourite's win always moves a rating less than an upset would."""
    smallest = EVEN_CHANGE + 1 if winners_chance < 50 else SMALLEST_CHANGE
    largest = EVEN_CHANGE - 1 if winners_chance > 50 else LARGEST_CHANGE
    return min(max(change, smallest), largest)
