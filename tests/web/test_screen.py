"""/screen with no site running. The rest of it is tested with the site, in tests/web/."""

from tests.harness import refusal


async def test_when_it_is_off_screen_says_how_to_turn_it_on(party):
    told = refusal(await party.run("screen"))
    assert "beerdie setup" in told and "0.0.0.0:8077" in told
