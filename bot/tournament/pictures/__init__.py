"""A bracket's pictures. The drawing modules are imported on first use, in the worker."""

from collections.abc import Sequence

from bot.pictures import Picture
from bot.tournament.logic.bracket import Bracket


def bracket_picture(
    title: str, bracket: Bracket, names: Sequence[str], number: int, players: Sequence[str] = ()
) -> Picture:
    """The page of that number. `names` are by seed, and so are the `players` of named teams."""
    from bot.tournament.pictures import drawing as page

    return page.picture(title, bracket, names, number, players or [""] * len(names))
