"""Reading each side's players from a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise

from nicknames import name_triplets

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, clean_name, is_stand_in, name_key
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.heading_words import Label
from bot.sheets.logic.layout import Layout
from bot.sheets.logic.sheet import Commas, Hints, Lineup, SheetGame, Unclear, quoted

SUMMARY = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|average|avg|count)(\W*$|:| for | \w+s\b)")
# Not names: a figure (though 007 is one), a spreadsheet's error, a name with a date or a result.
_NOT_A_NAME = re.compile(
    r"(?!0\d)[-+]?[\d.,:/%\s–-]+|#[^\d\sa-z][^\sa-z]+|Err:\d+|.*\d: .*|.* \([WL]\)"
)
# Footnote stars, an @, a seed, a rating, and a full stop that doesn't follow an initial.
_STRAY = re.compile(r"^(?:\*{1,3}|@|#\d+\s)|(?:\*{1,3}|\s\(\d{3,4}\)|(?<=\w\w)\.)$")
_LISTED = re.compile(r"[^(&+/]*\(([^()&+/]+[&+/][^()]+)\)|\[([^\[\]]+)\]")  # Owls (Ann & Bo)
_FIGURE = re.compile(r"\s?\(\d\d?\)\s?|\s\d\d?$")
_WON_OR_LOST = re.compile(rf"{cells.WON_MARK.pattern}|\(l\)", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[&+/]|\sand)$", re.IGNORECASE)
_AFTER_A_SURNAME = re.compile(r"(?:\w|jr|sr|ii+)\.?")
# These join two players in some sheets and sit inside one name in others.
_DOUBTFUL_JOINERS = {"commas": ",", "line breaks": r"\n", "hyphens": "[-–_]", "spaces": r"\s+"}


class TeamReader:
    def __init__(self, layout: Layout, rows: list[Row], hints: Hints) -> None:
        self._layout = layout
        self.numbered = all(column.kind in ("number", "blank") for column in layout.seats)
        self._one_person = set[str]()  # texts with a comma that are known to be one name
        self.split_at = None if layout.exported else self._doubtful_joiner(rows, hints)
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

    def teams(self, row: Row) -> Lineup:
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
        if cells.is_nobody(text):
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
        if len(parts) == 1 and self.split_at and name_key(text) not in self._one_person:
            parts = cells.split_team(text, re.compile(_DOUBTFUL_JOINERS[self.split_at]))
        parts = [part for part in parts if not cells.is_nobody(part)]
        for part in parts:
            nameless = cells.is_blank(part) or is_stand_in(part)
            if nameless or _NOT_A_NAME.fullmatch(part) or SUMMARY.match(part):
                raise Refusal(f"{quoted(part)} is not a name")
        return tuple(_cleaned(_STRAY.sub("", part)) for part in parts)

    def _doubtful_joiner(self, rows: list[Row], hints: Hints) -> str | None:
        """What joins the players of sides without an & or the like, judged on the whole sheet."""
        lineups = filter(all, map(self._layout.side_cells, rows))
        people, alone = set(() if hints.commas else hints.players), list[str]()
        for side in dict.fromkeys("&".join(side) for lineup in lineups for side in lineup):
            names = [name for name in cells.split_team(side) if not cells.is_nobody(name)]
            people.update(name_key(name) for name in names if names[1:] or "," not in name)
            alone += names if len(names) == 1 and not side.startswith("[") else []
        heading = self._layout.seats[0].label
        if doubted := [text for text in alone if "," in text]:
            self._one_person = {name for name in people if "," in name}
            self._one_person |= {", ".join(n.rsplit(" ", 1)[::-1]) for n in people if " " in n}
            commas = hints.commas or _what_commas_do(doubted, people, self._one_person, heading)
            return "commas" if commas == "two-players" else None
        if len(self._layout.seats) > 2 or heading.names_one_player:
            return None
        for joiner, pattern in _DOUBTFUL_JOINERS.items():
            split = [cells.split_team(text.casefold(), re.compile(pattern)) for text in alone]
            pairs = [parts for parts in split if len(parts) > 1]
            mostly = len(pairs) > 0.8 * len(alone)
            if pairs and (joiner == "line breaks" or (mostly and _recombine(pairs))):
                return joiner
        return None


def _have_figures(seats: list[Column]) -> bool:
    """Points or a seed beside most names, unless they are all that tells Team 1 from Team 2."""
    rows = map(set, zip(*(column.sample for column in seats if column.sample), strict=True))
    spare = all(len({_FIGURE.sub("", text) for text in row}) == len(row) for row in rows)
    usual = any(column.share(_FIGURE.search) > 0.5 for column in seats)
    bearers = {_FIGURE.sub("", text) for c in seats for text in c.values if _FIGURE.search(text)}
    return spare and usual and len(bearers) > 1  # a lone "Mike 2" is a second Mike


def _cleaned(text: str) -> str:
    try:
        return clean_name(text)
    except Refusal:
        cause = f"is over {MAX_NAME} characters" if len(text) > MAX_NAME else "is not a name"
        raise Refusal(f"{quoted(text)} {cause}") from None


def _what_commas_do(texts: list[str], people: set[str], whole: set[str], heading: Label) -> Commas:
    """`people` are the names that the server or the rest of the sheet has."""
    doubted = [text for text in texts if name_key(text) not in whole]
    pairs = {tuple(cells.split_team(name_key(text), re.compile(","))) for text in doubted}
    if not (pairs := {parts for parts in pairs if len(parts) > 1}):
        return "one-name"
    both_play = sum(people.issuperset(parts) or parts[::-1] in pairs for parts in pairs)
    if 2 * both_play >= len(pairs) or _recombine(pairs):
        return "two-players"
    if all(_AFTER_A_SURNAME.fullmatch(parts[-1]) and len(parts[0]) > 1 for parts in pairs):
        return "one-name"
    given = {name for entry in name_triplets() for name in (entry.name1, entry.name2)}
    before, after = (sum(p[at].split()[0] in given for p in pairs) / len(pairs) for at in (0, -1))
    if (heading.names_one_player or doubted != texts) and min(before, after) <= 0.5:
        return "one-name"
    repeats = max(Counter(word for parts in pairs for word in parts).values()) > 1
    plural = heading.text.casefold().endswith("s")
    if not heading.names_one_player and (heading.means("team") or (plural and repeats)):
        return "two-players"
    if heading.means("win", "lose") and not (plural or repeats) and before < 0.5 < after:
        return "one-name"  # surnames, each with a given name
    raise Unclear(
        f"Is {quoted(doubted[0])} one name or two players? Set the commas option to one-name "
        "or two-players.",
        "commas",
        {"One name": "one-name", "Two players": "two-players"},
    )


def _recombine(pairs: Collection[Sequence[str]]) -> bool:
    """Whether the words pair up as partners do, on either end, unlike first and last names."""
    partners = defaultdict(set)
    for first, *_, last in pairs:
        partners[first].add(last)
        partners[last].add(first)
    mixing = sum(len(others) > 1 for others in partners.values())
    on_either_end = {parts[0] for parts in pairs} & {parts[-1] for parts in pairs}
    return bool(on_either_end) and mixing > 0.7 * len(partners)


def with_one_spelling(
    games: list[SheetGame], named: Mapping[str, tuple[str, ...]]
) -> list[SheetGame]:
    """Each player spelled as the sheet most often does, preferring "Ann" to "ann" and "ANN". The
    name of an event's team stands for its players."""
    counts = Counter(name for game in games for name in game.names)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        best.setdefault(name_key(name), name)
    usual = {name: best[name_key(name)] for name in counts}
    sides = {side: tuple(usual[name] for name in side) for game in games for side in game.teams}
    sides = {side: named.get(name_key(" & ".join(side)), names) for side, names in sides.items()}
    return [game._replace(teams=(sides[game.teams[0]], sides[game.teams[1]])) for game in games]
