"""Works out, from a tale's events, which values each fact may have."""

from collections.abc import Collection, Sequence

from bot.rulings.logic.toss.events import Tale
from bot.rulings.logic.toss.facts import (
    FACTS,
)

Values = tuple[str, ...]  # the likeliest first; more than one is something to ask about
Possible = dict[str, Values]  # by fact

_THROW = ("turn", "tap", "arm", "feet")
_GRIPS = ("one-hand", "two-hands", "not-one-hand")
_LOST = ("uncaught", "dropped", "missed", "floor")
_TOUCHES = ("floor", "thing", "body", "kick", "juggle")  # the worst for the defenders first
_HANDLED = ("caught", "dropped", "juggle", "body", "reach", "no-trap", *_GRIPS)
_ANY_ENDING = ("uncaught", "one-hand", "two-hands", "trap", "stayed")
_ANY_LANDING = ("table", "no-table")


def ordinary_toss() -> Possible:
    """Each fact at its usual value, except that nobody's intent is taken for granted."""
    usual: Possible = {name: values[:1] for name, values in FACTS.items()}
    return usual | {"intent": ("on-purpose", "by-accident")}


def possible_facts(tale: Tale) -> Possible | None:
    """None if the tale tells nothing, or something that the books don't foresee."""
    told, claimed = told_facts(tale.events), told_facts(tale.disputed)
    if not (told or claimed) or _is_unforeseen(tale.events):
        return None
    untold: Possible = {"table": _ANY_LANDING, "catch": _ANY_ENDING}
    disputed = {
        name: tuple(dict.fromkeys((*FACTS[name][:2], *values))) for name, values in claimed.items()
    }
    presumed = _presumed(tale.events, tale.bounced or "caught" in tale.disputed)
    return ordinary_toss() | untold | presumed | disputed | told


def told_facts(events: Sequence[str]) -> Possible:
    found = {
        **{name: _latest_value(events, name) for name in (*_THROW, "path", "reach", "intent")},
        "height": _height(events),
        "table": _table(events),
        "half": _half(events),
        "cup": _cup(events),
        "edge": _edge(events),
        "touch": _touch(events),
        "catch": _catch(events),
    }
    return {name: values for name, values in found.items() if values}


def _presumed(events: Sequence[str], bounced: bool) -> Possible:
    """What goes without saying: nobody argues over the catch of a toss that missed the table."""
    presumed: Possible = {}
    played = _latest(events, (*_HANDLED, "stayed"))
    fell_off = "fell" in events and not _is_before(events, ("thing", "body"), ("fell",))
    if (played or fell_off or bounced) and not _is_before(events, ("floor",), ("table",)):
        presumed["table"] = ("table",)
    if "kick" in events and not _latest(events, ("fell", "dropped")):
        presumed["table"] = _ANY_LANDING[::-1]
    if _latest(events, ("between", "side", "back")) and "wide" not in events:
        presumed["table"] = ("table",)
    if "short" in events:
        presumed["catch"] = ("uncaught",)
    if "reach" in events:
        presumed["catch"] = ("one-hand",)
    if "not-in" in events and not bounced and not _latest(events, ("table", "no-table")):
        presumed["cup"] = ("no-cup", "cup")
    if "near-half" in events and not _latest(events, ("far-half", "missed", *_HANDLED)):
        stays_short = "short" in events and not _latest(events, ("fell", "uncaught"))
        presumed["edge"] = ("near-edge",) if stays_short else ("near-edge", "far-edge")
    return presumed


def _is_unforeseen(events: Sequence[str]) -> bool:
    landings = ("table", "cup", "in")
    return (
        "unsettled" in events
        or (
            "early" in events and not _is_before(events, ("table", "dropped", "juggle"), ("early",))
        )
        or (_is_before(events, ("thing",), landings) and not _latest(events, ("first", "fell")))
    )


def _height(events: Sequence[str]) -> Values:
    if "ceiling" in events:
        return ("ceiling",)
    height = _latest(events, ("low", "high"))
    if height == "low" and "uncalled" in events:
        return ("uncalled",)
    return (height,) if height else ()


def _table(events: Sequence[str]) -> Values:
    said = _latest(events, _ANY_LANDING)
    if said == "table" and _is_before(events, ("floor",), ("table",)):
        return ()  # up from the ground and onto the table, or only told out of order?
    if _latest(events, ("near-half", "far-half")) and "short" not in events:
        return ("table",)  # whatever else it then cleared without touching
    if said:
        return (said,)
    return ("no-table",) if "wide" in events and "fell" not in events else ()


def _half(events: Sequence[str]) -> Values:
    halves = [event for event in events if event.endswith("-half")]
    if "near-half" in halves or "not-far-half" in halves:
        return ("near-half",)
    if "some-half" in halves and not _reached_the_defenders(events):
        return ("far-half", "near-half")
    return ("far-half",) if halves else ()


def _edge(events: Sequence[str]) -> Values:
    edge = _latest(events, ("far-edge", "near-edge"))
    if "back" in events:
        return ("near-edge", "far-edge") if edge == "far-edge" else ("near-edge",)
    if edge:
        return (edge,)
    if "some-edge" in events and not _reached_the_defenders(events):
        return ("far-edge", "near-edge")
    return ()


def _reached_the_defenders(events: Sequence[str]) -> bool:
    """If it did, whoever says "our half" or "our end" is taken to be one of them."""
    return bool(_latest(events, ("uncaught", "untouched", "missed", "floor", *_HANDLED)))


def _cup(events: Sequence[str]) -> Values:
    if "some-cup" in events and not _latest(events, ("own-cup", "out")):
        return ("own-cup", "in")
    events = ["in" if event == "some-cup" else event for event in events]
    entered = _latest(events, ("in", "own-cup", "wet"))
    if not entered or _latest(events, ("in", "own-cup", "wet", "not-in")) == "not-in":
        if "cup" in events or (entered and "wet" not in events):
            return ("cup",)
        if not entered:
            return ("no-cup",) if "no-cup" in events else ()
    left = ("out", "not-in", "fell", "floor", "caught", "table") if entered == "wet" else ("out",)
    if _latest(events, ("in", "own-cup", "wet", *left)) in left:
        return ("cup",) if "dry" in events else ("splash",)
    if entered == "in" and _latest(events, ("in", "dry")) == "dry":
        return ("cup",)
    if entered == "in" and _latest(events, ("in", "fell", "floor", "caught")) != "in":
        return ("cup", "splash", "in")  # it can't have stayed in and also gone on
    return ("own-cup",) if "own-cup" in events else ("in",)


def _touch(events: Sequence[str]) -> Values:
    if _is_before(events, ("dropped",), ("caught",)):
        events = [*events, "juggle"]
    if _latest(events, ("floor", "held")) == "held":  # it was the catcher who hit the ground
        events = [event for event in events if event != "floor"]
    return tuple(touch for touch in _TOUCHES if touch in events)[:1]


def _catch(events: Sequence[str]) -> Values:
    if _is_before(events, ("caught",), ("stayed",)):  # "he caught it and it didn't drop"
        events = [event for event in events if event != "stayed"]
    ending = _latest(events, ("caught", "stayed", *_LOST))
    if (
        "stayed" in events
        and _latest(events, ("stayed", "fell", "down", "floor", "caught")) == "stayed"
    ):
        if _latest(events, ("body", "juggle")) == "body" and events[-2:] == ["body", "stayed"]:
            return ("trap",)
        if events[-2:] == ["juggle", "stayed"]:
            return ("one-hand",)
        return ("five",) if "five" in events else ("stayed",)
    if ending in _LOST or _latest(events, ("caught", "out")) == "out":
        return ("uncaught",)
    touched = _latest(events, _TOUCHES)
    if (
        ending == "caught"
        or _latest(events, (*_GRIPS, "no-trap"))
        or (touched and "aloft" in events)
    ):
        return _grip(events)
    gone = ("fell", "wide", "out", "untouched")
    return ("uncaught",) if _latest(events, (*gone, *_TOUCHES, "reach")) in gone else ()


def _grip(events: Sequence[str]) -> Values:
    if _latest(events, ("trap", "no-trap")) == "trap":
        return ("trap",)
    grip = _latest(events, _GRIPS) or "one-hand"
    return ("two-hands", "trap") if grip == "not-one-hand" else (grip,)


def _latest_value(events: Sequence[str], name: str) -> Values:
    return tuple(event for event in events if event in FACTS[name])[-1:]


def _latest(events: Sequence[str], among: Collection[str]) -> str | None:
    return next((event for event in reversed(events) if event in among), None)


def _is_before(events: Sequence[str], earlier: Collection[str], later: Collection[str]) -> bool:
    """Whether both kinds of event happened, and one of the earlier kind came first of all."""
    both = [event for event in events if event in earlier or event in later]
    return bool(_latest(both, later)) and both[0] in earlier
