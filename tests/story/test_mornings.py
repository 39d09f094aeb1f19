"""The recap that comes unasked. The clock starts at midnight on 1 January, in UTC."""

import pytest

from tests.harness import labels, refusal, text_of
from tests.story.support import DAY, HOUR, back_room, come_back, log_games, told

GAMES = ("Gus > Hal", "Gus > Ida", "Jo > Kit")
OFF, ON = "Turn off morning recaps", "Turn on morning recaps"

pytestmark = pytest.mark.usefixtures("cards")


def mornings(party, where=None):
    return [m for m in party.messages(where) if labels(m) == ["Games", OFF]]


async def wait_until(party, hours):
    """Since the start."""
    now = party.env.now()
    await party.wait(
        hours * HOUR - (now - now.replace(day=1, hour=0, minute=0, second=0)).total_seconds()
    )


async def play_a_night(party, games=GAMES, **options):
    await wait_until(party, 20)
    await log_games(party, *games, **options)


@pytest.mark.parametrize(("zone", "hour"), [("UTC", 34), ("America/Chicago", 40)])
async def test_it_comes_once_at_ten_and_pings_nobody(party, zone, hour):
    await party.run("commissioner timezone", party.boss, zone=zone)
    await play_a_night(party)
    await wait_until(party, hour - 0.05)
    before = len(party.messages())
    assert not mornings(party)
    await wait_until(party, hour + 0.05)
    (posted,) = party.messages()[before:]
    assert text_of(posted).startswith("⭐ Best of the night: Gus, 2W 0L.")
    assert len(posted.attachments) == 1
    assert "<@" not in text_of(posted)
    await party.restart()
    await party.run("game fix", game=3, score="7-1")
    await party.wait(2 * DAY)
    assert len(mornings(party)) == 1


async def test_two_games_are_too_few(party):
    await play_a_night(party, GAMES[:2])
    await party.wait(DAY)
    assert not mornings(party)


@pytest.mark.parametrize(("later_games", "posts"), [((), 0), (("Lu > Mo",), 1)])
async def test_a_recap_after_the_last_game_takes_its_place(party, later_games, posts):
    await play_a_night(party)
    await party.run("recap")
    for game in later_games:
        await log_games(party, game)
    await party.wait(DAY)
    assert len(mornings(party)) == posts


@pytest.mark.parametrize(("hours_away", "posts"), [(30, 1), (40, 0)])
async def test_it_is_dropped_once_over_a_day_late(party, hours_away, posts):
    await play_a_night(party)
    party.env.backend.advance_clock(hours_away * HOUR)
    await party.restart()
    await party.wait(60)
    assert len(mornings(party)) == posts


async def test_games_logged_for_an_earlier_day_are_no_news(party):
    await wait_until(party, 32)
    await log_games(party, *GAMES, when="yesterday")
    await party.wait(2 * DAY)
    assert not mornings(party)


async def test_imported_games_are_no_news(party):
    await wait_until(party, 20)
    rows = "".join(f"2026-01-01,{game.replace(' > ', ',')},7,3\n" for game in GAMES)
    sheet = ("games.csv", f"date,team_a,team_b,score_a,score_b\n{rows}".encode())
    preview = await party.run("commissioner import", party.boss, file=sheet)
    await party.tap(preview, "Import", party.boss)
    assert len(await party.games()) == 3
    await party.wait(DAY)
    assert not mornings(party)


async def test_it_goes_where_most_were_played_without_a_private_channels_plays(party, cards):
    await play_a_night(party, GAMES[:2], where=party.general)
    where = back_room(party)
    await come_back(party, where)
    await party.wait(DAY)
    (posted,) = mornings(party, party.general)
    assert "3 games" in text_of(posted)
    assert "came back" not in text_of(posted)
    assert list(told(cards[-1])) == ["Best of the night", "The belt"]
    assert not mornings(party, where)


async def test_anyone_turns_them_off_and_recap_turns_them_on_again(party):
    await play_a_night(party)
    await wait_until(party, 44)
    (first,) = mornings(party)
    assert text_of(await party.tap(first, OFF, party.eve)) == "Eve turned morning recaps off."
    assert "already off" in refusal(await party.tap(first, OFF))
    await log_games(party, *GAMES)
    await party.restart()
    await wait_until(party, 92)
    assert len(mornings(party)) == 1
    await party.tap(await party.run("recap"), ON)
    await log_games(party, *GAMES)
    await party.wait(DAY)
    assert len(mornings(party)) == 2


async def test_it_goes_to_the_next_busiest_channel_if_the_first_is_deleted(party):
    gone = party.guild.create_text_channel("patio")
    await play_a_night(party, GAMES[:2], where=gone)
    await log_games(party, GAMES[2])
    party.env.backend.delete_channel(gone.id)
    await party.wait(DAY)
    assert len(mornings(party)) == 1
