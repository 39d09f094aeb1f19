"""A player's rating, game by game.

Games are spaced evenly and labelled with their dates. On a true time axis a whole night, or a
whole import without dates, would collapse into one vertical line.
"""

from collections.abc import Sequence
from datetime import date

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.common.wording import counted
from bot.league.logic.rating_changes import STARTING_RATING
from bot.pictures import Picture, alt_text, look, signed
from bot.pictures.canvas import HEADER_HEIGHT, LABEL, Canvas
from bot.pictures.text import Style

_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM = 50, 120, 270
_MAX_STEPS = 150  # more would only be fuzz on a phone
_MAX_DOTS = 30
_MIN_HEADROOM = 10


def picture(name: str, points: Sequence[tuple[date | None, int]]) -> Picture:
    days = [None, *(day for day, _ in points)]
    ratings = [STARTING_RATING, *(rating for _, rating in points)]
    known = [day for day in days if day]
    period = " to ".join(dict.fromkeys(map(_day_text, known[:1] + known[-1:])))
    canvas = Canvas(name, f"Rating over {counted(len(points), 'game')}")
    _figures(canvas, ratings)
    _plot(canvas.axes(_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM), ratings)
    _game_axis(canvas, days)
    alt = alt_text(
        f"Chart of {name}'s rating over {counted(len(points), 'game')}{period and ', '}{period}",
        f"It went from {ratings[0]} to {ratings[-1]} ({signed(ratings[-1] - ratings[0])})",
        f"Peak {max(ratings)}, low {min(ratings)}",
    )
    return Picture(canvas.png(_PLOT_BOTTOM + 34), alt)


def _figures(canvas: Canvas, ratings: Sequence[int]) -> None:
    figures = (
        ("NOW", ratings[-1], look.AMBER),
        ("PEAK", max(ratings), look.INK),
        ("LOW", min(ratings), look.INK),
    )
    gap = 6
    width = (look.SPAN + gap) / len(figures) - gap
    for index, (label, rating, colour) in enumerate(figures):
        left = look.LEFT + index * (width + gap)
        canvas.box((left, HEADER_HEIGHT), width, 44)
        canvas.text(label, (left + 9, HEADER_HEIGHT + 12), LABEL, width - 18)
        style = Style(18, colour, bold=True)
        canvas.text(str(rating), (left + 9, HEADER_HEIGHT + 30), style, width - 18)


def _plot(axes: Axes, ratings: Sequence[int]) -> None:
    """A long history is drawn in runs of games: a line through them, a band for their range."""
    games = np.linspace(0, len(ratings) - 1, min(len(ratings), _MAX_STEPS)).round().astype(int)
    history = np.asarray(ratings)
    lows, highs = np.minimum.reduceat(history, games), np.maximum.reduceat(history, games)
    axes.fill_between(games, lows, highs, color=look.AMBER, alpha=0.3, linewidth=0)
    marker = "o" if len(games) <= _MAX_DOTS else ""
    axes.plot(games, history[games], color=look.AMBER, linewidth=2, marker=marker, markersize=4)
    axes.plot(games[-1], ratings[-1], "o", color=look.INK, markersize=7, clip_on=False)
    headroom = max(_MIN_HEADROOM, (max(ratings) - min(ratings)) * 0.08)
    axes.set_ylim(min(ratings) - headroom, max(ratings) + headroom)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:.0f}")
    axes.set_xlim(*_game_limits(len(ratings)))
    axes.set_xticks([])


def _game_limits(count: int) -> tuple[float, float]:
    padding = 0.02 * (count - 1)
    return -padding, count - 1 + padding


def _game_axis(canvas: Canvas, days: Sequence[date | None]) -> None:
    """Mark the start and the middle and last games, and date each whose day is new."""
    low, high = _game_limits(len(days))
    span = look.RIGHT - _PLOT_LEFT
    last = len(days) - 1
    dated = None
    for game in sorted({0, last // 2, last}):
        x = _PLOT_LEFT + span * (game - low) / (high - low)
        canvas.line([(x, _PLOT_BOTTOM), (x, _PLOT_BOTTOM + 5)], look.MUTED, 1)
        lines = [f"Game {game:,}" if game else "Start"]
        if (day := days[game]) and day != dated:
            dated = day
            lines.append(_day_text(day))
        # The outer labels slide inwards to stay on the canvas.
        width = 80
        centre = min(max(x, look.LEFT + width / 2), look.RIGHT + 6 - width / 2)
        for row, line in enumerate(lines):
            at = (centre, _PLOT_BOTTOM + 14 + 14 * row)
            canvas.text(line, at, Style(11, look.MUTED), width, "center")


def _day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
