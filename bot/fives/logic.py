"""Does this chat message say five or seven?

Drop what the author didn't say (quotes, links, mentions), undo disguises, then look for the
numbers outside larger ones. Where a line can be read two ways the innocent reading wins, since a
false drink is worse than a missed one. Every message runs through here on the event loop, so
each pattern is linear; `benchmarks/fives.py` checks that.
"""

import re
import unicodedata
from enum import Enum, auto
from itertools import chain


class Heard(Enum):
    NOTHING = auto()
    FIFTY = auto()
    FORBIDDEN = auto()


def hear(text: str, *, digits: bool = True) -> Heard:
    """Judge one message. With `digits` off, a typed 5 or 7 doesn't count."""
    for pattern in _NOT_SPEECH:
        text = pattern.sub(_CUT, text)
    text = _undisguised(text)
    if digits and _LONE_DIGIT.search(text):
        return Heard.FORBIDDEN
    words = set(_WATCHED_WORD.findall(text))
    if words & {"five", "seven"}:
        return Heard.FORBIDDEN
    return Heard.FIFTY if "fifty" in words else Heard.NOTHING


def _undisguised(text: str) -> str:
    text = text.translate(_PLAIN_CHARACTERS).lower()
    for mark in ("||", "~~", "*", "_", "`"):
        if text.count(mark) > 1:  # a lone mark formats nothing, as in "5*3"
            text = text.replace(mark, "")
    for respelling, plain in _RESPELLINGS.items():
        text = text.replace(respelling, plain)
    for word, disguises in _DISGUISES.items():
        text = disguises.sub(word, text)
    return text


# Stands in for dropped text, so that its neighbours never join into a word or a number.
_CUT = "\0"

_ENDINGS = "com?|net|org|edu|gov|io|gg|tv|app|dev|png|jpe?g|gif|mp4|pdf"
_NOT_SPEECH = (
    re.compile(r"(?m)^ *+>(?:>> (?s:.*)| .*)"),  # quotes; >>> runs to the end
    re.compile(r"<(?:[@#][!&]?|/[\w -]++:|\w*+:)[\w:-]++>"),  # mentions, emoji, timestamps
    re.compile(r"(?ai)(?:://|\bwww\.)[^\s<>]*+"),  # links
    re.compile(  # bare domains, mail addresses, file names
        rf"(?ai)(?<![\w.@-])[\w@-][\w.@-]*\.(?=[a-z][a-z])(?<=\w\.)"
        rf"(?:[a-z]++/|(?:{_ENDINGS})\b)[^\s<>]*+"
    ),
)

# Characters whose shape Unicode's own names and decompositions don't reveal.
_LOOK_ALIKES = {
    "f": "ϜϝҒғӺӻſẝքᖴꓝ₣ʄ千",
    "i": "ıіІιΙɩӀӏꙇاו׀ⲒⲓᎥꭵꓲเ丨",
    "v": "νυѵѴʋ∨⋁۷טשᐯᏙᏉꮩꓦⴸ",
    "e": "еЕєЄҽҼэЭεΕϵΣξəǝƏƎɛƐ℮∈ᎬᏋꭼꓰⴹᗴ乇",
    "s": "ѕЅςʃՏֆᏚᏕꮪꓢᔕƽ₴ร丂",
    "n": "ΝηπпПиИոռղŋŊⲚⲛᏁꓠᑎ₦ภ几",
    "t": "тТτΤ",
    "y": "уУγΥ",
    "'": "‘’ʼ´′",
    "-": "‐‑‒–−",
    "/": "⁄∕",
    " ": "\u115f\u1160\u3164\uffa0",  # blanks that Unicode files as letters
}
_SHAPES = {char: plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_LETTER_IN_NAME = re.compile(r"(?:LATIN|INDICATOR) .*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")
# Where Unicode keeps alphabets, accents, letter styles and invisible characters.
_DISGUISING_BLOCKS = (
    range(0x80, 0x3400),
    range(0xA640, 0xAC00),
    range(0xFB00, 0x10000),
    range(0x1D100, 0x1D800),
    range(0x1F100, 0x1F200),
    range(0x1FBF0, 0x1FBFA),
    range(0xE0000, 0xE01F0),
)


def _plain(char: str) -> str:
    """What a reader takes `char` for. Never longer, so no message can balloon."""
    base = unicodedata.normalize("NFKD", char)[0]
    if shape := _SHAPES.get(char) or _SHAPES.get(base):
        return shape
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):  # accents, keycaps, zero widths
        return ""
    if char.isdigit():
        return str(unicodedata.digit(char))
    if letter := _LETTER_IN_NAME.search(unicodedata.name(char, "")):
        return letter[1]
    styled = len(unicodedata.normalize("NFKC", char)) == 1
    return base if styled and base.isascii() else char


# ASCII is listed though it stays as it is, because a look-up that fails is slower.
_PLAIN_CHARACTERS = {
    code: plain
    for code in chain(range(0x80), *_DISGUISING_BLOCKS, map(ord, _SHAPES))
    if (plain := _plain(chr(code))) != chr(code) or code < 0x80
}

_RESPELLINGS = {"\\/": "v"} | dict.fromkeys(("ﬁv", "flv", "fyv", "phiv", "5iv"), "fiv")


def _disguises(word: str, *spellings: str) -> re.Pattern[str]:
    """Match `word` stretched, spaced out, or with each letter in any of its `spellings`."""
    first, *rest = spellings
    solid = "".join(f"[{letter}]++" for letter in rest)
    spaced = "".join(rf"[^\w'{_CUT}{letter}]{{0,8}}+_?[{letter}]++" for letter in rest)
    # "ive" and "even" are words, so "P.S. even" and "F, ive lost" are ordinary chat.
    own_word = rf"\W\W{{1,7}}+{word[1:]}|\s{word[1:]}"
    spelling_goes_on = r"'\w|[^\w']{1,8}+[rst]\b"  # "f i v e r", "s e v e n t y"
    undisguised = rf"(?<={word[0]}){word[1:]}\s"  # nothing to rewrite, so skip it quickly
    return re.compile(
        rf"[{first}](?<![\w$].)(?!{undisguised})[{first}]*+(?={spaced}(?!\w))"
        rf"(?:{solid}|(?<!\w['.].)(?!{own_word}){spaced}(?!{spelling_goes_on}))(?!\w)"
    )


_DISGUISES = {
    "five": _disguises("five", "f", "i1!|¡", "v", "e3€"),
    "seven": _disguises("seven", "s57$", "e3€", "v7", "e3€", "n"),
}

_ONES = "(?:one|two|three|four|five|six|seven|eight|nine)"
_TENS = "(?:twenty|thirty|fou?rty|fifty|sixty|seventy|eighty|nine?ty)"
_SCALE = "(?:hundred|thousand|million|billion|trillion)"
_JOIN = r"[\ -]\ {0,2}+"
_DECIMALS = rf"point(?:{_JOIN}(?:{_ONES}|zero|oh)\b)+"
_GOES_ON = (
    rf"{_JOIN}(?:k|000|dozen|grand|teen|[13]/[24]|and\ a\ (?:half|quarter)"
    rf"|{_SCALE}(?:th)?s?|{_DECIMALS})\b"
)
# Larger numbers are matched first, so that the words inside them are never captured.
_WATCHED_WORD = re.compile(
    rf"""
    \b(?=[a-z]{{3}})(?:
      {_TENS}{_JOIN}{_ONES}                                       # twenty-five
    | (?:five|seven|fifty)(?={_GOES_ON})                          # seven thousand
    | {_ONES}{_JOIN}(?:
        fifteen|{_TENS}(?:{_JOIN}{_ONES})?                        # seven thirty
      | oh?{_JOIN}{_ONES}                                         # seven oh five
      | {_DECIMALS}                                               # five point seven
      )
    | (?:ten|eleven|twelve|twenty|nineteen|double){_JOIN}oh?{_JOIN}{_ONES}
    | {_SCALE},?{_JOIN}(?:and{_JOIN})?
      (?:{_TENS}(?:{_JOIN}{_ONES})?|{_ONES})                      # a hundred and five
    | (?:game|match|this|that|some|which)\ point                  # not a decimal point
    | {_DECIMALS}
    | (five|seven|fifty)
    )\b
    """,
    re.VERBOSE,
)
_LONE_DIGIT = re.compile(
    rf"""
    [57](?<!\w.)(?!\w)
    (?![./']\d) (?<!\d[./'].) (?<!(?<![\w.])\..)                  # 5.2, 7/4, 24/7, .5
    (?!:\d\d|,\d\d\d|'s\b)                                        # 7:30, 5,000, 5's
    (?!(?<!\d,.),\d++(?!,\d)) (?!(?<=\d,.)(?<!\d,\d,.)(?!,\d))    # 5,2 and 2,5, but not 5,6,7
    (?!-\d\d?-\d\d) (?!(?<=\d-.)-\d\d)                            # 7-4-26, 4-7-26
    (?<!\d{{4}}-.) (?<!\d{{4}}-\d-.) (?<!\d{{4}}-\d\d-.)          # 2026-7-5
    (?!{_GOES_ON})
    """,
    re.VERBOSE,
)
