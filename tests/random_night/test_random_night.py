"""Members of two servers run any command, tap any control and talk to the bot, through restarts
and clock jumps.

For a longer run: scripts/test tests/random_night --first-night 2 --nights 20 --steps 1500
"""

import pytest

from tests.harness import in_own_task
from tests.random_night.night import Night
from tests.screen.support import open_site


def pytest_generate_tests(metafunc):
    first, nights = map(metafunc.config.getoption, ("first_night", "nights"))
    metafunc.parametrize("seed", range(first, first + nights))


@pytest.fixture
async def site(tmp_path):
    async with in_own_task(open_site(tmp_path / "beerdie.db")) as site:
        # The simulator allows a restart 5 s, too few on a busy machine to draw every bracket.
        settle = site.party.env._settle_internal
        site.party.env._settle_internal = lambda timeout=None, **options: settle(**options)
        yield site


@pytest.mark.timeout(3600)
async def test_a_random_night(site, errors, monkeypatch, pytestconfig, seed):
    night = Night(site, seed, errors, monkeypatch)
    try:
        await night.begin()
        for _ in range(pytestconfig.getoption("steps")):
            await night.step()
        await night.restart(night.crowds[0])
    finally:
        print(*night.diary, night.tried, sep="\n")
