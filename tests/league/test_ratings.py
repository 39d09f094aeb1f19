from dataclasses import replace
from math import log
from statistics import correlation, fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.shown_ratings import farmers_top_the_board, first_weeks, fixed_teams, measure
from benchmarks.simulated_league import WHENEVER, simulate
from bot.game.result import Result
from bot.league.logic.odds import ACTIVE_PLAYERS
from bot.league.logic.rating_changes import LARGEST_CHANGE, SMALLEST_CHANGE, STARTING_RATING, Ladder

PAIRS = ((1, 2), (3, 4))


def game(score=(7, 4), teams=PAIRS, winner=0, **details):
    return Result(0, teams, winner, score, WHENEVER, **details)


def ladder_after(*results):
    ladder = Ladder()
    for result in results:
        ladder.add(result)
    return ladder


def odds_after(*results):
    return ladder_after(*results).odds(PAIRS)


def log_loss(results):
    ladder = Ladder()
    return -fmean(log(abs(result.winner - ladder.add(result).odds)) for result in results)


@st.composite
def games(draw):
    players = draw(st.lists(st.integers(0, 7), min_size=4, max_size=4, unique=True))
    teams = tuple(players[: draw(st.integers(1, 2))]), tuple(players[2 : draw(st.integers(3, 4))])
    score = draw(st.none() | st.tuples(st.integers(0, 99), st.integers(0, 99)))
    return game(score, teams, draw(st.integers(0, 1)), self_sink=draw(st.booleans()))


histories = st.lists(games(), max_size=30)


@pytest.mark.parametrize("teams", [PAIRS, ((1,), (2,)), ((1, 2), (3,))])
def test_newcomers_are_even(teams):
    rated = Ladder().add(game(teams=teams))
    assert rated.odds == 0.5
    assert set(rated.before) == {STARTING_RATING}


@settings(derandomize=True, deadline=None)
@given(histories)
def test_each_game_reports_what_the_ladder_said_around_it(results):
    ladder = Ladder()
    for result in results:
        odds, before = ladder.odds(result.teams), tuple(map(ladder.rating, result.players))
        rated = ladder.add(result)
        assert rated.odds == pytest.approx(odds)
        assert rated.before == before
        assert rated.after == tuple(map(ladder.rating, result.players))


@settings(derandomize=True, deadline=None)
@given(histories)
def test_winners_rise_and_losers_fall(results):
    ladder = Ladder()
    for result in results:
        rated = ladder.add(result)
        for player, before, after in zip(result.players, rated.before, rated.after, strict=True):
            change = after - before if player in result.winners else before - after
            assert SMALLEST_CHANGE <= change <= LARGEST_CHANGE or change in (1, 2)


@settings(derandomize=True, deadline=None)
@given(histories)
def test_a_game_pays_exactly_its_stakes(results):
    ladder = Ladder()
    for result in results:
        stakes = ladder.stakes(*result.teams) + ladder.stakes(*result.teams[::-1])
        rated = ladder.add(result)
        for player, stake, before in zip(result.players, stakes, rated.before, strict=True):
            paid = stake.win if player in result.winners else stake.loss
            assert ladder.rating(player) == before + paid


def test_first_weeks_give_nothing_to_argue_with():
    found = measure(first_weeks()[::4])
    assert found.wrong_way <= 0.02
    assert found.partners_apart == 0
    assert found.log_loss < log(2)


def test_walkovers_barely_count_until_there_is_a_real_game():
    ladder = ladder_after(*[game((7, 1))] * 30)
    assert ladder.stakes(*PAIRS)[0] == (1, -2)
    assert ladder.stakes(*PAIRS[::-1])[0] == (2, -1)
    for _ in range(2):
        ladder.add(game(teams=((1, 3), (2, 4))))
    assert ladder.stakes(*PAIRS)[0].win >= SMALLEST_CHANGE


def test_two_fixed_teams_never_see_a_night_move_the_wrong_way():
    assert measure(fixed_teams()[::3]).wrong_way == 0


@settings(derandomize=True, deadline=None)
@given(histories, games())
def test_the_favourite_risks_more_than_it_can_gain(results, coming):
    ladder, teams = ladder_after(*results), coming.teams
    favourite, underdog = teams if ladder.odds(teams) > 0.5 else teams[::-1]
    if round(100 * ladder.odds(teams)) != 50:
        assert all(win < -loss for win, loss in ladder.stakes(favourite, underdog))
        assert all(win > -loss for win, loss in ladder.stakes(underdog, favourite))


def test_beating_the_weakest_over_and_over_does_not_top_the_board():
    assert not any(farmers_top_the_board(seed) for seed in range(5))


@pytest.mark.parametrize("details", [{"source": "forfeited"}, {"rated": False}])
def test_a_game_that_does_not_count_leaves_no_trace(details):
    ladder, without = ladder_after(game(), game(None, **details)), ladder_after(game())
    assert ladder.add(game()) == without.add(game())


@settings(derandomize=True, deadline=None)
@given(histories)
def test_it_does_not_matter_which_team_is_listed_first(results):
    mirrored = [
        replace(r, teams=r.teams[::-1], winner=1 - r.winner, score=r.score and r.score[::-1])
        for r in results
    ]
    assert odds_after(*results) == pytest.approx(odds_after(*mirrored))
    assert odds_after(*results) == pytest.approx(1 - ladder_after(*results).odds(PAIRS[::-1]))


def test_asking_changes_nothing_even_as_players_come_and_go():
    _, results = simulate(3 * ACTIVE_PLAYERS, 600)
    asked, left_alone = Ladder(), Ladder()
    for result in results:
        asked.odds(((0, 1), (2, 1000 + result.game_id)))
        odds = asked.odds(result.teams)
        rated = asked.add(result)
        assert rated == left_alone.add(result)
        assert rated.odds == pytest.approx(odds)


def test_a_bigger_margin_says_more():
    assert 0.5 < odds_after(game((7, 5))) < odds_after(game(None)) < odds_after(game((7, 0)))


def test_margins_are_comparable_between_targets():
    assert odds_after(game((7, 3))) == pytest.approx(odds_after(game((21, 9))))


@pytest.mark.parametrize(
    "result",
    [
        game((6, 0), self_sink=True),
        game((0, 6), self_sink=True),
        game((3, 3)),
        game((0, 0)),
        game((1, 0)),
    ],
)
def test_a_score_that_shows_no_margin_is_an_ordinary_win(result):
    assert odds_after(result) == odds_after(game(None))


def test_a_partner_who_turns_out_strong_takes_back_the_credit():
    together = [game((7, 2))] * 3
    alone = [game((7, 0), ((1,), (5,)))] * 3
    partner = ((2,), (9,))
    assert ladder_after(*together, *alone).odds(partner) < ladder_after(*together).odds(partner)


def test_a_player_keeps_their_skill_through_a_long_absence():
    wins = [game((7, 1))] * 5
    others = [game(teams=((n,), (n + 1,))) for n in range(10, 10 + 4 * ACTIVE_PLAYERS, 2)]
    assert odds_after(*wins, *others) == pytest.approx(odds_after(*wins), abs=0.1)


def test_the_wildest_upset_is_survived():
    pecking_order = [game((7, 0), ((n,), (n + 1,))) for n in range(60) for _ in range(30)]
    ladder = ladder_after(*pecking_order)
    underdog = ((60,), (0,))
    assert 0 < ladder.add(game(None, underdog)).odds < 0.01
    assert 0 < ladder.odds(underdog) < 1


@pytest.mark.parametrize("players", [12, 2 * ACTIVE_PLAYERS])
@pytest.mark.parametrize("target", [7, 21])
def test_ratings_find_the_true_skills(players, target):
    skills, results = simulate(players, 20 * players, target=target)
    ladder = ladder_after(*results)
    assert correlation(skills, [ladder.rating(player) for player in range(players)]) > 0.85


@pytest.mark.parametrize("target", [7, 21])
def test_odds_come_true_as_often_as_they_say(target):
    _, results = simulate(20, 3000, target=target)
    ladder = Ladder()
    calls = [(ladder.add(result).odds, result.winner == 0) for result in results]
    odds, won = zip(*(call for call in calls if call[0] > 0.65), strict=True)
    assert fmean(odds) == pytest.approx(fmean(won), abs=0.03)


def test_a_league_of_pure_luck_gets_odds_near_even():
    assert log_loss(simulate(20, 1000, spread=0)[1]) < log(2) + 0.015


def test_wins_alone_teach_it_and_scores_teach_it_more():
    _, results = simulate(20, 600)
    assert log_loss(results) < log_loss([replace(r, score=None) for r in results]) < log(2) - 0.05
