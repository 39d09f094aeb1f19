"""Short-lived records: lobbies, commands that wait for an answer, and handled events."""

import json
import sqlite3
from datetime import datetime
from typing import Any

from bot.storage.connection import Tx


async def claim_event(tx: Tx, guild_id: int, event_id: int, at: datetime) -> bool:
    """False if this event has been handled before."""
    try:
        await tx.write("INSERT INTO events VALUES (?, ?, ?)", event_id, guild_id, at.timestamp())
    except sqlite3.IntegrityError:
        return False
    return True


async def add(
    tx: Tx, guild_id: int, kind: str, user_id: int | None, payload: object, at: datetime
) -> int:
    text = json.dumps(payload)
    return await tx.insert_row(
        "drafts", guild_id=guild_id, kind=kind, user_id=user_id, payload=text, at=at.timestamp()
    )


async def get(tx: Tx, guild_id: int, kind: str, draft_id: int, user_id: int | None = None) -> Any:
    sql = "SELECT payload FROM drafts WHERE id = ? AND guild_id = ? AND kind = ? AND user_id IS ?"
    row = await tx.one(sql, draft_id, guild_id, kind, user_id)
    return json.loads(row[0]) if row else None


async def save(tx: Tx, draft_id: int, payload: object) -> None:
    await tx.write("UPDATE drafts SET payload = ? WHERE id = ?", json.dumps(payload), draft_id)


async def remove(tx: Tx, draft_id: int) -> None:
    await tx.write("DELETE FROM drafts WHERE id = ?", draft_id)


async def remove_older(tx: Tx, cutoff: datetime) -> None:
    await tx.write("DELETE FROM drafts WHERE at < ?", cutoff.timestamp())
    await tx.write("DELETE FROM events WHERE at < ?", cutoff.timestamp())
