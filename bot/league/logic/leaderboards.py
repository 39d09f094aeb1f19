"""Each way of ranking a period's players."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from bot.league.logic.standings import PLACING_GAMES, Standings

MEDALS = 3
PLACING_PAIR_GAMES = 3
MIN_TRACKED_GAMES = 3
_MEDALS_NOTE = f"A medal takes {PLACING_GAMES} games"


class Row(NamedTuple):
    players: tuple[int, ...]
    merit: tuple[float, ...]  # sorts the board; equal merit shares a place
    figure: str
    detail: str = ""
    placing: str = ""  # with too few games, a row is listed last and has no place
    medal: bool = True  # whether a top place earns one


class Inputs(NamedTuple):
    standings: Standings
    fives: Mapping[int, int]


class Overtaking(NamedTuple):
    """One player is rated above another who has the better record, mostly for this reason."""

    above: int
    below: int
    reason: Literal["matchups", "scores", "start"]


class Ranking(NamedTuple):
    title: str
    rows: Callable[[Inputs], Iterator[Row]]
    note: str = ""


def placing(games: int, needed: int = PLACING_GAMES) -> str:
    return f"placing, {games} of {needed}" if games < needed else ""


def _rating(inputs: Inputs) -> Iterator[Row]:
    for player, line in inputs.standings.lines.items():
        yield Row((player,), (line.rating,), str(line.rating), str(line), placing(line.games))


def _wins(inputs: Inputs) -> Iterator[Row]:
    for player, line in inputs.standings.lines.items():
        yield Row((player,), (line.wins, -line.losses), str(line), medal=line.placed)


def _win_rate(inputs: Inputs) -> Iterator[Row]:
    for player, line in inputs.standings.lines.items():
        merit = (line.rate, line.games)
        yield Row((player,), merit, f"{line.rate:.0%}", str(line), placing(line.games))


def _streak(inputs: Inputs) -> Iterator[Row]:
    for player, line in inputs.standings.lines.items():
        merit = (line.streak, line.best_streak)
        medal = line.placed and line.streak > 0
        yield Row(
            (player,), merit, f"{line.streak} in a row", f"best {line.best_streak}", "", medal
        )


def _pairs(inputs: Inputs) -> Iterator[Row]:
    for pair, record in inputs.standings.pairs.items():
        merit, progress = (record.rate, record.games), placing(record.games, PLACING_PAIR_GAMES)
        yield Row(pair, merit, f"{record.rate:.0%}", str(record), progress)


def _counted(what: str) -> Callable[[Inputs], Iterator[Row]]:
    def rows(inputs: Inputs) -> Iterator[Row]:
        for player, tally in inputs.standings.tallies.items():
            if total := getattr(tally, what):
                rate = scoring_rate(inputs.standings, player) if what == "points" else None
                detail = "" if rate is None else f"{rate:.0%} of tosses"
                yield Row((player,), (total,), str(total), detail)

    return rows


def _fives(inputs: Inputs) -> Iterator[Row]:
    for player, count in inputs.fives.items():
        yield Row((player,), (count,), f"{count}×", medal=False)  # not for what costs a drink


def scoring_rate(standings: Standings, player: int) -> float | None:
    tally = standings.tallies.get(player)
    if tally is None or tally.tracked_games < MIN_TRACKED_GAMES or not tally.tosses:
        return None
    return tally.scoring_tosses / tally.tosses


RANKINGS = {
    "rating": Ranking("Rating", _rating, "/stats adds a rating up"),
    "wins": Ranking("Wins", _wins, _MEDALS_NOTE),
    "win-rate": Ranking("Win rate", _win_rate),
    "points": Ranking(
        "Points",
        _counted("points"),
        f"A rate shows after {MIN_TRACKED_GAMES} games tracked toss by toss",
    ),
    "sinks": Ranking("Sinks", _counted("sinks")),
    "catches": Ranking("Catches", _counted("catches"), "Counted when the catcher is logged"),
    "streak": Ranking("Streak", _streak, _MEDALS_NOTE),
    "pairs": Ranking("Best pairs", _pairs),
    "fives": Ranking("Fives offenders", _fives),
}


def rank(by: str, inputs: Inputs, hidden: frozenset[int]) -> list[tuple[int | None, Row]]:
    """Each row with its place, best first. Tied rows are in the order that players joined."""
    rows = [row for row in RANKINGS[by].rows(inputs) if hidden.isdisjoint(row.players)]
    rows.sort(key=lambda row: row.players)
    rows.sort(key=lambda row: (not row.placing, row.merit), reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return [
        (None if row.placing else places.setdefault(row.merit, index), row)
        for index, row in enumerate(rows, start=1)
    ]


def overtaking(standings: Standings, placed: list[int], asker: int | None) -> Overtaking | None:
    """The order that is likeliest to be argued with, on a rating board of these players: the
    asker's being below a worse record, or else a medal's going to one."""
    lines = standings.lines
    pairs = [(above, asker) for above in placed] if asker is not None and asker in placed else []
    pairs += [(above, below) for above in placed[:MEDALS] for below in placed]
    for above, below in pairs:
        upper, lower = lines[above], lines[below]
        worse = upper.for_record < lower.for_record and upper.rate < lower.rate
        if worse and upper.rating > lower.rating:
            leads = {
                Overtaking(above, below, "matchups"): upper.for_matchups - lower.for_matchups,
                Overtaking(above, below, "scores"): upper.nudges - lower.nudges,
                Overtaking(above, below, "start"): upper.start - lower.start,
            }
            return max(leads, key=leads.__getitem__)
    return None
