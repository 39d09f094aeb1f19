"""The line for a channel's tables."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.common.when import NIGHT_GAP

MAX_WAITING = 40

Team = tuple[int, ...]


class PlaceInLine(NamedTuple):
    """A single or a pair, as they joined."""

    players: tuple[int, ...]
    added_by: int  # a player, or below zero a visitor's phone
    called_for: int | None = None  # the last game of the table that they were called to


Places = tuple[PlaceInLine, ...]


class Queue(NamedTuple):
    places: Places
    touched: datetime

    def tonight(self, now: datetime) -> Places:
        return self.places if now - self.touched < NIGHT_GAP else ()


def waiting(places: Places) -> list[int]:
    return [player for place in places for player in place.players]


def _paired(places: Places) -> list[Team]:
    """A single keeps their place, and the next single joins them there."""
    line: list[Team] = []
    unpaired: int | None = None
    for place in places:
        if len(place.players) == 1 and unpaired is not None:
            line[unpaired] += place.players
            unpaired = None
        else:
            if len(place.players) == 1:
                unpaired = len(line)
            line.append(place.players)
    return line


def in_order(places: Places, size: int) -> list[Team]:
    """The teams as they would be called. A single who is still short of a partner comes last."""
    if size == 1:  # one against one, so singles need no partner
        return [place.players for place in places]
    return sorted(_paired(places), key=lambda team: len(team) < size)


def joined(places: Places, new: PlaceInLine) -> Places:
    """A single who was short of a partner and has found one keeps their place. One who drops the
    partner that they were given goes to the back."""
    for at, place in enumerate(places):
        if place.players in _paired(places) and set(place.players) < set(new.players):
            return (*without(places[:at], new.players), new, *without(places[at:], new.players))
    return (*without(places, new.players), new)


def without(places: Places, players: Collection[int]) -> Places:
    """Half of a pair that leaves keeps the place as a single."""
    left = (p._replace(players=tuple(x for x in p.players if x not in players)) for p in places)
    return tuple(place for place in left if place.players)


def only(places: Places, players: Collection[int]) -> Places:
    kept = without(places, set(waiting(places)) - set(players))
    return tuple(place._replace(called_for=None) for place in kept)


def put_back(now: Places, before: Places, players: Collection[int]) -> Places:
    """Gives these players the places that they had `before`, with any partner who still waits
    alone."""
    alone = {place.players[0] for place in now if len(place.players) == 1}
    theirs = tuple(place for place in before if set(place.players) & set(players))
    back = without(theirs, set(waiting(theirs)) - alone - set(players))
    line, order = list(without(now, waiting(back))), waiting(before)
    for place in back:
        ahead = order[: order.index(place.players[0])]
        at = next((n for n, other in enumerate(line) if other.players[0] not in ahead), len(line))
        line.insert(at, place)
    return tuple(line)


def called(places: Places, players: Collection[int], game_id: int | None) -> Places:
    """Calls these players to a game's table, and releases any others called to it."""
    return tuple(
        place._replace(called_for=game_id)
        if place.players[0] in players
        else place._replace(called_for=None if place.called_for == game_id else place.called_for)
        for place in places
    )


def released(places: Places, still_called: Collection[int]) -> Places:
    """Ends the calls to every game's table but these."""
    return tuple(p if p.called_for in still_called else p._replace(called_for=None) for p in places)


def challengers(
    places: Places, game_id: int | None, busy: Collection[int], size: int
) -> list[Team]:
    """The teams that could take a game's table now: those called to it, then the uncalled."""
    free = [place for place in places if not any(player in busy for player in place.players)]
    here = tuple(place for place in free if game_id is not None and place.called_for == game_id)
    uncalled = tuple(place for place in free if place.called_for is None)
    return in_order(here + uncalled, size)
