"""Each closed season's champions."""

import json
from datetime import datetime

from bot.league.logic.champions import Crown
from bot.league.logic.seasons import Season
from bot.storage.connection import Tx, moment


async def crowns(tx: Tx, guild_id: int) -> dict[int, Crown]:
    """By season number. Seasons closed by an early release have none."""
    rows = await tx.all(
        "SELECT season, players, results_digest FROM crowns WHERE guild_id = ?", guild_id
    )
    return {season: Crown(tuple(json.loads(players)), digest) for season, players, digest in rows}


async def add_crown(tx: Tx, guild_id: int, season: int, crown: Crown) -> None:
    await tx.write(
        "INSERT INTO crowns VALUES (?, ?, ?, ?)",
        guild_id,
        season,
        json.dumps(crown.players),
        crown.results_digest,
    )


async def remove_crown(tx: Tx, guild_id: int, season: int) -> None:
    await tx.write("DELETE FROM crowns WHERE guild_id = ? AND season = ?", guild_id, season)


async def seasons(tx: Tx, guild_id: int) -> list[Season]:
    rows = await tx.all(
        "SELECT name, started FROM seasons WHERE guild_id = ? ORDER BY id", guild_id
    )
    return [Season(name, moment(started)) for name, started in rows]


async def add_season(tx: Tx, guild_id: int, name: str, started: datetime) -> None:
    await tx.insert_row("seasons", guild_id=guild_id, name=name, started=started.timestamp())


async def remove_last_season(tx: Tx, guild_id: int) -> None:
    await tx.write(
        "DELETE FROM seasons WHERE id = (SELECT max(id) FROM seasons WHERE guild_id = ?)", guild_id
    )
