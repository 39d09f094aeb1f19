import pytest

from bot.rulings import Finder


@pytest.fixture(scope="session")
def finder():
    return Finder()
