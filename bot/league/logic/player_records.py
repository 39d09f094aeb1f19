"""How a player or a pair has done, and how two have done against each other."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, tzinfo

from bot.game.result import Result
from bot.league.logic.replay import League
from bot.league.logic.running_totals import PlayerTotals, Side, WinLoss

FORM_GAMES = 8
RIVALRY_GAMES = 3  # fewer make nobody a best partner or a nemesis

Rivalry = tuple[Side, WinLoss]


@dataclass(frozen=True)
class Profile:
    side: Side
    line: PlayerTotals  # a pair has no rating
    form: list[bool]
    partner: Rivalry | None
    nemesis: Rivalry | None


@dataclass(frozen=True)
class HeadToHead:
    against: WinLoss  # the first side's
    together: WinLoss
    meetings: list[Result]


def profile(league: League, side: Side) -> Profile | None:
    partners, opponents = defaultdict[Side, WinLoss](WinLoss), defaultdict[Side, WinLoss](WinLoss)
    line, form = PlayerTotals(), []
    for _, won, ours, theirs in _games_of(league, side):
        line.count(won)
        form.append(won)
        for partner in set(ours) - set(side):
            partners[(partner,)].count(won)
        for rival in [(p,) for p in theirs] if len(side) == 1 else [tuple(sorted(theirs))]:
            opponents[rival].count(won)
    if not form:
        return None
    return Profile(
        side,
        league.all_time.lines[side[0]] if len(side) == 1 else line,
        form[-FORM_GAMES:],
        _most_telling(partners, wins=True),
        _most_telling(opponents, wins=False),
    )


def rating_history(league: League, player: int, zone: tzinfo) -> list[tuple[date | None, int]]:
    """The rating after each game, with its day if that is known."""
    return [
        (
            result.ended.astimezone(zone).date() if result.dated else None,
            league.rated[result.game_id].after[result.players.index(player)],
        )
        for result in league.counted(player)
    ]


def head_to_head(league: League, side: Side, other: Side) -> HeadToHead:
    against, together, meetings = WinLoss(), WinLoss(), []
    for result, won, ours, theirs in _games_of(league, side):
        if set(other) <= set(ours):
            together.count(won)
        elif set(other) <= set(theirs):
            against.count(won)
            meetings.append(result)
    return HeadToHead(against, together, meetings)


def _games_of(league: League, side: Side) -> Iterator[tuple[Result, bool, Side, Side]]:
    """Each game that they played together, whether they won it, their team and the other."""
    for result in league.counted(side[0]):
        if set(side) <= set(result.winners):
            yield result, True, result.winners, result.losers
        elif set(side) <= set(result.losers):
            yield result, False, result.losers, result.winners


def _most_telling(records: Mapping[Side, WinLoss], *, wins: bool) -> Rivalry | None:
    """Whose games most often went that way, if most of them did. Two wins and two losses are
    added to every record, so that a short run doesn't outrank a long one."""

    def share(other: Side) -> float:
        record = records[other]
        return ((record.wins if wins else record.losses) + 2) / (record.games + 4)

    candidates = [s for s in records if records[s].games >= RIVALRY_GAMES and share(s) > 0.5]
    best = max(candidates, key=share, default=None)
    return None if best is None else (best, records[best])
