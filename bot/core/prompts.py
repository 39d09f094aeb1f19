"""What a player can do now, and what came of doing it. There is no Discord and no HTML here, and
nothing is escaped: each front end only lays these out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from bot.common.errors import Refusal

Argument = str | int | None
_Value = TypeVar("_Value")


def action_id(action: str, *arguments: Argument) -> str:
    """An action with its arguments, as one text that a button can hold: "undo:12:40". Only the last
    argument may contain a colon."""
    texts = ["" if a is None else a if isinstance(a, str) else str(int(a)) for a in arguments]
    return ":".join([action, *texts])


def joined(players: Iterable[int]) -> str:
    """Players as an argument, for a parameter annotated `tuple[int, ...]`."""
    return ",".join(map(str, players))


class Tone(Enum):
    PLAIN = auto()
    GO = auto()  # the natural next step
    DANGER = auto()
    BLUE = auto()  # the first team's
    RED = auto()  # the second team's


TEAM_TONES = (Tone.BLUE, Tone.RED)


class Prominence(Enum):
    MAIN = auto()  # what the screen is for
    SIDE = auto()
    FOOT = auto()  # always at hand, like Undo


class Choice(NamedTuple):
    label: str
    does: str  # from `action_id`
    tone: Tone = Tone.PLAIN
    prominence: Prominence = Prominence.MAIN
    group: int = 0  # neighbours of one prominence and group belong together, like a team's
    hint: str = ""  # for a front end that has room to explain the label
    listed_under: str = ""  # heads a long list of choices, which a front end may fold away


@dataclass(frozen=True, slots=True)
class Prompt:
    """Words and choices. As an action's outcome, it is for the asker's eyes only."""

    text: str
    choices: Sequence[Choice] = ()


@dataclass(frozen=True, slots=True)
class Form:
    """Asks for one line of text, which reaches the action as `text`."""

    title: str
    label: str
    example: str
    does: str
    limit: int = 100
    filled: str = ""  # what the box holds to begin with


@dataclass(frozen=True)
class Done:
    """A feature subclasses this where a front end has more to show than the note."""

    note: str
    choices: Sequence[Choice] = field(default=(), kw_only=True)  # like Undo; none need be taken


Outcome = Prompt | Form | Done


class Question(Refusal):
    """Nothing was done, and each of these choices is another action that would settle it."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.text)
        self.prompt = prompt


class Option(NamedTuple, Generic[_Value]):
    """One answer to `Request.choose`."""

    label: str
    value: _Value
    tone: Tone = Tone.GO


class Doubt(Refusal):
    """Nothing was done. To go on, make the same request again with an option's value among its
    `answers`."""

    def __init__(self, question: str, options: Sequence[Option[str]], decline: str | None) -> None:
        super().__init__(question)
        self.options, self.decline = options, decline
