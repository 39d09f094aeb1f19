"""A correction reaches the messages of every later game, however old, a few at a time."""

from unittest.mock import AsyncMock, patch

import pytest
from simcord.backend.errors import BackendError

from bot.app import create_bot
from bot.story.shown_figures import ShownFigures
from cogs.story.outdated_results import GAMES_A_MINUTE, GAMES_AT_ONCE
from tests.harness import text_of
from tests.ops.support import copy_as_version, intercepting
from tests.story.support import log_games

LATER = 33


async def long_ago(party):
    """Ann wins five in a row, the last on a board, and then plays on. Gives that board."""
    await log_games(party, *(f"Ann > {name}" for name in ("Hal", "Ida", "Jo", "Kit")))
    await party.run("game start", team_a="Ann", team_b="Lu")
    await party.run("game score", score="7-2")
    board = party.board()
    await log_games(party, *(("Gus > Ann", "Ann > Gus")[n % 2] for n in range(LATER)))
    assert "5 wins in a row" in text_of(board)
    return board


async def false_messages(party):
    """The games whose messages give Ann a rating that the record doesn't."""
    shown = [text_of(message) for message in party.messages()]
    wrong = []
    for game in await party.games():
        ann = next(p for team in game["teams"] for p in team if p["name"] == "Ann")
        if game["status"] == "finished":
            rating = f"Ann **{ann['rating_before'] + ann['rating_change']}**"
            about = "Lu **" if game["id"] == 5 else f"game #{game['id']}\n"
            wrong += [game["id"] for text in shown if about in text and rating not in text]
    return wrong


def edits_since(party, before):
    requests = party.env.http_requests[before:]
    return sum(r.method == "PATCH" and r.path.startswith("/channels/") for r in requests)


@pytest.mark.parametrize("restart", [False, True])
async def test_old_messages_are_put_right_a_few_a_minute(party, restart):
    board = await long_ago(party)
    before = len(party.env.http_requests)
    await party.run("game fix", party.boss, game=1, winners="Hal", losers="Ann")
    assert edits_since(party, before) == GAMES_AT_ONCE + 1  # and the fixed game's own card
    before = len(party.env.http_requests)
    await (party.restart() if restart else party.wait(60))
    assert edits_since(party, before) == GAMES_A_MINUTE
    assert await false_messages(party)
    await party.wait(600)
    assert await false_messages(party) == []
    assert "in a row" not in text_of(board)
    before = len(party.env.http_requests)
    await party.restart()
    await log_games(party, "Ann > Mo")
    assert edits_since(party, before) == 0


def capped(method, path, send):
    if method == "PATCH" and path.startswith("/channels/"):
        raise BackendError(429, 30046, "Too many edits to old messages")
    return send()


async def test_they_wait_while_discord_caps_edits_of_old_messages(party):
    await log_games(party, "Ann > Hal", "Ann > Ida", "Ann > Jo")
    with intercepting(capped):
        await party.run("game void", party.boss, game=1)
    assert await false_messages(party) == [2, 3]
    await party.wait(600)
    assert await false_messages(party) == []
    assert "**1516**" not in text_of(party.messages()[0])


async def test_a_fix_that_moves_no_rating_waits_too(party):
    card = await party.log("Ann", "Hal", "7-3")
    with intercepting(capped):
        await party.run("game fix", game=1, score="7-5")
    await party.wait(600)
    assert "7–5" in text_of(card)


async def test_the_first_correction_after_an_upgrade_edits_only_what_it_changes(party, tmp_path):
    await log_games(party, "Ann > Hal", "Gus > Ida", "Jo > Kit", "Lu > Max")
    await party.bot.close()
    copy_as_version(party.path, old := tmp_path / "old.db", 17)
    before = len(party.env.http_requests)
    await party.env.restart_bot(create_bot(old))
    await party.run("game void", game=4)
    await party.wait(600)
    assert edits_since(party, before) == 1


async def test_a_correction_that_the_bot_stopped_after_is_followed_on_its_return(party):
    await log_games(party, "Ann > Hal", "Ann > Ida")
    with patch.object(ShownFigures, "compare", AsyncMock(return_value=False)):
        await party.run("game void", game=1)
    await party.restart()
    assert await false_messages(party) == []
