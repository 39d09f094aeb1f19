"""Finding the columns that hold the score, and whose score each is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column
from bot.sheets.logic.dates import read_clock
from bot.sheets.logic.labels import NOT_OF_THE_GAME, read_label
from bot.sheets.logic.layout import Leader, Sides
from bot.sheets.logic.sides import listed_backwards, side_marks

_MOST_NUMBER_COLUMNS = 12
_BETWEEN_SIDES = re.compile(r"[-–—:/]|\s(?:vs?\.?|to)\s|(?<=[12])(?=[12]\b)", re.IGNORECASE)

Found = tuple[list[Column], bool]  # the likeliest columns, and whether they are sure


def find_scores(columns: Sequence[Column], sides: Sides, needed: bool) -> Found:
    """Unless they are `needed`, the sheet may well have none."""
    columns = [c for c in columns if not c.label.means(*NOT_OF_THE_GAME)]
    sets = [c for c in columns if "set" in c.label.tags and c.kind in ("number", "pair")]
    rest = [column for column in columns if column not in sets and not _mirrors(column, columns)]
    return _headed_scores(rest, sides) or _set_scores(sets) or _scores_by_content(rest, needed)


def _mirrors(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it gives an earlier column's scores again, from the other side."""
    turned = [[score[::-1] for score in cells.scores(text)] for text in column.sample]
    earlier = (c for c in columns if c.index < column.index)
    return any(turned) and any(list(map(cells.scores, c.sample)) == turned for c in earlier)


def _set_scores(columns: list[Column]) -> Found | None:
    sizes = set(Counter(column.label.tags["set"] for column in columns).values())
    whole = sizes == ({1} if columns and columns[0].kind == "pair" else {2})
    return (sorted(columns, key=lambda c: c.label.tags["set"]), True) if whole else None


def _headed_scores(columns: Sequence[Column], sides: Sides) -> Found | None:
    numbers = [column for column in columns if column.kind == "number"]
    marks = frozenset.union(*side_marks(sides), {"win", "lose"})
    headed = [column for column in columns if column.label.means("score", "points", "result")]
    # A column headed as a score stays one however garbled its cells are: they are bad rows.
    scores = [column for column in headed if column.label.means("score")]
    one_cell = [column for column in headed if column.kind in ("pair", "date")]
    counts = [column for column in headed if column in numbers]
    numeric_scores = [column for column in counts if column in scores]
    if len(one_cell) == 1 and one_cell[0] in scores and len(numeric_scores) < 2:
        return one_cell, True  # any points beside it are of some other kind
    by_heading = [
        numeric_scores,
        [c for c in counts if not c.label.means("player", "position")],
        counts,
        [column for column in scores if column not in one_cell and column.label.marks],
        [c for c in numbers if c.label.marks & marks and c.label.marks <= marks],
    ]
    for candidates in by_heading:
        sided = [column for column in candidates if "outcome" not in column.label.tags]
        for chosen in (candidates, sided, [c for c in candidates if c.label.marks & marks]):
            if len(chosen) == 2:
                return chosen, True
    if len(one_cell) == 1:
        return one_cell, True
    if len(counts) == 1:  # perhaps a heading merged over both scores
        beside = [c for c in numbers if not c.label.text and 0 < c.index - counts[0].index <= 2]
        return counts + beside[:1], True
    if counts or one_cell:
        return counts[:2] or one_cell[:1], False
    return (scores[:1], True) if scores else None


def _could_be_scores(column: Column) -> bool:
    if column.kind != "number" or column.label.means("match"):
        return False
    values = [value for text in column.sample if (value := cells.number(text)) is not None]
    counts_rows = len(values) > 2 and values == [values[0] + step for step in range(len(values))]
    in_range = sum(value.is_integer() and 0 <= value <= 99 for value in values) > 0.8 * len(values)
    return in_range and not (counts_rows and values[0] <= 1)


def _scores_by_content(columns: Sequence[Column], needed: bool) -> Found:
    numbers = list(filter(_could_be_scores, columns))
    one_cell = [c for c in columns if c.kind == "pair" and c.share(cells.scores) > 0.5]
    if len(one_cell) > 1 or len(numbers) > 1:
        one_cell = [column for column in one_cell if column.share(read_clock) < 1]
    if one_cell:
        return one_cell[:1], len(one_cell) == 1
    if len(numbers) < 2:
        return [column for column in numbers if not column.label.text], True
    if len(numbers) == 2:
        return numbers, needed or _like_final_scores(*numbers) >= 0.8
    pairs = combinations(numbers[:_MOST_NUMBER_COLUMNS], 2)
    (best, scores), (runner_up, _) = sorted(
        ((_like_final_scores(*pair), pair) for pair in pairs), key=lambda entry: -entry[0]
    )[:2]
    return list(scores), best >= 0.8 and best - runner_up >= 0.2


def _like_final_scores(first: Column, second: Column) -> float:
    """The share of rows in which one side reached the usual target, or won by two beyond it."""
    both = zip(map(cells.number, first.sample), map(cells.number, second.sample), strict=True)
    rows = [(max(a, b), min(a, b)) for a, b in both if a is not None and b is not None]
    highs = Counter(high for high, _ in rows)
    target = max(highs, key=lambda high: (highs[high], -high), default=0)
    fits = sum(low < high == target or (high > target and high - low == 2) for high, low in rows)
    return fits / (len(rows) or 1)


def score_leader(scores: Sequence[Column], sides: Sides) -> Leader | None:
    """Whose score comes first, by headings such as "Away Pts" or "Score (Away-Home)"."""
    labels = [column.label for column in scores[:2]]
    if len(scores) == 1 or (scores and scores[0].kind == "pair"):
        labels = [read_label(part) for part in _BETWEEN_SIDES.split(labels[0].text)][-2:]
    if len(labels) < 2:
        return "winners" if labels and "outcome" in labels[0].tags else None
    first, second = labels[0].marks - labels[1].marks, labels[1].marks - labels[0].marks
    if (first | second) & {"win", "lose"}:
        return "losers" if "lose" in first or "win" in second else "winners"
    own, other = side_marks(sides)
    straight, crossed = first & own or second & other, first & other or second & own
    if bool(straight) != bool(crossed):
        return "second side" if crossed else "first side"
    turned = listed_backwards(scores[:1], scores[1:2]), listed_backwards(*sides)
    return None if None in turned else "first side" if turned[0] == turned[1] else "second side"
