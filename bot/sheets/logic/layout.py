"""Which column is which, and the `columns` option through which a user can say so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.common.errors import Refusal
from bot.common.wording import first_few
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column
from bot.sheets.logic.dates import month_name
from bot.sheets.logic.file_formats import Row
from bot.sheets.logic.heading_words import read_label
from bot.sheets.logic.sheet import quoted

Sides = tuple[list[Column], list[Column]]
Leader = Literal["first side", "second side", "winners", "losers"]

_SIDE_WORDS = (
    ("a1", "a2", "team_a", "w1", "w2", "winners"),
    ("b1", "b2", "team_b", "l1", "l2", "losers"),
)
_OTHER_WORDS = ("score", "score_a", "score_b", "score_w", "score_l", "winner", "self_sink")
_WORDS = (*_SIDE_WORDS[0], *_SIDE_WORDS[1], *_OTHER_WORDS, "date", "time", "rated")
_SYNONYMS = {"loser": "losers", "winner_score": "score_w", "loser_score": "score_l"}
COLUMNS_HELP = (
    'Set the columns option to name each column from the left, such as "date, a1, a2, score_a, '
    'b1, b2, score_b, -". Players: a1, a2, b1, b2, or team_a, team_b for a side in one cell; '
    "w1, w2, l1, l2 or winners, losers when the columns say who won. Scores: score_a, score_b, "
    'or score_w, score_l, or score for "7-4" in one cell. Also winner, date, time, self_sink, '
    "and - for a column to leave out. For a row per player: game, player, team, won, for, against."
)


@dataclass(frozen=True, slots=True)
class Layout:
    columns: Sequence[Column]
    sides: Sides  # the same column twice where one cell reads "Ann & Bo vs Cy & Dee"
    scores: Sequence[Column] = ()  # one for each side or one for both, and that again for each set
    leader: Leader = "first side"  # whose score comes first
    winning_side: int | None = None  # where one side's columns always hold the winners
    winner: Sequence[Column] = ()  # these can be the players' own, if the winners are marked
    date: Sequence[Column] = ()  # several, if the month or the year is kept apart
    time: Sequence[Column] = ()
    self_sink: Sequence[Column] = ()
    rated: Sequence[Column] = ()
    exported: bool = False  # our own CSV, where each cell is exactly one name
    doubt: str = ""  # what is only a guess, such as "who plays with whom"

    @property
    def seats(self) -> list[Column]:
        return self.sides[0] + self.sides[1]

    @property
    def names_winner(self) -> bool:
        return self.winning_side is not None or bool(self.winner)

    @property
    def has_a_column_per_game(self) -> bool:
        """The scores are headed Game 1, Game 2 and so on, not Set 1, Set 2."""
        return any(c.label.means("match") and "set" in c.label.tags for c in self.scores)

    @property
    def is_headed(self) -> bool:
        """Its headings say that these are players."""
        return all(column.label.text for column in self.seats) and any(
            column.label.names_players or column.label.means("match") for column in self.seats
        )

    def side_cells(self, row: Row) -> list[list[str]]:
        """The filled cells of each side."""
        if self.sides[0] == self.sides[1]:
            first, *rest = cells.VERSUS.split(text_of(self.sides[0], row), maxsplit=1)
            return [[first.strip()], [text.strip() for text in rest[1:]]]
        return [[text for c in side if (text := row.cell(c.index))] for side in self.sides]

    def describe(self) -> Iterator[str]:
        first, second = map(_titles, self.sides)
        if self.sides[0] == self.sides[1]:
            yield f"Both sides: {first}."
        elif self.winning_side is None:
            yield f"Sides: {first} against {second}."
        else:
            winners, losers = (second, first) if self.winning_side else (first, second)
            yield f"Winners: {winners}. Losers: {losers}."
        obvious = self.leader == "first side" or [c.kind for c in self.scores] == ["number"]
        order = "" if obvious else f", with the {self.leader} first"
        yield f"Score: {_titles(self.scores)}{order}." if self.scores else "No scores."
        winner = "Winners are marked in" if set(self.winner) & set(self.seats) else "Winner"
        extras = {winner: self.winner, "Date": self.date, "Time": self.time}
        extras["Won by a self-sink"] = self.self_sink
        if any(extras.values()):
            yield " ".join(f"{role}: {_titles(used)}." for role, used in extras.items() if used)
        read = set(self.seats).union(self.scores, self.rated, *extras.values())
        if unused := [column for column in self.columns if column.values and column not in read]:
            yield f"Not read: {_titles(unused, ', ')}."


def text_of(columns: Sequence[Column], row: Row) -> str:
    """Their cells as one text. A month or a year from its own column reads as part of a date."""
    ordered = sorted(columns, key=lambda column: column.label.means("year"))
    texts = ((row.cell(c.index).removesuffix(".0"), c.label.means("month")) for c in ordered)
    return " ".join(month_name(text) if month else text for text, month in texts).strip()


def _titles(columns: Sequence[Column], between: str = " and ") -> str:
    return first_few([column.title for column in columns], 8, between)


def column_words(option: str) -> list[str]:
    parts = re.split(r"[,;]", option) if re.search(r"[,;]", option) else option.split()
    return [re.sub(r"(?<=\w)[\s-]+", "_", part.strip().casefold()) for part in parts]


def told_layout(
    words: Sequence[str], columns: Sequence[Column], keeper: Sequence[Column]
) -> Layout:
    if "loser" in words and "winners" not in words:
        words = ["winners" if word == "winner" else word for word in words]
    words = [_SYNONYMS.get(word, word) for word in words]
    for word in words:
        if word not in (*_WORDS, "", "-"):
            raise Refusal(f"I don't know the column {quoted(word)}. {COLUMNS_HELP}")
        if words.count(word) > 1 and word not in ("", "-", "date", "winner", "score"):
            raise Refusal(f"The columns option names {word} twice. {COLUMNS_HELP}")
    columns = [
        *columns,
        *(Column(at, read_label(""), []) for at in range(len(columns), len(words))),
    ]

    def pick(*wanted: str) -> list[Column]:
        return [columns[at] for one in wanted for at, word in enumerate(words) if word == one]

    by_outcome = pick("score_w", "score_l")
    layout = Layout(
        columns,
        sides=([*keeper, *pick(*_SIDE_WORDS[0])], pick(*_SIDE_WORDS[1])),
        scores=by_outcome or pick("score_a", "score_b") or pick("score"),
        leader="winners" if by_outcome else "first side",
        winning_side=0 if pick("w1", "w2", "winners") else None,
        winner=pick("winner"),
        date=pick("date"),
        time=pick("time"),
        self_sink=pick("self_sink"),
        rated=pick("rated"),
    )
    if not all(1 <= len(side) <= 2 for side in layout.sides):
        raise Refusal(f"The columns option needs one or two columns for each side. {COLUMNS_HELP}")
    if not layout.names_winner and (by_outcome or not layout.scores):
        raise Refusal(f"The columns option doesn't say who won. {COLUMNS_HELP}")
    return layout
