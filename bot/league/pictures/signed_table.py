"""The table from above, signed once for every sink."""

from collections.abc import Sequence
from math import ceil, sqrt
from random import Random
from textwrap import shorten

from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox

from bot.common.wording import counted
from bot.pictures import Picture, alt_text, look
from bot.pictures.canvas import HEADER_HEIGHT, Canvas, Point
from bot.pictures.text import drawable, font_for

MAX_SIGNATURES = 2000

_HEIGHT = 196
_WOOD, _GRAIN, _EDGE = "#e3c08d", "#d6b079", "#8a5f33"
_CUP, _CUP_RIM = "#c8322b", "#f7f1e6"
_PENS = ("#16181d", "#16409c", "#a3181c", "#0f5f35", "#5d2391", "#6b3410", "#075a66")
_CUP_WIDTH, _CUP_INSET = 22, 7
_END = _CUP_INSET + _CUP_WIDTH + 3  # at each end, kept clear for the cups
_CELL_SHAPE = 2.2  # a signature's width to its height
_WIDEST, _NARROWEST = 105, 22  # with more than fit, they overlap as on a real table
_LONGEST_NAME = 16


def picture(season: str, sinks: Sequence[tuple[str, int]]) -> Picture:
    total = sum(count for _, count in sinks)
    summary = f"{season} · {counted(total, 'sink')}"
    canvas = Canvas("The signed table", summary)
    _table(canvas)
    _sign(canvas, sinks)
    alt = alt_text(
        f"A table with a signature for each sink. {summary}",
        *(f"{name}: {counted(count, 'signature')}" for name, count in sinks),
    )
    return Picture(canvas.png(HEADER_HEIGHT + _HEIGHT), alt)


def _table(canvas: Canvas) -> None:
    top, bottom = HEADER_HEIGHT, HEADER_HEIGHT + _HEIGHT
    canvas.box((look.LEFT, top), look.SPAN, _HEIGHT, _WOOD, _EDGE)
    for y in range(top + 28, bottom, 28):
        canvas.box((look.LEFT + 1, y), look.SPAN - 2, 0.8, _GRAIN, radius=0)
    canvas.box((look.WIDTH / 2 - 0.75, top), 1.5, _HEIGHT, _EDGE, radius=0)
    for x in (look.LEFT + _CUP_INSET, look.RIGHT - _CUP_INSET - _CUP_WIDTH):
        for y in (top + _CUP_INSET, bottom - _CUP_INSET - _CUP_WIDTH):
            canvas.box((x, y), _CUP_WIDTH, _CUP_WIDTH, _CUP, _CUP_RIM, radius=_CUP_WIDTH / 2)


def _sign(canvas: Canvas, sinks: Sequence[tuple[str, int]]) -> None:
    chance = Random(0)  # the same sinks always give the same table
    signers = [signer for signer, (_, count) in enumerate(sinks) for _ in range(count)]
    signers = chance.sample(signers, min(len(signers), MAX_SIGNATURES))
    hands = {signer: _signature(sinks[signer][0]) for signer in set(signers)}
    places, width = _places(len(signers), chance)
    strokes = [
        hands[signer].transformed(
            Affine2D().scale(width, -width).rotate_deg(chance.uniform(-16, 12)).translate(*place)
        )
        for signer, place in zip(signers, places, strict=True)
    ]
    canvas.shapes(strokes, [_PENS[signer % len(_PENS)] for signer in signers])


def _places(count: int, chance: Random) -> tuple[list[Point], float]:
    """Where each signature's centre goes, on a loose grid, and how wide one may be."""
    left, top = look.LEFT + _END, HEADER_HEIGHT + 10
    width, height = look.SPAN - 2 * _END, _HEIGHT - 20
    columns = max(1, round(sqrt(count * width / height / _CELL_SHAPE)))
    rows = max(1, ceil(count / columns))
    places = [
        (
            left + width * (cell % columns + chance.uniform(0.42, 0.58)) / columns,
            top + height * (cell // columns + chance.uniform(0.38, 0.62)) / rows,
        )
        for cell in chance.sample(range(columns * rows), count)
    ]
    room = min(width / columns, _CELL_SHAPE * height / rows)
    return places, min(max(0.9 * room, _NARROWEST), _WIDEST)


def _signature(name: str) -> Path:
    """The name in a slanted hand, centred on the origin and fitted to a cell one unit wide."""
    name = drawable(name) or "X"
    text = shorten(name, _LONGEST_NAME, placeholder="") or name[:_LONGEST_NAME]
    families = ["STIXGeneral", *font_for(text, 10, bold=False).get_family()]
    font = FontProperties(family=families, style="italic", size=10)
    # TextPath would read what is between two dollar signs as mathematics.
    letters = TextPath((0, 0), text.replace("$", r"\$"), prop=font)
    leaning = letters.transformed(Affine2D().skew_deg(10, 0))
    bounds = Bbox.null()
    bounds.update_from_path(leaning)
    size = max(bounds.width, 1.3 * _CELL_SHAPE * bounds.height, 10)
    x, y = (bounds.x0 + bounds.x1) / 2, (bounds.y0 + bounds.y1) / 2
    return leaning.transformed(Affine2D().translate(-x, -y).scale(1 / size))
