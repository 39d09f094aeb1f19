"""Who hears of a result that was typed in, and who may dispute it."""

from collections.abc import Sequence
from datetime import timedelta

from bot.common.errors import Refusal
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.storage.results import Version

OPEN_TO_DISPUTE = timedelta(days=7)


def was_disputed(versions: Sequence[Version]) -> bool:
    """Then the result is a commissioner's to change, before their ruling and after it."""
    steps = [version.change for version in versions if version.change in ("disputed", "withdrawn")]
    return steps[-1:] == ["disputed"]


def is_disputable(versions: Sequence[Version]) -> bool:
    latest = versions[-1]
    typed = latest.result.source in ("logged", "corrected")
    return typed and latest.current and not latest.void and not was_disputed(versions)


def members_to_tell(versions: Sequence[Version], roster: Roster) -> list[int]:
    """The user ids of losers who are hearing of that loss for the first time."""
    *earlier, latest = versions
    if not is_disputable(versions):
        return []
    know = [latest.actor, *(player for version in earlier for player in version.result.losers)]
    aware = roster.roots(filter(None, know))
    losers = [roster[player] for player in roster.roots(latest.result.losers)]
    return [loser.user_id for loser in losers if loser.user_id and loser.id not in aware]


def check_may_dispute(work: Work, versions: Sequence[Version]) -> None:
    latest = versions[-1]
    game_id = latest.result.game_id
    if latest.change == "disputed":
        raise Refusal(f"Game {game_id} is already set aside until a commissioner rules.")
    if was_disputed(versions):
        raise Refusal(f"A commissioner has ruled on game {game_id}. Take it up with them.")
    if not is_disputable(versions):
        raise Refusal(f"Game {game_id} has been changed since. /game show has it as it is.")
    if work.actor not in work.roster.roots(latest.result.players):
        raise Refusal(
            f"Only the players of game {game_id} can dispute it. If you played in it as a guest, "
            "use /player claim first."
        )
    if work.request.at - latest.at > OPEN_TO_DISPUTE:
        raise Refusal(
            f"A result can be disputed for {OPEN_TO_DISPUTE.days} days. Ask a commissioner to fix "
            f"or void game {game_id}."
        )
