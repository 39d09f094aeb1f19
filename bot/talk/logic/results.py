"""The results that a message tells. Later clauses may lean on earlier ones, as in "me and Bo played
Cy and Dee and lost 3-7, then won 7-4"."""

import re
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from bot.game.state import Score
from bot.talk.logic.clauses import Clause, Unreadable, clauses_of
from bot.talk.logic.tokens import EDGE, PAUSES, PEOPLE, TODAY, Token

ME, WE, THEY = "me", "we", "they"
_ASKER = Token("ME", ME)
_MOVES_ON = re.compile(r"\b(then|now|next|after|afterwards)\b")  # to another game
PRONOUNS = {"ME": ME, "WE": WE, "THEY": THEY}


class Told(NamedTuple):
    """Each side is names as they were typed. It may be empty, or WE or THEY, for a live game."""

    winners: tuple[str, ...]
    losers: tuple[str, ...]
    score: Score | None  # winners first
    day: str | None
    by_verb: bool  # or else only the score says who won
    is_past: bool  # its verb says that it is over
    is_plain: bool  # nothing in the message throws doubt on it


def results_in(tokens: list[Token]) -> list[Told]:
    """Raises Unreadable if any part speaks of a game without telling its result."""
    games: list[Clause] = []
    asides: list[Clause] = []
    heading = Clause()  # a day, a score or a partner that was given ahead of its game
    if any(token.kind == "LOG" and token.key.startswith(("can ", "could ")) for token in tokens):
        tokens = [token for token in tokens if token.text != "?"]  # "can you log…?" is no question
    if has_a_day := any(token.kind == "DAY" for token in tokens):
        tokens = _with_today_as_a_day(tokens)
    for line in lines_of(tokens):
        on_this_line, clauses = len(games), clauses_of(line)
        moves_on = any(_MOVES_ON.search(token.key) for token in line if token.kind != "NAME")
        if all(clause.outcome is None for clause in clauses) and _has_unknown_verb(line):
            raise Unreadable
        for clause in clauses:
            same_line = len(games) > on_this_line
            if clause.outcome is not None:
                clause.day = clause.day or (None if same_line else heading.day)
                clause.scores, heading.scores = heading.scores + clause.scores, []
                if not clause.subject or _has_asker(clause.subject):
                    clause.partner, heading.partner = heading.partner + clause.partner, []
                if moves_on or not (same_line and _completes(games[-1], clause)):
                    _add_game(games, clause, same_line=same_line)
                continue
            with_asker = clause.subject if _has_asker(clause.subject) and not clause.scores else []
            partner = [token for token in clause.partner or with_asker if token.kind == "NAME"]
            if partner and not same_line:  # "teamed up with Bo and beat…"
                heading.partner = partner
            elif games and (same_line or not clause.day):
                _add_detail(games, clause, same_line=same_line)
            elif clause.scores and clause.subject:  # "Bo and Cy 7-3", of a live game
                games.append(replace(clause, outcome=0))
            else:
                heading.day, heading.scores = clause.day or heading.day, clause.scores
            asides.append(clause)
        _share_days(games[on_this_line:], line)
        if line[0].kind == "DAY":
            heading.day = line[0].text
    is_now_too = any(t.kind == "FILLER" and t.key in (*TODAY, "just") for t in tokens)
    if has_a_day and is_now_too and len(games) > 1:  # so some of them may be today's
        games[0].unclear = True
    if len(games) == 1 and any(token.key == "tonight" for token in tokens):
        games[0].unclear |= games[0].present  # "Bo beats Cy 7-2 tonight"
    return [told for game in games for told in _results(game, asides)]


def lines_of(tokens: list[Token]) -> list[list[Token]]:
    runs = groupby(tokens, lambda token: token.kind == "LINE")
    return [list(line) for is_break, line in runs if not is_break]


def _with_today_as_a_day(tokens: list[Token]) -> list[Token]:
    """Only where it leads a clause, since "…, rematch tonight" dates nothing."""
    return [
        token._replace(kind="DAY") if token.key in TODAY and leads else token
        for before, token in pairwise([EDGE, *tokens])
        for leads in [token.kind == "FILLER" and before.kind in (*PAUSES, "AND")]
    ]


def _share_days(games: list[Clause], line: list[Token]) -> None:
    """A game with no day has that of the one before it, or else the day that ends their line."""
    for earlier, game in pairwise(games):
        game.day = game.day or earlier.day
    if line[-1].kind == "DAY":
        for game in games:
            game.day = game.day or line[-1].text


def _has_unknown_verb(line: list[Token]) -> bool:
    """As in "Dee zonked Eve", which mustn't drop out of a list unnoticed."""
    shape = " ".join("WHO" if token.kind in PEOPLE else token.kind for token in line)
    return bool(re.search(r"WHO .*WORD.* WHO", shape))


def _add_game(games: list[Clause], clause: Clause, *, same_line: bool) -> None:
    last = games[-1] if games else None
    if last is None or (clause.subject and clause.other and not _has_pronoun(clause)):
        games.append(clause)
        return
    clause.unclear |= not (clause.subject or same_line or _has_asker(_subject(last)))
    clause.subject = _resolved(clause.subject, last) or ([] if clause.partner else _subject(last))
    clause.other, clause.day = _resolved(clause.other, last), clause.day or last.day
    facing = _facing(clause.subject, last)
    if clause.other:
        games.append(clause)
    elif not last.other and last.outcome == -(clause.outcome or 0) and not facing:
        last.other, last.scores = clause.subject, last.scores + clause.scores  # Bo won, Cy lost
        last.unclear |= clause.unclear
    elif not facing:
        raise Unreadable
    elif last.scores and clause.scores:
        games.append(replace(clause, other=last.other if facing > 0 else _subject(last)))
    else:
        outcome = facing * (clause.outcome or 0)
        last.unclear |= clause.unclear or last.outcome not in (0, outcome)
        last.outcome, last.scores = outcome, last.scores + clause.scores
        last.twice, last.day = last.twice or clause.twice, last.day or clause.day


def _completes(game: Clause, clause: Clause) -> bool:
    """Adds the clause to the game, if one has the sides and the other says who won."""
    if _names_the_sides_of(game, clause):
        named = [token for token in clause.subject if token.kind != "WE"]
        game.subject, game.other = named or game.subject, clause.other
        game.partner += clause.partner
    elif game.outcome == 0 and not game.scores and (outcome := _outcome_for(game, clause)):
        game.outcome, game.present = outcome, clause.present or not clause.outcome
    else:
        return False
    game.scores, game.day = game.scores + clause.scores, game.day or clause.day
    game.unclear, game.twice = game.unclear or clause.unclear, game.twice or clause.twice
    return True


def _names_the_sides_of(game: Clause, clause: Clause) -> bool:
    """As in "we won! me and Bo against Cy and Dee", or "Bo won 7-1, it was against Cy"."""
    is_ours = _has_asker(_subject(game)) and _has_asker(clause.subject)
    return (
        bool(game.outcome and clause.other and not game.other)
        and clause.outcome in (0, game.outcome)
        and not (game.scores and clause.scores)
        and (not clause.subject or is_ours or _facing(clause.subject, game) > 0)
    )


def _outcome_for(game: Clause, clause: Clause) -> int:
    """What "they beat us 7-5" or "7-5 to Cy" makes of "me v Cy", or 0 for any other clause."""
    subject, other = (_facing(_resolved(s, game), game) for s in (clause.subject, clause.other))
    if clause.outcome and subject and other == -subject:
        return subject * clause.outcome
    return other if clause.scores and clause.verb.key == "to" and not clause.subject else 0


def _add_detail(games: list[Clause], clause: Clause, *, same_line: bool) -> None:
    """For a clause without a verb: a score, a day, a partner, or the winners' names."""
    last = games[-1]
    last.partner += clause.partner
    last.twice |= clause.twice
    facing = _facing(_resolved(clause.subject, last), last)
    if clause.subject and clause.scores and not facing:  # "beat Bo 7-3 and Cy 7-1"
        unclear = last.unclear or not same_line
        games.append(replace(last, other=clause.subject, scores=clause.scores, unclear=unclear))
        return
    if facing and not last.outcome:  # "Bo v Cy, 7-3 Cy"
        last.outcome, last.present = facing, last.verb.kind != "PLAYED"
    last.scores = last.scores + clause.scores
    if clause.day and clause.day.casefold() not in TODAY:  # "…, tonight we go again"
        last.day = clause.day


def _results(game: Clause, asides: list[Clause]) -> list[Told]:
    subject, other = _names(_subject(game)), _names(game.other)
    if not (game.outcome or game.scores):
        raise Unreadable
    leads = [1 if first > second else -1 for first, second in game.scores]
    outcomes = [game.outcome or 0] * (len(leads) or 1 + game.twice)
    is_plain = not any(clause.unclear for clause in (game, *asides))
    if not game.outcome:
        outcomes = leads
    elif len(set(leads)) > 1:  # a series: the verb says who won most of it
        is_plain &= sum(leads) != 0
        outcomes = [lead if sum(leads) * game.outcome >= 0 else -lead for lead in leads]
    # Words that tell nothing are harmless, unless they could be a missing player, or
    # there is no score to show that this is more than talk.
    has_chatter, is_even = any(aside.chatter for aside in asides), len(subject) == len(other)
    is_plain &= is_even or not (has_chatter or (other and not game.subject))
    is_plain &= bool(game.scores or (other and not has_chatter))  # "we win" may be anything
    is_plain &= bool(game.subject or other or not game.present)  # and so may "7-5 wins"
    is_plain &= not (game.twice and len(game.scores) == 1)
    told, by_verb = [], bool(game.outcome)
    day = None if (game.day or "").casefold() in TODAY else game.day
    is_past = by_verb and not game.present
    for outcome, score in zip_longest(outcomes, game.scores):
        winners, losers = (subject, other) if outcome > 0 else (other, subject)
        ordered = (max(score), min(score)) if score else None
        told.append(Told(winners, losers, ordered, day, by_verb, is_past, is_plain))
    return told


def _subject(clause: Clause) -> list[Token]:
    """With nobody named it is the asker, and so is a "we" who names their partner."""
    is_asker = not clause.subject or (clause.partner and clause.subject[0].kind == "WE")
    named = [
        token for token in clause.subject if token.kind != "WE"
    ] or clause.subject  # we (me and Bo)
    return ([_ASKER] if is_asker else named) + clause.partner


def _resolved(side: list[Token], last: Clause) -> list[Token]:
    """ "We" and "they" are the sides of the game just told, if the asker was on one."""
    ours, theirs = sorted([_subject(last), last.other], key=_has_asker, reverse=True)
    meant = {"WE": ours, "THEY": theirs} if _has_asker(ours) else {}
    return (meant.get(side[0].kind) or side) if len(side) == 1 else side


def _facing(side: list[Token], game: Clause) -> int:
    """1 if these are that game's subject, -1 if its other side, and 0 if neither."""
    named = {name.casefold() for name in _names(side)}
    for facing, theirs in ((1, _subject(game)), (-1, game.other)):
        if named and named <= {name.casefold() for name in _names(theirs)}:
            return facing
    return 0


def _has_asker(side: list[Token]) -> bool:
    return any(token.kind in ("ME", "WE") for token in side)


def _has_pronoun(clause: Clause) -> bool:
    return any(token.kind in ("WE", "THEY") for token in clause.subject + clause.other)


def _names(side: list[Token]) -> tuple[str, ...]:
    return tuple(PRONOUNS.get(token.kind, token.text) for token in side)
