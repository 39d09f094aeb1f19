"""A game's box score, and the rates that box scores add up to."""

import shutil
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bot.core.request import Request
from tests.harness import open_party, text_of
from tests.story.support import back_room, come_back

pytestmark = pytest.mark.usefixtures("cards")


async def toss_a_game(party, dropper=None):
    await party.start("tosses")
    for what, player, defender in (
        ("point", "Ann", None),
        ("miss", "Bo", None),
        ("catch", "Cy", "Ann"),
        ("point", "Dee", dropper),
        ("sink", "Ann", "Cy"),
        ("catch", "Bo", "Dee"),
        ("catch", "Cy", "Bo"),
        ("catch", "Dee", "Ann"),
        ("miss", "Ann", None),
    ):
        await party.run(
            "play", what=what, player=player, **({"defender": defender} if defender else {})
        )
    await party.run("game score", score="7-3")


async def stats(party, player):
    return text_of(await party.run("stats", player=player))


async def test_show_has_the_box_score(party):
    await toss_a_game(party)
    shown = text_of(await party.run("game show"))
    assert "**Ann** 2 points · 1 sink\nHit 2 of 3 (1 cup) · 2 catches\n" in shown
    assert "🔵 Between them: 1 drop" in shown


async def test_a_private_games_box_score_is_behind_plays(party):
    await come_back(party, back_room(party))
    shown = await party.run("game show", game=1)
    assert "sink" not in text_of(shown)
    (plays,) = (await party.tap(shown, "Plays")).followups
    assert "**Ann** 1 point · 1 sink" in text_of(plays)


async def test_rates_count_only_games_that_tracked_them(party):
    await toss_a_game(party)
    await come_back(party)
    await party.log("Ann, Bo", "Gus, Hal")
    own, pair = await stats(party, "Ann"), await stats(party, "Ann & Bo")
    assert "Hit rate **67%** (2 of 3 tosses, in 1 game)" in own
    assert "Catch rate with partners **75%** (3 of 4 chances, in 1 game)" in own
    assert "Hit rate **60%** (3 of 5 tosses, in 1 game)" in pair
    assert "Catch rate **75%** (3 of 4 chances, in 1 game)" in pair
    assert " rate" not in await stats(party, "Gus")


async def test_a_named_drop_is_that_players_own(party):
    await toss_a_game(party, dropper="Bo")
    assert "Catch rate **100%** (2 of 2 chances, in 1 game)" in await stats(party, "Ann")
    assert "Catch rate **50%** (1 of 2 chances, in 1 game)" in await stats(party, "Bo")


async def test_rates_follow_a_correction(party):
    await toss_a_game(party)
    assert "2 of 3 tosses" in await stats(party, "Ann")
    await party.run("game fix", party.boss, game=1, winners="Gus, Bo")
    assert "Hit rate **67%** (2 of 3 tosses" in await stats(party, "Gus")


async def test_a_tables_own_plays_are_added_up(party):
    await party.run("house play", party.boss, name="Kick", points=1)
    await party.start()
    for player in ("Ann", "Ann", "Bo"):
        await party.wait(60)
        await party.run("play", what="kick", player=player)
    await party.run("game score", score="7-3")
    assert "House plays: Kick ×2" in await stats(party, "Ann")
    assert "House plays: Kick ×3" in await stats(party, "Ann & Bo")


async def test_a_private_channels_own_plays_are_named_only_there(party):
    room = back_room(party)
    await party.run("house play", party.boss, name="Kick", points=1, scope="server")
    await party.start(where=room)
    await party.run("play", where=room, what="kick", player="Ann")
    await party.run("game score", where=room, score="7-3")
    assert "Kick" not in await stats(party, "Ann")
    assert "Kick ×1" in text_of(await party.run("stats", where=room))


async def test_games_stored_by_an_earlier_release_have_rates(tmp_path):
    old = Path(__file__).parents[1] / "released" / "format3.sqlite"
    async with open_party(Path(shutil.copy(old, tmp_path / "beerdie.db"))) as party:
        services, found, stored = party.bot.services, [], []
        async with party.as_the_bot():
            for guild_id in await services.upkeep.game_counts():
                request = Request(guild_id, 0, None, None, "", 0, party.env.now())
                league = (await services.stories.chronicle(guild_id)).league
                for player, tally in league.all_time.tallies.items():
                    found.append(
                        (await services.stories.rates(request, (player,), AsyncMock())).hits.chances
                    )
                    stored.append(tally.tosses)
    assert any(stored)
    assert found == stored
