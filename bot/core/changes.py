"""What a commit has changed. Each front end listens, and redraws whatever shows it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core.request import Request


class Change:
    """A feature adds kinds of its own."""


@dataclass(frozen=True)
class GameChanged(Change):
    """It began, or its log or its result changed."""

    game_id: int


@dataclass(frozen=True)
class PlayersFreed(Change):
    """A game was finished, thrown away or voided, so its players can be called elsewhere."""


@dataclass(frozen=True)
class ResultChanged(Change):
    """A game's result was recorded, corrected, voided or restored."""

    game_id: int
    first: bool  # it has just been recorded


@dataclass(frozen=True)
class PlayersChanged(Change):
    """Someone was renamed, merged or erased, or began or stopped playing dry."""


@dataclass(frozen=True)
class RulesChanged(Change):
    """The house rules of the server, or of one of its channels."""


# Called just after the commit, with the database still locked, so it must only take note.
Listener = Callable[[Request, Iterable[Change]], None]
