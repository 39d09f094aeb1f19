"""A play that went down to the wrong player, as in "that point was mine, not Dee's"."""

import re
from typing import NamedTuple

from bot.game.plays import is_defenders_play
from bot.game.rules import HouseRules
from bot.game.state import STEPS, Call, Play
from bot.talk.logic.results import ME, PRONOUNS, THEY, WE
from bot.talk.logic.tokens import EDGE, Token

_OWNERS = {"my": ME, "mine": ME, "our": WE, "ours": WE, "their": THEY, "theirs": THEY}
_NOT = ("not", "wasnt", "isnt", "didnt", "never")
_GAVE = re.compile(r"gave|tapped|hit|pressed|clicked|credited")  # "I gave it to Cy" denies Cy
# After one of these, "I" or "my" is only the person who made the slip.
_SLIPPED = re.compile(rf"{_GAVE.pattern}|meant?|logged|put|think|bad|mistake|fault")
_WRONG_PLAYER = re.compile(r"\bwrong (person|player|guy|name|team|side)\b")
_THINGS = {
    "catch": r"\b(catch|caught)\b",
    "cup": r"\bcup\b",
    "sink": r"\b(sink|sank|sunk|plunk)",
    "point": r"\b(point|scored)",
}


class Claim(NamedTuple):
    thing: str  # a key of `_THINGS`, or "play"
    named: tuple[str, ...]  # it is by one of these, or was put down to one of them
    denied: tuple[str, ...]
    is_certain: bool

    def could_be(self, call: Call) -> bool:
        fits = {"catch": call.effect.caught, "cup": call.play.defender}
        fits |= dict.fromkeys(("point", "sink"), call.effect.worth)
        is_play = call.play.what not in STEPS and not call.play.message_id
        return is_play and bool(fits.get(self.thing, True))

    def is_another_play(self, call: Call) -> bool:
        """As when a sink went down as a plain point."""
        return self.thing == "sink" and not call.effect.sunk

    def holder(self, call: Call, rules: HouseRules) -> int | None:
        return call.play.defender if self._is_of_defender(call, rules) else call.play.player

    def handed_to(self, player: int, call: Call, rules: HouseRules) -> Play:
        """Someone from the other end can't have faced the same opponent."""
        play, was_defending = call.play, player in call.defenders
        if self.is_another_play(call):
            return Play("sink", player)
        if self._is_of_defender(call, rules):
            return Play(play.what, play.player if was_defending else None, player)
        return Play(play.what, player, None if was_defending else play.defender)

    def _is_of_defender(self, call: Call, rules: HouseRules) -> bool:
        return self.thing == "cup" or is_defenders_play(call.play.what, rules)


def claim_in(tokens: list[Token], words: str, is_certain: bool) -> Claim | None:
    named, denied, denying = list[str](), list[str](), False
    for before, token, after in zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False):
        who = token.text if token.kind == "NAME" else PRONOUNS.get(token.kind)
        who = who or _OWNERS.get(token.key)
        if who and not (who in (ME, WE) and _SLIPPED.fullmatch(after.key)):
            (denied if denying or after.key in ("didnt", "never") else named).append(who)
        denying = denying and not who and token.kind in ("FILLER", "WORD", "LINK")
        denying |= token.key in _NOT or bool(before.kind == "ME" and _GAVE.fullmatch(token.key))
    thing = next((thing for thing, cue in _THINGS.items() if re.search(cue, words)), "play")
    is_a_slip = bool(denied or len(named) > 1 or _WRONG_PLAYER.search(words))
    is_certain &= is_a_slip or thing != "play"  # "that was me" may be about anything
    is_certain &= tokens[-1].text != "?" and not re.match(r"(is|was|did|should)\b", words)
    return Claim(thing, tuple(named), tuple(denied), is_certain) if named or is_a_slip else None
