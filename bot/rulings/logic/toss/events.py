"""Puts a question's signs together: what happened, what didn't, and in which order."""

from dataclasses import dataclass, field

from bot.rulings.logic.glossary import split_words
from bot.rulings.logic.toss.turns_of_phrase import Sign, Signs

_NEW_CLAUSE = frozenset({"stop", "then", "but", "if", "correction"})
_HEDGES = frozenset({"seems", "would", "tries", "claims", "asks"})
_QUALIFIERS = frozenset({"not", "seems", "would", "tries"})
_SUBJECTS = frozenset({"it", "we", "he", "name", "they", "my", "his", "their", "if"})
# Left out of every sign, one of these may be the very thing that decides the call, so it
# counts as two words unread. So does an unknown word after "not", "but" or "then".
_TELLING = frozenset(
    {"cup", "rim", "liquid", "hand", "body", "foot", "ceiling", "floor", "thing", "line", "hit"}
)
# Left out of every sign, one of these tells of a move that wasn't followed, and counts as one.
_MOVING = frozenset({"go", "in", "off", "out", "over", "past", "near", "back", "edge", "side"})
_MISPLAYS = frozenset({"missed", "dropped"})
_GRIPS = frozenset({"one-hand", "two-hands", "not-one-hand", "trap"})
_HOLDING = _GRIPS | {"caught", "juggle"}
_BAD_CATCHES = frozenset({"two-hands", "trap", "reach", "juggle"})
_IN_A_CUP = frozenset({"in", "own-cup", "some-cup"})
_LOST = frozenset({"uncaught", "dropped", "missed", "down", "floor", "fell"})
# After "no wait", an event takes back the earlier ones that share one of these with it.
_RIVALS = (
    _GRIPS,
    _IN_A_CUP | {"cup", "no-cup"},
    _IN_A_CUP | _LOST | {"caught", "stayed", "five", "no-table", "wide"},
    {"table", "no-table", "wide", "near-half", "far-half", "some-half", "short"},
    {"low", "high", "ceiling"},
)


@dataclass
class Tale:
    events: list[str] = field(default_factory=list)  # in the order that they happened
    disputed: list[str] = field(default_factory=list)  # what someone only claims
    mentioned: list[str] = field(default_factory=list)  # even if denied, or only asked about
    signs: int = 0  # how many phrases told the events
    words: int = 0
    unread: int = 0  # how many words were not understood
    bounced: bool = False  # or rolled, though perhaps without a word of the table
    recounted: bool = False  # told as something that happened
    subtle: bool = False  # it turns on "not" or on the order of plain words, and not on a rare one
    about_a_rule: bool = False  # such as "can I use two hands"
    terse: bool = False  # such as "plink", which may name a rule or tell a toss


def read_tale(signs: Signs, question: str) -> Tale:
    classes, plain = signs.classes(question), " ".join(split_words(question))
    listener = _Listener(signs.light)
    for word, sign in signs.find(classes):
        listener.hear(word, sign)
    tale = listener.finish()
    of_someone = "name" in classes and tale.signs > 0 and "rule" not in classes
    tale.recounted = of_someone or bool(signs.recounted.search(plain))
    tale.subtle = "unknown" not in classes or not _QUALIFIERS.isdisjoint(classes)
    tale.words = len(classes)
    tale.unread += classes.count("unknown")
    tale.terse = tale.signs < 2 and _SUBJECTS.isdisjoint(classes) and not tale.recounted
    # "No traps and no two-hand catches" forbids them.
    forbids = not listener.affirmed and not _BAD_CATCHES.isdisjoint(tale.mentioned)
    tale.about_a_rule |= forbids and {"he", "name", "it", "they"}.isdisjoint(classes)
    tale.about_a_rule |= bool(signs.stated.search(plain)) and _SUBJECTS.isdisjoint(classes)
    return tale


class _Listener:
    def __init__(self, light: frozenset[str]) -> None:
        self.tale = Tale()
        self.affirmed = False  # whether any sign was said to have happened
        self._light = light
        self._corrected = 0  # how many events came before the last "no wait"
        self._told: Sign | None = None  # the latest sign, which "no wait, he didn't" denies
        self._hedge: str | None = None  # lasts to the end of the clause
        self._doubted: Sign | None = None  # the last hedged sign, which "but it didn't" denies
        self._opened_on_a_rule = False  # this clause did
        self._turning = False  # the clause began with "but" or "then", and may undo the rest
        self._denying = False
        self._just_denied = False  # so that "or" carries a denial on
        self._before = False  # so that "before he could" denies
        self._forestalling = False
        self._clause = 0  # where this clause's events begin
        self._place: int | None = None  # where events go that "after" puts earlier
        self._last = slice(0, 0)  # the latest sign's events

    def hear(self, word: str, sign: Sign | None) -> None:
        if word in ("bounce", "roll") and not (self._denying or self._hedge):
            told = (*self.tale.events, *(sign.means if sign else ()))
            self.tale.bounced |= "floor" not in told and "thing" not in told
        if sign:
            self._hear_sign(sign, word)
        else:
            self._hear_word(word)

    def finish(self) -> Tale:
        events = self.tale.events
        earlier, later = events[: self._corrected], events[self._corrected :]
        retracted = {event for rivals in _RIVALS if rivals & {*later} for event in rivals}
        events[:] = [*(event for event in earlier if event not in retracted), *later]
        if earlier and not later:  # what it was instead wasn't followed
            events.append("unsettled")
        return self.tale

    def _hear_sign(self, sign: Sign, opening: str) -> None:
        events = sign.denied if self._denying else sign.means
        self.tale.mentioned += sign.means
        self.affirmed |= bool(events) and not self._denying
        if self._forestalling:
            events = sign.forestalled
        self._just_denied, self._denying, self._forestalling = self._denying, False, False
        if self._hedge:
            self._doubted = sign
            if self._hedge == "claims":
                self.tale.disputed += events
        elif events:
            self._told = sign
            # "Caught it off the wall" tells the wall last, though it came first.
            came_first = opening == "off" and self.tale.events[self._last][:1] == ["caught"]
            self._tell(events, self._last.start if came_first else self._place)

    def _tell(self, events: tuple[str, ...], place: int | None) -> None:
        told = self.tale.events
        if not told:
            self.tale.about_a_rule = self._opened_on_a_rule
        start = len(told) if place is None else place
        told[start:start] = events
        self._last = slice(start, start + len(events))
        if self._place is not None:
            self._place += len(events)
        self.tale.signs += 1

    def _hear_word(self, word: str) -> None:
        tale = self.tale
        if word in _NEW_CLAUSE:
            unreal = word == "if" and self._hedge == "would"  # "… if it had hit the table"
            self._end_clause()
            self._turning = word in ("but", "then")
            if word == "correction":
                self._corrected, self._doubted = len(tale.events), self._told
            if unreal:
                self._denying = True
                return
        elif word in _HEDGES:
            self._hedge = word
        elif word == "rule" and not tale.events:
            tale.about_a_rule = self._opened_on_a_rule = True
        elif word == "after" and len(tale.events) > self._clause:
            self._place = self._last.start
        elif word == "and":
            self._place = None
            self._hedge = None if self._hedge == "tries" else self._hedge
        elif word == "before":
            self._before = True
            self._forestalling = not _HOLDING.isdisjoint(tale.events[self._clause :])
        elif word == "first":
            tale.events.insert(self._last.stop, "first")
        tale.unread += 2 * (word in _TELLING) + (word in _MOVING)
        tale.unread += word == "unknown" and (self._denying or self._turning)
        if word == "not" or (word == "could" and self._before):
            self._denying = not self._denying  # "almost didn't catch it"
        elif word == "or" and self._just_denied:
            self._denying = True
        elif word not in self._light:
            self._denying = self._just_denied = False

    def _end_clause(self) -> None:
        if self._denying and self._doubted and not self._hedge:
            self._tell(self._doubted.denied, None)
        elif self._denying and self._turning and not _MISPLAYS.isdisjoint(self.tale.events):
            self._tell(("caught",), None)  # "I missed it but Bo didn't"
        self._opened_on_a_rule = False
        self._hedge = self._place = None
        self._before = self._forestalling = False
        self._clause = len(self.tale.events)
