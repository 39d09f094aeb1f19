"""A player's rating, game by game.

Games are spaced evenly and labelled with their dates. On a true time axis a whole night, or a
whole import without dates, would collapse into one vertical line.
"""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.common.wording import counted
from bot.league.logic.rating_changes import STARTING_RATING
from bot.pictures import Picture, alt_text, look, signed
from bot.pictures.canvas import HEADER_HEIGHT, LABEL, Canvas
from bot.pictures.text import Style

_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM = 50, 120, 270
_MAX_DOTS = 30
_MIN_HEADROOM = 10


def picture(name: str, points: Sequence[tuple[date | None, int]]) -> Picture:
    days = [None, *(day for day, _ in points)]
    ratings = [STARTING_RATING, *(rating for _, rating in points)]
    known = [day for day in days if day]
    period = " to ".join(dict.fromkeys(map(_day_text, known[:1] + known[-1:])))
    canvas = Canvas(name, f"Rating over {counted(len(points), 'game')}")
    _figures(canvas, ratings)
    axes = canvas.axes(_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM)
    _plot(axes, ratings)
    _mark_games(axes, days)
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
    few = len(ratings) <= _MAX_DOTS
    axes.plot(ratings, "o-" if few else "-", color=look.AMBER, lw=2 if few else 1.2, markersize=4)
    axes.plot(len(ratings) - 1, ratings[-1], "o", color=look.INK, markersize=7, clip_on=False)
    axes.margins(x=0.02)
    headroom = max(_MIN_HEADROOM, (max(ratings) - min(ratings)) * 0.08)
    axes.set_ylim(min(ratings) - headroom, max(ratings) + headroom)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:.0f}")


def _mark_games(axes: Axes, days: Sequence[date | None]) -> None:
    """Marks the start and the middle and last games, and dates each whose day is new."""
    last = len(days) - 1
    labels = {0: "Start"}
    for before, game in pairwise(sorted({0, last // 2, last})):
        day = days[game]
        labels[game] = f"Game {game:,}" + (
            f"\n{_day_text(day)}" if day and day != days[before] else ""
        )
    axes.set_xticks(list(labels), list(labels.values()))
    axes.get_xticklabels()[-1].set_horizontalalignment("right")


def _day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
