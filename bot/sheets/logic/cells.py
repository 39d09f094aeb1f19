"""What a single cell says: a number, a score, a team, a yes or no."""

import re
import unicodedata

# "Na" and "Nan" are names, so the machine-written blanks are matched in their own case.
_BLANK = re.compile(r"[-–—_?.:=\s]*|NA|NaN|nan|(?i:#?n/a|null|none|tbd|unknown|\(?solo\)?)")
_NOBODY = re.compile(r"[-–—_\s]*|NA|NaN|nan|(?i:n/a|null|none|\(?solo\)?)")
_NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d*)?(?:[eE][-+]?\d\d?)?")
_PAIR = re.compile(
    r"(?:(?P<before>[wl]|won|lost|win|loss)[\s,]*)?\(?"
    r"(?P<first>\d{1,3})\s*(?:[-‐‒–—−:/,x_]+|to|vs?\.?|\s)\s*(?P<second>\d{1,3})\)?"
    r"(?:\s*(?P<after>[wl]))?\s*(?:\(?\d?ot\)?|\([^()]*\)|[*!]+)?",
    re.IGNORECASE,
)
_SET = re.compile(r"(\d{1,3}) ?[-–:/] ?(\d{1,3})(?: ?\([^()]*\))?")
_SETS = re.compile(rf"(?:{_SET.pattern}(?:[\s,;/|]+|$)){{2,}}")
_SCORE_IN_WORDS = re.compile(r"(?:^|(?<=\s))\(?\d{1,3} ?[-–] ?\d{1,3}\)?(?:$|(?=\s[^\W\d]))")
_TICKS = "✓✔✅☑🏆👑⭐★"
_YES = {*_TICKS, "y", "yes", "true", "1", "1.0", "x", "w", "win", "won", "winner"}
_YES |= {"ja", "oui", "sí", "sim"}
_NO = {*"✗✘❌", "n", "no", "false", "0", "0.0", "l", "loss", "lost", "lose", "loser", "lost to"}
_NO |= {"nein", "nee", "nei", "nej", "non", "não"}

LONGEST_FIGURE = 70  # no score, date or time is longer; it keeps their patterns quick
WON_MARK = re.compile(rf"[*{_TICKS}]+\ufe0f?|\((?:w|won|winners?)\)", re.IGNORECASE)
JOINERS = re.compile(r"[&+/\\;|]|\s(?:(?i:and|with|w/|'?n'?)|[xyeiи]|e[nt]|og|och|und)\s")
VERSUS = re.compile(r"\s(?:vs?\.?|versus|@|(?P<beat>beats?|def\.?|defeat(?:s|ed)))\s", re.I)


def plain(text: str) -> str:
    """Without full-width forms, or the marks that keep a spreadsheet from converting a cell."""
    text = text[2:-1] if text.startswith('="') and text.endswith('"') else text
    return unicodedata.normalize("NFKC", text).removeprefix("'")


def is_blank(text: str) -> bool:
    return _BLANK.fullmatch(text) is not None


def is_nobody(text: str) -> bool:
    """An empty seat. "?" and "unknown" are blank too, but somebody sat there."""
    return _NOBODY.fullmatch(text) is not None


def number(text: str) -> float | None:
    text = plain(text)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def scores(text: str) -> list[tuple[int, int]]:
    """Both scores, as in "7 to 4" or "W 9:7 (OT)", or those of each set: "7-4, 2-7, 8-6"."""
    if one := _match_pair(text):
        return [(int(one["first"]), int(one["second"]))]
    found = _SET.findall(text) if len(text) <= LONGEST_FIGURE and _SETS.fullmatch(text) else []
    return [(int(first), int(second)) for first, second in found]


def apart(text: str) -> tuple[str, str]:
    """The names and the score of a cell that may hold both: "Ann won 7-4", "7-4 Ann"."""
    found = _SCORE_IN_WORDS.search(text) if len(text) <= 3 * LONGEST_FIGURE else None
    score = found[0] if found else ""
    return re.sub(r"\s(?:wins?|won)$", "", text.replace(score, "").strip()), score


def _match_pair(text: str) -> re.Match[str] | None:
    return _PAIR.fullmatch(plain(text)) if len(text) <= LONGEST_FIGURE else None


def yes_or_no(text: str) -> bool | None:
    """A tick, a yes, a W; also the W or L beside a score."""
    if found := _match_pair(text):
        text = found["before"] or found["after"] or ""
    word = text.casefold().removesuffix("\ufe0f")  # which asks for the emoji form
    link = VERSUS.fullmatch(f" {word} ")
    return True if word in _YES or (link and link["beat"]) else False if word in _NO else None


def split_team(text: str, joiners: re.Pattern[str] = JOINERS) -> list[str]:
    return [name for part in joiners.split(text) if (name := part.strip())]
