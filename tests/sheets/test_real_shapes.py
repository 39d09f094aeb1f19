"""Shapes that real groups keep, with invented names, and their near relatives."""

from pathlib import Path

import pytest

from bot.sheets.logic.model import BadRows, Hints, NoGames, UnclearColumns
from bot.sheets.logic.reader import read_sheet

CASES = Path(__file__).parents[1] / "cases" / "imports"
EVENTS = "Ann>Bo 7-4, Cy>Ann 7-2, Bo>Dee 8-6, Ann>Cy 7-1, Dee>Bo 7-3, Ann>Dee 9-7"


def read(source, **hints):
    """A sample's name, or rows separated by " // "."""
    text = source.replace(" // ", "\n").encode()
    return read_sheet(text if " // " in source else (CASES / source).read_bytes(), Hints(**hints))


def results(source, **hints):
    def line(game):
        sides = (game.winner, 1 - game.winner)
        score = " {}-{}".format(*(game.score[side] for side in sides)) if game.score else ""
        return ">".join("+".join(game.teams[side]) for side in sides) + score

    return ", ".join(map(line, read(source, **hints).games))


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("event-columns-some-rows.csv", EVENTS),
        ("event-columns-every-row.csv", EVENTS),
        (
            "partner-on-next-line.csv",
            "Ann>Bo 7-4, Bo>Ann 7-2, Ann+Cy>Bo+Dee 7-3, Bo+Cy>Ann+Dee 8-6, Ann>Bo 7-1",
        ),
        ("dates-start-later.xlsx", "Ann>Bo, Ann>Cy, Bo>Cy, Cy>Ann, Bo>Ann, Cy>Bo"),
        ("date-partly-unknown.csv", "Ann>Bo 7-4, Bo>Ann 7-2, Ann>Bo 7-3, Bo>Cy 8-6, Ann>Cy 7-1"),
        (
            "sets-in-one-cell.csv",
            "Ann+Bo>Cy+Dee, Gus+Hal>Ida+Jo, Ann+Bo>Cy+Dee 7-3, Ida+Jo>Kit+Lou, Gus+Hal>Kit+Lou, "
            "Ann+Bo>Cy+Dee 7-1",
        ),
        ("sets-in-columns.csv", "Ann>Bo, Cy>Bo, Dee>Cy, Ann>Dee, Dee>Bo, Ann>Cy"),
        (
            "pairs-and-mirrored-sets.csv",
            "Ann-Bo>Cy-Dee, The Plinks>Ann-Bo, Ida-Jo>Gus-Hal, Cy-Dee>The Plinks, Ida-Jo>Kit-Lou",
        ),
        (
            "w-and-l-prefixes.csv",
            "Ann+Bo>Cy+Dee 7-4, Gus+Hal>Ida+Jo 7-2, Cy+Dee>Gus+Hal 8-6, Ann+Bo>Ida+Jo 7-0, "
            "Ida+Jo>Cy+Dee 7-3",
        ),
        (
            "numbered-players.csv",
            "11+12>13+14 7-4, 12+14>11+13 8-6, 11+14>12+13 7-0, 12+15>11+13 7-2, 11+15>13+14 7-3",
        ),
    ],
)
def test_samples(sample, expected):
    assert results(sample) == expected
    assert read(sample).skipped == []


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
        read("Winner,Loser,Score // (name),(other name),(points) // Ann,Bo,7-4 // Bo,Cy,7-1")


def test_one_against_two_is_pointed_out():
    sheet = read("a1,a2,b1,b2,score // Ann,Bo,Cy,Dee,7-4 // Ann,,Cy,Dee,7-4")
    assert "One player is against two: 1 game, in row 3." in sheet.understood


def test_a_misspelt_winner_is_named_with_the_near_match():
    with pytest.raises(BadRows, match=r'(?s)Row 2.*perhaps "Annika T".*Row 4.*"Jørn".*4 games'):
        read("winner-misspelt.csv")


@pytest.mark.parametrize(
    "source",
    [
        "row-per-player.csv",
        "row-per-player-english.csv",
        "Navn,Nr,Spil,Egne,Imod // Ann,1,die,7,4 // Bo,1,die,4,7 // Cy,2,die,7,1 // Bo,2,die,1,7",
        "Game,Player 1,Player 2,For,Against"
        " // 1,Ann,Bo,7,4 // 1,Cy,Dee,4,7 // 2,Ann,Cy,6,8 // 2,Bo,Dee,8,6",
    ],
)
def test_a_row_per_player_is_refused_as_that(source):
    with pytest.raises(NoGames, match="row per player"):
        read(source, skip_bad_rows=True)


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
        "Ann & Bo beat Cy & Dee 7-4 // Cy & Bo def. Ann & Dee (7-2)",
        "Team 1,Team 2,Result // Ann & Bo,Cy & Dee,Ann & Bo won 7-4"
        " // Ann & Dee,Cy & Bo,Cy & Bo won 7-2",
        "Team 1,Team 2,Score,Winner // Ann & Bo,Cy & Dee,7-4,Ann & Bo win"
        " // Ann & Dee,Cy & Bo,2-7,Cy & Bo win",
        "Matchup,Score // Ann & Bo @ Cy & Dee,7-4 // Ann & Dee @ Cy & Bo,2-7",
        "Winners,Losers,Score // Owls (Ann/Bo),Jays (Cy/Dee),7-4"
        " // Cats (Cy/Bo),Rats (Ann/Dee),7-2",
        "team_a;team_b;score // ['Ann', 'Bo'];['Cy', 'Dee'];7-4 // [Ann, Dee];[Cy, Bo];2-7",
        "Winners,Losers,Score // @Ann & @Bo,@Cy & @Dee,7-4 // @Cy & @Bo,@Ann & @Dee,7-2",
        "Winners,Losers,Score // #1 Ann/Bo,#4 Cy/Dee,7-4 // #2 Cy/Bo,#3 Ann/Dee,7-2",
        "Winners,Losers,Score // Ann/Bo (1),Cy/Dee (4),7-4 // Cy/Bo (2),Ann/Dee (1510),7-2",
        "Winners,Losers,Score // Ann/Bo (3-0),Cy/Dee (1-2),7-4 // Cy/Bo (0-0),Ann/Dee (2-1),7-2",
        "Pareja 1,Pareja 2,Resultado // Ann y Bo,Cy y Dee,7-4 // Ann y Dee,Cy y Bo,2-7",
    ],
)
def test_what_shares_a_cell_with_a_name_is_no_part_of_it(text):
    assert results(text) == "Ann+Bo>Cy+Dee 7-4, Cy+Bo>Ann+Dee 7-2"


def test_a_number_that_tells_namesakes_apart_is_kept():
    assert results("Winner,Loser // Jo,Jo (2) // Jo,Bo // Bo,Cy") == "Jo>Jo (2), Jo>Bo, Bo>Cy"


@pytest.mark.parametrize("row", ["Ann,Bo (W),7-4", "Jun 13: Ann,Bo,7-4"])
def test_a_result_or_a_date_inside_a_name_is_a_bad_row(row):
    with pytest.raises(BadRows, match=r"Row 2: .* is not a name"):
        read(f"Home,Away,Score // {row} // Bo,Cy,7-1")


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Predicted winner,Winner // Ann,Bo,Bo,Ann // Cy,Bo,Bo,Bo",
        "P1,P2,Game 1 winner,Game 2 winner,Match winner // Ann,Bo,Bo,Ann,Ann // Cy,Bo,Cy,Bo,Bo",
        "Player 1,Player 2,Player 1 won? // Ann,Bo,1 // Cy,Bo,0",
        "P1,P2,Game 1,Game 2,Game 3 // Ann,Bo,4-7,7-4,7-4 // Cy,Bo,7-2,2-7,2-7",
        "Player,Result,Opponent // Ann,beat,Bo // Cy,lost to,Bo",
        "Team 1,W/L,Team 2,W/L // Ann,W,Bo,L // Cy,L,Bo,W",
    ],
)
def test_the_whole_match_decides_and_not_a_part_or_a_forecast(text):
    assert results(text) == "Ann>Bo, Bo>Cy"


def test_sets_won_outrank_total_points():
    text = "P1,P2,Sets P1,Sets P2,Points P1,Points P2 // Ann,Bo,2,1,14,17 // Cy,Bo,0,2,5,14"
    assert results(text) == "Ann>Bo 2-1, Bo>Cy 2-0"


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


def test_a_mark_or_a_number_that_belongs_to_a_name_stays_with_it():
    assert (
        results("Home,Away,Score // 👑 Al,Bo,4-7 // Cy,👑 Al,7-2") == "Bo>👑 Al 7-4, Cy>👑 Al 7-2"
    )
    assert results("Winner,Loser // Red 1,Red 2 // Owls,Red 1") == "Red 1>Red 2, Owls>Red 1"


@pytest.mark.parametrize(
    "column", ["Dub // Ann,Bo,7-4,Ann // Cy,Bo,7-2,Bo", "Winner // Ann,Bo,7-4,AK // Cy,Bo,7-2,BL"]
)
def test_a_column_that_may_overrule_the_order_of_the_score_is_asked_about(column):
    with pytest.raises(UnclearColumns, match="whose score comes first"):
        read(f"Home,Away,Score,{column}")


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


def test_a_total_is_no_player_but_a_name_may_begin_like_one():
    sheet = read("Winner,Loser // Total Recall,Bo // Bo,Total Recall // Total games,two")
    assert (len(sheet.games), sheet.skipped) == (2, ["Row 4: not a game."])
