"""Reads players' English: mends typos, stems words and looks them up in the glossary."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from snowballstemmer.english_stemmer import EnglishStemmer

from bot.rulings.logic.books import read_toml
from bot.rulings.logic.spelling import Speller

TABLES = ("meanings", "kinds", "framing")
MENDS_REMEMBERED = 1000
STEMS_REMEMBERED = 20_000

Phrase = tuple[str, ...]


def split_words(text: str) -> list[str]:
    """Lower-case ASCII words. Apostrophes vanish, so "can’t", "can't" and "cant" are one."""
    spoken = re.sub(r"[^\w]+", " ", re.sub(r"['’‘ʼ`´]", "", text))
    return re.findall(r"[a-z0-9]+", anyascii(spoken).lower())


@lru_cache(maxsize=STEMS_REMEMBERED)
def stem(word: str) -> str:
    return str(EnglishStemmer().stemWord(word))


class PhraseBook:
    def __init__(self, phrases: Collection[Phrase]) -> None:
        self._phrases = phrases
        self._longest = {phrase[:1]: len(phrase) for phrase in sorted(phrases, key=len)}

    def split(self, words: Sequence[str]) -> Iterator[Phrase]:
        """The longest known phrase at each step, or else the single word."""
        rest = tuple(words)
        while rest:
            ahead = (rest[:length] for length in range(self._longest.get(rest[:1], 1), 1, -1))
            yield (phrase := next((one for one in ahead if one in self._phrases), rest[:1]))
            rest = rest[len(phrase) :]


class Term(NamedTuple):
    """A glossary phrase with its meanings, or any other word with none."""

    text: str
    meanings: tuple[str, ...]
    kind: str | None  # set if it is narrower than its meanings, as "fan" is than "ceiling"

    @property
    def names(self) -> tuple[str, ...]:
        """What it stands for, at its most exact."""
        return (self.kind,) if self.kind else self.meanings or (self.text,)


class Reading(NamedTuple):
    stems: list[str]
    terms: list[Term]  # without the filler words


class Language:
    def __init__(self, known_texts: Iterable[str]) -> None:
        glossary = read_toml("glossary.toml")
        self.names: str = glossary["names"]
        filler = f"{glossary['filler']}, {self.names}"
        self.glue = {" ".join(phrase) for phrase in _phrases(glossary["glue"])}
        self.framing = frozenset(glossary["framing"])
        self._filler = set(_phrases(filler))
        self._meanings: dict[Phrase, list[str]] = defaultdict(list)
        entries = [item for table in TABLES for item in glossary[table].items()]
        for meaning, entry in entries:
            for phrase in dict.fromkeys(_phrases(entry)):
                self._meanings[phrase].append(meaning)
        self._kinds = {
            phrase: kind.strip()
            for entry in glossary["kinds"].values()
            for kind in entry.split(",")
            for phrase in _phrases(kind)
        }
        self._phrases = PhraseBook({*self._meanings, *self._filler})

        known = " ".join((*known_texts, filler, *(entry for _, entry in entries)))
        self._speller = Speller(Counter(split_words(known)))
        self._known_stems = set(map(stem, self._speller.words))
        self._mend = lru_cache(maxsize=MENDS_REMEMBERED)(self._speller.mend)

    def knows(self, text: str) -> bool:
        return all(stem(word) in self._known_stems for word in split_words(text))

    def mend(self, text: str) -> list[str]:
        """The words, as they were likeliest meant."""
        return [
            word if stem(word) in self._known_stems else self._mend(word)
            for word in split_words(text)
        ]

    def read(self, text: str) -> Reading:
        stems = [stem(word) for word in self.mend(text)]
        terms = [
            Term(" ".join(phrase), tuple(self._meanings.get(phrase, ())), self._kinds.get(phrase))
            for phrase in self._phrases.split(stems)
            if phrase not in self._filler
        ]
        return Reading(stems, terms)

    def mentions(self, text: str, name: str) -> bool:
        """Whether the text has the name, however it is spaced, or a phrase that is known as it."""
        known_as = any(name in term.meanings for term in self.read(text).terms)
        return known_as or self.stems_before(text, name) is not None

    def stems_before(self, text: str, name: str) -> str | None:
        """The text up to the name, if it has the name."""
        stems, spelled = " ".join(self.read(text).stems), " ?".join("".join(self.read(name).stems))
        match = re.search(rf"\b{spelled}\b", stems) if spelled else None
        return stems[: match.start()] if match else None

    def finish(self, typed: str) -> str:
        """Completes a half-typed last word with the commonest word that starts that way."""
        *words, last = split_words(typed) or [""]
        if last not in self._speller.words:
            last = next((word for word in self._speller.words if word.startswith(last)), last)
        return " ".join((*words, last))


def _phrases(entry: str) -> list[Phrase]:
    return [tuple(map(stem, split_words(phrase))) for phrase in re.split("[,/]", entry)]
