"""The secret links to a channel's web page, and what they reach."""

import json
from collections.abc import Collection
from dataclasses import astuple, dataclass, field
from datetime import datetime
from typing import NamedTuple

from bot.storage.connection import Tx, marks, moment

_COLUMNS = (
    "secret, guild_id, room_id, channel_id, private_thread, player, commissioner, given, used"
)


@dataclass(frozen=True, slots=True)
class Link:
    secret: str = field(repr=False)
    guild_id: int
    room_id: int
    channel_id: int  # where it was asked for
    private_thread: int | None  # the same, if that was a private thread
    player: int | None  # whom it keeps score as
    commissioner: bool  # whether they were one when it was given
    given: datetime
    used: datetime

    @property
    def can_score(self) -> bool:
        return self.player is not None

    @property
    def home(self) -> int:
        return self.private_thread or self.room_id


class Thread(NamedTuple):
    id: int
    guild_id: int
    room_id: int
    public: bool


async def all_links(tx: Tx) -> list[Link]:
    rows = await tx.all(f"SELECT {_COLUMNS} FROM links")
    return [
        Link(
            secret, guild, room, channel, thread, player, bool(rights), moment(given), moment(used)
        )
        for secret, guild, room, channel, thread, player, rights, given, used in rows
    ]


async def save(tx: Tx, link: Link) -> None:
    values = [*astuple(link)[:-2], link.given.timestamp(), link.used.timestamp()]
    await tx.write(f"INSERT OR REPLACE INTO links ({_COLUMNS}) VALUES ({marks(values)})", *values)


async def remove(tx: Tx, secret: str) -> list[tuple[int, int]]:
    """Gives the channel and the id of each message that still shows it."""
    await tx.write("DELETE FROM links WHERE secret = ?", secret)
    sql = "DELETE FROM link_cards WHERE secret = ? RETURNING channel_id, message_id"
    return [(channel_id, message_id) for channel_id, message_id in await tx.write(sql, secret)]


async def add_card(tx: Tx, link: Link, channel_id: int, message_id: int) -> None:
    sql = "INSERT OR REPLACE INTO link_cards VALUES (?, ?, ?, ?)"
    await tx.write(sql, message_id, link.guild_id, channel_id, link.secret)


async def all_threads(tx: Tx) -> list[Thread]:
    rows = await tx.all("SELECT thread_id, guild_id, room_id, public FROM threads")
    return [Thread(id_, guild, room, bool(public)) for id_, guild, room, public in rows]


async def save_thread(tx: Tx, thread: Thread) -> None:
    await tx.write("INSERT OR REPLACE INTO threads VALUES (?, ?, ?, ?)", *thread)


async def unknown_threads(tx: Tx) -> list[Thread]:
    """Those with a game or a tournament that Discord has yet to be asked about, newest first."""
    rows = await tx.all(
        "SELECT * FROM (SELECT channel_id, guild_id, parent_id FROM games"
        " UNION SELECT channel_id, guild_id, parent_id FROM tournaments"
        " UNION SELECT thread_id, t.guild_id, coalesce(parent_id, channel_id)"
        "  FROM table_threads JOIN tournaments t ON t.id = tournament_id)"
        " WHERE parent_id IS NOT NULL AND channel_id NOT IN (SELECT thread_id FROM threads)"
        " ORDER BY channel_id DESC"
    )
    return [Thread(id_, guild, room, public=False) for id_, guild, room in rows]


async def played_at(tx: Tx, guild_id: int, room_id: int, channels: Collection[int]) -> set[int]:
    """Everyone who has a result at those of a room's tables."""
    rows = await tx.all(
        "SELECT DISTINCT r.a1, r.a2, r.b1, r.b2 FROM games g JOIN results r ON r.game_id = g.id"
        " WHERE coalesce(parent_id, channel_id) = ? AND channel_id IS NOT NULL AND +g.guild_id = ?"
        " AND +channel_id IN (SELECT value FROM json_each(?)) AND current = 1 AND void = 0",
        room_id,
        guild_id,
        json.dumps(list(channels)),
    )
    return {player for row in rows for player in row if player is not None}


async def times_handled(tx: Tx, event_ids: range) -> dict[int, datetime]:
    sql = "SELECT id, at FROM events WHERE id BETWEEN ? AND ?"
    return {id_: moment(at) for id_, at in await tx.all(sql, event_ids[0], event_ids[-1])}
