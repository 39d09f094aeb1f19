"""What a sentence asks for, when it tells no result."""

import re
from typing import NamedTuple

from bot.game.state import Score
from bot.talk.logic.tokens import PEOPLE, PHRASES, Token

_PATTERNS = {kind: re.compile("|".join(found)) for kind, found in PHRASES["requests"].items()}
_PATTERN_WORDS = set(re.findall(r"[a-z]+", re.sub(r"\\\w", " ", str(PHRASES["requests"]))))
_ABOUT_RULES = re.compile(PHRASES["hints"]["rules"])
_WHATEVER_THE_WORDS = ("undo", "top", "stats", "versus", "won_yet")
_POLITE = re.compile(
    r"^((hey|hi|yo|ok|okay|so|um|uh|wait|bot|please|pls|alright|quick|oops|sorry|lol) )+"
    r"|( (please|pls|plz|thanks|thx|bot|lol|again|bro|dude|man|here|guys|anyway))+$"
)
_JOINS = ("AND", "LINK", "WITH")


class Asked(NamedTuple):
    kind: str  # a key under [requests] in phrases.toml, or "rules"
    sides: list[tuple[str, ...]]  # the people named, cut at "v" or a verb
    words: str
    score: Score | None
    day: str | None


def request_in(tokens: list[Token]) -> Asked | None:
    tokens = [_as_name(tokens, at) for at in range(len(tokens))]
    words = _POLITE.sub("", " ".join(filter(None, map(_word, tokens))))
    about_rules = _ABOUT_RULES.search(words)
    kinds = (kind for kind, pattern in _PATTERNS.items() if pattern.search(words))
    kind = next(kinds, None)
    if about_rules and (kind not in _WHATEVER_THE_WORDS or _tells_a_toss(words)):
        kind = "rules"
    if kind is None:
        return None
    score = next((token.score for token in tokens if token.score), None)
    day = next((token.text for token in tokens if token.kind == "DAY"), None)
    return Asked(kind, _sides(tokens), words, score, day)


def _tells_a_toss(words: str) -> bool:
    return bool(re.search(r"\b(if|die|cups?|rules?|allowed|caught|hits?|by #)\b", words))


def _word(token: Token) -> str:
    if token.kind in ("NAME", "SCORE", "NUMBER") and token.key not in ("bizz", "buzz"):
        return "@" if token.kind == "NAME" else "#"
    if token.key == "s":  # Bo's is Bo, and who's is whos
        return ""
    return "and" if token.kind == "AND" else re.sub(r"[^\w ]", "", token.key)


def _as_name(tokens: list[Token], at: int) -> Token:
    """A word that nothing else explains is a new name, if it is written or placed like one."""
    token = tokens[at]
    if token.kind != "WORD" or token.key in _PATTERN_WORDS:
        return token
    beside = [*tokens[max(at - 1, 0) : at], *tokens[at + 1 : at + 2]]
    is_joined = any(t.kind == "AND" or t.key in ("v", "vs", "versus", "against") for t in beside)
    is_next = len(tokens) > at + 2 and at == 0 and tokens[2].key == "next"
    is_name = is_joined or is_next or (at > 0 and token.text.istitle())
    return token._replace(kind="NAME") if is_name and not _ABOUT_RULES.match(token.key) else token


def _sides(tokens: list[Token]) -> list[tuple[str, ...]]:
    sides: list[list[str]] = [[]]
    for at, token in enumerate(tokens):
        is_told = at > 0 and tokens[at - 1].key in ("show", "tell", "give", "remind", "for")
        if token.kind == "NAME":
            sides[-1].append(token.text)
        elif (token.kind in PEOPLE and not is_told) or token.key in ("my", "im"):
            sides[-1].append("me")
        elif token.kind in ("LINK", "WON", "LOST", "PLAYED") or token.key in ("or", "than"):
            sides.append([])
    return [tuple(dict.fromkeys(side)) for side in sides if side]
