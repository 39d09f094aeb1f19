"""Every sample sheet, through the command line and through Discord."""

import json

import pytest

from bot.cli import main
from tests.harness import labels, refusal
from tests.sheets.test_import_export import SHEETS, upload

CLEAN = "Ann+Bo>Cy+Dee 7-4 | Bo+Dee>Ann+Cy 8-6 | Ann+Dee>Bo+Cy 7-0"
TWO = "Ann+Bo>Cy+Dee 7-4 | Bo+Dee>Ann+Cy 8-6"
EVENTS = "Ann>Bo 7-4 | Cy>Ann 7-2 | Bo>Dee 8-6 | Ann>Cy 7-1 | Dee>Bo 7-3 | Ann>Dee 9-7"
READ = {
    "clean.csv": CLEAN,
    "clean.xls": CLEAN,
    "score-between-teams.csv": CLEAN,
    "newest-first.csv": CLEAN,
    "extra-numbers.csv": CLEAN,
    "title-and-semicolons.csv": CLEAN,
    "header-on-row-2.xlsx": CLEAN,
    "no-header.csv": CLEAN,
    "singles.txt": "Ann>Bo 7-4 | Bo>Ann 8-6",
    "same-result-twice.csv": "Ann+Bo>Cy+Dee 7-4 | Ann+Bo>Cy+Dee 7-4",
    "event-columns-some-rows.csv": EVENTS,
    "event-columns-every-row.csv": EVENTS,
    "partner-on-next-line.csv": "Ann>Bo 7-4 | Bo>Ann 7-2 | Ann+Cy>Bo+Dee 7-3 | Bo+Cy>Ann+Dee 8-6"
    " | Ann>Bo 7-1",
    "dates-start-later.xlsx": "Ann>Bo | Ann>Cy | Bo>Cy | Cy>Ann | Bo>Ann | Cy>Bo",
    "date-partly-unknown.csv": "Ann>Bo 7-4 | Bo>Ann 7-2 | Ann>Bo 7-3 | Bo>Cy 8-6 | Ann>Cy 7-1",
    "sets-in-one-cell.csv": "Ann+Bo>Cy+Dee | Gus+Hal>Ida+Jo | Ann+Bo>Cy+Dee 7-3 | Ida+Jo>Kit+Lou"
    " | Gus+Hal>Kit+Lou | Ann+Bo>Cy+Dee 7-1",
    "sets-in-columns.csv": "Ann>Bo | Cy>Bo | Dee>Cy | Ann>Dee | Dee>Bo | Ann>Cy",
    "pairs-and-mirrored-sets.csv": "Ann-Bo>Cy-Dee | The Plinks>Ann-Bo | Ida-Jo>Gus-Hal"
    " | Cy-Dee>The Plinks | Ida-Jo>Kit-Lou",
    "w-and-l-prefixes.csv": "Ann+Bo>Cy+Dee 7-4 | Gus+Hal>Ida+Jo 7-2 | Cy+Dee>Gus+Hal 8-6"
    " | Ann+Bo>Ida+Jo 7-0 | Ida+Jo>Cy+Dee 7-3",
    "numbered-players.csv": "11+12>13+14 7-4 | 12+14>11+13 8-6 | 11+14>12+13 7-0"
    " | 12+15>11+13 7-2 | 11+15>13+14 7-3",
    "row-per-player-english.csv": TWO,
    "analysis-tab.xlsx": "Ann+Bo>Cy+Dee 7-4 | Gus+Hal>Ann+Cy 7-3 | Bo+Dee>Gus+Ann 7-5"
    " | Bo+Dee>Hal+Cy 8-6",
    "last-name-first.csv": "Lee, Ann>Ortiz, Bo 7-4 | Park, Cy>Lee, Ann 7-2"
    " | Ortiz, Bo>Park, Cy 8-6 | Lee, Ann>Park, Cy 7-1",
    "cyrillic-cp1251.csv": "Иван+Олег>Маша+Анна 7-4 | Олег+Анна>Иван+Маша 7-5"
    " | Анна+Иван>Олег+Маша 7-0",
    "sets-and-decider.csv": "Odo>Pia | Rafe>Quin | Quin>Odo | Rafe>Pia",
    "comma-scores.tsv": "O+P>Q+R 3-1 | P+R>O+Q 2-0 | O+R>P+Q 2-1",
    "number-in-header-corner.csv": "Ann+Bo>Cy+Dee 7-4 | Cy+Dee>Ann+Bo 7-5 | Bo+Dee>Ann+Cy 7-2"
    " | Ann+Dee>Bo+Cy 8-6",
}
SKIP = {"skip_bad_rows": True}
# What is said while nothing is stored, the options that answer it, and the games that they give.
ASKED = {
    "one-score.csv": (
        ["Only one side's score", "target option"],
        {"target": 7},
        "Ann+Bo>Cy+Dee 7-4 | Bo+Dee>Ann+Cy 7-5",
    ),
    "bad-rows.csv": (
        ['Row 3: "Ann" is on both', "Row 4: 6-6 is a tie", 'Row 5: "lots"', "the rest (1 game)"],
        SKIP,
        "Ann+Bo>Cy+Dee 7-4",
    ),
    "winner-misspelt.csv": (
        ["Row 2", 'perhaps "Annika T"', "Row 4", 'perhaps "Jørn"', "the rest (4 games)"],
        SKIP,
        "Cy>Bo | Cy>Jørn | Bo>Annika T | Bo>Cy",
    ),
    "player-called-unknown.csv": (['Row 3: "unknown"'], SKIP, "odo>pia 2-0 | odo>quin 2-1"),
    "three-a-side.csv": (
        [f"Row {row}: a side has more than two players" for row in (2, 3, 4)],
        SKIP,
        "Ann+Cy>Bo+Dee 7-3",
    ),
    "row-per-player.csv": (
        ["a row per player"],
        {"columns": "player, game, team, -, won, -, for, against"},
        TWO,
    ),
    "partner-and-two-rivals.csv": (
        ["keeper is in no column"],
        {"keeper": "Ann"},
        "Ann+Bo>Cy+Dee 7-4 | Gus+Hal>Ann+Bo 7-3 | Ann+Cy>Bo+Dee 8-6 | Ann+Dee>Gus+Cy 7-1"
        " | Hal+Dee>Ann+Bo 7-5",
    ),
    "totals-only.csv": (["no games", "one row per game"], None, ""),
    "pool-grid.csv": (["grid of players against players"], None, ""),
}


def summary(games):
    def line(game):
        sides = (game["winner"], 1 - game["winner"])
        teams = ">".join("+".join(p["name"] for p in game["teams"][side]) for side in sides)
        return teams + (
            " {}-{}".format(*(game["score"][s] for s in sides)) if game["score"] else ""
        )

    return " | ".join(map(line, games))


def test_every_sample_is_listed():
    assert {path.name for path in SHEETS.iterdir()} == READ.keys() | ASKED.keys()


@pytest.fixture
def beerdie(tmp_path, monkeypatch, capsys):
    """Gives the games on record after an import, and what it complained of."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BEERDIE_DATABASE", str(tmp_path / "beerdie.db"))

    def run(name, **options):
        flags = [
            f"--{key.replace('_', '-')}" + f"={v}" * (v is not True) for key, v in options.items()
        ]
        main(["import", str(SHEETS / name), "--guild", "1", "--new-database", *flags])
        complaint = capsys.readouterr().err
        main(["export"])
        return summary(json.loads(capsys.readouterr().out)["games"]), complaint

    return run


@pytest.mark.parametrize("name", READ)
def test_the_command_line_reads(beerdie, name):
    assert beerdie(name) == (READ[name], "")
    assert beerdie(name) == (READ[name], "")


@pytest.mark.parametrize("name", ASKED)
def test_the_command_line_asks(beerdie, name):
    phrases, options, games = ASKED[name]
    stored, complaint = beerdie(name)
    assert stored == ""
    assert [phrase for phrase in phrases if phrase not in complaint] == []
    assert beerdie(name, **options or SKIP)[0] == games


def test_the_command_line_gives_the_flag_for_each_answer(beerdie, tmp_path):
    path = tmp_path / "baltic.csv"
    path.write_bytes("Winner,Loser\nŠarūnas,Kęstas\n".encode("cp1257"))
    assert "--encoding cp1257: Šarūnas" in beerdie(path)[1]
    assert beerdie(path, encoding="cp1257") == ("Šarūnas>Kęstas", "")


def test_the_command_line_exports_a_row_per_player(beerdie, capsys):
    beerdie("singles.txt")
    assert main(["export", "--format", "players"]) == 1
    assert "--guild" in capsys.readouterr().err
    main(["export", "--format", "players", "--guild", "1"])
    rows = [line.split(",") for line in capsys.readouterr().out.splitlines()[1:]]
    assert [(row[0], row[2], row[4]) for row in rows] == [
        ("1", "Ann", "1"),
        ("1", "Bo", "0"),
        ("2", "Bo", "1"),
        ("2", "Ann", "0"),
    ]


@pytest.mark.parametrize("name", READ)
async def test_discord_reads(party, name):
    preview = await upload(party, name)
    assert await party.games() == []
    await party.tap(preview, "Import", party.boss)
    assert summary(await party.games()) == READ[name]
    assert "Nothing to import" in refusal(await upload(party, name))


@pytest.mark.parametrize("name", ASKED)
async def test_discord_asks(party, name):
    phrases, options, games = ASKED[name]
    question = await upload(party, name)
    assert "Import" not in labels(question)
    assert [phrase for phrase in phrases if phrase not in refusal(question)] == []
    if options:
        await party.tap(await upload(party, name, **options), "Import", party.boss)
    assert summary(await party.games()) == games


async def test_a_row_per_player_in_another_language_is_confirmed_by_its_first_games(party):
    screen = await upload(party, "row-per-player.csv")
    await party.tap(screen, "That's right", party.boss)
    await party.tap(screen, "Import", party.boss)
    assert summary(await party.games()) == TWO


async def test_the_keeper_says_so_with_a_tap(party):
    screen = await upload(party, "partner-and-two-rivals.csv")
    await party.tap(screen, "They're my games", party.boss)
    await party.tap(screen, "Import", party.boss)
    assert summary(await party.games()).startswith(f"{party.boss.name}+Bo>Cy+Dee 7-4")
