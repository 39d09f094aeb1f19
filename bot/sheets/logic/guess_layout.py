"""Working out a table's layout from its headings and what its columns hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column, names_in
from bot.sheets.logic.dates import day_unknown, read_clock, read_stamp
from bot.sheets.logic.guess_players import (
    find_sides,
    has_a_stray_neighbour,
    listed_backwards,
    side_marks,
)
from bot.sheets.logic.heading_words import NOT_OF_THE_GAME, read_label
from bot.sheets.logic.layout import Layout, Leader, Sides
from bot.sheets.logic.read_winner import Verdicts

_LIKE_A_DATE = re.compile(r"\d\d?\W+[^\W\d]+\W+(?:19|20)\d\d")
_TRUTHS = {"true", "false", "yes", "no", "y", "n", "x"}
_MOST_NUMBER_COLUMNS = 12
_DECIDER = re.compile(r"tie.?break|decid|rubber|\bs?tb\b", re.IGNORECASE)
_BETWEEN_SIDES = re.compile(r"[-–—:/]|\s(?:vs?\.?|to)\s|(?<=[12])(?=[12]\b)", re.IGNORECASE)

Found = tuple[list[Column], bool]  # the likeliest columns, and whether they are sure


def infer_layout(columns: Sequence[Column], sides: Sides | None = None) -> Layout | None:
    """The likeliest layout, with its `doubt` if there is one."""
    columns, doubts = _without_standings(columns), list[str]()
    if not (sides := sides or find_sides(columns, doubts)):
        return None
    if has_a_stray_neighbour(sides, columns):
        doubts.append("which columns hold the players")
    layout = with_dates(Layout(columns, sides, winning_side=_winning_side(sides)))
    taken = [*layout.seats, *layout.date, *layout.time, *layout.self_sink]
    rest = [column for column in columns if column.values and column not in taken]
    if not layout.names_winner:
        layout = replace(layout, winner=_winner_columns(rest, layout, doubts) or _marked(layout))
    named = layout.names_winner
    figures = [column for column in rest if column not in layout.winner or column.kind == "pair"]
    scores, sure = _find_scores(figures, sides, needed=not named)
    if not sure and named:  # then the winner is enough
        scores = []
    elif not sure:
        doubts.append("which columns hold the final score")
    worded = layout.winner[:1] or (sides[0] if sides[0] == sides[1] else [])
    scores = scores or [c for c in worded if c.share(lambda text: cells.apart(text)[1]) > 0.5]
    leader = _score_leader(scores, sides)
    accounts = (Verdicts(column, layout) for column in rest if column.kind == "text" and not named)
    guess = [told.column for told in accounts if told.share > 0.9 and 1 in told.sample][:1]

    if not named and (leader in ("winners", "losers") or not scores):
        headed = all(side[0].label.tags for side in sides)
        if not (headed or sides[0][0].names & sides[1][0].names or len(sides[0]) == 2):
            return None
        doubts.append("who won each game")
        layout = replace(layout, winner=guess, winning_side=None if guess else 0)
    elif not (named or leader) and scores[0].kind == "pair":
        higher_first = all(a > b for text in scores[0].values for a, b in cells.scores(text))
        unread = guess or any(c.label.meanings - {"team"} == {"win"} for c in rest)
        foreign = all(side[0].label.is_unknown for side in sides)  # perhaps "Losers, Winners"
        if listed_backwards(*sides) or (higher_first and (unread or foreign)):
            doubts.append("whose score comes first")
            layout = replace(layout, winner=guess)
    return replace(layout, scores=scores, leader=leader or "first side", doubt=[*doubts, ""][0])


def with_dates(layout: Layout) -> Layout:
    """With its columns for the date, the time and self-sinks."""
    rest = [column for column in layout.columns if column.values and column not in layout.seats]
    self_sink = [c for c in rest if c.is_ticks and c.label.means("self") and not c.label.tags][:1]
    date = _date_columns(rest)
    time = [c for c in rest if date and c not in date and _is_time(c)][:1]
    return replace(layout, date=date, time=time, self_sink=self_sink)


def _without_standings(columns: Sequence[Column]) -> Sequence[Column]:
    """Without a table of players that is kept to the right of the games, beyond a gap."""
    for gap, column in enumerate(columns):
        if column.values or column.label.text:
            continue
        left, right = (
            [c.label for c in part if c.kind == "text" and c.label.names_players]
            for part in (columns[:gap], columns[gap:])
        )
        if len(left) >= 2 and len(right) == 1 and not right[0].tags:
            return columns[:gap]
    return columns


def _date_columns(columns: Sequence[Column]) -> list[Column]:
    def is_dates(column: Column) -> bool:
        label = column.label
        if label.means("score", "points", "result"):
            return False
        if label.meanings <= {"date"} and column.share(_LIKE_A_DATE.fullmatch) > 0.5:
            return True  # so one that can't be read is a bad row, and not a game with no date
        if label.means("date", "stamp", "time"):
            return column.share(lambda text: read_stamp(text) or day_unknown(text)) >= 0.5
        if column.kind == "number" and not label.text:
            return column.share(lambda text: (stamp := read_stamp(text)) and stamp.year) == 1
        if column.kind == "pair" and sum(c.kind in ("pair", "number") for c in columns) > 1:
            return column.share(lambda text: "/" in text and read_stamp(text)) == 1
        return column.kind == "date"

    # A form's timestamp says when the row was typed in, so a Date column comes first.
    dated = sorted(columns, key=lambda c: (not c.label.means("date"), c.label.means("stamp")))
    whole = list(filter(is_dates, dated))[:1]
    day = [c for c in columns if c.label.means("date") and c.kind == "number"][:1]
    month = [c for c in columns if c.label.meanings == {"month"}][:1]
    year = [c for c in columns if c.label.meanings == {"year"} and c.kind == "number"]
    year = [column for column in year if min(map(len, column.values)) > 1][:1]  # not Season 3
    if not whole:
        return day + month + year if day and month else []
    has_year = whole[0].share(lambda text: (stamp := read_stamp(text)) and stamp.year)
    return whole if has_year else whole + year


def _is_time(column: Column) -> bool:
    label, clocks = column.label, column.share(read_clock)
    headed = label.means("time") and not label.means("other")
    return clocks > 0.5 if headed else not label.text and clocks == 1


def _winning_side(sides: Sides) -> int | None:
    first, second = ({column.label.tags.get("outcome") for column in side} for side in sides)
    if first != second:
        return 0 if "win" in first or "lose" in second else 1
    links = filter(None, map(cells.VERSUS.search, sides[0][0].values))
    return 0 if sides[0] == sides[1] and all(link["beat"] for link in links) else None


def _winner_columns(columns: Sequence[Column], layout: Layout, doubts: list[str]) -> list[Column]:
    marks = frozenset.union(*side_marks(layout.sides))

    def names_a_side(verdicts: Verdicts) -> bool:
        column, label = verdicts.column, verdicts.column.label
        if label.meanings & {"score", "result"} == {"score"}:
            return column.kind == "pair" and column.is_ticks  # "W 7-4"
        if verdicts.ambiguous:
            return False
        if label.means("win", "lose", "result") and not label.means("points", "other"):
            counts = column.kind == "number" and set(map(cells.number, column.values)) - {0, 1, 2}
            return not counts and verdicts.share >= 0.5
        # Under no heading, or just a side's own: "Team A" over a column of W and L.
        bare = label.meanings <= {"team", "side"} and label.marks <= marks
        true_of_what = verdicts.owner is None and column.names <= _TRUTHS
        return bare and column.kind == "text" and not true_of_what and verdicts.share >= 0.9

    def vagueness(verdicts: Verdicts) -> tuple[bool, int]:
        """Puts "Winner" before "Predicted winner" and "Game 1 winner"."""
        return not verdicts.column.label.text, len(verdicts.column.label.tags)

    found = sorted(filter(names_a_side, (Verdicts(c, layout) for c in columns)), key=vagueness)
    plainest = [verdicts for verdicts in found if vagueness(verdicts) == vagueness(found[0])]
    accounts = list(zip(*(verdicts.sample for verdicts in plainest), strict=True))
    if sum({0, 1} <= set(winners) for winners in accounts) > len(accounts) / 10:
        doubts.append("who won each game")
    return [verdicts.column for verdicts in plainest]


def _marked(layout: Layout) -> list[Column]:
    """The players' columns, if most rows mark one side and the mark is no part of a name."""
    texts = (cells.VERSUS.sub("&", text) for column in layout.seats for text in column.values)
    names = {name.removesuffix(" (l)") for text in texts for name in names_in(text)}
    bare = {cells.WON_MARK.sub("", name).strip() for name in names if cells.WON_MARK.search(name)}
    return layout.seats if bare & names and Verdicts(layout.seats[0], layout).share > 0.7 else []


def _find_scores(columns: Sequence[Column], sides: Sides, needed: bool) -> Found:
    """Unless they are `needed`, the sheet may well have none."""
    figures = [column for column in columns if column.kind in ("number", "pair")]
    columns = [column for column in columns if not column.label.means(*NOT_OF_THE_GAME)]
    sets = [column for column in figures if "set" in column.label.tags and column in columns]
    rest = [column for column in columns if column not in sets and not _mirrors(column, columns)]
    by_set = _set_scores(sets, figures)
    if by_set and all(column.label.means("match") for column in sets):
        return by_set  # each is a game, so a total beside them adds nothing
    return _headed_scores(rest, sides) or by_set or _scores_by_content(rest, needed)


def _mirrors(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it gives an earlier column's scores again, from the other side."""
    turned = [[score[::-1] for score in cells.scores(text)] for text in column.sample]
    earlier = (c for c in columns if c.index < column.index)
    return any(turned) and any(list(map(cells.scores, c.sample)) == turned for c in earlier)


def _set_scores(sets: list[Column], figures: list[Column]) -> Found | None:
    sizes = set(Counter(column.label.tags["set"] for column in sets).values())
    if not sets or sizes != ({1} if sets[0].kind == "pair" else {2}):
        return None
    deciders = [c for c in figures if _DECIDER.search(c.label.text) and c.kind == sets[0].kind]
    deciders = [column for column in deciders if column not in sets]
    return sorted(sets, key=lambda column: column.label.tags["set"].zfill(2)) + deciders, True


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


def _is_named_after(score: Column, side: Sequence[Column]) -> bool:
    """In any language, as "Punkte Gast" is after "Gast 1"."""
    stem = re.sub(r"[\W\d_]", "", side[0].label.text.casefold())
    return bool(stem) and side[0].label.is_unknown and stem in score.label.text.casefold()


def _score_leader(scores: Sequence[Column], sides: Sides) -> Leader | None:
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
    if len(scores) == 2 and all(map(_is_named_after, scores, reversed(sides))):
        return None if any(map(_is_named_after, scores, sides)) else "second side"
    turned = listed_backwards(scores[:1], scores[1:2]), listed_backwards(*sides)
    return None if None in turned else "first side" if turned[0] == turned[1] else "second side"
