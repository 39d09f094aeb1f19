"""Reading who played from a row, and settling on one spelling for each player."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, clean_name, name_key
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column
from bot.sheets.logic.layout import Layout
from bot.sheets.logic.model import SheetGame, Teams, quoted
from bot.sheets.logic.tables import Row

SUMMARY = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|average|avg|count)(\W*$|:| for | \w+s\b)")
# Not names: a figure (though 007 is one), a spreadsheet's error, a name with a date or a result.
_NOT_A_NAME = re.compile(r"(?!0\d)[-+]?[\d.,:/%\s–-]+|#[A-Z/0]+[!?]|.*\d: .*|.* \([WL]\)")
# Footnote stars, an @, a seed, a rating, and a full stop that doesn't follow an initial.
_STRAY = re.compile(r"^(?:\*{1,3}|@|#\d+\s)|(?:\*{1,3}|\s\(\d{3,4}\)|(?<=\w\w)\.)$")
_LISTED = re.compile(r"[^(&+/]*\(([^()&+/]+[&+/][^()]+)\)|\[([^\[\]]+)\]")  # Owls (Ann & Bo)
_FIGURE = re.compile(r"\s?\(\d\d?\)\s?|\s\d\d?$")
_WON_OR_LOST = re.compile(rf"{cells.WON_MARK.pattern}|\(l\)", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[&+/]|\sand)$", re.IGNORECASE)
# These join two players in some sheets and sit inside one name in others.
_DOUBTFUL_JOINERS = {"commas": ",", "line breaks": r"\n", "hyphens": "[-–_]", "spaces": r"\s+"}


class TeamReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.numbered = all(column.kind in ("number", "blank") for column in layout.seats)
        self.split_at = _doubtful_joiner(layout)
        self._extras = [_WON_OR_LOST] if set(layout.winner) & set(layout.seats) else []
        self._extras += [_FIGURE] if _have_figures(layout.seats) else []
        self.names, self.key = cache(self._names), cache(name_key)

    def whole_rows(self, rows: list[Row]) -> list[Row]:
        """Joins "Ann &" to the partner on the line below, if that line has no game of its own."""
        whole, read = rows[:1], [c.index for c in (*self._layout.seats, *self._layout.scores)]
        for above, row in pairwise(rows):
            rest = {at: row.cell(at) for at in read if row.cell(at)}
            if rest and all(_UNFINISHED.search(above.cell(at)) for at in rest):
                joined = (
                    f"{t} {rest[at]}" if at in rest else t for at, t in enumerate(above.cells)
                )
                whole[-1] = Row(above.number, tuple(joined))
            else:
                whole.append(row)
        return whole

    def teams(self, row: Row) -> Teams:
        sides = self._layout.side_cells(row)
        for side in sides:
            if side and _UNFINISHED.search(side[-1]) and not self._layout.exported:
                raise Refusal(f"the side {quoted(side[-1])} is unfinished")
        first, second = (
            tuple(name for text in side for name in self.names(text)) for side in sides
        )
        if not (first and second):
            raise Refusal("a side has no players")
        if len(first) > 2 or len(second) > 2:
            raise Refusal("a side has more than two players")
        keys = [self.key(name) for name in first + second]
        for name, key in zip(first + second, keys, strict=True):
            if keys.count(key) > 1:
                on_both = key in keys[: len(first)] and key in keys[len(first) :]
                raise Refusal(f"{quoted(name)} is {'on both sides' if on_both else 'named twice'}")
        return first, second

    def _names(self, text: str) -> tuple[str, ...]:
        if self._layout.exported:
            return (_cleaned(text.removeprefix("'")),)
        if cells.is_blank(text):
            return ()
        if self.numbered and text.removesuffix(".0").isdecimal():
            return (_cleaned(text.removesuffix(".0")),)
        for extra in self._extras:
            text = extra.sub("", text).strip()
        words, score = cells.apart(text)
        text = words if words and score else text
        if listed := _LISTED.fullmatch(text):
            text = listed[1] or re.sub(r"\B['\"]|['\"]\B", "", listed[2]).replace(",", "&")
        parts = [text] if _NOT_A_NAME.fullmatch(text) else cells.split_team(text)
        if len(parts) == 1 and self.split_at:
            parts = cells.split_team(text, re.compile(_DOUBTFUL_JOINERS[self.split_at]))
        if any(_NOT_A_NAME.fullmatch(part) or SUMMARY.match(part) for part in parts):
            raise Refusal(f"{quoted(text)} is not a name")
        return tuple(_cleaned(_STRAY.sub("", part)) for part in parts if not cells.is_blank(part))


def _have_figures(seats: list[Column]) -> bool:
    """Points or a seed beside most names, unless they are all that tells Team 1 from Team 2."""
    rows = map(set, zip(*(column.sample for column in seats if column.sample), strict=True))
    spare = all(len({_FIGURE.sub("", text) for text in row}) == len(row) for row in rows)
    return spare and any(column.share(_FIGURE.search) > 0.5 for column in seats)


def _cleaned(text: str) -> str:
    try:
        return clean_name(text)
    except Refusal:
        cause = f"is over {MAX_NAME} characters" if len(text) > MAX_NAME else "is not a name"
        raise Refusal(f"{quoted(text)} {cause}") from None


def _doubtful_joiner(layout: Layout) -> str | None:
    """What joins the players in team cells without an & or the like, judged on the whole column."""
    if any(len(side) > 1 for side in layout.sides):
        return None
    columns = [side[0] for side in layout.sides]
    texts = [text for c in columns for text in c.values if not cells.JOINERS.search(text)]
    singular = re.search(r"(player|name)(?!s)", columns[0].label.text, re.IGNORECASE)
    if singular and not columns[0].label.means("team"):
        return None
    for joiner, pattern in _DOUBTFUL_JOINERS.items():
        split = [cells.split_team(text.casefold(), re.compile(pattern)) for text in texts]
        pairs = [parts for parts in split if len(parts) > 1]
        if joiner in ("commas", "line breaks"):
            if any(len(parts[-1].rstrip(".")) > 1 for parts in pairs):  # not only "Smith, J"
                return joiner
        elif len(pairs) > 0.8 * len(texts) and _recombine(pairs):
            return joiner
    return None


def _recombine(pairs: list[list[str]]) -> bool:
    """Whether the words pair up as partners do, on either end, unlike first and last names."""
    partners = defaultdict(set)
    for first, *_, last in pairs:
        partners[first].add(last)
        partners[last].add(first)
    mixing = sum(len(others) > 1 for others in partners.values())
    on_either_end = {parts[0] for parts in pairs} & {parts[-1] for parts in pairs}
    return bool(on_either_end) and mixing > 0.7 * len(partners)


def with_one_spelling(games: list[SheetGame]) -> list[SheetGame]:
    """Each player spelled as the sheet most often does, preferring "Ann" to "ann" and "ANN"."""
    counts = Counter(name for game in games for team in game.teams for name in team)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        best.setdefault(name_key(name), name)
    usual = {name: best[name_key(name)] for name in counts}
    teams = ([tuple(usual[name] for name in team) for team in game.teams] for game in games)
    return [game._replace(teams=(a, b)) for game, (a, b) in zip(games, teams, strict=True)]
