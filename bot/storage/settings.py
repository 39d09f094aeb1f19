"""What a server has set: a time zone and a role."""

from bot.storage.connection import Tx


async def commissioner_role(tx: Tx, guild_id: int) -> int | None:
    row = await tx.one("SELECT commissioner_role FROM guilds WHERE guild_id = ?", guild_id)
    return row[0] if row else None


async def set_commissioner_role(tx: Tx, guild_id: int, role_id: int | None) -> None:
    await tx.write("UPDATE guilds SET commissioner_role = ? WHERE guild_id = ?", role_id, guild_id)


async def time_zones(tx: Tx) -> dict[int, str]:
    rows = await tx.all("SELECT guild_id, time_zone FROM guilds WHERE time_zone IS NOT NULL")
    return {row[0]: row[1] for row in rows}


async def set_time_zone(tx: Tx, guild_id: int, name: str) -> None:
    await tx.write("UPDATE guilds SET time_zone = ? WHERE guild_id = ?", name, guild_id)
