"""The fixtures of single and double elimination."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from bot.tournament.logic.fixtures import BracketPart, Fixture, LoserOf, Place, TeamSource, WinnerOf

# A line of the sheet. Empty lines make byes, and hand on nobody.
_Line = TeamSource | None

_LAST_ROUNDS = {2: "Final", 4: "Semifinal", 8: "Quarterfinal"}


def single_elimination(entrants: Sequence[TeamSource], first_number: int) -> list[Fixture]:
    """`entrants` are strongest first."""
    rounds, lines = _Rounds(first_number), _seeded_lines(entrants)
    while len(lines) > 1:
        section: BracketPart = "final" if len(lines) == 2 else "winners"
        name = _LAST_ROUNDS.get(len(lines), f"Round of {len(lines)}")
        lines, _ = rounds.add(section, name, _neighbours(lines))
    return rounds.fixtures


def double_elimination(entrants: Sequence[TeamSource], first_number: int) -> list[Fixture]:
    rounds, unbeaten = _Rounds(first_number), _seeded_lines(entrants)
    beaten_once: list[_Line] = []
    while len(unbeaten) > 1:
        last = len(unbeaten) == 2
        name = "Winners' final" if last else "Winners' round {}"
        unbeaten, dropping = rounds.add("winners", name, _neighbours(unbeaten))
        if beaten_once:
            crossed = _crossed(dropping, rounds.count["winners"])
            name = "Losers' final" if last else "Losers' round {}"
            dropping, _ = rounds.add("losers", name, zip(crossed, beaten_once, strict=True))
        beaten_once = dropping
        if not last:
            beaten_once, _ = rounds.add("losers", "Losers' round {}", _neighbours(dropping))
    [winner], [loser] = rounds.add("final", "Final", [(unbeaten[0], beaten_once[0])])
    rounds.add("second-final", "Second final", [(loser, winner)])
    return rounds.fixtures


def byes(team_count: int) -> int:
    return len(_seed_order(team_count)) - team_count


def qualifiers(pools: int, advance: int) -> tuple[Place, ...]:
    """Pool winners come first, then runners-up, and so on."""
    return mates_apart(tuple(Place(p, rank) for rank in range(advance) for p in range(pools)), 0)


@lru_cache(maxsize=64)
def mates_apart(strongest_first: tuple[Place, ...], earned_byes: int) -> tuple[Place, ...]:
    """Below the pool winners, teams of one rank swap seeds for as long as that makes pool mates
    meet later. No swap takes one of the `earned_byes` from its team."""
    places = list(strongest_first)
    line_of = {seed: line for line, seed in enumerate(_seed_order(len(places)))}

    def nearness(seed: int) -> int:
        """To its pool mates. A meeting in one round outweighs any number in the next."""
        mates = (s for s, p in enumerate(places) if p.pool == places[seed].pool and s != seed)
        rounds = ((line_of[seed] ^ line_of[mate]).bit_length() for mate in mates)
        return sum(1 << 64 - 8 * meeting_round for meeting_round in rounds)

    swaps = [
        (one, other)
        for one, other in combinations(range(len(places)), 2)
        if places[one].rank == places[other].rank > 0 and not one < earned_byes <= other
    ]
    improved = True
    while improved:
        improved = False
        for one, other in swaps:
            before = nearness(one) + nearness(other)
            places[one], places[other] = places[other], places[one]
            if nearness(one) + nearness(other) < before:
                improved = True
            else:
                places[one], places[other] = places[other], places[one]
    return tuple(places)


class _Rounds:
    """Numbers the fixtures as their rounds are added."""

    def __init__(self, first_number: int) -> None:
        self.fixtures: list[Fixture] = []
        self.count: dict[BracketPart, int] = {}
        self._first_number = first_number

    def add(
        self, section: BracketPart, name: str, pairs: Iterable[tuple[_Line, _Line]]
    ) -> tuple[list[_Line], list[_Line]]:
        """Gives each pair's winner and loser. `name` may hold a {} for the round's number."""
        round_number = self.count.get(section, 0) + 1
        winners: list[_Line] = []
        losers: list[_Line] = []
        for upper, lower in pairs:
            if upper is None or lower is None:
                winners.append(upper or lower)
                losers.append(None)
                continue
            number = self._first_number + len(self.fixtures)
            self.fixtures.append(
                Fixture(number, section, round_number, name.format(round_number), (upper, lower))
            )
            self.count[section] = round_number  # a round of nothing but byes isn't counted
            winners.append(WinnerOf(number))
            losers.append(LoserOf(number))
        return winners, losers


def _seed_order(count: int) -> list[int]:
    """Seeds from the top of the sheet down, so that the better two are, the later they meet."""
    order = [0]
    while len(order) < count:
        weakest = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, weakest - better)]
    return order


def _seeded_lines(entrants: Sequence[TeamSource]) -> list[_Line]:
    """Seeds past the last entrant are empty lines, which fall to the best seeds."""
    return [entrants[s] if s < len(entrants) else None for s in _seed_order(len(entrants))]


def _neighbours(lines: Sequence[_Line]) -> Iterable[tuple[_Line, _Line]]:
    return zip(lines[::2], lines[1::2], strict=True)


def _crossed(dropping: list[_Line], winners_round: int) -> list[_Line]:
    """Sends a round's losers to the part of the losers' bracket that holds nobody they have met.

    The first round's losers stay in their own quarter of the sheet. Those of the next three rounds
    each take one of the other quarters. After that, every quarter holds an old opponent.
    """
    half = len(dropping) // 2
    swapped_halves = dropping[half:] + dropping[:half]
    return {2: dropping[::-1], 3: swapped_halves[::-1], 4: swapped_halves}.get(
        winners_round, dropping
    )
