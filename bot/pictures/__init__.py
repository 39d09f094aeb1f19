"""Pictures for a phone screen: plain values in, a PNG and its alt text out.

From a coroutine: `await draw(rating_chart, name, points)`. matplotlib is slow and large to import,
so each function imports its drawing module on first use.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import TypeVarTuple

from bot.night.bracket import Bracket
from bot.pictures.values import Highlight, Picture, RecapCard, RecapGame, RecapStanding

__all__ = [
    "Highlight",
    "Picture",
    "RecapCard",
    "RecapGame",
    "RecapStanding",
    "bracket_picture",
    "draw",
    "rating_chart",
    "recap_picture",
    "score_chart",
]

_Values = TypeVarTuple("_Values")

# One thread, always the same: matplotlib opens its fonts again for every thread that draws.
_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")


async def draw(picture: Callable[[*_Values], Picture], *values: *_Values) -> Picture:
    """Run one of the functions below off the event loop, after any drawing already asked for."""
    return await asyncio.get_running_loop().run_in_executor(_worker, picture, *values)


def rating_chart(name: str, points: Sequence[tuple[datetime, int]]) -> Picture:
    """A player's rating after each of one or more games, oldest first. Dates show as given."""
    from bot.pictures import rating

    return rating.picture(name, points)


def score_chart(teams: tuple[str, str], scores: Sequence[tuple[int, int]]) -> Picture:
    """The running score after each play of one game."""
    from bot.pictures import score

    return score.picture(teams, scores)


def bracket_picture(title: str, bracket: Bracket, names: Sequence[str]) -> Picture:
    """A tournament as it stands. `names` are by seed, with teammates joined by " & "."""
    from bot.pictures import tournament

    return tournament.picture(title, bracket, names)


def recap_picture(card: RecapCard) -> Picture:
    """A night on one card. What doesn't fit is cut from the end of its list and counted."""
    from bot.pictures import recap

    return recap.picture(card)
