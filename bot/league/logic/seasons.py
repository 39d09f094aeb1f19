"""Seasons split a server's history by when each game ended."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple
from zlib import crc32

from bot.common.names import name_key

ALL_TIME = "All-time"
PRESEASON = "Preseason"
# Seasons are numbered from 0, which is all that came before a commissioner first started one.
CURRENT_SEASON, EVERY_SEASON = -1, -2
# How long after it was played a game can join a closed season: "yesterday", at any hour.
LOGGED_LATE = timedelta(days=2)


class Season(NamedTuple):
    name: str
    started: datetime


@dataclass(frozen=True, slots=True)
class Period:
    number: int
    name: str
    since: datetime | None = None
    before: datetime | None = None

    @property
    def stamp(self) -> int:
        """Lets a button tell whether the season has changed since it was drawn."""
        return crc32(repr((self.name, self.since and self.since.timestamp())).encode())


class Crown(NamedTuple):
    """A closed season's champions, and what their title rests on."""

    players: tuple[int, ...]
    results_digest: str
    aliases: Mapping[int, int]  # the merges in force when it was decided


def periods(seasons: list[Season], first_name: str | None) -> list[Period]:
    names = [first_name or PRESEASON, *(season.name for season in seasons)]
    starts = [None, *(season.started for season in seasons), None]
    return [Period(n, name, starts[n], starts[n + 1]) for n, name in enumerate(names)]


def season_key(name: str) -> str:
    return name_key(name).replace("-", "").replace(" ", "")
