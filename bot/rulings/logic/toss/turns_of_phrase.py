"""Finds the turns of phrase in rules_text/tosses in a question.

Each class of words is given one character, so that a question becomes a short string and a pattern
an ordinary regular expression.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from bot.rulings.logic.books import read_toml
from bot.rulings.logic.glossary import Language, PhraseBook, split_words, stem

_PUNCTUATION = re.compile(r"[,.;:!?()—–…\n]+| - ")
_CONTRACTED = re.compile(r"(?<=\w)['’](s|d|ll|re)\b")  # or "she'd" would be a shed
_ASKED_LAST = re.compile(r"(?<=[,.;] )(?=\w+( or \w+)?\?+\s*$)")  # the "sink?" of "…, sink?"
_NAME = re.compile(r"[a-z]+(?:-[a-z]+)*")
_NAMED = "@"  # marks a word that can only be a name
_AUXILIARIES = ("was", "is", "had", "just", "didnt", "almost", "nearly", "never")
_FIRST_LETTER = 0x100  # past every character that means something in a regular expression
_UNLISTED = ("stop", "unknown", "name", "home", "away")


class Sign(NamedTuple):
    """The events that a phrase tells."""

    means: tuple[str, ...]
    denied: tuple[str, ...]  # after "not" or "almost"
    forestalled: tuple[str, ...]  # after "caught it before"


def vocabulary() -> Iterable[str]:
    return read_toml("tosses", "words.toml").values()


class Signs:
    def __init__(self, language: Language) -> None:
        self._language = language
        words, grammar = read_toml("tosses", "words.toml"), read_toml("tosses", "signs.toml")
        listed = [("name", language.names), *words.items()]
        self._classes = {
            roots(phrase): name for name, entry in listed for phrase in entry.split(",")
        }
        self.recounted = re.compile(grammar["recounted"], re.VERBOSE)
        self.stated = re.compile(grammar["stated"])
        self._correction = re.compile(grammar["correction"], re.VERBOSE | re.IGNORECASE)
        self._phrases = PhraseBook(self._classes)
        self._letters = {
            name: chr(code) for code, name in enumerate((*words, *_UNLISTED), _FIRST_LETTER)
        }
        self._names = {letter: name for name, letter in self._letters.items()}
        self._parts: Mapping[str, str] = grammar["parts"]
        self._viewpoints, self._roles = map(self._cues, (grammar["viewpoint"], grammar["roles"]))
        self._patterns = [
            (
                re.compile(self._expand(line)).match,
                Sign(*(tuple(fields.get(field, "").split()) for field in Sign._fields)),
            )
            for fields in grammar["sign"]
            for line in fields["patterns"].splitlines()
        ]
        self._verbs = frozenset(self._parts["acts"].split("|"))
        self.light = frozenset(self._parts["light"].split("|"))

    def classes(self, question: str) -> list[str]:
        """The class of each word or phrase, without the filler."""
        phrases: list[tuple[str, ...]] = []
        spelled_out = _ASKED_LAST.sub("is that ", _CONTRACTED.sub("", question))
        marked = self._correction.sub(" erratum ", spelled_out)
        for clause in _PUNCTUATION.split(marked):
            spaced = ["and", *clause.split(), ""]
            around = zip(spaced, spaced[1:], spaced[2:], strict=False)
            words = [root for three in around for root in self._roots(*three)]
            phrases += [*self._phrases.split(words), ()]
        told = [(phrase, self._class_of(phrase)) for phrase in phrases]
        return list(_knowing_the_thrower([pair for pair in told if pair[1] != "filler"]))

    def find(self, classes: Iterable[str]) -> Iterator[tuple[str, Sign | None]]:
        """Each sign with the class of its first word, and each word that is part of none."""
        text = self._from_viewpoint("".join(self._letters[name] for name in classes))
        start = 0
        while start < len(text):
            end, longest = start, None
            for match_at, sign in self._patterns:
                if (match := match_at(text, start)) and match.end() > end:
                    end, longest = match.end(), sign
            yield self._names[text[start]], longest
            start = max(end, start + 1)

    def roles_of_teller(self, question: str) -> set[str]:
        text = "".join(self._letters[name] for name in self.classes(question))
        return {role for role, cue in self._roles.items() if cue.search(text)}

    def _class_of(self, phrase: tuple[str, ...]) -> str:
        if not phrase:
            return "stop"
        return "name" if phrase[0].startswith(_NAMED) else self._classes.get(phrase, "unknown")

    def _roots(self, before: str, word: str, after: str) -> list[str]:
        """A strange word in a subject's place is a name, though mending makes "brody" a body."""
        acts = after in _AUXILIARIES or self._classes.get(roots(after)) in self._verbs
        is_subject = acts and before in ("and", "but", "then", "erratum")
        is_will = word.lower() == "will" and (is_subject or (word == "Will" and before != "and"))
        if is_will or ((is_subject or word.istitle()) and not self._language.knows(word)):
            return [_NAMED + word.lower()]
        return [_root(part) for part in self._language.mend(word)]

    def _from_viewpoint(self, text: str) -> str:
        """Settles whose "my half" and "their half" are, if the teller shows their team."""
        match [side for side, cue in self._viewpoints.items() if cue.search(text)]:
            case ["thrower"]:
                meant = {"my": "home", "his mate": "their mate"}
            case ["defender"]:
                meant = {"my": "defenders", "their": "away"}
            case _:
                meant = {}
        for said, name in (meant | {"name": "he"}).items():
            text = text.replace(self._expand(said), self._expand(name))
        return text

    def _cues(self, table: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
        return {
            name: re.compile("|".join(map(self._expand, lines.splitlines())))
            for name, lines in table.items()
        }

    def _expand(self, pattern: str) -> str:
        def letters(match: re.Match[str]) -> str:
            name = match[0]
            if name in self._parts:
                return f"(?:{self._expand(self._parts[name])})"
            return self._letters[name]

        return _NAME.sub(letters, pattern).replace(" ", "")


def _knowing_the_thrower(told: list[tuple[tuple[str, ...], str]]) -> Iterator[str]:
    """Once Bo has thrown, "Bo's cup" is his own cup."""
    thrower = None
    for (phrase, name), (_, following) in pairwise([*told, ((), "stop")]):
        throws = name == "name" and following in ("toss", "sink")
        yield "own" if phrase == thrower and not throws else name
        thrower = phrase if throws else thrower


def roots(phrase: str) -> tuple[str, ...]:
    return tuple(map(_root, split_words(phrase)))


def _root(word: str) -> str:
    # The stemmer would make "nearly" and "near" one word, and "died" and "die".
    return word if word.endswith("ly") or word == "died" else stem(word)
