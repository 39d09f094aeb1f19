"""One player's story, and two players' against each other."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, tzinfo

from bot.game.result import Result
from bot.game.tally import Tally
from bot.league.logic.leaderboards import scoring_rate
from bot.league.logic.league import League
from bot.league.logic.standings import Line, WinLoss

FORM_GAMES = 8
RIVALRY_GAMES = 3  # fewer make nobody a best partner or a nemesis


@dataclass(frozen=True)
class Profile:
    player: int
    line: Line
    form: list[bool]
    partner: tuple[int, WinLoss] | None
    nemesis: tuple[int, WinLoss] | None
    tally: Tally
    scoring_rate: float | None
    ratings: list[tuple[date | None, int]]  # after each game


@dataclass(frozen=True)
class HeadToHead:
    against: WinLoss  # the first player's
    together: WinLoss
    meetings: list[Result]
    odds: float


def profile(league: League, player: int, zone: tzinfo) -> Profile | None:
    games = _counted_games(league, player)
    if not games:
        return None
    partners, opponents = defaultdict[int, WinLoss](WinLoss), defaultdict[int, WinLoss](WinLoss)
    ratings = []
    for result in games:
        won = player in result.winners
        ours, theirs = (result.winners, result.losers) if won else (result.losers, result.winners)
        for other in ours:
            if other != player:
                partners[other].count(won)
        for other in theirs:
            opponents[other].count(won)
        rating = league.rated[result.game_id].after[result.players.index(player)]
        ratings.append((result.ended.astimezone(zone).date() if result.dated else None, rating))
    return Profile(
        player,
        league.all_time.lines[player],
        [player in result.winners for result in games[-FORM_GAMES:]],
        _most_telling(partners, wins=True),
        _most_telling(opponents, wins=False),
        league.all_time.tallies.get(player, Tally()),
        scoring_rate(league.all_time, player),
        ratings,
    )


def _counted_games(league: League, player: int) -> list[Result]:
    return [result for result in league.games_of.get(player, ()) if result.counts]


def _most_telling(records: Mapping[int, WinLoss], *, wins: bool) -> tuple[int, WinLoss] | None:
    """Whose games most often went that way, if most of them did. Two wins and two losses are
    added to every record, so that a short run doesn't outrank a long one."""

    def share(other: int) -> float:
        record = records[other]
        return ((record.wins if wins else record.losses) + 2) / (record.games + 4)

    candidates = [p for p in records if records[p].games >= RIVALRY_GAMES and share(p) > 0.5]
    best = max(candidates, key=share, default=None)
    return None if best is None else (best, records[best])


def head_to_head(league: League, player: int, other: int) -> HeadToHead:
    against, together, meetings = WinLoss(), WinLoss(), []
    for result in _counted_games(league, player):
        if other in result.players:
            won = player in result.winners
            if won == (other in result.winners):
                together.count(won)
            else:
                against.count(won)
                meetings.append(result)
    return HeadToHead(against, together, meetings, league.odds(((player,), (other,))))
