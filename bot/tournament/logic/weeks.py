"""A league's calendar. Week 1 begins with the draw, and each later one on a morning."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

WEEK = timedelta(weeks=1)
_WEEK_BEGINS = time(9)


@dataclass(frozen=True)
class Calendar:
    days: tuple[date, ...]  # on which each week begins
    zone: tzinfo

    @classmethod
    def weekly(cls, drawn: datetime, weeks: int, zone: tzinfo) -> "Calendar":
        return cls(tuple(drawn.astimezone(zone).date() + n * WEEK for n in range(weeks)), zone)

    def day(self, week: int) -> date:
        return self.days[week - 1]

    def morning(self, day: date) -> datetime:
        return datetime.combine(day, _WEEK_BEGINS, self.zone)

    def week_at(self, now: datetime) -> int:
        """The last week goes on until its matches are played."""
        return 1 + sum(self.morning(day) <= now for day in self.days[1:])

    def next_start(self, now: datetime) -> datetime | None:
        return next((at for at in map(self.morning, self.days[1:]) if at > now), None)

    def moved(self, week: int, to: date, *, with_the_rest: bool) -> "Calendar":
        shift = to - self.day(week) if with_the_rest else timedelta()
        later = (day + shift for day in self.days[week:])
        return Calendar((*self.days[: week - 1], to, *later), self.zone)

    def may_move(self, week: int, to: date, now: datetime, *, with_the_rest: bool) -> bool:
        """Only a week that hasn't begun, to a morning that is to come, and never past another."""
        if not self.week_at(now) < week <= len(self.days) or self.morning(to) <= now:
            return False
        days = self.moved(week, to, with_the_rest=with_the_rest).days
        return list(days) == sorted(set(days))


def day_text(day: date) -> str:
    return f"{day:%a %b} {day.day}"
