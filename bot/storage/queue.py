"""Each room's queue, its recent games and its cards. A room is a channel with its threads."""

from datetime import datetime
from typing import NamedTuple

from bot.queue.logic import PlaceInLine, Queue
from bot.storage.connection import Tx, moment, team_columns, team_from
from bot.storage.games import Status

_MOST_RECENT = 300


class RecentGame(NamedTuple):
    id: int
    channel_id: int
    status: Status
    at: datetime  # when it ended, or began if it has no result
    on_board: bool
    is_match: bool


async def all_queues(tx: Tx) -> dict[int, Queue]:
    queues: dict[int, Queue] = {}
    for channel_id, p1, p2, added_by, called_for, touched in await tx.all(
        "SELECT channel_id, p1, p2, added_by, called_for, touched FROM queue ORDER BY position"
    ):
        earlier = queues[channel_id].places if channel_id in queues else ()
        place = PlaceInLine(team_from(p1, p2), added_by, called_for)
        queues[channel_id] = Queue((*earlier, place), moment(touched))
    return queues


async def save(
    tx: Tx, guild_id: int, channel_id: int, places: tuple[PlaceInLine, ...], touched: datetime
) -> None:
    await tx.write("DELETE FROM queue WHERE channel_id = ?", channel_id)
    await tx.write_many(
        "INSERT INTO queue VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (guild_id, channel_id, position, *team_columns(players), *rest, touched.timestamp())
            for position, (players, *rest) in enumerate(places)
        ],
    )


async def remove_older(tx: Tx, cutoff: datetime) -> None:
    await tx.write("DELETE FROM queue WHERE touched <= ?", cutoff.timestamp())
    await tx.write("DELETE FROM places_taken WHERE at <= ?", cutoff.timestamp())


async def add_taken(
    tx: Tx, guild_id: int, game_id: int, places: tuple[PlaceInLine, ...], at: datetime
) -> None:
    await tx.write_many(
        "INSERT INTO places_taken VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        [(game_id, guild_id, *team_columns(p.players), p.added_by, at.timestamp()) for p in places],
    )


async def taken_by(tx: Tx, game_id: int, since: datetime) -> tuple[PlaceInLine, ...]:
    rows = await tx.all(
        "SELECT p1, p2, added_by FROM places_taken WHERE game_id = ? AND at > ?"
        " GROUP BY p1, p2 ORDER BY min(id)",
        game_id,
        since.timestamp(),
    )
    return tuple(PlaceInLine(team_from(p1, p2), added_by) for p1, p2, added_by in rows)


async def rooms(tx: Tx, guild_id: int) -> list[int]:
    """Those where anyone is waiting."""
    rows = await tx.all("SELECT DISTINCT channel_id FROM queue WHERE guild_id = ?", guild_id)
    return [row[0] for row in rows]


async def recent_games(tx: Tx, guild_id: int, room_id: int, since: datetime) -> list[RecentGame]:
    """Those that were played at its tables: the live ones, and then the newest first."""
    rows = await tx.all(
        "SELECT g.id, channel_id, status, coalesce(ended, started) AS last,"
        " tracking IS NOT NULL AS on_board, g.id IN (SELECT game_id FROM matches) AS is_match"
        " FROM games g LEFT JOIN results r ON r.game_id = g.id AND current = 1"
        " WHERE coalesce(parent_id, channel_id) = ? AND channel_id IS NOT NULL AND started > ?"
        " AND +g.guild_id = ? AND (on_board OR (status = 'finished' AND NOT is_match))"
        " ORDER BY status = 'live' DESC, last DESC, g.id DESC LIMIT ?",
        room_id,
        since.timestamp(),
        guild_id,
        _MOST_RECENT,
    )
    return [
        RecentGame(id_, channel_id, status, moment(at), bool(on_board), bool(is_match))
        for id_, channel_id, status, at, on_board, is_match in rows
    ]


async def cards(tx: Tx, guild_id: int, room_id: int, kind: str) -> dict[int, int]:
    """Message ids, by channel."""
    rows = await tx.all(
        "SELECT channel_id, message_id FROM cards WHERE guild_id = ? AND room_id = ? AND kind = ?",
        guild_id,
        room_id,
        kind,
    )
    return {row[0]: row[1] for row in rows}


async def set_card(
    tx: Tx, guild_id: int, room_id: int, channel_id: int, kind: str, message_id: int | None
) -> None:
    key = (guild_id, channel_id, kind, room_id)
    await tx.write(
        "DELETE FROM cards WHERE guild_id = ? AND channel_id = ? AND kind = ? AND room_id = ?", *key
    )
    if message_id is not None:
        await tx.write("INSERT INTO cards VALUES (?, ?, ?, ?, ?)", *key, message_id)
