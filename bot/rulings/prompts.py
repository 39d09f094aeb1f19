"""What an answer to a rules question says and offers, in Discord and on the web page alike."""

from collections.abc import Sequence
from random import sample
from typing import NamedTuple

from bot.core.play_words import names_on_keys, play_word
from bot.core.prompts import Choice, Prominence, Prompt, Tone, action_id, joined
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.legality import completions
from bot.game.plays import Who, effect, is_defenders_play, is_toss
from bot.game.rules import HouseRules
from bot.game.state import Play, State
from bot.play.logic.choices import ways_to_log
from bot.play.menus import BoardVersion, fix_id, play_id, who_is_up
from bot.rulings.logic.answers import Answer, Line, custom_answer, house_answer, note_lines
from bot.rulings.logic.customs import CUSTOM, customs
from bot.rulings.logic.toss.people import Named
from bot.rulings.rulings import Adopted, Ruling

ASK_AGAIN = "ruling"  # its arguments are the book, the replies so far, a step and the teller
# A step is the id of an answer to show, after one of these words or none.
_OTHERS, _ROLL, BACKGROUND = "not", "roll", "about"
_MOST_CHOICES, _MOST_MENDS = 4, 2  # under an answer
_SIDE, _FOOT = Prominence.SIDE, Prominence.FOOT


class RulingCard(NamedTuple):
    lines: Sequence[Line]
    choices: Sequence[Choice] = ()


def page(ruling: Ruling, step: str = "") -> RulingCard:
    finding = ruling.finding
    view, _, picked = step.rpartition(" ")
    id_ = picked if picked in ruling.answers else finding.first
    if view == _OTHERS or (id_ is None and finding.verdict == "unsure" and not finding.query):
        return _others(ruling, id_, asked_for=bool(view))
    if id_ is None and finding.query:
        options = [_again(ruling, label, "", replies) for label, replies in finding.query.options]
        in_pairs = [one._replace(tone=Tone.BLUE, group=n // 2) for n, one in enumerate(options)]
        neither = _again(ruling, "Something else", f"{_OTHERS} ", prominence=_FOOT)
        return RulingCard([Line("call", finding.query.text)], [*in_pairs, neither])
    if id_ is None:
        return RulingCard(note_lines(finding), _referral(ruling))
    if view == BACKGROUND:
        back = _again(ruling, "Back", picked)
        return RulingCard([Line("", text) for text in ruling.answers[id_].more], [back])
    if view == _ROLL:
        return _roll(ruling)
    if finding.listed:
        listed = ruling.answers.values()
        return RulingCard([Line("", f"{one.citation}: {one.text}") for one in listed])
    return _answer(ruling, id_)


def referred(rules: HouseRules, custom: str | None) -> RulingCard:
    """A question that waits for a commissioner, who may adopt the custom or give another ruling."""
    told = [Line("call", "Put to the commissioners.")]
    choices = [Choice("Rule on it", action_id("ruling-form"), Tone.BLUE)]
    if custom:
        told += custom_answer(custom, rules).lines()[1:3]
        choices.insert(0, Choice("Adopt it", action_id("ruling-adopt", custom, True), Tone.GO))
    kept = "Once one of them rules, the question and the ruling are kept for next time."
    return RulingCard([*told, Line("aside", kept)], choices)


def adopted(by: str, custom_id: str, done: Adopted) -> RulingCard:
    told = [Line("", f"{by} has adopted this:"), *house_answer(done.ruling).lines()]
    if done.undo_ids:
        when = " from the next game" if done.game_keeps_rules else ""
        told.append(Line("", f"The house rules have changed to match{when}."))
    undo = action_id("ruling-undo", custom_id, done.ruling.id, joined(done.undo_ids))
    return RulingCard(told, [Choice("Undo", undo)])


def where_to_log(table: Table, play: Play) -> Prompt:
    """For a Log button that was drawn before the latest toss."""
    again = play_id(BoardVersion.of(table), play, sure=True)
    log = Choice(f"Log it as well: {play_word(play.what, table.state.rules)}", again, Tone.BLUE)
    choices = [log, *_fix(table, play), Choice("Leave it", action_id("dismiss"))]
    return Prompt("The board has changed since that ruling. Where does it go?", choices)


def _answer(ruling: Ruling, id_: str) -> RulingCard:
    finding, answer = ruling.finding, ruling.answers[id_]
    is_first = id_ == finding.first
    choices = [*_log(ruling, answer), *_settling(ruling, id_)]
    if is_first and finding.beside:
        choices.append(_again(ruling, customs()[finding.beside].question, finding.beside))
    if is_first and finding.understood:
        for label, replies in finding.mends[:_MOST_MENDS]:
            choices.append(_again(ruling, f"No: {label[0].lower()}{label[1:]}", "", replies))
        more = _again(ruling, "More…", f"{_OTHERS} ")
        return RulingCard(answer.lines(finding.understood), [*choices[: _MOST_CHOICES - 1], more])
    if finding.verdict == "silent":
        choices += _referral(ruling)
    else:
        choices.append(_again(ruling, "Not it?", f"{_OTHERS} {id_}"))
    crowded = len(choices) >= _MOST_CHOICES
    return RulingCard(answer.lines(), choices if crowded else choices + _background(ruling, id_))


def _others(ruling: Ruling, rejected: str | None, *, asked_for: bool) -> RulingCard:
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
    return RulingCard(
        [Line("call", opening), Line("aside", "If not, put it another way.")],
        [*mends, *others, *(choice._replace(prominence=_FOOT) for choice in foot)],
    )


def _roll(ruling: Ruling) -> RulingCard:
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
    return RulingCard([Line("call", f"First toss: {sides[winner]}"), Line("", rolled)], choices)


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
    teller = None if CUSTOM in step else ruling.teller  # a custom logs nothing, and its id is long
    does = action_id(ASK_AGAIN, ruling.rules.rulebook, ",".join(replies), step, teller)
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
    table, roster, what = ruling.table, ruling.roster, answer.play
    if not (table and roster and what) or table.state.rules != ruling.rules:
        return []
    ways = _ways(table.state, what, ruling.named)
    logs = [
        Choice(f"Log: {_label(way, table, roster)}", does, Tone.BLUE)
        for way in ways
        for does in [action_id("ruled", *BoardVersion.of(table), *way[:3])]
    ]
    return [*logs, *_fix(table, Play(what, ways[0].player))]


def _ways(state: State, what: str, named: Named) -> list[Play]:
    """The play by whoever was named. If it needs a defender too, once for each of them."""
    thrower = named.thrower
    # Of any other play, "Cy whiffed it" may be about either end.
    if what != "point" and not is_defenders_play(what, state.rules):
        thrower = thrower or named.subject
    for play in (Play(what, thrower, named.defender), Play(what, thrower)):
        if (thrower or state.up) and completions(state, play):
            return ways_to_log(state, play) if thrower else [play]
    return [Play(what)]


def _label(play: Play, table: Table, roster: Roster) -> str:
    rules, names = table.state.rules, names_on_keys(roster, table.state.players)
    by = play.defender if is_defenders_play(play.what, rules) else play.player
    label = play_word(play.what, rules) + (f" by {names[by]}" if by else "")
    has_cup = play.defender and effect(play.what, rules).drinker is Who.DEFENDER
    return f"{label}, {names[play.defender or 0]}'s cup" if has_cup else label


def _fix(table: Table, play: Play) -> list[Choice]:
    """It names the toss that it mends, so it needs no revision and outlasts later entries."""
    rules, what = table.state.rules, play.what
    tosses = [(at, call.play) for at, _, call in table.story() if is_toss(call.play.what, rules)]
    return [
        Choice(
            f"Change last play to {play_word(what, rules)}",
            fix_id(BoardVersion(table.game.id), at, play._replace(player=last.player)),
        )
        for at, last in tosses[-1:]
        if is_toss(what, rules) and what != last.what and play.player in (None, last.player)
    ]
