"""Who has next, by channel."""

from datetime import datetime

from bot.night.queue import Place, Queue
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
