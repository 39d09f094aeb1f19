"""Seasons split a server's history by when each game ended."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.common.names import name_key

ALL_TIME = "All-time"
PRESEASON = "Preseason"


class Season(NamedTuple):
    name: str
    started: datetime

    @property
    def stamp(self) -> int:
        """Tells it from a season of the same name that was taken back."""
        return round(self.started.timestamp() * 1000)


@dataclass(frozen=True, slots=True)
class Period:
    name: str
    since: datetime | None = None
    before: datetime | None = None

    def holds(self, moment: datetime) -> bool:
        return (self.since or moment) <= moment and (self.before is None or moment < self.before)


def periods(seasons: list[Season]) -> list[Period]:
    """The time before the first named season, then each season."""
    names = [PRESEASON if seasons else ALL_TIME, *(season.name for season in seasons)]
    starts = [season.started for season in seasons]
    return [Period(*bounds) for bounds in zip(names, [None, *starts], [*starts, None], strict=True)]


def season_key(name: str) -> str:
    return name_key(name).replace("-", "").replace(" ", "")


def is_taken(name: str, seasons: list[Season]) -> bool:
    taken = [ALL_TIME, PRESEASON, *(season.name for season in seasons)]
    return season_key(name) in map(season_key, taken)
