from bot.game.engine import replay
from bot.game.state import Play
from bot.play.logic.choices import common_plays, final_scores, ways_to_log
from tests.game.test_engine import CY, DEE, TEAMS
from tests.house.test_editing import BACKYARD, COMMISSION, DYE, edited


def test_the_common_plays_are_those_that_matter_at_this_table():
    assert common_plays(DYE, "points") == ("plink", "sink", "fifa", "field-goal")
    assert "side-out" not in common_plays(edited("side out", points=0), "points")
    assert "side-out" in common_plays(edited("side out", points=0), "tosses")


def test_a_fifa_is_logged_for_a_defender():
    ways = ways_to_log(replay(DYE, "tosses", TEAMS), Play("fifa"))
    assert ways == [Play("fifa", None, CY), Play("fifa", None, DEE)]


def test_a_fifa_asks_for_the_thrower_only_where_they_alone_drink():
    def ways(rules):
        return len(ways_to_log(replay(rules, "points", TEAMS), Play("fifa", None, CY)))

    assert (ways(DYE), ways(COMMISSION.with_rule("fifa", "point"))) == (1, 2)


def test_the_final_scores_on_offer():
    assert final_scores(COMMISSION, overtime=False) == [(7, lost) for lost in range(6)]
    assert final_scores(COMMISSION, overtime=True)[:2] == [(8, 6), (9, 7)]
    assert final_scores(BACKYARD, overtime=True) == []
