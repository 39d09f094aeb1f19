"""What "undo" can take back."""

from datetime import datetime

from bot.storage.connection import Tx


async def last_typed(
    tx: Tx, guild_id: int, channel_id: int, since: datetime
) -> tuple[int, int] | None:
    """The first and the last version that were entered together, most lately, in that channel."""
    row = await tx.one(
        "SELECT min(r.id), max(r.id), max(source = 'played') FROM games g"
        " JOIN results r ON r.game_id = g.id"
        " WHERE g.guild_id = ? AND channel_id = ? AND at >= ? AND current = 1"
        " AND change = 'recorded' GROUP BY at ORDER BY at DESC LIMIT 1",
        guild_id,
        channel_id,
        since.timestamp(),
    )
    return (row[0], row[1]) if row and not row[2] else None
