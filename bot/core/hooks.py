"""Where a feature takes part in core's transactions. The container registers each one's hooks."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.core.names import NamedTeam
from bot.core.prompts import Choice
from bot.core.table import PartOf
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.state import Score
from bot.game.tally import Tally
from bot.storage.connection import Tx
from bot.storage.games import Game

Contest = tuple[int, int]  # an event's id, and the number of one of its fixtures


class Series(NamedTuple):
    """Games that were reported as one result, like 2-1. The last of them stands for it."""

    score: Score  # in games, winners first
    other_scores: Sequence[Choice]  # each replaces it


class Terms(NamedTuple):
    """What a game is played under, when it is part of something larger."""

    rules: HouseRules
    organizer: int
    contest: Contest  # games of two contests are never one game
    told_together: tuple[int, ...]  # the games of one report, like a series' score, oldest first
    series: Series | None  # which this game stands for


class Hooks:
    """Override those that the feature needs. A Refusal from any of them undoes the request."""

    async def named_teams(self, work: Work) -> list[NamedTeam]:
        """The teams whose names stand for their players, wherever players can be named."""
        return []

    async def check_merge(self, work: Work, one: int, other: int) -> None:
        """Two players are about to become one."""

    async def players_erased(self, work: Work, players: list[int]) -> None:
        """Delete whatever could still lead to them."""

    async def terms_of(self, work: Work, game_id: int) -> Terms | None:
        return None

    async def part_of(self, tx: Tx, game_id: int) -> PartOf | None:
        return None

    async def earliest_end(self, work: Work) -> datetime | None:
        """A game that is only now ending counts as having ended no earlier than this."""
        return None

    async def check_result(
        self, work: Work, game_id: int, result: Result | None, *, live: bool = False
    ) -> None:
        """A game is about to get this result or lose its own, by being reopened if `live`."""

    async def result_recorded(
        self, work: Work, result: Result, tallies: Mapping[int, Tally]
    ) -> None:
        """A game has ended."""

    async def past_changed(self, work: Work) -> None:
        """A result was replaced or taken away, or players were joined, parted or erased."""

    async def game_changed(self, work: Work, game: Game) -> None:
        """It has begun, ended or changed its result."""

    async def sat_down(self, work: Work, game: Game, players: Iterable[int]) -> None:
        """They have taken seats in a game."""

    async def got_up(self, work: Work, game: Game, players: Iterable[int]) -> None:
        """Their game, or their part in it, was a mistake."""
