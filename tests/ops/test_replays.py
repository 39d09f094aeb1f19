"""Replaying a league doesn't hold up the tables."""

import asyncio
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.league import kept_in_memory as league_cache
from bot.league.logic.replay import League
from bot.storage import games, players, results
from bot.storage.database import Database

GUILD, GAMES = 1, 7
NOW = datetime(2026, 1, 1, tzinfo=UTC)
TEAMS = ((1,), (2,))


@pytest.fixture
async def database(tmp_path):
    """Jo has beaten Kit in every game."""
    database = Database(tmp_path / "beerdie.db")
    await database.open(NOW)
    async with database.transaction() as tx:
        for name in ("Jo", "Kit"):
            await players.add(tx, GUILD, None, name)
        for number in range(GAMES):
            at = NOW + timedelta(hours=number)
            game = games.Game(0, GUILD, 1, None, "finished", at, 1, TEAMS, HouseRules(), "points")
            result = Result(await games.add(tx, game), TEAMS, 0, (7, number % 5), at)
            await results.add(tx, GUILD, [results.Version(0, result, "recorded", False, None, at)])
    yield database
    await database.close()


async def test_other_tasks_run_between_the_slices_of_a_replay(database, monkeypatch):
    extend, order = League.extend, []

    def extend_and_tap(league, some):
        extend(league, some)
        order.append(len(some))
        asyncio.get_running_loop().call_soon(order.append, "tap")

    monkeypatch.setattr(league_cache, "_REPLAYED_AT_ONCE", 3)
    monkeypatch.setattr(League, "extend", extend_and_tap)
    await league_cache.LeagueCache(database).get(GUILD)
    assert order == [3, "tap", 3, "tap", 1, "tap"]


async def test_the_size_of_the_slices_changes_no_rating(database, monkeypatch):
    whole = await league_cache.LeagueCache(database).get(GUILD)
    monkeypatch.setattr(league_cache, "_REPLAYED_AT_ONCE", 2)
    sliced = await league_cache.LeagueCache(database).get(GUILD)
    assert len(sliced.rated) == GAMES
    assert sliced.rated == whole.rated


def test_the_bots_own_process_loads_none_of_the_workers_libraries():
    code = "import sys, bot.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "discord" in loaded
    assert not {"chardet", "matplotlib", "openpyxl"}.intersection(loaded)
