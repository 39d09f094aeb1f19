from collections import Counter
from itertools import combinations, pairwise, product

import pytest

from bot.tournament.logic.fixtures import Seed
from bot.tournament.logic.formats import MAX_TEAMS, MIN_TEAMS, Format
from bot.tournament.logic.plan import plan
from bot.tournament.logic.standings import Standing
from bot.tournament.logic.wording import match_text
from tests.tournament.support import ROUND_ROBIN, fresh, order, win


def pairs(fixtures):
    return Counter(tuple(source.team for source in fixture.sources) for fixture in fixtures)


def most_in_a_round(fixtures):
    return max(Counter((f.round, source) for f in fixtures for source in f.sources).values())


def after(size, results, format=ROUND_ROBIN):
    """Results are (winner, loser, score)."""
    bracket = fresh(format, size)
    numbers = {frozenset(match.teams): match.number for match in bracket.ready}
    for winner, loser, score in results:
        bracket = win(bracket, {numbers[frozenset((winner, loser))]: winner}, score)
    return bracket


@pytest.mark.parametrize("size", range(MIN_TEAMS, MAX_TEAMS + 1))
def test_each_pair_of_a_pool_meets_once_and_nobody_twice_in_a_round(size):
    for format in [ROUND_ROBIN, *(Format(pools=p, advance=1) for p in (2, 3, 16) if 2 * p <= size)]:
        planned = plan(format, size)
        assert sorted(team for pool in planned.pools for team in pool) == list(range(size))
        assert max(map(len, planned.pools)) - min(map(len, planned.pools)) <= 1
        assert pairs(planned.opening) == {
            p: 1 for pool in planned.pools for p in combinations(pool, 2)
        }
        assert most_in_a_round(planned.opening) == 1


def test_seeds_snake_through_the_pools():
    pools = plan(Format(pools=4, advance=2), 16).pools
    assert pools == [[0, 7, 8, 15], [1, 6, 9, 14], [2, 5, 10, 13], [3, 4, 11, 12]]


@pytest.mark.parametrize("size", [*range(MIN_TEAMS, 17), 33])
def test_a_league_fills_its_weeks_and_everyone_meets_equally_often(size):
    rounds = size - 1 + size % 2
    for weeks in range(1, 21):
        planned = plan(Format("round-robin", weeks=weeks), size)
        meetings = max(1, weeks // rounds)
        assert pairs(planned.opening) == dict.fromkeys(combinations(range(size), 2), meetings)
        used = sorted({fixture.round for fixture in planned.opening})
        assert used == list(range(1, min(weeks, len(planned.opening)) + 1))
        assert most_in_a_round(planned.opening) <= -(-rounds // weeks)


def test_a_late_team_plays_everyone_in_the_weeks_left_and_moves_no_number():
    format = Format("round-robin", weeks=6, advance=4)
    before, joined = fresh(format, 6), fresh(format, 6, late_joins=(3, 5))
    assert all(joined.match(n).fixture == match.fixture for n, match in before.matches.items())
    assert sorted(joined.matches) == list(range(1, len(before.matches) + 6 + 7 + 1))
    assert pairs(joined.plan.opening) == dict.fromkeys(combinations(range(8), 2), 1)
    assert Counter(m.fixture.round for m in joined.to_play(7)) == {5: 4, 6: 3}
    assert {m.fixture.round for m in joined.to_play(6)} == {3, 4, 5, 6}


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_a_late_team_never_meets_an_opponent_in_consecutive_weeks_if_there_is_room(size):
    for weeks, joined in product(range(6, 17), range(1, 8)):
        fixtures = plan(Format("round-robin", weeks=weeks), size, (joined,)).opening
        meetings = pairs(fixtures)[0, 1]
        if weeks - joined + 1 >= 2 * meetings:
            for team in range(size):
                met = [f.round for f in fixtures if f.sources == (Seed(team), Seed(size))]
                assert len(met) == meetings
                assert min(met) >= joined
                assert all(later - earlier > 1 for earlier, later in pairwise(met))


def test_a_late_team_of_an_older_event_keeps_its_fixtures():
    bracket = fresh(Format("round-robin", weeks=6), 4, late_joins=(2,), old_order=True)
    assert [match.teams[0] for match in bracket.to_play(4)] == [0, 1, 1, 2, 2, 3, 3, 0]


def test_a_late_team_joins_the_smallest_pool():
    assert plan(Format(pools=2, advance=1), 5, (1,)).pools == [[0, 3, 4], [1, 2, 5]]


def test_head_to_head_outranks_point_difference():
    close, rout = (7, 5), (7, 0)
    wins = [(1, 0, close), (1, 2, close), (3, 1, rout), (0, 2, rout), (0, 3, rout), (2, 3, close)]
    assert order(after(4, wins)) == [1, 0, 2, 3]


def test_point_difference_breaks_a_circle():
    bracket = after(3, [(0, 1, (7, 5)), (1, 2, (7, 4)), (2, 0, (7, 0))])
    by_points = "point difference"
    assert bracket.standings == (
        (
            Standing(2, 1, 1, 4, ahead_on=by_points),
            Standing(1, 1, 1, 1, ahead_on=by_points),
            Standing(0, 1, 1, -5),
        ),
    )
    assert bracket.champion == 2


def test_seed_breaks_a_dead_heat():
    assert order(after(3, [(1, 0, None), (2, 1, None), (0, 2, None)])) == [0, 1, 2]


def test_a_self_sink_counts_its_score_as_it_stood_and_does_not_show_it():
    bracket = win(fresh(ROUND_ROBIN, 3), {1: 1}, score=(2, 6))
    assert {row.team: row.point_difference for row in bracket.standings[0]} == {0: 0, 1: -4, 2: 4}
    assert match_text(bracket, bracket.match(1), ["Ann", "Bo", "Cy"]) == "Bo beat Cy"


@pytest.mark.parametrize(("weeks", "places"), [(None, [1, 2, 0, 3]), (3, [1, 0, 2, 3])])
def test_only_a_league_puts_fewer_losses_before_point_difference(weeks, places):
    results = [(0, 3, (7, 5)), (1, 2, (7, 5)), (2, 3, (7, 0)), (1, 3, (7, 5))]
    assert order(after(4, results, Format("round-robin", weeks=weeks))) == places
