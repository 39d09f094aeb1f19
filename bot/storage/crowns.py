"""Each closed season's champions."""

import json

from bot.league.logic.champions import Crown
from bot.storage.connection import Tx


async def of_guild(tx: Tx, guild_id: int) -> dict[int, Crown]:
    """By season number. Seasons closed by an early release have none."""
    rows = await tx.all(
        "SELECT season, players, results_digest FROM crowns WHERE guild_id = ?", guild_id
    )
    return {season: Crown(tuple(json.loads(players)), digest) for season, players, digest in rows}


async def add(tx: Tx, guild_id: int, season: int, crown: Crown) -> None:
    await tx.write(
        "INSERT INTO crowns VALUES (?, ?, ?, ?)",
        guild_id,
        season,
        json.dumps(crown.players),
        crown.results_digest,
    )


async def remove(tx: Tx, guild_id: int, season: int) -> None:
    await tx.write("DELETE FROM crowns WHERE guild_id = ? AND season = ?", guild_id, season)
