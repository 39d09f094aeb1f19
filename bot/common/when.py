"""Days and time zones."""

from datetime import datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.common.errors import Refusal
from bot.common.names import name_key

EARLIEST_YEAR = 1971
# A bare date stands for noon, which is that same date nearly everywhere.
NOON = time(12)
COMMON_ZONES = (
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Phoenix",
    "America/Los_Angeles",
    "America/Anchorage",
    "Pacific/Honolulu",
    "America/Halifax",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Athens",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Perth",
    "Australia/Sydney",
    "Pacific/Auckland",
)

NIGHT_GAP = timedelta(hours=6)  # a break this long ends a night


def day_name(when: datetime, zone: tzinfo) -> str:
    local = when.astimezone(zone)
    return f"{local.day} {local:%b %Y}"


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def find_zone(text: str) -> ZoneInfo:
    """By its IANA name in any letter case, or by its city alone."""
    typed = name_key(text).replace(" ", "_")
    found = [name for name in zone_names() if name.casefold() == typed]
    if not found and not typed.startswith("gmt"):  # Etc/GMT+2 is two hours behind, not ahead
        found = [name for name in zone_names() if name.casefold().endswith(f"/{typed}")]
    if not found:
        raise Refusal(
            f"“{text[:40]}” isn't a time zone. Pick the nearest city from the list, like "
            "America/New_York."
        )
    return ZoneInfo(found[0])
