"""Who won, and by what score."""

import pytest

from bot.sheets.logic.sheet import BadRows, UnclearColumns
from tests.sheets.support import read, results


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score // Ann,Bo,7-4 2-7 8-6 // Cy,Bo,6-7(4); 2-7",
        "Home,Away,Set 1,Set 2,Set 3 // Ann,Bo,4-7,7-2,7-1 // Cy,Bo,2-7,3-7,",
        "Home,Away,Set 1 Home,Set 1 Away,Set 2 Home,Set 2 Away,Set 3 Home,Set 3 Away"
        " // Ann,Bo,4,7,7,2,7,1 // Cy,Bo,2,7,3,7,0,0",
        "p1,p2,p1_set1,p1_set2,p1_set3,p2_set1,p2_set2,p2_set3"
        " // Ann,Bo,4,7,7,7,2,1 // Cy,Bo,2,3,,7,7,",
    ],
)
def test_a_match_goes_to_whoever_won_more_sets(text):
    assert results(text) == "Ann>Bo, Bo>Cy"


def test_a_set_each_is_a_bad_row():
    with pytest.raises(BadRows, match="Row 3: 7-4, 2-7 is a tie"):
        read("Home,Away,Score // Ann,Bo,7-4 7-2 // Ann,Bo,7-4 2-7")


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Game 1,Game 2,Game 3 // Ann,Bo,4-7,7-2,7-1 // Cy,Bo,7-2,2-7,",
        "P1,P2,G1,G2,G3,Score // Ann,Bo,4-7,7-2,7-1,2-1 // Cy,Bo,7-2,2-7,,1-1",
        "P1,P2,Game 1 P1,Game 1 P2,Game 2 P1,Game 2 P2,Game 3 P1,Game 3 P2"
        " // Ann,Bo,4,7,7,2,7,1 // Cy,Bo,7,2,2,7,,",
        "P1,P2,Game 1,Game 2,Game 3,Winner // Ann,Bo,4-7,7-2,7-1,Ann // Cy,Bo,7-2,2-7,,",
    ],
)
def test_a_column_per_game(text):
    assert results(text) == "Bo>Ann 7-4, Ann>Bo 7-2, Ann>Bo 7-1, Cy>Bo 7-2, Bo>Cy 7-2"


def test_sets_won_outrank_total_points():
    text = "P1,P2,Sets P1,Sets P2,Points P1,Points P2 // Ann,Bo,2,1,14,17 // Cy,Bo,0,2,5,14"
    assert results(text) == "Ann>Bo 2-1, Bo>Cy 2-0"


def test_a_known_winner_is_enough_and_the_lost_scores_are_counted():
    text = "Winner,Loser,Score // Ann,Bo,7-4 // Ann,Cy,forfeit // Ed,Flo,7-2 ret. // Cy,Bo,0-0"
    assert results(text) == "Ann>Bo 7-4, Ann>Cy, Ed>Flo, Cy>Bo"
    assert any("only who won: 2 games, from row 3" in line for line in read(text).understood)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ann &,Bo &,7-4", 'the side "Ann &" is unfinished'),
        ("Ed,Flo,abandoned", "not a score"),
        ("Ed,Flo,", "no score and no winner"),
    ],
)
def test_a_row_that_fills_both_sides_is_never_passed_over(row, cause):
    with pytest.raises(BadRows, match=f"Row 3: .*{cause}"):
        read(f"Home,Away,Score // Ann,Bo,7-4 // {row} // Bo,Cy,7-1")


def test_a_remark_under_winners_and_losers_is_not_a_win():
    with pytest.raises(BadRows, match="Row 2: it has words for a score"):
        read("Winner,Loser,Score // (victor),(vanquished),(points) // Ann,Bo,7-4 // Bo,Cy,7-1")


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Predicted winner,Winner // Ann,Bo,Bo,Ann // Cy,Bo,Bo,Bo",
        "P1,P2,Game 1 winner,Game 2 winner,Match winner // Ann,Bo,Bo,Ann,Ann // Cy,Bo,Cy,Bo,Bo",
        "Player 1,Player 2,Player 1 won? // Ann,Bo,1 // Cy,Bo,0",
        "Player,Result,Opponent // Ann,beat,Bo // Cy,lost to,Bo",
        "Team 1,W/L,Team 2,W/L // Ann,W,Bo,L // Cy,L,Bo,W",
    ],
)
def test_the_whole_match_decides_and_not_a_part_or_a_forecast(text):
    assert results(text) == "Ann>Bo, Bo>Cy"


def test_a_first_name_names_the_winner_unless_both_sides_have_it():
    rows = "Home,Away,Winner // Ann Lee,Bo Kim,Ann // Cy Lee,Bo Kim,Kim"
    assert results(rows) == "Ann Lee>Bo Kim, Bo Kim>Cy Lee"
    with pytest.raises(BadRows, match='Row 4: the winner "Lee" is neither side'):
        read(f"{rows} // Ann Lee,Cy Lee,Lee")


def test_ones_and_zeros_say_who_won_only_once_their_column_is_picked():
    text = "Player 1,Player 2,Result // Ann,Bo,1 // Cy,Bo,0"
    with pytest.raises(UnclearColumns):
        read(text)
    assert results(text, columns="a1, b1, winner") == "Ann>Bo, Bo>Cy"


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away // Ann*,Bo // Cy,Bo*",
        "Home,Away // Ann (W),Bo (L) // Cy (L),Bo (W)",
        "Home,Away // 🏆 Ann,Bo // Cy,🏆 Bo",
        "Matchup,Table // Ann* vs Bo,porch // Cy vs Bo*,lawn",
        "Team A,Won,Team B,Won // Ann,✔️,Bo, // Cy,,Bo,✔️",
        "W,Player,W,Player // x,Ann,,Bo // ,Cy,x,Bo",
        "P1,P2,P1 Win,P2 Win // Ann,Bo,x, // Cy,Bo,,x",
        "Me,Opponent,Win,Loss // Ann,Bo,x, // Cy,Bo,,x",
        "P1,P2,Won by // Ann,Bo,Ann // Cy,Bo,Bo",
        "Team 1,Player 1,Team 2,Player 2,Winner // Owls,Ann,Jays,Bo,Owls // Cats,Cy,Jays,Bo,Jays",
        "Winner,Loser // Ann 7,Bo 4 // Bo 9,Cy 7",
    ],
)
def test_ways_of_marking_the_winner(text):
    assert results(text) == "Ann>Bo, Bo>Cy"


def test_a_mark_decides_whose_score_comes_first():
    assert results("Home,Away,Score // Ann*,Bo,7-4 // Cy,Bo*,7-2") == "Ann>Bo 7-4, Bo>Cy 7-2"


def test_a_row_that_marks_both_sides_or_neither_is_bad():
    ticked = "P1,Won,P2,Won" + " // Ann,x,Bo, // Cy,,Bo,x" * 5
    with pytest.raises(BadRows, match=r"(?s)Row 12: it says that both.*Row 13: it has no score"):
        read(f"{ticked} // Ann,x,Bo,x // Ann,,Cy,")


@pytest.mark.parametrize(
    "column", ["Dub // Ann,Bo,7-4,Ann // Cy,Bo,7-2,Bo", "Winner // Ann,Bo,7-4,AK // Cy,Bo,7-2,BL"]
)
def test_a_column_that_may_overrule_the_order_of_the_score_is_asked_about(column):
    with pytest.raises(UnclearColumns, match="whose score comes first"):
        read(f"Home,Away,Score,{column}")
