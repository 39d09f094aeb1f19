"""What a whole message comes to."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.talk.logic.clauses import Unreadable
from bot.talk.logic.requests import Asked, request_beside_a_result, request_in
from bot.talk.logic.results import ME, THEY, WE, Told, lines_of, results_in
from bot.talk.logic.tokens import PAUSES, PEOPLE, Token, tokens_of

MAX_LINES, MAX_LENGTH = 20, 4000
_MOST_REQUESTS, _LONGEST_PART = 3, 16  # beside a result. A part is counted in tokens
_ASKS_TO_FIX = re.compile(r"(fix|correct|edit|change) game\b")
_LOOKING_UP = {"top", "stats", "versus", "recap", "next", "last_game"}


class Meant(NamedTuple):
    """The results come first, and the requests follow once those are logged."""

    told: list[Told]
    asked: list[Asked]


def read(text: str, names: Container[str]) -> Meant:
    """`names` holds the `name_key` of everyone on the roster."""
    if len(text) > MAX_LENGTH or sum(map(bool, map(str.strip, text.splitlines()))) > MAX_LINES:
        raise Refusal(
            f"That is too much at once, so nothing was logged. Send up to {MAX_LINES} lines."
        )
    tokens = tokens_of(text, names)
    if both := _results_and_requests(tokens, names):
        return both
    results, asked = _results(tokens), request_in(tokens)
    if not results and (questions := _two_questions(tokens)):
        return Meant([], questions)
    if asked and (mended := _game_retold(tokens, asked)):
        return Meant([], [mended])
    if not results:
        _refuse_unreadable_line(tokens)
    if asked and not _outweigh(results, asked, names):
        return Meant([], [asked])
    return Meant(results, [])


def _game_retold(tokens: list[Token], asked: Asked) -> Asked | None:
    """As in "fix game 42: Bo beat Cy 7-4", which leaves nothing to ask."""
    if asked.slip.game_id is None or not _ASKS_TO_FIX.match(asked.words):
        return None
    number = str(asked.slip.game_id)
    start = next((at for at, token in enumerate(tokens, 1) if token.text.endswith(number)), 0)
    match _results(tokens[start:]):
        case [told] if told.is_plain and told.by_verb and told.winners and told.losers:
            sides = [told.winners, told.losers]
            return asked._replace(kind="retold", sides=sides, score=told.score, day=told.day)
    return None


def _outweigh(results: list[Told], asked: Asked | None, names: Container[str]) -> bool:
    """Whether words that read both ways are results. A toss that "got by me" has a verb of
    winning too, and a correction has a score."""
    kind = asked.kind if asked and asked.is_certain else None

    def is_meant(told: Told) -> bool:
        named = (name for name in told.winners + told.losers if name not in (ME, WE, THEY))
        known = all(name_key(name) in names or not name.islower() for name in named)
        if told.score and told.by_verb and told.winners and told.losers:
            return True
        return known and told.is_plain and bool(told.score or kind != "rules")

    if kind == "fix" and not all(told.is_plain for told in results):
        return False
    return any(map(is_meant, results))


def _results_and_requests(tokens: list[Token], names: Container[str]) -> Meant | None:
    """As in "we won 7-4, who's on top?". Each request is cut off in turn."""
    asked: list[Asked] = []
    while len(asked) < _MOST_REQUESTS and (cut := _cut_off_a_request(tokens, names)):
        tokens, asked = cut[0], [cut[1], *asked]
    told = _results(tokens) if asked else []
    if not (told and _outweigh(told, request_in(tokens), names)):
        return None
    if any(not one.is_certain or one.kind == "rules" for one in asked):  # "…, does that count?"
        told = [one._replace(is_plain=False) for one in told]
    return Meant(told, asked)


def _two_questions(tokens: list[Token]) -> list[Asked]:
    """As in "who's on top and how am I doing"."""
    for rest, part, _ in _cuts(tokens) if len(tokens) <= 2 * _LONGEST_PART else ():
        halves = (rest[:-1] if rest and rest[-1].kind == "AND" else rest), part
        both = [one for one in map(request_beside_a_result, halves) if one and one.is_certain]
        if len({one.kind for one in both} & _LOOKING_UP) == 2:
            return both
    return []


def _cut_off_a_request(
    tokens: list[Token], names: Container[str]
) -> tuple[list[Token], Asked] | None:
    for rest, part, between_names in _cuts(tokens):
        asked = request_beside_a_result(part)
        if asked is None or _outweigh(_results(part), asked, names):
            continue
        # "Bo and Eve beat Cy and Dee and I got next" mustn't lose Dee.
        if not between_names or any(map(_is_even, _results(rest[-_LONGEST_PART:])[-1:])):
            return rest, asked
    return None


def _cuts(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token], bool]]:
    """The rest, a part that may be a request, and whether there is a name on each side of the cut.
    The likeliest come first: at the last pause, after a score or an "and", and at the first."""
    pauses = [at for at, t in enumerate(tokens, 1) if t.kind in PAUSES or t.text == "?"]
    joins = [at for at, t in enumerate(tokens, 1) if t.kind in ("SCORE", "AND", "DAY")]
    askings = [at for at, t in enumerate(tokens) if t.kind in ("DOUBT", "ME")]
    for at in dict.fromkeys([*reversed(pauses), *joins, *askings]):
        if 1 < at < len(tokens) <= at + _LONGEST_PART:
            between_names = tokens[at - 2].kind in PEOPLE and tokens[at].kind in PEOPLE
            yield tokens[:at], tokens[at:], between_names
    for at in pauses[:1]:
        if at <= _LONGEST_PART and "next" in (token.key for token in tokens[:at]):
            yield tokens[at:], tokens[:at], False


def _is_even(told: Told) -> bool:
    return len(told.winners) == len(told.losers) or bool({WE, THEY} & {*told.winners, *told.losers})


def _results(tokens: list[Token]) -> list[Told]:
    try:
        return results_in(tokens)
    except Unreadable:
        return []


def _refuse_unreadable_line(tokens: list[Token]) -> None:
    """In a list of results, says which line spoils it."""
    lines = lines_of(tokens)
    for line in lines if len(lines) > 1 else ():
        try:
            results_in(line)
        except Unreadable:
            if any(told.score for other in lines for told in _results(other)):
                words = " ".join(token.text for token in line)[:80]
                raise Refusal(
                    f"Nothing was logged, since I can't tell who won in “{words}”."
                ) from None
