"""Questions that ask for a rule by its number."""

import re

from bot.rulings.books import book
from bot.rulings.finding import MAX_IDS, Finding

# The text we have lacks Part 6 and Provision 7.1. The passages that cite them say so.
CITED_IN = {
    "6": "commission/snappa",
    **dict.fromkeys(("7", "7.1"), "commission/signal-out-of-turn"),
}

_LABEL = r"(?:\b(?:rule|r|part|provision|section|sec)|§)\.?[\s#]*"
_ASKING = r"(?:\W|what(?:['’]?s)?|is|does|says?|show|me|read|explain|about|please|commission)*"
_REFERENCE = re.compile(
    "|".join(
        (
            rf"{_LABEL}(\d+\.\d+)",
            r"\b(?:part|provision) (\d+)\b",
            # "Rule 2" and a bare "2.2" must be the whole question: "is the rule 2 hands or 1?"
            rf"^{_ASKING}(?:{_LABEL}(\d+)|(\d+\.\d+)){_ASKING}$",
        )
    ),
    re.IGNORECASE,
)


def numbered_rules() -> dict[str, str]:
    """Passage ids by rule number, in order."""
    return {
        passage.place.removeprefix("Rule "): passage.id
        for passage in book("commission")
        if passage.place.startswith("Rule ")
    }


def look_up(question: str) -> Finding | None:
    """The numbered rule that a question names, or None if it names none."""
    match = _REFERENCE.search(question)
    if match is None:
        return None
    number = next(filter(None, match.groups()))
    if number in CITED_IN:
        return Finding("answer", (CITED_IN[number],))
    numbered = numbered_rules()
    ids = tuple(id_ for own, id_ in numbered.items() if number in (own, own.partition(".")[0]))
    if not ids:
        first, *_, last = numbered
        return Finding(
            "silent",
            note=f"There is no rule {number[:10]}. The Commission's run from {first} to {last}, "
            "and Backyard's have no numbers.",
        )
    return Finding("answer" if len(ids) == 1 else "unsure", ids[:MAX_IDS])
