"""Deleting what should no longer be kept, and the bot's own notes."""

from pathlib import Path

from bot.storage.backup import forgotten
from bot.storage.connection import Tx


async def guild_ids(tx: Tx) -> list[int]:
    return [row[0] for row in await tx.all("SELECT guild_id FROM guilds ORDER BY guild_id")]


async def game_counts(tx: Tx) -> dict[int, int]:
    """By server, for every server."""
    rows = await tx.all(
        "SELECT guild_id, (SELECT count(*) FROM visible_games g WHERE g.guild_id = guilds.guild_id)"
        " FROM guilds"
    )
    return {row[0]: row[1] for row in rows}


async def delete_guild(tx: Tx, guild_id: int) -> None:
    """Every row names its server, so a table added later is covered too."""
    await tx.write("DELETE FROM games WHERE guild_id = ?", guild_id)  # before their players
    for (table,) in await tx.all(
        "SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c"
        " WHERE m.type = 'table' AND c.name = 'guild_id'"
    ):
        await tx.write(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)


async def marks_not_obeyed(tx: Tx, database: Path) -> dict[str, int]:
    """The database notes each `forgotten` mark that it has obeyed, so a server that has come back
    keeps its new league, while a backup from before the mark loses the old one."""
    return {mark: id_ for mark, id_ in forgotten(database).items() if not await fact(tx, mark)}


async def flush_journal(tx: Tx) -> None:
    """Deleted text lingers in the files until this runs with no export or backup under way."""
    await tx.all("PRAGMA wal_checkpoint(TRUNCATE)")


async def fact(tx: Tx, name: str) -> str | None:
    row = await tx.one("SELECT value FROM facts WHERE name = ?", name)
    return row[0] if row else None


async def set_fact(tx: Tx, name: str, value: str) -> None:
    await tx.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
