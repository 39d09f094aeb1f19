"""A result in plain words, winners first."""

from bot.core.roster import Roster
from bot.game.result import Result
from bot.game.state import Score


def winning_score(result: Result) -> Score | None:
    return result.score and (result.score[result.winner], result.score[1 - result.winner])


def final_score(result: Result) -> str:
    """Empty if no score is known."""
    score = winning_score(result)
    if score is None:
        return "by forfeit" if result.source == "forfeited" else ""
    return f"{'by a self-sink, at ' if result.self_sink else ''}{score[0]}–{score[1]}"


def result_text(result: Result, roster: Roster) -> str:
    winners, losers = roster.team_name(result.winners), roster.team_name(result.losers)
    return f"{winners} beat {losers} {final_score(result)}".strip()
