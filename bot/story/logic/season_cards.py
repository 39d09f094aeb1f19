"""A season's wrap-up, and each player's own card for it."""

from collections.abc import Iterator

from bot.common.wording import counted, verb
from bot.league.logic.player_records import partners
from bot.league.logic.ranking import Ranked
from bot.league.logic.replay import League
from bot.league.logic.running_totals import PLACING_GAMES, Side, Standings, WinLoss, with_most
from bot.pictures import CardRow, Highlight, PictureCard, dashed, signed
from bot.story.logic.story_lines import TeamName

_PARTNERS_SHOWN = 6


def wrap_up(league: League, season: Standings, name: TeamName) -> PictureCard:
    champions = [name((player,)) for player in league.champions.get(season.period.number, ())]
    rows = [
        CardRow(
            name(r.players),
            _record(season.lines[r.players[0]]),
            r.showing.figure,
            r.mark or "–",
            r.medal,
        )
        for r in Ranked("rating", season, {}).rows()
    ]
    return PictureCard(
        season.period.name,
        f"{counted(len(season.results), 'game')} · {counted(len(rows), 'player')}",
        [Highlight(verb(champions, "Champions", "Champion"), champions)] if champions else [],
        [Highlight(award, list(map(name, won)), detail) for award, won, detail in _awards(season)],
        rows,
        notes=[f"A place or an award takes {PLACING_GAMES} games."],
    )


def verdict(league: League, season: Standings) -> str | None:
    if champions := league.champions.get(season.period.number):
        return (
            f"{verb(champions, 'Champions', 'Champion')} of {season.period.name}, first on its "
            f"board with a rating of {season.lines[champions[0]].rating}."
        )
    nobody = f"Nobody played {PLACING_GAMES} games in {season.period.name}, so it has no champion."
    return nobody if season.results else None


def players_card(league: League, season: Standings, player: int, name: TeamName) -> PictureCard:
    line, tally = season.lines[player], season.tallies.get(player)
    own = Ranked("rating", season, {}).best_of({(player,)})
    standing = counted(line.games, "game")
    if player in league.champions.get(season.period.number, ()):
        standing = "Champion"
    elif own and own.place:
        standing = f"{'Joint' if own.shared else 'Ranked'} #{own.place} of {len(season.placed())}"
    games = [result for result in season.results if player in result.players]
    peak = max(league.rated[result.game_id].ratings[player] for result in games)
    held = [award for award, won, _ in _awards(season) if any(player in side for side in won)]
    facts = {
        "Rating": f"{line.rating} ({signed(line.climb)} this season)",
        "Peak rating": str(peak) if peak > max(line.rating, line.start) else "",
        "Best streak": f"{line.best_streak} wins in a row" if line.best_streak > 1 else "",
        "Points": f"{tally.points:,} logged" if tally and tally.points else "",
        "Sinks": str(tally.sinks) if tally and tally.sinks else "",
        "Awards": ", ".join(held),
    }
    together = partners(games, (player,)).items()
    best = [(side, r) for side, r in together if r.wins and season.hidden.isdisjoint(side)]
    best.sort(key=lambda partner: (partner[1].wins, partner[1].rate), reverse=True)
    return PictureCard(
        name((player,)),
        season.period.name,
        [Highlight(standing, [], f"{line} · {line.rate:.0%} won")],
        [Highlight(heading, [], text) for heading, text in facts.items() if text],
        [CardRow(name(p), _record(r), f"{r.rate:.0%}") for p, r in best[:_PARTNERS_SHOWN]],
        headings=("Most wins with", "W–L", "Won"),
    )


def _record(record: WinLoss) -> str:
    return dashed(record.wins, record.losses)


def _awards(season: Standings) -> Iterator[tuple[str, tuple[Side, ...], str]]:
    """Each one's name, all who share its best figure, and the words for that figure."""
    placed, tallies = season.placed().items(), season.tallies
    pairs = {
        pair: round(100 * wins / (wins + losses))
        for pair, (wins, losses) in season.pairs.items()
        if wins + losses >= PLACING_GAMES
    }
    contests: list[tuple[str, dict[Side, int], str, int]] = [
        ("Most wins", {(p,): line.wins for p, line in placed}, ", with {}", 1),
        ("Biggest climb", {(p,): line.climb for p, line in placed}, ", up {}", 1),
        ("Best streak", {(p,): line.best_streak for p, line in placed}, ", {} in a row", 3),
        ("Best pair", pairs, ", won {}%", 51),
        ("Most sinks", {(p,): tallies[p].sinks for p, _ in placed if p in tallies}, ", with {}", 1),
    ]
    for award, figures, detail, least in contests:
        if (most := max(figures.values(), default=0)) >= least:
            yield award, with_most(figures), detail.format(most)
