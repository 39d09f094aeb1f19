"""A message as a row of tokens: names, verbs, scores, days and the words between them."""

import re
import tomllib
from calendar import month_abbr, month_name
from collections.abc import Container
from importlib.resources import files
from typing import NamedTuple

from bot.common.names import name_key
from bot.game.state import Score

PHRASES = tomllib.loads((files(__package__) / "phrases.toml").read_text("utf-8"))
PEOPLE, PAUSES = ("NAME", "ME"), ("COMMA", "BREAK", "LINE")

_COMMA = re.compile(r",\s+")
_KINDS = {p: kind for kind, phrases in PHRASES["kinds"].items() for p in _COMMA.split(phrases)}
PRESENT = set(_COMMA.split(PHRASES["present"]))
_NUMBERS = {word: n for n, word in enumerate(PHRASES["numbers"]["words"].split())}
_NUMBERS |= PHRASES["numbers"]["others"]
TODAY = set(_COMMA.split(PHRASES["today"]))
_ASKING = set(_COMMA.split(PHRASES["asking"]))
_OPENING = set(_COMMA.split(PHRASES["opening"]))
_LONGEST_PHRASE = 9  # in tokens, which is enough for a team's name
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"
_MONTH = "|".join(name for name in (*month_name, *month_abbr, "Sept") if name)
_NO_SCORE_NEXT = r"\b(?![-–:/]\d|\ (?:-|to)\ \d)"
_TOKEN = re.compile(
    rf"""(?P<NAME><@!?\d+>)
    |(?P<FILLER><a?:\w+:\d+>|^[ \t]*(?:\d\d?[.)]|[-*•])(?=\s)
        |\b(?:at\ )?\d\d?(?::\d\d)?\ ?[ap]m\b|\bat\ \d\d?:\d\d\b
        |\b(?:game|round|match|g)\ ?\#?(?:\d|one|two|three){_NO_SCORE_NEXT}
        |\bby\ {_NUMBER}{_NO_SCORE_NEXT}
        |\b(?:(?:were|was)\ (?:down|up)\ \d+-\d+,?\ but|blew\ an?\ \d+-\d+\ lead\ and
            |came\ back\ from\ (?:down\ )?\d+-\d+(?:\ down)?\ (?:to|and))
            (?=\ (?:beat|won|win|lost)\b)
        |\b(?:to|down\ for)\ an?(?=\ (?:\d+-\d+\ )?(?:win|dub|victory)\b))
    |\b(?:(?:on|from)\ )?(?P<DAY>\d{{4}}-\d\d-\d\d|(?<=on\ )\d\d?/\d\d?(?:/\d+)?
        |(?<=on\ )(?:{_MONTH})\ \d\d?(?:st|nd|rd|th)?{_NO_SCORE_NEXT}
        |(?:{_NUMBER}|an?)\ (?:day|night|week|hour|minute|min)s?\ ago
        |last\ (?:night|week\b)|yesterday
        |(?:last\ )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)
        (?:['’]?s)?(?:\ (?:night|evening|afternoon|morning))?\b
    |(?P<SCORE>\b(?P<first>{_NUMBER})[ \t]*(?:[-–—:/]|\bto\b)[ \t]*(?P<second>{_NUMBER})\b)
    |(?P<DOUBT>\bin\ (?:19|20)\d\d\b|\bgame\ to(?=\ \d+\b(?![-–:/]|\ to))
        |(?<!score\ )(?<!final\ )\b(?:is|are|am)(?=\ \d+-\d+\ (?:against|v)))
    |(?P<WON>\bgot(?=\ (?:me|us)(?:\ again)?,?\ \d+-\d))
    |(?P<NUMBER>\b{_NUMBER}\b)
    |(?P<LINE>\n)|(?P<COMMA>,|\s[-–—]+\s)
    |(?P<WORD>[^\W_]+(?:['’](?!s\b)\w+)*|['’]s\b|\S)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Token(NamedTuple):
    kind: str  # a group of `_TOKEN`, or a kind in phrases.toml. A WORD is one that neither knows
    text: str
    score: Score | None = None

    @property
    def key(self) -> str:
        return _plain(self.text)

    @property
    def number(self) -> int:
        return _number(self.text)


EDGE = Token("BREAK", "")  # stands for what lies before the first token, or after the last


def tokens_of(text: str, names: Container[str]) -> list[Token]:
    """`names` holds the `name_key` of every player and team."""
    found, tokens, at = list(_TOKEN.finditer(text)), list[Token](), 0
    keys = [" " * text[piece.start() - 1].isspace() + name_key(piece[0]) for piece in found]
    while at < len(found):
        ahead = slice(at, at + _LONGEST_PHRASE)
        length, token = _longest(found[ahead], keys[ahead], names)
        at += length
        if token.kind != "WORD" or any(map(str.isalnum, token.text)):
            tokens.append(token)
    return _with_questions_marked([_word_or_name(tokens, at) for at in range(len(tokens))])


def without_scores(text: str) -> str:
    """Less the digits of any score, in one piece or beside each team."""
    numbers = [token for token in tokens_of(text, ()) if token.kind in ("SCORE", "NUMBER")]
    has_score = len(numbers) > 1 or any(token.score for token in numbers)
    return re.sub(r"\b\d{1,3}\b", " ", text) if has_score else text


def _longest(
    ahead: list[re.Match[str]], keys: list[str], names: Container[str]
) -> tuple[int, Token]:
    """The name or phrase that takes the most of the pieces ahead, and how many that is."""
    first, kind = ahead[0], str(ahead[0].lastgroup)
    for length in range(len(ahead), 0, -1):
        key = "".join(keys[:length]).strip()
        if key == "for me" and _KINDS.get("".join(keys[2:3]).strip()) in ("AND", "WITH", "LINK"):
            continue  # more than politeness in "a game for me and Bo"
        phrase = None if kind in ("DOUBT", "WON") else _KINDS.get(key.replace("'", ""))
        is_verb = phrase in ("WON", "LOST") and first[0].islower()  # even with a guest called Won
        is_name = key in names and not is_verb and not (kind == "NUMBER" and length == 1)
        if phrase := "NAME" if is_name else phrase:
            said = first.string[first.start() : ahead[length - 1].end()]
            if "\n" not in said:
                return length, Token(phrase, said.strip())
    if kind == "SCORE":
        return 1, Token(kind, first[0], (_number(first["first"]), _number(first["second"])))
    if kind == "DAY":  # the reader of times counts in days
        return 1, Token(kind, re.sub(r"(?i)night(?=s? ago)", "day", first[kind]))
    undrawn = re.sub(r"(\w)\1{2,}", r"\1", keys[0].strip())  # "yooo" and "wonnn"
    return 1, Token(_KINDS.get(undrawn, kind) if kind == "WORD" else kind, first[kind])


def _word_or_name(tokens: list[Token], at: int) -> Token:
    """Will is a player in "Bo and Will beat Cy", but not in "Bo will beat Cy"."""
    token = tokens[at]
    if _recalls_a_game(tokens, at):
        return token._replace(kind="DOUBT")
    if token.kind != "NAME" or token.key not in _KINDS:
        return token
    beside = [*tokens[max(at - 1, 0) : at], *tokens[at + 1 : at + 2]]
    is_word = any(other.kind in (*PEOPLE, "WE", "THEY") for other in beside)
    return Token(_KINDS[token.key], token.text) if is_word or _KINDS[token.key] == "ME" else token


def _recalls_a_game(tokens: list[Token], at: int) -> bool:
    """As in "the Bo game was 7-3", which is on record and not being told."""
    if tokens[at].key != "the" or [one.kind for one in tokens[at + 1 : at + 2]] != ["NAME"]:
        return False
    after = " ".join(one.key for one in tokens[at + 2 : at + 4])
    return after in ("game was", "game is", "game ended")


def _with_questions_marked(tokens: list[Token]) -> list[Token]:
    """People leave the question mark off "is 7-4 a win" and "have we won"."""
    marked, is_first = [], True
    padded = [*tokens, EDGE, EDGE]
    for token, after, later in zip(tokens, padded[1:], padded[2:], strict=False):
        asks = is_first and token.key in _ASKING and token.kind != "NAME"
        if asks and after.score:
            asks = later.kind not in PAUSES  # "Bo beat Cy, was 7-3" only tells
        elif asks:
            asks = after.kind in (*PEOPLE, "WE", "THEY") or after.key in ("it", "that")
        marked.append(token._replace(kind="DOUBT") if asks else token)
        is_first = token.kind in PAUSES or (is_first and token.key in _OPENING)
    return marked


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("'", "").replace("’", "").split())


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else _NUMBERS.get(text.casefold(), 0)
