"""Dates and times as people write them, and the order of day and month across a sheet."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dateparser.data import language_order
from dateparser.languages.loader import default_loader

from bot.sheets.logic import cells
from bot.sheets.logic.sheet import DateOrder, Unclear, quoted

_YEARS = range(1970, 2100)
_SERIALS = range(25_569, 73_051)  # the same years, as a spreadsheet counts days
_SERIAL_ZERO = datetime(1899, 12, 30)
_LANGUAGES = language_order[:50]  # the most used first, from English on
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_FILLERS = "t o weds thur thurs 年 月 日 년 월 일"
_CLOCK = re.compile(
    r"(?:(?<![\d:./-])|(?<=\dT))(?P<hour>\d\d?)"
    r"(?:(?:[:h]|\.(?=\d\d\s*[ap]\.?m))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"|(?=\s*[ap]\.?m))\s*(?:(?P<half>[ap])\.?m\b\.?)?"
    r"\s*(?P<utc>z\b|utc|gmt)?\s*(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
    r"\s*(?:[ecmp][sd]?t\b|[bi]st\b|ces?t\b|\([a-z ]+\))?",
    re.IGNORECASE,
)
_NO_DAY = re.compile(
    r".*(\?\?|xx).*|([^\W\d]+\.? (de )?)?(19|20)\d\d([-/]\d\d?)?|unknown", re.IGNORECASE
)
_GROUPED = re.compile(r"^(\d\d)[,.\s](\d{3})[,.\s](\d{3})$")  # 20260613 shown as 20,260,613
_DAY_THEN_WORD = re.compile(r"\D*\d\d?\W*(?!set$)[^\W\d]", re.IGNORECASE)


class Stamp(NamedTuple):
    """A date as written. When `either_way`, its month and day may be each other."""

    year: int | None
    month: int
    day: int
    either_way: bool = False
    clock: time | None = None


def read_clock(text: str) -> time | None:
    found = len(text) <= cells.LONGEST_FIGURE and _CLOCK.fullmatch(cells.plain(text))
    return _clock(found) if found else None


def day_unknown(text: str) -> bool:
    """A date that says it isn't known, in whole or in part: "2025-??-??", "June 2025"."""
    return len(text) <= cells.LONGEST_FIGURE and _NO_DAY.fullmatch(text) is not None


def month_name(text: str) -> str:
    """The text of a Month column, in a form that can't be taken for the day."""
    return _MONTHS[int(text) - 1] if re.fullmatch(r"0?[1-9]|1[0-2]", text) else text


def language_of(texts: Iterable[str]) -> str:
    """Which knows most of their words. "Listopad" is November in Polish and October in Croatian."""
    words = set(_words(" ".join(text[: cells.LONGEST_FIGURE] for text in set(texts))))
    return max(_LANGUAGES, key=lambda code: len(words & set().union(*_vocabulary(code))))


def read_stamp(text: str, order: DateOrder | None = None, language: str = "en") -> Stamp | None:
    """A plain date can be in any language. A "Set 1" or an "Out 2" has to be in that one."""
    if len(text) > cells.LONGEST_FIGURE or day_unknown(text):
        return None
    text = _GROUPED.sub(r"\1\2\3", cells.plain(text))
    if (count := cells.number(text)) is not None and count >= _SERIALS.start:
        return _from_number(count)
    clock = None
    if found := _CLOCK.search(text):
        if (clock := _clock(found)) is None:
            return None
        text = f"{text[: found.start()]} {text[found.end() :]}"
    numbers, words = [int(digits) for digits in re.findall(r"\d+", text)], _words(text)
    if not numbers:
        return None
    plain = len(numbers) > 2 or year_in(text) or _DAY_THEN_WORD.match(text)
    for code in [language, *(_LANGUAGES if plain else ["en"])]:
        names, fillers = _vocabulary(code)
        months = [names[word] for word in words if word in names]
        known = all(word in names or word in fillers for word in words)
        if not (known and (months or len(numbers) > 2 or code in (language, "en"))):
            continue
        stamp = _arrange(numbers, months, clock)
        if not stamp and words and words[0] in fillers and words[0] in names:
            stamp = _arrange(numbers, months[1:], clock)  # "mar" is Tuesday too
        if stamp:
            break
    else:
        return None
    if stamp.year is not None and stamp.year < 100:
        stamp = stamp._replace(year=stamp.year + (2000 if stamp.year < 70 else 1900))
    if stamp.year is not None and stamp.year not in _YEARS:
        return None
    if stamp.either_way and order == "day-first":
        stamp = stamp._replace(month=stamp.day, day=stamp.month)
    low, high = sorted((stamp.month, stamp.day))
    return stamp if 1 <= low <= 12 and high <= 31 else None


def _words(text: str) -> list[str]:
    """Without accents, which people often leave out."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(
        r"[^\W\d_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M")
    )


@cache
def _vocabulary(language: str) -> tuple[dict[str, int], set[str]]:
    """Its months by name, and the other words that a date may have."""
    info = default_loader.get_locale(language).info
    names = ((name, number) for number, month in enumerate(_MONTHS, 1) for name in info[month])
    months = {max(_words(name), key=len): n for name, n in names if not re.search(r"\d", name)}
    kinds = [*_WEEKDAYS, "skip", *(["year"] if language != "en" else [])]
    return months, set(_words(" ".join([_FILLERS, *(" ".join(info[kind]) for kind in kinds)])))


def _arrange(numbers: list[int], months: list[int], clock: time | None) -> Stamp | None:
    match months, numbers:
        case [[], [year, month, day]] | [[month], [year, day]] if year > 31:
            return Stamp(year, month, day, False, clock)
        case [], [first, second, year]:
            return Stamp(year, first, second, True, clock)
        case [month], [day, year]:
            return Stamp(year, month, day, False, clock)
        case [], [first, second]:
            return Stamp(None, first, second, True, clock)
        case [month], [day]:
            return Stamp(None, month, day, False, clock)
    return None


def _clock(found: re.Match[str]) -> time | None:
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    offset = -offset if found["sign"] == "-" else offset
    try:
        zone = timezone(offset) if found["utc"] or found["sign"] else None
        return time(hour, int(found["minute"] or 0), int(found["second"] or 0), tzinfo=zone)
    except ValueError:
        return None


def _from_number(count: float) -> Stamp | None:
    """A spreadsheet's day count, 20260613, or Unix time in seconds or milliseconds."""
    if int(count) in _SERIALS:
        moment = _SERIAL_ZERO + timedelta(seconds=round(count * 86_400))
        clock = None if count.is_integer() else moment.time()
    elif count // 10_000 in _YEARS:
        digits = str(int(count))
        return read_stamp(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}")
    elif 1e9 <= count < 4e9 or 1e12 <= count < 4e12:
        moment = datetime.fromtimestamp(int(count if count < 1e12 else count / 1000), UTC)
        clock = moment.timetz()
    else:
        return None
    return Stamp(moment.year, moment.month, moment.day, False, clock)


def settle_order(texts: Iterable[str], told: DateOrder | None) -> tuple[DateOrder | None, str]:
    """Whether the sheet puts the day or the month first, and a line that says how we know."""
    proof: dict[DateOrder, str] = {}
    unclear = None
    for text in texts:
        stamp = read_stamp(text)
        if stamp is None or not stamp.either_way or stamp.month == stamp.day:
            continue
        if max(stamp.month, stamp.day) <= 12:
            unclear = unclear or text
        else:
            proof.setdefault("day-first" if stamp.month > 12 else "month-first", text)
    if not proof and not unclear:
        return None, ""
    if told:
        return told, f"Dates are {told}, as the dates option says."
    if len(proof) == 1:
        [(order, text)] = proof.items()
        return order, f"Dates are {order}, since {quoted(text)} can't be read the other way."
    if proof:
        cause = " but ".join(f"{quoted(text)} is {order}" for order, text in proof.items())
    else:
        cause = f"{quoted(unclear or '')} could be read either way"
    raise Unclear(
        f"I can't tell whether the day or the month comes first: {cause}. Set the dates option "
        "to day-first or month-first.",
        "dates",
        {"Day first": "day-first", "Month first": "month-first"},
    )


def infer_years(stamps: Sequence[Stamp], named_year: int | None, today: date) -> list[int]:
    """A year for each date: its own, else counted on from a neighbour across each New Year.

    Where no date has one, the oldest falls in `named_year`, or else the newest within the year
    up to `today`.
    """
    days = [stamp.month * 31 + stamp.day for stamp in stamps]
    steps = [later - earlier for earlier, later in pairwise(days)]
    direction = min((1, -1), key=lambda sign: sum(step * sign % (12 * 31) for step in steps))
    offsets = [0]
    for step in steps:
        wrapped = step * direction < -62  # less is a row out of place
        offsets.append(offsets[-1] + direction * wrapped)
    given = (s.year - offset for s, offset in zip(stamps, offsets, strict=True) if s.year)
    base = next(given, None)
    if base is None and named_year:
        base = named_year - min(offsets)
    elif base is None:
        offset, day = max(zip(offsets, days, strict=True))
        base = today.year - offset - (day > today.month * 31 + today.day + 1)
    years = []
    for stamp, offset in zip(stamps, offsets, strict=True):
        base = stamp.year - offset if stamp.year else base
        years.append(base + offset)
    return years


def year_in(text: str) -> int | None:
    found = re.search(r"(?<!\d)(?:19[7-9]\d|20\d\d)(?!\d)", text)
    return int(found[0]) if found else None
