"""Who is asking, from where and when, and what they have answered so far."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TypeVar

from bot.common.errors import Refusal
from bot.core.names import Member
from bot.core.prompts import Doubt, Option, Tone

_Value = TypeVar("_Value")
_YES = "y"  # begins the key of a yes


@dataclass(frozen=True, slots=True)
class Request:
    guild_id: int
    channel_id: int
    parent_id: int | None  # the channel, if this comes from a thread
    user_id: int | None  # None for a visitor, who has no Discord account here
    user_name: str
    event_id: int
    at: datetime
    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()
    members: tuple[Member, ...] = ()  # those whom the front end found for the names given
    said: bool = False  # it was read from a sentence, where a new name may be no name at all
    phone: int | None = None  # set for a request from the web page
    in_sight: frozenset[int] | None = None  # the only players whom a web page may be told of
    answers: frozenset[str] = frozenset()  # the keys of the options picked so far
    used_answers: set[str] = field(default_factory=set)  # those whose questions this try has met
    written: datetime | None = None  # when an edited message was first sent

    def choose(
        self,
        question: str,
        options: Sequence[Option[_Value]],
        *about: object,
        decline: str | None = "Cancel",
        kind: str = "",
    ) -> _Value:
        """The value that the asker has picked. If they haven't been asked, raises Doubt.

        An answer holds only while the question reads the same and `about` is the same. So give as
        `about` whatever the answer depends on that the question doesn't spell out."""
        offered = []
        for option in options:
            asked = repr((question, about, option.label, option.value))
            key = kind + hashlib.sha256(asked.encode()).hexdigest()[:16]
            if key in self.answers:
                self.used_answers.add(key)
                return option.value
            offered.append(Option(option.label, key, option.tone))
        raise Doubt(question, offered, decline)

    def check_sure(self, question: str, *about: object, yes: str = "Yes") -> None:
        """For what is allowed, but more often a slip than meant."""
        go_ahead = Option(yes, None, Tone.GO if yes == "Yes" else Tone.DANGER)
        self.choose(question, [go_ahead], *about, decline="No", kind=_YES)

    @property
    def confirmed(self) -> set[str]:
        """The answers that are a yes to `check_sure`."""
        return {key for key in self.answers if key.startswith(_YES)}

    def check_answers_still_apply(self) -> None:
        """A yes to a question that no longer comes up was given about something else."""
        if self.confirmed - self.used_answers:
            raise Refusal("That has changed since I asked, so nothing was done. Ask for it again.")

    @property
    def member(self) -> Member:
        if self.user_id is None:
            raise Refusal("Only a member of the Discord server can do that.")
        return Member(self.user_id, self.user_name)

    @property
    def room_id(self) -> int:
        """The channel whose tables share a queue."""
        return self.parent_id or self.channel_id

    def at_table(self, channel_id: int, parent_id: int | None) -> "Request":
        """The same person and moment, about another channel of the same server."""
        return replace(self, channel_id=channel_id, parent_id=parent_id)

    def in_room(self, channel_id: int) -> "Request":
        """About another table of the same room."""
        return self.at_table(channel_id, None if channel_id == self.room_id else self.room_id)

    def about_room(self, room_id: int) -> "Request":
        return self if room_id == self.room_id else self.at_table(room_id, None)
