"""`beerdie ruling`."""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from bot.common.errors import Refusal

if TYPE_CHECKING:
    from bot.rulings.logic.answers import Answer
    from bot.rulings.logic.search_result import Finding


def answer_questions(arguments: argparse.Namespace) -> None:
    from bot.game.rules import PRESETS
    from bot.rulings.logic.answers import explain_finding
    from bot.rulings.logic.search import Finder
    from bot.rulings.logic.search_result import Finding

    finder, rules = Finder(), PRESETS[arguments.rulebook]
    for question in (
        [" ".join(arguments.question)] if arguments.question else map(str.strip, sys.stdin)
    ):
        try:
            finding = finder.find(question, rules)
        except Refusal as refusal:  # one bad line must not shift the answers that follow it
            finding = Finding("silent", note=str(refusal))
        answers = explain_finding(finding, rules)
        if arguments.json:
            print(_as_json(finding, answers), flush=True)
        else:
            print(*_as_lines(finding, answers), sep="\n", end="\n\n", flush=True)


def _as_json(finding: "Finding", answers: Mapping[str, "Answer"]) -> str:
    call = answers[finding.ids[0]] if len(finding.sure_of) == 1 else None
    return json.dumps(
        {
            "verdict": finding.verdict,
            "ids": finding.ids,
            "play": call.play if call else None,
            "points": call.points if call else None,
        }
    )


def _as_lines(finding: "Finding", answers: Mapping[str, "Answer"]) -> Iterator[str]:
    from bot.rulings.logic.answers import note_lines

    if finding.query:
        yield f"{finding.query.text} Ask again, and say which:"
        yield from (f"- {option.label}" for option in finding.query.options)
    elif finding.verdict == "unsure":
        yield "Not sure. It may be one of these:"
        yield from (f"- {answer.citation}: {answer.call}" for answer in answers.values())
    elif finding.first is None:
        yield from (line.text for line in note_lines(finding))
    else:
        for id_ in finding.sure_of or [finding.first]:
            yield from (line.text for line in answers[id_].lines(finding.understood))
