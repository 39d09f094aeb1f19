"""What each player did in a game, and who gets its result."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.game.plays import Turn, added_plays, is_defenders_play, is_toss
from bot.game.state import SUBSTITUTE, Call, State, Teams

_UNCAUGHT = ("point", "two-hands", "trap", "reach", "bobble")
_TABLE_HITS = (*_UNCAUGHT, "catch", "dead", "dead-five")
_CUP_HITS = ("sink", "plink", "plink-saved", "splash-out")


@dataclass(slots=True)
class Tally:
    """What is stored with a result, for the league to add up."""

    points: int = 0
    sinks: int = 0
    catches: int = 0
    # These three count only in games tracked toss by toss, so that rates are honest.
    tosses: int = 0
    scoring_tosses: int = 0
    tracked_games: int = 0


@dataclass(frozen=True, slots=True)
class BoxLine:
    """None is for what the game didn't track."""

    points: int | None
    sinks: int | None
    tosses: int | None  # not those that were thrown again for nothing
    table_hits: int | None  # reached the far side without touching a cup
    cup_hits: int | None  # sinks included
    catches: int | None
    drops: int | None  # a player's is None if their side never named who dropped one
    fives: int | None
    own_plays: Mapping[str, int] | None  # the table's added plays, by id

    @property
    def hits(self) -> int:
        return (self.table_hits or 0) + (self.cup_hits or 0)


@dataclass(frozen=True, slots=True)
class BoxScore:
    players: Mapping[int, BoxLine]  # everyone who played, the first team's first
    teams: tuple[BoxLine, BoxLine]  # with what nobody was named for, such as a pair's drops
    sides: Mapping[int, int]  # each player's team


def tallies(state: State) -> dict[int, Tally]:
    tracked = state.tracking == "tosses"
    return {
        player: Tally(
            points=count["points"],
            sinks=count["sinks"],
            catches=count["catches"],
            tosses=count["tosses"] if tracked else 0,
            scoring_tosses=count["scoring_tosses"] if tracked else 0,
            tracked_games=int(tracked),
        )
        for (_, player), count in _counts(state).items()
        if player is not None and count["plays"]
    }


def box_score(
    state: State, counted_for: Teams | None = None, root: Callable[[int], int] = int
) -> BoxScore:
    """Someone whom a fix has put into `counted_for` has the line of the one taken out."""
    counts, by_toss = _counts(state), state.tracking == "tosses"
    by_point, fives = state.tracking != "result", state.rules.fives != "off"

    def line(count: Counter[str], *, knows_drops: bool) -> BoxLine:
        def tracked(key: str, known: bool) -> int | None:
            return count[key] if known else None

        own_plays = {what: count[f"own:{what}"] for what in added_plays(state.rules)}
        return BoxLine(
            points=tracked("points", by_point),
            sinks=tracked("sinks", by_point),
            tosses=tracked("tosses", by_toss),
            table_hits=tracked("table_hits", by_toss),
            cup_hits=tracked("cup_hits", by_toss),
            catches=tracked("catches", by_toss),
            drops=tracked("drops", knows_drops),
            fives=tracked("fives", fives),
            own_plays=own_plays if by_point else None,
        )

    totals = [
        sum((count for (team, _), count in counts.items() if team == side), Counter[str]())
        for side in (0, 1)
    ]
    players, sides = {}, {}
    successors = _successors(state, counted_for, root) if counted_for else {}
    for player in sorted(state.cups, key=partial(_side_of, state)):
        side = _side_of(state, player)
        unnamed = counts[side, None]["drops"]
        named = totals[side]["drops"] > unnamed or (by_toss and not unnamed)
        seat = successors.get(player, player)
        players[seat] = line(counts[side, player], knows_drops=by_point and named)
        sides[seat] = side
    first, second = (line(total, knows_drops=by_point) for total in totals)
    return BoxScore(players, (first, second), sides)


def _successors(state: State, teams: Teams, root: Callable[[int], int]) -> dict[int, int]:
    played, staying = set(map(root, state.cups)), set(map(root, teams[0] + teams[1]))
    found: dict[int, int] = {}
    for was, now in zip(credited_teams(state), teams, strict=True):
        gone = (player for player in was if root(player) not in staying)
        coming = (player for player in now if root(player) not in played)
        found.update(zip(gone, coming, strict=False))
    return found


def was_dropped(call: Call) -> bool:
    """Whether it scored for want of a clean catch."""
    return call.play.what in _UNCAUGHT and not call.effect.caught


def _side_of(state: State, player: int) -> int:
    """For someone who has been taken off, too."""
    subs = (c for c in state.calls if c.play.what == SUBSTITUTE and c.play.defender == player)
    return next((call.team for call in subs), state.team_of(player)) or 0


def _counts(state: State) -> dict[tuple[int, int | None], Counter[str]]:
    """By side and player. What nobody was named for is under None."""
    counts = defaultdict[tuple[int, int | None], Counter[str]](Counter)
    for call in state.calls:
        (what, player, defender, *_), effect, side = call.play, call.effect, call.team
        if side is None:
            continue
        thrower = counts[side, player]
        thrower["fives"] += what == "said-it"
        if not is_toss(what, state.rules):
            continue
        catcher = counts[1 - side, call.defenders[0] if len(call.defenders) == 1 else defender]
        thrower["plays"] += 1
        thrower["points"] += effect.points
        thrower["sinks"] += effect.sunk
        if effect.turn is Turn.PASSES or effect.worth:
            thrower["tosses"] += 1
            thrower["scoring_tosses"] += effect.points > 0
            thrower["table_hits"] += what in _TABLE_HITS
            thrower["cup_hits"] += what in _CUP_HITS
        catcher["plays"] += effect.caught or effect.defense_points
        catcher["points"] += effect.defense_points
        catcher["catches"] += effect.caught
        catcher["drops"] += was_dropped(call)
        (catcher if is_defenders_play(what, state.rules) else thrower)[f"own:{what}"] += 1
    return counts


def credited_teams(state: State) -> Teams:
    """With substitutes, a result goes to those at the table for the most points.

    A tie goes to whoever finished the game.
    """
    present = (Counter[int](), Counter[int]())
    total = 0
    for call in state.calls:
        gained, total = sum(call.score) - total + 2 * call.knocked_down, sum(call.score)
        for team in (0, 1):
            present[team].update(dict.fromkeys(call.teams[team], gained))

    def credited(team: int) -> tuple[int, ...]:
        finishers = state.teams[team]
        everyone = list(dict.fromkeys([*finishers, *present[team]]))
        longest = sorted(everyone, key=lambda player: -present[team][player])[: len(finishers)]
        return tuple(player for player in everyone if player in longest)

    return credited(0), credited(1)


def biggest_deficit(state: State) -> tuple[int, int] | None:
    """The score, winners first, when the winners were furthest behind."""
    if state.winner is None or state.self_sink:
        return None
    scores = [(call.score[state.winner], call.score[1 - state.winner]) for call in state.calls]
    worst = max(scores, key=lambda score: (score[1] - score[0], score[1]))
    return worst if worst[1] > worst[0] else None
