"""The answer to a guest's rules question: lines of text, and buttons that ask again."""

from collections.abc import Iterable

from bot.rulings.logic.answers import Answer
from bot.rulings.logic.finding import Option
from bot.rulings.rulings import Ruling
from bot.web.layout import Json

_MENDS_SHOWN = 2

Line = tuple[str, str | None]  # its style, and its text


def ruling_view(ruling: Ruling, picked: str | None) -> Json:
    """`picked` is the passage that the asker chose, when the bot wasn't sure."""
    finding, asked = ruling.finding, {"question": ruling.question}

    def reply(option: Option, prefix: str = "") -> Json:
        return {"label": prefix + option.label, "asks": asked | {"replies": option.replies}}

    if picked in ruling.answers:
        return _view(_answer(ruling.answers[picked]))
    if finding.verdict == "silent":
        note = finding.note or "Neither book settles that."
        return _view([("call", note), ("aside", "Ask a commissioner.")])
    if finding.query:
        return _view([("call", finding.query.text)], map(reply, finding.query.options))
    if finding.verdict == "unsure":
        titles = [
            {"label": a.title, "asks": asked | {"pick": id_}} for id_, a in ruling.answers.items()
        ]
        return _view([("call", "Is it one of these?")], titles)
    understood = finding.understood and f"I understood: {finding.understood}"
    lines = [line for answer in ruling.shown for line in _answer(answer, understood)]
    return _view(lines, (reply(mend, "No: ") for mend in finding.mends[:_MENDS_SHOWN]))


def _answer(answer: Answer, understood: str | None = None) -> list[Line]:
    return [
        ("call", answer.call),
        ("", understood),
        ("passage", answer.text),
        ("aside", answer.citation),
        ("aside", answer.footnote),
    ]


def _view(lines: list[Line], choices: Iterable[Json] = ()) -> Json:
    return {"lines": [line for line in lines if line[1]], "choices": list(choices)}
