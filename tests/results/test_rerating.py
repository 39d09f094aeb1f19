"""The rating lines on a result follow corrections to the games before it."""

import pytest

from tests.harness import text_of
from tests.results.test_results import start_a_cup


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_follows_a_correction_to_an_earlier_game(party, restart):
    await party.log("Gus", "Hal")
    later = await party.log("Gus", "Ida")
    shown = await party.run("game show", game=2)
    assert "Gus **1516** (+16)" not in text_of(later)
    if restart:
        await party.restart()
    await party.run("game void", game=1)
    assert "Gus **1516** (+16)" in text_of(later)
    assert "Gus **1516** (+16)" in text_of(shown)
    await party.tap(later, "Undo")
    assert (await party.game())["status"] == "void"


async def test_a_finished_board_follows_a_game_that_is_logged_before_it(party):
    board = await party.start()
    await party.wait(600)
    await party.log("Ann, Bo", "Cy, Dee")
    assert "Ann **1516** (+16)" in text_of(party.board())
    await party.log("Ann", "Gus", when="3 days ago", where=party.general)
    rating = (await party.ratings())["Ann"]
    assert rating != 1516
    assert f"Ann **{rating}**" in text_of(board)


async def test_only_cards_whose_ratings_moved_are_edited(party):
    pairs = [("Gus", "Hal"), ("Gus", "Ida"), ("Jo", "Kit"), ("Gus", "Lu")]
    cards = [(await party.log(*pair)).response for pair in pairs]
    await party.restart()
    before = len(party.env.http_requests)
    await party.run("game void", game=1)
    edits = [r.path for r in party.env.http_requests[before:] if r.method == "PATCH"]
    assert [sum(path.endswith(str(card.id)) for path in edits) for card in cards] == [1, 1, 0, 1]


async def test_a_tournaments_news_keeps_its_own_words(party):
    await party.log("Ann", "Gus")
    await start_a_cup(party)
    news = await party.run("tournament result", match=1, winner="Ann", score="7-3")
    before = text_of(news)
    await party.run("game void", game=1)
    assert text_of(news) == before
