"""Who has next, by channel."""

from datetime import datetime

from bot.queue.logic import Place, Queue
from bot.storage.connection import Tx, moment, team_columns, team_from


async def all_queues(tx: Tx) -> dict[int, Queue]:
    queues: dict[int, Queue] = {}
    for channel_id, p1, p2, added_by, called_for, touched in await tx.all(
        "SELECT channel_id, p1, p2, added_by, called_for, touched FROM queue ORDER BY position"
    ):
        earlier = queues[channel_id].places if channel_id in queues else ()
        place = Place(team_from(p1, p2), added_by, called_for)
        queues[channel_id] = Queue((*earlier, place), moment(touched))
    return queues


async def save(
    tx: Tx, guild_id: int, channel_id: int, places: tuple[Place, ...], touched: datetime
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
    tx: Tx, guild_id: int, game_id: int, places: tuple[Place, ...], at: datetime
) -> None:
    await tx.write_many(
        "INSERT INTO places_taken VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        [(game_id, guild_id, *team_columns(p.players), p.added_by, at.timestamp()) for p in places],
    )


async def taken_by(tx: Tx, game_id: int, since: datetime) -> tuple[Place, ...]:
    rows = await tx.all(
        "SELECT p1, p2, added_by FROM places_taken WHERE game_id = ? AND at > ?"
        " GROUP BY p1, p2 ORDER BY min(id)",
        game_id,
        since.timestamp(),
    )
    return tuple(Place(team_from(p1, p2), added_by) for p1, p2, added_by in rows)


async def rooms(tx: Tx, guild_id: int) -> list[int]:
    """Those where anyone is waiting."""
    rows = await tx.all("SELECT DISTINCT channel_id FROM queue WHERE guild_id = ?", guild_id)
    return [row[0] for row in rows]
