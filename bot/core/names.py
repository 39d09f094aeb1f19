"""People as a front end hands them over: as typed text, as members, or as players' ids."""

import re
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key, tidy


class Member(NamedTuple):
    user_id: int
    name: str | None = None  # None if the front end didn't need to find out, or couldn't
    handle: str = ""  # the account's unique name

    @property
    def label(self) -> str:
        return f"{self.name} (@{self.handle})"

    def is_called(self, typed: str) -> bool:
        return name_key(typed).removeprefix("@") in (name_key(self.name or ""), self.handle)


class NamedTeam(NamedTuple):
    name: str
    players: tuple[int, ...]


Name = str | Member | int


class Names:
    """What was entered for one or more people, in order, like `Names(ann, " & Big Dave")`."""

    def __init__(self, *parts: Name) -> None:
        self.parts = parts

    @property
    def text(self) -> str:
        """Only the typed parts."""
        return "".join(part for part in self.parts if isinstance(part, str))

    @property
    def one(self) -> Name:
        """All of it as one person's name, whatever separators it holds."""
        parts = [tidy(p) if isinstance(p, str) else p for p in self.parts]
        people = [part for part in parts if part != ""]
        if len(people) != 1:
            raise Refusal("Name just one player.")
        return people[0]

    def split(self, pattern: str) -> list["Names"]:
        """Cut wherever the typed text matches. Pieces that name nobody are left out."""
        pieces: list[list[Name]] = [[]]
        for part in self.parts:
            cuts: list[Name] = [*re.split(pattern, part)] if isinstance(part, str) else [part]
            pieces[-1].append(cuts[0])
            pieces += [[cut] for cut in cuts[1:]]
        return [Names(*piece) for piece in pieces if any(str(part).strip() for part in piece)]


ME = Names("me")
