"""What goes into a picture and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

ALT_LIMIT = 1024  # Discord's, for an attachment's description


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


class RecapStanding(NamedTuple):
    name: str
    wins: int
    losses: int
    rating_change: int


class Highlight(NamedTuple):
    heading: str
    text: str


class RecapGame(NamedTuple):
    winners: str
    losers: str
    score_text: str


@dataclass(frozen=True, slots=True)
class RecapCard:
    title: str
    subtitle: str
    standings: Sequence[RecapStanding]  # best first
    highlights: Sequence[Highlight]  # the first four are drawn
    games: Sequence[RecapGame]
