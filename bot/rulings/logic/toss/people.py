"""Which of a game's players a question names as the thrower, and which as the defender."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.common.names import name_key
from bot.rulings.logic.search import MAX_QUESTION
from bot.rulings.logic.toss.turns_of_phrase import Signs


class Named(NamedTuple):
    thrower: int | None = None
    defender: int | None = None
    subject: int | None = None  # whoever opens the telling, unless they are shown to be defending


def named_in(signs: Signs, question: str, players: Mapping[str, int]) -> Named:
    """`players` has each `name_key` that someone answers to. Each of them in turn is made the
    teller, so that the patterns for "I" serve for any name."""
    names = "|".join(map(re.escape, sorted({*players, "i", "me", "my"}, key=len, reverse=True)))
    mention, text = re.compile(rf"(?<![\w'])(?!is\b)({names})('?s)?(?!\w)"), name_key(question)

    def roles_of(teller: int) -> set[str]:
        def pronoun(found: re.Match[str]) -> str:
            plain, owning = ("I", "my") if players.get(found[1]) == teller else ("he", "his")
            return owning if found[2] or found[1] == "my" else plain

        return signs.roles_of_teller(mention.sub(pronoun, text))

    named = {players[name] for name, _ in mention.findall(text) if name in players}
    roles = {player: roles_of(player) for player in named}

    def only(role: str, unless: str) -> int | None:
        found = [player for player in named if role in roles[player]]
        return found[0] if len(found) == 1 and unless not in roles[found[0]] else None

    return Named(only("thrower", ""), only("defender", "thrower"), only("subject", "defender"))


def with_partners_cup(question: str, named: Named, players: Mapping[str, int]) -> str:
    """For a `defender` who is on the thrower's team, which the words alone don't tell."""
    names = "|".join(re.escape(name) for name in players if players[name] == named.defender)
    owner = "my" if players.get("my") == named.thrower else "his"
    told, found = re.subn(
        rf"(?<!\w)({names})('?s)? cup\b", f"{owner} partner's cup", name_key(question)
    )
    return told if found and len(told) <= MAX_QUESTION else question
