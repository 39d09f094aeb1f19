"""A fixture: a numbered match, and where its two teams will come from."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

BracketPart = Literal["round-robin", "decider", "winners", "losers", "final", "second-final"]


@dataclass(frozen=True, slots=True)
class Seed:
    team: int


@dataclass(frozen=True, slots=True)
class Place:
    pool: int
    rank: int  # from 0


@dataclass(frozen=True, slots=True)
class Qualifier:
    """One of those who go on from the pools, once all are over and their records are compared."""

    seed: int  # in the knockout, from 0


@dataclass(frozen=True, slots=True)
class WinnerOf:
    number: int


@dataclass(frozen=True, slots=True)
class LoserOf:
    number: int


TeamSource = Seed | Place | Qualifier | WinnerOf | LoserOf


@dataclass(frozen=True, slots=True)
class Fixture:
    number: int  # from 1
    section: BracketPart
    round: int  # from 1 within its section. In a league, the week
    name: str  # of its round, such as "Pool A" or "Semifinal"
    sources: tuple[TeamSource, TeamSource]
    pool: int | None = None

    @property
    def is_final(self) -> bool:
        return self.section in ("final", "second-final")


def pool_name(pool: int) -> str:
    return f"Pool {ascii_uppercase[pool]}"


def source_name(source: TeamSource, pool_count: int) -> str:
    """What stands in for a team that isn't known yet."""
    match source:
        case WinnerOf(number):
            return f"Winner of {number}"
        case LoserOf(number):
            return f"Loser of {number}"
        case Place(pool, rank):
            return f"{_ordinal(rank + 1)} in {pool_name(pool) if pool_count > 1 else 'the table'}"
        case Qualifier(seed):
            return f"Qualifier {seed + 1}"
        case Seed(team):
            return f"Seed {team + 1}"


def _ordinal(number: int) -> str:
    ending = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
