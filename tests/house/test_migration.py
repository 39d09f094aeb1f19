"""Format 8 kept a sink's and a plink's points apart from the rest of those plays."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.game.plays import definition
from tests.harness import open_party

FORMAT_8 = Path(__file__).parents[1] / "released" / "format8.sqlite"
SERVER, CHANNEL = 0, 5


@pytest.mark.parametrize(
    ("stored", "points", "turn"),
    [
        ([(CHANNEL, "sink-points", "4")], 4, "passes"),
        ([(SERVER, "sink-points", "4"), (CHANNEL, "play:sink", "turn=again")], 4, "again"),
        ([(SERVER, "play:sink", "turn=again"), (CHANNEL, "sink-points", "2")], 2, "again"),
        ([(SERVER, "sink-points", "4"), (CHANNEL, "sink-points", "1")], 1, "passes"),
        ([(CHANNEL, "sink-points", "4"), (CHANNEL, "play:sink", "points=0")], 0, "passes"),
        (
            [
                (SERVER, "sink-points", "4"),
                (CHANNEL, "rulebook", "backyard"),
                (CHANNEL, "play:sink", "turn=again"),
            ],
            3,
            "again",
        ),
    ],
)
async def test_a_sink_is_worth_what_it_was(tmp_path, stored, points, turn):
    path = Path(shutil.copy(FORMAT_8, tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO guilds (guild_id) VALUES (1)")
        database.executemany("INSERT INTO house_rules VALUES (1, ?, ?, ?, 'commission')", stored)
    async with open_party(path) as party:
        sink = definition("sink", party.bot.services.house.rules(1, CHANNEL))
    assert (sink.points, sink.turn) == (points, turn)
