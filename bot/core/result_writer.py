"""The one path for a result, whichever route it takes: the same checks, the same record, and word
to all that is built on it."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core import same_game
from bot.core.changes import GameChanged, PlayersFreed, ResultChanged
from bot.core.house_rules import House
from bot.core.play_words import final_score
from bot.core.prompts import Choice, Prominence, action_id
from bot.core.table import state_of
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.scores import check_reachable
from bot.game.state import Score
from bot.game.tally import Tally, credited_teams, tallies
from bot.storage import entries, games, results
from bot.storage.games import Game
from bot.storage.results import Step, Version

VOIDING = ("voided", "disputed")
_LONGEST_COMMON_GAME = 21


class ResultWriter:
    def __init__(self, house: House) -> None:
        self._house = house

    async def add_unplayed_game(self, work: Work, result: Result) -> Game:
        """A game that had no board, for `record` to give its result."""
        request = work.request
        game = Game(
            id=0,
            guild_id=work.guild_id,
            channel_id=request.channel_id,
            parent_id=request.parent_id,
            status="finished",
            started=result.ended,
            starter=work.actor,
            teams=result.teams,
        )
        return replace(game, id=await games.add(work.tx, game))

    async def record(self, work: Work, game: Game, result: Result) -> None:
        """A game has ended."""
        if game.tracking or result.ended == work.request.at:
            for hooks in work.hooks:
                if earliest := await hooks.earliest_end(work):
                    result = replace(result, ended=max(result.ended, earliest))
        repeats = None
        if game.tracking and same_game.is_only_a_report(work, game):
            contest = await same_game.contest_of(work, game.id)
            repeats = await same_game.finished_game(work, result, board=game, contest=contest)
        rules = await _rules_of(work, game) or self._house.rules_here(work.request)
        result = replace(result, game_id=game.id, rated=rules.rated)
        await self.write(work, game, result, "recorded")
        if repeats:
            await self.write(work, game, result, "voided")

    async def reopen(self, work: Work, game: Game) -> None:
        for hooks in work.hooks:
            await hooks.check_result(work, game.id, None, live=True)
        await _retire(work, game)
        await games.set_status(work.tx, game.id, "live")
        await self.announce(work, game)

    async def announce(self, work: Work, game: Game) -> None:
        """For a game that has begun, ended or changed its result."""
        work.changed(GameChanged(game.id))
        for hooks in work.hooks:
            await hooks.game_changed(work, game)

    async def write(self, work: Work, game: Game, result: Result, change: Step) -> None:
        """Adds a version. Whether the asker may is for the caller to check."""
        void = change in VOIDING
        version = Version(0, result, change, void, work.actor, work.request.at)
        versions = await results.versions_of(work.tx, game.id)
        for hooks in work.hooks:
            await hooks.check_result(work, game.id, None if void else result)
        if not void:
            checked_teams(work, result.teams)
            house = with_any_target(self._house.rules_here(work.request))
            rules = await _rules_of(work, game) or house
            _check_score(work, versions, result, rules)
            await work.seat(result.players, result.ended)

        if change != "recorded":
            await _retire(work, game)
        await results.add(work.tx, work.guild_id, [version])
        await games.set_status(work.tx, game.id, "void" if void else "finished")
        counts = await _tallies(work, game, result)
        await results.set_tallies(work.tx, work.guild_id, game.id, counts)
        just_now = work.request.at - result.ended < NIGHT_GAP
        for hooks in work.hooks:
            if change == "recorded":
                await hooks.result_recorded(work, result, counts)
            # A game without a board has no start, so its result seats and unseats its players.
            if game.tracking is None and void:
                await hooks.got_up(work, game, result.players)
            elif game.tracking is None and just_now and change == "recorded":
                await hooks.sat_down(work, game, result.players)
        work.changed(ResultChanged(game.id, first=change == "recorded"))
        await self.announce(work, game)
        work.changed(PlayersFreed())


async def find_game(work: Work, game_id: int) -> Game:
    game = await games.get(work.tx, work.guild_id, game_id)
    if game is None:
        raise Refusal(f"This server has no game {game_id}. Check its number.")
    return game


def edit_choice(game_id: int) -> Choice:
    """For wherever a result is shown."""
    return Choice("Edit", action_id("edit-result", game_id), prominence=Prominence.FOOT)


def _check_score(work: Work, versions: list[Version], result: Result, rules: HouseRules) -> None:
    """Asks about a typed score that its game couldn't have reached."""
    earlier = [version.result.score for version in versions]
    if result.source == "played" or result.score is None or result.score in earlier:
        return
    if not is_reachable(result.score, rules):
        winners, losers = map(work.roster.team_name, (result.winners, result.losers))
        work.request.check_sure(
            f"{final_score(result)} is more than a game here can reach. Did {winners} really beat "
            f"{losers} by that score?",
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


async def _rules_of(work: Work, game: Game) -> HouseRules | None:
    """Its board's, or else those of whatever it is part of."""
    if game.rules:
        return game.rules
    terms = await work.terms_of(game.id)
    return terms.rules if terms else None


async def _retire(work: Work, game: Game) -> None:
    await results.retire(work.tx, game.id)
    await work.past_changed()


async def _tallies(work: Work, game: Game, result: Result) -> dict[int, Tally]:
    """What each player did. Someone who is fixed into a game takes over from the one taken out."""
    if game.tracking is None:
        return {}
    state, root = state_of(game, await entries.of_game(work.tx, game.id)), work.roster.root
    found, staying = tallies(state), work.roster.roots(result.players)
    taking_part = work.roster.roots(state.cups)
    for was, now in zip(credited_teams(state), result.teams, strict=True):
        coming = [player for player in now if root(player) not in taking_part]
        for player in (player for player in was if root(player) not in staying):
            tally, successor = found.pop(player, None), coming.pop(0) if coming else None
            if tally and successor:
                found[successor] = tally
    return found
