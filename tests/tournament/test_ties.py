"""What breaks a tie, within a pool and between pools."""

from dataclasses import replace
from random import Random

import pytest

from bot.tournament.logic import knockout
from bot.tournament.logic.bracket import build
from bot.tournament.logic.formats import Format
from bot.tournament.logic.plan import plan
from bot.tournament.logic.standings import strength
from tests.tournament.support import ROUND_ROBIN, changed, fresh, in_pools, order, play_out, win

CIRCLE = [(1, 0, None), (2, 1, None), (0, 2, None)]


def played(bracket, results):
    """Results are (winner, loser, score)."""
    for winner, loser, score in results:
        match = next(m for m in bracket.ready if set(m.teams) == {winner, loser})
        bracket = win(bracket, {match.number: winner}, score)
    return bracket


def reasons(bracket):
    return [row.ahead_on for row in bracket.standings[0]]


def with_decider(bracket):
    ties = tuple(bracket.seed_ties)
    return build(plan(bracket.format, bracket.plan.team_count, ties=ties), bracket.record)


@pytest.mark.parametrize(("old_order", "places"), [(False, [1, 0, 2]), (True, [0, 1, 2])])
def test_teams_that_point_difference_leaves_level_go_by_head_to_head(old_order, places):
    results = [(1, 0, (7, 4)), (2, 1, (7, 5)), (0, 2, (7, 3))]
    bracket = played(fresh(ROUND_ROBIN, 3, old_order=old_order), results)
    assert order(bracket) == places
    assert reasons(bracket) == ["seed" if old_order else "head to head", "point difference", None]


@pytest.mark.parametrize(("old_order", "champion"), [(False, 1), (True, 0)])
def test_a_rout_of_a_team_that_withdrew_wins_no_title(old_order, champion):
    bracket = played(fresh(ROUND_ROBIN, 4, old_order=old_order), [(0, 3, (7, 0))])
    bracket = changed(bracket, withdrawn={3: bracket.settled})
    bracket = played(bracket, [(1, 0, (7, 3)), (2, 1, (7, 5)), (0, 2, (7, 4))])
    assert bracket.champion == champion


def test_no_tie_is_explained_before_anything_is_played():
    assert reasons(fresh(ROUND_ROBIN, 4)) == [None] * 4


def test_a_decider_settles_a_dead_heat():
    bracket = played(fresh(ROUND_ROBIN, 3), CIRCLE)
    assert reasons(bracket) == ["seed", "seed", None]
    assert bracket.seed_ties == [(0, 1, 2)]
    bracket = with_decider(bracket)
    assert (bracket.champion, bracket.seed_ties, bracket.progress) == (None, [], (3, 5))
    bracket = play_out(bracket, max)
    assert order(bracket) == [2, 0, 1]
    assert reasons(bracket) == ["decider", "decider", None]
    assert (bracket.champion, bracket.standings[0][0].wins) == (2, 1)


def test_a_correction_that_breaks_the_tie_drops_its_decider():
    bracket = with_decider(played(fresh(ROUND_ROBIN, 3), CIRCLE))
    first, *rest = bracket.record.games
    games = (replace(first, score=(7, 0)), *rest)
    assert (changed(bracket, games=games).champion, changed(bracket, games=games).over) == (1, True)
    begun = win(bracket, {4: 2})
    assert changed(begun, games=(*games, begun.record.games[-1])).stranded == [4]


def test_a_knockout_waits_for_a_decider_and_ends_the_offer_of_one():
    bracket = played(fresh(Format(pools=1, advance=2), 3), CIRCLE)
    assert play_out(bracket).seed_ties == []
    deciding = with_decider(bracket)
    assert [match.fixture.name for match in deciding.ready] == ["Decider"]
    assert play_out(deciding, max, in_pools).match(4).teams == (2, 0)


@pytest.mark.parametrize(("old_order", "byes"), [(False, {1, 2}), (True, {0, 1})])
def test_a_pool_winner_that_lost_a_match_gets_no_bye_over_one_that_lost_none(old_order, byes):
    bracket = played(fresh(Format(pools=3, advance=2), 12, old_order=old_order), [(11, 0, (7, 5))])
    bracket = play_out(bracket, only=in_pools)
    waiting = [match for match in bracket.matches.values() if match.status == "waiting"]
    assert {team for match in waiting for team in match.known_teams} == byes


@pytest.mark.parametrize("pools", [2, 3, 5, 6, 7, 11])
@pytest.mark.parametrize("advance", [1, 2, 3, 4])
def test_byes_go_by_record_and_pool_mates_never_open_against_each_other(pools, advance):
    for seed in range(3):
        bracket = fresh(Format(pools=pools, advance=advance), 4 * pools + 1)
        bracket = play_out(bracket, Random(seed).choice, in_pools)
        rows = [(rank, strength(t[rank])) for t in bracket.standings for rank in range(advance)]
        first_round = bracket.ready[0].fixture.name
        best = {key[-1] for _, key in sorted(rows)[: knockout.byes(len(rows))]}
        seeded_straight_in = {
            team
            for match in bracket.matches.values()
            if not in_pools(match) and match.fixture.name != first_round
            for team in match.known_teams
        }
        assert seeded_straight_in == best
        pool_of = {row.team: at for at, table in enumerate(bracket.standings) for row in table}
        openers = [match.teams for match in bracket.ready if match.fixture.name == first_round]
        assert [teams for teams in openers if pool_of[teams[0]] == pool_of[teams[1]]] == []
