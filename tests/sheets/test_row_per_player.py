"""Sheets with several rows for a game, and sheets that one player keeps."""

import pytest

from bot.sheets.logic.sheet import BadRows, Unclear, UnclearColumns
from tests.sheets.support import read, results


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


def test_game_numbers_that_start_again_each_week():
    text = "Week,Game,Name,Won // 1,1,Ann,1 // 1,1,Bo,0 // 2,1,Cy,1 // 2,1,Dee,0"
    assert results(text) == "Ann>Bo, Cy>Dee"


def test_a_game_told_by_each_player_counts_once_beside_one_that_is_not():
    text = per_player("Player,Partner,Opp 1,Opp 2,Result", "{name},{partner},{rivals},{wl}")
    assert len(read(f"{text} // Ann,Dee,Bo,Cy,W").games) == 3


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
