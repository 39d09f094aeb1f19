"""The one card that a night, a season and a player's season are all drawn on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.wording import listed
from bot.pictures import Picture


class CardRow(NamedTuple):
    name: str
    wins: int
    losses: int
    figure: str
    trend: int = 0  # colours the figure
    place: str = ""


class Highlight(NamedTuple):
    heading: str
    names: Sequence[str]  # of players or teams
    detail: str = ""  # follows the names

    @property
    def text(self) -> str:
        return (listed(self.names) if self.names else "") + self.detail


@dataclass(frozen=True, slots=True)
class StoryCard:
    title: str
    subtitle: str
    banners: Sequence[Highlight]
    highlights: Sequence[Highlight]
    rows: Sequence[CardRow]  # best first
    headings: tuple[str, str] = ("", "Rating")  # of the names and the figures
    note: str = ""


def card_picture(card: StoryCard) -> Picture:
    """Imports its drawing module on first use, in the worker."""
    from bot.story.pictures import card as drawing

    return drawing.picture(card)
