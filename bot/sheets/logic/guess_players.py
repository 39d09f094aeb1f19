"""Finding the columns that hold players, and which of them play together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.common.names import MAX_NAME
from bot.sheets.logic import cells
from bot.sheets.logic.columns import Column, names_in
from bot.sheets.logic.heading_words import Label, read_label
from bot.sheets.logic.layout import Sides

# With fewer rows than this, players may well never change columns.
_ENOUGH_TO_MIX = 10
_MOST_TEXT_COLUMNS = 24
_ID = re.compile(r"(?i:(?<![a-z])(id|no|num|number)\b)|(?<=[a-z])I[Dd]\b")


def find_sides(columns: Sequence[Column], doubts: list[str]) -> Sides | None:
    """The two sides' columns, in the sheet's order. What is only a guess is added to `doubts`."""
    for column in columns:
        versus = column.kind == "text" and column.share(cells.VERSUS.search) > 0.7
        if versus and not column.label.means("other"):
            return [column], [column]
    columns = list(_with_inherited_labels(columns))
    players = _named_players(columns, doubts) or _numbered_players(columns)
    if any(_may_play_too(column, players) for column in columns):
        doubts.append("which columns hold the players")
    if len(players) > 2:
        first, second = sorted(_group(players, columns, doubts), key=lambda side: side[0].index)
        between = columns[first[0].index : first[-1].index]
        if any(not column.values and not column.label.text for column in between):
            doubts.append("whether this is one list of games or two side by side")
        return first, second
    if not players or _are_standings(players[0].label, players[1].label):
        return None
    if _one_is_a_category(*players):
        doubts.append("which columns hold the players")
    return players[:1], players[1:]


def sides_but_the_keeper(columns: Sequence[Column]) -> Sides | None:
    """The partner and the opponents, in a sheet that a player keeps of their own games."""
    inherited = zip(columns, _with_inherited_labels(columns), strict=True)
    texts = [own if own.label.text else new for own, new in inherited if own.kind == "text"]
    headed = [column for column in texts if column.label.is_plain and not column.is_ticks]
    opponents = [column for column in headed if column.label.is_opponent]
    partners = [c for c in headed if c.label.means("partner") and c not in opponents]
    others = [column for column in texts if column not in opponents + partners]
    own = [c for c in others if c in headed and not (partners and "outcome" in c.label.tags)]
    if own or len(partners) > 1 or any(_may_play_too(c, opponents) for c in others):
        return None
    people = [column for column in opponents if not column.label.names_a_team]
    return (partners, people or opponents) if opponents else None


def sides_one_short(sides: Sides) -> Sides | None:
    """The same, where the headings don't say so but it is always one player against two."""

    def sizes(side: list[Column]) -> set[int]:
        rows = zip(*(column.sample for column in side), strict=True)
        return {len(cells.split_team("&".join(row))) for row in rows} - {0}

    short, full = sorted(sides, key=lambda side: max(sizes(side), default=0))
    lopsided = sizes(short) == {1} and sizes(full) == {2} and short[0].values.total() > 2
    return (short, full) if lopsided and short[0].label.is_unknown else None


def has_a_stray_neighbour(sides: Sides, columns: Sequence[Column]) -> bool:
    """Whether an unknown heading just before two opponents may be a partner's."""
    seats = sorted(sides[0] + sides[1], key=lambda column: column.index)
    pair = [c for c in seats if "word" in c.label.tags and c.label.tags.keys() - {"word"}]
    alike = len(pair) == 2 and pair[0].label.tags["word"] == pair[1].label.tags["word"]
    if not alike or len(seats) > 3 or not pair[0].index:
        return False
    before = columns[pair[0].index - 1]
    return before not in seats and before.kind == "text" and _could_be_names(before)


def _may_play_too(column: Column, players: Sequence[Column]) -> bool:
    """It names the same people as the players' columns, and its heading doesn't say why."""
    if column in players or column.kind != "text" or "outcome" in column.label.tags:
        return False
    if not (column.label.names_players or _could_be_names(column)):
        return False
    names = frozenset().union(*(player.names for player in players))
    rows = zip(column.sample, *(player.sample for player in players), strict=True)
    elsewhere = sum(bool(names_in(text) & names - names_in("&".join(row))) for text, *row in rows)
    return elsewhere > column.values.total() / 3


def side_marks(sides: Sides) -> tuple[frozenset[str], frozenset[str]]:
    """What the headings call each side: the tags that its columns share and the other's don't."""
    first, second = (frozenset.intersection(*(c.label.marks for c in side)) for side in sides)
    for kind in ("outcome", "team", "word"):
        named = [{c.label.tags[kind] for c in side if kind in c.label.tags} for side in sides]
        if all(len(tags) == 1 for tags in named) and named[0] != named[1]:
            return first - second | named[0], second - first | named[1]
    return first - second, second - first


def listed_backwards(first: Sequence[Column], second: Sequence[Column]) -> bool | None:
    """Whether headings put 2 before 1, or B before A. None if they aren't numbered."""
    for kind in ("team", "letter", "number", "seat"):
        tags = [[column.label.tags.get(kind, "") for column in side] for side in (first, second)]
        if all(tags) and all(tags[0] + tags[1]) and set(tags[0]).isdisjoint(tags[1]):
            return min(tags[0]) > min(tags[1])
    return None


def _with_inherited_labels(columns: Sequence[Column]) -> Iterator[Column]:
    """A bare "Partner", or the blank half of a merged heading, is on its left neighbour's side."""
    left = None
    for column in columns:
        label = column.label
        bare = not label.text or (label.meanings == {"partner"} and not label.tags)
        if left and left.label.names_players and bare and left.kind == column.kind == "text":
            inherited = replace(read_label(f"{left.label.text} partner"), text=label.text)
            yield replace(column, label=inherited)
            left = None
        else:
            yield column
            left = column


def _named_players(columns: Sequence[Column], doubts: list[str]) -> list[Column]:
    texts = [
        column
        for column in columns
        if (column.kind == "text" or (column.kind == "blank" and column.label.names_players))
        and (column.label.names_players or _could_be_names(column))
        and not (column.is_ticks and len(columns) > 2)
    ]
    clearest = sorted(texts, key=lambda column: not column.label.is_plain)[:_MOST_TEXT_COLUMNS]
    texts = [c for c in texts if c in clearest and not _repeats_others(c, clearest)]
    headed = [column for column in texts if _headed_as_players(column, columns)]
    if len(texts) < 2 or not any(column.values for column in texts):
        return []
    candidates = _by_heading(headed, texts, doubts) if len(headed) > 1 else texts
    mixed = [column for column in candidates if _shares_names(column, candidates)]
    guessing = len(headed) < 2 and len(texts[0].sample) >= _ENOUGH_TO_MIX
    if len(pairs := [c for c in candidates if c.share(cells.JOINERS.search) > 0.5]) == 2:
        return pairs
    clashing = len(headed) < 2 and _clashes(candidates) > len(texts[0].sample) / 4
    if len(candidates) == 4 and (clashing or (guessing and len(mixed) == 2)):
        doubts.append("whether these are singles or doubles")
    # "Team 1" beside "Player 1" is a team's name, unless it holds the same people.
    people = [column for column in candidates if not column.label.names_a_team]
    named = any(column.label.means("player") for column in people)
    narrowings = [
        [c for c in candidates if c in people or not named or _shares_names(c, people)],
        candidates,
        [column for column in candidates if "outcome" not in column.label.tags],
        people,
        [column for column in people if "outcome" not in column.label.tags],
        [column for column in candidates if column.label.tags and column in headed],
    ]
    if len(candidates) > 4 and narrowings[0] == candidates and _are_larger_sides(candidates):
        return candidates  # a row that fills them all is a bad row
    if not len(candidates) == len(headed) == 3:
        narrowings += [
            [c for c in candidates if c in mixed or 2 * c.values.total() > len(c.sample)],
            [c for c in candidates if c in mixed or (mixed and c.index < mixed[-1].index)],
            mixed if guessing else [],
        ]
    for players in narrowings:
        if len(players) in (2, 4):
            return players
    if len(candidates) == 3 and all(column.label.is_plain for column in candidates):
        return candidates  # one side never had a partner
    doubts.append("which columns hold the players (one or two a side)")
    return candidates[: 4 if len(candidates) >= 4 else 2]


def _are_larger_sides(columns: list[Column]) -> bool:
    """As A1, A2, A3, B1, B2, B3 are."""
    alike = len({column.label.meanings - {"win", "lose"} for column in columns}) == 1
    kinds = ("outcome", "team", "word", "letter", "number")
    return alike and any(_split_by(columns, kind) for kind in kinds)


def _by_heading(headed: list[Column], texts: list[Column], doubts: list[str]) -> list[Column]:
    """The columns with the clearest headings, and any neighbours that hold the same people."""
    plain = [column for column in headed if column.label.is_plain]
    by_outcome = [column for column in plain if "outcome" in column.label.tags]
    both_outcomes = len({column.label.tags["outcome"] for column in by_outcome}) == 2
    clearest = by_outcome if both_outcomes else plain if len(plain) > 1 else headed
    near = {column.index + 1 for column in clearest} | {column.index for column in headed}
    mixing = [c for c in texts if c in clearest or (c.index in near and _shares_names(c, clearest))]
    seated = [c for c in headed if c in clearest or c.label.tags.keys() - {"word"}]
    if len(seated) == 4 > len(mixing) and not _clashes(seated):  # partners, or decks and clubs?
        doubts.append("whether these are singles or doubles")
    return mixing if len(mixing) == 4 else clearest


def _numbered_players(columns: Sequence[Column]) -> list[Column]:
    """Columns such as "blue_p1_id", in a sheet that has no names."""
    players = []
    for column in columns:
        label = replace(read_label(_ID.sub("", column.label.text)), text=column.label.text)
        if label.is_plain and (label.means("player") or _ID.search(label.text)):
            players.append(replace(column, label=label))
    mix = any(_shares_names(column, players) for column in players)
    return players if len(players) in (2, 4) and mix else []


def _are_standings(first: Label, second: Label) -> bool:
    """A list of players, with each one's partner or team."""
    with_team = first.means("team") != second.means("team") and not (first.tags or second.tags)
    return with_team or first.means("partner") != second.means("partner")


def _clashes(columns: Sequence[Column]) -> int:
    """The rows in which two of them are the same, as two players never are."""
    rows = ([t for t in row if t] for row in zip(*(c.sample for c in columns), strict=True))
    return sum(len(set(row)) < len(row) for row in rows)


def _one_is_a_category(*pair: Column) -> bool:
    """Many names against a word or two: A and B, or the name of the sport."""
    few, many = sorted(pair, key=lambda column: len(column.values))
    labels = all(len(text) == 1 or read_label(text).is_plain for text in few.values)
    odd = labels or (many.label.is_plain and not few.label.is_plain)
    return odd and len(few.values) <= 2 < len(many.values) and not few.names & many.names


def _could_be_names(column: Column) -> bool:
    prose = column.share(lambda text: len(text) > 2 * MAX_NAME or cells.VERSUS.match(f" {text} "))
    return column.label.meanings <= {"match"} and prose < 0.5


def _headed_as_players(column: Column, columns: Sequence[Column]) -> bool:
    """By a word that we know, or by one that it shares with others, as porch_1 with porch_2."""
    word = column.label.tags.get("word")
    shared = word and sum(other.label.tags.get("word") == word for other in columns) > 1
    return column.label.names_players or bool(shared)


def _shares_names(column: Column, others: Sequence[Column]) -> bool:
    return any(other != column and column.names & other.names for other in others)


def _repeats_others(column: Column, texts: Sequence[Column]) -> bool:
    """Whether it mostly names players who are already in its row, as a Winner column does."""
    if column.label.is_plain and "outcome" not in column.label.tags:
        return False
    others = [
        other
        for other in texts
        if other is not column
        and "outcome" not in other.label.tags
        and (other.index < column.index or other.label.is_plain)
    ]
    filled = [(row, text) for row, text in enumerate(column.sample) if text][:40]
    repeats = sum(
        names_in(text) <= names_in("&".join(other.sample[row] for other in others))
        for row, text in filled
    )
    return len(others) >= 2 and repeats > 0.7 * len(filled)


def _group(players: list[Column], columns: Sequence[Column], doubts: list[str]) -> Sides:
    for kind in ("outcome", "team", "word"):
        if sides := _split_by(players, kind):
            # Unknown words may be positions, if it is the numbers that the scores go by.
            numbered = sum(c.kind == "number" and "number" in c.label.tags for c in columns) > 1
            if numbered and players[0].label.is_unknown and _split_by(players, "number"):
                doubts.append("who plays with whom")
            return sides

    # Letters and numbers can name the side or the seat: a1, 1a and Player 1A all occur.
    adjacent = players[: (half := (len(players) + 1) // 2)], players[half:]
    scored = {mark for c in columns if c.label.means("score", "points") for mark in c.label.marks}
    has_partners = any(column.label.means("partner") for column in players)
    votes = []
    for kind in ("letter", "number", "seat"):
        if sides := _split_by(players, kind):
            tags = players[0].label.tags
            telling = kind != "seat" or len(tags) > 1  # a bare "Player 1" names no side
            leads = telling and next(iter(tags), None) == kind
            named = telling and tags.get(kind) in scored
            merit = (sides == adjacent) + leads + named + 2 * (kind == "seat" and has_partners)
            if merit or kind != "seat":
                votes.append((merit, sides))
    votes.sort(key=lambda vote: -vote[0])
    if votes:
        sure = all(merit < votes[0][0] or sides == votes[0][1] for merit, sides in votes)
    else:
        sure = len(players) == 4 and _may_be_neighbours(players)
    if not sure or any("outcome" in column.label.tags for column in players):
        doubts.append("who plays with whom")
    return votes[0][1] if votes else adjacent


def _split_by(players: list[Column], kind: str) -> Sides | None:
    tags = {column: column.label.tags.get(kind) for column in players}
    first = [column for column in players if tags[column] == tags[players[0]]]
    second = [column for column in players if column not in first]
    fits = abs(len(first) - len(second)) <= 1 and len(set(tags.values())) == 2
    return (first, second) if fits else None


def _may_be_neighbours(players: list[Column]) -> bool:
    """Not when they are numbered 1, 3, 2, 4, or headed Offense, Offense, Defense, Defense."""
    first, second = (column.label for column in players[:2])
    if first.text == second.text and first.means("position", "partner"):
        return False
    seats = [column.label.tags.get("seat", "") for column in players]
    return len(set(seats)) < 4 or set(seats[:2]) in (set(sorted(seats)[:2]), set(sorted(seats)[2:]))
