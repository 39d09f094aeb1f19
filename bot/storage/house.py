"""House rules, by server and scope. A scope is a channel, a thread or the whole server."""

from bot.game.rules import Setting
from bot.storage.connection import Tx

SERVER = 0


async def house_rules(tx: Tx) -> dict[tuple[int, int], list[Setting]]:
    scopes: dict[tuple[int, int], list[Setting]] = {}
    for guild_id, scope_id, *setting in await tx.all(
        "SELECT guild_id, scope_id, rule, value, under FROM house_rules"
    ):
        scopes.setdefault((guild_id, scope_id), []).append(Setting(*setting))
    return scopes


async def set_house_rules(tx: Tx, guild_id: int, scope_id: int, settings: list[Setting]) -> None:
    await tx.write(
        "DELETE FROM house_rules WHERE guild_id = ? AND scope_id = ?", guild_id, scope_id
    )
    await tx.write_many(
        "INSERT INTO house_rules VALUES (?, ?, ?, ?, ?)",
        [(guild_id, scope_id, *setting) for setting in settings],
    )


async def tables(tx: Tx, guild_id: int) -> list[tuple[int, int | None]]:
    """Each scope that has rules of its own, with its channel if it is a thread that has played."""
    rows = await tx.all(
        "SELECT DISTINCT scope_id, (SELECT parent_id FROM games WHERE channel_id = scope_id)"
        " FROM house_rules WHERE guild_id = ?",
        guild_id,
    )
    return [(scope_id, parent_id) for scope_id, parent_id in rows]
