"""A sheet as it was read, the hints for reading it, and the questions that it can raise."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple

from bot.common.errors import Refusal

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 50_000
MAX_SCORE = 999
CODE_PAGES = [f"cp{number}" for number in range(1250, 1258)]  # Windows'

# The headers of the bot's own CSV files. Either ends with "rated" if some game wasn't.
GAME_COLUMNS = ("date", "a1", "a2", "b1", "b2", "score_a", "score_b", "winner", "self_sink")
FIGURES = ("points", "sinks", "tosses", "table_hits", "cup_hits", "catches", "drops", "fives")
PLAYER_COLUMNS = ("game", "date", "player", "team", "won", *FIGURES)

DateOrder = Literal["day-first", "month-first"]
Commas = Literal["one-name", "two-players"]
Edited = Literal["corrections", "other-games"]
Reverted = Literal["change-back", "keep"]
Lineup = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Hints:
    """What the user says about a sheet that doesn't explain itself."""

    columns: str | None = None
    dates: DateOrder | None = None
    target: int | None = None  # the winner's score, where a sheet gives only the loser's
    skip_bad_rows: bool = False
    keeper: str | None = None  # the player who kept the sheet and is in none of its columns
    commas: Commas | None = None  # what "Lee, Ann" is
    tabs: tuple[str, ...] = ()  # the only ones to read
    encoding: str | None = None  # of a text file
    edited: Edited | None = None  # what rows are that half match the games of an earlier import
    reverted: Reverted | None = None  # for rows that are as they were before a sheet corrected them
    add_lookalikes: bool = False
    skip_lookalikes: bool = False
    # The rest come from the server.
    today: date = field(default_factory=date.today)  # for dates with no year
    players: frozenset[str] = frozenset()  # the key of each name that it knows
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # events', by name's key


class SheetGame(NamedTuple):
    teams: Lineup
    winner: int
    score: tuple[int, int] | None = None
    when: datetime | None = None  # naive as written; aware if the sheet gave a zone
    has_time: bool = False
    self_sink: bool = False
    row: str = ""
    rated: bool = True

    @property
    def names(self) -> tuple[str, ...]:
        return self.teams[0] + self.teams[1]


class Sheet(NamedTuple):
    games: list[SheetGame]  # oldest first
    understood: list[str]
    skipped: list[str]
    rows_skipped: int
    exported: bool  # it is the bot's own CSV


class Unclear(Refusal):
    """The same file may yet be read. Each answer is a label, and a value for that hint."""

    def __init__(self, text: str, hint: str = "", answers: Mapping[str, object] = {}) -> None:
        super().__init__(text)
        self.hint, self.answers = hint, dict(answers)


class BadRows(Unclear):
    def __init__(self, text: str) -> None:
        super().__init__(text, "skip_bad_rows", {"Skip those rows": True})


class UnclearColumns(Unclear):
    """`Hints.columns` or a `Grid` settles it."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"This file is over {MAX_BYTES // 2**20} MB. Split it, and import each part.")


def quoted(text: str, limit: int = 30) -> str:
    """A user's text on one short line, so that no cell can swell a message."""
    line = " ".join(text[: limit * 4].split())
    return f'"{line}"' if len(line) <= limit else f'"{line[: limit - 1]}…"'
