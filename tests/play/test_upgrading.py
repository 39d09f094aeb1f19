"""A game that was live when the bot was upgraded."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.harness import text_of
from tests.ops.support import ROOT


def move_in(party, released):
    """Puts a released database under the party, with its live game in the party's channel."""
    shutil.copy(ROOT / "tests" / "released" / released, party.path)
    with closing(sqlite3.connect(party.path)) as db, db:
        (guild,) = db.execute("SELECT guild_id FROM games WHERE status = 'live'").fetchone()
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        for (table,) in tables:
            if any(column[1] == "guild_id" for column in db.execute(f"PRAGMA table_info({table})")):
                db.execute(
                    f"UPDATE {table} SET guild_id = ? WHERE guild_id = ?", (party.guild.id, guild)
                )
        db.execute(
            "UPDATE games SET channel_id = ?, parent_id = NULL WHERE status = 'live'",
            (party.channel.id,),
        )


@pytest.mark.parametrize(
    ("released", "game", "key", "score"),
    [
        ("format3.sqlite", 8, "Bo +1", [2, 0]),
        ("format8.sqlite", 12, "Point", [7, 1]),
        ("format18.sqlite", 4, "Bo +1", [3, 1]),
    ],
)
async def test_a_live_game_in_a_released_database_carries_on(party, released, game, key, score):
    async def its(field):
        return next(found[field] for found in await party.games() if found["id"] == game)

    await party.bot.close()
    move_in(party, released)
    await party.restart()
    await party.wait(3 * 24 * 3600)
    before = await its("score")
    await party.tap(await party.run("game board"), "Keep playing")
    await party.tap(party.board(), key)
    assert await its("score") == score
    await party.tap(party.board(), "Undo")
    assert await its("score") == before
    assert f"Game #{game}" in text_of(party.board())
