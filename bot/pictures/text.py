"""Making any text drawable, measuring it, and fitting it to a width."""

import re
import unicodedata
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from math import floor
from pathlib import Path

from anyascii import anyascii
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font

from bot.pictures import look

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


def wrap(text: str, style: Style, width: float, max_lines: int) -> list[str]:
    """Break between words. The last line takes all that is left, so it may still need `fit`."""
    lines: list[str] = []
    for word in drawable(text).split():
        if lines and (len(lines) == max_lines or width_of(f"{lines[-1]} {word}", style) <= width):
            lines[-1] += f" {word}"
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


# Ships with matplotlib, and covers Latin, Greek, Cyrillic, Arabic and Hebrew.
_HOUSE_FAMILY = "DejaVu Sans"

# One fixed chain, as matplotlib keeps every font of every distinct chain open. Colour emoji fonts
# are left out because it can't draw them.
_NOTO_SCRIPTS = (
    "Arabic Bengali Devanagari Ethiopic Gujarati Gurmukhi Kannada Khmer Malayalam Myanmar Sinhala "
    "Tamil Telugu Thai"
)
_FALLBACK_FAMILIES = (
    *(f"Noto Sans {script}" for script in _NOTO_SCRIPTS.split()),
    *("Noto Sans CJK SC", "Noto Emoji", "Symbola"),
    *("Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Segoe UI Emoji"),
    "Arial Unicode MS",
)

TEAMMATES = " & "

_JOINERS = "\u200c\u200d"  # invisible, but they spell Persian and Indic words
_EMOJI_MODIFIERS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_MAX_STACKED_MARKS = 3


def font_for(text: str, size: float, *, bold: bool) -> FontProperties:
    """The font of a `drawable` text. It is bold only if the house font has all of it in bold."""
    if bold and _has(_HOUSE_FAMILY, "bold", text):
        return FontProperties(family=[_HOUSE_FAMILY], weight="bold", size=size)
    in_house = _has(_HOUSE_FAMILY, "normal", text)
    families = [_HOUSE_FAMILY, *(() if in_house else installed_fallbacks())]
    return FontProperties(family=families, weight="normal", size=size)


def drawable(text: str) -> str:
    """The text on one line, with whatever no font can draw spelled in Latin letters."""
    words = _EMOJI_MODIFIERS.sub("", unicodedata.normalize("NFC", text)).split()
    names = " ".join(map(_without_noise, words)).split(TEAMMATES)
    kept = TEAMMATES.join(map(_without_decoration, names)).split()
    return " ".join(map(_drawable_word, kept))


def _without_decoration(name: str) -> str:
    """An emoji that no font has can go, unless it is all that there is of the name."""
    if not any(char.isalnum() for char in name):
        return name
    kept = (c for c in name if unicodedata.category(c) != "So" or _one_font_has(c))
    return " ".join(word for word in "".join(kept).split() if word.strip(_JOINERS))


def _drawable_word(word: str) -> str:
    if _one_font_has(word):
        return word
    # Fonts can change between letters, but a letter and its marks must come from the same one.
    letters: list[str] = []
    for char in word:
        if letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
        elif char not in _JOINERS:
            letters.append(char)
    return "".join(map(_drawable_letter, letters)) or "?"


def _drawable_letter(letter: str) -> str:
    return next(filter(_one_font_has, (letter, letter[0])), None) or anyascii(letter)


def _without_noise(word: str) -> str:
    """Drop control codes, and the towers of accents that would reach into the next line."""
    kept = []
    stacked = 0
    for char in word:
        category = unicodedata.category(char)
        if category in ("Cc", "Cf", "Cs") and char not in _JOINERS:
            continue
        stacked = stacked + 1 if category in ("Mn", "Me") else 0
        if stacked <= _MAX_STACKED_MARKS:
            kept.append(char)
    return "".join(kept)


def _one_font_has(text: str) -> bool:
    return _has(_HOUSE_FAMILY, "normal", text) or any(
        _has(family, "normal", text) for family in installed_fallbacks()
    )


def _has(family: str, weight: str, text: str) -> bool:
    font = get_font(_path(family, weight))
    return all(font.get_char_index(ord(char)) for char in text)


@cache
def _path(family: str, weight: str) -> str:
    return findfont(FontProperties(family=[family], weight=weight))


@cache
def installed_fallbacks() -> tuple[str, ...]:
    # matplotlib lists the machine's fonts once ever, so it misses any installed since.
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # a bitmap font, or a broken one
            fontManager.addfont(path)
    regular = {f.name for f in fontManager.ttflist if f.weight == 400 and Path(f.fname).exists()}
    return tuple(family for family in _FALLBACK_FAMILIES if family in regular)
