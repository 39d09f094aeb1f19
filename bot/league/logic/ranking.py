"""How the leaderboard is ranked: each board's order, its ties and its medals."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from sys import maxsize
from typing import NamedTuple

from bot.league.logic.running_totals import PLACING_GAMES, PlayerTotals, Side, Standings, WinLoss

MEDALS = 3
PLACING_PAIR_GAMES = 3
_TRACKED_GAMES = 3


class Showing(NamedTuple):
    """How someone has done, by one ranking."""

    merit: tuple[int, int]  # the figure, and what breaks a tie on it; equal merit shares a place
    figure: str
    detail: str = ""
    placed: bool = True  # with too few games, they are listed last and have no place
    medal: bool = True  # whether a top place would earn one


class BoardRow(NamedTuple):
    players: Side
    showing: Showing
    place: int | None
    shared: bool  # another row has the same place
    tie_broken: bool  # another row has the same figure, and another place

    @property
    def medal(self) -> int | None:
        return self.place if self.place and self.place <= MEDALS and self.showing.medal else None

    @property
    def mark(self) -> str:
        return f"{'=' * self.shared}{self.place}" if self.place else ""


Tier = tuple[Showing, set[Side]]  # everyone with that same showing
Tiers = Callable[[Standings, Mapping[int, int]], Iterable[Tier]]  # also takes the fives said


class Ranking(NamedTuple):
    title: str
    tiers: Tiers
    tie_break: str = ""
    medal_takes: str = ""
    note: str = ""
    placing_games: int = PLACING_GAMES

    @property
    def unranked_heading(self) -> str:
        return f"Not ranked until they have played {self.placing_games} games"

    def reasons(self, rows: list[BoardRow]) -> list[str]:
        """For whatever in these rows could look like a mistake."""
        told = [f"A tie goes to {self.tie_break}."] * any(row.tie_broken for row in rows)
        top = [row for row in rows if row.place and row.place <= MEDALS]
        if self.medal_takes and not all(row.medal for row in top):
            told.append(f"A medal takes {self.medal_takes}.")
        return told


class Ranked:
    """A board, best first. Only the rows that are asked for are made."""

    def __init__(self, by: str, standings: Standings, fives: Mapping[int, int]) -> None:
        self._tiers = sorted(
            RANKINGS[by].tiers(standings, fives),
            key=lambda tier: (tier[0].placed, tier[0].merit),
            reverse=True,
        )
        self._places: dict[tuple[int, int], list[int]] = {}  # the first and last, by merit
        self._merits: dict[int, set[tuple[int, int]]] = {}  # by figure
        self.size = 0
        for showing, sides in self._tiers:
            if showing.placed:
                span = self._places.setdefault(showing.merit, [self.size + 1, 0])
                span[1] = self.size + len(sides)
                self._merits.setdefault(showing.merit[0], set()).add(showing.merit)
            self.size += len(sides)

    def rows(self, start: int = 0, count: int = maxsize) -> list[BoardRow]:
        """Those who share a place are in the order that they joined."""
        rows: list[BoardRow] = []
        for showing, sides in self._tiers:
            if start < len(sides) and len(rows) < count:
                wanted = sorted(sides)[start : start + count - len(rows)]
                rows += [self._row(side, showing) for side in wanted]
            start = max(start - len(sides), 0)
        return rows

    def best_of(self, wanted: set[Side]) -> BoardRow | None:
        for showing, sides in self._tiers:
            if found := sides & wanted:
                return self._row(min(found), showing)
        return None

    def _row(self, side: Side, showing: Showing) -> BoardRow:
        if not showing.placed:
            return BoardRow(side, showing, None, shared=False, tie_broken=False)
        first, last = self._places[showing.merit]
        return BoardRow(side, showing, first, first < last, len(self._merits[showing.merit[0]]) > 1)


def _rating(line: PlayerTotals) -> Showing:
    return Showing((line.rating, 0), str(line.rating), str(line), line.placed, line.rate > 0.5)


def _wins(line: PlayerTotals) -> Showing:
    return Showing((line.wins, -line.losses), str(line), medal=line.placed and line.rate > 0.5)


def _win_rate(record: WinLoss, placing_games: int = PLACING_GAMES) -> Showing:
    rate, placed = round(100 * record.rate), record.games >= placing_games
    return Showing((rate, record.games), f"{rate}%", str(record), placed, record.rate > 0.5)


def _streak(line: PlayerTotals) -> Showing:
    merit, medal = (line.streak, line.best_streak), line.placed and line.streak > 1
    return Showing(merit, f"{line.streak} in a row", f"best {line.best_streak}", medal=medal)


def _each(showings: Mapping[int, Showing], standings: Standings) -> list[Tier]:
    return [(showings[p], {(p,)}) for p in sorted(showings) if p not in standings.hidden]


def _players_by(showing: Callable[[PlayerTotals], Showing]) -> Tiers:
    return lambda standings, _: _each(
        {player: showing(line) for player, line in standings.lines.items()}, standings
    )


def _pairs(standings: Standings, _: Mapping[int, int]) -> Iterator[Tier]:
    for record, pairs in sorted(standings.pairs_by_record.items(), reverse=True):
        if pairs:
            yield _win_rate(WinLoss(*record), PLACING_PAIR_GAMES), pairs


def _plays(what: str) -> Tiers:
    def tiers(standings: Standings, _: Mapping[int, int]) -> list[Tier]:
        showings = {}
        for player, tally in standings.tallies.items():
            if total := getattr(tally, what):
                rated = what == "points" and tally.tosses and tally.tracked_games >= _TRACKED_GAMES
                detail = f"{tally.scoring_tosses / tally.tosses:.0%} of tosses" if rated else ""
                showings[player] = Showing((total, 0), str(total), detail)
        return _each(showings, standings)

    return tiers


def _fives(standings: Standings, fives: Mapping[int, int]) -> list[Tier]:
    """No medals, since saying it costs a drink."""
    return _each({p: Showing((n, 0), f"{n}×", medal=False) for p, n in fives.items()}, standings)


_WINNING = "a winning record"
RANKINGS = {
    "rating": Ranking("Rating", _players_by(_rating), medal_takes=_WINNING),
    "wins": Ranking(
        "Wins", _players_by(_wins), "fewer losses", f"{PLACING_GAMES} games and {_WINNING}"
    ),
    "win-rate": Ranking("Win rate", _players_by(_win_rate), "more games", _WINNING),
    "points": Ranking(
        "Points",
        _plays("points"),
        note=f"A rate shows after {_TRACKED_GAMES} games tracked toss by toss",
    ),
    "sinks": Ranking("Sinks", _plays("sinks")),
    "catches": Ranking("Catches", _plays("catches"), note="Counted when the catcher is logged"),
    "streak": Ranking(
        "Streak",
        _players_by(_streak),
        "the longer best streak",
        f"{PLACING_GAMES} games and 2 wins in a row",
    ),
    "pairs": Ranking(
        "Best pairs", _pairs, "more games", _WINNING, placing_games=PLACING_PAIR_GAMES
    ),
    "fives": Ranking("Fives offenders", _fives),
}


def overtaking(
    standings: Standings, rows: list[BoardRow], asker: int | None
) -> tuple[int, int, str] | None:
    """The order on a rating board that is likeliest to be argued with: the asker's being below a
    worse record, or else a top place's going to one. Gives who is above, who below, and why."""
    lines, placed = standings.lines, [row.players[0] for row in rows if row.place]
    pairs = [(above, asker) for above in placed] if asker is not None and asker in placed else []
    pairs += [(above, below) for above in placed[:MEDALS] for below in placed]
    for above, below in pairs:
        upper, lower = lines[above], lines[below]
        worse = upper.for_record < lower.for_record and upper.rate < lower.rate
        if worse and upper.rating > lower.rating:
            leads = {
                "had harder matchups": upper.for_matchups - lower.for_matchups,
                "had bigger wins and closer losses": upper.nudges - lower.nudges,
                "began the season rated higher": upper.start - lower.start,
            }
            return above, below, max(leads, key=leads.__getitem__)
    return None
