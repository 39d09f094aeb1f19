"""A game's append-only log, folded into the plays that stand."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.game.state import Play

EntryAction = Literal["play", "callout", "fix", "undo", "pardon", "rules", "resume", "abandon"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One record. A fix with no play removes its target; an undo or pardon retracts its target."""

    id: int
    action: EntryAction
    play: Play | None
    target: int | None
    actor: int | None  # a player id
    at: datetime

    @property
    def from_chat(self) -> bool:
        return self.action in ("callout", "pardon")


def in_force(entries: Iterable[Entry]) -> list[Entry]:
    """The plays, call-outs and fixes that haven't been retracted."""
    kept: dict[int | None, Entry] = {}
    for entry in entries:
        if entry.action in ("undo", "pardon"):
            kept.pop(entry.target, None)
        elif entry.action in ("play", "callout", "fix"):
            kept[entry.id] = entry
    return list(kept.values())


def plays_that_stand(entries: Iterable[Entry]) -> dict[int, Entry]:
    """The entries whose plays stand, in playing order, keyed by the entry first logged there."""
    plays: dict[int, Entry] = {}
    for entry in in_force(entries):
        if entry.target is None:
            plays[entry.id] = entry
        elif entry.play is None:
            del plays[entry.target]
        else:
            plays[entry.target] = entry
    return plays


def last_undoable(entries: Iterable[Entry]) -> Entry | None:
    """Undo passes over call-outs."""
    return next((entry for entry in reversed(in_force(entries)) if not entry.from_chat), None)
