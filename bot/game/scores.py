"""Scores as people type them, and as the bot says them."""

import re

from bot.common.errors import Refusal
from bot.game.plays import SAFE_WORDS, Turn, effect, legal_plays
from bot.game.rules import HouseRules
from bot.game.state import MAX_TEAM, Score

MAX_SCORE = 199

_NUMBER = r"(\d{1,9}|bizz?|buzz?|five|seven)"
_SCORE = re.compile(rf"\s*{_NUMBER}\s*(?:[-‐‑–—−:/,]|to|\s)\s*{_NUMBER}\s*", re.IGNORECASE)
_WORDS = {"biz": 5, "bizz": 5, "five": 5, "buz": 7, "buzz": 7, "seven": 7}
_FORBIDDEN = re.compile(r"(?<![\w-])(five|5|seven|7)(?![\w%])")


def parse_score(text: str) -> Score:
    match = _SCORE.fullmatch(" ".join(text.split()))
    if not match:
        raise Refusal(f"“{text[:30]}” isn't a score. Give two numbers, like 6-4.")
    first, second = (_WORDS.get(part.casefold()) or int(part) for part in match.groups())
    if max(first, second) > MAX_SCORE:
        raise Refusal(f"A score can't be over {MAX_SCORE}. Check it and try again.")
    return first, second


def parse_winning_score(text: str) -> Score:
    """A final score that is written winners first."""
    won, lost = parse_score(text)
    if won == lost:
        raise Refusal("A game can't end in a tie. Give the winners' score first, like 11-4.")
    if won < lost:
        raise Refusal(f"The winners' score goes first. Did you mean {lost}-{won}?")
    return won, lost


def best_toss(rules: HouseRules) -> int:
    """The most that one player can score before the die passes."""
    scoring = [outcome for what in legal_plays(rules) if (outcome := effect(what, rules)).points]
    return max((MAX_SCORE if o.turn is Turn.STAYS else o.points for o in scoring), default=0)


def check_reachable(score: Score, rules: HouseRules) -> None:
    """Refuses a score that the game would have ended before."""
    outcomes = [effect(what, rules) for what in legal_plays(rules)]
    last_gain = max([1, *(outcome.worth for outcome in outcomes if outcome.can_win)])
    if rules.redemption != "off":
        # The last tosses can carry the throwers past the target, or add to the leaders' score.
        given_away = max(outcome.defense_points for outcome in outcomes)
        last_gain = max(MAX_TEAM * best_toss(rules), last_gain + MAX_TEAM * given_away)
    before = (max(score) - last_gain, min(score))
    if before[0] > before[1] and rules.is_won(before):
        ending = f"a game to {rules.target}, win by {rules.win_by}"
        raise Refusal(f"{in_digits(score)} can't happen in {ending}. Check the score.")


def with_bizz_buzz(text: str, rules: HouseRules) -> str:
    """The bot's own words, keeping the fives rule while it is on. Never pass it a name."""
    return text if rules.fives == "off" else _FORBIDDEN.sub(lambda m: SAFE_WORDS[m[0]], text)


def in_digits(score: Score) -> str:
    return f"{score[0]}–{score[1]}"


def say_score(score: Score, rules: HouseRules) -> str:
    """A live score, which someone may read aloud."""
    return with_bizz_buzz(in_digits(score), rules)
