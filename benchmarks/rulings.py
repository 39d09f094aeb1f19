"""How often /ruling is right, and how fast: python -m benchmarks.rulings [CASES.jsonl ...]

A line is a toss, with the throwers' points under each book:
    {"toss": "...", "commission": 1, "backyard": 3}
or a question, with every passage that answers it, and perhaps a `rulebook` to ask it under:
    {"question": "...", "answers": ["commission/3.2"]}
The older cases give those as `points` and `ids`.
"""

import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from rapidfuzz import fuzz, process, utils

from bot.game.rules import PRESETS, HouseRules
from bot.rulings.logic.answers import explain_finding
from bot.rulings.logic.books import book
from bot.rulings.logic.glossary import split_words
from bot.rulings.logic.search import Finder
from bot.rulings.logic.search_result import Finding, HouseRuling

CASES = Path(__file__).parent.parent / "tests" / "cases"
TUNED_TO = ("calls-dev", "calls-short", "prose-dev", "rulings-dev")
MOST_HOUSE_RULINGS = 100

Find = Callable[[str, HouseRules], Finding]


class Case(NamedTuple):
    question: str
    ids: list[str]
    kind: str = "all"
    rulebook: str | None = None

    def asked_under(self) -> dict[str, set[str]]:
        """The right passages by book: its own book, or else each that answers it."""
        if self.rulebook:
            return {self.rulebook: set(self.ids)}
        right = {name: {id_ for id_ in self.ids if id_.startswith(name)} for name in PRESETS}
        return {name: ids for name, ids in right.items() if ids or not self.ids}


class Toss(NamedTuple):
    question: str
    points: dict[str, int]  # the throwers', by rulebook


class Calls(NamedTuple):
    asked: int
    sure_right: float
    sure_wrong: float
    asked_back: float
    no_call: float


class Accuracy(NamedTuple):
    asked: int
    first: float
    in_three: float
    sure: float
    sure_right: float


def load(path: Path) -> list[Case] | list[Toss]:
    """Leaves out questions with no words, which are refused rather than searched."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [case for case in map(_case, rows) if split_words(case.question)]


def _case(row: dict) -> Case | Toss:
    if "toss" in row:
        return Toss(row["toss"], {name: row[name] for name in PRESETS})
    if "points" in row:
        return Toss(**row)
    ids = row["ids"] if "ids" in row else row["answers"]
    return Case(row["question"], ids, row.get("kind", "all"), row.get("rulebook"))


def cases_in(name: str) -> list[Case] | list[Toss]:
    return load(CASES / f"{name}.jsonl")


def calls(find: Find, tosses: Iterable[Toss]) -> Calls:
    """Asks each toss under both books. A sure answer that names no play counts as wrong."""
    outcomes = Counter[str]()
    for toss in tosses:
        for rulebook, points in toss.points.items():
            finding = find(toss.question, PRESETS[rulebook])
            if finding.verdict == "answer":
                call = explain_finding(finding, PRESETS[rulebook])[finding.ids[0]]
                outcomes["sure_right" if call.points == points else "sure_wrong"] += 1
            else:
                outcomes["asked_back" if finding.query else "no_call"] += 1
    asked = outcomes.total()
    return Calls(asked, *(outcomes[name] / asked for name in Calls._fields[1:]))


def accuracy(find: Find, cases: Iterable[Case]) -> Accuracy:
    first, in_three, sure_right = [], [], []
    for case in cases:
        for rulebook, right in case.asked_under().items() if case.ids else ():
            finding = find(case.question, PRESETS[rulebook])
            first.append(not right.isdisjoint(finding.ids[:1]))
            in_three.append(not right.isdisjoint(finding.ids))
            if finding.verdict == "answer":
                sure_right.append(first[-1])
    sure = len(sure_right) / len(first)
    return Accuracy(len(first), fmean(first), fmean(in_three), sure, fmean(sure_right or [0]))


def silence(find: Find, cases: Iterable[Case]) -> float:
    return fmean(
        find(case.question, PRESETS[rulebook]).verdict == "silent"
        for case in cases
        for rulebook in case.asked_under()
    )


def plain_fuzzy(question: str, rules: HouseRules) -> Finding:
    """The baseline: rapidfuzz against each passage's title and text."""
    texts = {passage.id: f"{passage.title} {passage.text}" for passage in book(rules.rulebook)}
    matches = process.extract(
        question, texts, scorer=fuzz.token_set_ratio, processor=utils.default_process, limit=3
    )
    return Finding("unsure", tuple(id_ for _, _, id_ in matches))


def report_calls(finder: Finder, tosses: list[Toss]) -> None:
    asked, *shares = calls(finder.find, tosses)
    print("| Asked | Sure, right points | Sure and wrong | Asks for a fact | No call |")
    print("|---" * 5 + "|")
    print(f"| {asked} | {' | '.join(f'{share:.1%}' for share in shares)} |")


def report_accuracy(finder: Finder, cases: list[Case]) -> None:
    answered: dict[str, list[Case]] = defaultdict(list)
    unanswered: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        (answered if case.ids else unanswered)[case.kind].append(case)
    answered["all"] = [case for case in cases if case.ids]
    print(
        "| Kind | Asked | First | In three | Sure | Sure and right | rapidfuzz first | in three |"
    )
    print("|---" * 8 + "|")
    for kind, group in answered.items():
        asked, *ours = accuracy(finder.find, group)
        plain = accuracy(plain_fuzzy, group)
        shares = " | ".join(f"{share:.1%}" for share in (*ours, plain.first, plain.in_three))
        print(f"| {kind} | {asked} | {shares} |")
    for kind, group in unanswered.items():
        print(f"{kind}: silent for {silence(finder.find, group):.0%} of {len(group)} questions")


def report_latency(finder: Finder, cases: list[Case | Toss]) -> None:
    rules = HouseRules()
    crowded = [
        HouseRuling(id_, case.question, "Toss again.")
        for id_, case in enumerate(cases[-MOST_HOUSE_RULINGS:])
    ]
    for house in ([], crowded):
        asking, typing = [], []
        for case in cases:
            start = time.process_time()
            explain_finding(finder.find(case.question, rules, house), rules, house)
            asking.append(time.process_time() - start)
            for typed in range(0, len(case.question), 5):
                start = time.process_time()
                finder.suggest(case.question[:typed], rules, house)
                typing.append(time.process_time() - start)
        for name, times in (("find and explain", asking), ("autocomplete", typing)):
            p99 = quantiles(times, n=100)[-1] * 1000
            print(f"{name}, {len(house)} house rulings: p99 {p99:.1f} ms")


def peak_megabytes() -> float:
    import resource  # not on Windows, where the tests still import this module

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in KB


def main() -> None:
    paths = [*map(Path, sys.argv[1:])] or [CASES / f"{name}.jsonl" for name in TUNED_TO]
    sets = {path.name: load(path) for path in paths}
    before, start = peak_megabytes(), time.process_time()
    finder = Finder()
    print(
        f"ready in {time.process_time() - start:.2f} s, adding {peak_megabytes() - before:.0f} MB"
    )
    report_latency(finder, [*chain(*sets.values())])
    for name, cases in sets.items():
        print(f"\n{name}")
        (report_calls if isinstance(cases[0], Toss) else report_accuracy)(finder, cases)


if __name__ == "__main__":
    main()
