"""One person, one seat: every way of sitting down asks about the game that they are still in."""

import pytest

from tests.harness import labels, refusal, text_of

HOUR = 3600


async def statuses(party):
    return [game["status"] for game in await party.games()]


async def ann_plays_elsewhere(party):
    other = party.guild.create_text_channel("secret-lair")
    await party.run("game start", where=other, team_a="me", team_b="Zed")
    await party.run("game score", where=other, score="4-3")
    return other


async def by_typed_start(party):
    await ann_plays_elsewhere(party)
    return await party.run("game start", team_a="me", team_b="Gus")


async def by_lobby(party):
    lobby = await party.run("game start", team_a="Gus")
    await party.tap(lobby, "Join red")
    await ann_plays_elsewhere(party)
    return await party.tap(lobby, "Start")


async def by_fair_teams(party):
    teams = await party.run("teams", players="me, Gus")
    await ann_plays_elsewhere(party)
    return await party.tap(teams, "Start")


async def finished_board(party):
    await party.start()
    await party.run("game score", score="7-0")
    await ann_plays_elsewhere(party)
    return party.board()


async def by_rematch(party):
    return await party.tap(await finished_board(party), "Rematch")


async def by_undo_that_reopens(party):
    return await party.tap(await finished_board(party), "Undo")


async def by_restore(party):
    await party.start()
    await party.tap(await party.run("game end"), "Throw away")
    await ann_plays_elsewhere(party)
    return await party.run("game restore", game=1)


async def by_substitution(party):
    await party.run("game start", team_a="Gus", team_b="Hal")
    await ann_plays_elsewhere(party)
    return await party.run("game sub", player="Gus", substitute="me")


async def ann_goes_off(party):
    board = await party.start()
    await party.run("game sub", player="me", substitute="Gus")
    await ann_plays_elsewhere(party)
    return board


async def by_undoing_a_substitution(party):
    return await party.tap(await ann_goes_off(party), "Undo")


async def by_removing_a_substitution(party):
    more = await party.tap(await ann_goes_off(party), "More")
    fix = await party.pick(await party.tap(more, "Fix a play"), "Newest", "Gus on")
    return await party.tap(fix, "Remove it")


async def sleeping_board(party):
    board = await party.start()
    await party.wait(2 * HOUR)
    await ann_plays_elsewhere(party)
    return board


async def by_waking(party):
    return await party.tap(await party.tap(await sleeping_board(party), "Bo +1"), "Keep playing")


@pytest.mark.parametrize(
    "sit_down",
    [
        by_typed_start,
        by_lobby,
        by_fair_teams,
        by_rematch,
        by_undo_that_reopens,
        by_restore,
        by_substitution,
        by_undoing_a_substitution,
        by_removing_a_substitution,
        by_waking,
    ],
)
async def test_sitting_down_asks_about_the_other_game(party, sit_down):
    asked = await sit_down(party)
    other = (await party.game())["id"]
    assert refusal(asked) == (
        f"Ann is still playing game {other}, at another table. End that game, with no result?"
    )
    assert labels(asked) == ["End that game", "Leave it be"]
    await party.tap(asked, "End that game")
    games = {game["id"]: game["status"] for game in await party.games()}
    assert games[other] == "abandoned"
    assert list(games.values()).count("live") == 1


async def test_a_match_asks_about_its_players_other_game(party, no_brackets_drawn):
    await party.run("tournament create", name="Cup", teams="Jo & Kit, Lu & Max, Oz & Pat")
    await party.run("tournament start")
    await party.run("game start", where=party.general, team_a="Jo, Lu", team_b="Oz")
    await party.tap(await party.run("tournament play", match=1), "End that game")
    assert await statuses(party) == ["abandoned", "live"]


async def test_the_queue_passes_over_someone_who_is_playing_elsewhere(party):
    for players in ("me, Gus", "Hal, Ida"):
        await party.run("queue join", players=players)
    await ann_plays_elsewhere(party)
    refusal(await party.run("queue next"))
    assert await statuses(party) == ["live"]


async def test_leaving_the_other_game_be_changes_nothing(party):
    await party.tap(await by_typed_start(party), "Leave it be")
    assert [(game["status"], game["score"]) for game in await party.games()] == [("live", [4, 3])]


async def test_an_outsider_cannot_end_the_other_game(party):
    await ann_plays_elsewhere(party)
    told = await party.run("game start", party.eve, team_a="me", team_b=party.ann.mention)
    assert "Its players can end it" in refusal(told)
    assert not labels(told)


async def test_a_sleeping_game_blocks_nobody_and_a_substitute_wakes_it(party):
    board = await sleeping_board(party)
    assert await statuses(party) == ["live", "live"]
    await party.run("game sub", player="me", substitute="Gus")
    await party.tap(board, "Gus +1")
    assert "1–0" in text_of(board)
