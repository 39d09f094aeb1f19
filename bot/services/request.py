"""Who is asking, from where and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Request:
    guild_id: int
    channel_id: int
    parent_id: int | None  # the channel, if this comes from a thread
    user_id: int
    user_name: str
    event_id: int
    at: datetime
    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()
    # The names of members who are mentioned, and the answers so far to "did you mean".
    members: Mapping[int, str] = field(default_factory=dict)
    meant: Mapping[str, int | None] = field(default_factory=dict)

    @property
    def room_id(self) -> int:
        """The channel whose tables share a queue."""
        return self.parent_id or self.channel_id
