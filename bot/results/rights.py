"""Who may change a result, and for how long."""

from datetime import timedelta

from bot.common.errors import Refusal
from bot.core.hooks import Hooks
from bot.core.result_writer import find_game
from bot.core.same_game import contest_of, first_report
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.results import disputes
from bot.results.disputes import Contested
from bot.storage import entries, results
from bot.storage.games import Game
from bot.storage.results import Version

PLAYERS_MAY_FIX = timedelta(days=1)
_STILL_AT_THE_TABLE = timedelta(minutes=10)


class ResultRights(Hooks):
    async def check_result(
        self, work: Work, game_id: int, result: Result | None, *, live: bool = False
    ) -> None:
        game = await find_game(work, game_id)
        if live:
            await _check_may_reopen(work, game)
        elif game.tracking is None and not await results.versions_of(work.tx, game_id):
            await _check_contest_undisputed(work, game)


async def versions_to_change(work: Work, game: Game) -> list[Version]:
    """A game's versions, oldest first. Refuses anyone who has no say in them."""
    versions = await results.versions_of(work.tx, game.id)
    if game.status == "live":
        raise Refusal(f"Game {game.id} is still being played. Mend it on its board.")
    if not versions:
        raise Refusal(f"Game {game.id} was thrown away. Undo on its board brings it back.")
    involved = {p for v in versions if v.change != "proposed" for p in v.result.players}
    involved.update(*game.teams, filter(None, [first_report(versions).actor]))
    if terms := await work.terms_of(game.id):
        involved.add(terms.organizer)
    asker = work.roster.member(work.request.user_id)  # None until their first write
    if disputes.opening(versions):
        await work.require_commissioner("change a game that has been disputed")
    elif asker is None or asker.id not in work.roster.roots(involved):
        await work.require_commissioner("change a game that they didn't play in")
    return versions


async def check_may_change(
    work: Work, game: Game, versions: list[Version], wanted: Result | None
) -> None:
    """A commissioner or the game's organizer may at any time. Others may for a day, but a
    loser can't undo a loss that someone else has reported. `wanted` is None for a void."""
    terms = await work.terms_of(game.id)
    if (terms and work.actor == work.roster.root(terms.organizer)) or await work.is_commissioner():
        return
    if work.request.at - disputes.known_since(first_report(versions)) > PLAYERS_MAY_FIX:
        reason = "Only a commissioner can change a game that is over a day old."
    elif await _undoes_own_loss(work, versions, wanted):
        reason = "You lost that game and someone else entered it, so you can't overturn it alone."
    else:
        return
    if disputes.why_not_disputable(work, versions):
        raise Refusal(f"{reason} Ask someone with Manage Server or the commissioner role.")
    raise Contested(reason, game.id, wanted)


async def _undoes_own_loss(work: Work, versions: list[Version], wanted: Result | None) -> bool:
    roots, given = work.roster.roots, None  # the version that gave the asker the loss
    for version in reversed(versions[versions.index(first_report(versions)) :]):
        if version.change != "proposed":
            if work.actor not in roots(version.result.losers):
                break
            given = version
    if given is None or await _entered_alone(work, given):
        return False
    if wanted is None:
        return True
    if wanted.source == "played" and given.actor and given.actor in roots(wanted.losers):
        return False  # the board's winners may put back what it said
    winners_kept = set(roots(versions[-1].result.winners)) <= set(roots(wanted.winners))
    return not (winners_kept and work.actor in roots(wanted.losers))


async def _entered_alone(work: Work, version: Version) -> bool:
    """Tapping a game's last point doesn't make its result one's own word."""
    actors = [version.actor]
    if version.result.source == "played":
        log = await entries.of_game(work.tx, version.result.game_id)
        actors += [entry.actor for entry in log if entry.action in ("play", "fix")]
    return all(actor and work.roster.root(actor) == work.actor for actor in actors)


async def _check_may_reopen(work: Work, game: Game) -> None:
    """Anyone may take back a board's last tap while its players are still at the table."""
    versions = await results.versions_of(work.tx, game.id)
    if game.status == "finished":
        just_ended = work.request.at - versions[-1].at < _STILL_AT_THE_TABLE
        if versions[-1].result.source == "logged" or not just_ended:
            await check_may_change(work, game, versions, None)


async def _check_contest_undisputed(work: Work, game: Game) -> None:
    """Or a player could overrule the commissioner by typing a disputed result afresh."""
    if contest := await contest_of(work, game.id):
        for other in await results.disputed(work.tx, work.guild_id):
            if await contest_of(work, other) == contest:
                await work.require_commissioner(f"enter that match while game {other} is disputed")
