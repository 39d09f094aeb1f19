"""Encodings, workbooks and limits."""

import io
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.common.errors import Refusal
from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import MAX_BYTES, MAX_ROWS, BadRows, Hints, Unclear
from bot.worker import in_upload_worker

HEADER = ["Winner", "Loser", "Score"]


def workbook(tabs, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def edited(part, old, new):
    """A workbook of one game, with a change to the XML of one part."""
    source = zipfile.ZipFile(io.BytesIO(workbook({"Games": [HEADER, ["Ann", "Bo", "7-4"]]})))
    parts = {name: source.read(name) for name in source.namelist()}
    parts.setdefault("xl/sharedStrings.xml", b"<sst></sst>")
    [name] = [name for name in parts if name.endswith(f"/{part}.xml")]
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "names", [("José", "Zoë"), ("Søren", "Muñoz"), ("O’Neil", "François"), ("Ann", "André")]
)
def test_accents_survive(encoding, names):
    data = f"Winner\tLoser\tScore\r\n{names[0]}\t{names[1]}\t7–4\r\n".encode(encoding)
    assert read_sheet(data).games[0].teams == ((names[0],), (names[1],))


@pytest.mark.parametrize(
    "name", ["李", "Иван", "Bo 🎲🍺", "Łukasz", "محمد", "$$$ ★★★ ñ", "xXÉéÉXx", "✅"]
)
def test_any_script_survives_in_utf8(name):
    for title in ("", "\ufeff★ Porch\n"):
        assert read_sheet(f"{title}W,L\n{name},Bo".encode()).games[0].teams[0] == (name,)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ("Łukasz", "Małgorzata", "Paweł", "Władysław")),
        ("cp1250", ("Jiří", "Tomáš", "Věra", "Zdeněk")),
        ("cp1251", ("Иван", "Олег", "Маша", "Анна")),
        ("cp1254", ("Barış", "Mehmet", "Özge", "Can")),
        ("cp1253", ("Γιώργος", "Μαρία", "Νίκος", "Ελένη")),
    ],
)
def test_windows_code_pages(encoding, names):
    data = f"a1;a2;b1;b2;score\r\n{';'.join(names)};7-4\r\n".encode(encoding)
    assert read_sheet(data).games[0].names == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("Iñaki", "Begoña", "Nuño", "Pablo")),
        ("cp1252", ("Hélène", "Benoît", "Anaïs", "Inès")),
        ("cp1257", ("Šarūnas", "Eglė", "Rūta", "Kęstas")),
    ],
)
def test_a_code_page_in_doubt_is_asked_about_by_its_spellings(encoding, names):
    data = f"a1;a2;b1;b2;score\r\n{';'.join(names)};7-4\r\n".encode(encoding)
    with pytest.raises(Unclear, match="sure of its letters") as asked:
        read_sheet(data)
    answers = asked.value.answers
    right = next(answers[label] for label in answers if set(label.split(", ")) <= set(names))
    assert read_sheet(data, Hints(encoding=right)).games[0].names == names


@pytest.mark.parametrize("row", [["Ann", "#REF!", "Cy", "Dee"], ["Ann", "#N/A", "Cy", "#N/A"]])
def test_an_error_in_a_players_cell_is_a_bad_row(row):
    rows = [["a1", "a2", "b1", "b2", "score"], ["Ann", None, "Cy", None, "7-4"], [*row, "7-1"]]
    with pytest.raises(BadRows, match=f'1 row.*\n.*ow 3: "{row[1]}" is not a name'):
        read_sheet(workbook({"Games": rows}))


def test_a_tab_that_only_resembles_games_is_asked_about():
    forecast = [["Team A", "Team B", "Score A", "Score B"], ["Ann", "Cy", 7, 5]]
    data = workbook({"Games": [HEADER, *[["Ann", "Bo", "7-4"]] * 2], "Forecast": forecast})
    with pytest.raises(Unclear, match='import in tab "Forecast" too') as asked:
        read_sheet(data)
    counts = {
        label: len(read_sheet(data, Hints(tabs=tabs)).games)
        for label, tabs in asked.value.answers.items()
    }
    assert counts == {"No": 2, "Yes": 3}
    with pytest.raises(Refusal, match='no tab "Gmaes"'):
        read_sheet(data, Hints(tabs=("Gmaes",)))


def test_a_dated_tab_that_retells_games_is_asked_about():
    games = [["Date", *HEADER], *[[f"2026-06-1{day}", "Ann", "Bo", "7-4"] for day in (3, 4)]]
    best = [["Date", "Winner", "Loser", "Margin"], ["2026-06-13", "Ann", "Bo", 3]]
    with pytest.raises(Unclear, match='import in tab "Best" too'):
        read_sheet(workbook({"Games": games, "Best": best}))


def test_naming_the_columns_of_a_row_per_player_passes_over_other_tabs():
    data = workbook({"Games": [["Ann", 1, "x"], ["Bo", 1, None]], "Notes": [["Bring", "ice"]]})
    [game] = read_sheet(data, Hints("player, game, won")).games
    assert game.teams[game.winner] == ("Ann",)


def test_a_tab_that_carries_on_without_headings_is_read():
    data = workbook({"A": [HEADER, ["Ann", "Bo", "7-4"]], "B": [["Cy", "Bo", "7-1"]] * 2})
    assert len(read_sheet(data).games) == 3


def test_an_ods_workbook():
    def cell(value):
        kind = "float" if isinstance(value, int) else "string"
        return (
            f'<table:table-cell office:value-type="{kind}" office:value="{value}">'
            f"<text:p>{value}</text:p></table:table-cell>"
        ).replace(f'"string" office:value="{value}"', '"string"')

    rows = [["Home", "Away", "Home score", "Away score"], ["Ann", "Bo", 4, 7]]
    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    data = zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Games">{table}</table:table>',
        }
    )
    [game] = read_sheet(data).games
    assert (game.teams, game.score, game.winner) == ((("Ann",), ("Bo",)), (4, 7), 1)


def test_a_tab_a_year_in_order_with_other_tabs_reported():
    sheet = read_sheet(
        workbook(
            {
                "Standings": [["Name", "Wins", "Losses"], ["Ann", 2, 1]],
                "2026": [HEADER, ["Ann", "Bo", "7-4"]],
                "2025": [["Home", "Away", "Home score", "Away score"], ["ann", "Cy", 5, 7.0]],
                "Old": [HEADER, ["Ed", "Bo", "7-4"]],
            },
            hidden=["Old"],
        )
    )
    assert [(game.row, game.teams[0], game.winner) for game in sheet.games] == [
        ("2025 row 2", ("Ann",), 1),
        ("2026 row 2", ("Ann",), 0),
    ]
    assert sheet.skipped == ['Tab "Standings": no games in it.', 'Tab "Old": it is hidden.']


def test_a_tab_that_repeats_the_others_counts_once():
    games = [[datetime(year, 6, 1, 21, 30), "Ann", "Bo", "7-4"] for year in (2025, 2026)]
    header = ["Date", *HEADER]
    sheet = read_sheet(
        workbook({"2026": [header, games[1]], "2025": [header, games[0]], "All": [header, *games]})
    )
    assert [game.when for game in sheet.games] == [game[0] for game in games]


def test_excel_dates_where_scores_were_typed():
    rows = [HEADER, ["Ann", "Bo", datetime(2026, 7, 4)], ["Ann", "Bo", datetime(2000, 11, 1)]]
    sheet = read_sheet(workbook({"Games": rows}))
    assert [(game.score, game.when) for game in sheet.games] == [((7, 4), None), ((11, 0), None)]


def test_an_unreadable_tab_is_not_dropped_unasked():
    data = workbook({"A": [HEADER, ["Ann", "Bo", "7-4"]], "B": [HEADER, ["Ann", "Bo", 4]]})
    with pytest.raises(Unclear, match=r'Tab "B": Only one side.*target option'):
        read_sheet(data)
    assert len(read_sheet(data, Hints(target=7)).games) == 2
    assert len(read_sheet(data, Hints(skip_bad_rows=True)).games) == 1


@pytest.mark.parametrize("claimed", [b"A1:A1", b"A1:XFD1048576"])
def test_misstated_dimensions_lose_nothing(claimed):
    assert len(read_sheet(edited("sheet1", b"A1:C2", claimed)).games) == 1


OVERSIZED = {
    "64 MB of nothing": (b" ", 2**26),
    "a far corner": (b'<row><c r="XFD1048576"><v>1</v></c></row>', 1),
    "a far row": (b'<row><c r="Z1048576"><v>1</v></c></row>', 1),
}


@pytest.mark.parametrize("excess", OVERSIZED)
async def test_an_oversized_workbook_is_refused(excess):
    filler, times = OVERSIZED[excess]
    data = edited("sheet1", b"</sheetData>", filler * times + b"</sheetData>")
    with pytest.raises(Refusal, match=r"Copy just the games|Save the sheet as"):
        await in_upload_worker(read_sheet, data)


@pytest.mark.parametrize(
    "data",
    [
        b"\xd0\xcf\x11\xe0" + bytes(600),
        b"PK\x03\x04ods",
        bytes(range(256)),
        zipped({"word/document.xml": "<document/>"}),
        edited("sheet1", b"</sheetData>", b"<"),
    ],
    ids=["damaged xls", "damaged zip", "binary", "a document", "damaged XML"],
)
def test_other_formats(data):
    with pytest.raises(Refusal, match="xlsx or as CSV"):
        read_sheet(data)


def test_limits():
    with pytest.raises(Refusal, match="5 MB"):
        read_sheet(b"x" * (MAX_BYTES + 1))
    full = b"Winner,Loser\n" + b"Ann,Bo\n" * MAX_ROWS
    assert len(read_sheet(full).games) == MAX_ROWS
    with pytest.raises(Refusal, match="50,000 rows"):
        read_sheet(full + b"Ann,Bo\n")


def test_an_unclosed_quote_swallows_no_games():
    with pytest.raises(Refusal, match="row 2 is never closed"):
        read_sheet(b'Winner,Loser,Notes\nAnn,Bo,"close one\nBo,Cy,\nCy,Ann,\n')


def test_many_long_bad_rows_make_a_short_message():
    rows = [HEADER, ["Ann", "Bo", "7-4"], *[["Ann", "x" * 900, "7-4"]] * 300]
    with pytest.raises(BadRows, match="293 more") as refusal:
        read_sheet(workbook({"t" * 31: rows, "Notes": []}))
    assert len(str(refusal.value)) < 1500


CELLS = st.sampled_from(
    [
        *("", "-", "Ann", "Bo", "Cy & Dee", "Ann vs Bo", "7", "4", "0", "1e99", "7-4", "W", "²"),
        *("Winner", "Loser", "Score", "Date", "Time", "a1", "b1", "Team 1", "Partner", "Self sink"),
        *("2026-06-13", "1/2", "Feb 30", "25:61", "9pm", "46186", "unknown", "x" * 300, "\u200b"),
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.lists(CELLS, max_size=7), max_size=6),
    st.sampled_from([None, "date, winners, losers, score", "a1, b1, winner, score_w"]),
    st.sampled_from([None, 7]),
)
def test_any_grid_gives_sound_games_or_a_short_refusal(rows, columns, target):
    data = "\n".join(",".join(row) for row in rows).encode()
    try:
        sheet = read_sheet(data, Hints(columns, "day-first", target, skip_bad_rows=True))
    except Refusal as refusal:
        assert len(str(refusal)) < 1500
        return
    assert sheet.games
    for game in sheet.games:
        assert all(1 <= len(team) <= 2 for team in game.teams)
        assert set(game.teams[0]).isdisjoint(game.teams[1])
        assert game.self_sink or not game.score or game.score[game.winner] > min(game.score)
