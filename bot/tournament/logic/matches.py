"""A match: a fixture, the teams that have reached it, and what came of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.tournament.logic.fixtures import Fixture

MatchStatus = Literal[
    "waiting",  # for an earlier match or a pool
    "ready",  # also between the games of a series, and while one is on a board
    "played",
    "forfeited",  # by one team or both
    "bye",  # nobody came through to one side, or to either
    "unneeded",  # a second final, after the unbeaten team won the first
]


@dataclass(frozen=True, slots=True)
class SeriesGame:
    number: int  # its match's
    teams: tuple[int, int]
    winner: int | None  # None while it is on a board
    score: tuple[int, int] | None = None  # the winner's first
    forfeit: bool = False  # gives up the whole series
    id: int = 0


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
