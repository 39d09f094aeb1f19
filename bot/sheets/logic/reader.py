"""A whole file, tab by tab, into one list of games and an account of how it was read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.wording import counted, first_few
from bot.sheets.logic.columns import Section, names_in, split_sections
from bot.sheets.logic.dates import settle_order, year_in
from bot.sheets.logic.file_formats import XLS, Row, Tab, read_tabs
from bot.sheets.logic.guess_layout import infer_layout
from bot.sheets.logic.guess_players import sides_but_the_keeper, sides_one_short
from bot.sheets.logic.layout import COLUMNS_HELP, Layout, column_words, told_layout
from bot.sheets.logic.read_players import with_one_spelling
from bot.sheets.logic.read_rows import Aside, SectionReader
from bot.sheets.logic.row_per_player import fold, fold_as_told
from bot.sheets.logic.sheet import (
    GAME_COLUMNS,
    PLAYER_COLUMNS,
    BadRows,
    DateOrder,
    Hints,
    Sheet,
    SheetGame,
    Unclear,
    UnclearColumns,
    quoted,
)

_BAD_ROWS_SHOWN = 7
_LONGEST_LINE = 170
_KEEPER = "The sheet's keeper"  # the heading of the column that is added for them


class Grid(NamedTuple):
    """One list of games and its layout, which someone may correct."""

    tab: str
    section: Section
    layout: Layout


@dataclass(eq=False)
class _TabReading:
    name: str
    games: list[SheetGame] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    readers: list[SectionReader] = field(default_factory=list)
    refusal: Refusal | None = None  # it seems to hold games, but can't be read
    left_out: str = "no games in it"  # why, should it give none


def read_sheet(data: bytes, hints: Hints | None = None, fixed: Sequence[Grid] = ()) -> Sheet:
    """The games in a text file or a workbook. Raises a Refusal rather than guess."""
    hints = hints or Hints()
    tabs = [_open(tab, hints, fixed) for tab in chosen_tabs(data, hints)]

    dates = (text for tab in tabs for reader in tab.readers for text in reader.dates.values())
    order, why = settle_order(dict.fromkeys(dates), hints.dates)
    for tab in tabs:
        _read_tab(tab, order, hides_errors=data.startswith(XLS))
    _drop_copies(tabs)
    _drop_unheaded(tabs, hints)
    _ask_about_other_tabs(tabs, hints)
    _refuse_faults(tabs, hints)

    played = _oldest_first([tab for tab in tabs if tab.games])
    games = _by_date([game for tab in played for game in tab.games])
    understood = [*_understood(played), *filter(None, [why])]
    skipped = [line for tab in tabs for line in _skipped(tab)]
    exported = all(reader.layout.exported for tab in played for reader in tab.readers)
    rows_skipped = sum(len(tab.asides) for tab in tabs)
    return Sheet(with_one_spelling(games, hints.teams), understood, skipped, rows_skipped, exported)


def chosen_tabs(data: bytes, hints: Hints) -> list[Tab]:
    tabs = read_tabs(data, hints.encoding)
    wanted = {name.strip().casefold(): name for name in hints.tabs if len(tabs) > 1}
    if missing := wanted.keys() - {tab.name.strip().casefold() for tab in tabs}:
        raise Refusal(f"There is no tab {quoted(wanted[min(missing)])}, only {_tab_names(tabs)}.")
    chosen = [tab._replace(hidden=False) for tab in tabs if tab.name.strip().casefold() in wanted]
    return chosen or tabs


def _open(table: Tab, hints: Hints, fixed: Sequence[Grid]) -> _TabReading:
    if table.hidden:
        return _TabReading(table.name, left_out="it is hidden")
    tab = _TabReading(table.name, grids=grids_of(table, hints, fixed))
    try:
        for _, section, layout in tab.grids:
            if not layout.seats:
                tab.asides += [Aside(row.number, "not a game") for row in section.rows]
                continue
            if not hints.keeper and any(column.label.text == _KEEPER for column in layout.seats):
                raise Unclear(
                    "Whose games are these? The sheet names their opponents, but its keeper is in "
                    "no column. Set the keeper option to that player's name.",
                    "keeper",
                )
            if layout.doubt:
                raise UnclearColumns(f"I can't tell {layout.doubt}. {COLUMNS_HELP}")
            tab.readers.append(SectionReader(table.name, section, layout, hints))
    except Refusal as refusal:
        tab.readers, tab.refusal, tab.left_out = [], refusal, str(refusal).split(". ")[0]
        tab.asides = [Aside(row.number, tab.left_out) for row in table.rows]
    return tab


def grids_of(tab: Tab, hints: Hints, fixed: Sequence[Grid]) -> list[Grid]:
    """The layout of one that holds no games has no seats."""
    grids = []
    for written in filter(lambda section: section.rows, split_sections(tab.rows)):
        section, layout = _lay_out(written, hints)
        for grid in fixed:
            if grid.section.headings == section.headings:
                layout = replace(grid.layout, columns=section.columns, doubt="")
        grids.append(Grid(tab.name, section, layout or Layout(section.columns, ([], []))))
    return grids


def _lay_out(section: Section, hints: Hints) -> tuple[Section, Layout | None]:
    """It gains a column if its keeper is in none, and is folded if a game takes several rows."""
    if hints.columns:
        if "player" in (words := column_words(hints.columns)):
            return fold_as_told(section, words) or (section, None)
        section = _with_keeper(section, hints) if hints.keeper else section
        keeper_column = section.columns[-1:] if hints.keeper else []
        return section, told_layout(words, section.columns, keeper_column)
    header = section.header.cells
    if header in (GAME_COLUMNS, (*GAME_COLUMNS, "rated")):
        return section, replace(told_layout(header, section.columns, ()), exported=True)
    if header in (PLAYER_COLUMNS, (*PLAYER_COLUMNS, "rated")):
        words = [word if word in (*PLAYER_COLUMNS[:5], "rated") else "-" for word in header]
        if folded := fold_as_told(section, words):
            return folded[0], replace(folded[1], exported=True)
    if _is_a_cross_table(section):
        return section, None
    sides = sides_but_the_keeper(section.columns)
    layout = None if sides else infer_layout(section.columns)
    if not sides and (folded := fold(section, layout)):
        return folded
    if sides := sides_one_short(layout.sides) if layout else sides:
        section = _with_keeper(section, hints)
        *columns, keeper = section.columns
        partners, opponents = ([columns[column.index] for column in side] for side in sides)
        layout = infer_layout(section.columns, ([keeper, *partners], opponents))
    return section, layout


def _with_keeper(section: Section, hints: Hints) -> Section:
    width = max(len(row.cells) for row in [section.header, *section.rows])

    def with_cell(row: Row, text: str) -> Row:
        return Row(row.number, (*map(row.cell, range(width)), text))

    rows = [with_cell(r, hints.keeper or "Keeper") if r.filled > 1 else r for r in section.rows]
    return Section(section.above, with_cell(section.header, _KEEPER), rows)


def _is_a_cross_table(section: Section) -> bool:
    """The same names run along the top and down the side."""
    across = names_in("&".join((section.header.cells or section.rows[0].cells)[1:]))
    rows = section.rows[not section.header.cells :][:40]
    down = names_in("&".join(row.cell(0) for row in rows))
    once_each = len(down) == len(rows) > 2
    return once_each and len(down & across) >= max(3, len(down) - 1)


def _drop_unheaded(tabs: list[_TabReading], hints: Hints) -> None:
    """Beside tabs whose headings name players, one without any holds something else, unless its
    columns are like theirs or over two thirds of its rows are games."""
    headed = [grid for tab in tabs for grid in tab.grids if grid.layout.is_headed]
    unlike = [
        tab
        for tab in tabs
        if not any(grid.layout.is_headed or _is_like(grid, headed) for grid in tab.grids)
    ]
    for tab in unlike if headed and not (hints.tabs or hints.columns) else ():
        if len(tab.games) <= 2 * len(tab.asides) and not tab.refusal:
            tab.games, tab.asides = [], []


def _is_like(grid: Grid, others: list[Grid]) -> bool:
    """It has the same headings as one of them, or none but the same kinds of columns."""

    def shape(other: Grid) -> list[str]:
        kinds = [column.kind for column in other.section.columns]
        return other.section.headings if grid.section.header.cells else list(kinds)

    return any(shape(other) == shape(grid) for other in others)


def _ask_about_other_tabs(tabs: list[_TabReading], hints: Hints) -> None:
    """A forecast or a head-to-head table can read as games, so a tab that is laid out unlike the
    main one counts unasked only if it has headings, dates or a year, and none of its games."""
    played = [tab for tab in tabs if tab.games]
    if len(played) < 2 or hints.tabs or hints.columns:
        return

    def is_history(tab: _TabReading) -> bool:
        headed = any(grid.layout.is_headed for grid in tab.grids)
        return headed and bool(year_in(tab.name) or any(game.when for game in tab.games))

    main = max(played, key=lambda t: (is_history(t), t.readers[0].layout.is_headed, len(t.games)))
    unlike = [tab for tab in played if not any(_is_like(grid, main.grids) for grid in tab.grids)]
    retold = set(map(_meeting, main.games)) - {None}
    odd = [t for t in unlike if not (is_history(t) and retold.isdisjoint(map(_meeting, t.games)))]
    if odd:
        rest = [tab.name for tab in tabs if tab not in odd and (tab.games or tab.refusal)]
        raise Unclear(
            f"Are there games to import in {_tab_names(odd)} too? The columns differ from those of "
            f"{_tab_names([main])}. Set the tabs option to the tabs to read, with commas between.",
            "tabs",
            {"No": tuple(rest), "Yes": (*rest, *(tab.name for tab in odd))},
        )


def _meeting(game: SheetGame) -> object:
    return game.when and (game.when.date(), frozenset(game.names))


def _read_tab(tab: _TabReading, order: DateOrder | None, hides_errors: bool) -> None:
    for reader in tab.readers:
        games, asides = reader.read(order, hides_errors)
        tab.games += games
        tab.asides += asides
        tab.understood += reader.understood
    tab.asides.sort()
    moments = [_instant(game.when) for game in tab.games if game.when]
    if sum((later < earlier) - (later > earlier) for earlier, later in pairwise(moments)) > 0:
        tab.games.reverse()
        tab.understood.append("The newest game is at the top, so I read from the bottom up.")


def _by_date(games: list[SheetGame]) -> list[SheetGame]:
    """A stable sort, in which a game with no date stays behind the one above it."""
    moment = _instant(datetime.min)
    moments = [moment := _instant(game.when) if game.when else moment for game in games]
    return [games[at] for at in sorted(range(len(games)), key=moments.__getitem__)]


def _instant(when: datetime) -> datetime:
    """Comparable with any other: a time with no zone is compared as if it were UTC."""
    return when if when.tzinfo else when.replace(tzinfo=UTC)


def _drop_copies(tabs: list[_TabReading]) -> None:
    """Leave out a tab whose games the others all have, as beside an "All years" tab."""
    results = {tab: Counter(game[:4] for game in tab.games) for tab in tabs}
    kept = sum(results.values(), Counter())
    for tab in sorted(tabs, key=lambda tab: (len(tab.games), -tabs.index(tab))):
        # A few undated results can repeat by chance.
        telling = len(results[tab]) >= 5 or any(game.when for game in tab.games)
        if telling and all(kept[result] >= 2 * count for result, count in results[tab].items()):
            kept -= results[tab]
            tab.games, tab.asides, tab.left_out = [], [], "its games are all on other tabs"


def _refuse_faults(tabs: list[_TabReading], hints: Hints) -> None:
    good = sum(len(tab.games) for tab in tabs)
    faults = []
    for tab in tabs:
        if tab.refusal and not (good and hints.skip_bad_rows):
            if tab.name:
                tab.refusal.args = (f"Tab {quoted(tab.name)}: {tab.refusal}",)
            if good and not getattr(tab.refusal, "hint", ""):
                raise BadRows(f"{tab.refusal} To import the other tabs, turn on skip_bad_rows.")
            raise tab.refusal
        faults += [(tab, aside) for aside in tab.asides if aside.bad]
    if not good and not faults:
        crossed = any(_is_a_cross_table(grid.section) for tab in tabs for grid in tab.grids)
        what = "A grid of players against players" if crossed else "Totals per player"
        if not any(tab.grids for tab in tabs):
            raise Unclear("I found no games in this sheet, which has no rows to read.")
        raise Unclear(
            f"I found no games in this sheet. {what} can't be read as games. It needs one row per "
            "game, with both sides' players and either the score or who won, such as: Ann, Bo, Cy, "
            "Dee, 7, 4. A row per player will do if a column numbers the games. If the games are "
            'there, name the columns with the columns option, such as "a1, a2, b1, b2, score".'
        )
    if good and (hints.skip_bad_rows or not faults):
        return
    lines = [f"I can't read {counted(len(faults), 'row')}, so nothing was imported."]
    lines += [
        rows_line(tab.name, [aside])[:_LONGEST_LINE] for tab, aside in faults[:_BAD_ROWS_SHOWN]
    ]
    if len(faults) > _BAD_ROWS_SHOWN:
        lines.append(f"…and {len(faults) - _BAD_ROWS_SHOWN:,} more.")
    if not good:
        lines.append("Fix the sheet, or set the columns option if I have mistaken its columns.")
        raise UnclearColumns("\n".join(lines))
    rest = counted(good, "game")
    lines.append(f"Fix the sheet, or turn on the skip_bad_rows option to import the rest ({rest}).")
    raise BadRows("\n".join(lines))


def _oldest_first(tabs: list[_TabReading]) -> list[_TabReading]:
    """By the year of each tab's games or in its name; as in the workbook if one has neither."""
    years = {
        tab: next((game.when.year for game in tab.games if game.when), year_in(tab.name))
        for tab in tabs
    }
    return sorted(tabs, key=lambda tab: years[tab] or 0) if all(years.values()) else tabs


def _understood(tabs: list[_TabReading]) -> Iterator[str]:
    """Each line once, with the tabs that it applies to unless it applies to all."""
    if tabs[0].name:
        yield f"Games come from {_tab_names(tabs)}."
    for line in dict.fromkeys(chain.from_iterable(tab.understood for tab in tabs)):
        where = [tab for tab in tabs if line in tab.understood]
        yield line if where == tabs else f"In {_tab_names(where)}: {line}"


def _tab_names(tabs: Sequence[Tab | _TabReading]) -> str:
    names = first_few([quoted(tab.name) for tab in tabs], 6)
    return f"{'tab' if len(tabs) == 1 else 'tabs'} {names}"


def _skipped(tab: _TabReading) -> Iterator[str]:
    if not tab.games and not any(aside.bad for aside in tab.asides):
        yield f"Tab {quoted(tab.name)}: {tab.left_out}."
        return
    runs = groupby(enumerate(tab.asides), lambda at: (at[1].number - at[0], at[1].cause))
    for _, run in runs:
        yield rows_line(tab.name, [aside for _, aside in run])


def rows_line(tab: str, run: list[Aside]) -> str:
    first, last = run[0].number, run[-1].number
    rows = f"row {first}" if first == last else f"rows {first} to {last}"
    return f"{f'{tab} {rows}' if tab else rows.capitalize()}: {run[0].cause}."
