"""A game's picture. Each function imports its drawing module on first use, in the worker."""

from collections.abc import Sequence

from bot.pictures import Picture


def score_chart(teams: tuple[str, str], scores: Sequence[tuple[int, int]]) -> Picture:
    """The running score after each play of one game."""
    from bot.results.pictures import score

    return score.picture(teams, scores)
