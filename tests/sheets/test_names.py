"""Who a cell names."""

import pytest

from bot.sheets.logic.sheet import BadRows, Unclear
from tests.sheets.support import read, results
from tests.sheets.test_import_export import bring_in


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


def test_a_mark_or_a_number_that_belongs_to_a_name_stays_with_it():
    assert (
        results("Home,Away,Score // 👑 Al,Bo,4-7 // Cy,👑 Al,7-2") == "Bo>👑 Al 7-4, Cy>👑 Al 7-2"
    )
    assert results("Winner,Loser // Red 1,Red 2 // Owls,Red 1") == "Red 1>Red 2, Owls>Red 1"


def test_a_total_is_no_player_but_a_name_may_begin_like_one():
    sheet = read("Winner,Loser // Total Recall,Bo // Bo,Total Recall // Total games,two")
    assert (len(sheet.games), sheet.skipped) == (2, ["Row 4: not a game."])


def test_one_against_two_is_pointed_out():
    sheet = read("a1,a2,b1,b2,score // Ann,Bo,Cy,Dee,7-4 // Ann,,Cy,Dee,7-4")
    assert "One player is against two: 1 game, in row 3." in sheet.understood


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


@pytest.mark.parametrize(
    "sides", ["Winner;Loser", "Winner name;Loser name", "Sieger;Verlierer", "Player 1;Player 2"]
)
@pytest.mark.parametrize(
    "rest",
    [
        "Ann & Cy;Bo & Dee;7-1",
        "Ann;Bo;7-1 // Cy;Dee;7-2",
        "Ann, Cy;Dee, Bo;7-1",
        "Bo, Ann;Dee, Cy;7-1",
    ],
)
def test_the_rest_of_the_sheet_shows_that_a_comma_joins_partners(sides, rest):
    sheet = read(f"{sides};Score // Ann, Bo;Cy, Dee;7-4 // {rest}")
    assert sheet.games[0].teams == (("Ann", "Bo"), ("Cy", "Dee"))


def test_partners_may_share_a_cell_beside_an_empty_one():
    text = "W1;W2;L1;L2 // Ann;Bo;Cy;Dee // Ann, Cy;;Bo;Dee"
    assert results(text) == "Ann+Bo>Cy+Dee, Ann+Cy>Bo+Dee"


@pytest.mark.parametrize(
    "rows",
    [
        "Ann, Bo;Cy, Dee",
        "Ann, Bo;Cy, Dee // Eve, Gus;Ann, Bo // Cy, Dee;Eve, Gus",
        "Tank, Moose;Boomer, Ace",
        "Ann, Bo;Cy",
    ],
)
def test_a_comma_that_nothing_settles_is_asked_about_under_a_singular_heading(rows):
    with pytest.raises(Unclear, match="one name or two players"):
        read(f"Winner;Loser // {rows}")


@pytest.mark.parametrize(
    ("known", "games"),
    [
        (["lee", "ann", "kim", "cy"], "Lee+Ann>Kim+Cy"),
        (["lee, ann", "kim, cy"], "Lee, Ann>Kim, Cy"),
        (["ann lee", "cy kim"], "Lee, Ann>Kim, Cy"),
        (["lee, ann", "kim", "cy"], "Lee, Ann>Kim+Cy"),
    ],
)
def test_the_known_players_settle_a_comma(known, games):
    assert results("Winner;Loser // Lee, Ann;Kim, Cy", players=frozenset(known)) == games


async def test_an_import_goes_by_the_servers_players(party):
    await party.log("Gus, Ida", "Hal, Jo")
    await bring_in(party, b'Winner,Loser\n"Gus, Hal","Ida, Jo"\n')
    assert [player["name"] for player in (await party.games())[-1]["teams"][0]] == ["Gus", "Hal"]


def test_a_row_per_player_with_surnames_first():
    text = "Game;Player;Won // 1;Ortiz, Ann;1 // 1;Park, Bo;0 // 2;Park, Bo;1 // 2;Ortiz, Ann;0"
    assert results(text) == "Ortiz, Ann>Park, Bo, Park, Bo>Ortiz, Ann"
