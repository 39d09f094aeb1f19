"""Who is asking, from where and when, and what they have answered so far."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.common.errors import Refusal
from bot.core.names import Member


class AreYouSure(Refusal):
    """Allowed, but more often a slip than meant. `yes` is the word that goes ahead."""

    def __init__(self, question: str, yes: str) -> None:
        super().__init__(question)
        self.yes = yes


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
    meant: Mapping[str, int | Member | None] = field(default_factory=dict)  # by a name's key
    # Digests of the questions that they have said yes to, and of those that this try has met.
    confirmed: frozenset[str] = frozenset()
    asked: set[str] = field(default_factory=set)
    written: datetime | None = None  # when an edited message was first sent

    def check_sure(self, question: str, *about: object, yes: str = "Yes") -> None:
        """A yes holds only while the question reads the same and `about` is the same. So give as
        `about` whatever the answer depends on that the question doesn't spell out."""
        digest = hashlib.sha256(repr((question, about)).encode()).hexdigest()[:16]
        self.asked.add(digest)
        if digest not in self.confirmed:
            raise AreYouSure(question, yes)

    def check_answers_still_apply(self) -> None:
        """A yes to a question that no longer comes up was given about something else."""
        if self.confirmed - self.asked:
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
