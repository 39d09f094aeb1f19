"""One line on a result, and the belt."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from bot.game.result import Result
from bot.league.logic.replay import League
from bot.story.logic.story_lines import Chronicle
from tests.harness import text_of
from tests.story.support import DAY, back_room, come_back, log_games

AB, CD, EF = "Ann, Bo", "Cy, Dee", "Gus, Hal"


def lines_of(*games, hidden=""):
    """Each game is written "ab>cd", with a letter for a player. Gives each one's line."""
    league = League([], {}, frozenset(map(ord, hidden)))
    for number, game in enumerate(games):
        teams = tuple(tuple(map(ord, team)) for team in game.split(">"))
        ended = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
        league.extend([Result(number, teams, 0, (7, 3), ended)])
    chronicle = Chronicle(league)
    chronicle.read(len(games))
    lines = map(chronicle.lines.get, range(len(games)))
    return [line and line.told(lambda team: "".join(map(chr, team)))[2:] for line in lines]


def against_each(winner, losers):
    return [f"{winner}>{loser}" for loser in losers]


FILLER = ["x>y", "y>x"] * 16


@pytest.mark.parametrize(
    ("games", "line"),
    [
        (against_each("a", "bcde"), None),
        (against_each("a", "bcdef"), "a made it 5 wins in a row."),
        (against_each("a", "bcdefg"), None),
        ([*against_each("a", "bcdefghi"), "j>a"], "j stopped a at 8 wins in a row."),
        (
            ["b>c", *["a>b", "c>a"] * 4, *FILLER[:4], "b>a"],
            "b got a first win over a, after 4 tries.",
        ),
        (["b>a", *["a>b", "c>a"] * 4, *FILLER[:4], "b>a", "a>b", "b>a"], None),
        (
            [*against_each("a", "bcdefghi"), *FILLER[:18], "b>c", "d>e", "f>g", "x>z"],
            "x reached 10 wins, all-time.",
        ),
        ([*against_each("a", "bcdefg"), *FILLER, *against_each("h", "bcdefg")], None),
        (
            [*against_each("a", "bcdefg"), *FILLER, *against_each("h", "bcdefgi")],
            "h set a new record of 7 wins in a row.",
        ),
        (["ab>cd", "ef>cd"], None),
        (["ab>cd", "ef>ba"], "ef took the belt from ba, and hold it until beaten."),
        (["ab>cd", "ef>ac"], None),
        (["ab>cd", "e>ab"], None),
    ],
)
def test_the_last_games_line(games, line):
    assert lines_of(*games)[-1] == line


def test_a_new_number_one_is_told_once():
    lines = lines_of(*against_each("a", "bcde"), "f>a", *FILLER[:8], *against_each("h", "ijklmnop"))
    assert lines.count("h went top of the leaderboard.") == 1


def test_an_erased_player_has_no_stories():
    assert lines_of(*against_each("a", "bcdef"), hidden="a") == [None] * 5


@pytest.mark.parametrize("pairs", [2, 3, 6])
def test_most_games_get_no_line_when_the_winners_stay_on(pairs):
    chance, line, games = random.Random(1), ["ab", "cd", "ef", "gh", "ij", "kl"][:pairs], []
    for _ in range(300):
        winners, losers = chance.sample(line[:2], 2)
        games.append(f"{winners}>{losers}")
        line = [winners, *line[2:], losers]
    assert 30 <= sum(map(bool, lines_of(*games))) <= 100


async def test_a_correction_repairs_later_lines_even_after_a_restart(party):
    fifth = await log_games(party, *(f"Gus > {name}" for name in ("Hal", "Ida", "Jo", "Kit", "Lu")))
    assert "🔥 Gus made it 5 wins in a row." in text_of(fifth)
    await party.restart()
    await party.run("game void", party.boss, game=2)
    assert "in a row" not in text_of(party.last("Gus beat Lu"))
    await party.run("game restore", party.boss, game=2)
    assert "5 wins in a row" in text_of(party.last("Gus beat Lu"))


async def test_the_board_says_when_the_belt_is_at_stake_and_who_took_it(party):
    await log_games(party, f"{CD} > {EF}")
    board = await party.start()
    await party.tap(board, "Ann +1")
    assert "For the belt, held by Cy & Dee" in text_of(party.board())
    await party.run("game score", score="7-2")
    assert "🥊 Ann & Bo took the belt from Cy & Dee, and" in text_of(party.board())
    await party.run("game void", party.boss, game=1)
    assert "belt" not in text_of(party.board())


async def test_a_game_just_for_fun_is_not_for_the_belt(party):
    await log_games(party, f"{CD} > {EF}")
    assert "belt" not in text_of(await party.start(rated="off"))


async def test_the_belt_passes_on_when_its_holders_stay_away(party, cards):
    await log_games(party, f"{EF} > {CD}")
    party.env.backend.advance_clock(20 * DAY)
    assert "belt" not in text_of(await log_games(party, f"{AB} > {CD}"))
    assert "Belt: held by Gus & Hal" in text_of(await party.run("stats", player="Hal"))
    party.env.backend.advance_clock(2 * DAY)
    assert "For the vacant belt" in text_of(await party.start())
    await party.run("game score", score="2-7")
    assert "Cy & Dee picked up the belt" in text_of(party.board())


async def test_a_tournaments_result_has_its_line_and_loses_it_to_a_correction(
    party, no_brackets_drawn
):
    await log_games(party, f"{AB} > {EF}")
    cup = await party.run("tournament create", name="Cup", teams="Ann & Bo, Cy & Dee, Kit & Lu")
    await party.tap(cup, "Start")
    await party.run("tournament result", match=1, winner="Cy", score="7-3")
    result = await party.run("tournament result", match=2, winner="Cy", score="7-3")
    assert "Cy & Dee took the belt from Ann & Bo" in text_of(result)
    await party.run("game void", party.boss, game=1)
    assert not [message for message in party.messages() if "belt" in text_of(message)]


async def test_a_comeback_is_told_only_where_its_plays_may_be(party):
    where = back_room(party)
    await come_back(party, where)
    assert "Ann & Bo came back from 0–4 down" in text_of(party.board(where))
    assert "came back" not in text_of(await party.run("game show", game=1))
