"""A night: the games of one date, into the small hours, and what was worth telling about them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from typing import NamedTuple

from bot.common.when import NIGHT_GAP
from bot.game.result import Result
from bot.game.state import Score
from bot.league.logic.league import League
from bot.league.logic.standings import WinLoss

# A run of games that began before this hour belongs to the evening before.
_SMALL_HOURS = timedelta(hours=5)
_UPSET_ODDS = 0.48


class Night(NamedTuple):
    day: date
    games: Sequence[Result]


class PlayersNight(NamedTuple):
    player: int
    record: WinLoss
    rating_change: int

    @property
    def merit(self) -> tuple[int, int]:
        """Wins over losses, so 3-0 is ahead of 4-4, and then the fewer losses."""
        return self.record.wins - self.record.losses, -self.record.losses


class Champions(NamedTuple):
    tournament: str
    players: Sequence[int]


@dataclass(frozen=True)
class Recap:
    night: Night
    champions: Sequence[Champions]  # of the tournaments that ended that night, latest first
    players: list[PlayersNight]  # best first
    upset: tuple[Result, float] | None
    comeback: tuple[Result, Score] | None
    sinks: Counter[int]
    fives: Counter[int]

    @property
    def best(self) -> list[PlayersNight]:
        """Those who share the best record, if it is a winning one."""
        winning = [line for line in self.players if line.record.wins > line.record.losses]
        return [line for line in winning if line.merit == winning[0].merit]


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


def recap(
    league: League,
    night: Night,
    deficits: Mapping[int, Score],
    sinks: Counter[int],
    fives: Counter[int],
    champions: Sequence[Champions] = (),
) -> Recap:
    """`deficits` has, by game, the score when its winners were furthest behind."""
    records, change = defaultdict[int, WinLoss](WinLoss), Counter[int]()
    chances = []
    for result in night.games:
        if result.source == "forfeited":
            continue
        rated = league.rated[result.game_id]
        for player, before, after in zip(result.players, rated.before, rated.after, strict=True):
            records[player].count(player in result.winners)
            change[player] += after - before
        chances.append((result, 1 - rated.odds if result.winner else rated.odds))
    players = [PlayersNight(player, records[player], change[player]) for player in records]
    comebacks = [(r, deficits[r.game_id]) for r in night.games if r.game_id in deficits]
    return Recap(
        night,
        champions,
        sorted(players, key=lambda line: (line.merit, line.rating_change), reverse=True),
        min((c for c in chances if c[1] < _UPSET_ODDS), key=lambda c: c[1], default=None),
        max(comebacks, key=lambda c: (c[1][1] - c[1][0], c[1][1]), default=None),
        sinks,
        fives,
    )
