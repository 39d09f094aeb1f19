"""What a player may not change alone, and how a dispute over it stands."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from bot.common.errors import Refusal
from bot.core.prompts import Choice, Prompt, Question, Tone, action_id
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.storage.results import Version

OPEN_TO_DISPUTE = timedelta(days=7)
DISPUTE_IT = "Dispute it"


class Contested(Question):
    """The asker can't make that change alone, but can put it to a commissioner."""

    def __init__(self, reason: str, game_id: int, wanted: Result | None) -> None:
        text = f"{reason} Dispute game {game_id}? It is then set aside until a commissioner rules."
        dispute = Choice(DISPUTE_IT, action_id("dispute", game_id), Tone.DANGER)
        super().__init__(Prompt(text, [dispute]))
        self.wanted = wanted


def opening(versions: Sequence[Version]) -> Version | None:
    """The dispute, unless it was withdrawn. From then on the result is a commissioner's to change,
    before their ruling and after it."""
    since_withdrawn = takewhile(lambda version: version.change != "withdrawn", reversed(versions))
    return next((v for v in reversed([*since_withdrawn]) if v.change == "disputed"), None)


def proposal(versions: Sequence[Version]) -> Version | None:
    """What whoever disputed the result says that it should be."""
    dispute = opening(versions)
    before = versions[versions.index(dispute) - 1] if dispute else None
    return before if before and before.change == "proposed" else None


def is_disputable(versions: Sequence[Version]) -> bool:
    return versions[-1].current and not versions[-1].void and not opening(versions)


def why_not_disputable(work: Work, versions: Sequence[Version]) -> str | None:
    latest, result = versions[-1], versions[-1].result
    if latest.change == "disputed":
        return f"Game {result.game_id} is already set aside until a commissioner rules."
    if opening(versions):
        return f"A commissioner has ruled on game {result.game_id}. Take it up with them."
    if not is_disputable(versions):
        return f"Game {result.game_id} has no result that counts, so there is none to dispute."
    asker = work.roster.member(work.request.user_id)
    if asker is None or asker.id not in work.roster.roots(result.players):
        return (
            f"Only the players of game {result.game_id} can dispute it. If you played in it as a "
            "guest, claim that name first."
        )
    if work.request.at - known_since(latest) > OPEN_TO_DISPUTE:
        return (
            f"A result can be disputed for {OPEN_TO_DISPUTE.days} days. Ask a commissioner to edit "
            f"game {result.game_id}."
        )
    return None


def check_may_dispute(work: Work, versions: Sequence[Version]) -> None:
    if reason := why_not_disputable(work, versions):
        raise Refusal(reason)


def known_since(version: Version) -> datetime:
    """An imported game was known when it was played."""
    return version.result.ended if version.result.source == "imported" else version.at


def members_to_tell(versions: Sequence[Version], roster: Roster) -> list[int]:
    """The user ids of losers who are hearing of that loss for the first time."""
    *earlier, latest = versions
    if not is_disputable(versions) or latest.result.source == "forfeited":
        return []
    told = (p for version in earlier if version.change != "proposed" for p in version.result.losers)
    aware = roster.roots(filter(None, [latest.actor, *told]))
    losers = [roster[player] for player in latest.result.losers]
    return [loser.user_id for loser in losers if loser.user_id and loser.id not in aware]
