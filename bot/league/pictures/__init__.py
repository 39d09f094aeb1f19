"""The league's pictures. Each function imports its drawing module on first use, in the worker."""

from collections.abc import Sequence
from datetime import date

from bot.pictures import Picture


def rating_chart(name: str, points: Sequence[tuple[date | None, int]]) -> Picture:
    """A player's rating after each of one or more games, oldest first, with its date if known."""
    from bot.league.pictures import rating

    return rating.picture(name, points)


def signed_table_picture(season: str, sinks: Sequence[tuple[str, int]]) -> Picture:
    """The table, with each name signed on it as many times as its count."""
    from bot.league.pictures import signed_table

    return signed_table.picture(season, sinks)
