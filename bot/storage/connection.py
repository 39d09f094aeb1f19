"""The handle that all queries run through, and the shapes that columns share."""

import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import Any

import aiosqlite

from bot.game.state import Teams
from bot.storage.errors import StorageError, explained

log = logging.getLogger(__name__)

Row = Sequence[Any]


class Tx:
    """One transaction. Caches that it changes register how to keep in step with its fate."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.wrote = False
        self.on_commit: list[Callable[[], object]] = []
        self.on_rollback: list[Callable[[], object]] = []

    async def all(self, sql: str, *values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: object) -> Row | None:
        rows = await self.all(sql, *values)
        return rows[0] if rows else None

    async def write(self, sql: str, *values: object) -> list[Row]:
        """Runs one change, and gives the rows of its RETURNING clause."""
        self.wrote = True
        return await self.all(sql, *values)

    async def insert(self, sql: str, *values: object) -> int:
        """Gives the new row's id."""
        self.wrote = True
        row = await self._connection.execute_insert(sql, values)
        assert row is not None
        return int(row[0])

    async def insert_row(self, table: str, /, **columns: object) -> int:
        values = list(columns.values())
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(values)})"
        return await self.insert(sql, *values)

    async def write_many(self, sql: str, rows: Iterable[Row]) -> None:
        self.wrote = True
        # Left open, this cursor would keep the file from closing until it is collected.
        await (await self._connection.executemany(sql, rows)).close()


@asynccontextmanager
async def read_only(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """A connection that can't change the file, and neither waits for the bot nor holds it up."""
    if not path.is_file():  # noqa: ASYNC240 - one stat
        raise StorageError(f"There is no database at {path}. Check BEERDIE_DATABASE.")
    with explained():
        async with aiosqlite.connect(read_only_uri(path), uri=True) as connection:
            yield connection


def make_private(*paths: Path) -> None:
    """Takes every right from everyone but the owner, for those of the files that exist."""
    for path in paths:
        try:
            if path.exists() and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except OSError as error:
            log.warning("Others may be able to read %s: %s.", path, error.strerror)


def read_only_uri(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=ro"


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def time_bounds(since: datetime | None, before: datetime | None) -> tuple[float, float]:
    return since.timestamp() if since else -inf, before.timestamp() if before else inf


def team_columns(team: Sequence[int]) -> tuple[int, int | None]:
    return team[0], team[1] if len(team) > 1 else None


def seat_columns(teams: Teams) -> tuple[int | None, ...]:
    return team_columns(teams[0]) + team_columns(teams[1])


def team_from(first: int, second: int | None) -> tuple[int, ...]:
    return (first,) if second is None else (first, second)


def marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))
