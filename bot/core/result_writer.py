"""The one path for a result, whichever route it takes: the same checks, the same record, and word
to all that is built on it."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.when import NIGHT_GAP
from bot.core import disputes, result_checks
from bot.core.changes import GameChanged, PlayersFreed, ResultChanged
from bot.core.corrections import Correction, corrected
from bot.core.hooks import Hooks, Terms
from bot.core.house_rules import House
from bot.core.table import state_of
from bot.core.typed_names import checked_teams
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.tally import Tally, credited_teams, tallies
from bot.storage import entries, games, league, results
from bot.storage.games import Game
from bot.storage.results import Change, Version


class ResultWriter:
    def __init__(self, house: House, hooks: list[Hooks]) -> None:
        self._house, self._hooks = house, hooks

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
            # It belongs to the current season, even if that began only after its last play.
            for season in (await league.seasons(work.tx, work.guild_id))[-1:]:
                result = replace(result, ended=max(result.ended, season.started))
        if game.tracking is None:
            await result_checks.check_undisputed(work, game, result)
        rules = await self._rules_of(work, game) or self._house.rules_here(work.request)
        result = replace(result, game_id=game.id, rated=rules.rated)
        await self._write(work, game, result, "recorded")

    async def correct(self, work: Work, game: Game, correction: Correction) -> None:
        current = (await self.open_to_change(work, game))[-1]
        if current.change == "voided":
            raise Refusal(f"Game {game.id} is void. Bring it back with /game restore first.")
        await self._write(work, game, corrected(work, current.result, correction), "fixed")

    async def void(self, work: Work, game: Game) -> None:
        current = (await self.open_to_change(work, game))[-1]
        if current.change == "voided":
            raise Refusal(f"Game {game.id} is already void. /game restore brings it back.")
        await self._write(work, game, current.result, "voided")

    async def restore(self, work: Work, game: Game, version: Version) -> None:
        """Makes an earlier version's result count again."""
        versions, result = await self.open_to_change(work, game), version.result
        if game.status == "finished" and replace(result, source="played") == replace(
            versions[-1].result, source="played"
        ):
            raise Refusal(
                f"Game {game.id} already counts that way, so nothing changed. /game show lists any "
                "earlier results."
            )
        replayed = any(later.change == "recorded" for later in versions if later.id > version.id)
        if replayed or game.status == "abandoned":  # its plays no longer lead to this result
            result = replace(result, source="corrected")
        await self._write(work, game, result, "restored")

    async def dispute(self, work: Work, game: Game) -> None:
        """Sets a typed result aside. A commissioner rules by restoring, fixing or voiding it."""
        versions = await results.versions_of(work.tx, game.id)
        if not versions:
            raise Refusal(f"Game {game.id} has no result to dispute.")
        disputes.check_may_dispute(work, versions)
        await self._write(work, game, versions[-1].result, "disputed")

    async def withdraw(self, work: Work, game: Game, dispute: Version) -> None:
        if work.actor not in work.roster.roots(filter(None, [dispute.actor])):
            raise Refusal("Only the player who disputed a game can withdraw that.")
        await self._write(work, game, dispute.result, "withdrawn")

    async def reopen(self, work: Work, game: Game) -> None:
        for hooks in self._hooks:
            await hooks.check_result(work, game.id, None, live=True)
        await self._retire(work, game)
        await games.set_status(work.tx, game.id, "live")
        await self.announce(work, game)

    async def announce(self, work: Work, game: Game) -> None:
        """For a game that has begun, ended or changed its result."""
        work.changed(GameChanged(game.id))
        for hooks in self._hooks:
            await hooks.game_changed(work, game)

    async def open_to_change(self, work: Work, game: Game) -> list[Version]:
        return await result_checks.open_to_change(work, game, await self._terms(work, game))

    async def _terms(self, work: Work, game: Game) -> Terms | None:
        for hooks in self._hooks:
            if terms := await hooks.terms_of(work, game.id):
                return terms
        return None

    async def _rules_of(self, work: Work, game: Game) -> HouseRules | None:
        """Its board's, or else those of whatever it is part of."""
        if game.rules:
            return game.rules
        terms = await self._terms(work, game)
        return terms.rules if terms else None

    async def _write(self, work: Work, game: Game, result: Result, change: Change) -> None:
        void = change in ("voided", "disputed")
        for hooks in self._hooks:
            await hooks.check_result(work, game.id, None if void else result)
        await result_checks.check_season_open(work, result)
        if not void:
            checked_teams(work, result.teams)
            house = result_checks.with_any_target(self._house.rules_here(work.request))
            rules = await self._rules_of(work, game) or house
            await result_checks.check_score(work, game, result, rules)
            # Pickers list the latest players first, so an old game mustn't pass for tonight's.
            seated = (work.roster[player] for player in result.players)
            await work.save_players(
                [
                    replace(p, seated_at=max(p.seated_at or result.ended, result.ended))
                    for p in seated
                ]
            )

        if change != "recorded":
            await self._retire(work, game)
        version = Version(0, result, change, void, work.actor, work.request.at)
        await results.add(work.tx, work.guild_id, [version])
        await games.set_status(work.tx, game.id, "void" if void else "finished")
        counts = await _tallies(work, game, result)
        await results.set_tallies(work.tx, work.guild_id, game.id, counts)
        just_now = work.request.at - result.ended < NIGHT_GAP
        for hooks in self._hooks:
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

    async def _retire(self, work: Work, game: Game) -> None:
        for version in (await results.versions_of(work.tx, game.id))[-1:]:
            if version.current:
                await result_checks.check_season_open(work, version.result)
        await results.retire(work.tx, game.id)
        for hooks in self._hooks:
            await hooks.result_retired(work)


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
