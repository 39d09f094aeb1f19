import io
import json
from pathlib import Path

import pytest

from bot.cli import main
from tests.ops.support import sheet as long_sheet

SHEETS = Path(__file__).parent / "cases" / "imports"


@pytest.fixture
def beerdie(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BEERDIE_DATABASE", str(tmp_path / "data" / "beerdie.db"))

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def test_ruling_answers_each_line_even_after_a_bad_one(beerdie):
    _, out, _ = beerdie("ruling", "--json", stdin=f"3.1\n\n{'x' * 6000}\nwhat is a pluto\n")
    answers = [json.loads(line) for line in out.splitlines()]
    assert answers[:3] == [
        {"verdict": "answer", "ids": ["commission/3.1"], "play": "plink", "points": 0},
        *[{"verdict": "silent", "ids": [], "play": None, "points": None}] * 2,
    ]
    assert len(answers) == 4
    assert "3 points" in beerdie("ruling", "--rulebook", "backyard", "how much is a sink worth")[1]


def test_import_then_export_by_server(beerdie):
    assert "Would import 3" in beerdie("import", SHEETS / "clean.csv", "--guild", 1, "--dry-run")[1]
    for guild, sheet in [(1, "clean.csv"), (1, "clean.csv"), (2, "singles.txt")]:
        assert beerdie("import", SHEETS / sheet, "--guild", guild)[0] == 0
    assert len(json.loads(beerdie("export")[1])["games"]) == 5
    games = json.loads(beerdie("export", "--guild", 1)[1])["games"]
    assert [(game["score"], game["winner"]) for game in games] == [
        ([7, 4], 0),
        ([6, 8], 1),
        ([7, 0], 0),
    ]


def test_a_bad_sheet_stores_nothing_and_says_how_to_go_on(beerdie):
    code, _, err = beerdie("import", SHEETS / "bad-rows.csv", "--guild", 1)
    assert code == 1
    assert "skip" in err
    assert (
        "Imported 1 game."
        in beerdie("import", SHEETS / "bad-rows.csv", "--guild", 1, "--skip-bad-rows")[1]
    )
    assert beerdie("import", "absent.csv", "--guild", 1)[::2] == (
        1,
        "absent.csv: No such file or directory\n",
    )


def test_a_long_import_shows_progress(beerdie, tmp_path):
    (tmp_path / "long.csv").write_bytes(long_sheet(4100)[1])
    _, out, err = beerdie("import", "long.csv", "--guild", 1)
    assert "Stored 4,000" in err
    assert "Imported 4,100" in out


def test_export_with_no_database_says_so(beerdie):
    code, out, err = beerdie("export")
    assert (code, out) == (1, "")
    assert "no database" in err
