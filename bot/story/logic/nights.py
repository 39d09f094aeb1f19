"""A night: the games of one date, into the small hours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from bot.common.when import NIGHT_GAP
from bot.game.result import Result
from bot.league.logic.replay import League
from bot.league.logic.running_totals import PlayerTotals, Standings, WinLoss

# A run of games that began before this hour belongs to the evening before.
_SMALL_HOURS = timedelta(hours=5)
_MORNING = time(10)


class Night(NamedTuple):
    day: date
    games: Sequence[Result]


def nights(results: Iterable[Result], zone: tzinfo) -> dict[date, list[Result]]:
    """Games by date, oldest first. A run of games stays whole, under the date when it began."""
    found = defaultdict[date, list[Result]](list)
    night: list[Result] = []
    for result in results:
        if result.dated:
            if not night or result.ended - night[-1].ended >= NIGHT_GAP:
                night = found[(result.ended.astimezone(zone) - _SMALL_HOURS).date()]
            night.append(result)
    return dict(found)


def night_on(by_date: Mapping[date, list[Result]], day: date, zone: tzinfo) -> Night | None:
    """The night of that date, or failing that the one that ran into it."""
    latest = max((began for began in by_date if began <= day), default=None)
    if latest is None or by_date[latest][-1].ended.astimezone(zone).date() < day:
        return None
    return Night(latest, by_date[latest])


def morning_after(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day + timedelta(days=1), _MORNING, zone)


def next_morning(now: datetime, zone: tzinfo) -> datetime:
    local = now.astimezone(zone)
    return morning_after(local.date() - timedelta(days=local.time() < _MORNING), zone)


def night_table(league: League, games: Iterable[Result]) -> dict[int, PlayerTotals]:
    """Best first."""
    night = Standings(league.all_time.period, frozenset())
    for result in games:
        night.add(league.rated[result.game_id])
    lines = night.lines.items()
    return dict(sorted(lines, key=lambda row: (merit(row[1]), row[1].climb), reverse=True))


def merit(record: WinLoss) -> tuple[int, int]:
    """Wins over losses, so 3-0 is ahead of 4-4, and then the fewer losses."""
    return record.wins - record.losses, -record.losses
