import pytest

from bot.rulings.logic.search import Finder


@pytest.fixture(scope="session")
def finder():
    return Finder()
