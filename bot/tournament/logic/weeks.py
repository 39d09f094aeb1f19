"""A league's calendar. Week 1 begins with the draw, and each later one on that weekday morning."""

from datetime import datetime, time, timedelta, tzinfo

WEEK_BEGINS = time(9)


def week_start(drawn: datetime, week: int, zone: tzinfo) -> datetime:
    if week == 1:
        return drawn
    day = drawn.astimezone(zone).date() + timedelta(weeks=week - 1)
    return datetime.combine(day, WEEK_BEGINS, zone)


def week_at(drawn: datetime, weeks: int, now: datetime, zone: tzinfo) -> int:
    """The last week goes on until its matches are played."""
    return 1 + sum(week_start(drawn, week, zone) <= now for week in range(2, weeks + 1))
