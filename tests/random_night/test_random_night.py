"""Members of two servers run any command, tap any control and talk to the bot, through restarts
and clock jumps.

For a longer run: scripts/test tests/random_night --first-night 2 --nights 20 --steps 1500
"""

import pytest

from tests.harness import in_own_task
from tests.random_night.night import Night
from tests.random_night.privacy import PLAY
from tests.web.support import open_site


def pytest_generate_tests(metafunc):
    first, nights = map(metafunc.config.getoption, ("first_night", "nights"))
    metafunc.parametrize("seed", range(first, first + nights))


@pytest.fixture
async def site(tmp_path):
    async with in_own_task(open_site(tmp_path / "beerdie.db")) as site:
        yield site


@pytest.mark.timeout(3600)
async def test_a_random_night(site, errors, monkeypatch, pytestconfig, seed):
    night = Night(site, seed, errors, monkeypatch)
    await night.secrets.open()
    try:
        for step in (night.retell, night.claim, night.wander, night.play_in_private):
            await night.step(step)
        for _ in range(pytestconfig.getoption("steps")):
            await night.step()
        await night.restart(night.crowds[0])
    finally:
        print(*night.diary, night.tried, sep="\n")
    assert night.tried["retell"], "no game was reported twice"
    assert night.tried["claim"], "no claim was undone"
    assert PLAY.lower() in str(await site.party.games()).lower(), "nobody played in private"
