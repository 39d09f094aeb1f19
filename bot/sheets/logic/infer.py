"""Working out a table's layout from its headings and what its columns hold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.sheets.logic import cells
from bot.sheets.logic.columns import FIRST_ROWS, Column, names_in
from bot.sheets.logic.dates import day_unknown, read_clock, read_stamp
from bot.sheets.logic.layout import Layout, Sides
from bot.sheets.logic.model import NoGames
from bot.sheets.logic.scores import find_scores, score_leader
from bot.sheets.logic.sides import find_sides, listed_backwards, side_marks
from bot.sheets.logic.verdicts import Verdicts

_TRUTHS = {"true", "false", "yes", "no", "y", "n", "x"}


def infer_layout(columns: Sequence[Column]) -> Layout:
    """The likeliest layout, with its `doubt` if there is one."""
    columns = _without_standings(columns)
    layout = _likeliest(columns)
    if any(_groups_rows_into_games(key, columns, layout) for key in columns):
        raise NoGames("It has a row per player or per side, and that can't be imported.")
    if layout is None:
        raise NoGames
    return layout


def _groups_rows_into_games(key: Column, columns: Sequence[Column], layout: Layout | None) -> bool:
    """Whether each of its values covers a few rows that are one game, told by several people."""
    first_rows = range(min(len(key.sample), FIRST_ROWS))
    runs = [list(run) for _, run in groupby(first_rows, key.sample.__getitem__)]
    runs = runs[:-1] if len(key.sample) > FIRST_ROWS else runs  # the last may be cut short
    if len(runs) < 2 or not all(2 <= len(run) <= 4 for run in runs):
        return False
    if layout is None or layout.doubt:  # one column of names, which no other shares
        texts = [column for column in columns if column.kind == "text"]
        names = max(layout.seats if layout else texts, key=lambda c: len(c.values), default=None)
        return names is not None and not any(c.names & names.names for c in texts if c != names)
    seats = [column for column in layout.seats if len(column.values) > 2]
    games = [[c.sample[row] for row in run for c in seats if c.sample[row]] for run in runs]
    if not seats or any(len(set(named)) < len(named) for named in games):
        return False
    if len(layout.scores) < 2:
        return key.label.means("match") and any(column.is_ticks for column in layout.winner)
    told = [{tuple(c.sample[row] for c in layout.scores) for row in run} for run in runs]
    return all(len(ways) == 2 and min(ways) == max(ways)[::-1] for ways in told)


def _likeliest(columns: Sequence[Column]) -> Layout | None:
    doubts: list[str] = []
    if not (sides := find_sides(columns, doubts)):
        return None
    rest = [column for column in columns if column.values and column not in sides[0] + sides[1]]
    self_sink = [c for c in rest if c.is_ticks and c.label.means("self") and not c.label.tags][:1]
    date = _date_columns(rest)
    time = [c for c in rest if date and c not in date and _is_time(c)][:1]
    rest = [column for column in rest if column not in self_sink + date + time]
    layout = Layout(columns, sides, date=date, time=time, self_sink=self_sink)
    layout = replace(layout, winning_side=_winning_side(sides))
    if not layout.names_winner:
        layout = replace(layout, winner=_winner_columns(rest, layout, doubts) or _marked(layout))
    named = layout.names_winner
    figures = [column for column in rest if column not in layout.winner or column.kind == "pair"]
    scores, sure = find_scores(figures, sides, needed=not named)
    if not sure and named:  # then the winner is enough
        scores = []
    elif not sure:
        doubts.append("which columns hold the final score")
    worded = layout.winner[:1] or (sides[0] if sides[0] == sides[1] else [])
    scores = scores or [c for c in worded if c.share(lambda text: cells.apart(text)[1]) > 0.5]
    leader = score_leader(scores, sides)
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
        if listed_backwards(*sides) or (higher_first and unread):
            doubts.append("whose score comes first")
            layout = replace(layout, winner=guess)
    return replace(layout, scores=scores, leader=leader or "first side", doubt=[*doubts, ""][0])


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
        if verdicts.ambiguous or label.meanings & {"score", "result"} == {"score"}:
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
