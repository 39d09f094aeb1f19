"""Mends typos, but only by the slips that thumbs make, so that "proof" doesn't become "roof"."""

from collections.abc import Mapping
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

SHORTEST_MENDED = 3
SHORTEST_MENDED_TWICE = 7

# How likely each slip is, against the others.
DOUBLING, SWAP, OMISSION, WRONG_LETTER, STRAY_LETTER, TWO_SLIPS = 30, 30, 5, 1, 1, 0.01

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_ALIKE_IN_SOUND = ("aeiouy", "ck", "csz", "mn", "uw")
_CONFUSED = {
    *(frozenset(keys) for row in _KEY_ROWS for keys in pairwise(row)),
    *(frozenset((one, two)) for group in _ALIKE_IN_SOUND for one in group for two in group),
}


class Speller:
    def __init__(self, uses: Mapping[str, int]) -> None:
        self._uses = uses
        self.words = sorted(uses, key=uses.__getitem__, reverse=True)

    def mend(self, typed: str) -> str:
        """The known word that this one is likeliest a slip for, or else itself."""
        if len(typed) < SHORTEST_MENDED or not typed.isalpha():
            return typed
        most = 1 if len(typed) < SHORTEST_MENDED_TWICE else 2
        near = process.extract(
            typed, self.words, scorer=OSA.distance, score_cutoff=most, limit=None
        )
        odds = {word: self._uses[word] * _likelihood(typed, word, slips) for word, slips, _ in near}
        return max(filter(odds.get, odds), key=odds.__getitem__, default=typed)


def _likelihood(typed: str, meant: str, slips: int) -> float:
    at = Prefix.similarity(typed, meant)  # where the slip is
    if slips > 1:
        return TWO_SLIPS if at else 0
    if len(typed) == len(meant):
        if sorted(typed) == sorted(meant):
            return SWAP
        return WRONG_LETTER if {typed[at], meant[at]} in _CONFUSED else 0
    if not at:
        return 0
    longer = max(typed, meant, key=len)
    if longer[at] == longer[at - 1]:
        return DOUBLING
    return OMISSION if longer == meant else STRAY_LETTER
