"""Pictures for a phone screen: plain values in, a PNG and its alt text out.

From a coroutine: `await in_worker(rating_chart, name, points)`. matplotlib is slow and large to
import, so each function imports its drawing module on first use.
"""

from collections.abc import Sequence
from datetime import datetime

from bot.night.bracket import Bracket
from bot.pictures.values import Highlight, Picture, RecapCard, RecapGame, RecapStanding

__all__ = [
    "Highlight",
    "Picture",
    "RecapCard",
    "RecapGame",
    "RecapStanding",
    "bracket_picture",
    "rating_chart",
    "recap_picture",
    "score_chart",
]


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
