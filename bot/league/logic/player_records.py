"""How a player or a pair has done, and how two have done against each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, tzinfo
from typing import NamedTuple

from bot.common.wording import counted
from bot.game.result import Result
from bot.game.state import Teams
from bot.game.tally import Tally
from bot.league.logic.ranking import RANKINGS, Ranked
from bot.league.logic.replay import League
from bot.league.logic.running_totals import PlayerTotals, Side, WinLoss

FORM_GAMES = 8
RIVALRY_GAMES = 3  # fewer make nobody a best partner or a nemesis

Rivalry = tuple[Side, WinLoss]


class Profile(NamedTuple):
    """A pair has no ratings or tally."""

    side: Side
    line: PlayerTotals
    place: str
    form: list[bool]
    partner: Rivalry | None
    nemesis: Rivalry | None
    seasons_won: list[str]
    ratings: list[tuple[date | None, int]]  # after each game, with its day if that is known
    tally: Tally | None


class HeadToHead(NamedTuple):
    sides: Teams
    against: WinLoss  # the first side's
    together: WinLoss
    meetings: list[Result]


def profile(league: League, side: Side, zone: tzinfo) -> Profile | None:
    games, (player, *partner) = league.counted(side[0]), side
    line, form, ratings, opponents = PlayerTotals(), [], [], defaultdict[Side, WinLoss](WinLoss)
    for result, won, _, theirs in _games_of(games, side):
        line.count(won)
        form.append(won)
        for rival in [tuple(sorted(theirs))] if partner else [(p,) for p in theirs]:
            opponents[rival].count(won)
        day = result.ended.astimezone(zone).date() if result.dated else None
        ratings.append((day, league.rated[result.game_id].ratings[player]))
    if not form:
        return None
    return Profile(
        side,
        line if partner else league.all_time.lines[player],
        _place(league, side),
        form[-FORM_GAMES:],
        _most_telling(partners(games, side), wins=True),
        _most_telling(opponents, wins=False),
        [season for season, champions in league.titles().items() if set(side) <= set(champions)],
        [] if partner else ratings,
        None if partner else league.all_time.tallies.get(player),
    )


def partners(games: Iterable[Result], side: Side) -> dict[Side, WinLoss]:
    records = defaultdict[Side, WinLoss](WinLoss)
    for _, won, ours, _ in _games_of(games, side):
        for partner in set(ours) - set(side):
            records[(partner,)].count(won)
    return records


def head_to_head(league: League, side: Side, other: Side) -> HeadToHead:
    against, together, meetings = WinLoss(), WinLoss(), []
    for result, won, ours, theirs in _games_of(league.counted(side[0]), side):
        if set(other) <= set(ours):
            together.count(won)
        elif set(other) <= set(theirs):
            against.count(won)
            meetings.append(result)
    return HeadToHead((side, other), against, together, meetings)


def _games_of(games: Iterable[Result], side: Side) -> Iterator[tuple[Result, bool, Side, Side]]:
    """Each game that they played together, whether they won it, their team and the other."""
    for result in games:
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


def _place(league: League, side: Side) -> str:
    """On the rating or the pairs board of the last season that they played in."""
    by, side = ("pairs" if side[1:] else "rating"), tuple(sorted(side))
    for season in reversed(league.seasons):
        if row := Ranked(by, season, {}).best_of({side}):
            where = " among pairs" if side[1:] else ""
            where += "" if season is league.all_time else f" in {season.period.name}"
            if row.place:
                is_own = not side[1:] and season is not league.all_time
                where += f", at {season.lines[side[0]]}" if is_own else ""  # as on the leaderboard
                return f"ranked {'joint ' * row.shared}#{row.place}{where}"
            played = sum(season.pairs[side]) if side[1:] else season.lines[side[0]].games
            needed = counted(RANKINGS[by].placing_games - played, "more game")
            return f"not ranked{where} until after {needed}"
    return "not ranked"
