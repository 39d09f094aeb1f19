import pytest

from cogs.kit import redraws
from tests.harness import in_own_task
from tests.screen.support import open_site


@pytest.fixture
async def site(tmp_path, monkeypatch):
    monkeypatch.setattr(redraws, "PAUSE_SECONDS", 0.01)
    async with in_own_task(open_site(tmp_path / "beerdie.db")) as site:
        yield site
