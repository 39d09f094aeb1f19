import pytest

from bot.cli import config
from cogs.fives import watch as fives
from tests.ops.stand_in import open_stand_in
from tests.ops.stand_in.fence import pointed_at


@pytest.fixture(autouse=True)
def gather_quickly(monkeypatch):
    monkeypatch.setattr(fives, "GATHER_SECONDS", 0.01)


@pytest.fixture
def database(tmp_path, monkeypatch):
    """Points the command line at the file that `party` uses, in a folder with no .env."""
    path = tmp_path / "beerdie.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(config.DATABASE, str(path))
    for name in (config.TOKEN, config.WEB, config.WEB_URL):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture
async def stand_in():
    """While it is open, this process can connect nowhere else."""
    async with open_stand_in() as discord:
        with pointed_at(discord.url):
            yield discord
