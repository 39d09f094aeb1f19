"""What a whole message comes to."""

from collections.abc import Container

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.talk.logic.clauses import Unreadable
from bot.talk.logic.requests import Asked, request_in
from bot.talk.logic.results import ME, THEY, WE, Told, lines_of, results_in
from bot.talk.logic.tokens import Token, tokens_of

MAX_LINES, MAX_LENGTH = 20, 4000


def read(text: str, names: Container[str]) -> list[Told] | Asked | None:
    """`names` holds the `name_key` of everyone on the roster."""
    if len(text) > MAX_LENGTH or sum(map(bool, map(str.strip, text.splitlines()))) > MAX_LINES:
        raise Refusal(
            f"That is too much at once, so nothing was logged. Send up to {MAX_LINES} lines."
        )
    tokens = tokens_of(text, names)
    results = _results(tokens)
    if results is None:
        _refuse_unreadable_line(tokens)
    asked = request_in(tokens)

    is_correction = asked and asked.kind == "fix" and asked.is_certain
    if is_correction and not all(told.is_plain for told in results or ()):
        return asked

    def is_meant(told: Told) -> bool:
        """A toss that "got by me" has a verb of winning too."""
        named = (name for name in told.winners + told.losers if name not in (ME, WE, THEY))
        known = all(name_key(name) in names or not name.islower() for name in named)
        if told.score and told.by_verb and told.winners and told.losers:
            return True
        is_toss = not told.score and asked and asked.kind == "rules" and asked.is_certain
        return known and told.is_plain and not is_toss

    return results if any(map(is_meant, results or ())) else asked or results or None


def _results(tokens: list[Token]) -> list[Told] | None:
    try:
        return results_in(tokens)
    except Unreadable:
        return None


def _refuse_unreadable_line(tokens: list[Token]) -> None:
    """In a list of results, says which line spoils it."""
    lines = lines_of(tokens)
    each = [_results(line) for line in lines] if len(lines) > 1 else []
    if None in each and any(told.score for results in each for told in results or ()):
        words = " ".join(token.text for token in lines[each.index(None)])
        raise Refusal(f"Nothing was logged, since I can't tell who won in “{words[:80]}”.")
