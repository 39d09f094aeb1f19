"""Writing games as a CSV that a spreadsheet shows faithfully and that imports back the same."""

import csv
import io
from datetime import UTC

from bot.sheets.logic.dates import read_stamp
from bot.sheets.logic.model import SheetGame

HEADER = ("date", "a1", "a2", "b1", "b2", "score_a", "score_b", "winner", "self_sink", "rated")


def write_csv(games: list[SheetGame]) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    width = len(HEADER) - all(game.rated for game in games)  # the last column only if it is needed
    writer.writerow(HEADER[:width])
    for game in games:
        seats = [name for team in game.teams for name in [*map(_as_text, team), ""][:2]]
        score = game.score or ("", "")
        flags = ["yes" if game.self_sink else "", "" if game.rated else "no"]
        # A blank would mean the date above.
        when = f"{game.when.astimezone(UTC):%Y-%m-%d %H:%M:%S}Z" if game.when else "unknown"
        writer.writerow([when, *seats, *score, "ab"[game.winner], *flags][:width])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_text(name: str) -> str:
    """With an apostrophe before anything a spreadsheet would run, or make a number or date of."""
    month = any(map(str.isdecimal, name)) and read_stamp(f"1 {name}")
    converted = name.casefold() in ("true", "false") or read_stamp(name) or month
    return name if name[:1].isalpha() and not converted else f"'{name}"
