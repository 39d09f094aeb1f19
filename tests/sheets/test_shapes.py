"""The same three games, kept in many ways. Rows are separated by " // " here."""

import pytest

from bot.common.errors import Refusal
from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import BadRows, Hints

GAMES = ["Ann+Bo>Cy+Dee 7-4", "Bo+Dee>Ann+Cy 8-6", "Ann+Dee>Bo+Cy 7-0"]
WINS = [game.split()[0] for game in GAMES]
ROWS = [
    {"a1": "Ann", "a2": "Bo", "b1": "Cy", "b2": "Dee", "sa": 7, "sb": 4, "n": 1},
    {"a1": "Ann", "a2": "Cy", "b1": "Bo", "b2": "Dee", "sa": 6, "sb": 8, "n": 2},
    {"a1": "Ann", "a2": "Dee", "b1": "Bo", "b2": "Cy", "sa": 7, "sb": 0, "n": 3},
]


def read(text, **hints):
    return read_sheet(text.replace(" // ", "\n").encode(), Hints(**hints))


def results(sheet):
    lines = []
    for game in sheet.games:
        won, lost = game.winner, 1 - game.winner
        line = ">".join("+".join(sorted(game.teams[side])) for side in (won, lost))
        lines.append(f"{line} {game.score[won]}-{game.score[lost]}" if game.score else line)
    return lines


def sheet_of(header, row, says=("", ""), times=1):
    """`row` is a template; {says} is the word for the side that won."""
    lines = [header] if header else []
    for game in ROWS * times:
        won, lost = "ab" if game["sa"] > game["sb"] else "ba"
        outcome = {
            f"{role}{seat}": game[f"{side}{seat}"]
            for role, side in (("w", won), ("l", lost))
            for seat in "12"
        }
        scores = {"sw": game[f"s{won}"], "sl": game[f"s{lost}"]}
        lines.append(row.format(**game, **outcome, **scores, says=says[won == "b"]))
    return "\n".join(lines)


SEATS = "{a1},{a2},{b1},{b2}"
PLAIN = SEATS + ",{sa},{sb}"
MIXED = "{a1},{b1},{a2},{b2},{sa},{sb}"
BETWEEN = "{a1},{a2},{sa},{b1},{b2},{sb}"
TEAMS = "{a1} & {a2},{b1} & {b2}"
BY_OUTCOME = "{w1},{w2},{l1},{l2}"
SHAPES = [
    ("Red Offense,Red Defense,Blue Offense,Blue Defense,Red Score,Blue Score", PLAIN),
    ("Off Red,Off Blue,Def Red,Def Blue,Red,Blue", MIXED),
    ("Offense 1,Offense 2,Defense 1,Defense 2,Score 1,Score 2", MIXED),
    ("Home 1,Home 2,Away 1,Away 2,Away Pts,Home Pts", SEATS + ",{sb},{sa}"),
    ("T1P1,T1P2,T2P1,T2P2,T1,T2", PLAIN),
    ("TEAMAPLAYER1,TEAMAPLAYER2,TEAMBPLAYER1,TEAMBPLAYER2,SCOREB,SCOREA", SEATS + ",{sb},{sa}"),
    ("Player 1A,Player 1B,Player 2A,Player 2B,Score 1,Score 2", PLAIN),
    ("Player A,Player B,Player C,Player D,Score AB,Score CD", PLAIN),
    ("1a,1b,2a,2b,s1,s2", PLAIN),
    ("a1,b1,a2,b2,score a,score b", MIXED),
    ("a1,a2,b1,b2,score1,score2", PLAIN),
    ("Player 1 Team 1,Player 1 Team 2,Player 2 Team 1,Player 2 Team 2,Score 1,Score 2", MIXED),
    ("Player 1,Player 2,Score,Player 1,Player 2,Score", BETWEEN),
    ("Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2", PLAIN),
    ("Player 1,Player 2,Partner 1,Partner 2,Score 1,Score 2", MIXED),
    ("Player,Partner,Opponent 1,Opponent 2,For,Against", PLAIN),
    ("Me,Buddy,Opp 1,Opp 2,Our score,Their score", PLAIN),
    ("Team 1,,Score,Team 2,,Score", BETWEEN),
    ("Team 1,,,Team 2,,\nPlayer 1,Player 2,Score,Player 1,Player 2,Score", BETWEEN),
    ("Winners,,,Losers,,\nP1,P2,Pts,P1,P2,Pts", "{w1},{w2},{sw},{l1},{l2},{sl}"),
    ("Spieler 1,Spieler 2,Spieler 3,Spieler 4,Tore 1,Tore 2", PLAIN),
    ("Jugador A1,Jugador A2,Jugador B1,Jugador B2,Puntos A,Puntos B", PLAIN),
    ("team2 score,p4,p3,team1 score,p2,p1", "{sb},{b2},{b1},{sa},{a2},{a1}"),
    ("p1,p2,p3,p4,score 2,score 1", SEATS + ",{sb},{sa}"),
    ("#,a1,a2,b1,b2,A,B,Beers,MVP,Notes", "{n}," + PLAIN + ",{sw},{w1},windy and cold"),
    ("a1,a2,b1,b2,score a,score b,a1 points,b1 points,Sinks A", PLAIN + ",{n},{n},{n}"),
    ("Team A,A1,A2,Team B,B1,B2,Score", "Owls,{a1},{a2},Jays,{b1},{b2},{sa}-{sb}"),
    ("porch_1,porch_2,lawn_1,lawn_2,porch,lawn,sky", PLAIN + ",sunny"),
    ("Winner,Partner,Loser,Partner,Score", BY_OUTCOME + ",{sw}-{sl}"),
    ("Loser 1,Loser 2,Winner 1,Winner 2,Score", "{l1},{l2},{w1},{w2},{sw}-{sl}"),
    ("W1,W2,L1,L2,Score", BY_OUTCOME + ",{sl}-{sw}"),
    ("W1,W2,L1,L2,L Score,W Score", BY_OUTCOME + ",{sl},{sw}"),
    ("W1,W2,L1,L2,WS,LS", BY_OUTCOME + ",{sw},{sl}"),
    ("Winning Team,Losing Team,Final", "{w1}/{w2},{l1}/{l2},{sw} to {sl}"),
    ("Winners,Opponents,Result", "{w1} and {w2},{l1} + {l2},{sw}:{sl}"),
    ("Team 1,Score,Team 2", '"{a1}, {a2}",{sa}–{sb},"{b1}, {b2}"'),
    ("Team 1;Team 2;Score", "{a1}, {a2};{b1}, {b2};{sa}/{sb}"),
    ("Team 1,Team 2,Score", "{a1}-{a2},{b1}-{b2},{sa}-{sb} (OT)"),
    ("Team 1,Team 2,Score", "{a1} {a2},{b1} {b2},'{sa}-{sb}"),
    ("Home,Away,Home Score,Away Score,Winner", TEAMS + ",{sa}.0,{sb}.0,{w1} & {w2}"),
    ("Team A,Team B,Winner,Loser,Score", TEAMS + ",{w1} & {w2},{l1} & {l2},{sw}-{sl}"),
    ("Team A,Team B,Winner,Winning Score,Losing Score", TEAMS + ",{w2} & {w1},{sw},{sl}"),
    ("Match,Score", "{a1} & {a2} vs {b1} & {b2},{sa}-{sb}"),
    ("Game,Team 1,,Team 2,Score", "Game {n},{a1} & {a2},vs,{b1} & {b2},{sa}-{sb}"),
    ("|Team 1|Team 2|Score|\n|---|---|---|", "| {a1} & {a2} | {b1} & {b2} | {sa}-{sb} |"),
    ("sep=;\na1;a2;b1;b2;x;y", PLAIN.replace(",", ";")),
    ("Porch league,,,,,\nExported,2026-07-01\n\n,a1,a2,b1,b2,,sa,sb", "," + SEATS + ",,{sa},{sb}"),
    ("Team 1,Team 2,Score,", TEAMS + ",{sa},{sb}"),
    ("Team 1,Score,,,Team 2", "{a1} & {a2},{sa},-,{sb},{b1} & {b2}"),
    ("Team 1,Team 2,Team 1 Total,Team 2 Total,Total", TEAMS + ",{sa},{sb},1{n}"),
    ("Team A,Team B,Result A,Result B", TEAMS + ",{sa},{sb}"),
    ("W1,W2,L1,L2,Score,,Player,W,L", BY_OUTCOME + ",{sw}-{sl},,{a2},{n},{sb}"),
    ("", "6/13," + PLAIN),
    ("", "6/13," + TEAMS + ",{sa}-{sb}"),
    ("", "21:0{n}," + PLAIN),
    ("Winners,Losers,Score,W Pts,L Pts", "{w1} & {w2},{l1} & {l2},{sw}-{sl},3,0"),
    ("", PLAIN),
    ("", PLAIN.replace(",", "\t")),
    ("", "{n}," + PLAIN),
    ("", "{a1},{a2},vs,{b1},{b2},{sa}-{sb}"),
    ("", TEAMS + ",{sa},{sb},Porch"),
    ("", PLAIN + ",{w1}"),
    ("", "{w1} & {w2},beat,{l1} & {l2},{sw}-{sl}"),
    ("Summer die", "2026-06-13,21:05," + BETWEEN),
]


@pytest.mark.parametrize("times", [1, 5])
@pytest.mark.parametrize(("header", "row"), SHAPES)
def test_shapes(header, row, times):
    assert results(read(sheet_of(header, row, times=times))) == GAMES * times


@pytest.mark.parametrize(
    ("header", "row", "says"),
    [
        ("Winners,Losers", "{w1} & {w2},{l1} & {l2}", ("", "")),
        ("Winner 1,Winner 2,Loser 1,Loser 2,Score", BY_OUTCOME + ",", ("", "")),
        ("Winner 1,Winner 2,Loser 1,Loser 2,Beers,Game", BY_OUTCOME + ",{sa},{n}", ("", "")),
        ("Winner 1,Winner 2,Loser 1,Loser 2,Temp,Crowd", BY_OUTCOME + ",7{n},{sb}", ("", "")),
        ("Team A,Team B,Winner", TEAMS + ",{w1} & {w2}", ("", "")),
        ("Team A,Team B,Loser", TEAMS + ",{l1} & {l2}", ("", "")),
        ("p1,p2,p3,p4,Winner 1,Winner 2", SEATS + ",{w1},{w2}", ("", "")),
        ("a1,a2,b1,b2,Winners", SEATS + ",{w1}/{w2}", ("", "")),
        ("Team A,Team B,Winner", TEAMS + ",{says}", ("A", "B")),
        ("Team A,Team B,Who won?", TEAMS + ",{says}", ("Team A", "Team B")),
        ("Team 1,Team 2,Winning team", TEAMS + ",{says}", ("1", "2")),
        ("p1,p2,p3,p4,Winner", SEATS + ",{says}", ("team1", "team2")),
        ("Red 1,Red 2,Blue 1,Blue 2,Winner", SEATS + ",{says}", ("red", "Blue")),
        ("Home,Away,Result", TEAMS + ",{says}", ("Home win", "Away win")),
        ("Home,Away,Result", TEAMS + ",{says}", ("H", "A")),
        ("Away,Home,Result", TEAMS + ",{says}", ("A", "H")),
        ("Home,Away,Away won", TEAMS + ",{says}", ("0", "1")),
        ("Home,Away,Home lost", TEAMS + ",{says}", ("FALSE", "TRUE")),
        ("Team A,Team B,B,A", TEAMS + ",{says}", ("L,W", "W,L")),
        ("Us,Them,W/L", TEAMS + ",{says}", ("W", "L")),
        ("Match", "{w1} & {w2} beat {l1} & {l2}", ("", "")),
    ],
)
def test_winners_without_scores(header, row, says):
    assert results(read(sheet_of(header, row, says))) == WINS


def test_a_w_or_l_beside_a_score_written_winners_first():
    sheet = read(sheet_of("Us,Them,Result", TEAMS + ",{says} {sw}-{sl}", ("W", "L")))
    assert results(sheet) == GAMES
    assert 'Score: "Result", with the winners first.' in sheet.understood


@pytest.mark.parametrize(
    ("header", "row", "says", "columns"),
    [
        ("", "{w1} & {w2},{l1} & {l2}", ("", ""), "winners, losers"),
        ("Voittaja,Häviäjä", "{w1} & {w2},{l1} & {l2}", ("", ""), "winner, loser"),
        ("p1,p3,p2,p4,x,y", MIXED, ("", ""), "a1,b1,a2,b2,score_a,score_b"),
        ("a1,b1,a2,b2,score", "{a1},{b1},{a2},{b2},{sa}-{sb}", ("", ""), "A1 B1 A2 B2 Score"),
        ("", PLAIN + ",{sa},{sb}", ("", ""), "a1, a2, b1, b2, score a, score b, -, -"),
        ("Team A,Team B,Winner", TEAMS + ",{says}", ("0", "1"), None),
        ("", "{a1},{sa},{b1},{a2},{sb}", ("", ""), None),
        ("Team A,Team B,Winning Score,Losing Score", TEAMS + ",{sw},{sl}", ("", ""), None),
        ("", "{a1},{a2},Ed,{b1},{b2},Flo,{sa},{sb}", ("", ""), None),
    ],
)
def test_unclear_columns_are_refused_until_told(header, row, says, columns):
    text = sheet_of(header, row, says, times=2)
    with pytest.raises(Refusal, match="columns option"):
        read(text)
    if columns:
        assert [line.split()[0] for line in results(read(text, columns=columns))] == WINS * 2


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("a1, b1, points", "don't know the column"),
        ("a1, a1, b1, score", "twice"),
        ("a1, a2, score", "each side"),
        ("a1, a2, b1, b2", "who won"),
    ],
)
def test_a_wrong_columns_option(columns, cause):
    with pytest.raises(Refusal, match=cause):
        read(sheet_of("", PLAIN), columns=columns)


@pytest.mark.parametrize(
    "text",
    [
        "Player,Partner,Wins,Losses // Ann,Bo,7,4 // Cy,Dee,3,5",
        "Name,Team,W,L // Ann,Owls,7,4 // Cy,Jays,3,5",
        "Team,Wins,Losses // Ann & Bo,7,4 // Cy & Dee,3,5",
        "First Name,Last Name,Wins,Losses // Ann,Lee,7,4 // Cy,Orr,3,5",
        "First Name,Last Name,W,L // Ann,Lee,7,4 // Cy,Orr,3,5",
        "Player,Nickname,Points For,Points Against // Ann,Ace,70,41 // Cy,Cyclone,33,52",
    ],
)
def test_sheets_that_are_not_one_game_a_row(text):
    with pytest.raises(Refusal, match="columns option"):
        read(text)


@pytest.mark.parametrize(
    "text", ["", "a1,a2,b1,b2,score_a,score_b", '{"games": [{"a": "Ann", "b": "Bo"}]}']
)
def test_an_empty_sheet(text):
    with pytest.raises(Refusal, match="no rows to read"):
        read(text)


def test_singles_among_doubles_and_any_target():
    sheet = read("a1,a2,b1,b2,a,b // Ann,,Cy,-,21,19 // Ann,Bo,Cy,N/A,9,11 // Ann & Bo,,Cy,Di,7,0")
    assert results(sheet) == ["Ann>Cy 21-19", "Cy>Ann+Bo 11-9", "Ann+Bo>Cy+Di 7-0"]


def test_onlookers_are_not_partners():
    sheet = read("Winner,Loser,Score,Witness,Judge // Ann,Bo,7-4,Cy,Dee // Cy,Dee,7-1,Ann,Bo")
    assert results(sheet) == ["Ann>Bo 7-4", "Cy>Dee 7-1"]


def test_a_row_for_each_side_counts_once():
    sheet = read(
        "Player,Opponent,For,Against // Ann,Bo,7,4 // Bo,Ann,4,7 // Cy,Bo,1,7 // Bo,Cy,7,1"
    )
    assert results(sheet) == ["Ann>Bo 7-4", "Bo>Cy 7-1"]


def test_a_seldom_used_column_of_a_long_sheet():
    rows = ["Ann,,Cy,,7-4"] * 2000
    rows[1001] = "Ann,Bo,Cy,Dee,7-4"
    assert results(read("\n".join(["Team 1,,Team 2,,Score", *rows])))[1001] == GAMES[0]


def test_whole_names_are_not_split():
    sheet = read(
        'Winner,Loser // Ann Lee,Mary-Jo Orr // Ann Orr,Ann Lee // "Lee, J",Sandy Anderson'
    )
    assert results(sheet) == ["Ann Lee>Mary-Jo Orr", "Ann Orr>Ann Lee", "Lee, J>Sandy Anderson"]


def test_names_that_read_like_other_things():
    sheet = read("a1,a2,b1,b2,score // May,June,Nan,007,7-1 // Will,Red,P1,Count Vlad,7-2")
    assert results(sheet) == ["June+May>007+Nan 7-1", "Red+Will>Count Vlad+P1 7-2"]


def test_one_spelling_per_player():
    sheet = read("Winner,Loser // ann,O’Neil // ANN,o'neil // Ann,O’Neil // Ann.,O’Neil*")
    assert results(sheet) == ["Ann>O’Neil"] * 4


def test_repeated_headers_footers_and_notes():
    sheet = read(
        "Winner,Loser // Ann,Bo //  // Week 2 // WINNER,LOSER // Bo,Cy // Loser,Winner // Ann,Cy"
        " // Total,3 games"
    )
    assert results(sheet) == ["Ann>Bo", "Bo>Cy", "Cy>Ann"]
    assert [game.row for game in sheet.games] == ["row 2", "row 6", "row 8"]
    assert sheet.skipped == ["Row 4: not a game.", "Row 9: not a game."]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ann,Bo,,,7,4", "a side has no players"),
        ("Ann,ann,Cy,Dee,7,4", "named twice"),
        ("Ann,Bo & Ed,Cy,Dee,7,4", "more than two"),
        ("Ann,#REF!,Cy,Dee,7,4", "not a name"),
        ("Ann,?,Cy,Dee,7,4", "not a name"),
        ("Ann,someone,Cy,Dee,7,4", "not a name"),
        ("Ann,Bo,Cy,7,4", "not a name"),
        (f"Ann,{'o' * 40},Cy,Dee,7,4", "over 32 characters"),
        ("Ann,Bo,Cy,Dee,7,", "score is missing"),
        ("Ann,Bo,Cy,Dee,,", "no score and no winner"),
        ("Ed,Flo,Gus,Hal,7,6.5", "not a score"),
        ("Ed,Flo,Gus,Hal,7,-1", "not a score"),
        ("Ann,Bo,Cy,Dee,7,4,B", "lower score"),
        ("Ann,Bo,Cy,Dee,7,4,Zed", "neither side"),
    ],
)
def test_bad_rows_are_named_with_their_cause(row, cause):
    text = sheet_of("a1,a2,b1,b2,score a,score b,winner", PLAIN + ",{says}", "AB") + f"\n{row}"
    with pytest.raises(BadRows, match=f"Row 5: .*{cause}"):
        read(text)
    assert results(read(text, skip_bad_rows=True)) == GAMES


def test_a_target_never_invents_an_overtime_score():
    with pytest.raises(BadRows, match=r"Row 3.*not below the target"):
        read("Winner,Loser,Loser score // Ann,Bo,4 // Ann,Bo,8", target=7)


def test_self_sinks():
    sheet = read("Winner,Loser,Score,Self sink? // Ann,Bo,7-4, // Ann,Bo,7-1,no // Bo,Ann,2-5,x")
    assert results(sheet) == ["Ann>Bo 7-4", "Ann>Bo 7-1", "Bo>Ann 2-5"]
    assert [game.self_sink for game in sheet.games] == [False, False, True]


def test_scores_that_a_spreadsheet_made_into_dates():
    sheet = read("Winner,Loser,Score // Ann,Bo,4-Jul // Ann,Bo,Jul-00 // Ann,Bo,21-15")
    assert results(sheet) == ["Ann>Bo 7-4", "Ann>Bo 7-0", "Ann>Bo 21-15"]
    assert any("turned it back: 2 games" in line for line in sheet.understood)
    with pytest.raises(BadRows, match=r"Row 2.*turned the score into the date"):
        read("Home,Away,Score // Ann,Bo,4-Jul // Ann,Bo,21-15")


@pytest.mark.parametrize(
    ("header", "score"),
    [
        ("Team 1,Team 2,Score (T2-T1)", "{sb}-{sa}"),
        ("Team 1,Team 2,Score (T1-T2)", "{sa}-{sb}"),
        ("Home,Away,Score: Away vs Home", "{sb}-{sa}"),
        ("Home,Away,Final score (home/away)", "{sa}-{sb}"),
        ("Team A,Team B,B–A score", "{sb}-{sa}"),
        ("Red,Blue,Score (Blue:Red)", "{sb}:{sa}"),
    ],
)
def test_a_one_cell_score_is_read_in_the_order_of_its_heading(header, score):
    assert results(read(sheet_of(header, "{a1} & {a2},{b1} & {b2}," + score))) == GAMES
