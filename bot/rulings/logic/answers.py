"""Turns a passage into a ruling that is true for one table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.common.errors import Refusal
from bot.game.plays import (
    Effect,
    Turn,
    Who,
    added_plays,
    all_plays,
    effect,
    kind_of,
    legal_plays,
    word,
)
from bot.game.rules import PRESETS, HouseRules, verdict
from bot.rulings.logic.books import HOUSE_PLAY, OURS, Passage, passages
from bot.rulings.logic.customs import (
    Custom,
    adopted_from,
    adoption_of,
    find_custom,
    sources,
)
from bot.rulings.logic.house_matching import HOUSE_RULING
from bot.rulings.logic.search_result import Finding, Gist, HouseRuling

_ADDED = "Neither book has this play: the table added it. /rules lists this table's plays."
_OFF = "The {} rule is off at this table."
_EDITED = "This table has its own rule for this play. /rules lists this table's plays."
_NOT_SCORED = "The scoreboard here doesn't follow it, as this game or channel has rules of its own."
_TOSS_AGAIN = "Our own suggestion, from no book or rule set: if a toss hangs on it, toss again."
_ENOUGH_SETS = 3  # to call something a custom


class Line(NamedTuple):
    style: Literal["call", "", "passage", "aside"]
    text: str


@dataclass(frozen=True, slots=True)
class Answer:
    title: str
    call: str
    text: str  # the passage, or why the table doesn't go by it
    citation: str
    footnote: str | None = None  # where the call is our own reading, or a house rule bears on it
    play: str | None = None
    points: int | None = None  # the throwers', if there is a play
    more: tuple[str, ...] = ()  # for behind a button
    custom: Custom | None = None  # the one that it tells of, or was adopted from
    tally: str | None = None  # how many rule sets say the text
    differences: str | None = None  # among those rule sets

    def lines(self, understood: str | None = None) -> list[Line]:
        told = [
            Line("call", self.call),
            Line("", f"I understood: {understood}" if understood else self.tally or ""),
            Line("passage", self.text),
            Line("", self.differences or ""),
            Line("aside", self.citation),
            Line("aside", self.footnote or ""),
        ]
        return [line for line in told if line.text]


def note_lines(finding: Finding) -> list[Line]:
    """For a question with neither a passage nor a custom."""
    told = [Line("call", finding.note or "")]
    return [*told, Line("", _TOSS_AGAIN)] if finding.unsettled else told


def explain_finding(
    finding: Finding, rules: HouseRules, house: Sequence[HouseRuling] = ()
) -> dict[str, Answer]:
    """An answer for each of the finding's ids, and for its custom."""
    own = {f"{HOUSE_RULING}{ruling.id}": ruling for ruling in house}
    answers = {
        id_: house_answer(own[id_], rules)
        if id_ in own
        else explain(id_, rules, finding.gists.get(id_))
        for id_ in finding.ids
    }
    if id_ := finding.beside or finding.custom:
        adopted = adoption_of(id_, house)
        answers[id_] = house_answer(adopted, rules) if adopted else custom_answer(id_, rules)
        if adopted and finding.beside:
            first = answers[finding.ids[0]]
            footnote = f"{first.footnote or ''} House ruling: {adopted.answer}".strip()
            answers[finding.ids[0]] = replace(first, footnote=footnote)
    return answers


def house_answer(ruling: HouseRuling, rules: HouseRules | None = None) -> Answer:
    custom = adopted_from(ruling)
    footnote = _NOT_SCORED if custom and rules and not custom.is_scored_by(rules) else None
    citation = f"House ruling on “{ruling.question}”"
    return Answer(f"House: {ruling.question}", ruling.answer, "", citation, footnote, custom=custom)


def custom_answer(custom_id: str, rules: HouseRules) -> Answer:
    """Where the table's book does rule on it, the call is the book's."""
    custom = find_custom(custom_id)
    saying, covering = len(custom.by.split()), len(custom.sources)
    tally = f"Of the {covering} published rule sets that we found on it, {saying} say:"
    if saying == covering:
        tally = f"The {covering} published rule sets that we found on it say:"
    if covering == 1:
        tally = "The one published rule set that we found on it says:"
    others = "; ".join(f"{way} ({len(by.split())})" for way, by in custom.others.items())
    status = "A custom, and" if saying >= _ENOUGH_SETS else "Too few to call a custom, and"
    return Answer(
        title=custom.question,
        call=custom.ruled.get(rules.rulebook) or f"Neither book settles {custom.unsettled}.",
        text=custom.usual,
        citation=f"{status} not from this table's book.",
        more=tuple(sources()[key] for key in custom.sources),
        custom=custom,
        tally=tally,
        differences=" ".join(filter(None, (custom.detail, others and f"Elsewhere: {others}."))),
    )


def explain(passage_id: str, rules: HouseRules, gist: Gist | None = None) -> Answer:
    """With no gist, the passage is taken to be asked for as a whole."""
    passage = _passage(passage_id, rules)
    foreign = passage.is_foreign(rules)
    whole = gist is None
    gist = gist or Gist(None if passage.call or foreign else passage.play)
    play = gist.play if gist.play in legal_plays(rules) else None
    instead = None if whole and foreign else _instead_of_text(passage, play, rules)
    opening = gist.opening
    if gist.happened and passage.is_off(rules):
        instead = instead or _OFF.format(passage.switch)
    elif play and passage.is_off(rules):  # or "can you FIFA?" would get only "Miss: no point"
        opening = opening or _OFF.format(passage.switch)
    text = f"Where it is played: {passage.text}" if passage.is_off(rules) else passage.text
    has_more = instead or passage.signal or passage.other_book
    return Answer(
        title=passage.title,
        call=_call(passage, opening, play, rules),
        text=instead or text,
        citation=_citation(passage, rules, in_force=not instead),
        footnote=_footnote(passage, play, rules, in_force=not instead),
        play=play,
        points=effect(play, rules).points if play else None,
        more=_background(passage_id, rules) if has_more else (),
    )


def _background(passage_id: str, rules: HouseRules) -> tuple[str, ...]:
    """What the books say, whatever this table does: the passage, its signal, the other book."""
    passage = _passage(passage_id, rules)
    signal = passage.signal and f"Signal: {passage.signal}"
    return tuple(filter(None, (f"{passage.citation}: {passage.text}", signal, passage.other_book)))


def _passage(passage_id: str, rules: HouseRules) -> Passage:
    if (what := passage_id.removeprefix(HOUSE_PLAY)) in all_plays(rules):
        text = _ADDED if what in added_plays(rules) else _EDITED
        return Passage(passage_id, OURS, word(what, rules), "House play", text, play=what)
    if passage_id not in passages():
        raise Refusal("That passage is no longer in the rulebooks. Ask the question again.")
    return passages()[passage_id]


def _call(passage: Passage, opening: str | None, play: str | None, rules: HouseRules) -> str:
    opening = opening and opening.format_map(rules.as_dict())
    if play:
        return " ".join(filter(None, (opening, play_call(play, rules))))
    if passage.is_off(rules) and not passage.call:
        return _OFF.format(passage.switch)
    if passage.is_foreign(rules) and passage.play:
        return f"Not a rule at this table, which plays by the {rules.rulebook.title()} book."
    return _written_call(passage, opening, rules)


def _written_call(passage: Passage, opening: str | None, rules: HouseRules) -> str:
    values = rules.as_dict()
    for rule, value in values.items():
        if call := passage.call_when.get(f"{rule}={value}"):
            return call
    template = passage.call or passage.text
    call = opening or template.format_map(values)
    follows_table = opening or passage.switch or call != template
    if passage.is_foreign(rules) and not follows_table:
        return f"Under {passage.rulebook.title()} rules: {call}"
    return call


def _instead_of_text(passage: Passage, play: str | None, rules: HouseRules) -> str | None:
    """What stands in for a passage that would contradict the call."""
    if passage.rulebook == OURS:
        return None
    changes = " ".join(_house_rules(passage, rules))
    if play and effect(play, rules).edited:
        return _EDITED
    if passage.is_foreign(rules) and (play or passage.play) and not passage.switch:
        if play:  # "only the other book has this rule" would seem to deny the call
            return changes or f"The {rules.rulebook.title()} book says nothing of this."
        return changes or f"Only the {passage.rulebook.title()} book has a rule on this."
    book = PRESETS[rules.rulebook]
    as_the_book = play and play in legal_plays(book) and effect(play, book) == effect(play, rules)
    return None if as_the_book or passage.is_on(rules) else changes or None


def _citation(passage: Passage, rules: HouseRules, *, in_force: bool) -> str:
    if passage.status and passage.switch and (in_force or passage.is_off(rules)):
        state = "on" if passage.is_on(rules) else "off"
        return f"{passage.citation} · {passage.status}; {state} at this table"
    if not in_force and passage.is_foreign(rules):
        return f"{passage.citation} · not this table's book"
    if not in_force:
        return f"In place of {passage.citation}"
    return " · ".join(filter(None, (passage.citation, passage.status)))


def _footnote(
    passage: Passage, play: str | None, rules: HouseRules, *, in_force: bool
) -> str | None:
    ours = passage.ours if in_force else None
    if play and effect(play, rules).ours:
        book = rules.rulebook.title()
        ours = ours or f"the {book} book doesn't spell out all of this call."
    lines = [ours and f"† Our reading: {ours}", *(_house_rules(passage, rules) if in_force else ())]
    return " ".join(filter(None, lines)) or None


def _house_rules(passage: Passage, rules: HouseRules) -> list[str]:
    """A sentence for each of the table's departures from its book that bear on the passage."""
    book = PRESETS[rules.rulebook]
    # A variant's citation already tells whether its switch is on.
    bearing = (*passage.house_rules, None if passage.status else passage.switch)
    return [
        f"{verdict(rules.rulebook, rule, value) or 'House rule'}: {rule} is {value} at this "
        f"table, in place of {book.value(rule)}."
        for rule, value in rules.departures().items()
        if rule in bearing
    ]


# Who, then what they do for one drink and for the whole cup.
_DRINKERS = {
    Who.THROWERS: ("Both throwers", "drink", "finish their cups"),
    Who.DEFENDER: ("The cup's owner", "drinks", "finishes it"),
    Who.DEFENDERS: ("Both defenders", "drink", "finish their cups"),
}


def play_call(what: str, rules: HouseRules) -> str:
    """Such as "Plink: no point. The cup's owner drinks." A † marks our own reading."""
    result = effect(what, rules)
    toss = kind_of(what, rules).toss
    sentences = [
        _score(result) if toss else None,
        None if result.can_win or not result.worth else "It can't win the game",
        _drink(result, "The thrower" if toss else "That player"),
        _turn(result, toss),
        "The throwers may sign the table" if result.signs else None,
        "The thrower sits out the next defense" if result.sits_out else None,
        "The thrower's team loses the game" if result.loses else None,
    ]
    line = ". ".join(filter(None, sentences))
    name = word(what, rules)
    if what != "point":
        line = f"{name}: {line[0].lower()}{line[1:]}"
    return f"{line}.{' †' if result.ours else ''}"


def _score(result: Effect) -> str:
    for points, team in ((result.points, "throwers"), (result.defense_points, "defenders")):
        if points:
            return f"{points} point{'s' if points > 1 else ''} to the {team}"
    if result.caught:
        return "No point, the catch is good"
    return "No point, the toss is void" if result.void else "No point"


def _drink(result: Effect, player: str) -> str | None:
    if result.drinker is Who.NOBODY:
        return None
    who, drinks, finishes = _DRINKERS.get(result.drinker, (player, "drinks", "finishes their cup"))
    if result.finishes:
        return f"{who} {finishes}"
    if result.drinks > 1:
        return f"{who} {'takes' if drinks == 'drinks' else 'take'} {result.drinks} drinks"
    return f"{who} {drinks}"


def _turn(result: Effect, toss: bool) -> str | None:
    match result.turn:
        case Turn.STAYS if toss:
            return "The same player tosses again"
        case Turn.SKIPS_NEXT:
            return "The toss doesn't count, and that team loses its next one"
        case Turn.USED_IF_UP:
            return "The toss doesn't count, and uses up that team's turn if it was theirs"
    return None
