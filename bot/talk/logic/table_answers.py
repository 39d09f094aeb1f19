"""What the live game says to "what's the score", "whose turn is it" and "did we win"."""

from collections.abc import Callable, Iterable

from bot.game.rules import HouseRules
from bot.game.scores import in_digits, say_score
from bot.game.state import Score, State
from bot.talk.logic.requests import Asked

KINDS = ("score", "turn", "won_yet")
_Named = Callable[[Iterable[int]], str]


def answer(
    asked: Asked, rules: HouseRules, state: State | None, asker: int | None, named: _Named
) -> str:
    if asked.kind == "won_yet" and asked.score:
        told = _verdict(asked.score, rules)
        differs = (
            state and state.tracking != "result" and sorted(state.score) != sorted(asked.score)
        )
        return f"{told} On the board, {_standing(state, named)}" if state and differs else told
    if state is None:
        return "No game is being played here."
    if asked.kind == "turn":
        if state.up is None:
            return f"This board doesn't follow turns. {_standing(state, named)}"
        return f"{'You are' if state.up == asker else f'{named([state.up])} is'} up."
    if asked.kind == "won_yet" and state.tracking != "result":
        return f"Not yet. {_standing(state, named)} {_what_wins(rules)}"
    return _standing(state, named)


def _verdict(score: Score, rules: HouseRules) -> str:
    said = in_digits((max(score), min(score)))
    if not rules.is_won(score):
        return f"Not yet: {said} isn't a win. {_what_wins(rules)}"
    redemption = " The losers may still have their redemption." * (rules.redemption != "off")
    return f"Yes, {said} is a win here.{redemption}"


def _what_wins(rules: HouseRules) -> str:
    return f"The game is to {rules.target}{f', win by {rules.win_by}' * (rules.win_by > 1)}."


def _standing(state: State, named: _Named) -> str:
    leaders = int(state.score[1] > state.score[0])
    first, second = named(state.teams[leaders]), named(state.teams[1 - leaders])
    if state.tracking == "result":
        return f"{first} v {second} is on, and only its final score will be logged."
    score = say_score((max(state.score), min(state.score)), state.rules)
    if state.score[0] == state.score[1]:
        return f"{first} and {second} are level at {score}."
    return f"{first} {'lead' if len(state.teams[leaders]) > 1 else 'leads'} {second} {score}."
