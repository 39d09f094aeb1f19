"""The one place that decides whether a toss, or a five, is already on record. In doubt it asks."""

from datetime import timedelta

from bot.common.errors import Refusal
from bot.core.play_words import play_label
from bot.core.prompts import Choice, Prompt, Question, action_id
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.legality import throwing_team
from bot.game.log import Entry, in_force
from bot.game.plays import Turn, effect, is_toss
from bot.game.state import STEPS, Play, State
from bot.play.menus import BoardVersion, fix_id, play_id

SAME_TOSS = timedelta(seconds=5)
SAME_TOSS_BY_MENU = timedelta(seconds=12)  # picking a play and its players takes a while
SAME_FIVE = timedelta(minutes=1)  # for a call-out to be read, and someone to tap it too
RETRIES_WITHIN = timedelta(minutes=1)

_ONE_TAP = ("point", "catch", "miss")
_MOVES = {"play": "logged", "undo": "took a play back", "fix": "fixed a play"}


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
        state = table.state
        earlier = _last_like(table, play) if _is_aside(state, play) else _last_on_the_die(table)
        if earlier is None or (sure and not _is_unseen(earlier, seen)):
            return
        age, alike = work.request.at - earlier.at, _is_alike(earlier, play)
        if earlier.from_chat:
            reason = "That was just called out in chat." if age < SAME_FIVE else None
        elif _is_by_another(work, earlier):
            lately = age < (SAME_TOSS if play.what in _ONE_TAP else SAME_TOSS_BY_MENU)
            doubt = _is_unseen(earlier, seen) or (lately and _could_be_one(state, earlier, play))
            reason = _what_they_did(work, table, earlier) if doubt else None
        elif alike and self._is_retry(work, table, earlier):
            reason = "That one did count, though Discord lost my reply."
        else:  # a board that failed to redraw invites the same tap again
            reason = "You just logged that." if alike and _is_unseen(earlier, seen) else None
        if reason:
            raise Question(_same_toss(reason, work, table, earlier, play))

    def check_undo(self, work: Work, table: Table, seen: BoardVersion | None) -> None:
        last, request = table.last_move, work.request
        if last is None or last.actor is None or last.action != "undo":
            check_seen(work, table, seen, "Take that back?")
            return
        if self._is_retry(work, table, last):
            raise Refusal("That undo did count, though Discord lost my reply. Check the board.")
        just_now = _is_by_another(work, last) and request.at - last.at < SAME_TOSS
        if just_now or _is_unseen(last, seen) or request.confirmed:
            request.check_sure(f"{_what_they_did(work, table, last)} Take back another?", last.id)

    def _is_retry(self, work: Work, table: Table, entry: Entry) -> bool:
        if _is_by_another(work, entry) or self._failed_replies.get(table.game.id) != entry.id:
            return False
        del self._failed_replies[table.game.id]
        return work.request.at - entry.at < RETRIES_WITHIN


def check_seen(
    work: Work, table: Table, seen: BoardVersion | None, question: str, target: int | None = None
) -> None:
    """Asks if someone else has just made the last move, or the last change to `target`."""
    for entry in reversed(table.entries):
        if entry.action in _MOVES and target in (None, entry.target):
            if _is_unseen(entry, seen) and _is_by_another(work, entry):
                told = _what_they_did(work, table, entry)
                work.request.check_sure(f"{told} {question}", entry.id)
            return


def check_not_tapped(work: Work, table: Table, five: Play) -> None:
    """Asks if someone has just logged, by hand, what may be the five that is heard in chat."""
    earlier, written = _last_like(table, five), work.request.written or work.request.at
    if earlier and not earlier.from_chat and abs(written - earlier.at) < SAME_TOSS_BY_MENU:
        again = Choice("Another one: log it", play_id(BoardVersion.of(table), five, sure=True))
        told = _what_they_did(work, table, earlier)
        raise Question(Prompt(f"{told} I took this for the same one.", [again]))


def has_moved_on(table: Table, seen: BoardVersion) -> bool:
    last = _last_on_the_die(table)
    return last is not None and _is_unseen(last, seen)


def _same_toss(reason: str, work: Work, table: Table, earlier: Entry, play: Play) -> Prompt:
    rules, now = table.state.rules, BoardVersion.of(table)
    label, again = play_label(play, work.roster, rules), play_id(now, play, sure=True)
    leave = action_id("leave-it", table.game.id)
    if earlier.target is not None or play.what in STEPS or not _is_play(earlier):
        choices = [Choice("Leave it", leave), Choice("Log it", again)]
        return Prompt(f"{reason} Log {label} all the same?", choices)
    noun = "one" if _is_aside(table.state, play) else "toss"
    choices = [
        Choice(f"Same {noun}, leave it", leave),
        Choice("It happened again: log it", again, group=2),
    ]
    if not _is_alike(earlier, play):
        choices.insert(1, Choice("Same toss, use mine", fix_id(now, earlier.id, play)))
    return Prompt(f"{reason} Was your {label} the same {noun}?", choices)


def _what_they_did(work: Work, table: Table, entry: Entry) -> str:
    assert entry.actor is not None
    told = f"{work.roster.name(entry.actor)} just {_MOVES[entry.action]}"
    if entry.action == "play" and entry.play:
        told += f" {play_label(entry.play, work.roster, table.state.rules)}"
    return f"{told}."


def _last_on_the_die(table: Table) -> Entry | None:
    """The last move that could change the score or who is up."""
    for entry in reversed(table.entries):
        if entry.action in _MOVES and not (entry.play and _is_aside(table.state, entry.play)):
            return entry
    return None


def _last_like(table: Table, play: Play) -> Entry | None:
    return next((e for e in reversed(in_force(table.entries)) if _is_alike(e, play)), None)


def _could_be_one(state: State, earlier: Entry, play: Play) -> bool:
    if earlier.play is None or not _is_play(earlier) or play.what in STEPS:
        return False
    if state.tracking == "tosses":  # where the second tap would go to the next thrower
        return True
    return not _sides(state, earlier.play).isdisjoint(_sides(state, play))


def _sides(state: State, play: Play) -> set[int]:
    """The teams that may have thrown it or scored by it."""
    team = throwing_team(state, play)
    return {0, 1} if team is None or effect(play.what, state.rules).defense_points else {team}


def _is_play(entry: Entry) -> bool:
    return entry.target is None and entry.play is not None and entry.play.what not in STEPS


def _is_alike(entry: Entry, play: Play) -> bool:
    earlier = entry.play
    if earlier is None or entry.target is not None:
        return False
    same_kind = (earlier.what, earlier.score) == (play.what, play.score)
    return same_kind and play.player in (None, earlier.player)


def _is_aside(state: State, play: Play) -> bool:
    """A Bizz! belongs to no toss, and leaves the same player up."""
    if play.what in STEPS or is_toss(play.what, state.rules):
        return False
    return effect(play.what, state.rules).turn is Turn.STAYS


def _is_unseen(entry: Entry, seen: BoardVersion | None) -> bool:
    revision = seen.revision if seen else None
    return revision is not None and entry.id > revision and not entry.from_chat


def _is_by_another(work: Work, entry: Entry) -> bool:
    return entry.actor is not None and work.roster.root(entry.actor) != work.actor
