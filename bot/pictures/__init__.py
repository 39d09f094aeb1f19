"""The kit that each feature's pictures are drawn with: values in, a PNG and its alt text out.

From a coroutine: `await in_worker(rating_chart, name, points)`. The modules that draw load
matplotlib, so they are imported on first use, in the worker.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.wording import listed

ALT_LIMIT = 1024  # Discord's, for an attachment's description
_NAMED_IN_A_TIE = 4


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


class CardRow(NamedTuple):
    name: str
    detail: str
    figure: str
    place: str = ""
    medal: int | None = None
    trend: int = 0  # colours the figure


class Highlight(NamedTuple):
    heading: str
    names: Sequence[str]  # of the players or teams who share it
    detail: str = ""  # follows the names

    @property
    def text(self) -> str:
        names, most = self.names, _NAMED_IN_A_TIE
        if len(names) > most:
            names = [*names[: most - 1], f"{len(names) - most + 1} others"]
        return (listed(names) if names else "") + self.detail


class PictureCard(NamedTuple):
    """What a leaderboard, a night, a season and a player's season are all drawn from."""

    title: str
    subtitle: str
    banners: Sequence[Highlight]
    highlights: Sequence[Highlight]
    rows: Sequence[CardRow]  # best first
    headings: tuple[str, str, str] = ("", "W–L", "Rating")  # of the names, details and figures
    notes: Sequence[str] = ()
    rows_a_column: int = 16  # more are set in two


def card_picture(card: PictureCard) -> Picture:
    from bot.pictures import card as drawing

    return drawing.picture(card)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def dashed(first: int, second: int) -> str:
    return f"{first}–{second}"


def alt_text(*sentences: str) -> str:
    """The sentences, most important first, cut between two of them at Discord's limit."""
    text = ""
    for sentence in sentences:
        longer = " ".join(f"{text} {sentence}.".split())
        # Discord counts an emoji as two characters.
        if len(longer.encode("utf-16-le", "replace")) // 2 > ALT_LIMIT - len(" …"):
            return f"{text} …"
        text = longer
    return text
