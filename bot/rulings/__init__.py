"""Question in, passages out: pure, synchronous, and plain text throughout."""

from bot.rulings.answers import Answer, explain
from bot.rulings.books import Passage, book
from bot.rulings.finder import MAX_QUESTION, Finder
from bot.rulings.finding import Finding
from bot.rulings.house import HouseRuling

__all__ = [
    "MAX_QUESTION",
    "Answer",
    "Finder",
    "Finding",
    "HouseRuling",
    "Passage",
    "book",
    "explain",
]
