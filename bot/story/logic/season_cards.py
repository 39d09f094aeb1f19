"""A season's wrap-up, and each player's own card for it."""

from collections import defaultdict
from collections.abc import Callable

from bot.common.wording import counted, verb
from bot.league.logic.ranking import BoardRow, Ranked
from bot.league.logic.replay import League
from bot.league.logic.running_totals import PLACING_GAMES, Side, Standings, WinLoss
from bot.pictures import signed
from bot.story.logic.awards import TeamName, award, names_in_a_tie
from bot.story.pictures import CardRow, Highlight, StoryCard

_LEAST_STREAK = 3
_PARTNERS_SHOWN = 6


def wrap_up(league: League, season: Standings, name: TeamName) -> StoryCard:
    champions = [(player,) for player in league.champions.get(season.period.number, ())]
    crown = Highlight(verb(champions, "Champions", "Champion"), names_in_a_tie(champions, name))
    rows = [
        CardRow(name(row.players), line.wins, line.losses, str(line.rating), place=_place(row))
        for row in _final_table(season)
        for line in [season.lines[row.players[0]]]
    ]
    return StoryCard(
        season.period.name,
        f"{counted(len(season.results), 'game')} · {counted(len(rows), 'player')}",
        [crown] if champions else [],
        _awards(season, name),
        rows,
        note=f"A place or an award takes {PLACING_GAMES} games.",
    )


def verdict(league: League, season: Standings) -> str | None:
    if champions := league.champions.get(season.period.number):
        return (
            f"{verb(champions, 'Champions', 'Champion')} of {season.period.name}, first on its "
            f"board with a rating of {season.lines[champions[0]].rating}."
        )
    nobody = f"Nobody played {PLACING_GAMES} games in {season.period.name}, so it has no champion."
    return nobody if season.results else None


def players_card(league: League, season: Standings, player: int, name: TeamName) -> StoryCard:
    line, table, tally = season.lines[player], _final_table(season), season.tallies.get(player)
    own = next(row for row in table if row.players == (player,))
    standing = counted(line.games, "game")
    if player in league.champions.get(season.period.number, ()):
        standing = "Champion"
    elif own.place:
        ranked = sum(row.place is not None for row in table)
        standing = f"{'Joint' if own.shared else 'Ranked'} #{own.place} of {ranked}"
    games = [result for result in season.results if player in result.players]
    rated = {result: league.rated[result.game_id] for result in games}
    peak = max(rated[result].after[result.players.index(player)] for result in games)
    partners = defaultdict[Side, WinLoss](WinLoss)
    for result in games:
        won = player in result.winners
        for partner in set(result.winners if won else result.losers) - season.hidden - {player}:
            partners[(partner,)].count(won)
    held = [a.heading for a in _awards(season, name, only=player)]
    facts = {
        "Rating": f"{line.rating} ({signed(line.rating - line.start)} this season)",
        "Peak rating": str(peak) if peak > max(line.rating, line.start) else "",
        "Best streak": f"{line.best_streak} wins in a row" if line.best_streak > 1 else "",
        "Points": f"{tally.points:,} logged" if tally and tally.points else "",
        "Sinks": str(tally.sinks) if tally and tally.sinks else "",
        "Awards": ", ".join(held),
    }
    best = sorted(
        (p for p in partners.items() if p[1].wins),
        key=lambda p: (p[1].wins, p[1].rate),
        reverse=True,
    )
    return StoryCard(
        name((player,)),
        season.period.name,
        [Highlight(standing, [], f"{line} · {line.rate:.0%} won")],
        [Highlight(heading, [], text) for heading, text in facts.items() if text],
        [CardRow(name(p), r.wins, r.losses, f"{r.rate:.0%}") for p, r in best[:_PARTNERS_SHOWN]],
        headings=("Most wins with", "Won"),
    )


def _final_table(season: Standings) -> list[BoardRow]:
    ranked = Ranked("rating", season, {})
    return ranked.rows(0, ranked.size)


def _place(row: BoardRow) -> str:
    return f"{'=' * row.shared}{row.place}" if row.place else "–"


def _awards(season: Standings, name: TeamName, only: int | None = None) -> list[Highlight]:
    """All of them, or `only` those that one player has a share in."""
    lines, tallies = season.lines, season.tallies
    placed = [p for p in sorted(lines) if lines[p].placed and p not in season.hidden]

    def each(figure: Callable[[int], int]) -> dict[Side, int]:
        return {(player,): figure(player) for player in placed}

    pairs = {
        pair: round(100 * wins / (wins + losses))
        for pair, (wins, losses) in season.pairs.items()
        if wins + losses >= PLACING_GAMES
    }
    contests = (
        ("Most wins", each(lambda p: lines[p].wins), ", with {}", 1),
        ("Biggest climb", each(lambda p: lines[p].rating - lines[p].start), ", up {}", 1),
        ("Best streak", each(lambda p: lines[p].best_streak), ", {} in a row", _LEAST_STREAK),
        ("Best pair", pairs, ", won {}%", 51),
        ("Most sinks", each(lambda p: tallies[p].sinks if p in tallies else 0), ", with {}", 1),
    )
    found = []
    for heading, figures, detail, least in contests:
        most = max(figures.values(), default=0)
        if only is None or any(only in side and figures[side] == most for side in figures):
            found += award(heading, figures, detail, name, least)
    return found
