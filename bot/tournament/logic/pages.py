"""Cutting a tournament into pictures that a phone can read.

A phone shows three rounds of names side by side, and shrinks a picture that is much taller than
it is wide. So a page of a tree holds three rounds and four matches from top to bottom.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.fixtures import BracketPart, Fixture, WinnerOf, pool_name

MAX_GRID_TEAMS = 7

_TREE_COLUMNS = 3
_TREE_ROWS = 4
_TABLE_ROWS = 20  # a table's heading takes one

Columns = tuple[tuple[int, ...], ...]  # of match numbers


@dataclass(frozen=True, slots=True)
class TreePage:
    title: str
    columns: Columns


@dataclass(frozen=True, slots=True)
class TablePage:
    title: str
    parts: tuple[tuple[int, range], ...]  # each a pool, and which of its places
    grid: bool = False  # of who beat whom


BracketPage = TreePage | TablePage


def pages(bracket: Bracket) -> list[BracketPage]:
    plan = bracket.plan
    found = [*_table_pages(plan.pools, plan.opening)] if plan.pools else []
    if plan.format.knockout == "double-elimination":
        return [*found, *_double_elimination_pages(plan.closing)]
    return [*found, *_tree_pages("Bracket", _rounds(plan.closing, "winners", "final"))]


def current_page(bracket: Bracket) -> int:
    """The page with the next match on it, or at the end the one with the champion."""
    if not bracket.format.knockout or any(m.fixture.pool is not None for m in bracket.ready):
        return 0
    all_pages = pages(bracket)
    next_up = [match.number for match in bracket.ready[:1]]
    showing = [
        index
        for index, page in enumerate(all_pages)
        if isinstance(page, TreePage) and any(n in c for n in next_up for c in page.columns)
    ]
    return showing[-1] if showing else len(all_pages) - 1


def _table_pages(
    pools: Sequence[Sequence[int]], fixtures: Sequence[Fixture]
) -> Iterator[BracketPage]:
    meet_once = len({fixture.sources for fixture in fixtures}) == len(fixtures)
    grids = meet_once and max(map(len, pools)) <= MAX_GRID_TEAMS
    if len(pools) > 1 or not grids:
        parts = [(pool, run) for pool, teams in enumerate(pools) for run in _runs(len(teams))]
        packed = _packed([1 + len(places) for _, places in parts], _TABLE_ROWS)
        for index, held in enumerate(packed):
            yield TablePage(_numbered("Standings", index, len(packed)), tuple(parts[held]))
    for pool, teams in enumerate(pools) if grids else ():
        title = pool_name(pool) if len(pools) > 1 else "Standings"
        yield TablePage(title, ((pool, range(len(teams))),), grid=True)


def _runs(count: int) -> list[range]:
    """A table's places, in equal runs that each fit on a page."""
    length = ceil(count / ceil(count / (_TABLE_ROWS - 1)))
    return [range(count)[start : start + length] for start in range(0, count, length)]


def _double_elimination_pages(fixtures: Sequence[Fixture]) -> Iterator[BracketPage]:
    winners, losers = _rounds(fixtures, "winners"), _rounds(fixtures, "losers")
    for title, rounds in (("Winners' bracket", winners), ("Losers' bracket", losers)):
        # A bracket's own final is on the last page, so it needn't cost a page here.
        spills = len(rounds) % _TREE_COLUMNS == 1
        yield from _tree_pages(title, rounds[:-1] if spills else rounds)
    bracket_finals = [fixture for rounds in (winners, losers) for r in rounds[-1:] for fixture in r]
    finals = [bracket_finals, *_rounds(fixtures, "final", "second-final")]
    yield TreePage("Finals", _columns(finals))


def _tree_pages(title: str, rounds: list[list[Fixture]]) -> Iterator[BracketPage]:
    last_start = max(0, len(rounds) - _TREE_COLUMNS)
    starts = sorted({min(start, last_start) for start in range(0, len(rounds), _TREE_COLUMNS)})
    for start in starts:
        band = rounds[start : start + _TREE_COLUMNS]
        by_number = {fixture.number: fixture for fixtures in band for fixture in fixtures}
        trees = [_tree(root, by_number) for root in band[-1]]
        heights = [sum(not _feeders(fixture, by_number) for fixture in tree) for tree in trees]
        packed = _packed(heights, _TREE_ROWS)
        name = title
        if len(starts) > 1:
            name += f", rounds {start + 1}–{start + len(band)}"
        for index, held in enumerate(packed):
            shown = {fixture for tree in trees[held] for fixture in tree}
            columns = _columns([[f for f in fixtures if f in shown] for fixtures in band])
            yield TreePage(_numbered(name, index, len(packed)), columns)


def _rounds(fixtures: Sequence[Fixture], *sections: BracketPart) -> list[list[Fixture]]:
    chosen = (fixture for fixture in fixtures if fixture.section in sections)
    return [list(group) for _, group in groupby(chosen, key=lambda f: (f.section, f.round))]


def _feeders(fixture: Fixture, among: dict[int, Fixture]) -> list[Fixture]:
    return [
        among[s.number] for s in fixture.sources if isinstance(s, WinnerOf) and s.number in among
    ]


def _tree(root: Fixture, among: dict[int, Fixture]) -> list[Fixture]:
    return [root, *(f for feeder in _feeders(root, among) for f in _tree(feeder, among))]


def _columns(rounds: list[list[Fixture]]) -> Columns:
    return tuple(tuple(fixture.number for fixture in fixtures) for fixtures in rounds if fixtures)


def _packed(heights: Sequence[int], room: int) -> list[slice]:
    """Runs of neighbours that each fit on one page."""
    runs, start = [], 0
    for end in range(1, len(heights) + 1):
        if end == len(heights) or sum(heights[start : end + 1]) > room:
            runs.append(slice(start, end))
            start = end
    return runs


def _numbered(title: str, index: int, count: int) -> str:
    if count == 2:
        return f"{title} ({('top', 'bottom')[index]})"
    return f"{title} ({index + 1} of {count})" if count > 1 else title
