"""Score sheets as people keep them, in; a CSV that reads back the same, out. No I/O."""

from bot.league.sheets.export import write_csv
from bot.league.sheets.model import (
    MAX_BYTES,
    MAX_ROWS,
    AmbiguousDates,
    BadRows,
    DateOrder,
    Hints,
    Sheet,
    SheetGame,
)
from bot.league.sheets.reader import read_sheet

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "AmbiguousDates",
    "BadRows",
    "DateOrder",
    "Hints",
    "Sheet",
    "SheetGame",
    "read_sheet",
    "write_csv",
]
