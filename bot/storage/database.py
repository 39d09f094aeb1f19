"""The one writer: one connection behind one lock, in one process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.storage import migrate
from bot.storage.backup import back_up_before_upgrade
from bot.storage.connection import Tx, read_only
from bot.storage.errors import StorageError, explained

# Well inside Discord's three seconds, so that "locked" can still be said.
_BUSY_SECONDS = 0.5


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = asyncio.Lock()
        self._resources = AsyncExitStack()
        self._connection: aiosqlite.Connection | None = None

    async def open(self, now: datetime) -> None:
        async with AsyncExitStack() as resources:
            self._claim_file(resources)
            version = await self._inspect()
            if 0 < version < len(migrate.scripts()):
                await back_up_before_upgrade(self.path, version, now)
            with explained():
                # With this isolation level, a transaction's first write begins it.
                connection = await resources.enter_async_context(
                    aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS)
                )
                await connection.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                )
                await migrate.upgrade(connection, version)
            self._connection, self._resources = connection, resources.pop_all()

    async def close(self) -> None:
        async with self._lock:
            self._connection = None
            await self._resources.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Tx]:
        """Commits if the block ends normally. Never wait on Discord inside it."""
        async with self._lock:
            if self._connection is None:
                raise StorageError(
                    "The bot is shutting down, so nothing was saved. Try again soon."
                )
            tx = Tx(self._connection)
            with explained():
                try:
                    yield tx
                    if tx.wrote:
                        await self._connection.commit()
                except BaseException:
                    for forget in tx.on_rollback:
                        forget()
                    await self._connection.rollback()
                    raise
            for notify in tx.on_commit:
                notify()

    def _claim_file(self, resources: AsyncExitStack) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            claim = FileLock(f"{self.path.resolve()}.lock", timeout=0, thread_local=False)
            resources.enter_context(claim)
        except Timeout:
            raise StorageError(
                f"Another beerdie is using {self.path}. Stop it first; to import while the bot "
                "runs, use /commissioner import in Discord."
            ) from None
        except OSError as error:
            raise StorageError(f"Can't open {self.path}: {error.strerror}.") from error

    async def _inspect(self) -> int:
        if not self.path.exists():
            return 0
        async with read_only(self.path) as connection:
            version = await migrate.checked_version(connection)
            await migrate.check_intact(connection)
            return version


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Tx]:
    """A consistent view for long reads, which takes no lock from the tables."""
    async with read_only(path) as connection:
        await connection.execute("BEGIN")
        version = await migrate.checked_version(connection)
        if version == len(migrate.scripts()):
            yield Tx(connection)
            return
        # An older file is read through an upgraded temporary copy, and stays as it is.
        async with aiosqlite.connect("") as copy:
            await connection.backup(copy)
            await migrate.upgrade(copy, version)
            yield Tx(copy)
