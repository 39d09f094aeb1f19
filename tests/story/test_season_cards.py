"""A season's wrap-up, and each player's card."""

from tests.harness import refusal, text_of
from tests.league.support import new_season
from tests.story.support import log_games, told


async def close_a_season(party):
    await log_games(party, *[f"{party.ann.mention}, Gus > Hal, Ida"] * 5, "Jo > Kit")
    return await new_season(party, "Summer")


async def test_the_wrap_up_has_champions_a_table_and_shared_awards(party, cards):
    assert len((await close_a_season(party)).attachments) == 1
    awards = told(cards[-1])
    assert awards["Champions"] == "Ann and Gus"
    assert awards["Most wins"] == "Ann and Gus, with 5"
    assert awards["Best pair"] == "Ann & Gus, won 100%"
    assert [(row.place, row.name) for row in cards[-1].rows] == [
        *(("=1", "Ann"), ("=1", "Gus"), ("=3", "Hal"), ("=3", "Ida")),
        *(("–", "Jo"), ("–", "Kit")),
    ]


async def test_too_few_games_win_no_award(party, cards):
    await log_games(party, *["Gus > Hal"] * 4)
    await new_season(party, "Summer")
    assert told(cards[-1]) == {}


async def test_a_player_opens_their_own_card_and_anyone_a_guests(party, cards):
    wrap_up = await close_a_season(party)
    (own,) = (await party.tap(wrap_up, "My card")).followups
    assert own.ephemeral
    assert cards[-1].title == "Ann"
    assert told(cards[-1])["Champion"] == "5W 0L · 100% won"
    assert [(row.name, row.detail) for row in cards[-1].rows] == [("Gus", "5–0")]
    assert "no rated game" in refusal(await party.tap(wrap_up, "My card", party.eve))
    guests = await party.tap(wrap_up, "A guest's card", party.eve)
    await party.pick(guests, "Pick a guest", "Hal", by=party.eve)
    assert cards[-1].title == "Hal"
    assert list(told(cards[-1])) == ["Joint #3 of 4", "Rating"]


async def test_a_closed_seasons_leaderboard_gives_its_wrap_up_as_it_now_stands(party, cards):
    await close_a_season(party)
    await party.run("game void", party.boss, game=6)
    board = await party.run("leaderboard", season="Preseason")
    assert "5 games" in text_of(board)
    await party.tap(board, "Wrap-up")
    assert cards[-1].subtitle == "5 games · 4 players"
