"""What one game did to its players' ratings."""

from typing import NamedTuple

from bot.game.result import Result


class RatingChange(NamedTuple):
    player: int
    before: int
    change: int
    season_games: int  # with this one, counted no further than it takes to place


class RatingReport(NamedTuple):
    result: Result
    lead: int  # of the winners' mean rating over the losers', beforehand
    changes: list[RatingChange]  # the winners' first
