"""The speed benchmarks still drive the bot as it is. Nothing here depends on a timing."""

import pytest

from benchmarks.speed import in_discord, with_pages
from benchmarks.speed.history import write_history
from bot.league.logic.ranking import RANKINGS
from tests.ops.support import query

FINISHED = "SELECT count(*) FROM games WHERE status = 'finished'"
OLD_GAMES = 60


@pytest.fixture
def history(tmp_path):
    write_history(path := tmp_path / "bench.db", OLD_GAMES)
    return path


async def test_taps_play_whole_games(history):
    times = await in_discord.taps(history, 30)
    assert {name: len(found) for name, found in times.items()} == dict.fromkeys(
        ("bare", "points", "tosses"), 30
    )
    assert query(history, FINISHED)[0][0] >= OLD_GAMES + 2


async def test_each_leaderboard_follows_a_new_result(history):
    assert list(await in_discord.leaderboards(history, 1)) == list(RANKINGS)
    assert query(history, FINISHED) == [(OLD_GAMES + len(RANKINGS),)]


async def test_a_fifth_of_the_busy_tables_finish_in_each_round(history, monkeypatch):
    monkeypatch.setattr(in_discord, "_ROUND_SECONDS", 1)
    assert len(await in_discord.busy_tables(history, 5, 2)) == 10
    assert query(history, FINISHED) == [(OLD_GAMES + 2,)]


async def test_every_tap_reaches_every_page(history):
    delays, _ = await with_pages.night(history, 1, 4)
    assert len(delays) == 4 * with_pages.PAGES
