from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.tournament.logic.bracket import next_matches
from bot.tournament.logic.fixtures import SeriesGame
from bot.tournament.logic.formats import MAX_TEAMS, MIN_TEAMS, Format, choose_format
from tests.tournament.support import (
    DOUBLE,
    ROUND_ROBIN,
    SINGLE,
    changed,
    fresh,
    in_pools,
    order,
    play_out,
    win,
)

TWO_POOLS = Format(pools=2, advance=2)


@st.composite
def brackets(draw):
    kind = draw(st.sampled_from([SINGLE.kind, DOUBLE.kind, ROUND_ROBIN.kind]))
    pools = draw(st.none() | st.integers(1, 4)) if kind != ROUND_ROBIN.kind else None
    weeks = draw(st.none() | st.integers(1, 8)) if pools or kind == ROUND_ROBIN.kind else None
    advance = draw(st.integers(1 + (pools == 1), 3)) if pools else None
    format = choose_format(
        kind, pools=pools, advance=advance, weeks=weeks, best_of=draw(st.sampled_from([1, 3]))
    )
    size = draw(st.integers(format.fewest_teams, 13))
    return fresh(format, size, (1,) * draw(st.integers(0, min(2, format.pool_count))))


def meddle(bracket, luck):
    """Plays, undoes or corrects one game. A change that would strand a match isn't made."""
    games = bracket.record.games
    if bracket.ready and (not games or luck.random() < 0.6):
        match = luck.choice(bracket.ready)
        return win(bracket, {match.number: luck.choice(match.teams)})
    if not games:
        return bracket
    old = luck.choice(games)
    corrected = luck.choice([[], [replace(old, winner=sum(old.teams) - old.winner)]])
    at = games.index(old)
    after = changed(bracket, games=(*games[:at], *corrected, *games[at + 1 :]))
    playing_order = list(bracket.matches)
    assert all(playing_order.index(n) >= playing_order.index(old.number) for n in after.stranded)
    return bracket if after.stranded else after


def assert_one_champion(bracket):
    assert bracket.over
    assert not bracket.stranded
    assert bracket.champion in range(bracket.plan.team_count)
    if bracket.format.knockout:
        lives = 1 + (bracket.format.knockout == DOUBLE.kind)
        knockout = [match for match in bracket.matches.values() if not in_pools(match)]
        losers = [team for match in knockout for team in match.losers]
        entered = {team for match in knockout for team in match.known_teams}
        assert [team for team in entered if losers.count(team) != lives] == [bracket.champion]
    else:
        assert bracket.standings[0][0].wins == max(row.wins for row in bracket.standings[0])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(brackets(), st.randoms(use_true_random=True))
def test_any_order_of_results_and_undos_ends_with_one_champion(bracket, luck):
    for _ in range(luck.randrange(80)):
        bracket = meddle(bracket, luck)
    assert_one_champion(play_out(bracket, luck.choice))


@pytest.mark.parametrize("size", range(MIN_TEAMS, MAX_TEAMS + 1))
def test_every_format_at_every_size_survives_undos_and_corrections(size):
    luck = Random(size)
    pools = {"pools": max(1, size // 4), "advance": 2}
    assert_one_champion(play_out(fresh(ROUND_ROBIN, size), luck.choice))
    for format in [SINGLE, DOUBLE, replace(luck.choice([SINGLE, DOUBLE]), **pools)]:
        bracket = play_out(fresh(format, size), luck.choice, lambda _: luck.random() < 0.8)
        for _ in range(4):
            bracket = meddle(bracket, luck)
        assert_one_champion(play_out(bracket, luck.choice))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(brackets(), st.randoms(use_true_random=True))
def test_withdrawals_and_forfeits_never_strand_a_match_or_stall_an_event(bracket, luck):
    while not bracket.over:
        record, match = bracket.record, luck.choice(bracket.ready)
        team, chance = luck.choice(match.teams), luck.random()
        if chance < 0.05:
            bracket = changed(bracket, withdrawn={**record.withdrawn, team: bracket.settled})
        elif chance < 0.15:
            both = {(match.number, team) for team in match.teams}
            bracket = changed(bracket, forfeits=record.forfeits | both)
        else:
            bracket = win(bracket, {match.number: team})
        assert not bracket.stranded
    assert bracket.champion not in bracket.record.withdrawn


def test_a_series_ends_at_a_majority_and_the_final_has_its_own_length():
    bracket = fresh(Format(best_of=3, final_best_of=5), 3)
    for winner in (1, 2):
        bracket = win(bracket, {1: winner})
        assert bracket.match(1).status == "ready"
    bracket = win(bracket, {1: 2})
    assert (bracket.match(1).winner, bracket.match(1).tally(1), bracket.match(1).tally(2)) == (
        2,
        1,
        2,
    )
    assert play_out(bracket).match(2).games_won(0) == 3
    first, *rest = bracket.record.games
    assert changed(bracket, games=(replace(first, winner=2), *rest)).stranded == [1]


def test_a_forfeit_gives_up_a_whole_series():
    bracket = win(fresh(Format(best_of=5), 3), {1: 1})
    forfeit = SeriesGame(1, (1, 2), 2, forfeit=True, id=9)
    match = changed(bracket, games=(*bracket.record.games, forfeit)).match(1)
    assert (match.status, match.winner, match.forfeited_by) == ("forfeited", 2, (1,))


def test_a_pool_can_be_corrected_under_the_knockout_unless_its_places_change():
    bracket = play_out(fresh(TWO_POOLS, 8), only=in_pools)
    assert [match.teams for match in bracket.ready] == [(0, 2), (1, 3)]
    bracket = win(bracket, {13: 0})

    def flipped(teams):
        games = [
            replace(g, winner=teams[1]) if g.teams == teams else g for g in bracket.record.games
        ]
        return changed(bracket, games=tuple(games))

    assert flipped((4, 7)).stranded == []
    assert flipped((3, 4)).match(14).teams == (1, 4)
    assert flipped((3, 4)).stranded == []
    assert flipped((0, 3)).stranded == [13]


def test_when_both_forfeit_neither_goes_on():
    both = frozenset({(1, 0), (1, 3)})
    single = win(changed(fresh(SINGLE, 4), forfeits=both), {2: 2})
    assert (single.match(3).status, single.champion) == ("bye", 2)
    double = play_out(changed(fresh(DOUBLE, 4), forfeits=both))
    assert {team for game in double.record.games for team in game.teams} == {1, 2}
    table = changed(fresh(ROUND_ROBIN, 4), forfeits=both).standings[0]
    assert {row.team: (row.wins, row.losses) for row in table if row.losses} == {
        0: (0, 1),
        3: (0, 1),
    }


def test_a_team_can_forfeit_before_its_opponent_is_known():
    bracket = changed(fresh(SINGLE, 3), forfeits=frozenset({(2, 0)}))
    assert (bracket.match(2).status, bracket.match(2).forfeited_by) == ("waiting", (0,))
    assert win(bracket, {1: 2}).champion == 2


def test_a_team_that_leaves_its_pool_keeps_its_results_and_gives_up_its_place():
    bracket = play_out(fresh(TWO_POOLS, 8), only=lambda m: in_pools(m) and m.fixture.round < 3)
    bracket = play_out(changed(bracket, withdrawn={0: bracket.settled}), only=in_pools)
    assert order(bracket) == [3, 4, 7, 0]
    assert [(row.wins, row.losses) for row in bracket.standings[0]][::3] == [(3, 0), (2, 1)]
    assert [match.teams for match in bracket.ready] == [(3, 2), (1, 4)]


def test_a_walkover_that_a_team_had_already_won_outlasts_its_withdrawal():
    bracket = win(changed(fresh(SINGLE, 8), forfeits=frozenset({(1, 7)})), {2: 3})
    bracket = win(bracket, {5: 0})
    bracket = changed(bracket, withdrawn={0: bracket.settled})
    assert (bracket.match(1).winner, bracket.stranded) == (0, [])
    assert play_out(bracket).match(7).forfeited_by == (0,)


def test_a_walkover_from_an_undone_result_outlasts_the_winners_withdrawal():
    bracket = win(fresh(SINGLE, 8), {1: 7, 2: 3})
    bracket = changed(bracket, withdrawn={7: bracket.settled}, games=bracket.record.games[1:])
    bracket = win(bracket, {5: 0})
    bracket = changed(bracket, withdrawn={**bracket.record.withdrawn, 0: bracket.settled})
    assert (bracket.match(1).winner, bracket.stranded) == (0, [])


def test_a_team_that_leaves_after_its_pool_moves_nobody_else():
    bracket = play_out(fresh(TWO_POOLS, 8), only=in_pools)
    bracket = changed(bracket, withdrawn={0: bracket.settled})
    assert (order(bracket), bracket.match(13).winner) == ([0, 3, 4, 7], 2)


@pytest.mark.parametrize("tables", [1, 2, 3])
@pytest.mark.parametrize("format", [ROUND_ROBIN, DOUBLE, TWO_POOLS], ids=Format.describe)
def test_tables_never_share_a_team_and_rest_those_who_just_played(format, tables):
    bracket, luck, playing, last_turn, just_played = fresh(format, 9), Random(1), [], {}, set()
    while not bracket.over:
        busy = {team for match in playing for team in match.teams}
        free = [match for match in bracket.ready if busy.isdisjoint(match.teams)]
        called = next_matches(bracket.ready, tables - len(playing), busy, last_turn)
        assert bool(called) == bool(free)
        if any(just_played.isdisjoint(match.teams) for match in free):
            assert just_played.isdisjoint(called[0].teams)
        playing += called
        assert len({team for match in playing for team in match.teams}) == 2 * len(playing)
        assert len(playing) <= tables
        done = playing.pop(luck.randrange(len(playing)))
        bracket, just_played = win(bracket, {done.number: luck.choice(done.teams)}), set(done.teams)
        last_turn |= dict.fromkeys(just_played, len(bracket.record.games))


@pytest.mark.parametrize(
    ("options", "way_forward"),
    [
        ({"kind": "round-robin", "pools": 2}, "Set “format” to single-elimination"),
        ({"advance": 2}, "Add “pools”"),
        ({"kind": "double-elimination", "weeks": 6}, "add “advance”"),
        ({"pools": 1, "advance": 1}, "2 or more"),
        ({"pools": 16, "advance": 5}, "Lower “pools”"),
        ({"best_of": 2}, "1, 3, 5 or 7"),
        ({"weeks": 0}, "1 to 52"),
        ({"weeks": 4, "final_target": 15}, "no final"),
    ],
)
def test_options_that_make_no_sense_say_what_would_work(options, way_forward):
    with pytest.raises(Refusal, match=way_forward):
        choose_format(**options)


def test_what_is_left_out_is_filled_in():
    assert choose_format() == SINGLE
    assert choose_format(weeks=6).describe() == "Round robin over 6 weeks"
    assert choose_format(pools=4).describe() == (
        "4 pools, then single elimination for the top 2 of each"
    )
    assert choose_format(weeks=6, advance=4).knockout == SINGLE.kind
