"""What a table has changed about one play, as data."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.common.errors import Refusal

Values = tuple[str, ...] | range

FINISH = "finish"


class PlayEdit(NamedTuple):
    """Each field is as users type it. One that is None is left to the book."""

    points: int | None = None
    to: str | None = None
    drinkers: str | None = None
    drinks: str | None = None
    can_win: str | None = None
    turn: str | None = None
    name: str | None = None  # stored, with _ for a space, if an added play's id doesn't spell it

    @classmethod
    def parse(cls, typed: Mapping[str, object]) -> "PlayEdit":
        fields: dict[str, Any] = {
            field: _parse_field(field, str(value))
            for field, value in typed.items()
            if value is not None
        }
        return cls(**fields)

    @classmethod
    def from_text(cls, text: str) -> "PlayEdit":
        return cls.parse(dict(part.split("=") for part in text.split()))

    def as_text(self) -> str:
        """As stored: "points=2 can_win=no"."""
        return " ".join(f"{field}={value}" for field, value in self.given().items())

    def given(self) -> dict[str, Any]:
        return {field: value for field, value in self._asdict().items() if value is not None}


NO_EDIT = PlayEdit()

FIELDS: dict[str, Values] = {
    "points": range(10),
    "to": ("throwers", "defenders"),
    "drinkers": ("nobody", "thrower", "throwers", "defender", "defenders"),
    "drinks": (*"123456789", FINISH),
    "can_win": ("yes", "no"),
    "turn": ("passes", "again"),
}

_ALSO_WRITTEN = {"true": "yes", "on": "yes", "false": "no", "off": "no", "bizz": "5", "buzz": "7"}


def describe(values: Values) -> str:
    if isinstance(values, range):
        return f"a whole number from {values[0]} to {values[-1]}"
    return f"{', '.join(values[:-1])} or {values[-1]}"


def _parse_field(field: str, text: str) -> str | int:
    if field == "name":
        return text
    word = text.strip().casefold()
    word = _ALSO_WRITTEN.get(word, word)
    for value in FIELDS[field]:
        if str(value) == word:
            return value
    raise Refusal(f"{field} can't be “{text[:40]}”. It takes {describe(FIELDS[field])}.")
