"""Correcting a sheet's columns one role at a time, with its first rows to judge by."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from bot.common.errors import Refusal
from bot.sheets.logic.layout import Leader
from bot.sheets.logic.read_rows import SectionReader
from bot.sheets.logic.reader import Grid, chosen_tabs, grids_of, rows_line
from bot.sheets.logic.sheet import Hints, SheetGame, Unclear, UnclearColumns

Role = Literal["first", "second", "scores", "winner", "date", "time", "self_sink", "swap"]
# What can be picked as the winner besides a column, and the side that then always wins.
ALWAYS_WINS = {"the higher score": None, "always the first side": 0, "always the second side": 1}

_ROWS_TRIED = 20
_OPPOSITE: dict[Leader, Leader] = {
    "first side": "second side",
    "second side": "first side",
    "winners": "losers",
    "losers": "winners",
}


class Trial(NamedTuple):
    """The columns as they stand, and what the first rows give."""

    grid: Grid
    games: list[SheetGame]
    faults: list[str]


def read_grid(data: bytes, hints: Hints, fixed: Sequence[Grid]) -> Grid:
    """A table that is in doubt, or else the longest that has games."""
    tabs = [tab for tab in chosen_tabs(data, hints) if not tab.hidden]
    grids = [grid for tab in tabs for grid in grids_of(tab, hints, fixed)]
    if not any(grid.layout.columns for grid in grids):
        raise Refusal("This sheet is empty.")
    best = max(
        grids, key=lambda g: (bool(g.layout.doubt), any(g.layout.sides), len(g.section.rows))
    )
    return best._replace(section=replace(best.section, rows=best.section.rows[:_ROWS_TRIED]))


def try_out(grid: Grid, hints: Hints) -> Trial:
    """Dates are left unread, since their order may be still to ask."""
    if not all(grid.layout.sides):
        return Trial(grid, [], ["Pick the players of each side."])
    try:
        reader = SectionReader("", grid.section, replace(grid.layout, date=()), hints)
        games, asides = reader.read(None)
    except UnclearColumns:
        return Trial(grid, [], ["That is only one side's score. Pick both, or none."])
    except Unclear as question:  # it is asked next, and the rows are shown without that part
        if question.hint == "commas":
            return try_out(grid, replace(hints, commas="one-name"))
        unscored = grid._replace(layout=replace(grid.layout, scores=()))
        return try_out(unscored, hints)._replace(grid=grid)
    return Trial(grid, games, [rows_line("", [aside]) for aside in asides if aside.bad])


def with_pick(grid: Grid, role: Role, values: list[str]) -> Grid:
    """Each value is a column's index, or for the winner a key of ALWAYS_WINS."""
    layout = grid.layout
    picked = [column for column in layout.columns if str(column.index) in values]
    match role:
        case "first":
            layout = replace(layout, sides=(picked, layout.sides[1]))
        case "second":
            layout = replace(layout, sides=(layout.sides[0], picked))
        case "scores":
            layout = replace(layout, scores=picked, leader="first side")
        case "swap":
            layout = replace(layout, leader=_OPPOSITE[layout.leader])
        case "winner":
            # The menu takes several picks, so what was ticked before comes along.
            ways = [side for way, side in ALWAYS_WINS.items() if way in values]
            new = [side for side in ways if layout.winner or side != layout.winning_side]
            side = new[0] if new else None if picked else layout.winning_side
            layout = replace(layout, winner=() if new else picked, winning_side=side)
        case "date" | "time" | "self_sink":
            layout = replace(layout, **dict[str, Any]({role: picked}))
        case _:
            raise Refusal("That menu is out of date. Run /commissioner import again.")
    return grid._replace(layout=layout)
