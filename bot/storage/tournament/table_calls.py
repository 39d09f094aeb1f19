"""The matches that are called to a tournament's tables, and the threads that are its tables."""

from datetime import datetime
from typing import NamedTuple

from bot.storage.connection import Tx, moment
from bot.storage.tournament.tournaments import Tournament


class MatchCall(NamedTuple):
    id: int
    table: int  # from 1
    number: int
    seeds: tuple[int, int]
    at: datetime
    over: bool
    channel_id: int | None  # None until its players have been told
    message_id: int | None  # of its card, while one is up
    card_game: int | None  # which game of the series that card starts


async def of_tournament(tx: Tx, tournament_id: int) -> list[MatchCall]:
    rows = await tx.all(
        "SELECT id, table_number, number, seed_a, seed_b, at, over, channel_id, message_id,"
        " card_game FROM calls WHERE tournament_id = ? ORDER BY table_number, id",
        tournament_id,
    )
    return [
        MatchCall(id_, table, number, (a, b), moment(at), bool(over), channel, message, game)
        for id_, table, number, a, b, at, over, channel, message, game in rows
    ]


async def add(
    tx: Tx, t: Tournament, table: int, number: int, seeds: tuple[int, int], at: datetime
) -> None:
    await tx.insert_row(
        "calls",
        guild_id=t.guild_id,
        tournament_id=t.id,
        table_number=table,
        number=number,
        seed_a=seeds[0],
        seed_b=seeds[1],
        at=at.timestamp(),
    )


async def end(tx: Tx, call_id: int) -> None:
    await tx.write("UPDATE calls SET over = 1 WHERE id = ?", call_id)
    await tx.write("DELETE FROM calls WHERE id = ? AND message_id IS NULL", call_id)


async def set_card(tx: Tx, guild_id: int, call: MatchCall) -> None:
    await tx.write(
        "UPDATE calls SET channel_id = ?, message_id = ?, card_game = ?"
        " WHERE guild_id = ? AND id = ?",
        call.channel_id,
        call.message_id,
        call.card_game,
        guild_id,
        call.id,
    )


async def clear_card(tx: Tx, guild_id: int, call_id: int) -> None:
    await tx.write(
        "UPDATE calls SET message_id = NULL WHERE guild_id = ? AND id = ?", guild_id, call_id
    )
    await tx.write("DELETE FROM calls WHERE id = ? AND over AND message_id IS NULL", call_id)


async def threads(tx: Tx, tournament_id: int) -> dict[int, int]:
    """By table number."""
    rows = await tx.all(
        "SELECT table_number, thread_id FROM table_threads WHERE tournament_id = ?", tournament_id
    )
    return {row[0]: row[1] for row in rows}


async def set_thread(tx: Tx, t: Tournament, table: int, thread_id: int) -> None:
    await tx.write(
        "INSERT OR REPLACE INTO table_threads VALUES (?, ?, ?, ?)",
        t.id,
        table,
        t.guild_id,
        thread_id,
    )


async def tournament_of_thread(tx: Tx, guild_id: int, thread_id: int) -> int | None:
    row = await tx.one(
        "SELECT tournament_id FROM table_threads WHERE guild_id = ? AND thread_id = ?",
        guild_id,
        thread_id,
    )
    return row[0] if row else None
