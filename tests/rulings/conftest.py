import pytest

from bot.rulings.logic.finder import Finder


@pytest.fixture(scope="session")
def finder():
    return Finder()
