"""What an answer to a rules question says and offers, in Discord and on the web page alike."""

from collections.abc import Sequence
from random import sample
from typing import NamedTuple

from bot.core.play_words import play_word
from bot.core.prompts import Choice, Prominence, Prompt, Tone, action_id, joined
from bot.core.table import Table
from bot.game.plays import is_toss
from bot.game.rules import HouseRules
from bot.game.state import Play
from bot.play.menus import BoardVersion, play_id, who_is_up
from bot.rulings.logic.answers import Answer, Line, custom_answer, house_answer, note_lines
from bot.rulings.logic.customs import CUSTOM, customs
from bot.rulings.rulings import Adopted, Ruling

ASK_AGAIN = "ruling"  # its arguments are the book, the replies so far, and a step
# A step is the id of an answer to show, after one of these words or none.
_OTHERS, _ROLL, BACKGROUND = "not", "roll", "about"
_MOST_CHOICES, _MOST_MENDS = 4, 2  # under an answer
_SIDE, _FOOT = Prominence.SIDE, Prominence.FOOT


class Page(NamedTuple):
    lines: Sequence[Line]
    choices: Sequence[Choice] = ()


def page(ruling: Ruling, step: str = "") -> Page:
    finding = ruling.finding
    view, _, picked = step.rpartition(" ")
    id_ = picked if picked in ruling.answers else finding.first
    if view == _OTHERS or (id_ is None and finding.verdict == "unsure" and not finding.query):
        return _others(ruling, id_, asked_for=bool(view))
    if id_ is None and finding.query:
        options = [_again(ruling, label, "", replies) for label, replies in finding.query.options]
        in_pairs = [one._replace(tone=Tone.BLUE, group=n // 2) for n, one in enumerate(options)]
        neither = _again(ruling, "Something else", f"{_OTHERS} ", prominence=_FOOT)
        return Page([Line("call", finding.query.text)], [*in_pairs, neither])
    if id_ is None:
        return Page(note_lines(finding), _referral(ruling))
    if view == BACKGROUND:
        back = _again(ruling, "Back", picked)
        return Page([Line("", text) for text in ruling.answers[id_].more], [back])
    if view == _ROLL:
        return _roll(ruling)
    if finding.listed:
        return Page([Line("", f"{one.citation}: {one.text}") for one in ruling.shown])
    return _answer(ruling, id_)


def referred(rules: HouseRules, custom: str | None) -> Page:
    """A question that waits for a commissioner, who may adopt the custom or give another ruling."""
    told = [Line("call", "Put to the commissioners.")]
    choices = [Choice("Rule on it", action_id("ruling-form"), Tone.BLUE)]
    if custom:
        told += custom_answer(custom, rules).lines()[1:3]
        choices.insert(0, Choice("Adopt it", action_id("ruling-adopt", custom, True), Tone.GO))
    kept = "Once one of them rules, the question and the ruling are kept for next time."
    return Page([*told, Line("aside", kept)], choices)


def adopted(by: str, custom_id: str, done: Adopted) -> Page:
    told = [Line("", f"{by} has adopted this:"), *house_answer(done.ruling).lines()]
    if done.undo_ids:
        when = " from the next game" if done.game_keeps_rules else ""
        told.append(Line("", f"The house rules have changed to match{when}."))
    undo = action_id("ruling-undo", custom_id, done.ruling.id, joined(done.undo_ids))
    return Page(told, [Choice("Undo", undo)])


def where_to_log(table: Table, what: str) -> Prompt:
    """For a Log button that was drawn before the latest toss."""
    again = play_id(BoardVersion.of(table), Play(what), sure=True)
    log = Choice(f"Log it as well: {play_word(what, table.state.rules)}", again, Tone.BLUE)
    choices = [log, *_fix(table, what), Choice("Leave it", action_id("dismiss"))]
    return Prompt("The board has changed since that ruling. Where does it go?", choices)


def _answer(ruling: Ruling, id_: str) -> Page:
    finding, answer = ruling.finding, ruling.answers[id_]
    is_first = id_ == finding.first
    choices = [*_log(ruling, answer), *_settling(ruling, id_)]
    if is_first and finding.beside:
        choices.append(_again(ruling, customs()[finding.beside].question, finding.beside))
    if is_first and finding.understood:
        room = min(_MOST_MENDS, _MOST_CHOICES - 1 - len(choices))
        for label, replies in finding.mends[:room]:
            choices.append(_again(ruling, f"No: {label[0].lower()}{label[1:]}", "", replies))
        more = _again(ruling, "More…", f"{_OTHERS} ")
        return Page(answer.lines(finding.understood), [*choices, more])
    if finding.verdict == "silent":
        choices += _referral(ruling)
    else:
        choices.append(_again(ruling, "Not it?", f"{_OTHERS} {id_}"))
    crowded = len(choices) >= _MOST_CHOICES
    return Page(answer.lines(), choices if crowded else choices + _background(ruling, id_))


def _others(ruling: Ruling, rejected: str | None, *, asked_for: bool) -> Page:
    mends = [
        _again(ruling, label, "", replies)._replace(listed_under="What really happened…")
        for label, replies in ruling.finding.mends
    ]
    others = [
        _again(ruling, answer.title, id_, ())._replace(tone=Tone.BLUE, group=row)
        for row, (id_, answer) in enumerate(ruling.answers.items(), 1)
        if id_ != rejected
    ]
    if mends:
        opening = "What did I get wrong? Or is it about one of these rules?"
    elif not asked_for:
        opening = "I'm not sure which rule that is. Is it one of these?"
    else:
        opening = "Is it one of these?" if others else "I have no other rule for that."
    foot = [_again(ruling, "Back")] if asked_for else []
    foot += _background(ruling, rejected) + _referral(ruling)
    return Page(
        [Line("call", opening), Line("aside", "If not, put it another way.")],
        [*mends, *others, *(choice._replace(prominence=_FOOT) for choice in foot)],
    )


def _roll(ruling: Ruling) -> Page:
    table, roster = ruling.table, ruling.roster
    sides, choices = ["Your side", "The other side"], []
    rolls = sample(range(1, 7), 2)  # a tie would only be rolled again
    winner = rolls.index(max(rolls))
    if table and roster and not table.begun:
        sides = [roster.team_name(team) for team in table.state.teams]
        if table.game.tracking == "tosses" and table.state.team_up != winner:
            ups = [up for up in who_is_up(table, roster).choices if up.group == winner]
            choices = [up._replace(label=f"{up.label} is up") for up in ups]
    rolled = " ".join(f"{side} rolled {roll}." for side, roll in zip(sides, rolls, strict=True))
    return Page([Line("call", f"First toss: {sides[winner]}"), Line("", rolled)], choices)


def _again(
    ruling: Ruling,
    label: str,
    step: str = "",
    replies: Sequence[str] | None = None,
    prominence: Prominence = _SIDE,
) -> Choice:
    """Asks the same question again. A step that names a passage needs no replies to find it."""
    if replies is None:
        replies = () if "/" in step and CUSTOM not in step else ruling.replies
    does = action_id(ASK_AGAIN, ruling.rules.rulebook, ",".join(replies), step)
    return Choice(label, does, prominence=prominence)


def _background(ruling: Ruling, id_: str | None) -> list[Choice]:
    if id_ is None or not ruling.answers[id_].more:
        return []
    label = "Sources" if id_ in customs() else "What the books say"
    return [_again(ruling, label, f"{BACKGROUND} {'' if id_ == ruling.finding.first else id_}")]


def _referral(ruling: Ruling) -> list[Choice]:
    refer = Choice("Ask the commissioners", action_id("ruling-refer"), prominence=_SIDE)
    return [refer] if ruling.roster else []


def _settling(ruling: Ruling, id_: str) -> list[Choice]:
    custom, choices = ruling.answers[id_].custom, []
    is_open = ruling.answers[id_].tally is not None  # not adopted yet
    if custom and custom.rolls:
        roll = _again(ruling, "Roll for it", f"{_ROLL} {id_}", prominence=Prominence.MAIN)
        choices.append(roll._replace(tone=Tone.BLUE))
    if custom and is_open and ruling.roster and ruling.rules.rulebook not in custom.ruled:
        choices.append(Choice("Adopt it", action_id("ruling-adopt", id_, False), Tone.GO))
    return choices


def _log(ruling: Ruling, answer: Answer) -> list[Choice]:
    table, what = ruling.table, answer.play
    if table is None or what is None or table.state.rules != ruling.rules:
        return []
    does = action_id("ruled", *BoardVersion.of(table), what)
    return [Choice(f"Log: {play_word(what, ruling.rules)}", does, Tone.BLUE), *_fix(table, what)]


def _fix(table: Table, what: str) -> list[Choice]:
    """It names the toss that it mends, so it needs no revision and outlasts later entries."""
    rules = table.state.rules
    tosses = [(at, call.play) for at, _, call in table.story() if is_toss(call.play.what, rules)]
    return [
        Choice(
            f"Change last play to {play_word(what, rules)}",
            action_id("fix", table.game.id, None, at, what, last.player, None),
        )
        for at, last in tosses[-1:]
        if is_toss(what, rules) and what != last.what
    ]
