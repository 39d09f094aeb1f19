"""Fitting is seeded. Any edit to the data moves the figures a little, so the floors leave room."""

import pytest

from benchmarks.rulings import FRESH_CASES, accuracy, load, silence


@pytest.fixture(params=["rulings", "rulings-dev", "rulings-fresh"])
def cases(request):
    return load(FRESH_CASES.with_stem(request.param))


def test_the_right_passage_is_found(finder, cases):
    measured = accuracy(finder.find, cases)
    assert measured.first >= 0.92
    assert measured.in_three >= 0.96
    assert measured.sure >= 0.9
    assert measured.sure_right >= 0.96


@pytest.mark.parametrize(("kind", "floor"), [("silent", 0.85), ("offtopic", 0.92)])
def test_questions_with_no_answer_get_none(finder, cases, kind, floor):
    assert silence(finder.find, [case for case in cases if case.kind == kind]) >= floor
