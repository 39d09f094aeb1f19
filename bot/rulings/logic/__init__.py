"""Question in, ruling out: pure, synchronous, and plain text throughout."""

from bot.game.house_ruling import HouseRuling
from bot.rulings.logic.answers import Answer, background, explain, explain_finding, house_answer
from bot.rulings.logic.books import Passage, book
from bot.rulings.logic.calls import play_call
from bot.rulings.logic.finder import MAX_QUESTION, Finder
from bot.rulings.logic.finding import Finding, Option, Query

__all__ = [
    "MAX_QUESTION",
    "Answer",
    "Finder",
    "Finding",
    "HouseRuling",
    "Option",
    "Passage",
    "Query",
    "background",
    "book",
    "explain",
    "explain_finding",
    "house_answer",
    "play_call",
]
