"""A night: a run of games with no six-hour gap, and what was worth telling about it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.game.state import Score
from bot.league.league import League
from bot.league.results import Result
from bot.league.standings import Record
from bot.night.queue import NIGHT_GAP

# A night that began before this hour belongs to the evening before.
_SMALL_HOURS = timedelta(hours=5)
_UPSET_ODDS = 0.48


@dataclass(frozen=True)
class Recap:
    games: Sequence[Result]
    standings: list[tuple[int, Record, int]]  # player, record, rating change
    upset: tuple[Result, float] | None
    comeback: tuple[Result, Score] | None
    sinks: list[tuple[int, int]]  # player and count, most first
    fives: list[tuple[int, int]]


def nights(results: Sequence[Result]) -> Iterator[list[Result]]:
    """Newest night first, each with its games in order."""
    night: list[Result] = []
    for result in reversed(results):
        if not result.dated:
            continue
        if night and night[-1].ended - result.ended >= NIGHT_GAP:
            yield night[::-1]
            night = []
        night.append(result)
    if night:
        yield night[::-1]


def evening_of(night: Sequence[Result]) -> date:
    return (night[0].ended.astimezone() - _SMALL_HOURS).date()


def night_on(results: Sequence[Result], when: datetime) -> list[Result] | None:
    """The night of that date, or failing that the one that ran into it."""
    day = when.astimezone().date()
    spilled = None
    for night in nights(results):
        if evening_of(night) == day:
            return night
        if night[-1].ended.astimezone().date() < day:
            break
        if evening_of(night) < day:
            spilled = night
    return spilled


def recap(
    league: League,
    night: Sequence[Result],
    deficits: Mapping[int, Score],
    sinks: Counter[int],
    fives: Counter[int],
) -> Recap:
    """`deficits` has, by game, the score when its winners were furthest behind."""
    records, change = defaultdict[int, Record](Record), Counter[int]()
    chances = []
    for result in night:
        for player, (before, after) in league.rating_changes(result).items():
            records[player].count(player in result.winners)
            change[player] += after - before
        odds = league.rated[result.game_id].odds
        if result.source != "forfeited":
            chances.append((result, 1 - odds if result.winner else odds))
    order = sorted(records, key=lambda p: (-records[p].wins, records[p].losses, -change[p]))
    comebacks = [(r, deficits[r.game_id]) for r in night if r.game_id in deficits]
    return Recap(
        night,
        [(player, records[player], change[player]) for player in order],
        min((c for c in chances if c[1] < _UPSET_ODDS), key=lambda c: c[1], default=None),
        max(comebacks, key=lambda c: (c[1][1] - c[1][0], c[1][1]), default=None),
        sinks.most_common(),
        fives.most_common(),
    )
