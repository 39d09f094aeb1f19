"""Backups, through SQLite's backup API: a copy of the live file could be torn."""

import asyncio
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from bot.storage.connection import make_private, read_only, read_only_uri
from bot.storage.errors import Unavailable, explained
from bot.storage.migrate import check_intact, checked_version

KEPT_DAILY = 7
MAX_AGE = timedelta(days=30)
_STAMP = "%Y%m%d-%H%M%S"
_PARTIAL = ".partial-"


async def back_up(database: Path, target: Path) -> None:
    """Writes a whole, checked copy as one file, or leaves the target as it was."""
    async with read_only(database) as source:
        await checked_version(source)
        # A damaged file must never push the good backups out.
        await check_intact(source)
    await asyncio.to_thread(_copy, database, target)


def _copy(database: Path, target: Path) -> None:
    """All in one thread, so that a shutdown can't close the copy while it is being written."""
    try:
        if target.parent == folder_of(database):
            target.parent.mkdir(0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=_PARTIAL) as folder:
            partial = Path(folder) / target.name
            with (
                explained(),
                closing(sqlite3.connect(read_only_uri(database), uri=True)) as source,
                closing(sqlite3.connect(partial)) as copy,
            ):
                copy.execute("PRAGMA fullfsync = ON")
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            make_private(partial)
            partial.replace(target)
    except OSError as error:
        raise Unavailable(f"Can't write the backup {target}: {error.strerror}.") from error


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def mark_forgotten(database: Path, guild_id: int, now: datetime) -> None:
    """The mark is an empty file among the backups, where restoring one leaves it be."""
    folder_of(database).mkdir(0o700, exist_ok=True)
    (folder_of(database) / f"forgotten-{guild_id}-{now:{_STAMP}%f}").touch(0o600)


def forgotten(database: Path) -> dict[str, int]:
    """The name of each mark, and its server."""
    names = (path.name for path in folder_of(database).glob("forgotten-*"))
    return {name: int(m[1]) for name in names if (m := re.fullmatch(r"\w+-(\d+)-\d+-\d+", name))}


async def back_up_before_upgrade(database: Path, version: int, now: datetime) -> None:
    """Keeps one copy of each format, however often an upgrade is tried."""
    kind = f"format{version}"
    earlier = _backups(database, kind)
    await back_up(database, newest := _new_name(database, kind, now))
    for path in {path for _, path in earlier} - {newest}:
        path.unlink()


async def back_up_daily(database: Path, now: datetime) -> None:
    """Makes today's backup unless it exists, then lets the old ones go."""
    for cut_short in folder_of(database).glob(f"{_PARTIAL}*"):
        shutil.rmtree(cut_short)
    if not any(made.date() == now.date() for made, _ in _backups(database, "daily")):
        await back_up(database, _new_name(database, "daily", now))
    # Nearest to now, because those made while the clock was fast would stay newest for good.
    daily = sorted(_backups(database, "daily"), key=lambda backup: abs(now - backup[0]))
    for _, path in daily[KEPT_DAILY:]:
        path.unlink()
    if _recent_clock_leap(database, now) <= MAX_AGE:
        for made, path in _backups(database, "*"):
            if abs(now - made) > MAX_AGE:
                path.unlink()


def _recent_clock_leap(database: Path, now: datetime) -> timedelta:
    """The longest gap between the last days on which the bot ran, going by its daily backups.

    A long one means that the bot was off, or that the clock is wrong. Nothing here can tell which,
    so deleting by age waits until a week of backups has pushed the gap out.
    """
    days = sorted([now, *(made for made, _ in _backups(database, "daily"))])
    return max((later - earlier for earlier, later in pairwise(days)), default=timedelta())


def _new_name(database: Path, kind: str, now: datetime) -> Path:
    return folder_of(database) / f"{kind}-{now:{_STAMP}}.db"


def _backups(database: Path, kind: str) -> list[tuple[datetime, Path]]:
    paths = folder_of(database).glob(f"{kind}-{'[0-9]' * 8}-{'[0-9]' * 6}.db")
    return sorted((datetime.strptime(p.stem[-15:], _STAMP).replace(tzinfo=UTC), p) for p in paths)
