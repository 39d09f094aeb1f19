"""Counting a game for a match, when it was started or logged like any other."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from bot.core.changes import GameChanged
from bot.core.play_words import result_text, winning_score
from bot.core.prompts import Option, Tone
from bot.core.same_game import SAME_DAY, is_it_that_game, side_of_winners
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.storage import games, results
from bot.storage.tournament import tournaments
from bot.tournament.logic.fixtures import Match
from bot.tournament.state import Event

# A game that is logged with a bare date stands at noon, which may be before that evening's draw.
_BEFORE_THE_DRAW = timedelta(hours=12)
_FORGOTTEN_AFTER = timedelta(days=7)
_YES_OR_NO = (Option("Yes", True), Option("No", False, Tone.PLAIN))


class Offer(NamedTuple):
    event: Event
    match: Match
    game_id: int


async def result_of(work: Work, game_id: int) -> Result | None:
    """None unless the game has a result that stands, and belongs to no tournament."""
    game = await games.get(work.tx, work.guild_id, game_id)
    if game is None or game.status != "finished" or await tournaments.match_of(work.tx, game_id):
        return None
    return (await results.versions_of(work.tx, game_id))[-1].result


async def offers(work: Work, events: Sequence[Event], game_id: int) -> list[Offer]:
    """Each event's first open match between the game's teams. A fix that leaves the teams as they
    were doesn't repeat the offer."""
    if not events or (result := await result_of(work, game_id)) is None:
        return []
    *earlier, latest = await results.versions_of(work.tx, game_id)
    before = [v.result for v in earlier[-1:] if not v.void and latest.change != "recorded"]
    found = []
    for event in events:
        match = next((match for match in event.bracket.ready if fits(event, match, result)), None)
        if match and not any(fits(event, match, old) for old in before):
            found.append(Offer(event, match, game_id))
    return found


def fits(event: Event, match: Match, result: Result) -> bool:
    drawn_at = event.tournament.drawn_at
    if match.status != "ready" or match.live_game or not drawn_at:
        return False
    sides, teams = (
        {frozenset(event.roster.roots(team)) for team in both}
        for both in (result.teams, event.players(match))
    )
    in_time = result.ended >= drawn_at - _BEFORE_THE_DRAW
    return sides == teams and in_time and match.number not in event.disputed()


async def played_days_ago(work: Work, event: Event, match: Match, typed: Result) -> Result | None:
    """Asks if a typed result is an ordinary game of earlier days. Core asks only about today's."""
    for result in (await _uncounted(work, event, match))[::-1]:
        score, question = winning_score(typed), _on_record(work, result)
        same_end = score in (None, winning_score(result)) or result.score is None
        same_winner = side_of_winners(work.roster, result, typed.teams) == typed.winner
        if same_end and same_winner and typed.ended - result.ended > SAME_DAY:
            return result if is_it_that_game(work, question) else None
    return None


async def adopt_into_series(
    work: Work, event: Event, match: Match, team: int, owed: dict[int, int]
) -> int:
    """Asks about each game that could be one of the wins that are `owed` to a series, and takes
    those off. Gives the last one's id."""
    game_id = 0
    for result in await _uncounted(work, event, match):
        winner = _seeds(event, match, result)[result.winner]
        ends_it_early = winner == team and owed[team] == 1 < sum(owed.values())
        question = f"{_on_record(work, result)} Was it part of this match?"
        if owed[winner] and not ends_it_early and work.request.choose(question, _YES_OR_NO):
            await adopt(work, event, match, result)
            owed[winner] -= 1
            game_id = result.game_id
    return game_id


async def adopt(work: Work, event: Event, match: Match, result: Result) -> None:
    seeds = _seeds(event, match, result)
    await tournaments.add_match(
        work.tx, event.tournament, match.number, seeds, result.game_id, adopted=True
    )
    work.changed(GameChanged(result.game_id))


async def _uncounted(work: Work, event: Event, match: Match) -> list[Result]:
    """The week's games that could count for the match, oldest first."""
    now, drawn_at = work.request.at, event.tournament.drawn_at or work.request.at
    week = await results.played_between(
        work.tx, work.guild_id, now - _FORGOTTEN_AFTER, now + SAME_DAY
    )
    since_the_draw = (version.result for version in week if version.result.ended >= drawn_at)
    ids = sorted(result.game_id for result in since_the_draw if fits(event, match, result))
    found = [await result_of(work, game_id) for game_id in ids]
    return [result for result in found if result and result.source != "imported"]


def _on_record(work: Work, result: Result) -> str:
    return f"Game {result.game_id} is already on record: {result_text(result, work.roster)}."


def _seeds(event: Event, match: Match, result: Result) -> tuple[int, int]:
    """The match's teams, in the order of the game's sides."""
    seeds = match.both_teams()
    same_order = side_of_winners(event.roster, result, event.players(match)) == result.winner
    return seeds if same_order else (seeds[1], seeds[0])
