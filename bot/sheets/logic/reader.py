"""A whole file, tab by tab, into one list of games and an account of how it was read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.wording import counted, first_few
from bot.sheets.logic.columns import Section, split_sections
from bot.sheets.logic.dates import settle_order, year_in
from bot.sheets.logic.export import HEADER
from bot.sheets.logic.games import Aside, Reading, SectionReader
from bot.sheets.logic.infer import infer_layout
from bot.sheets.logic.layout import Layout, told_layout
from bot.sheets.logic.model import BadRows, Hints, NoGames, Sheet, SheetGame, UnclearColumns, quoted
from bot.sheets.logic.tables import Progress, Table, read_tables
from bot.sheets.logic.teams import with_one_spelling

_BAD_ROWS_SHOWN = 7
_LONGEST_LINE = 170


class Grid(NamedTuple):
    """The top of one table and its layout, for someone to correct."""

    tab: str
    top: Section
    layout: Layout


@dataclass(eq=False)
class _Tab(Reading):
    name: str
    readers: list[SectionReader] = field(default_factory=list)
    refusal: Refusal | None = None  # it seems to hold games, but can't be read
    no_games: NoGames = field(default_factory=NoGames)
    left_out: str = "no games in it"  # why, should it give none


def read_sheet(
    data: bytes, hints: Hints | None = None, progress: Progress = None, fixed: Sequence[Grid] = ()
) -> Sheet:
    """The games in a text file or a workbook. Raises a Refusal rather than guess."""
    hints = hints or Hints()
    tabs = [_open(table, hints, fixed) for table in read_tables(data, progress)]

    dates = (text for tab in tabs for reader in tab.readers for text in reader.dates.values())
    order, why = settle_order(dict.fromkeys(dates), hints.dates)
    for tab in tabs:
        _gather(tab, [reader.read(order) for reader in tab.readers])
    _drop_copies(tabs)
    _refuse_faults(tabs, hints)

    played = _oldest_first([tab for tab in tabs if tab.games])
    games = _by_date([game for tab in played for game in tab.games])
    understood = [*_understood(played), *filter(None, [why])]
    skipped = [line for tab in tabs for line in _skipped(tab)]
    exported = all(reader.layout.exported for tab in played for reader in tab.readers)
    rows_skipped = sum(len(tab.asides) for tab in tabs)
    return Sheet(with_one_spelling(games), understood, skipped, rows_skipped, exported)


def _open(table: Table, hints: Hints, fixed: Sequence[Grid]) -> _Tab:
    if table.hidden:
        return _Tab(table.name, left_out="it is hidden")
    tab = _Tab(table.name)
    for section in split_sections(table.rows):
        try:
            if section.rows:
                layout = layout_of(section, hints, fixed)
                if layout.doubt:
                    raise layout.unclear()
                tab.readers.append(SectionReader(table.name, section, layout, hints))
        except NoGames as no_games:
            tab.no_games = no_games
            tab.asides += [Aside(row.number, "not a game") for row in section.rows]
        except Refusal as refusal:
            cause = str(refusal).split(". ")[0]
            asides = [Aside(row.number, cause) for row in table.rows]
            return _Tab(table.name, refusal=refusal, left_out=cause, asides=asides)
    return tab


def layout_of(section: Section, hints: Hints, fixed: Sequence[Grid]) -> Layout:
    for grid in reversed(fixed):
        if grid.top.headings == section.headings:
            return replace(grid.layout, columns=section.columns, doubt="")
    if hints.columns:
        return told_layout(hints.columns, section.columns)
    if section.header.cells in (HEADER, HEADER[:-1]):
        return replace(told_layout(",".join(HEADER[:-1]), section.columns), exported=True)
    return infer_layout(section.columns)


def _gather(tab: _Tab, readings: list[Reading]) -> None:
    for reading in readings:
        tab.games += reading.games
        tab.asides += reading.asides
        tab.understood += reading.understood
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


def _drop_copies(tabs: list[_Tab]) -> None:
    """Leave out a tab whose games the others all have, as beside an "All years" tab."""
    results = {tab: Counter(game[:4] for game in tab.games) for tab in tabs}
    kept = sum(results.values(), Counter())
    for tab in sorted(tabs, key=lambda tab: (len(tab.games), -tabs.index(tab))):
        # A few undated results can repeat by chance.
        telling = len(results[tab]) >= 5 or any(game.when for game in tab.games)
        if telling and all(kept[result] >= 2 * count for result, count in results[tab].items()):
            kept -= results[tab]
            tab.games, tab.asides, tab.left_out = [], [], "its games are all on other tabs"


def _refuse_faults(tabs: list[_Tab], hints: Hints) -> None:
    good = sum(len(tab.games) for tab in tabs)
    faults = []
    for tab in tabs:
        if tab.refusal and not (good and hints.skip_bad_rows):
            message = f"Tab {quoted(tab.name)}: {tab.refusal}" if tab.name else str(tab.refusal)
            if good:
                raise BadRows(f"{message} To import just the other tabs, turn on skip_bad_rows.")
            raise type(tab.refusal)(message)
        faults += [(tab, aside) for aside in tab.asides if aside.bad]
    if not good and not faults:
        raise max((tab.no_games for tab in tabs), key=lambda cause: cause.args, default=NoGames())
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


def _oldest_first(tabs: list[_Tab]) -> list[_Tab]:
    """By the year of each tab's games or in its name; as in the workbook if one has neither."""
    years = {
        tab: next((game.when.year for game in tab.games if game.when), year_in(tab.name))
        for tab in tabs
    }
    return sorted(tabs, key=lambda tab: years[tab] or 0) if all(years.values()) else tabs


def _understood(tabs: list[_Tab]) -> Iterator[str]:
    """Each line once, with the tabs that it applies to unless it applies to all."""
    if tabs[0].name:
        yield f"Games come from {_tab_names(tabs)}."
    for line in dict.fromkeys(chain.from_iterable(tab.understood for tab in tabs)):
        where = [tab for tab in tabs if line in tab.understood]
        yield line if where == tabs else f"In {_tab_names(where)}: {line}"


def _tab_names(tabs: list[_Tab]) -> str:
    names = first_few([quoted(tab.name) for tab in tabs], 6)
    return f"{'tab' if len(tabs) == 1 else 'tabs'} {names}"


def _skipped(tab: _Tab) -> Iterator[str]:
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
