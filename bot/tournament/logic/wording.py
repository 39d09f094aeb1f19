"""A match in words, the same in a message, a picture's alt text and a web page."""

from collections.abc import Sequence
from itertools import pairwise

from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.fixtures import Match, source_name
from bot.tournament.logic.standings import Standing

_BROKEN_BY = {"decider": "the decider", "seed": "seed alone"}


def side_names(bracket: Bracket, match: Match, names: Sequence[str]) -> tuple[str, str]:
    """Each team, or where it will come from. `names` are by seed."""
    first, second = (
        source_name(source, bracket.format.pool_count) if team is None else names[team]
        for team, source in zip(match.teams, match.fixture.sources, strict=True)
    )
    return first, second


def match_text(bracket: Bracket, match: Match, names: Sequence[str]) -> str:
    """Who plays, or what came of it."""
    forfeiters = " and ".join(names[team] for team in match.forfeited_by)
    if not match.settled:
        text = " v ".join(side_names(bracket, match, names))
        if forfeiters:
            return f"{text} (forfeited by {forfeiters})"
        games = [match.games_won(team) for team in match.teams]
        return f"{text} ({games[0]}–{games[1]} in games)" if any(games) else text
    if match.winner is None:
        return f"forfeited by {forfeiters}" if forfeiters else "not needed"
    winner = names[match.winner]
    if not match.losers:
        return f"{winner} had nobody to play"
    [loser] = match.losers
    beat = f"{winner} beat {names[loser]}"
    if forfeiters:
        return f"{beat} by forfeit"
    if match.tally(loser) is None:
        return beat
    score = f"{match.tally(match.winner)}–{match.tally(loser)}"
    return f"{beat} {score}{' in games' if match.best_of > 1 else ''}"


def tie_lines(table: Sequence[Standing], names: Sequence[str], places: range) -> list[str]:
    """What broke each tie at those places."""
    return [
        f"{names[row.team]} above {names[below.team]} on {_BROKEN_BY.get(why, why)}"
        for place, (row, below) in enumerate(pairwise(table))
        if place in places and (why := row.ahead_on)
    ]
