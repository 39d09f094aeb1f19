"""The page goes by Discord's time, as the board does."""

from tests.harness import set_host_clock
from tests.screen.support import queue


async def test_a_scoring_link_works_with_the_hosts_clock_a_day_fast(site, monkeypatch):
    set_host_clock(monkeypatch, 86400)
    await site.party.start()
    phone = await site.scorer()
    await phone.tap("Ann +1")
    assert await site.party.score() == [1, 0]


async def test_a_restart_with_the_hosts_clock_a_day_fast_keeps_the_queue(site, monkeypatch):
    tv = await site.watcher()
    await tv.join("Rach & Tommy")
    set_host_clock(monkeypatch, 86400)
    await site.restart()
    assert queue(await tv.fresh()) == [["Rach", "Tommy"]]
