"""Shapes that real groups keep, with invented names, and their near relatives."""

import pytest

from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import BadRows, Hints, NoGames, Unclear, UnclearColumns


def read(text, **hints):
    """Rows are separated by " // "."""
    return read_sheet(text.replace(" // ", "\n").encode(), Hints(**hints))


def results(source, **hints):
    def line(game):
        sides = (game.winner, 1 - game.winner)
        score = " {}-{}".format(*(game.score[side] for side in sides)) if game.score else ""
        return ">".join("+".join(game.teams[side]) for side in sides) + score

    return ", ".join(map(line, read(source, **hints).games))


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
        read("Winner,Loser,Score // (victor),(vanquished),(points) // Ann,Bo,7-4 // Bo,Cy,7-1")


def test_one_against_two_is_pointed_out():
    sheet = read("a1,a2,b1,b2,score // Ann,Bo,Cy,Dee,7-4 // Ann,,Cy,Dee,7-4")
    assert "One player is against two: 1 game, in row 3." in sheet.understood


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Game,Player,Team,Won,Score", "{game},{name},{team},{won},{own}"),
        ("Match ID,Name,Result,Points,Sinks", "m{game},{name},{wl},{own},{seat}"),
        ("Game,Player,Team,Team Score,Points", "{game},{name},{colour},{own},{seat}"),
        ("Player,Game,Team,Winner,Score", "{name},{game},{colour},{winner},{own}"),
        ("Date,Player,For,Against", "2026-06-1{game},{name},{own},{other}"),
        ("Game,Player,W/L,Score", "{first_only},{name},{wl},{own}-{other}"),
        ("Date,Game,Player,Win,Score", "2026-06-1{game},1,{name},{tick},{own}"),
        ("Game,Player,Partner,Result,Score", "{game},{name},{partner},{wl},{own}"),
        ("Player,Partner,Opp 1,Opp 2,For,Against", "{name},{partner},{rivals},{own},{other}"),
    ],
)
def test_a_row_per_player(header, row):
    assert results(per_player(header, row)) == "Ann+Bo>Cy+Dee 7-4, Bo+Dee>Ann+Cy 8-6"


def per_player(header, row, order=list):
    rows = []
    for game, names, score in [(1, "Ann Bo Cy Dee", (7, 4)), (2, "Ann Cy Bo Dee", (6, 8))]:
        names, colours = names.split(), ("Red", "Blue")
        for seat, name in enumerate(names):
            side = seat // 2
            won = score[side] == max(score)
            facts = {"game": game, "name": name, "seat": seat, "partner": names[seat ^ 1]}
            facts |= {"team": "AB"[side], "colour": colours[side], "winner": colours[game - 1]}
            facts |= {"won": int(won), "wl": "LW"[won], "tick": "x" * won}
            facts |= {"own": score[side], "other": score[1 - side]}
            facts |= {
                "first_only": "" if seat else game,
                "rivals": ",".join(names[2 - 2 * side :][:2]),
            }
            rows.append(row.format(**facts))
    return " // ".join([header, *order(rows)])


def test_a_row_per_player_sorted_by_player():
    text = per_player("Player,Game,Team,Won", "{name},{game},{team},{won}", sorted)
    assert results(text) == "Ann+Bo>Cy+Dee, Bo+Dee>Ann+Cy"


def test_players_own_points_are_not_the_score():
    text = per_player("Game,Player,Won,Points", "{game},{name},{won},{seat}")
    assert results(text) == "Ann+Bo>Cy+Dee, Bo+Dee>Ann+Cy"


@pytest.mark.parametrize(
    "text",
    [
        "Game,Player 1,Player 2,W/L // 1,Ann,Bo,W // 1,Cy,Dee,L // 2,Ann,Cy,L // 2,Bo,Dee,W",
        "Game,Team,Score // 1,Ann & Bo,7 // 1,Cy & Dee,4 // 2,Ann & Cy,6 // 2,Bo & Dee,8",
        "Game,Player 1,Player 2,For,Against"
        " // 1,Ann,Bo,7,4 // 1,Cy,Dee,4,7 // 2,Ann,Cy,6,8 // 2,Bo,Dee,8,6",
    ],
)
def test_a_row_per_side(text):
    assert [game.teams[game.winner] for game in read(text).games] == [("Ann", "Bo"), ("Bo", "Dee")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("3,Ann,A,1", "a side has no players"),
        ("3,Ann,A,1 // 3,Bo,B,1", "both sides won"),
        ("3,Ann,A,1 // 3,,A,1 // 3,Bo,B,0", "is not a name"),
        ("3,Ann,A,1 // 3,Cy,A,1 // 3,Ed,A,1 // 3,Bo,B,0", "more than two"),
    ],
)
def test_rows_that_make_no_game_are_bad(rows, cause):
    text = per_player("Game,Player,Team,Won", "{game},{name},{team},{won}")
    with pytest.raises(BadRows, match=f"Row 10: .*{cause}"):
        read(f"{text} // {rows}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Opponent,Score // Bo,W 7-4 // Cy,L 7-3", "Ann>Bo 7-4, Cy>Ann 7-3"),
        ("Opponent,Result // Bo,W // Cy,L", "Ann>Bo, Cy>Ann"),
        (
            "Partner,Opponents,Score // Bo,Cy & Dee,7-4 // Cy,Bo/Dee,2-7",
            "Ann+Bo>Cy+Dee 7-4, Bo+Dee>Ann+Cy 7-2",
        ),
        (
            "With,Opp 1,Opp 2,W/L,Score // Bo,Cy,Dee,W,7-4 // Cy,Bo,Dee,L,7-2",
            "Ann+Bo>Cy+Dee 7-4, Bo+Dee>Ann+Cy 7-2",
        ),
        ("Vs,Venue,My score,Their score // Bo,Porch,7,4 // Cy,Lawn,2,7", "Ann>Bo 7-4, Cy>Ann 7-2"),
    ],
)
def test_a_sheet_kept_by_one_player(text, expected):
    with pytest.raises(Unclear, match="Whose games"):
        read(text)
    assert results(text, keeper="Ann") == expected


@pytest.mark.parametrize(
    "text",
    [
        "compagno,avversario1,avversario2,score // Bo,Cy,Dee,7-4 // Cy,Bo,Dee,2-7",
        "makker,modstander1,modstander2,score // Bo,Cy,Dee,7-4 // Bo,Gus,Hal,2-7",
        "ally,rival1,rival2,score // Bo,Cy,Dee,7-4 // Bo,Gus,Hal,2-7",
    ],
)
def test_a_column_of_players_is_never_left_out_unasked(text):
    with pytest.raises(UnclearColumns):
        read(text, keeper="Ann")


def test_game_numbers_that_start_again_each_week():
    text = "Week,Game,Name,Won // 1,1,Ann,1 // 1,1,Bo,0 // 2,1,Cy,1 // 2,1,Dee,0"
    assert results(text) == "Ann>Bo, Cy>Dee"


def test_a_game_told_by_each_player_counts_once_beside_one_that_is_not():
    text = per_player("Player,Partner,Opp 1,Opp 2,Result", "{name},{partner},{rivals},{wl}")
    assert len(read(f"{text} // Ann,Dee,Bo,Cy,W").games) == 3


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


@pytest.mark.parametrize("sides", ["Home;Away", "Winners;Losers"])
def test_a_comma_that_could_mean_either_is_asked_about(sides):
    text = f"{sides};Score // Lee, Ann;Orr, Bo;7-4"
    with pytest.raises(Unclear, match="one name or two players"):
        read(text)
    assert results(text, commas="one-name") == "Lee, Ann>Orr, Bo 7-4"
    assert results(text, commas="two-players") == "Lee+Ann>Orr+Bo 7-4"


def test_commas_inside_a_pairs_names():
    text = "Winners;Losers // Lee, Ann & Orr, Bo;Kim, Cy & Orr, Di // Lee, Ann;Kim, Cy"
    assert results(text) == "Lee, Ann+Orr, Bo>Kim, Cy+Orr, Di, Lee, Ann>Kim, Cy"


def test_a_grid_without_totals_is_refused_as_a_grid():
    with pytest.raises(NoGames, match="grid of players"):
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
