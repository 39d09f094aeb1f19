"""Moments as people type them: "saturday 9pm", "20 minutes ago", "2026-06-13"."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo

from dateparser.date import DateDataParser

from bot.common.errors import Refusal
from bot.common.when import EARLIEST_YEAR, NOON, day_name

_LONGEST = 40
_EVENING = time(21)  # "last night" and "saturday" mean a night's games
_DAWN = time(6)
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)
_NAMES_A_DATE = re.compile(r"\d(?!\d* \w+ ago)")
_NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)[/.-](\d\d?)(?!\d)")
# Everyday wording that the library refuses or misreads, and the same in words that it knows.
_REWORDINGS = {
    r"\b(?:earlier|around|about) |\bthis (?:past )?(?=\w+day)": "",
    r"nights? ago": "days ago",
    r"half an hour": "30 minutes",
    r"(?<![\d.])(\d\d?)\.(?=\d\d ?[ap]m)|(?<=day )(\d\d?)\.(?=\d\d$)": r"\1\2:",
    r"(night (?:at )?(?:[4-9]|1[01])(?::\d\d)?)$": r"\1pm",
    r"(night (?:at )?(?:[1-3]|12)(?::\d\d)?)$": r"\1am",
    r"^tonight (?=.*\d)": "",  # the latest such time, which may be before midnight
}
# A number that the library would drop or take for a date: "yesterday at 9", "10 last night".
_UNCLEAR_TIME = re.compile(
    r"(?:\bat|day|night) \d\d?$|(?<![\d.])\d\d?\.\d\d(?![\d.])|^(?:at )?[\d:]+ \D*night$"
)


def parse_when(text: str, now: datetime, zone: tzinfo) -> datetime:
    """A moment that isn't after `now`, read on the clocks of `zone`."""
    words = " ".join(text.casefold().split())
    for everyday, known in _REWORDINGS.items():
        words = re.sub(everyday, known, words)
    if _UNCLEAR_TIME.search(words):
        raise Refusal(
            f"I can't be sure of the time in “{text[:_LONGEST]}”. Write it like yesterday 9:30pm."
        )
    clock = now.astimezone(zone).replace(tzinfo=None)
    read, has_time = _read(words, clock)
    if has_time and words.endswith(("ago", "now")) and read <= clock:
        return now - (clock - read)  # elapsed time, which a change of the clocks doesn't alter
    if read.tzinfo:
        read = read.astimezone(zone).replace(tzinfo=None)
    # The library takes today's weekday for last week's.
    today = read + _WEEK
    if re.search(rf"(?<!last )\b{clock:%a}".casefold(), words) and today <= clock:
        read = today if today.date() == clock.date() else read
    if has_time and " night" in words and read.time() < _DAWN and read + _DAY <= clock:
        read += _DAY  # the small hours of "saturday night" are on Sunday
    if read.date() > clock.date() or (read > clock and re.search("^in |from now$", words)):
        raise Refusal(f"“{text[:_LONGEST]}” is in the future. Give a day that has been.")
    if not has_time and _NAMES_A_DATE.search(words):
        read = datetime.combine(read, NOON)
    elif not has_time:
        read = clock if read.date() == clock.date() else datetime.combine(read, _EVENING)
    when = read.replace(tzinfo=zone, fold=clock.fold).astimezone(UTC)
    _check_one_reading(words, when, zone)
    return min(when, now)


def _read(words: str, clock: datetime) -> tuple[datetime, bool]:
    """The moment, and whether its time of day was given."""
    parser = DateDataParser(
        ["en"],
        settings={
            "RELATIVE_BASE": clock,
            "TIMEZONE": "UTC",  # so that the host's zone shifts nothing
            "PREFER_DATES_FROM": "past",
            "RETURN_TIME_AS_PERIOD": True,
        },
    )
    try:
        found = parser.get_date_data(words) if len(words) <= _LONGEST else None
    except (ValueError, OverflowError):
        found = None
    vague = found is None or (found.period in ("month", "year") and "ago" not in words)
    if not found or vague or not found.date_obj or found.date_obj.year < EARLIEST_YEAR:
        raise Refusal(
            f"I can't read “{words[:_LONGEST]}” as a day. Try yesterday, saturday 9pm or "
            "2026-06-13."
        )
    return found.date_obj, found.period == "time" or (
        found.period == "part_of_day" and "night" not in words
    )


def _check_one_reading(words: str, when: datetime, zone: tzinfo) -> None:
    local = when.astimezone(zone)
    if _NUMERIC_DATE.search(words) and local.month != local.day <= 12:
        other = local.replace(month=local.day, day=local.month)
        raise Refusal(
            f"“{words}” could be {day_name(local, zone)} or {day_name(other, zone)}. Spell out the "
            f"month, or write it like {local:%Y-%m-%d}."
        )
