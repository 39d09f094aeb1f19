"""Counting a game for a match, when it was started or logged like any other."""

from datetime import timedelta
from typing import NamedTuple

from bot.core.changes import GameChanged
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.state import Score
from bot.storage import games, results
from bot.storage.tournament import tournaments
from bot.tournament.event import Event, both_seeds
from bot.tournament.logic.matches import Match

# A game that is logged with a bare date stands at noon, which may be before that evening's draw.
_SAME_DAY = timedelta(hours=12)
_FORGOTTEN_AFTER = timedelta(days=7)


class Offer(NamedTuple):
    event: Event
    match: Match
    result: Result


async def result_of(work: Work, game_id: int) -> Result | None:
    """None unless the game has a result that stands, and belongs to no tournament."""
    game = await games.get(work.tx, work.guild_id, game_id)
    if game is None or game.status != "finished" or await tournaments.is_match(work.tx, game_id):
        return None
    return (await results.versions_of(work.tx, game_id))[-1].result


def offer(event: Event, result: Result) -> Offer | None:
    """For the first open match between its teams."""
    fitting = (match for match in event.bracket.ready if fits(event, match, result))
    return next((Offer(event, match, result) for match in fitting), None)


def fits(event: Event, match: Match, result: Result) -> bool:
    drawn_at = event.tournament.drawn_at
    if match.status != "ready" or match.live_game or not drawn_at:
        return False
    if set(_seeds(event, result)) != set(match.teams) or match.number in event.draw.disputed():
        return False
    return result.ended >= drawn_at - _SAME_DAY


async def with_result(
    work: Work, event: Event, match: Match, winner: int, score: Score | None
) -> Result | None:
    """A recent game that ended just so. Typing its result must not make it a second game."""
    drawn_at = event.tournament.drawn_at or work.request.at
    since = max(drawn_at, work.request.at - _FORGOTTEN_AFTER)
    between = event.draw.teams(both_seeds(match))[0]
    player_ids = work.roster.identities(between[0])
    for game_id in await tournaments.ordinary_games(work.tx, work.guild_id, player_ids, since):
        result = (await results.versions_of(work.tx, game_id))[-1].result
        points = result.score and (result.score[result.winner], result.score[1 - result.winner])
        same_end = points == score and _seeds(event, result)[result.winner] == winner
        if same_end and fits(event, match, result):
            return result
    return None


async def adopt(work: Work, event: Event, match: Match, result: Result) -> None:
    first, second = both_seeds(match)
    seeds = (first, second) if _seeds(event, result)[0] == first else (second, first)
    await tournaments.add_match(
        work.tx, event.tournament, match.number, seeds, result.game_id, adopted=True
    )
    work.changed(GameChanged(result.game_id))


def _seeds(event: Event, result: Result) -> list[int | None]:
    """Which team each side was, if it was exactly one."""
    roots, t = event.roster.roots, event.tournament
    seed_of = {frozenset(roots(t.entrants[seed].players)): seed for seed in t.still_in}
    return [seed_of.get(frozenset(roots(team))) for team in result.teams]
