"""What "undo" and "fix that" are about."""

from datetime import datetime

from bot.storage.connection import Tx, team_from


async def last_typed(
    tx: Tx, guild_id: int, channel_id: int, since: datetime
) -> tuple[int, int] | None:
    """The first and the last version that were entered together, most lately, in that channel."""
    row = await tx.one(
        "SELECT min(r.id), max(r.id), max(source = 'played' AND change = 'recorded') FROM games g"
        " JOIN results r ON r.game_id = g.id"
        " WHERE g.guild_id = ? AND channel_id = ? AND at >= ? AND current = 1"
        " AND (void = 0 OR change = 'disputed') GROUP BY at ORDER BY at DESC LIMIT 1",
        guild_id,
        channel_id,
        since.timestamp(),
    )
    return (row[0], row[1]) if row and not row[2] else None


async def last_finished(tx: Tx, guild_id: int, channel_id: int, since: datetime) -> list[int]:
    """That channel's games, with the result that was most lately entered or changed first."""
    rows = await tx.all(
        "SELECT g.id FROM games g JOIN results r ON r.game_id = g.id WHERE g.guild_id = ?"
        " AND channel_id = ? AND at >= ? AND current = 1 AND void = 0 ORDER BY r.id DESC LIMIT 30",
        guild_id,
        channel_id,
        since.timestamp(),
    )
    return [row[0] for row in rows]


async def last_queued(
    tx: Tx, room_id: int, added_by: list[int], since: datetime
) -> tuple[int, ...]:
    """The players at the back of the queue, if one of `added_by` has just put them there."""
    row = await tx.one(
        "SELECT p1, p2, added_by, touched FROM queue WHERE channel_id = ?"
        " ORDER BY position DESC LIMIT 1",
        room_id,
    )
    is_theirs = row and row[2] in added_by and row[3] > since.timestamp()
    return team_from(row[0], row[1]) if row and is_theirs else ()
