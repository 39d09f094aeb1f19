"""What a whole message comes to."""

from collections.abc import Container

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.talk.logic.clauses import Unreadable
from bot.talk.logic.requests import Asked, request_in
from bot.talk.logic.results import Told, results_in
from bot.talk.logic.tokens import tokens_of

MAX_LINES, MAX_LENGTH = 20, 4000


def read(text: str, names: Container[str]) -> list[Told] | Asked | None:
    """`names` holds the `name_key` of everyone on the roster."""
    if len(text) > MAX_LENGTH or sum(map(bool, map(str.strip, text.splitlines()))) > MAX_LINES:
        raise Refusal(
            f"That is too much at once, so nothing was logged. Send up to {MAX_LINES} lines."
        )
    tokens = tokens_of(text, names)
    try:
        results = results_in(tokens)
    except Unreadable:
        results = []

    def is_beyond_doubt(told: Told) -> bool:
        named = (name for name in told.winners + told.losers if name not in ("me", "we", "they"))
        known = all(name_key(name) in names or not name.islower() for name in named)
        return told.is_plain and known and bool(told.winners and told.losers)

    if results and all(map(is_beyond_doubt, results)):
        return results
    asked = request_in(tokens)
    # "The die fell off" has a verb of losing, but "Bo beat Cy 7-4, who's next?" is a result.
    has_score = any(told.score and told.by_verb for told in results)
    return results if has_score else asked or results or None
