"""Numbered migrations. Each script holds its own transaction and version bump."""

import sqlite3
from importlib.resources import files

import aiosqlite

from bot.storage.errors import DAMAGED, StorageError, explained

APPLICATION_ID = int.from_bytes(b"BDIE", "big")


def scripts() -> list[str]:
    folder = files("bot.storage") / "migrations"
    found = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in found]


async def checked_version(connection: aiosqlite.Connection) -> int:
    """The file's version, once it is known to be ours and not from a later release."""
    ((owner, version, tables),) = await connection.execute_fetchall(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if tables and owner != APPLICATION_ID:
        raise StorageError(DAMAGED)
    if version > len(scripts()):
        raise StorageError(
            f"The database is from a newer release of the bot (format {version}; this release "
            f"reads up to {len(scripts())}). It was left as it is. Upgrade the bot, or restore "
            "a backup."
        )
    return int(version)


async def check_intact(connection: aiosqlite.Connection) -> None:
    ((verdict,),) = await connection.execute_fetchall("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise StorageError(DAMAGED)


async def upgrade(connection: aiosqlite.Connection, version: int) -> None:
    """A script that fails is rolled back when the caller closes the connection."""
    for number, script in enumerate(scripts()[version:], start=version + 1):
        try:
            with explained():
                await connection.executescript(script)
        except sqlite3.Error as error:
            raise StorageError(
                f"The database couldn't be upgraded to format {number} ({error}), and that step "
                "was undone. Go back to the previous release and the backup made just now, and "
                "report this."
            ) from error
