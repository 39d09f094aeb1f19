"""One set of games under other headings, in other languages and orders: read right, or asked."""

import pytest

from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import BadRows, Hints, Unclear, UnclearColumns

GAMES = [
    ("Ann", "Bo", "Cy", "Dee", 7, 4),
    ("Ann", "Cy", "Bo", "Dee", 6, 8),
    ("Ann", "Dee", "Bo", "Cy", 7, 0),
    ("Ann", "Gus", "Cy", "Hal", 3, 7),
    ("Ann", "Bo", "Gus", "Dee", 7, 5),
]
PLAYED = [{frozenset((a, b)): x, frozenset((c, d)): y} for a, b, c, d, x, y in GAMES]


def sheet(header, row):
    rows = [row.format(**dict(zip("abcdxy", game, strict=True))) for game in GAMES]
    return "\n".join([header, *rows]).encode()


def by_player(header, row):
    rows = [
        row.format(game=n, player=player, team=team, own=own, other=other, lost=lost)
        for n, (a, b, c, d, x, y) in enumerate(GAMES, 1)
        for team, players, own, other in (("A", (a, b), x, y), ("B", (c, d), y, x))
        for lost in ["ja" if own < other else "nein"]
        for player in players
    ]
    return "\n".join([header, *rows]).encode()


def read(data, **hints):
    games = read_sheet(data, Hints(**hints)).games
    return [dict(zip(map(frozenset, game.teams), game.score, strict=True)) for game in games]


@pytest.mark.parametrize(
    "data",
    [
        sheet("Squadra 1;Squadra 2;Punti 1;Punti 2", "{a} e {b};{c} e {d};{x};{y}"),
        sheet("Thuis;Uit;Uitslag", "{a} en {b};{c} en {d};{x}-{y}"),
        sheet("Команда 1;Команда 2;Счёт", "{a} и {b};{c} и {d};{x}:{y}"),
        sheet("Heim;Gast;Punkte Gast;Punkte Heim", "{a}/{b};{c}/{d};{y};{x}"),
        sheet("赤1,赤2,青1,青2,青得点,赤得点", "{a},{b},{c},{d},{y},{x}"),
        by_player("Partie;Joueur;Équipe;Points", "{game};{player};{team};{own}"),
        by_player(
            "Game,Player,Team,Points allowed,Points scored", "{game},{player},{team},{other},{own}"
        ),
    ],
)
def test_it_is_read_right(data):
    assert read(data) == PLAYED


def test_yes_and_no_in_another_language_are_not_players():
    data = by_player("Spiel;Spieler;Team;Verloren", "{game};{player};{team};{lost}")
    winners = [set(game.teams[game.winner]) for game in read_sheet(data).games]
    assert winners == [max(game, key=game.get) for game in PLAYED]


@pytest.mark.parametrize(
    "data",
    [
        sheet("Mitspieler;Gegner 1;Gegner 2;Punkte;Gegenpunkte", "{b};{c};{d};{x};{y}"),
        sheet("Rival 1,Rival 2,Compañero,Resultado", "{c},{d},{b},{x}-{y}"),
        sheet("Pari;Vastustajat;Tulos", "{b};{c} & {d};{x}-{y}"),
        sheet("Opponents,Played with,Their score,Our score", "{c} & {d},{b},{y},{x}"),
        sheet("Teammate,Opp 1,Opp 2,Them,Us", "{b},{c},{d},{y},{x}"),
    ],
)
def test_one_players_own_sheet_asks_whose_it_is(data):
    with pytest.raises(Unclear, match="Whose games"):
        read(data)
    assert read(data, keeper="Ann") == PLAYED


@pytest.mark.parametrize(
    ("data", "doubt"),
    [
        (sheet("Przegrani;Zwycięzcy;Wynik", "{a} & {b};{c} & {d};9:{y}"), "whose score"),
        (
            sheet(
                "Hyökkääjä 1;Hyökkääjä 2;Puolustaja 1;Puolustaja 2;Maalit 1;Maalit 2",
                "{a};{c};{b};{d};{x};{y}",
            ),
            "who plays with whom",
        ),
    ],
)
def test_unknown_headings_that_could_change_a_result_are_asked_about(data, doubt):
    with pytest.raises(UnclearColumns, match=doubt):
        read(data)


@pytest.mark.parametrize("error", ["#BEZUG!", "#NV", "#¡REF!", "#ССЫЛКА!", "#N/D"])
def test_a_spreadsheets_error_in_any_language_is_no_name(error):
    with pytest.raises(BadRows, match="is not a name"):
        read(sheet("a1;a2;b1;b2;score", "{a};{b};{c};{d};{x}-{y}").replace(b"Hal", error.encode()))


def test_a_number_beside_one_name_is_part_of_it():
    games = read_sheet(b"Winner,Loser\nMike 2,Bo\nMike 2,Cy\nMike,Bo").games
    assert [game.teams[0] for game in games] == [("Mike 2",), ("Mike 2",), ("Mike",)]
