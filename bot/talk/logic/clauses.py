"""Cutting a line into clauses, and reading what each says about one game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, cast

import lark

from bot.game.state import MAX_TEAM, Score
from bot.talk.logic.tokens import EDGE, PEOPLE, PRESENT, Token

_WHO = (*PEOPLE, "WE", "THEY")
_OUTCOMES = {"WON": 1, "OVER": 1, "WINNERS": 1, "LOST": -1, "LOSERS": -1, "PLAYED": 0, "LINK": 0}
_UNSAID = ("FILLER", "LOG")
_LONGEST_NEW_NAME = 3  # words

# Scores and days may stand anywhere, so they are taken out first.
_GRAMMAR = """
start: subject? partner? (verb partner? (_link? other partner?)?)?
     | partner subject verb _link? other
     | label subject (_link other)?
     | subject label (_link other)?
verb: WON | LOST | PLAYED | LINK | OVER
label: WINNERS | LOSERS
subject: _people
other: _people
partner: WITH WHO
_people: WHO (AND? WHO)*
_link: LINK | OVER
%declare WHO AND WITH WON LOST PLAYED LINK OVER WINNERS LOSERS
"""


class _Given(lark.lexer.Lexer):
    """Hands the parser our own tokens."""

    def __init__(self, _: object) -> None: ...

    def lex(self, tokens: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token("WHO" if t.kind in _WHO else t.kind, t) for t in tokens)


_PARSER = lark.Lark(_GRAMMAR, parser="lalr", lexer=_Given)


class Unreadable(Exception):
    """It speaks of a game, but tells no result."""


@dataclass
class Clause:
    subject: list[Token] = field(default_factory=list)
    other: list[Token] = field(default_factory=list)
    partner: list[Token] = field(default_factory=list)  # of a subject who isn't named
    outcome: int | None = None  # for the subject: 1 won, -1 lost, 0 played. None without a verb
    verb: Token = field(default=Token("LINK", ""))
    scores: list[Score] = field(default_factory=list)
    day: str | None = None
    twice: bool = False
    present: bool = False  # its verb isn't in the past tense
    chatter: bool = False  # it has words that tell nothing
    unclear: bool = False  # it has words that might change what it tells


def clauses_of(line: list[Token]) -> list[Clause]:
    said = [
        token
        for token, after in pairwise([*line, EDGE])
        if token.kind not in _UNSAID and not (token.kind == "PASSIVE" and after.key == "against")
    ]
    return [_read(part) for part in _parts(said) if part]


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    part: list[Token] = []
    for at, token in enumerate(tokens):
        after = tokens[at + 1] if at + 1 < len(tokens) else EDGE
        last = part[-1] if part else EDGE
        joins = _could_be_name(last) and _could_be_name(after)
        if token.kind == "COMMA" and last.kind == "NUMBER" and not _has_score(part):
            continue  # Bo 7, Cy 4
        if (
            token.kind == "BREAK"
            or (token.kind == "COMMA" and not joins)
            or (
                token.kind == "AND" and (last.kind not in (*_WHO, "WORD") or not _names_next(after))
            )
        ):
            yield from _one_verb_each(part)
            part = []
        elif _begins_clause(part, token, after):
            yield from _one_verb_each(part)
            part = [token]
        else:
            part.append(token)
    yield from _one_verb_each(part)


def _begins_clause(part: list[Token], token: Token, after: Token) -> bool:
    if token.kind in ("WINNERS", "LOSERS"):
        return _names_next(after)
    if not part or part[-1].kind != "SCORE":
        return False
    in_a_side = (*_WHO, "WORD", "AND", "WITH", "COMMA")
    sides = sum(is_side for is_side, _ in groupby(part, lambda token: token.kind in in_a_side))
    return sides > 1 and token.kind not in ("SCORE", "DAY", "WITH", "TWICE")


def _one_verb_each(part: list[Token]) -> Iterator[list[Token]]:
    """Cuts "Bo beat Cy, Dee beat Eve" at the only comma, or the only "and", between its verbs."""
    verbs = [
        at
        for at, token in enumerate(part[1:], 1)
        if token.kind in _OUTCOMES and part[at - 1].kind in (*_WHO, "WORD", "PASSIVE")
    ]
    for kind in ("COMMA", "AND") if len(verbs) > 1 else ():
        cuts = [at for at in range(*verbs[:2]) if part[at].kind == kind]
        if len(cuts) == 1 and part[verbs[1]].kind != "LINK":
            yield part[: cuts[0]]
            yield from _one_verb_each(part[cuts[0] + 1 :])
            return
    yield [token._replace(kind="AND") if token.kind == "COMMA" else token for token in part]


def _read(tokens: list[Token]) -> Clause:
    kinds = {token.kind for token in tokens}
    clause = Clause(
        scores=[token.score for token in tokens if token.score],
        day=next((token.text for token in tokens if token.kind == "DAY"), None),
        twice="TWICE" in kinds,
        present=next(
            (t.key in PRESENT for t in tokens if t.kind in (*_OUTCOMES, "PASSIVE")), False
        ),
    )
    numbers = [token.number for token in tokens if token.kind == "NUMBER"]
    if len(numbers) == 2 and not clause.scores:
        clause.scores, numbers = [(numbers[0], numbers[1])], []
    is_label = bool(kinds & {"WINNERS", "LOSERS"}) and not kinds.isdisjoint(_WHO)
    has_verb = is_label or bool(kinds & {"WON", "LOST"})
    if not (has_verb or clause.scores or (kinds & _OUTCOMES.keys() and _two_sides(tokens))):
        clause.chatter, clause.unclear = bool(kinds - {"DAY", "TWICE"}), "DOUBT" in kinds
        if kinds <= {*_WHO, "AND", "WITH", "LINK", "DAY"}:  # who won, or whom they played with
            named = [token for token in tokens if token.kind in _WHO]
            (clause.partner if "WITH" in kinds else clause.subject).extend(named)
        return clause
    if "DOUBT" in kinds:
        raise Unreadable
    words, stray = _with_new_names(tokens)
    clause.unclear = stray or bool(numbers)
    for verb, after in () if clause.scores else pairwise(words):
        if after.kind in _WHO and (verb.kind == "LOST" or verb.key == "won"):
            raise Unreadable  # "we lost Bo", "Cy won the toss"
    try:
        tree = _PARSER.parse(_for_the_parser(words))
    except lark.UnexpectedInput:
        raise Unreadable from None
    for node in tree.children:
        if isinstance(node, lark.Tree):
            _fill(clause, str(node.data), [cast(lark.Token, leaf).value for leaf in node.children])
    return clause


def _fill(clause: Clause, role: str, tokens: list[Token]) -> None:
    people = [token for token in tokens if token.kind in _WHO]
    if role in ("verb", "label"):
        clause.verb, clause.outcome = tokens[0], _OUTCOMES[tokens[0].kind]
    elif role != "partner":
        getattr(clause, role).extend(people)
    elif len(clause.subject + clause.partner) >= MAX_TEAM and clause.other:
        clause.other += people
    else:
        clause.partner += people


def _with_new_names(tokens: list[Token]) -> tuple[list[Token], bool]:
    """Unknown words are a name where only a name could stand. Also says if any were left over."""
    runs = [(kind, list(run)) for kind, run in groupby(tokens, lambda token: token.kind)]
    kept, stray = list[Token](), False
    for at, (kind, run) in enumerate(runs):
        beside = {runs[near][0] for near in (at - 1, at + 1) if 0 <= near < len(runs)}
        if kind != "WORD":
            kept += run
        elif beside.isdisjoint(_WHO) and len(run) <= _LONGEST_NEW_NAME:
            kept.append(Token("NAME", " ".join(word.text for word in run)))
        else:
            stray = True
    return kept, stray


def _for_the_parser(tokens: list[Token]) -> list[Token]:
    """Turns a passive round, and reads a score between two sides as their "v"."""
    has_verb = any(token.kind in _OUTCOMES for token in tokens)
    by = any(token.key == "by" for token in tokens)
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if token.kind == "WON" and (by or (at and tokens[at - 1].kind == "PASSIVE")):
            is_noun = token.key in ("win", "victory", "victorious", "dub")
            kept.append(token if is_noun else token._replace(kind="LOST"))
        elif token.kind not in ("SCORE", "NUMBER", "DAY", "TWICE", "PASSIVE"):
            kept.append(token)
        elif token.kind in ("SCORE", "NUMBER") and not has_verb and kept:
            has_verb = any(later.kind in _WHO for later in tokens[at:])
            kept += [Token("LINK", "v")] * has_verb
    return kept


def _two_sides(tokens: list[Token]) -> bool:
    names_the_other = tokens[0].kind == "PLAYED" or tokens[0].key in ("against", "vs", "versus")
    return names_the_other or sum(token.kind in _WHO for token in tokens) > 1


def _has_score(part: list[Token]) -> bool:
    return sum(token.kind == "NUMBER" for token in part) > 1


def _could_be_name(token: Token) -> bool:
    return token.kind in PEOPLE or (token.kind == "WORD" and token.text.istitle())


def _names_next(token: Token) -> bool:
    return token.kind in (*PEOPLE, "WORD")
