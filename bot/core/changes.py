"""What a commit has changed. Each front end listens, and redraws whatever shows it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core.request import Request


@dataclass(frozen=True)
class GameChanged:
    """It began, or its log or its result changed."""

    game_id: int


@dataclass(frozen=True)
class PlayersFreed:
    """A game was finished, thrown away or voided, so its players can be called elsewhere."""


@dataclass(frozen=True)
class ResultChanged:
    """A game's result was recorded, corrected, voided or restored."""

    game_id: int
    first: bool  # it has just been recorded


@dataclass(frozen=True)
class QueueChanged:
    """While people wait, something changed that decides who plays next or how they are named."""

    room_id: int


@dataclass(frozen=True)
class TournamentChanged:
    tournament_id: int


@dataclass(frozen=True)
class PlayersChanged:
    """Someone was renamed, merged or erased, or began or stopped playing dry."""


@dataclass(frozen=True)
class LinksChanged:
    """A channel's links to its web page were replaced."""


Change = (
    GameChanged
    | PlayersFreed
    | ResultChanged
    | QueueChanged
    | TournamentChanged
    | PlayersChanged
    | LinksChanged
)
# Called just after the commit, with the database still locked, so it must only take note.
Listener = Callable[[Request, Iterable[Change]], None]
