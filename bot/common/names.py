"""Players' names as people type them."""

import re
import unicodedata
from functools import lru_cache

from bot.common.errors import Refusal

MAX_NAME = 32

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼ`´", "'"))
# Joiners are part of emoji and of Persian and Indic spelling; other invisible marks only mislead.
_JOINERS = "\u200c\u200d"
_MARKUP = re.compile(r"@(everyone|here)|[*`|<>\\]|__|~~|\]\(", re.IGNORECASE)
_ACCENT = re.compile("[\u0300-\u036f]")
_THE_BOTS_OWN = re.compile(r"^former player\b|\(guest\)$")

# A name made only of these words stands in for a person without saying who.
_STAND_INS = frozenset(
    """
    i me my mine myself we us our ours ourselves you u your yours yourself yourselves yall
    he him his himself she her hers herself it its they them their theirs themselves
    this that these those the some any every each both all either neither none another other others
    someone somebody anyone anybody everyone everybody nobody noone whoever whomever whatever who
    something nothing else rest several few many
    idk idc idr dunno dont didnt cant forgot forget unknown unsure unnamed nameless anon anonymous
    tbd tba tbc na nil null blank empty bye no not whatshisname whatshername whatshisface
    whatsherface
    team teams side pair duo partner partners teammate teammates opponent opponents opposition opp
    opps rivals enemy enemies winner winners loser losers challengers players people person folks
    guys dudes girls boys ladies kids friend friends guests visitors stranger strangers
    random randoms rando randos same new
    """.split()  # noqa: SIM905 - far shorter than a list
)
# These can be a name, as Guy and Red are, but not beside one of the words above.
_VAGUE = frozenset(
    """
    a an and of or from with at in on over there here is was were are do did what whats so
    one ones two three four 1 2 b couple bunch lot first second last next old usual before
    guy dude girl gal boy lady man men woman women kid bro buddy pal mate player guest name names
    neighbor neighbors neighbour neighbours roommate roommates cousin cousins brother sister
    red blue home away left right winning losing opposing table end
    know remember recall idea clue sure
    """.split()  # noqa: SIM905
)
# Written with a capital, these are also names.
_ALSO_NAMES = frozenset(("He", "Her", "My", "You", "Na", "No", "Nil", "An", "Do", "So", "Man"))
_POINTS_AT_SOMEONE = re.compile(
    r"(?i:my|our|your|his|her|their|some|that|those|these|this|an?other|the other) [a-z]\w"
    r"|(?i:team )"
)


def tidy(text: str) -> str:
    """One line, single-spaced, with nothing invisible in it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(
        char
        for char in spaced
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    ).strip(" " + _JOINERS)


def clean_name(text: str) -> str:
    """A guest's name fit to store."""
    name = tidy(text)
    if not name:
        raise Refusal("A name is empty. Give each player a name.")
    if len(name) > MAX_NAME:
        raise Refusal(f"“{name[:20]}…” is too long for a name. Use at most {MAX_NAME} characters.")
    return name


def guest_name(typed: str) -> str:
    """A name that someone has typed for a guest, fit to store and to be typed again."""
    name = clean_name(typed.removeprefix("@"))
    if _MARKUP.search(typed):
        raise Refusal(
            f"“{typed}” would read as a mention or as formatting, so it can't be a guest's name. "
            "Use a plain name."
        )
    if ": " in name:
        raise Refusal(
            f"“{name}” looks like a team's name and then a player's. Only tournament teams have "
            "names, so give just the players."
        )
    if is_stand_in(name):
        raise Refusal(
            f"“{name}” doesn't say who. Give each player's own name; if that is one, add a surname."
        )
    if _THE_BOTS_OWN.search(name_key(name)):
        raise Refusal(f"“{name}” is how I mark other players, so it can't be a guest's name.")
    return name


def is_stand_in(name: str) -> bool:
    """Like "we", "idk", "the other team", "my tall cousin" or "???"."""
    return _reads_as_stand_in(name) and not may_be_either(name)


def may_be_either(name: str) -> bool:
    """Like "He" and "So Na", which are someone's name or else nobody's."""
    words = name.split()
    return bool(words) and _ALSO_NAMES.issuperset(words) and _reads_as_stand_in(name)


def _reads_as_stand_in(name: str) -> bool:
    words = re.findall(r"\w+", re.sub(r"['/.]", "", name_key(name)))
    if not words:
        return all(unicodedata.category(char)[0] in "PZ" for char in name)  # an emoji is a name
    if _POINTS_AT_SOMEONE.match(name):
        return True
    vague = [word for word in words if word not in _STAND_INS]
    described = len(vague) < len(words) or (len(words) > 1 and words[0] in ("a", "an", "two"))
    return described and _VAGUE.issuperset(vague)


def name_key(name: str) -> str:
    """Equal for spellings that differ only in case, spacing or the shape of an apostrophe."""
    return unicodedata.normalize("NFKC", tidy(name).translate(_APOSTROPHES)).casefold()


@lru_cache(maxsize=4096)
def _bare_words(name: str) -> str:
    """Without accents or full stops."""
    letters = unicodedata.normalize("NFD", name_key(name))
    return " ".join(_ACCENT.sub("", letters).replace(".", " ").split())


def is_part_of(typed: str, name: str) -> bool:
    """In whole words, as "Jake" is of "Jake R", and "Jose M" of "José M."."""
    return f" {_bare_words(typed)} " in f" {_bare_words(name)} "
