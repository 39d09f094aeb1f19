"""Stories' pictures. Each function imports its drawing module on first use, in the worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures import Picture


class RecapLine(NamedTuple):
    name: str
    wins: int
    losses: int
    rating_change: int


class Highlight(NamedTuple):
    heading: str
    names: Sequence[str]
    detail: str = ""  # follows the names

    @property
    def text(self) -> str:
        *others, last = self.names
        return f"{', '.join(others)} & {last}{self.detail}" if others else f"{last}{self.detail}"


@dataclass(frozen=True, slots=True)
class RecapCard:
    title: str
    subtitle: str
    champions: Sequence[Highlight]
    highlights: Sequence[Highlight]
    players: Sequence[RecapLine]  # best first


def recap_picture(card: RecapCard) -> Picture:
    """A night on one card."""
    from bot.story.pictures import recap

    return recap.picture(card)
