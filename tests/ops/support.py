"""What the fault tests share."""

import asyncio
import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from simcord.http import router

from bot.cli import main
from bot.sheets.export_json import export_json
from bot.storage import migrate
from tests.harness import open_party

ROOT = Path(__file__).parents[2]

LATEST = len(migrate.scripts())


def sheet(rows):
    """A score sheet of distinct games, as an upload."""
    lines = [
        f"P{n % 11},Q{n % 7},R{n % 5},S{n % 3},7,{n % 6},2024-{n % 12 + 1:02}-{n % 28 + 1:02}"
        for n in range(rows)
    ]
    return "games.csv", "\n".join(["a1,a2,b1,b2,score_a,score_b,date", *lines]).encode()


async def record(path, guild_id=None):
    """The exported games without ids or times, so that two runs can be compared."""
    export = json.loads("".join([piece async for piece in export_json(path, guild_id)]))
    return [
        (
            game["status"],
            game["score"],
            [[player["name"] for player in team] for team in game["teams"]],
            [(play["what"], play.get("player")) for play in game["plays"]],
        )
        for game in export["games"]
    ]


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def version_of(path):
    return query(path, "PRAGMA user_version")[0][0]


def assert_sound(path):
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    assert query(path, "PRAGMA foreign_key_check") == []


def copy_as_version(source, target, version):
    """A database in an earlier format, holding all of `source` that the format has room for."""
    with closing(sqlite3.connect(target)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        for script in migrate.scripts()[:version]:
            old.executescript(script)
        old.execute("ATTACH ? AS source", [str(source)])
        tables = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND sql NOT LIKE ?"
        for (table,) in old.execute(tables, ["%sqlite_sequence%"]).fetchall():
            in_both = "SELECT name FROM pragma_table_info(?1, 'main') INTERSECT SELECT name FROM"
            shared = old.execute(f"{in_both} pragma_table_info(?1, 'source')", [table]).fetchall()
            if columns := ", ".join(f'"{name}"' for (name,) in shared):
                rows = f"SELECT {columns} FROM source.{table}"
                # Triggers will have filled some tables already.
                old.execute(f"REPLACE INTO main.{table} ({columns}) {rows}")
        old.commit()


@contextmanager
def intercepting(around):
    """Sends each request to Discord through `around(method, path, send)`, to fail or pass on."""
    dispatch = router.dispatch

    def intercept(backend, method, path, **parts):
        return around(method, path, lambda: dispatch(backend, method, path, **parts))

    with patch.object(router, "dispatch", intercept):
        yield


async def beerdie(*arguments):
    """Runs the command line beside the test's own event loop, and gives its exit code."""
    return await asyncio.to_thread(main, [str(argument) for argument in arguments])


@contextmanager
def write_locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def play_a_little(path):
    """Leaves a closed database with a finished game and a live one, and gives its record."""
    async with open_party(path) as party:
        await party.log("Ann, Bo", "Cy, Dee")
        await party.tap(await party.start(), "Ann +1")
    return await record(path)
