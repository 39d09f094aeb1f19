"""A game's position, and the values that move it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.game.plays import Effect, Who, effect
from bot.game.rules import HouseRules

MAX_TEAM = 2

Tracking = Literal["points", "tosses", "result"]
Teams = tuple[tuple[int, ...], tuple[int, ...]]
Score = tuple[int, int]

# Steps in a game's list that aren't rows of the plays table.
SET_SCORE = "score"
FINAL_SCORE = "final"  # with no score, `player` is one of the winners
SUBSTITUTE = "sub"  # `player` comes on for `defender`
NO_REDEMPTION = "no-redemption"  # the last tosses still owed came to nothing
UP = "up"  # `player` has the next toss
STEPS = (SET_SCORE, FINAL_SCORE, SUBSTITUTE, NO_REDEMPTION, UP)


def added(pair: tuple[int, int], team: int, amount: int) -> tuple[int, int]:
    return (pair[0] + amount, pair[1]) if team == 0 else (pair[0], pair[1] + amount)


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
    refills: bool = False  # it emptied their cup, and the game goes on
    conceded: bool = False  # owed to finish-every, and not to the play itself


class Call(NamedTuple):
    """A play and what came of it."""

    play: Play
    effect: Effect
    team: int | None  # the throwers', or the offender's
    drinks: tuple[Drink, ...]
    score: Score
    teams: Teams
    cannot_win: bool = False  # so it scored nothing
    knocked_down: int = 0  # how many of its points came off the leaders

    @property
    def defenders(self) -> tuple[int, ...]:
        return () if self.team is None else self.teams[1 - self.team]

    @property
    def cup_unnamed(self) -> bool:
        """One defender drinks for it, and nobody has said which."""
        return self.effect.drinker is Who.DEFENDER and self.play.defender is None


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
    lead_seat: tuple[int, int] = (0, 0)  # in pairs, who tosses first in each team's turn
    high_score: Score = (0, 0)  # so that points knocked down aren't conceded twice
    skips: tuple[int, int] = (0, 0)
    sitting_out: int | None = None
    owed_tosses: tuple[int, ...] = ()  # who still has a redemption toss
    redemptions: tuple[int, int] = (0, 0)  # how many each team has had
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
    def final_score(self) -> Score | None:
        """None while the game goes on, or if it was ended by naming its winners."""
        unscored = any(c.play.what == FINAL_SCORE and not c.play.score for c in self.calls[-1:])
        return None if self.winner is None or unscored else self.score

    @property
    def skunk(self) -> bool:
        score = self.final_score
        return score is not None and score[1 - (self.winner or 0)] == 0 < max(score)

    def team_of(self, player: int | None) -> int | None:
        return next((team for team in (0, 1) if player in self.teams[team]), None)

    def at_game_point(self, team: int) -> bool:
        playing = self.winner is None and not self.owed_tosses
        point = effect("point", self.rules).points or 1
        return playing and self.rules.winner_at(added(self.score, team, point)) == team

    def drinks_of(self, player: int) -> list[tuple[Call | None, Drink]]:
        """Each drink with the call that caused it; None for losing the game."""
        during = [(call, drink) for call in self.calls for drink in call.drinks]
        everything = [*during, *((None, drink) for drink in self.last_drinks)]
        return [(call, drink) for call, drink in everything if drink.player == player]

    def total_drinks(self, player: int) -> int:
        return sum(drink.amount for _, drink in self.drinks_of(player))
