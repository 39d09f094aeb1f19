"""What many box scores add up to, for a player or a pair."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.game.tally import BoxLine, BoxScore
from bot.league.logic.running_totals import Side


class Rate(NamedTuple):
    made: int
    chances: int
    games: int


class Rates(NamedTuple):
    hits: Rate  # tosses that hit the table or a cup
    catches: Rate  # of those that were caught or dropped
    with_partners: bool  # the catches are their teams', since nobody said who dropped what
    own_plays: Counter[str]  # the tables' added plays, by id


def rates(boxes: Iterable[BoxScore], side: Side, root: Callable[[int], int]) -> Rates:
    """Each box score is of a game that the side played in, together."""
    own, teams, named = list[BoxLine](), list[BoxLine](), list[tuple[BoxLine, BoxLine]]()
    for box in boxes:
        for seat in (seat for seat in box.players if root(seat) == side[0]):
            team = box.teams[box.sides[seat]]
            own.append(team if side[1:] else box.players[seat])
            teams.append(team)
            mates = [line for p, line in box.players.items() if box.sides[p] == box.sides[seat]]
            if team.tosses is not None and _catches(mates)[:2] == _catches([team])[:2]:
                named.append((own[-1], team))
    # A game without a drop names everyone by default, and alone would flatter them.
    by_name = not side[1:] and (
        len(named) == _catches(teams).games or any(t.drops for _, t in named)
    )
    tracked = [line for line in own if line.tosses is not None]
    hits = sum(line.hits for line in tracked)
    return Rates(
        Rate(hits, sum(line.tosses or 0 for line in tracked), len(tracked)),
        _catches([line for line, _ in named] if by_name else teams),
        with_partners=not by_name and not side[1:],
        own_plays=sum((Counter(line.own_plays) for line in own), Counter[str]()),
    )


def _catches(lines: Sequence[BoxLine]) -> Rate:
    tracked = [line for line in lines if line.catches is not None]
    caught = sum(line.catches or 0 for line in tracked)
    return Rate(caught, caught + sum(line.drops or 0 for line in tracked), len(tracked))
