"""The result of a search, in plain values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MAX_IDS = 3


@dataclass(frozen=True, slots=True)
class HouseRuling:
    id: int
    question: str
    answer: str


class Reply(NamedTuple):
    """Something for the asker to choose, by asking the same question again with these replies."""

    label: str
    replies: tuple[str, ...]


class Query(NamedTuple):
    """A referee's question back."""

    text: str
    options: tuple[Reply, ...]


class Gist(NamedTuple):
    """What a question asks of one passage."""

    play: str | None = None  # none if it is about the rule and not about something that happened
    opening: str | None = None  # a sentence to begin the call with
    happened: bool = False  # it tells of a real toss


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["answer", "unsure", "silent"]
    ids: tuple[str, ...] = ()  # best first; none when silent
    note: str | None = None  # why there is no answer
    gists: Mapping[str, Gist] = field(default_factory=dict)  # by id; none for a rule's number
    listed: bool = False  # the question named several rules, and all of them are the answer
    understood: str | None = None  # the toss as it was read
    query: Query | None = None  # only when unsure
    mends: tuple[Reply, ...] = ()  # other tosses that it may have been, the likeliest first
    toss: frozenset[str] = frozenset()  # a value for each fact
    unsettled: bool = False  # when silent: it is about the game, but the books leave it open
    custom: str | None = None  # what other rule sets do: the answer if silent, else a runner-up
    beside: str | None = None  # a custom on the part of a sure answer that the books leave open

    @property
    def first(self) -> str | None:
        """What to show, if there is one thing."""
        return self.custom if self.verdict == "silent" else next(iter(self.sure_of), None)

    @property
    def sure_of(self) -> tuple[str, ...]:
        """The ids that make up the answer. The rest are runners-up."""
        if self.verdict != "answer":
            return ()
        return self.ids if self.listed else self.ids[:1]


def best_ids(first: Iterable[str], then: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *then)))[:MAX_IDS]
