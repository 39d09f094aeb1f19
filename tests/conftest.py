import logging
import os
import time
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from hypothesis import settings
from matplotlib.text import Text

from bot.pictures import Picture
from cogs.tournament import cards
from tests.harness import in_own_task, open_party

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A server's time zone is the machine's until it is set.
os.environ["TZ"] = "UTC"
if hasattr(time, "tzset"):
    time.tzset()


def pytest_addoption(parser):
    parser.addoption("--nights", type=int, default=2, help="how many random nights to play")
    parser.addoption("--first-night", type=int, default=0, help="the first random night's seed")
    parser.addoption("--steps", type=int, default=300, help="how long each random night is")
    parser.addoption("--screenshots", type=Path, help="a folder for tests/one_screen.py to fill")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


@pytest.fixture(autouse=True)
def errors():
    """Any error that is logged fails the test, unless the test pops it from this list."""
    handler = _Errors()
    logging.getLogger().addHandler(handler)
    yield handler.logged
    logging.getLogger().removeHandler(handler)
    assert not handler.logged, "\n".join(handler.logged)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """The command line keeps its default database, and a note of its last, in the user's."""
    folder = tmp_path_factory.mktemp("data")
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))


@pytest.fixture
async def party(tmp_path):
    async with in_own_task(open_party(tmp_path / "beerdie.db")) as party:
        yield party


@pytest.fixture
def no_brackets_drawn(monkeypatch):
    """Drawing is slow, and has tests of its own."""
    monkeypatch.setattr(cards, "in_worker", AsyncMock(return_value=Picture(b"png", "Bracket")))


@pytest.fixture
def written(monkeypatch):
    """Each piece of text that gets drawn, with its bounds in pixels."""
    pieces = []
    original = Text.draw

    def record(self, renderer):
        original(self, renderer)
        if self.get_visible() and (text := self.get_text().lstrip("\u200e")):
            pieces.append((text, self.get_window_extent(renderer)))

    monkeypatch.setattr(Text, "draw", record)
    return pieces
