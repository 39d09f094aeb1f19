"""Keeping one toss from being logged twice, and a button from landing on a later toss."""

from datetime import timedelta
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.log import Entry, in_force
from bot.game.plays import Turn, effect, is_toss
from bot.game.state import STEPS, Play

SAME_TOSS = timedelta(seconds=5)
QUICK_TAPS = timedelta(seconds=15)
RETRIES_WITHIN = timedelta(minutes=1)


class BoardVersion(NamedTuple):
    """The board that a button was drawn for. With no revision, any state of that game will do."""

    game_id: int
    revision: int | None = None


class Stale(Refusal):
    def __init__(self, message: str, table: Table) -> None:
        super().__init__(message)
        self.table = table


class SameAgain(Refusal):
    """`play` may be the toss that `earlier` has already logged."""

    def __init__(self, message: str, table: Table, play: Play, earlier: Play) -> None:
        super().__init__(message)
        self.table, self.play, self.earlier = table, play, earlier


class OnceOnly:
    def __init__(self) -> None:
        self._failed_replies: dict[int, int] = {}  # by game: the entry whose reply was lost

    def reply_failed(self, table: Table) -> None:
        """Whoever made the last move saw an error, and will probably try again."""
        self._failed_replies[table.game.id] = table.revision

    def check_play(
        self, work: Work, table: Table, play: Play, seen: BoardVersion | None, sure: bool
    ) -> None:
        """`sure` says that the scorer has been asked about all that they have `seen`."""
        unseen = _moves_since(table, seen)
        for entry in reversed(in_force(table.entries)):
            if entry not in unseen and (sure or work.request.at - entry.at >= RETRIES_WITHIN):
                continue
            if entry.action == "play" and entry.play:
                if why := self._why_the_same(work, table, entry, play, entry in unseen):
                    raise SameAgain(why, table, play, entry.play)
                if not _is_aside(table, entry.play) and not _is_aside(table, play):
                    break
        # A Bizz! belongs to no toss, and leaves the toss that was up still up.
        unseen = [e for e in unseen if not (e.action == "play" and _is_aside(table, e.play))]
        # On a board of points, each button names its player, so it may outrun the redraw.
        outran = table.state.tracking == "points" and all(
            not _is_by_another(work, e) and work.request.at - e.at <= QUICK_TAPS for e in unseen
        )
        if unseen and not outran and not _is_aside(table, play):
            raise _out_of_date(work, table, unseen)

    def check_undo(self, work: Work, table: Table) -> None:
        last = table.last_move
        if last is None or last.action != "undo" or last.actor is None:
            return
        if self._is_retry(work, table, last):
            raise Refusal("That undo did count, though Discord lost my reply. Check the board.")
        if _is_just_now_by_another(work, last) or work.request.confirmed:
            question = f"{work.roster.name(last.actor)} just took a play back. Take back another?"
            work.request.check_sure(question, last.id)

    def _why_the_same(
        self, work: Work, table: Table, entry: Entry, play: Play, unseen: bool
    ) -> str | None:
        earlier = entry.play
        assert earlier is not None and entry.actor is not None
        alike = earlier.what == play.what and play.player in (None, earlier.player)
        if alike and earlier.score == play.score and self._is_retry(work, table, entry):
            return "That one did count, though Discord lost my reply."
        if play.what in STEPS or earlier.what in STEPS:
            return None
        if not _is_by_another(work, entry):
            return "You just logged that." if alike and unseen else None
        both_tosses = not _is_aside(table, play) and not _is_aside(table, earlier)
        if (alike and _is_just_now_by_another(work, entry)) or (unseen and (alike or both_tosses)):
            what = "that" if alike else "another play"
            return f"{work.roster.name(entry.actor)} just logged {what}."
        return None

    def _is_retry(self, work: Work, table: Table, entry: Entry) -> bool:
        if entry.actor != work.actor or self._failed_replies.get(table.game.id) != entry.id:
            return False
        del self._failed_replies[table.game.id]
        return work.request.at - entry.at < RETRIES_WITHIN


def check_unchanged(work: Work, table: Table, seen: BoardVersion | None) -> None:
    if unseen := _moves_since(table, seen):
        raise _out_of_date(work, table, unseen)


def _moves_since(table: Table, seen: BoardVersion | None) -> list[Entry]:
    if seen is None or seen.revision is None or seen.revision == table.revision:
        return []
    return [entry for entry in table.entries if entry.id > seen.revision and not entry.from_chat]


def _out_of_date(work: Work, table: Table, unseen: list[Entry]) -> Stale:
    for entry in reversed(unseen):
        if entry.actor and _is_by_another(work, entry):
            who = work.roster.name(entry.actor)
            return Stale(f"{who} changed the board first, so your tap wasn't logged.", table)
    return Stale("That button was out of date, so nothing was logged. Check the board.", table)


def _is_aside(table: Table, play: Play | None) -> bool:
    if play is None or play.what in STEPS or is_toss(play.what, table.state.rules):
        return False
    return effect(play.what, table.state.rules).turn is Turn.STAYS


def _is_by_another(work: Work, entry: Entry) -> bool:
    return entry.actor is not None and work.roster.root(entry.actor) != work.actor


def _is_just_now_by_another(work: Work, entry: Entry) -> bool:
    return _is_by_another(work, entry) and work.request.at - entry.at < SAME_TOSS
