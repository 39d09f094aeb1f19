"""Who may change a result, and which results need a second look."""

from dataclasses import replace
from datetime import timedelta

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core.disputes import was_disputed
from bot.core.hooks import Terms
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.scores import check_reachable
from bot.game.state import Score
from bot.storage import games, league, results
from bot.storage.games import Game
from bot.storage.results import Version

PLAYERS_MAY_FIX = timedelta(days=1)
_LONGEST_COMMON_GAME = 21
_SHORTEST_GAME = timedelta(minutes=2)


async def find_game(work: Work, game_id: int) -> Game:
    game = await games.get(work.tx, work.guild_id, game_id)
    if game is None:
        raise Refusal(f"This server has no game {game_id}. /game history lists the numbers.")
    return game


async def open_to_change(work: Work, game: Game, terms: Terms | None) -> list[Version]:
    """A game's versions, oldest first, if the asker may add one: its players and whoever entered
    it may for a day, and a commissioner or its tournament's organizer at any time. Once it has
    been disputed, only a commissioner may."""
    versions = await results.versions_of(work.tx, game.id)
    if game.status == "live":
        raise Refusal(f"Game {game.id} is still being played. Use Undo, or More on its board.")
    if not versions:
        raise Refusal(f"Game {game.id} was thrown away. /game restore brings it back.")
    if was_disputed(versions):
        await work.require_commissioner("change a game that has been disputed")
    if terms and work.actor == work.roster.root(terms.organizer):
        return versions
    first = next(version for version in reversed(versions) if version.change == "recorded")
    allowed = {p for version in versions for p in version.result.players}.union(*game.teams)
    if game.tracking is None and game.starter:
        allowed.add(game.starter)
    since = first.result.ended if first.result.source == "imported" else first.at
    if work.actor not in work.roster.roots(allowed):
        await work.require_commissioner("change a game that they didn't play in")
    elif work.request.at - since > PLAYERS_MAY_FIX:
        await work.require_commissioner("change a game that is over a day old")
    return versions


async def check_season_open(work: Work, result: Result) -> None:
    for season in (await league.seasons(work.tx, work.guild_id))[-1:]:
        if result.ended < season.started:
            await work.require_commissioner("change the games of a season that has closed")


async def check_undisputed(work: Work, game: Game, result: Result) -> None:
    """Or a player could overrule the commissioner by typing a disputed result afresh."""
    match, roots = await games.match_of(work.tx, game.id), work.roster.roots
    for game_id in await results.disputed(work.tx, work.guild_id):
        if match and await games.match_of(work.tx, game_id) == match:
            await work.require_commissioner(f"enter that match while game {game_id} is disputed")
        aside = (await results.versions_of(work.tx, game_id))[-1].result
        same = all(
            set(roots(one)) == set(roots(other))
            for one, other in [(aside.winners, result.winners), (aside.losers, result.losers)]
        )
        if same and not match and abs(aside.ended - result.ended) < NIGHT_GAP:
            work.request.check_sure(
                f"Game {game_id}, with the same winners and losers, is disputed and waits for a "
                "commissioner. Is this a different game?"
            )


async def check_not_just_logged(work: Work, result: Result) -> None:
    """Asks the second of two people who report one game."""

    def sides(of: Result) -> list[set[int]]:
        return [set(work.roster.roots(team)) for team in (of.winners, of.losers)]

    for other in await results.ended_since(work.tx, work.guild_id, result.ended - _SHORTEST_GAME):
        scores = {tuple(sorted(r.score)) for r in (result, other.result) if r.score}
        by_another = other.actor is not None and work.roster.root(other.actor) != work.actor
        if by_another and sides(other.result) == sides(result) and len(scores) < 2:
            work.request.check_sure(
                f"That win was just entered by someone else, as game {other.result.game_id}. Was "
                "this another game?"
            )


async def check_score(work: Work, game: Game, result: Result, rules: HouseRules) -> None:
    """Asks about a typed score that its game couldn't have reached."""
    versions = await results.versions_of(work.tx, game.id)
    earlier = [version.result.score for version in versions]
    if result.source == "played" or result.score is None or result.score in earlier:
        return
    if not is_reachable(result.score, rules):
        won, lost = result.score[result.winner], result.score[1 - result.winner]
        winners, losers = map(work.roster.team_name, (result.winners, result.losers))
        work.request.check_sure(
            f"{won}–{lost} is more than a game here can reach. Did {winners} really beat {losers} "
            "by that score?",
            versions,
        )


def with_any_target(house: HouseRules) -> HouseRules:
    """For a game without a board, since nobody has said what it was played to."""
    return replace(house, target=max(house.target, _LONGEST_COMMON_GAME))


def is_reachable(score: Score, rules: HouseRules) -> bool:
    try:
        check_reachable(score, rules)
    except Refusal:
        return False
    return True
