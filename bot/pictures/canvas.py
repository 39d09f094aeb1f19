"""The canvas that every picture is drawn on, measured in points from its top left corner."""

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from bot.pictures import look
from bot.pictures.text import Style, fit, fit_apart, fit_numbered, font_for

Point = tuple[float, float]
Align = Literal["left", "center", "right"]

HEADER_HEIGHT = 62
LABEL = Style(10, look.MUTED, bold=True)

_LEFT_TO_RIGHT = "\u200e"
_HALF_CAP_HEIGHT = 0.36  # of the font size


class _Line(NamedTuple):
    text: str
    at: Point
    style: Style
    width: float
    align: Align


class Canvas:
    def __init__(self, title: str, subtitle: str, max_height: float = look.MAX_HEIGHT) -> None:
        self._height = max_height
        size = (look.WIDTH / 72, max_height / 72)
        self._figure = Figure(size, look.DPI, facecolor=look.BACKGROUND)
        to_fractions = Affine2D().scale(1 / look.WIDTH, -1 / max_height).translate(0, 1)
        self._points = to_fractions + self._figure.transFigure
        self._lines: list[_Line] = []
        self._header(title, subtitle)

    def text(self, text: str, at: Point, style: Style, width: float, align: Align = "left") -> None:
        """Write one line, centred on `at` vertically and never wider than `width`."""
        self._lines.append(_Line(text, at, style, width, align))

    def box(
        self,
        corner: Point,
        width: float,
        height: float,
        fill: str = look.PANEL,
        outline: str = "none",
        radius: float = 4,
    ) -> None:
        shape = FancyBboxPatch(
            corner,
            width,
            height,
            boxstyle=f"round,pad=0,rounding_size={radius}",
            facecolor=fill,
            edgecolor=outline,
            linewidth=1.2,
            zorder=2,
            transform=self._points,
        )
        self._figure.add_artist(shape)

    def line(
        self, points: Sequence[Point], colour: str, weight: float, pattern: str = "solid"
    ) -> None:
        xs, ys = zip(*points, strict=True)
        line = Line2D(xs, ys, color=colour, lw=weight, ls=pattern, zorder=1, transform=self._points)
        self._figure.add_artist(line)

    def shapes(self, outlines: Sequence[Path], colours: Sequence[str]) -> None:
        shapes = PathCollection(
            outlines, facecolors=colours, edgecolors=colours, linewidths=0.25, zorder=3
        )
        shapes.set_transform(self._points)
        self._figure.add_artist(shapes)

    def axes(self, left: float, top: float, bottom: float) -> Axes:
        """A plot that reaches the right margin. Its tick labels fall outside these bounds."""
        axes = self._figure.add_axes(
            (
                left / look.WIDTH,
                1 - bottom / self._height,
                (look.RIGHT - left) / look.WIDTH,
                (bottom - top) / self._height,
            ),
            frameon=False,
            axisbelow=True,
        )
        axes.grid(axis="y", color=look.RULE, linewidth=0.6)
        axes.tick_params(length=0, pad=6, labelsize=11, labelcolor=look.MUTED)
        return axes

    def png(self, bottom: float) -> bytes:
        """The canvas, cut off one margin below `bottom`."""
        for line, (text, style) in zip(self._lines, _fitted(self._lines), strict=True):
            self._write(text, line.at, style, line.align)
        png = BytesIO()
        width, height = self._figure.get_size_inches()
        cut = max(0, height - round(bottom + look.MARGIN) / 72)
        self._figure.savefig(png, format="png", bbox_inches=Bbox([[0, cut], [width, height]]))
        return png.getvalue()

    def _write(self, text: str, at: Point, style: Style, align: Align) -> None:
        x, y = at
        line = Text(
            x,
            y + style.size * _HALF_CAP_HEIGHT,
            # Without the mark, a line that opens with an Arabic name would read backwards.
            _LEFT_TO_RIGHT + text,
            color=style.colour,
            fontproperties=font_for(text, style.size, bold=style.bold),
            horizontalalignment=align,
            verticalalignment="baseline",
            parse_math=False,
            usetex=False,
            transform=self._points,
        )
        self._figure.add_artist(line)

    def _header(self, title: str, subtitle: str) -> None:
        side, pip = 32, 5.5
        left, top = look.RIGHT - side, 15
        self.box((left, top), side, side, look.AMBER, radius=7)
        for share in (0.27, 0.5, 0.73):
            inset = side * share - pip / 2
            self.box((left + inset, top + inset), pip, pip, look.BACKGROUND, radius=pip / 2)
        width = look.SPAN - side - 10
        self.text(title, (look.LEFT, 23), Style(18, bold=True), width)
        self.text(subtitle, (look.LEFT, 44), Style(12.5, look.MUTED), width)


def _fitted(lines: Sequence[_Line]) -> list[tuple[str, Style]]:
    """Each line fitted to its width, so that no two different texts read the same."""
    fitted = [fit(line.text, line.style, line.width) for line in lines]
    for index, line, alike in _clashes(lines, fitted):
        fitted[index] = fit_apart(line.text, alike, line.style, line.width)
    for index, line, alike in _clashes(lines, fitted):
        number = alike.index(line.text) + 1
        fitted[index] = fit_numbered(line.text, number, line.style, line.width)
    return fitted


def _clashes(
    lines: Sequence[_Line], fitted: Sequence[tuple[str, Style]]
) -> list[tuple[int, _Line, list[str]]]:
    """The lines that read like a different one, each with all the texts that read that way."""
    sources = defaultdict[str, set[str]](set)
    for line, (shown, _) in zip(lines, fitted, strict=True):
        sources[shown].add(line.text)
    alike = [sorted(sources[shown]) for shown, _ in fitted]
    return [(i, line, alike[i]) for i, line in enumerate(lines) if len(alike[i]) > 1]
