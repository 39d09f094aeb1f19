"""The one writer: one connection behind one lock, in one process."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.storage import migrate
from bot.storage.backup import back_up_before_upgrade, folder_of
from bot.storage.connection import Tx, make_private, read_only
from bot.storage.errors import Locked, StorageError, Unavailable, explained

# Well inside Discord's three seconds, so that "locked" can still be said.
_BUSY_SECONDS = 0.5
# Games in one transaction of a long job: few enough that a tap never waits long behind it.
BATCH = 100


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()  # the worker process reads it too
        self._lock = asyncio.Lock()
        self._resources = AsyncExitStack()
        self._connection: aiosqlite.Connection | None = None
        self._locked_out = False

    async def open(self, now: datetime) -> None:
        async with AsyncExitStack() as resources:
            self._claim_file(resources)
            version = await self._inspect()
            self._keep_private()
            if 0 < version < len(migrate.scripts()):
                await back_up_before_upgrade(self.path, version, now)
            with explained():
                # With this isolation level, a transaction's first write begins it.
                connection = await resources.enter_async_context(
                    aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS)
                )
                await _configure(connection)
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
            tx, committing = Tx(self._connection), False
            try:
                with explained():
                    yield tx
                    if tx.wrote:
                        committing = True
                        await self._connection.commit()
            except BaseException as error:
                # A shutdown cancels us, but not a commit that SQLite has been handed.
                committed = committing and isinstance(error, asyncio.CancelledError)
                _call(tx.on_commit if committed else tx.on_rollback)
                await self._connection.rollback()
                if isinstance(error, Locked):
                    await self._note_locked_out(tx, True)
                raise
            _call(tx.on_commit)
            if tx.wrote and self._locked_out:
                await self._note_locked_out(tx, False)

    async def _note_locked_out(self, tx: Tx, locked_out: bool) -> None:
        """Until a write gets through again, none waits: a line of taps would each wait in turn."""
        self._locked_out = locked_out
        await tx.all(f"PRAGMA busy_timeout = {0 if locked_out else _BUSY_SECONDS * 1000:.0f}")

    def _claim_file(self, resources: AsyncExitStack) -> None:
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            claim = FileLock(f"{self.path.resolve()}.lock", timeout=0, thread_local=False)
            resources.enter_context(claim)
            if not self.path.exists():
                self.path.touch(0o600)  # SQLite gives its journal the same mode
        except Timeout:
            raise Unavailable(
                f"Another beerdie is using {self.path}. Stop it first. (To import while the bot "
                "runs, use /commissioner import in Discord.)"
            ) from None
        except OSError as error:
            raise StorageError(f"Can't open {self.path}: {error.strerror}.") from error

    def _keep_private(self) -> None:
        file, backups = self.path.resolve(), folder_of(self.path)
        make_private(file, Path(f"{file}-wal"), Path(f"{file}-shm"), backups, *backups.glob("*"))

    async def _inspect(self) -> int:
        async with read_only(self.path) as connection:
            version = await migrate.checked_version(connection)
            await migrate.check_intact(connection)
            return version


async def _configure(connection: aiosqlite.Connection) -> None:
    ((mode,),) = await connection.execute_fetchall("PRAGMA journal_mode")
    if mode != "wal":
        # The switch writes one page. With a journal on disk, a crash just then would leave a
        # file that our read-only checks can't open.
        await connection.executescript("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL;")
    await connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        "PRAGMA fullfsync = ON;"  # on macOS, a plain fsync leaves the data in the drive's cache
    )


def _call(callbacks: list[Callable[[], object]]) -> None:
    for callback in callbacks:
        callback()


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
