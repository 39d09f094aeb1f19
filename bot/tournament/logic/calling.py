"""Which matches go to the free tables."""

from collections.abc import Collection, Iterable, Mapping

from bot.tournament.logic.matches import Match


def next_matches(
    ready: Iterable[Match], free_tables: int, busy: Collection[int], last_turn: Mapping[int, int]
) -> list[Match]:
    """The matches to call, with no team that is `busy` and none twice.

    `last_turn` numbers the turn on which each team last left a table, from 1. The match whose teams
    have both rested longest goes first, and playing order settles a tie.
    """

    def rested_since(match: Match) -> int:
        return max(last_turn.get(team, 0) for team in match.known_teams)

    called: list[Match] = []
    taken = set(busy)
    for match in sorted(ready, key=rested_since):
        if len(called) < free_tables and taken.isdisjoint(match.known_teams):
            called.append(match)
            taken.update(match.known_teams)
    return called
