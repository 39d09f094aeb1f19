"""Questions that ask for rules by their numbers."""

import re

from bot.rulings.logic.books import book
from bot.rulings.logic.search_result import Finding

# The text we have lacks Part 6 and Provision 7.1. The passages that cite them say so.
CITED_IN = {
    "6": "commission/snappa",
    **dict.fromkeys(("7", "7.1"), "commission/signal-out-of-turn"),
}

_LABEL = r"(?:\b(?:rules?|r|parts?|provision|sections?|sec)|§)\.?[\s#]*"
_ASKING = (
    r"(?:\W|what(?:['’]?s)?|is|are|do|does|says?|show|me|read|explain|about|please|commission)*"
)
_THROUGH = r"\s*(?:-|–|—|to|through|thru)\s*"
_JOINING = rf"(?:{_THROUGH}|[\s,&+/]*(?:(?:and|or|vs)\s+)?)(?:{_LABEL})?"
_DOTTED, _NUMBER = r"\d+\.\d+\b", r"\d+(?:\.\d+)?\b"
_REFERENCE = re.compile(
    "|".join(
        (
            # "Rule 2" and a bare "2.2" must be the whole question: "is the rule 2 hands or 1?"
            rf"^{_ASKING}((?:{_LABEL}{_NUMBER}|{_DOTTED})(?:{_JOINING}{_NUMBER})*+){_ASKING}$",
            rf"{_LABEL}({_DOTTED}(?:{_JOINING}{_DOTTED})*)",
            r"\b(?:part|provision) (\d+)\b",
        )
    ),
    re.IGNORECASE,
)
_SPAN = re.compile(rf"({_NUMBER})(?:{_THROUGH}(?:{_LABEL})?({_NUMBER}))?", re.IGNORECASE)


def numbered_rules() -> dict[str, str]:
    """Passage ids by rule number, in order."""
    return {
        passage.place.removeprefix("Rule "): passage.id
        for passage in book("commission")
        if passage.place.startswith("Rule ")
    }


def look_up(question: str) -> Finding | None:
    """The numbered rules that a question names, or None if it names none."""
    match = _REFERENCE.search(question)
    if match is None:
        return None
    ids: list[str] = []
    for first, last in _SPAN.findall(next(filter(None, match.groups()))):
        if first in CITED_IN and not last:
            ids.append(CITED_IN[first])
        elif lacking := [number for number in (first, last or first) if not _parts(number)]:
            return _no_such_rule(lacking[0])
        else:
            in_order = list(numbered_rules().values())
            places = [in_order.index(id_) for id_ in _parts(first) + _parts(last or first)]
            ids += in_order[min(places) : max(places) + 1]
    unique = tuple(dict.fromkeys(ids))
    return Finding("answer", unique, listed=len(unique) > 1)


def _parts(number: str) -> list[str]:
    return [id_ for own, id_ in numbered_rules().items() if number in (own, own.partition(".")[0])]


def _no_such_rule(number: str) -> Finding:
    first, *_, last = numbered_rules()
    return Finding(
        "silent",
        note=f"There is no rule {number[:10]}. The Commission's run from {first} to {last}, "
        "and Backyard's have no numbers.",
    )
