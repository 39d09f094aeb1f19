"""Making any text drawable, measuring it, and fitting it to a width."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from math import floor
from os.path import commonprefix
from pathlib import Path

from anyascii import anyascii
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font

from bot.pictures import look

TEAMMATES = " & "

# Ships with matplotlib, and covers Latin, Greek, Cyrillic, Arabic and Hebrew.
_HOUSE_FAMILY = "DejaVu Sans"
# For matplotlib to fall back on, where they are installed. It can't draw colour emoji fonts.
_NOTO_SCRIPTS = (
    "Arabic Bengali Devanagari Ethiopic Gujarati Gurmukhi Kannada Khmer Malayalam Myanmar Sinhala "
    "Tamil Telugu Thai"
)
_EXTRA_FAMILIES = (
    *(f"Noto Sans {script}" for script in _NOTO_SCRIPTS.split()),
    *("Noto Sans CJK SC", "Noto Emoji", "Symbola"),
    *("Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Segoe UI Emoji"),
    "Arial Unicode MS",
)
_EMOJI_MODIFIERS = re.compile("[\ufe00-\ufe0f\u200d\U0001f3fb-\U0001f3ff]")
_PERSIAN_HALF_SPACE = "\u200c"
_MOST_STACKED_MARKS = 3  # a taller tower of accents would reach into the next line
_SMALLEST_SHARE = 0.88  # of its size, that text shrinks to before it is cut

_ruler: RendererBase = RendererAgg(1, 1, look.DPI)  # type: ignore[no-untyped-call]


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    colour: str = look.INK
    bold: bool = False


def width_of(text: str, style: Style) -> float:
    font = font_for(text, style.size, bold=style.bold)
    pixels, _, _ = _ruler.get_text_width_height_descent(text, font, ismath=False)
    return pixels / look.SCALE


def fit(text: str, style: Style, width: float) -> tuple[str, Style]:
    """A drawable line no wider than `width`: a little smaller if that helps, and then cut."""
    text = drawable(text)
    natural = width_of(text, style)
    if natural <= width:
        return text, style
    # Half-point steps, because matplotlib searches its fonts again for every new size.
    share = max(_SMALLEST_SHARE, 0.98 * width / natural)
    style = replace(style, size=floor(2 * style.size * share) / 2)
    return _shorten(text, style, width), style


def fit_apart(text: str, alike: Collection[str], style: Style, width: float) -> tuple[str, Style]:
    """For one of several texts that `fit` makes the same. It keeps the part where they differ."""
    own = drawable(text)
    shared = max(len(commonprefix([own, drawable(o)])) for o in alike if o != text)  # noqa: RUF071
    start = max(own.rfind(" ", 0, shared + 1) + 1, shared - 3)
    return fit(f"{own[:4].rstrip()}…{own[start:]}" if start > 5 else own, style, width)


def fit_numbered(text: str, number: int, style: Style, width: float) -> tuple[str, Style]:
    """For texts that nothing else tells apart, such as two names with one Latin spelling."""
    mark = f" ({number})"
    shown, style = fit(text, style, width - width_of(mark, style))
    return shown + mark, style


def wrap(text: str, style: Style, width: float, max_lines: int) -> list[str]:
    """Break between words. The last line takes all that is left, so it may still need `fit`."""
    lines: list[str] = []
    for word in text.split():
        longer = " ".join([*lines[-1:], word])
        if lines and (len(lines) == max_lines or width_of(drawable(longer), style) <= width):
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def team_lines(team: str, style: Style, width: float) -> list[str]:
    """A team on one line if it fits, and otherwise a name to a line."""
    first, joiner, second = team.partition(TEAMMATES)
    if not second or width_of(drawable(team), style) <= width:
        return [team]
    return [first, joiner + second]


def _shorten(text: str, style: Style, width: float) -> str:
    """Cut the longest names of a team first, so that one never pushes out the other."""
    if width_of(text, style) <= width:
        return text
    names = text.split(TEAMMATES, maxsplit=1)

    def cut_to(length: int) -> str:
        return TEAMMATES.join(n if len(n) <= length else f"{n[:length].rstrip()}…" for n in names)

    lengths = range(1, max(map(len, names)))
    longest = bisect_right(lengths, width, key=lambda length: width_of(cut_to(length), style))
    return cut_to(longest) if longest else "…"


def font_for(text: str, size: float, *, bold: bool) -> FontProperties:
    """The font of a `drawable` text. Other scripts are never bold, since few of their fonts are."""
    weight = "bold" if bold else "normal"
    if _has(_HOUSE_FAMILY, text, weight):
        return FontProperties(family=[_HOUSE_FAMILY], weight=weight, size=size)
    return FontProperties(family=[_HOUSE_FAMILY, *extra_families()], size=size)


def drawable(text: str) -> str:
    """The text on one line, with whatever no font can draw spelled in Latin letters."""
    names = " ".join(_without_noise(text).split()).split(TEAMMATES)
    return TEAMMATES.join(" ".join(_spelled(name).split()) for name in names)


def _spelled(name: str) -> str:
    """An emoji that no font has is dropped, unless the name has nothing else."""
    has_letters = any(map(str.isalnum, name))

    spelled = ""
    for char in name:
        category = unicodedata.category(char)
        if category[0] == "M" and _one_font_has(char):
            spelled += char if _one_font_has(spelled[-1:] + char) else ""  # or both would be boxes
        elif _one_font_has(char):
            spelled += char
        elif category != "So":
            spelled += anyascii(char)
        elif not has_letters:
            spelled += f" {re.sub('[:_]', ' ', anyascii(char)).title()} "
    return spelled.strip() or "?" * bool(name)


def _without_noise(text: str) -> str:
    kept, stacked = [], 0
    for char in _EMOJI_MODIFIERS.sub("", unicodedata.normalize("NFC", text)):
        category = unicodedata.category(char)
        if category not in ("Cc", "Cf", "Cs") or char.isspace() or char == _PERSIAN_HALF_SPACE:
            stacked = stacked + 1 if category in ("Mn", "Me") else 0
            if stacked <= _MOST_STACKED_MARKS:
                kept.append(char)
    return "".join(kept)


def _one_font_has(text: str) -> bool:
    return _has(_HOUSE_FAMILY, text) or any(_has(family, text) for family in extra_families())


def _has(family: str, text: str, weight: str = "normal") -> bool:
    font = get_font(_path(family, weight))
    return all(font.get_char_index(ord(char)) for char in text)


@cache
def _path(family: str, weight: str) -> str:
    return findfont(FontProperties(family=[family], weight=weight))


@cache
def extra_families() -> list[str]:
    # matplotlib lists the machine's fonts once ever, so it misses any installed since.
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # a bitmap font, or a broken one
            fontManager.addfont(path)
    regular = {f.name for f in fontManager.ttflist if f.weight == 400 and Path(f.fname).exists()}
    return [family for family in _EXTRA_FAMILIES if family in regular]
