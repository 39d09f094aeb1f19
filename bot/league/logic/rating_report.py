"""What one game did to its players' ratings."""

from typing import NamedTuple

from bot.game.result import Result


class RatingChange(NamedTuple):
    player: int
    before: int
    change: int


class RatingReport(NamedTuple):
    result: Result
    winners_chance: int  # in percent
    changes: list[RatingChange]  # the winners' first
