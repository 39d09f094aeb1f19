"""One real game, one record: whether a result is of a game that the bot already has."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from bot.common.when import NIGHT_GAP
from bot.core.hooks import Contest
from bot.core.play_words import result_text, winning_score
from bot.core.prompts import Option, Tone
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.state import Teams
from bot.storage import games, results
from bot.storage.games import Game
from bot.storage.results import Version

# "Yesterday" stands for 9 pm and a bare date for noon, and a report may wait for the morning.
SAME_DAY = timedelta(hours=20)
_SHORTEST_GAME = timedelta(minutes=5)
_ANSWERS = (Option("Same game", True), Option("Another game", False, Tone.PLAIN))


class _OnRecord(NamedTuple):
    game: Game
    version: Version  # its current one
    first: Version  # says who reported it
    contest: Contest | None


def is_it_that_game(work: Work, question: str, *about: object) -> bool:
    return work.request.choose(f"{question} Is this that game?", _ANSWERS, *about, decline=None)


def side_of_winners(roster: Roster, result: Result, teams: Teams) -> int | None:
    """Which of `teams` the winners are, if the losers are the other. A report may leave a partner
    out."""

    def fits(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
        smaller, larger = sorted((set(roster.roots(team)) for team in (one, other)), key=len)
        return smaller <= larger

    for side in (0, 1):
        if fits(result.winners, teams[side]) and fits(result.losers, teams[1 - side]):
            return side
    return None


def is_only_a_report(work: Work, board: Game) -> bool:
    """A board that ends this soon after it began was opened to enter a game already played."""
    return work.request.at - board.started < _SHORTEST_GAME


async def finished_game(
    work: Work,
    result: Result,
    *,
    board: Game | None = None,
    contest: Contest | None = None,
    besides: Collection[int] = (),
) -> Game | None:
    """The game on record that this is another report of. The asker is asked about the likeliest.
    `board` is the live one that the result would otherwise end."""
    roster, found = work.roster, await _same_players(work, result, contest)
    own = [other for other in found if other.first.actor in roster.identities(work.actor)]

    def is_in_doubt(other: _OnRecord) -> bool:
        theirs = other.version.result
        if other.version.change == "disputed":
            # A disputed contest takes no second result from a player at all.
            return board is None and not (contest and other.contest)
        if any(o.game.id > other.game.id and _alike(roster, o.version.result, theirs) for o in own):
            return False  # they have since logged one like it, so they were asked then
        if board and other in own:
            return False
        if board and result.source == "played" and _share_a_table(other.game, board):
            return False  # a rematch at the same table
        if other in own:
            # A scorer's run of games is never in doubt. The same result is, if they send it again
            # by another route, or hours later with a day.
            recalled = result.ended < work.request.at > other.first.at + NIGHT_GAP
            other_route = bool(other.game.tracking) or other.contest != contest
            return (recalled or other_route) and _identical(roster, result, theirs)
        if board and not is_only_a_report(work, board):
            return _identical(roster, result, theirs)
        return _alike(roster, result, theirs)

    def likelihood(other: _OnRecord) -> tuple[bool, int]:
        return _identical(roster, result, other.version.result), other.game.id

    doubts = [other for other in found if other.game.id not in besides and is_in_doubt(other)]
    if not doubts:
        return None
    game, version, first, _ = max(doubts, key=likelihood)
    by = f", from {roster.name(first.actor)}" if first.actor else ""
    stands = "is disputed" if version.change == "disputed" else f"is already on record{by}"
    question = f"Game {game.id} {stands}: {result_text(version.result, roster)}."
    return game if is_it_that_game(work, question, winning_score(result)) else None


async def _same_players(work: Work, result: Result, contest: Contest | None) -> list[_OnRecord]:
    """That day's games between those sides."""
    found = []
    since, until = result.ended - SAME_DAY, result.ended + SAME_DAY
    for version in await results.played_between(work.tx, work.guild_id, since, until):
        if side_of_winners(work.roster, result, version.result.teams) is not None:
            game = await games.get(work.tx, work.guild_id, version.result.game_id)
            assert game is not None
            theirs = await contest_of(work, game.id)
            if None in (contest, theirs) or contest == theirs:
                first = first_report(await results.versions_of(work.tx, game.id))
                found.append(_OnRecord(game, version, first, theirs))
    return found


async def contest_of(work: Work, game_id: int) -> Contest | None:
    terms = await work.terms_of(game_id)
    return terms.contest if terms else None


def first_report(versions: list[Version]) -> Version:
    """A board that is reopened reports afresh when it ends again."""
    return next(version for version in reversed(versions) if version.change == "recorded")


def _share_a_table(one: Game, other: Game) -> bool:
    return one.tracking is not None and one.channel_id == other.channel_id


def _identical(roster: Roster, one: Result, other: Result) -> bool:
    same_sides = all(
        set(roster.roots(a)) == set(roster.roots(b))
        for a, b in [(one.winners, other.winners), (one.losers, other.losers)]
    )
    return same_sides and _score_gap(one, other) == 0


def _alike(roster: Roster, one: Result, other: Result) -> bool:
    """A report may be a point out, or have the teams the wrong way round."""
    same_winners = side_of_winners(roster, one, other.teams) == other.winner
    return _score_gap(one, other) <= (1 if same_winners else 0)


def _score_gap(one: Result, other: Result) -> int:
    """A missing score agrees with any."""
    scores = zip(winning_score(one) or (), winning_score(other) or (), strict=False)
    return max((abs(a - b) for a, b in scores), default=0)
