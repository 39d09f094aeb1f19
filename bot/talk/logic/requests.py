"""What a sentence asks for, when it tells no result."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.game.state import Score
from bot.rulings.logic.books import load_topics
from bot.rulings.logic.classifier import Classifier, Features
from bot.rulings.logic.spelling import Speller
from bot.talk.logic.tokens import EDGE, PAUSES, PEOPLE, Token, tokens_of
from bot.talk.logic.whose_play import Claim, claim_in

_EXAMPLES = tomllib.loads((files(__package__) / "requests.toml").read_text("utf-8"))
_KINDS = list(_EXAMPLES)
_KNOWN_WORDS = set(re.findall(r"[a-z][a-z\d]*", str(_EXAMPLES)))
_SAMPLE_NAMES = {"bo", "cy", "dee", "eve"}
_IDLE_WORDS = {"s", "please", "pls", "plz", "hey", "yo", "ok", "so", "bro", "lol"}
_RULES_QUESTIONS_TO_ONE = 4  # they would otherwise swamp the other kinds
_FITS = 5
_MOST_MENDED = 30  # words, which bounds the time that a long message takes
_LIKELY = 0.5
# These change something, so they take more certainty, and must be asked for here and now.
_ACTS, _CERTAIN = ("undo", "join", "leave", "start", "next_game", "rematch"), 0.8
_NOT_ASKED_FOR = re.compile(
    r"^(if|did|does|should|why|was|is|are|has|do (i|we|you))\b|\b(cant|cannot|never(?! mind)"
    r"|had next|wants a|might|maybe|tomorrow|later|someday|week|weekend|DAY)\b"
)
_NEGATIVE = re.compile(r"\b(dont|do not)\b")
_MENDS = ("undo", "fix")
_SAYS_WHOSE = re.compile(r"\b(was|be|not) (NAME|me|mine|my|ours?|theirs?)( point|$| not)")
_ASKS_WHAT = re.compile(r"(and |then |now )*(who|what|how|where|when|which|show)(s|se|d)?\b")
_ASKS_WHETHER = re.compile(r"(is|am|are|was|does|do|can)\b")
_PART_OF_A_RESULT = {"FILLER", "DAY", "TWICE", "AND", "WITH", "LINK", *PEOPLE, *PAUSES}
_BEFORE_A_WRONG_SCORE = ("not", "of", "from", "said", "put", "typed", "logged", "wasnt")
_VERSUS = ("v", "vs", "versus", "against")


class Slip(NamedTuple):
    """What a sentence says of the result that it wants mended."""

    game_id: int | None = None
    names: Sequence[str] = ()
    wrong_scores: Sequence[Sequence[int]] = ()  # the higher first, as in `right_score`
    right_score: Sequence[int] = ()


class Asked(NamedTuple):
    kind: str  # a key in requests.toml
    sides: list[tuple[str, ...]]  # the people named, cut at "v" or a verb
    words: str
    score: Score | None
    day: str | None
    is_certain: bool
    text: str
    claim: Claim | None  # if it says that a play was someone else's
    slip: Slip


def request_in(tokens: list[Token]) -> Asked | None:
    tokens = [_as_name(tokens, at) for at in range(len(tokens))]
    if not (words := _words(tokens)):
        return None
    features = _features([*map(_mended, words[:_MOST_MENDED]), *words[_MOST_MENDED:]])
    chances = np.mean([one.predict(features) for one in classifiers()], axis=0)
    kind, chance, said = _KINDS[chances.argmax()], chances.max(), " ".join(words)
    if len(set(words) - {"NAME", "me", "and"}) == 1 and set(words[1:-1]) & set(_VERSUS):
        kind, chance = "versus", 1
    if kind in _MENDS and _SAYS_WHOSE.search(said):  # "undo that, it was Bo's" asks for more
        kind, chance = "fix", sum(chances[_KINDS.index(one)] for one in _MENDS)
    if kind in _ACTS and (chance < _CERTAIN or not _is_asked_for(kind, said)):
        return None
    if kind == "none" or (chance < _LIKELY and kind != "rules"):
        return None
    numbers = [token.number for token in tokens if token.kind == "NUMBER"]
    apart = (numbers[0], numbers[1]) if len(numbers) == 2 else None
    score = next((token.score for token in tokens if token.score), apart)
    day = next((token.text for token in tokens if token.kind == "DAY"), None)
    is_certain = bool(chance >= _CERTAIN)
    may_claim = kind == "fix" and not (score or numbers or _whose_game(tokens))
    claim = claim_in(tokens, said, is_certain) if may_claim else None
    text = re.sub(r" (?=['’]s\b|[,.?!])", "", " ".join(token.text for token in tokens))
    return Asked(
        kind, _sides(tokens, kind), said, score, day, is_certain, text, claim, _slip(tokens, text)
    )


def _slip(tokens: list[Token], text: str) -> Slip:
    number = re.search(r"(?i)\bgame #?(\d{1,9})\b(?! ?[-–:/] ?\d)", text)
    wrong, right = list[Sequence[int]](), list[Sequence[int]]()
    for before, token in pairwise([EDGE, *tokens]):
        if token.score:
            scores = wrong if before.key in _BEFORE_A_WRONG_SCORE else right
            scores.append(sorted(token.score, reverse=True))
    names = _whose_game(tokens) or [token.text for token in tokens if token.kind == "NAME"]
    return Slip(int(number[1]) if number else None, names, wrong, right[0] if right else ())


def _whose_game(tokens: list[Token]) -> list[str]:
    """Bo, in "the Bo game" and "the game with Bo"."""
    for one, two, three in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (one.key, two.kind, three.key) == ("the", "NAME", "game"):
            return [two.text]
        if one.key == "game" and two.kind in ("WITH", "LINK") and three.kind == "NAME":
            return [three.text]
    return []


def request_beside_a_result(tokens: list[Token]) -> Asked | None:
    """Only what can't be more of the result, as "last night" is, nor throw doubt on it, as "all
    time" and "did we win?" do."""
    kinds = {token.kind for token in tokens if token.text != "?"}
    is_detail = kinds <= _PART_OF_A_RESULT and _words(tokens) != ["rematch"]
    if is_detail or "SCORE" in kinds or tokens[0].kind in ("LINK", "WITH", "DAY"):
        return None
    asked = request_in(tokens)
    if asked is None or asked.kind in (*_MENDS, "won_yet", "score", "turn"):
        return None
    is_question = _ASKS_WHETHER.match(asked.words) and tokens[-1].text == "?"
    is_a_word = len(asked.words.split()) <= 2 and kinds.isdisjoint({"DOUBT", "DAY"})  # "my stats"
    is_clear = asked.kind in _ACTS or (is_a_word and asked.is_certain and asked.kind != "rules")
    return asked if is_clear or is_question or _ASKS_WHAT.match(asked.words) else None


def _is_asked_for(act: str, said: str) -> bool:
    if act == "leave":  # "I don't want next"
        said = re.sub(r"\b(i|we) (dont|do not|cant) (want|have|need|play|stay)\b", "", said)
    names_a_game = act == "undo" and re.search(r"\bgame (NUMBER|\d)", said)  # maybe not the last
    return not (names_a_game or _NOT_ASKED_FOR.search(said) or _NEGATIVE.search(said))


@cache
def classifiers() -> list[Classifier]:
    """Several, since one fit's answers swing with the order of its examples."""
    examples = [(_words(tokens_of(text, _SAMPLE_NAMES)), kind) for text, kind in _examples()]
    features = [_features(words) for words, _ in examples if words]
    labels = [_KINDS.index(kind) for words, kind in examples if words]
    return [Classifier(features[n:] + features[:n], labels[n:] + labels[:n]) for n in range(_FITS)]


def _mended(word: str) -> str:
    uses, speller = _spelling()
    return word if word in uses or not word.islower() else speller.mend(word)


@cache
def _spelling() -> tuple[Counter[str], Speller]:
    uses = Counter(re.findall("[a-z]+", " ".join(text for text, _ in _examples()).lower()))
    return uses, Speller(uses)


def _examples() -> Iterator[tuple[str, str]]:
    for kind, texts in _EXAMPLES.items():
        yield from ((text, kind) for text in texts.split("|"))
    for topic in load_topics():
        kind = "rules" if topic.cites or topic.unsettled or topic.custom else "none"
        yield from ((question, kind) for question in topic.examples[::_RULES_QUESTIONS_TO_ONE])


def _words(tokens: list[Token]) -> list[str]:
    """Every name reads the same, and so does every score, number and day."""
    return [
        word
        for token in tokens
        for word in (
            [token.kind]
            if token.kind in ("NAME", "SCORE", "NUMBER", "DAY")
            else re.findall(r"\w+", "and" if token.kind == "AND" else token.key)
        )
        if word not in _IDLE_WORDS
    ]


def _features(words: list[str]) -> Features:
    people = sum(word in ("NAME", "me", "i", "my") for word in words)
    stems = {f"{word[:4]}-": 0.6 for word in words}
    pairs = {" ".join(pair): 0.8 for pair in pairwise(["^", *words, "$"])}
    strange = sum(word.islower() and word not in _KNOWN_WORDS for word in words)
    counts = [f"people {min(people, 2)}", f"strange {min(strange, 2)}"]
    return dict.fromkeys([*words, *counts], 1.0) | stems | pairs


def _as_name(tokens: list[Token], at: int) -> Token:
    """A word that nothing else explains is a new name, if it is written or placed like one."""
    token = tokens[at]
    if token.kind != "WORD" or token.key in _KNOWN_WORDS:
        return token
    before, after = tokens[max(at - 2, 0) : at], tokens[at + 1 : at + 3]
    is_matched = any(t.key in ("v", "vs", "versus") for t in before[-1:] + after[:1])
    is_partner = any(
        {"AND"} < {t.kind for t in near} <= {"AND", *PEOPLE} for near in (before, after)
    )
    is_subject = any(t.key == "next" or t.kind == "AND" for t in after)
    is_name = is_matched or is_partner or (token.text.istitle() and (at > 0 or is_subject))
    return token._replace(kind="NAME") if is_name else token


def _sides(tokens: list[Token], kind: str) -> list[tuple[str, ...]]:
    sides: list[list[str]] = [[]]
    for at, token in enumerate(tokens):
        is_told = at > 0 and tokens[at - 1].key in ("show", "tell", "give", "remind")
        if sides == [[]] and (token.key in _VERSUS or (token.kind, kind) == ("WITH", "join")):
            sides[0].append("me")  # "a game against Bo", "next with Bo"
        if token.kind == "NAME":
            sides[-1].append(token.text)
        elif (token.kind == "ME" and not is_told) or token.key in ("my", "im"):
            sides[-1].append("me")
        elif token.kind in ("LINK", "WON", "LOST", "PLAYED") or token.key in ("or", "than", "play"):
            sides.append([])
    return [tuple(dict.fromkeys(side)) for side in sides if side]
