"""A bracket's pictures. Each function imports its drawing module on first use, in the worker."""

from collections.abc import Sequence

from bot.pictures import Picture
from bot.tournament.logic.bracket import Bracket


def bracket_picture(title: str, bracket: Bracket, names: Sequence[str], number: int) -> Picture:
    """The page of that number. `names` are by seed."""
    from bot.tournament.pictures import page

    return page.picture(title, bracket, names, number)
