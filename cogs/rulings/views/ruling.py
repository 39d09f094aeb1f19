"""An answer to a rules question, and the questions back that lead to it."""

from collections.abc import Sequence

import discord

from bot.core.play_words import play_word
from bot.core.prompts import action_id
from bot.core.table import Table
from bot.game.plays import all_plays
from bot.game.state import Play
from bot.play.menus import BoardVersion, play_id
from bot.rulings.logic.answers import Answer
from bot.rulings.logic.finding import Option, Query
from bot.rulings.rulings import Ruling
from cogs.kit.screens import BLUE, Control, Screen, button, card, in_rows, option, select
from cogs.kit.text import clip, lines, plain

# The message itself remembers the question for its buttons, so asking stores nothing.
_ASKED = "Asked: "
_MENDS_SHOWN = 2
_LONGEST_HEADING = 160


def question_on(message: discord.Message) -> str:
    return (message.embeds[0].footer.text or "").removeprefix(_ASKED) if message.embeds else ""


def replies_in(text: str) -> list[str]:
    return text.split(",") if text else []


def asked(question: str, text: str, rows: Sequence[Sequence[Control]] = ()) -> Screen:
    return Screen(embed=card(text, _ASKED + question), rows=rows)


def silent_screen(ruling: Ruling, in_server: bool) -> Screen:
    note = plain(ruling.finding.note or "Neither book settles that.")
    offer = "-# A commissioner can rule on it. The question and the ruling are then kept."
    text = lines(f"**{note}**", offer if in_server else None)
    return asked(ruling.question, text, [_referral(in_server)])


def query_screen(ruling: Ruling, query: Query) -> Screen:
    replies = [_reply_button(ruling, reply, BLUE) for reply in query.options]
    neither = button("Something else", action_id("ruling", ruling.rules.rulebook, "not "))
    return asked(ruling.question, f"### {plain(query.text)}", [*in_rows(replies, 2), [neither]])


def choices_screen(
    ruling: Ruling, rejected: str | None, in_server: bool, replies: str = ""
) -> Screen:
    """`rejected` is the passage that the asker has turned down, if they have."""
    book, mends = ruling.rules.rulebook, ruling.finding.mends
    others = [
        button(clip(answer.title, 60), action_id("ruling", book, id_), BLUE)
        for id_, answer in ruling.answers.items()
        if id_ != rejected
    ]
    rows = [[other] for other in others]
    if mends:
        changes = [option(mend.label, ",".join(mend.replies)) for mend in mends]
        rows.insert(0, [select("What really happened…", action_id("ruling-pick", book), changes)])
        opening = "What did I get wrong? Or is it about one of these rules?"
    elif rejected is None:
        opening = "I'm not sure which rule that is. Is it one of these?"
    else:
        opening = "Is it one of these?" if others else "I have no other rule for that."
    back = [] if rejected is None else [button("Back", action_id("ruling-reply", book, replies))]
    if mends and rejected:
        back += _books(ruling, rejected)
    text = f"**{opening}**\n-# If not, put it another way."
    return asked(ruling.question, text, [*rows, [*back, *_referral(in_server)]])


def answer_screen(ruling: Ruling, id_: str, table: Table | None, replies: Sequence[str]) -> Screen:
    """With a table, the call can be logged there."""
    finding, answer, book = ruling.finding, ruling.answers[id_], ruling.rules.rulebook
    understood = finding.understood if id_ in finding.sure_of else None
    if understood:
        mends = [
            _reply_button(ruling, mend, prefix="No: ") for mend in finding.mends[:_MENDS_SHOWN]
        ]
        others = [*mends, button("More…", action_id("ruling-other", book, ",".join(replies)))]
    else:
        others = [button("Not it?", action_id("ruling", book, f"not {id_}")), *_books(ruling, id_)]
    logging = _log_buttons(table, answer.play) if table and answer.play else []
    return asked(ruling.question, answer_text(answer, understood), [logging, others])


def list_screen(ruling: Ruling) -> Screen:
    """Several rules, asked for by their numbers."""
    told = (f"**{plain(answer.citation)}** {plain(answer.text)}" for answer in ruling.shown)
    return asked(ruling.question, "\n\n".join(told))


def moved_on_screen(table: Table, what: str) -> Screen:
    """For a Log button that was drawn before the latest toss."""
    word = play_word(what, table.state.rules)
    choices = [
        button(
            f"Log it as well: {word}", play_id(BoardVersion.of(table), Play(what), sure=True), BLUE
        ),
        *_fix_buttons(table, what),
        button("Leave it", action_id("dismiss")),
    ]
    return Screen("The board has changed since that ruling. Where does it go?", rows=[choices])


def answer_text(answer: Answer, understood: str | None = None) -> str:
    call = plain(answer.call)
    return lines(
        f"### {call}" if len(answer.call) <= _LONGEST_HEADING else f"**{call}**",
        understood and f"I understood: **{plain(understood)}**",
        f"> {plain(answer.text)}" if answer.text else None,
        f"-# {plain(answer.citation)}",
        answer.footnote and f"-# {plain(answer.footnote)}",
    )


def _books(ruling: Ruling, id_: str) -> list[Control]:
    route = action_id("ruling-more", ruling.rules.rulebook, id_)
    has_more = id_ in ruling.answers and ruling.answers[id_].more
    return [button("What the books say", route)] if has_more else []


def _referral(in_server: bool) -> list[Control]:
    return [button("Ask the commissioners", action_id("ruling-refer"))] if in_server else []


def _reply_button(
    ruling: Ruling,
    reply: Option,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    prefix: str = "",
) -> Control:
    label = prefix + reply.label[0].lower() + reply.label[1:] if prefix else reply.label
    route = action_id("ruling-reply", ruling.rules.rulebook, ",".join(reply.replies))
    return button(label, route, style)


def _log_buttons(table: Table, what: str) -> list[Control]:
    label = f"Log: {play_word(what, table.state.rules)}"
    return [
        button(label, action_id("ruled", *BoardVersion.of(table), what), BLUE),
        *_fix_buttons(table, what),
    ]


def _fix_buttons(table: Table, what: str) -> list[Control]:
    """It names the toss that it mends, so it needs no revision and outlasts later entries."""
    rules = table.state.rules
    tosses = {name for name, kind in all_plays(rules).items() if kind.toss}
    logged = [(at, call.play) for at, _, call in table.story() if call.play.what in tosses]
    return [
        button(
            f"Make last play: {play_word(what, rules)}",
            action_id("fix", table.game.id, None, at, what, last.player, None),
        )
        for at, last in logged[-1:]
        if what in tosses and what != last.what
    ]
