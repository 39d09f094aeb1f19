"""Reads players' English: mends typos, stems words and looks them up in the glossary."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer  # type: ignore[import-not-found]

SHORTEST_MENDED = 4
SHORTEST_MENDED_TWICE = 7
MENDS_REMEMBERED = 1000


def split_words(text: str) -> list[str]:
    """Lower-case ASCII words. Apostrophes vanish, so "can’t", "can't" and "cant" are one."""
    spoken = re.sub(r"[^\w]+", " ", re.sub(r"['’‘ʼ`´]", "", text))
    return re.findall(r"[a-z0-9]+", anyascii(spoken).lower())


class Term(NamedTuple):
    """A glossary phrase with its meanings, or any other word with none."""

    text: str
    meanings: tuple[str, ...]


class Reading(NamedTuple):
    stems: list[str]
    terms: list[Term]  # without the filler words


class Language:
    def __init__(self, known_texts: Iterable[str]) -> None:
        text = (files("rules_text") / "glossary.toml").read_text(encoding="utf-8")
        glossary = tomllib.loads(text)
        self._stem: Callable[[list[str]], list[str]] = Stemmer("english").stemWords
        self.framing = frozenset(glossary["framing"])
        self._filler = set(self._phrases(glossary["filler"]))
        self._meanings: dict[tuple[str, ...], list[str]] = defaultdict(list)
        entries = glossary["meanings"] | glossary["framing"]
        for meaning, entry in entries.items():
            for phrase in dict.fromkeys(self._phrases(entry)):
                self._meanings[phrase].append(meaning)
        self._longest = max(map(len, self._meanings))

        known = " ".join((*known_texts, glossary["filler"], *entries.values()))
        # Commonest first, so that a tie between two repairs goes to the likelier word.
        self._words = [word for word, _ in Counter(split_words(known)).most_common()]
        self._known_stems = set(self._stem(self._words))
        self._mended_stem = lru_cache(maxsize=MENDS_REMEMBERED)(self._mend)

    def read(self, text: str) -> Reading:
        words = split_words(text)
        stems = [
            stem if stem in self._known_stems else self._mended_stem(word)
            for word, stem in zip(words, self._stem(words), strict=True)
        ]
        return Reading(stems, list(self._terms(stems)))

    def finish(self, typed: str) -> str:
        """Completes a half-typed last word with the commonest word that starts that way."""
        *words, last = split_words(typed) or [""]
        if last not in self._words:
            last = next((word for word in self._words if word.startswith(last)), last)
        return " ".join((*words, last))

    def _phrases(self, entry: str) -> list[tuple[str, ...]]:
        return [tuple(self._stem(split_words(phrase))) for phrase in entry.split(",")]

    def _mend(self, word: str) -> str:
        """The stem of the known word that this one is a slip for, or else its own."""
        if len(word) >= SHORTEST_MENDED and word.isalpha():
            slips = 1 if len(word) < SHORTEST_MENDED_TWICE else 2
            match = process.extractOne(word, self._words, scorer=OSA.distance, score_cutoff=slips)
            word = match[0] if match else word
        return self._stem([word])[0]

    def _terms(self, stems: list[str]) -> Iterator[Term]:
        start = 0
        while start < len(stems):
            for end in range(min(start + self._longest, len(stems)), start, -1):
                phrase = tuple(stems[start:end])
                if phrase in self._meanings or phrase in self._filler:
                    break
            if phrase not in self._filler:
                yield Term(" ".join(phrase), tuple(self._meanings.get(phrase, ())))
            start = end
