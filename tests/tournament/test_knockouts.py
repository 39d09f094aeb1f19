import hashlib
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from bot.tournament.logic import knockout
from bot.tournament.logic.fixtures import LoserOf, Seed, WinnerOf
from bot.tournament.logic.formats import MAX_POOLS, MAX_TEAMS, MIN_TEAMS, Format
from tests.tournament.support import DOUBLE, ROUND_ROBIN, SINGLE, fresh, play_out, win

SIZES = range(MIN_TEAMS, MAX_TEAMS + 1)
every_size = pytest.mark.parametrize("size", SIZES)


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def layout(format, size):
    return [
        (m.number, m.teams, tuple(getattr(s, "number", None) for s in m.fixture.sources))
        for m in fresh(format, size).matches.values()
    ]


def test_the_first_formats_keep_the_match_numbers_that_they_were_released_with():
    assert digest([layout(SINGLE, size) for size in range(3, 33)]) == "e7115a97482d8165"
    assert digest([layout(ROUND_ROBIN, size) for size in range(3, 33)]) == "ddeffbf385ba9623"


def test_no_other_plan_changes_under_its_stored_games():
    formats = [DOUBLE, Format(weeks=6, advance=4), Format("round-robin", weeks=20)]
    formats += [Format(DOUBLE.kind, pools, advance) for pools, advance in [(2, 3), (3, 2), (4, 3)]]
    plans = [
        fresh(f, size, (2,) if f.weeks else (), old_order=True)
        for f in formats
        for size in (12, 17, 40)
    ]
    fixtures = [[match.fixture for match in plan.matches.values()] for plan in plans]
    assert (
        digest([[(f.number, f.round, f.sources) for f in each] for each in fixtures])
        == "c48a1ceb341e84ec"
    )


@every_size
@pytest.mark.parametrize("format", [SINGLE, DOUBLE], ids=["single", "double"])
def test_the_top_seeds_get_the_byes_and_meet_last(format, size):
    bracket = play_out(fresh(format, size))
    byes = 2 ** (size - 1).bit_length() - size
    winners_side = [m for m in bracket.matches.values() if m.fixture.section != "losers"]
    openers = [m for m in winners_side if m.fixture.round == 1 and not m.fixture.is_final]
    assert sorted(team for match in openers for team in match.teams) == list(range(byes, size))
    meetings = [m.fixture.name for m in winners_side if set(m.teams) == {0, 1}]
    assert meetings == (["Final"] if format is SINGLE else ["Winners' final", "Final"])
    assert bracket.champion == 0


@every_size
@pytest.mark.parametrize(("format", "lives"), [(SINGLE, 1), (DOUBLE, 2)], ids=["single", "double"])
def test_everyone_but_the_champion_loses_all_their_lives(format, lives, size):
    for seed in range(2):
        bracket = play_out(fresh(format, size), Random(seed * 100 + size).choice)
        losses = Counter(team for match in bracket.matches.values() for team in match.losers)
        assert losses.pop(bracket.champion, 0) < lives
        assert losses == {team: lives for team in range(size) if team != bracket.champion}
        played, total = bracket.progress
        assert played == total == len(bracket.record.games)
        assert played in bracket.plan.match_count


def test_a_second_final_is_played_only_if_the_unbeaten_team_loses_the_first():
    before = play_out(fresh(DOUBLE, 4), only=lambda match: not match.fixture.is_final)
    assert before.match(6).teams == (0, 1)
    held = win(before, {6: 0})
    assert (held.champion, held.match(7).status, held.progress) == (0, "unneeded", (6, 6))
    upset = win(before, {6: 1})
    assert (upset.champion, upset.match(7).teams, upset.progress) == (None, (0, 1), (6, 7))
    assert win(upset, {7: 1}).champion == 1


def earliest_rematch(size):
    """The first losers' round in which any run of results can repeat a match."""
    feeders, may_hold = {}, {}
    for fixture in knockout.double_elimination([Seed(team) for team in range(size)], 1):
        sources = fixture.sources
        if fixture.section == "winners":
            earlier = [s.number for s in sources if isinstance(s, WinnerOf)]
            feeders[fixture.number] = {n for e in earlier for n in feeders[e] | {e}}
            continue
        sides = [{s.number} if isinstance(s, LoserOf) else may_hold[s.number] for s in sources]
        may_hold[fixture.number] = sides[0] | sides[1]
        # The losers of two matches may have met just when one match feeds the other.
        if any(a in feeders[b] or b in feeders[a] for a, b in product(*sides)):
            return fixture.round
    raise AssertionError("The losers' final can always be a rematch")


def routes(width, size):
    """Up to 16 teams, every order of a round's losers. Beyond, each way to swap its quarters."""
    if size <= 16:
        return list(permutations(range(width)))
    return [[at ^ flip for at in range(width)] for flip in range(0, width, max(1, width // 4))]


@every_size
def test_no_rematch_comes_earlier_than_it_must(size, monkeypatch):
    ours = earliest_rematch(size)
    lines = 2 ** (size - 1).bit_length()
    widths = [lines >> round for round in (2, 3, 4) if lines >> round]
    for choice in product(*(routes(width, size) for width in widths)):

        def crossed(dropping, round, choice=choice):
            return [dropping[at] for at in choice[round - 2]] if round <= 4 else dropping

        monkeypatch.setattr(knockout, "_crossed", crossed)
        assert earliest_rematch(size) <= ours


def test_played_brackets_bear_out_the_earliest_rematch():
    for size, expected in [(8, 3), (16, 4)]:
        rounds = set()
        for seed in range(30):
            met = set()
            for match in play_out(fresh(DOUBLE, size), Random(seed).choice).matches.values():
                if frozenset(match.teams) in met and match.fixture.section == "losers":
                    rounds.add(match.fixture.round)
                met.add(frozenset(match.teams))
        assert min(rounds) == earliest_rematch(size) == expected


@pytest.mark.parametrize("pools", range(2, MAX_POOLS + 1))
def test_pool_mates_never_open_the_knockout_against_each_other(pools):
    for advance in range(1, MAX_TEAMS // pools + 1):
        places = knockout.qualifiers(pools, advance)
        assert len(set(places)) == pools * advance
        assert [place.rank for place in places] == sorted(place.rank for place in places)
        for fixture in knockout.single_elimination(places, 1):
            first, second = (getattr(source, "pool", None) for source in fixture.sources)
            assert first is None or first != second, (advance, fixture)


@pytest.mark.parametrize("pools", [2, 4, 8, 16])
def test_a_pools_top_two_are_in_opposite_halves(pools):
    pools_in = {}
    *before, final = knockout.single_elimination(knockout.qualifiers(pools, 2), 1)
    for fixture in before:
        sides = [pools_in.get(s) or {s.pool} for s in fixture.sources]
        pools_in[WinnerOf(fixture.number)] = sides[0] | sides[1]
    assert [pools_in[source] for source in final.sources] == [set(range(pools))] * 2
