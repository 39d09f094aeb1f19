"""Which column is which."""

import pytest

from bot.sheets.logic.sheet import Unclear, UnclearColumns
from tests.sheets.support import read, results


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("Winner,Loser,Score,Witness,Sky", "Ann,Bo,7-4,Zed,wet", "Bo,Cy,7-4,Yan,dry"),
        ("cup_name,winner_name,loser_name,score", "Open,Ann,Bo,7-4", "Shield,Bo,Cy,7-4"),
        ("Winer,Loosing player,Score", "Ann,Bo,7-4", "Bo,Cy,7-4"),
        ("Sieger,Verlierer,Ergebnis", "Ann,Bo,7:4", "Bo,Cy,7:4"),
        ("Winner,Winner deck,Loser,Loser deck,Score", "Ann,Elf,Bo,Orc,7-4", "Bo,Imp,Cy,Imp,7-4"),
        ("Player 1,Team 1,Player 2,Team 2,Score", "Ann,Owls,Bo,Jays,7-4", "Cy,Jays,Bo,Owls,4-7"),
        ("P1,P1 Team,P2,P2 Team,Score", "Ann,Owls,Bo,Jays,7-4", "Cy,Jays,Bo,Owls,4-7"),
        ("p_a,p_b,score,p_a_raw,p_b_raw", "Ann,Bo,7-4,ann,bo", "Cy,Bo,4-7,cy,bo"),
        ("Pair 1,Pair 2,result_21,result_12", "Ann,Bo,4-7,7-4", "Cy,Bo,7-4,4-7"),
        ("", "Ann,Bo,7,4,TRUE", "Cy,Bo,4,7,TRUE"),
    ],
)
def test_other_columns_are_not_taken_for_players_or_the_winner(header, first, second):
    assert results(f"{header} // {first} // {second}") == "Ann>Bo 7-4, Bo>Cy 7-4"


def test_a_grid_without_totals_is_refused_as_a_grid():
    with pytest.raises(Unclear, match="grid of players"):
        read(",Ann,Bo,Cy // Ann,,7-3,7-1 // Bo,3-7,,7-5 // Cy,1-7,5-7,")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Player 1,Player 2,Deck 1,Deck 2,Score // Ann,Bo,Elf,Orc,7-4", "singles or doubles"),
        ("Winner,Winner pal,Loser,Loser pal // Ann,Bo,Cy,Dee", "singles or doubles"),
        ("P1,P2,Expected result,Actual result // Ann,Bo,W,L // Cy,Bo,L,L", "who won"),
        ("Winner,Loser,,Winner,Loser // Ann,Bo,,Cy,Dee // Bo,Cy,,Dee,Ann", "side by side"),
        ("Score,Team B,Team A // 7-4,Cy,Ann // 2-7,Bo,Ann", "whose score comes first"),
        ("Name,Winning side,For,Against // Ann,A,7,4 // Bo,B,4,7 // Cy,A,7,2", "hold the players"),
    ],
)
def test_a_doubt_is_never_settled_silently(text, doubt):
    with pytest.raises(UnclearColumns, match=doubt):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Year,Month,Day,Winner,Loser // 2025,6,7,Ann,Bo // 2025.0,7.0,1.0,Bo,Cy",
        "Day,Month,Year,Winner,Loser // 7,6,25,Ann,Bo // 1,7,25,Bo,Cy",
        "Month,Day,Yr,Winner,Loser // June,7,2025,Ann,Bo // July,1,,Bo,Cy",
        "Year,Date,Winner,Loser // 2025,7 Jun,Ann,Bo // 2025,1 Jul,Bo,Cy",
        "Season,Date,Winner,Loser // 2025,7 Jun,Ann,Bo // 2025,1 Jul,Bo,Cy",
        "Year,Date,Winner,Loser // 2024,2025-06-07,Ann,Bo // 2024,2025-07-01,Bo,Cy",
    ],
)
def test_a_date_may_be_spread_over_columns(text):
    assert [f"{game.when:%Y-%m-%d}" for game in read(text).games] == ["2025-06-07", "2025-07-01"]


def test_a_blank_date_beside_a_year_takes_the_date_above():
    first, second = read("Year,Date,Winner,Loser // 2025,7 Jun,Ann,Bo // 2025,,Bo,Cy").games
    assert second.when == first.when is not None


def test_the_columns_option_takes_several_for_the_date_or_the_winner():
    text = "2025,6,7,Ann,Bo,x, // 2025,6,8,Cy,Bo,,x"
    columns = "date, date, date, a1, b1, winner, winner"
    assert results(text, columns=columns) == "Ann>Bo, Bo>Cy"
    assert [game.when.day for game in read(text, columns=columns).games] == [7, 8]


@pytest.mark.parametrize(
    "text",
    [
        "playerA1,playerB1,playerA2,playerB2,scoreA,scoreB // Ann,Cy,Bo,Dee,7,4",
        "Home Team,Away Team,Home Player 1,Home Player 2,Away Player 1,Away Player 2,Score,Winner"
        " // Owls,Jays,Ann,Bo,Cy,Dee,7-4,home",
    ],
)
def test_the_headings_say_who_plays_with_whom(text):
    assert results(text) == "Ann+Bo>Cy+Dee 7-4"


def test_a_second_list_below_is_read_by_its_own_headings():
    first = "Winner,Loser,Score // Ann,Bo,7-4 // Bo,Ann,7-1"
    second = "Team A,Team B,Score A,Score B // Ed,Bo,2,7"
    assert results(f"{first} // {second}") == "Ann>Bo 7-4, Bo>Ann 7-1, Bo>Ed 7-2"
