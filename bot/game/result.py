"""How a finished game came out. Ratings and standings read nothing else."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Source = Literal["played", "logged", "imported", "corrected", "forfeited"]


@dataclass(frozen=True, slots=True)
class Result:
    game_id: int
    teams: tuple[tuple[int, ...], tuple[int, ...]]
    winner: int
    score: tuple[int, int] | None
    ended: datetime
    source: Source = "played"
    self_sink: bool = False  # then the score says nothing about the margin
    dated: bool = True  # else `ended` only gives its place in the order
    rated: bool = True  # else it was played just for fun

    @property
    def counts(self) -> bool:
        """Whether it goes into ratings and standings."""
        return self.rated and self.source != "forfeited"

    @property
    def order(self) -> tuple[datetime, int]:
        return self.ended, self.game_id

    @property
    def winners(self) -> tuple[int, ...]:
        return self.teams[self.winner]

    @property
    def losers(self) -> tuple[int, ...]:
        return self.teams[1 - self.winner]

    @property
    def players(self) -> tuple[int, ...]:
        return self.teams[0] + self.teams[1]
