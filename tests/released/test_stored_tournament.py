"""A tournament that the first release stored goes on where it was."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.container import Services
from bot.core.names import Names
from bot.core.request import Request

NOW = datetime(2030, 1, 1, tzinfo=UTC)
# Its final, as that release would have stored it.
FINAL = """
INSERT INTO games (id, guild_id, channel_id, status, started, a1, a2, b1, b2)
SELECT 99, guild_id, channel_id, 'finished', 1, 2, 3, 9, 10 FROM tournaments;
INSERT INTO results (guild_id, game_id, a1, a2, b1, b2, winner, ended, source, self_sink, dated,
    change, void, at)
SELECT guild_id, 99, 2, 3, 9, 10, 0, 1, 'logged', 0, 1, 'recorded', 0, 1 FROM tournaments;
INSERT INTO matches SELECT 99, guild_id, id, 2, 0, 2 FROM tournaments;
"""


@pytest.mark.parametrize("finished", [False, True])
async def test_it_can_be_finished_and_is_not_announced_twice(tmp_path, finished):
    path = Path(shutil.copy(Path(__file__).with_name("format3.sqlite"), tmp_path))
    with closing(sqlite3.connect(path)) as database:
        guild, channel = database.execute("SELECT guild_id, channel_id FROM tournaments").fetchone()
        database.executescript(FINAL if finished else "")
    boss, services = Request(guild, channel, None, 1, "Boss", 1, NOW, True), Services(path)
    await services.open(NOW)
    try:
        event = await services.tournament_notices.catch_up(boss, 1)
        assert not event.calls
        assert (event.tournament.closed_at is not None) == finished
        if not finished:
            event = (await services.matches.enter(boss, None, 2, Names(2), "7-1")).event
        assert event.bracket.champion == 0
    finally:
        await services.close()


@pytest.mark.parametrize("format_", [3, 8])
async def test_an_event_that_was_drawn_keeps_its_tie_breaks_and_byes(tmp_path, format_):
    path = Path(shutil.copy(Path(__file__).with_name(f"format{format_}.sqlite"), tmp_path))
    services = Services(path)
    await services.open(NOW)
    await services.close()
    with closing(sqlite3.connect(path)) as database:
        kept = database.execute("SELECT old_order FROM tournaments WHERE state = 'started'")
        assert set(kept) == {(1,)}
