"""A fixture says where a match's two teams will come from. A match is what came of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from string import ascii_uppercase
from typing import Literal

from bot.common.errors import Refusal

BracketPart = Literal["round-robin", "decider", "winners", "losers", "final", "second-final"]
MatchStatus = Literal[
    "waiting",  # for an earlier match or a pool
    "ready",  # also between the games of a series, and while one is on a board
    "played",
    "forfeited",  # by one team or both
    "bye",  # nobody came through to one side, or to either
    "unneeded",  # a second final, after the unbeaten team won the first
]


@dataclass(frozen=True, slots=True)
class Seed:
    team: int


@dataclass(frozen=True, slots=True)
class Place:
    pool: int
    rank: int  # from 0


@dataclass(frozen=True, slots=True)
class Qualifier:
    """One of those who go on from the pools, once all are over and their records are compared."""

    seed: int  # in the knockout, from 0


@dataclass(frozen=True, slots=True)
class WinnerOf:
    number: int


@dataclass(frozen=True, slots=True)
class LoserOf:
    number: int


TeamSource = Seed | Place | Qualifier | WinnerOf | LoserOf


@dataclass(frozen=True, slots=True)
class Fixture:
    number: int  # from 1
    section: BracketPart
    round: int  # from 1 within its section. In a league, the week
    name: str  # of its round, such as "Pool A" or "Semifinal"
    sources: tuple[TeamSource, TeamSource]
    pool: int | None = None

    @property
    def is_final(self) -> bool:
        return self.section in ("final", "second-final")


@dataclass(frozen=True, slots=True)
class SeriesGame:
    number: int  # its match's
    teams: tuple[int, int]  # in the order of the game's sides
    winner: int | None  # None while it is on a board
    score: tuple[int, int] | None = None  # the winner's first
    forfeit: bool = False  # gives up the whole series
    id: int = 0
    counts: bool = True  # unless it is void, disputed or thrown away
    disputed: bool = False
    adopted: bool = False  # it was an ordinary game, and was counted for its match afterwards
    channel_id: int = 0
    ended: datetime | None = None
    typed_at: datetime | None = None  # if it was typed as this match's result
    void_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Match:
    fixture: Fixture
    best_of: int
    teams: tuple[int | None, int | None]
    status: MatchStatus
    games: tuple[SeriesGame, ...] = ()
    winner: int | None = None
    forfeited_by: tuple[int, ...] = ()  # a team may give up before its opponent is known

    @property
    def number(self) -> int:
        return self.fixture.number

    @property
    def settled(self) -> bool:
        return self.status not in ("waiting", "ready")

    @property
    def known_teams(self) -> tuple[int, ...]:
        return tuple(team for team in self.teams if team is not None)

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(team for team in self.known_teams if self.settled and team != self.winner)

    @property
    def live_game(self) -> SeriesGame | None:
        return next((game for game in self.games if game.winner is None), None)

    @property
    def mark(self) -> str:
        """Changes whenever its teams or its result do, so a button can tell that it is stale."""
        last = (self.games[-1].id, self.games[-1].winner) if self.games else ()
        return "-".join(
            "" if n is None else str(n) for n in (*self.teams, *last, *self.forfeited_by)
        )

    def both_teams(self) -> tuple[int, int]:
        first, second = self.teams
        if first is not None and second is not None:
            return first, second
        waiting = "is waiting for its teams. Finish the earlier matches first."
        raise Refusal(f"Match {self.number} " + ("isn't needed." if self.settled else waiting))

    def check_not_on_a_board(self) -> None:
        if self.live_game:
            raise Refusal(
                f"Match {self.number} is being played on a board, as game {self.live_game.id}. "
                "Finish that, or undo the match to throw it away."
            )

    def games_won(self, team: int | None) -> int:
        return sum(g.winner == team and not g.forfeit for g in self.games if g.winner is not None)

    def tally(self, team: int) -> int | None:
        """A team's games in a series, or its points in a single game that was won on points."""
        if self.best_of > 1:
            return self.games_won(team) if self.games else None
        score = self.games[0].score if self.games else None
        return score[team != self.winner] if score and score[0] > score[1] else None


def play(
    fixture: Fixture,
    best_of: int,
    teams: tuple[int | None, int | None],
    games: Sequence[SeriesGame],
    giving_up: Collection[int],
) -> Match:
    """A match whose sides are both known. None is a side that nobody came through to.

    Games that are between other teams, or come after the deciding one, are left out.
    """
    counted: list[SeriesGame] = []
    for game in games:
        if set(game.teams) != set(teams):
            continue
        counted.append(game)
        if game.forfeit:
            loser = tuple(team for team in game.teams if team != game.winner)
            return Match(fixture, best_of, teams, "forfeited", tuple(counted), game.winner, loser)
        if game.winner is not None and sum(g.winner == game.winner for g in counted) > best_of // 2:
            return Match(fixture, best_of, teams, "played", tuple(counted), game.winner)
    staying = [team for team in teams if team is not None and team not in giving_up]
    if len(staying) == 2:
        return Match(fixture, best_of, teams, "ready", tuple(counted))
    gone = tuple(team for team in teams if team is not None and team in giving_up)
    finished = tuple(game for game in counted if game.winner is not None)
    winner = staying[0] if staying else None
    return Match(fixture, best_of, teams, "forfeited" if gone else "bye", finished, winner, gone)


def pool_name(pool: int) -> str:
    return f"Pool {ascii_uppercase[pool]}"


def source_name(source: TeamSource, pool_count: int) -> str:
    """What stands in for a team that isn't known yet."""
    match source:
        case WinnerOf(number):
            return f"Winner of {number}"
        case LoserOf(number):
            return f"Loser of {number}"
        case Place(pool, rank):
            return f"{_ordinal(rank + 1)} in {pool_name(pool) if pool_count > 1 else 'the table'}"
        case Qualifier(seed):
            return f"Qualifier {seed + 1}"
        case Seed(team):
            return f"Seed {team + 1}"


def _ordinal(number: int) -> str:
    ending = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
