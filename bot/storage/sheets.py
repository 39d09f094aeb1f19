"""Imports: staged in batches, published or undone by one row."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.game.result import Result
from bot.storage import results
from bot.storage.connection import Row, Tx, moment, seat_columns


class Import(NamedTuple):
    id: int
    games: int
    at: datetime


class ImportedGame(NamedTuple):
    import_id: int
    written: str | None  # its date as the sheet gave it, if that was kept
    corrected: bool  # its result, as it stands, is a later sheet's


async def begin(tx: Tx, guild_id: int, games: int, actor: int | None, at: datetime) -> Import:
    await tx.write("INSERT OR IGNORE INTO guilds (guild_id) VALUES (?)", guild_id)
    id_ = await tx.insert(
        "INSERT INTO imports (guild_id, state, games, actor, at) VALUES (?, 'staged', ?, ?, ?)",
        guild_id,
        games,
        actor,
        at.timestamp(),
    )
    return Import(id_, games, at)


async def add_guests(tx: Tx, guild_id: int, import_id: int, names: list[str]) -> dict[str, int]:
    """Gives their ids."""
    await tx.write_many(
        "INSERT INTO players (guild_id, name, import_id) VALUES (?, ?, ?)",
        [(guild_id, name, import_id) for name in names],
    )
    rows = await tx.all(
        "SELECT name, id FROM players WHERE guild_id = ? AND import_id = ?", guild_id, import_id
    )
    return {row[0]: row[1] for row in rows}


async def stage(
    tx: Tx, guild_id: int, batch: Import, actor: int | None, games: list[tuple[Result, str]]
) -> None:
    row = await tx.one("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
    rows, versions = [], []
    for id_, (result, written) in enumerate(games, start=(row[0] if row else 0) + 1):
        seats, numbered = seat_columns(result.teams), replace(result, game_id=id_)
        rows.append((id_, guild_id, result.ended.timestamp(), *seats, batch.id, written))
        versions.append(results.Version(0, numbered, "recorded", False, actor, batch.at))
    await tx.write_many(
        "INSERT INTO games (id, guild_id, status, started, a1, a2, b1, b2, import_id, written)"
        " VALUES (?, ?, 'finished', ?, ?, ?, ?, ?, ?, ?)",
        rows,
    )
    await results.add(tx, guild_id, versions)


async def publish(tx: Tx, import_id: int) -> None:
    await tx.write("UPDATE imports SET state = 'published' WHERE id = ?", import_id)


async def correct(tx: Tx, guild_id: int, batch: Import, actor: int | None, fixed: Result) -> None:
    await results.retire(tx, fixed.game_id)
    await results.add(tx, guild_id, [results.Version(0, fixed, "fixed", False, actor, batch.at)])
    await tx.write(
        "UPDATE results SET corrected_in = ? WHERE game_id = ? AND current", batch.id, fixed.game_id
    )


async def corrected_on_cards(tx: Tx, guild_id: int, import_id: int) -> list[int]:
    """The games that it has corrected and that a message shows."""
    rows = await tx.all(
        "SELECT game_id FROM results WHERE guild_id = ?1 AND corrected_in = ?2"
        " AND game_id IN (SELECT game_id FROM result_cards WHERE guild_id = ?1)",
        guild_id,
        import_id,
    )
    return [row[0] for row in rows]


async def undo(tx: Tx, guild_id: int, import_id: int) -> None:
    """Hides its games, and takes back its corrections. One that has been replaced since goes too,
    or undoing its replacement would bring it back."""
    await tx.write("UPDATE imports SET state = 'undone' WHERE id = ?", import_id)
    corrected = await tx.write(
        "DELETE FROM results WHERE guild_id = ? AND corrected_in = ? RETURNING game_id",
        guild_id,
        import_id,
    )
    await tx.write_many(
        "UPDATE results SET current = 1 WHERE id = (SELECT max(id) FROM results WHERE game_id = ?)",
        corrected,
    )


async def published(tx: Tx, guild_id: int) -> list[Import]:
    rows = await tx.all(
        "SELECT id, games, at FROM imports WHERE guild_id = ? AND state = 'published' ORDER BY id",
        guild_id,
    )
    return [Import(id_, games, moment(at)) for id_, games, at in rows]


async def imported_games(tx: Tx, guild_id: int) -> dict[int, ImportedGame]:
    """By game id, oldest first."""
    rows = await tx.all(
        "SELECT id, import_id, written, id IN"
        " (SELECT game_id FROM results WHERE guild_id = ?1 AND current AND corrected_in)"
        " FROM visible_games WHERE guild_id = ?1 AND import_id IS NOT NULL ORDER BY id",
        guild_id,
    )
    return {row[0]: ImportedGame(row[1], row[2], bool(row[3])) for row in rows}


async def renamed_players(tx: Tx, guild_id: int) -> set[int]:
    """Those whom an old sheet may know by another name."""
    rows = await tx.all("SELECT id FROM players WHERE guild_id = ? AND renamed", guild_id)
    return {row[0] for row in rows}


async def channels_with_boards(tx: Tx, guild_id: int) -> list[int]:
    rows = await tx.all(
        "SELECT DISTINCT channel_id FROM games WHERE guild_id = ? AND tracking IS NOT NULL",
        guild_id,
    )
    return [row[0] for row in rows]


async def leftover(tx: Tx) -> Row | None:
    """The server and id of an import that was undone or cut short."""
    return await tx.one("SELECT guild_id, id FROM imports WHERE state != 'published'")


async def delete(tx: Tx, guild_id: int, import_id: int) -> None:
    """Once its games are gone. Its guests go too, and any that it kept from an import that is gone
    already, except those who have since joined in."""
    (at,) = await tx.write("DELETE FROM imports WHERE id = ? RETURNING at", import_id)
    references = {
        "games": ("a1", "a2", "b1", "b2"),
        "results": ("a1", "a2", "b1", "b2"),
        "queue": ("p1", "p2"),
        "entrants": ("p1", "p2"),
        "merges": ("player", "merged_into"),
    }
    used = " UNION ".join(
        f"SELECT {column} FROM {table} WHERE guild_id = ?1 AND {column} IS NOT NULL"
        for table, columns in references.items()
        for column in columns
    )
    await tx.write(
        "DELETE FROM players WHERE guild_id = ?1 AND coalesce(seated_at, 0) < ?2"
        " AND import_id IS NOT NULL AND import_id NOT IN (SELECT id FROM imports)"
        f" AND id NOT IN ({used} UNION SELECT player FROM games g JOIN entries ON game_id = g.id"
        "   WHERE g.guild_id = ?1 AND what = 'sub')",
        guild_id,
        *at,
    )
