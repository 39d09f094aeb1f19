import pytest

from bot.rulings.logic import Finder


@pytest.fixture(scope="session")
def finder():
    return Finder()
