"""Edited and added plays, and what the engine makes of them."""

import pytest

from bot.common.errors import Refusal
from bot.game.edits import PlayEdit
from bot.game.engine import replay
from bot.game.plays import definition, effect, find_play, legal_plays
from bot.game.presets import TABLE_PRESETS, nearest_preset
from bot.game.rules import PRESETS, HouseRules
from bot.game.state import Play
from bot.game.tally import tallies
from bot.house.logic.editing import MAX_HOUSE_PLAYS, edit_play, play_named, remove_play
from tests.game.test_engine import ANN, BO, CY, DEE, TEAMS, score

COMMISSION, BACKYARD, DYE = PRESETS["commission"], PRESETS["backyard"], TABLE_PRESETS["dye"].rules


def edited(name, rules=COMMISSION, **change):
    return edit_play(rules, play_named(name, rules), PlayEdit.parse(change))


def played(rules, *plays):
    return replay(rules, "tosses", TEAMS, [Play(p) if isinstance(p, str) else p for p in plays])


def drinks(state):
    return [state.total_drinks(player) for player in (ANN, BO, CY, DEE)]


def test_an_edit_changes_only_what_it_names():
    rules = edited("Plunk", edited("sink", drinkers="defenders"), turn="again")
    assert definition("sink", rules)[:6] == (1, "throwers", "defenders", "finish", "yes", "again")
    state = played(rules, "sink")
    assert (state.score, drinks(state), state.up) == ((1, 0), [0, 0, 5, 5], ANN)
    assert tallies(state)[ANN].tosses == 1


def test_a_play_that_counts_as_another_follows_its_edit():
    rules = edited("point", points=2, drinkers="defenders")
    state = played(rules, "two-hands")
    assert (state.score, drinks(state)) == ((2, 0), [0, 0, 1, 1])
    assert effect("splash-out", edited("sink", BACKYARD, points=0)).points == 0


def test_sink_points_and_the_sinks_own_points_are_one_thing():
    assert edited("sink", points=4) == COMMISSION.with_rule("sink-points", "4")
    assert edited("sink", points=0).with_rule("sink-points", "2") == COMMISSION.with_rule(
        "sink-points", "2"
    )
    assert remove_play(COMMISSION.with_rule("plink-points", "2"), "plink") == COMMISSION


def test_editing_a_play_that_the_table_lacks_brings_it_in():
    assert effect("fifa", edited("fifa", points=2)).defense_points == 2
    assert effect("reach", edited("reach", BACKYARD, points=1)).points == 1


def test_removing_the_fifa_resets_it_and_then_turns_it_off():
    reset = remove_play(DYE, "fifa")
    assert effect("fifa", reset).can_win
    assert remove_play(reset, "fifa").fifa == "off"


@pytest.mark.parametrize("typed", ["cup-then-five", "Cup Then Bizz: 2 points", "cup then 5"])
def test_an_added_play_is_found_however_it_is_written(typed):
    rules = edited("Cup then five", points=2)
    assert find_play(typed, rules) == "cup-then-five"
    assert "cup-then-five" not in legal_plays(remove_play(rules, "cup-then-five"))


def test_a_play_that_cannot_win_scores_nothing_only_where_it_would():
    assert played(DYE, score(10, 10), "fifa").score == (10, 11)
    state = played(DYE, score(9, 10), "fifa")
    assert (state.score, state.winner, state.calls[-1].cannot_win) == ((9, 10), None, True)
    assert drinks(state) == [1, 1, 0, 0]


def test_points_to_the_defenders_go_in_the_named_defenders_record():
    state = played(DYE, Play("fifa", ANN, DEE), "field-goal")
    assert {p: tally.points for p, tally in tallies(state).items()} == {ANN: 0, DEE: 1, BO: 2}


def test_drinks_carry_over_into_a_refill_but_not_past_the_end():
    rules = edited("point", drinkers="defenders", drinks=3)
    state = played(rules, "point", Play("point", BO))
    assert (drinks(state)[2], state.cups[CY], state.calls[-1].drinks[0].refills) == (6, 4, True)
    state = played(rules, "point", score(6, 0), Play("point", BO))
    assert (drinks(state)[2], state.cups[CY], state.last_drinks) == (5, 0, ())


def test_finish_every_costs_one_cup_a_play_and_each_mark_only_once():
    rules = BACKYARD.with_rule("finish-every", "3")
    assert drinks(played(rules, "sink")) == [0, 0, 5, 5]
    assert drinks(played(rules, score(4, 0), "point")) == [0, 0, 0, 0]
    assert drinks(played(rules, score(5, 0), "miss", "short", "point")) == [1, 1, 5, 5]
    rules = HouseRules(target=3, finish_every=3, win_by=1, redemption="knock-down")
    again = played(rules, score(2, 0), "point", "point", "short", "point")
    assert (again.score, drinks(again)) == ((3, 0), [0, 0, 5, 5])


def test_a_score_is_reachable_by_the_tables_biggest_winning_play():
    assert played(edited("bomb", points=4), score(10, 0)).winner == 0
    with pytest.raises(Refusal, match="can't happen"):
        played(edited("bomb", points=4, can_win="no"), score(10, 0))


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("point", {"points": 10}, "0 to 9"),
        ("point", {"drinks": 0}, "or finish"),
        ("point", {"drinks": 2}, "Nobody would drink"),
        ("sink", {"drinkers": "nobody", "drinks": "finish"}, "Nobody would drink"),
        ("miss", {"to": "defenders"}, "scores nothing"),
        ("miss", {"can_win": False}, "scores nothing"),
        ("point", {"points": 0, "can_win": False}, "scores nothing"),
        ("Undo", {"points": 1}, "means something else"),
        ("sink", {}, "Say what to change"),
        ("snk", {}, "no play “snk” yet"),
        ("said it", {"points": 1}, "isn't a toss"),
        ("said it", {"drinkers": "defender"}, "no defenders"),
        ("wrong hand", {"drinks": 2}, "left-hand rule is off"),
        ("score", {"points": 1}, "means something else"),
        ("a:b", {"points": 1}, "letters, digits"),
        ("<@1>", {"points": 1}, "letters, digits"),
        (" - ", {"points": 1}, "letters, digits"),
        ("x" * 21, {"points": 1}, "at most 20"),
    ],
)
def test_a_senseless_edit_is_refused(name, change, reason):
    with pytest.raises(Refusal, match=reason):
        edited(name, **change)


def test_some_play_must_be_able_to_win():
    with pytest.raises(Refusal, match="no play could win"):
        edited("point", edited("sink", points=0), can_win="no")


def test_added_plays_have_a_limit():
    rules = COMMISSION
    for number in range(MAX_HOUSE_PLAYS):
        rules = edited(f"trick {number}", rules, points=1)
    assert effect("trick-1", edited("trick 1", rules, points=2)).points == 2
    with pytest.raises(Refusal, match="can add 10"):
        edited("one more", rules, points=1)


def test_rules_are_named_for_the_nearest_preset():
    for name, preset in TABLE_PRESETS.items():
        assert nearest_preset(preset.rules.with_rule("target", "21")) == name
