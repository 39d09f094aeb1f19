"""The running score of one game."""

from collections.abc import Sequence
from itertools import pairwise

from matplotlib.ticker import MaxNLocator

from bot.common.wording import counted
from bot.pictures import Picture, alt_text, dashed, look
from bot.pictures.canvas import HEADER_HEIGHT, Canvas
from bot.pictures.text import Style

_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM = 38, 122, 276
# The second line is thinner and dashed, so both show while the score is level.
_LINES = ((look.AMBER, 3.5, "solid"), (look.BLUE, 2, "dashed"))


def picture(teams: tuple[str, str], scores: Sequence[tuple[int, int]]) -> Picture:
    timeline = [(0, 0), *scores]
    leads = [first - second for first, second in timeline]
    leaders = [lead > 0 for lead in leads if lead]
    changes = sum(before != after for before, after in pairwise(leaders))
    summary = f"{counted(len(scores), 'play')}, {counted(changes, 'lead change')}"

    canvas = Canvas("Play by play", summary)
    axes = canvas.axes(_PLOT_LEFT, _PLOT_TOP, _PLOT_BOTTOM)
    for side, (colour, weight, pattern) in enumerate(_LINES):
        points = [score[side] for score in timeline]
        axes.step(
            range(len(points)), points, where="post", color=colour, lw=weight, linestyle=pattern
        )
        axes.plot(len(scores), points[-1], "o", color=colour, ms=2 * weight + 2, clip_on=False)
        y = HEADER_HEIGHT + 10 + 24 * side
        canvas.line([(look.LEFT + 1, y), (look.LEFT + 21, y)], colour, weight, pattern)
        canvas.text(teams[side], (look.LEFT + 30, y), Style(14), look.SPAN - 70)
        canvas.text(str(points[-1]), (look.RIGHT, y), Style(18, colour, bold=True), 36, "right")
    for set_limits, axis, most in (
        (axes.set_xlim, axes.xaxis, len(scores)),
        (axes.set_ylim, axes.yaxis, max(map(max, timeline))),
    ):
        set_limits(-0.02 * max(most, 1), 1.03 * max(most, 1))
        axis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    middle = (_PLOT_LEFT + look.RIGHT) / 2
    canvas.text("Play", (middle, _PLOT_BOTTOM + 27), Style(11, look.MUTED), look.SPAN, "center")

    biggest_leads = zip(teams, (max(leads), -min(leads)), strict=True)
    alt = alt_text(
        f"Chart of the score, {teams[0]} against {teams[1]}: {dashed(*timeline[-1])}",
        summary,
        *(f"{t} led by up to {lead}" if lead else f"{t} never led" for t, lead in biggest_leads),
    )
    return Picture(canvas.png(_PLOT_BOTTOM + 30), alt)
