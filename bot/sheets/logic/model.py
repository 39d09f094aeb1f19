"""What goes into reading a sheet and what comes out."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple

from bot.common.errors import Refusal

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 50_000
MAX_SCORE = 999

DateOrder = Literal["day-first", "month-first"]
Teams = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Hints:
    """What the user says about a sheet that doesn't explain itself."""

    columns: str | None = None
    dates: DateOrder | None = None
    target: int | None = None  # the winner's score, where a sheet gives only the loser's
    skip_bad_rows: bool = False
    today: date = field(default_factory=date.today)  # for dates with no year


class SheetGame(NamedTuple):
    teams: Teams
    winner: int
    score: tuple[int, int] | None = None
    when: datetime | None = None  # naive as written; aware if the sheet gave a zone
    has_time: bool = False
    self_sink: bool = False
    row: str = ""
    rated: bool = True


class Sheet(NamedTuple):
    games: list[SheetGame]  # oldest first
    understood: list[str]
    skipped: list[str]
    rows_skipped: int
    exported: bool  # it is the bot's own CSV


class Question(Refusal):
    """The same file may yet be read, once the user has said more about it."""


class AmbiguousDates(Question):
    """Day and month can't be told apart. `Hints.dates` settles it."""


class BadRows(Question):
    """Some rows can't be read. `Hints.skip_bad_rows` imports the rest."""


class NeedsTarget(Question):
    """Only the losers' score is written. `Hints.target` gives the winners'."""


class UnclearColumns(Question):
    """The columns could be read in several ways. `Hints.columns` or a `Grid` settles it."""


class NoGames(Question):
    """A table holds something other than a game in each row, such as notes or standings."""

    def __str__(self) -> str:
        cause = super().__str__() or "Totals per player can't be turned back into games."
        return (
            f"I found no games in this sheet. {cause} It needs one row per game, with both sides' "
            "players and either the score or who won, such as: Ann, Bo, Cy, Dee, 7, 4. If the "
            'games are there, name the columns with the columns option, such as "date, a1, a2, '
            'b1, b2, score_a, score_b".'
        )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"This file is over {MAX_BYTES // 2**20} MB. Split it, and import each part.")


def quoted(text: str, limit: int = 30) -> str:
    """A user's text on one short line, so that no cell can swell a message."""
    line = " ".join(text[: limit * 4].split())
    return f'"{line}"' if len(line) <= limit else f'"{line[: limit - 1]}…"'
