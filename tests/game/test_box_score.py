from bot.game.engine import replay
from bot.game.state import SUBSTITUTE, Play
from bot.game.tally import BoxLine, box_score
from tests.game.test_engine import ANN, BO, CY, DEE, EVE, TEAMS
from tests.house.test_editing import COMMISSION, DYE


def box(tracking, *plays, rules=COMMISSION, teams=TEAMS):
    return box_score(replay(rules, tracking, teams, plays))


def test_a_game_tracked_toss_by_toss_has_every_figure():
    found = box(
        "tosses",
        Play("point", ANN, CY),
        Play("catch", CY, ANN),
        Play("low", ANN),
        Play("sink", ANN, DEE),
        Play("miss", ANN),
        Play("said-it", ANN),
    )
    assert found.players[ANN] == BoxLine(2, 1, 3, 1, 1, 1, 0, 1, {})
    assert found.players[CY] == BoxLine(0, 0, 1, 1, 0, 0, 1, 0, {})


def test_a_drop_that_names_nobody_is_the_pairs():
    found = box("tosses", Play("point", ANN), Play("point", BO))
    assert found.teams[1].drops == 2
    assert found.players[CY].drops is None


def test_a_drop_in_singles_needs_no_name():
    assert box("points", Play("point", ANN), teams=((ANN,), (CY,))).players[CY].drops == 1


def test_what_was_not_tracked_is_not_zero():
    by_point = box("points", Play("point", ANN)).players[ANN]
    assert by_point == BoxLine(1, 0, None, None, None, None, None, 0, {})
    no_fives = COMMISSION.with_rule("fives", "off")
    assert box("result", rules=no_fives).players[ANN] == BoxLine(*[None] * 9)


def test_a_tables_own_plays_are_counted():
    assert box("points", Play("field-goal", BO), rules=DYE).players[BO].own_plays == {
        "field-goal": 1
    }


def test_a_substitute_and_whoever_went_off_each_have_a_line():
    found = box("points", Play("point", DEE), Play(SUBSTITUTE, EVE, DEE), Play("point", EVE))
    points = {player: line.points for player, line in found.players.items()}
    assert points == {ANN: 0, BO: 0, CY: 0, DEE: 1, EVE: 1}
    assert found.teams[1].points == 2
