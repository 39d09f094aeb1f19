"""Whatever goes wrong around its sending, a morning recap or a season's wrap-up is posted once."""

import asyncio
from contextlib import contextmanager, suppress
from unittest.mock import AsyncMock, patch

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.common.errors import Refusal
from bot.league.season_changes import Seasons
from bot.story.recaps import Recaps
from cogs.story import views
from tests.harness import labels, text_of
from tests.story.support import DAY, HOUR, log_games
from tests.story.test_mornings import mornings, play_a_night, wait_until

pytestmark = pytest.mark.usefixtures("cards")

FAULTS = [TimeoutError(), BackendError(500, 0, "Oops"), BackendError(403, 50013, "No")]


@contextmanager
def failing(words, fault, *, arrives=False):
    """Every request with those words in it fails, after Discord has taken it if it `arrives`."""
    dispatch = router.dispatch

    def intercept(backend, method, path, **parts):
        if words not in str(parts):
            return dispatch(backend, method, path, **parts)
        if arrives:
            dispatch(backend, method, path, **parts)
        raise fault

    with patch.object(router, "dispatch", intercept):
        yield


def stopping_at(owner, name):
    return patch.object(owner, name, AsyncMock(side_effect=asyncio.CancelledError))


@pytest.mark.parametrize(("fault", "arrives"), [*((f, False) for f in FAULTS), (FAULTS[0], True)])
async def test_a_recap_whose_send_fails(party, fault, arrives):
    await play_a_night(party)
    with failing("Best of the night", fault, arrives=arrives):
        await wait_until(party, 34.5)
    assert len(mornings(party)) == arrives
    await party.wait(DAY)
    assert len(mornings(party)) == 1


@pytest.mark.parametrize("sent", [False, True])
async def test_a_recap_when_the_bot_stops_around_the_send(party, sent):
    await play_a_night(party)
    unsent = failing("Best of the night", asyncio.CancelledError())
    with stopping_at(Recaps, "mark_told") if sent else unsent:
        await wait_until(party, 34.5)
    assert len(mornings(party)) == sent
    await party.bo.send(party.channel, "morning all")
    party.env.backend.advance_clock(5 * HOUR)
    await party.restart()
    await party.wait(DAY)
    assert len(mornings(party)) == 1


async def test_a_recap_whose_picture_cannot_be_drawn(party, monkeypatch):
    await play_a_night(party)
    monkeypatch.setattr(views, "in_worker", AsyncMock(side_effect=Refusal("Too much.")))
    await wait_until(party, 34.5)
    assert [len(posted.attachments) for posted in mornings(party)] == [0]


async def close_a_season(party):
    await log_games(party, *["Gus > Hal"] * 5)
    asked = await party.run("commissioner season", party.boss, name="Summer")
    with suppress(asyncio.CancelledError):
        await party.tap(asked, "Start Summer", party.boss)


def wrap_ups(party):
    return [message for message in party.messages() if "Summer starts now" in text_of(message)]


@pytest.mark.parametrize(("fault", "arrives"), [*((f, False) for f in FAULTS), (FAULTS[0], True)])
async def test_a_wrap_up_whose_send_fails(party, fault, arrives):
    with failing("Summer starts now", fault, arrives=arrives):
        await close_a_season(party)
    assert len(wrap_ups(party)) == arrives
    await party.wait(2 * HOUR)
    (posted,) = wrap_ups(party)
    assert "👑 Gus\nChampion of Preseason" in text_of(posted)
    assert labels(posted) == ["My card", "A guest's card", "Undo"]
    assert len(posted.attachments) == 1


@pytest.mark.parametrize(("step", "sent"), [("news", False), ("news_posted", True)])
async def test_a_wrap_up_when_the_bot_stops_around_the_send(party, step, sent):
    with stopping_at(Seasons, step):
        await close_a_season(party)
    assert len(wrap_ups(party)) == sent
    for _ in range(2):
        await party.restart()
        await party.wait(HOUR)
        assert len(wrap_ups(party)) == 1
