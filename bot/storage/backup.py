"""Backups, through SQLite's backup API: a copy of the live file could be torn."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.storage.connection import read_only
from bot.storage.errors import StorageError
from bot.storage.migrate import check_intact, checked_version

KEPT_DAILY = 7
MAX_AGE = timedelta(days=30)
_STAMP = "%Y%m%d-%H%M%S"


async def back_up(database: Path, target: Path) -> None:
    """Writes a whole, checked copy as one file, or leaves the target as it was."""
    async with read_only(database) as source:
        await checked_version(source)
        # A damaged file must never push the good backups out.
        await check_intact(source)
        try:
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
                partial = Path(folder) / target.name
                with closing(sqlite3.connect(partial, check_same_thread=False)) as copy:
                    await source.backup(copy)
                    await asyncio.to_thread(copy.execute, "PRAGMA journal_mode = DELETE")
                os.replace(partial, target)  # noqa: PTH105
        except OSError as error:
            raise StorageError(f"Can't write the backup {target}: {error.strerror}.") from error


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


async def back_up_before_upgrade(database: Path, version: int, now: datetime) -> None:
    await back_up(database, _new_name(database, f"format{version}", now))


async def back_up_daily(database: Path, now: datetime) -> None:
    """Makes today's backup unless it exists, then lets the old ones go."""
    if not any(made.date() == now.date() for made, _ in _backups(database, "daily")):
        await back_up(database, _new_name(database, "daily", now))
    surplus = _backups(database, "daily")[:-KEPT_DAILY]
    aged = [(made, path) for made, path in _backups(database, "*") if now - made > MAX_AGE]
    for _, path in {*surplus, *aged}:
        path.unlink()


def _new_name(database: Path, kind: str, now: datetime) -> Path:
    folder_of(database).mkdir(exist_ok=True)
    return folder_of(database) / f"{kind}-{now:{_STAMP}}.db"


def _backups(database: Path, kind: str) -> list[tuple[datetime, Path]]:
    paths = folder_of(database).glob(f"{kind}-{'[0-9]' * 8}-{'[0-9]' * 6}.db")
    return sorted((datetime.strptime(p.stem[-15:], _STAMP).replace(tzinfo=UTC), p) for p in paths)
