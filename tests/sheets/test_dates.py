from datetime import UTC, date, datetime

import pytest

from bot.sheets.logic.dates import infer_years, read_stamp
from bot.sheets.logic.reader import read_sheet
from bot.sheets.logic.sheet import BadRows, Hints, Unclear


def read(*dates, header="Date", title="", **hints):
    """Game N, counted from 0 down the sheet, is lost with N points."""
    rows = [f"{written};Ann;Bo;21-{index}" for index, written in enumerate(dates)]
    text = "\n".join([title, f"{header};Winner;Loser;Score", *rows])
    return read_sheet(text.encode(), Hints(**hints))


def times(sheet):
    return [game.when for game in sheet.games]


def order(sheet):
    return [game.score[1] for game in sheet.games]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-06-13", "2026/6/13", "20260613", "46186", "6/13/26", "13.06.2026", "13-06-2026"),
        *("13 Jun 2026", "13-Jun-26", "June 13th, 2026", "Sat, 13 June 2026", "Sat 6/13/2026"),
        *("2026年6月13日", "Saturday the 13th of June, 2026", "２０２６-06-13", "20,260,613"),
    ],
)
def test_date_spellings(written):
    [game] = read(written).games
    assert (game.when, game.has_time) == (datetime(2026, 6, 13), False)


@pytest.mark.parametrize(
    ("written", "zone"),
    [
        ("2026-06-13T21:00", None),
        ("2026-06-13 21:00:00.250", None),
        ("6/13/2026 9:00:00 PM", None),
        ("June 13, 2026 at 9pm EDT", None),
        ("46186,875", None),
        ("2026-06-13T21:00:00Z", UTC),
        ("2026-06-13 17:00:00-04:00", UTC),
        ("Sat Jun 13 2026 23:00:00 GMT+0200 (Central European Summer Time)", UTC),
        ("1781384400", UTC),
    ],
)
def test_times_and_zones(written, zone):
    [game] = read(written).games
    assert (game.when, game.has_time) == (datetime(2026, 6, 13, 21, tzinfo=zone), True)


def test_ambiguous_dates_wait_for_the_option():
    with pytest.raises(Unclear, match=r"01/02/2026.*dates option"):
        read("01/02/2026", "03/03/2026")
    assert times(read("01/02/2026", dates="day-first")) == [datetime(2026, 2, 1)]
    assert times(read("01/02/2026", dates="month-first")) == [datetime(2026, 1, 2)]


def test_one_clear_date_settles_the_rest():
    sheet = read("01/02/2026", "13/02/2026")
    assert times(sheet) == [datetime(2026, 2, 1), datetime(2026, 2, 13)]
    assert any("day-first" in line and "13/02/2026" in line for line in sheet.understood)


def test_dates_in_both_orders():
    with pytest.raises(Unclear, match="day or the month"):
        read("13/02/2026", "02/14/2026")
    with pytest.raises(BadRows, match=r"Row 4.*not a day-first date"):
        read("13/02/2026", "02/14/2026", dates="day-first")


@pytest.mark.parametrize("written", ["2026-02-30", "last week", "6/13/206"])
def test_an_impossible_date_is_a_bad_row(written):
    with pytest.raises(BadRows, match=r"Row 5.*is not a date"):
        read("2026-01-01", "2026-01-02", written)


@pytest.mark.parametrize("written", ["2025-??-??", "??/04/25", "2025-04-xx", "June 2025", "2025"])
def test_a_date_with_no_day_is_no_date_and_keeps_its_place(written):
    sheet = read("2025-01-02", written, "2025-07-01")
    assert times(sheet) == [datetime(2025, 1, 2), None, datetime(2025, 7, 1)]


def test_a_date_only_on_each_nights_first_row():
    sheet = read("2026-06-13", "", "", "2026-06-20", "")
    assert [when.day for when in times(sheet)] == [13, 13, 13, 20, 20]


def test_dates_on_rows_of_their_own():
    sheet = read_sheet(b"Winner,Loser\n13 June 2026\nAnn,Bo\nBo,Cy\n20 June 2026,\nCy,Ann")
    assert ([when.day for when in times(sheet)], sheet.skipped) == ([13, 13, 20], [])


def test_a_time_column_that_passes_midnight():
    sheet = read("2026-06-13;23:40", ";00:15", ";00:50", header="Date;Time")
    assert [(when.day, when.hour) for when in times(sheet)] == [(13, 23), (14, 0), (14, 0)]
    assert order(sheet) == [0, 1, 2]


def test_newest_first_reverses_each_night_too():
    assert order(read("2026-06-20", "2026-06-20", "2026-06-13", "2026-06-13")) == [3, 2, 1, 0]


def test_a_late_entry_is_sorted_in():
    assert order(read("2026-06-13", "2026-06-13", "2026-06-20", "2026-06-14")) == [0, 1, 3, 2]


def test_the_date_played_beats_a_forms_timestamp():
    sheet = read("2026-07-01 10:00;2026-06-13", header="Timestamp;Date")
    assert times(sheet) == [datetime(2026, 6, 13)]


def test_a_missing_year_comes_from_the_title_and_is_announced():
    sheet = read("Nov 20", "12/30", "2-Jan", title="Winter 2024")
    assert times(sheet) == [datetime(2024, 11, 20), datetime(2024, 12, 30), datetime(2025, 1, 2)]
    assert any("2024 to 2025" in line for line in sheet.understood)


@pytest.mark.parametrize(
    ("written", "years"),
    [
        (["Jun 1", "Jun 9"], [2026, 2026]),
        (["Jun 1", "Aug 9"], [2025, 2025]),
        (["Jan 9", "Jan 2", "Dec 30"], [2026, 2026, 2025]),
        (["Jun 1", "Jul 1", "Aug 9", "May 2"], [2025, 2025, 2025, 2026]),
        (["Jun 1", "Jun 2 2020", "Jun 3"], [2020, 2020, 2020]),
    ],
)
def test_missing_years_put_no_game_in_the_future(written, years):
    assert infer_years([read_stamp(text) for text in written], None, date(2026, 7, 1)) == years


@pytest.mark.parametrize("header", ["Date", "Datum", "Päivä"])
@pytest.mark.parametrize(
    ("written", "month"),
    [
        *[("3. März 2024", 3), ("So., 3. Mrz. 24", 3), ("3 août 2024", 8), ("3 AOUT 2024", 8)],
        *[("mar. 3 déc. 2024", 12), ("3 de enero de 2024", 1), ("mar, 3 dic 2024", 12)],
        *[("terça-feira, 3 de setembro de 2024", 9), ("3 set 2024", 9), ("3-okt-24", 10)],
        *[("3 марта 2024 г.", 3), ("3 Ağustos 2024", 8), ("2024. március 3.", 3)],
        *[("3. maaliskuuta 2024", 3), ("3 Μαΐου 2024", 5), ("2024년 3월 3일", 3)],
        *[("So, 03.03.2024", 3), ("3 मार्च 2024", 3), ("Thurs 3 Sept 2024", 9)],
    ],
)
def test_months_in_other_languages(header, written, month):
    assert times(read(written, header=header)) == [datetime(2024, month, 3)]


@pytest.mark.parametrize("written", ["1er août 2024 à 20h30", "1. August 2024, 20:30 Uhr"])
def test_times_in_other_languages(written):
    assert times(read(written)) == [datetime(2024, 8, 1, 20, 30)]


def test_foreign_months_without_a_year():
    assert [when.month for when in times(read("3 mag", "3 giu", "3 set"))] == [5, 6, 9]


@pytest.mark.parametrize(("other", "month"), [("3 marca 2024", 11), ("3. ožujka 2024", 10)])
def test_the_other_dates_settle_a_name_that_two_months_share(other, month):
    assert [when.month for when in times(read(other, "3 listopada 2024"))] == [3, month]


def test_dates_that_cannot_be_read_are_never_imported_undated():
    with pytest.raises(Unclear, match='"3 Brumaire 2024" is not a date'):
        read("3 Brumaire 2024", "4 Brumaire 2024")


@pytest.mark.parametrize("text", ["Set 1", "1 set", "Out 2", "7 a 4", "A1 B2", "7-2 ret."])
def test_a_heading_or_a_score_is_no_foreign_date(text):
    assert read_stamp(text) is None
