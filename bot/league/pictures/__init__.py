"""The league's pictures. Each function imports its drawing module on first use, in the worker."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.pictures import Picture

MAX_PICTURED_ROWS = 40


class PicturedRow(NamedTuple):
    place: str  # empty for someone who isn't ranked yet
    medal: int | None
    name: str
    figure: str
    detail: str


class PicturedBoard(NamedTuple):
    title: str
    subtitle: str
    rows: Sequence[PicturedRow]
    unranked_heading: str
    notes: Sequence[str]


def leaderboard_picture(board: PicturedBoard) -> Picture:
    from bot.league.pictures import leaderboard

    return leaderboard.picture(board)


def rating_chart(name: str, points: Sequence[tuple[date | None, int]]) -> Picture:
    """A player's rating after each of one or more games, oldest first, with its date if known."""
    from bot.league.pictures import rating

    return rating.picture(name, points)


def signed_table_picture(season: str, sinks: Sequence[tuple[str, int]]) -> Picture:
    """The table, with each name signed on it as many times as its count."""
    from bot.league.pictures import signed_table

    return signed_table.picture(season, sinks)
