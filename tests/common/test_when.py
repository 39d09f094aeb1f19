from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.common.errors import Refusal
from bot.common.typed_times import parse_when
from bot.common.when import find_zone

MONDAY = datetime(2026, 1, 5, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Yesterday", "2026-01-04"),
        ("last night", "2026-01-04"),
        ("3 days ago", "2026-01-02"),
        ("sat", "2026-01-03"),
        ("last monday", "2025-12-29"),
        ("2025-03-04", "2025-03-04"),
        ("13/06/2025", "2025-06-13"),
        ("6/13/25", "2025-06-13"),
        ("Dec 30", "2025-12-30"),
        ("jan 5", "2026-01-05"),
    ],
)
def test_days(text, day):
    assert parse_when(text, MONDAY, UTC).date().isoformat() == day


@pytest.mark.parametrize(
    "text",
    [
        "3/4/2025",
        "2026-01-06",
        "soon",
        "7",
        "0001-01-01",
        "9" * 99,
        "",
        "june",
        "tomorrow",
        "99999 years ago",
        "3.4",
        "yesterday at 9",
        "yesterday 9",
        "in 2 hours",
        "10 last night",
        "last night at 22",
        "20 minutes from now",
    ],
)
def test_what_is_unclear_or_impossible_is_refused(text):
    with pytest.raises(Refusal):
        parse_when(text, MONDAY, UTC)


CALIFORNIA = ZoneInfo("America/Los_Angeles")


@pytest.mark.parametrize(
    ("now", "text", "meant"),
    [
        ("2026-01-05 12:00", "saturday 9pm", "2026-01-03 21:00"),
        ("2026-01-05 12:00", "Saturday night", "2026-01-03 21:00"),
        ("2026-01-03 23:00", "saturday 9pm", "2026-01-03 21:00"),
        ("2026-01-03 20:00", "saturday 9pm", "2025-12-27 21:00"),
        ("2026-01-03 23:00", "saturday", "2026-01-03 23:00"),
        ("2026-01-03 23:00", "last saturday", "2025-12-27 21:00"),
        ("2026-01-03 23:00", "tonight", "2026-01-03 23:00"),
        ("2026-01-03 23:00", "9pm", "2026-01-03 21:00"),
        ("2026-01-04 01:00", "11:30pm", "2026-01-03 23:30"),
        ("2026-01-05 12:00", "yesterday 9pm", "2026-01-04 21:00"),
        ("2026-01-05 12:00", "this morning", "2026-01-05 09:00"),
        ("2026-01-05 12:00", "20 minutes ago", "2026-01-05 11:40"),
        ("2026-01-05 12:00", "2026-01-02", "2026-01-02 12:00"),
        ("2026-01-05 12:00", "2026-01-02 21:30", "2026-01-02 21:30"),
        ("2026-01-05 12:00", "2026-01-02T21:30Z", "2026-01-02 13:30"),
        ("2026-01-03 23:00", "9pm Saturday", "2026-01-03 21:00"),
        ("2026-01-03 23:00", "on saturday", "2026-01-03 23:00"),
        ("2026-01-03 23:00", "9pm last saturday", "2025-12-27 21:00"),
        ("2026-01-05 12:00", "last night", "2026-01-04 21:00"),
        ("2026-01-05 12:00", "last night 10pm", "2026-01-04 22:00"),
        ("2026-01-05 12:00", "13.06.2025", "2025-06-13 12:00"),
        ("2026-01-05 12:00", "2 nights ago", "2026-01-03 21:00"),
        ("2026-01-05 12:00", "saturday night at 10", "2026-01-03 22:00"),
        ("2026-01-05 12:00", "saturday night at 1", "2026-01-04 01:00"),
        ("2026-01-05 12:00", "last night at 10", "2026-01-04 22:00"),
        ("2026-01-05 12:00", "last night around 10:30", "2026-01-04 22:30"),
        ("2026-01-05 12:00", "last night 22:30", "2026-01-04 22:30"),
        ("2026-01-05 12:00", "last night 1am", "2026-01-05 01:00"),
        ("2026-01-04 01:00", "tonight at 9", "2026-01-03 21:00"),
        ("2026-01-03 23:00", "9.30pm", "2026-01-03 21:30"),
        ("2026-01-05 12:00", "yesterday 9.30pm", "2026-01-04 21:30"),
        ("2026-01-05 12:00", "yesterday 21.30", "2026-01-04 21:30"),
        ("2026-01-05 12:00", "about half an hour ago", "2026-01-05 11:30"),
        ("2026-01-05 12:00", "earlier today", "2026-01-05 12:00"),
        ("2026-01-05 12:00", "this saturday", "2026-01-03 21:00"),
        ("2026-01-05 12:00", "this past saturday", "2026-01-03 21:00"),
        # The clocks went forward at 02:00 on 8 March, and back on 1 November.
        ("2026-03-08 03:10", "20 minutes ago", "2026-03-08 01:50"),
        ("2026-03-09 00:30", "yesterday", "2026-03-08 21:00"),
        ("2026-11-01 23:30", "yesterday", "2026-10-31 21:00"),
    ],
)
def test_moments_are_read_on_the_servers_clocks(now, text, meant):
    at = datetime.fromisoformat(now).replace(tzinfo=CALIFORNIA).astimezone(UTC)
    assert f"{parse_when(text, at, CALIFORNIA).astimezone(CALIFORNIA):%Y-%m-%d %H:%M}" == meant


def test_sydneys_today_is_not_in_the_future():
    assert parse_when("2026-01-06", MONDAY, ZoneInfo("Australia/Sydney")) == MONDAY


@pytest.mark.parametrize("typed", ["America/Los_Angeles", "america/los angeles", "Los Angeles"])
def test_a_zone_as_people_type_it(typed):
    assert find_zone(typed) == CALIFORNIA


@pytest.mark.parametrize("typed", ["", "Mars/Olympus", "../etc/passwd", "localtime", "GMT+2"])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="isn't a time zone"):
        find_zone(typed)
