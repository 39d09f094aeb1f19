"""Where a server's house rules differ. The rules themselves are among its settings."""

from bot.storage.connection import Tx


async def tables(tx: Tx, guild_id: int) -> list[tuple[int, int | None]]:
    """Each scope that has rules of its own, with its channel if it is a thread that has played."""
    rows = await tx.all(
        "SELECT DISTINCT scope_id, (SELECT parent_id FROM games WHERE channel_id = scope_id)"
        " FROM house_rules WHERE guild_id = ?",
        guild_id,
    )
    return [(scope_id, parent_id) for scope_id, parent_id in rows]
