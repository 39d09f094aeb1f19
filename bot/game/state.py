"""A game's position, and the values that move it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.game.plays import Effect
from bot.game.rules import HouseRules

CUP = 5
MAX_TEAM = 2

Tracking = Literal["points", "tosses"]
Teams = tuple[tuple[int, ...], tuple[int, ...]]
Score = tuple[int, int]

# Steps in a game's list that aren't rows of the plays table.
SET_SCORE = "score"
FINAL_SCORE = "final"
SUBSTITUTE = "sub"  # `player` comes on for `defender`
NO_REDEMPTION = "no-redemption"  # the last tosses still owed came to nothing


class Play(NamedTuple):
    what: str
    player: int | None = None
    defender: int | None = None
    score: Score | None = None
    message_id: int | None = None  # set on a call-out from chat


class Drink(NamedTuple):
    player: int
    amount: int
    finished: bool


class Call(NamedTuple):
    """A play and what came of it."""

    play: Play
    effect: Effect
    team: int | None  # the throwers', or the offender's
    drinks: tuple[Drink, ...]
    score: Score
    teams: Teams


@dataclass(slots=True)
class State:
    """Computed from the rules, the players and the plays. The engine copies before it changes."""

    rules: HouseRules
    tracking: Tracking
    teams: Teams
    score: Score = (0, 0)
    winner: int | None = None
    cups: Mapping[int, int] = field(default_factory=dict)  # drinks left, for all who have played
    team_up: int = 0
    next_seat: tuple[int, int] = (0, 0)
    skips: tuple[int, int] = (0, 0)
    sitting_out: int | None = None
    owed_tosses: tuple[int, ...] = ()  # who still has a redemption toss
    last_drinks: tuple[Drink, ...] = ()  # the losers' cups at the end
    calls: tuple[Call, ...] = ()

    @property
    def players(self) -> tuple[int, ...]:
        return self.teams[0] + self.teams[1]

    @property
    def up(self) -> int | None:
        if self.tracking != "tosses" or self.winner is not None:
            return None
        if self.owed_tosses:
            return self.owed_tosses[0]
        return self.teams[self.team_up][self.next_seat[self.team_up]]

    @property
    def self_sink(self) -> bool:
        return any(call.effect.loses for call in self.calls[-1:])

    @property
    def skunk(self) -> bool:
        return self.winner is not None and self.score[1 - self.winner] == 0

    def team_of(self, player: int | None) -> int | None:
        return next((team for team in (0, 1) if player in self.teams[team]), None)

    def at_game_point(self, team: int) -> bool:
        ours, theirs = self.score[team] + 1, self.score[1 - team]
        playing = self.winner is None and not self.owed_tosses
        return playing and ours > theirs and self.rules.is_won((ours, theirs))

    def drinks_of(self, player: int) -> list[tuple[Call | None, Drink]]:
        """Each drink with the call that caused it; None for losing the game."""
        during = [(call, drink) for call in self.calls for drink in call.drinks]
        everything = [*during, *((None, drink) for drink in self.last_drinks)]
        return [(call, drink) for call, drink in everything if drink.player == player]

    def total_drinks(self, player: int) -> int:
        return sum(drink.amount for _, drink in self.drinks_of(player))
