import json
from pathlib import Path

import pytest

from bot.common.errors import Refusal
from bot.game.engine import apply, replay
from bot.game.legality import WhoDidIt
from bot.game.rules import HouseRules, Setting, resolve
from bot.game.scores import parse_score, say_score
from bot.game.state import Play
from bot.game.tally import biggest_deficit, credited_teams, tallies

ANN, BO, CY, DEE, EVE = range(1, 6)
IDS = {"Ann": ANN, "Bo": BO, "Cy": CY, "Dee": DEE}
TEAMS = ((ANN, BO), (CY, DEE))
CASES = Path(__file__).parents[1] / "cases" / "games.jsonl"


def game(*plays, tracking="tosses", teams=TEAMS, **house):
    rules = HouseRules.from_dict({rule.replace("_", "-"): v for rule, v in house.items()})
    return replay(rules, tracking, teams, [Play(p) if isinstance(p, str) else p for p in plays])


def score(a, b):
    return Play("score", score=(a, b))


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES.read_text().splitlines()])
def test_scripted_games(case):
    plays = [
        Play(p["what"], IDS.get(p.get("player")), IDS.get(p.get("defender"))) for p in case["plays"]
    ]
    state = game(*plays, rulebook=case["rulebook"], **case["house"])
    expected = case["result"]
    assert list(state.score) == expected["score"]
    assert state.winner == expected["winner"]
    assert {name: state.total_drinks(id_) for name, id_ in IDS.items()} == expected["drinks"]
    assert state.up == IDS.get(expected.get("up"))


def test_naming_a_thrower_moves_the_turn_and_clears_skips():
    assert game(Play("out-of-turn", CY), Play("point", BO)).up == DEE


def test_skips_add_up():
    twice = [Play("out-of-turn", CY)] * 2
    assert [game(*twice, *["short"] * n).up for n in range(4)] == [ANN, BO, ANN, CY]


def test_one_against_one_needs_no_defender():
    state = game("sink", "point", teams=((ANN,), (CY,)))
    assert (state.score, state.total_drinks(CY), state.up) == ((1, 1), 5, ANN)
    with pytest.raises(Refusal, match="two defenders"):
        game("fifa", teams=((ANN,), (CY,)), fifa="point")


@pytest.mark.parametrize(
    ("play", "role"),
    [
        (Play("point"), "player"),
        (Play("plink", ANN), "defender"),
        (Play("miss", None, CY), "player"),
    ],
)
def test_asks_only_when_a_score_or_cup_depends_on_it(play, role):
    with pytest.raises(WhoDidIt) as asked:
        game(play, tracking="points")
    assert asked.value.role == role
    assert game(Play("sink", ANN), "catch", tracking="points", rulebook="backyard").score == (3, 0)


@pytest.mark.parametrize(
    ("what", "house"),
    [
        ("reach", {"rulebook": "backyard"}),
        ("low", {"rulebook": "backyard", "no_height": "on"}),
        ("said-it", {"fives": "off"}),
        *((what, {}) for what in ("foot-fault", "fifa", "spit-five", "wrong-hand")),
    ],
)
def test_plays_that_the_rules_lack_are_refused(what, house):
    with pytest.raises(Refusal):
        game(Play(what, ANN), **house)


def test_sitting_out_lasts_one_defense():
    assert game("fifa", fifa="sit-out").sitting_out == ANN
    assert game("fifa", "point", fifa="sit-out").sitting_out is None


def test_redemption_that_falls_short():
    state = game(score(6, 4), "point", redemption="on")
    assert (state.winner, state.up, state.owed_tosses) == (None, CY, (CY, DEE))
    state = game(score(6, 4), "point", "point", "miss", redemption="on")
    assert (state.winner, state.score) == (0, (7, 5))


def test_redemption_that_closes_the_gap_plays_on_and_comes_again():
    closed = [score(6, 5), "point", "point", "catch"]
    state = game(*closed, redemption="on")
    assert (state.winner, state.score, state.up) == (None, (7, 6), BO)
    assert game(*closed, "point", redemption="on").owed_tosses == (CY, DEE)


def test_redeemers_who_go_ahead_owe_a_redemption_too():
    state = game(score(10, 10), "point", "sink", "catch", rulebook="backyard", redemption="on")
    assert (state.score, state.owed_tosses) == ((11, 13), (BO, ANN))


def test_redemption_when_only_points_are_logged():
    state = game(score(6, 4), Play("point", BO), tracking="points", redemption="on")
    with pytest.raises(Refusal, match="redemption"):
        apply(state, Play("point", ANN))
    assert apply(state, Play("no-redemption")).winner == 0


def test_redemption_is_given_only_where_it_could_save_the_game():
    def ends_at_once(losers, **house):
        return game(score(10, losers), "point", rulebook="backyard", **house).winner == 0

    assert [ends_at_once(n, redemption="on") for n in (0, 4, 5)] == [True, True, False]
    assert not ends_at_once(0, redemption="knock-down")
    assert not ends_at_once(0, redemption="on", **{"play:sink": "turn=again"})


def test_knock_down_lowers_the_leaders_and_gives_the_throwers_the_rest():
    house = {"rulebook": "backyard", "redemption": "knock-down"}
    state = game(score(9, 4), "sink", "sink", **house)
    assert (state.score, state.calls[-1].knocked_down, state.owed_tosses) == ((10, 5), 2, (DEE,))
    assert apply(state, Play("point")).score == (10, 6)
    too_little = game(score(9, 4), "sink", "point", "miss", **house)
    assert (too_little.score, too_little.winner) == ((11, 4), 0)


def ups(state, tosses):
    return [state.up] + (ups(apply(state, Play("short")), tosses - 1) if tosses > 1 else [])


def test_partners_toss_back_to_back_in_pairs():
    assert ups(game(order="pairs"), 5) == [ANN, BO, CY, DEE, ANN]
    assert ups(game(order="pairs", teams=((ANN,), (CY, DEE))), 4) == [ANN, CY, DEE, ANN]
    assert ups(game(Play("out-of-turn", CY), order="pairs"), 4) == [ANN, BO, DEE, ANN]


def test_in_pairs_sitting_out_lasts_both_tosses():
    plays = ["fifa", "short", "short", "short"]
    out = [game(*plays[:n], order="pairs", fifa="sit-out").sitting_out for n in (2, 3, 4)]
    assert out == [ANN, ANN, None]


def test_saying_who_is_up_skips_nobody():
    assert ups(game(Play("up", CY)), 5) == [CY, ANN, DEE, BO, CY]
    assert ups(game(Play("up", DEE), order="pairs"), 6) == [DEE, CY, ANN, BO, DEE, CY]
    redeeming = game(score(6, 4), "point", Play("up", DEE), redemption="on")
    assert redeeming.owed_tosses == (DEE, CY)
    with pytest.raises(Refusal, match="toss by toss"):
        game(Play("up", CY), tracking="points")


def test_saying_who_is_up_later_on_keeps_a_pairs_order():
    missed_anns_toss = game(*["catch"] * 4, Play("up", BO), order="pairs")
    assert ups(missed_anns_toss, 5) == [BO, CY, DEE, ANN, BO]
    before_reds_first = game("catch", Play("up", DEE), order="pairs")
    assert ups(before_reds_first, 5) == [DEE, CY, ANN, BO, DEE]


def test_a_self_sink_at_nothing_all_is_no_skunk():
    assert not game("self-sink", self_sink_loses="on").skunk
    assert game(score(7, 0)).skunk


def test_a_substitute_takes_the_seat_and_plays_stay_with_their_makers():
    state = game("point", score(4, 0), Play("sub", EVE, ANN), score(6, 0), Play("point", EVE))
    assert state.teams == ((EVE, BO), (CY, DEE))
    assert (tallies(state)[ANN].points, tallies(state)[EVE].points) == (1, 1)
    assert set(credited_teams(state)[0]) == {ANN, BO}
    early = game("point", Play("sub", EVE, ANN), score(7, 0))
    assert credited_teams(early)[0] == (EVE, BO)


def test_a_substitute_cannot_change_sides():
    with pytest.raises(Refusal, match="other team"):
        game(Play("sub", EVE, ANN), Play("sub", ANN, CY))


@pytest.mark.parametrize("impossible", [(8, 3), (2, 20), (12, 9)])
def test_a_score_past_the_end_is_refused(impossible):
    with pytest.raises(Refusal, match="can't happen"):
        game(score(*impossible))


def test_overtime_and_big_last_plays_are_reachable():
    assert game(score(12, 10)).winner == 0
    assert game(score(4, 13), rulebook="backyard").winner == 1


def test_comeback():
    assert biggest_deficit(game(score(1, 6), score(8, 6))) == (1, 6)
    assert biggest_deficit(game(score(7, 0))) is None


@pytest.mark.parametrize("text", ["5-7", " 5 – 7 ", "5:7", "5 to 7", "5 7", "Bizz-buzz"])
def test_score_spellings(text):
    assert parse_score(text) == (5, 7)


def test_the_bot_keeps_the_fives_rule():
    assert say_score((5, 7), HouseRules()) == "bizz–buzz"
    assert say_score((15, 17), HouseRules()) == "15–17"
    assert say_score((5, 7), HouseRules(fives="off")) == "5–7"


def test_verdicts_bind_even_on_settings_made_under_the_other_book():
    rules = resolve(
        [
            Setting("no-height", "on", "backyard"),
            Setting("two-hands", "on", "backyard"),
            Setting("target", "21", "backyard"),
        ]
    )
    assert rules == HouseRules(target=21)
