"""Regression floors, on cases that were tuned to. Any edit to the data moves the figures a little,
so the floors leave room."""

import pytest

from benchmarks.rulings import accuracy, calls, cases_in, silence


@pytest.fixture(params=["rulings", "rulings-dev"])
def cases(request):
    return cases_in(request.param)


def test_the_right_passage_is_found(finder, cases):
    measured = accuracy(finder.find, cases)
    assert measured.first >= 0.92
    assert measured.in_three >= 0.96
    assert measured.sure >= 0.88
    assert measured.sure_right >= 0.96


@pytest.mark.parametrize(("kind", "floor"), [("silent", 0.85), ("offtopic", 0.92)])
def test_questions_with_no_answer_get_none(finder, cases, kind, floor):
    assert silence(finder.find, [case for case in cases if case.kind == kind]) >= floor


@pytest.mark.parametrize(
    ("name", "right", "wrong"), [("calls-dev", 0.93, 0.01), ("calls-short", 0.97, 0.005)]
)
def test_tosses_get_the_right_call(finder, name, right, wrong):
    measured = calls(finder.find, cases_in(name))
    assert measured.sure_right >= right
    assert measured.sure_wrong <= wrong


def test_statements_of_rules_find_their_passage(finder):
    name = "prose-dev"
    measured = accuracy(finder.find, [case for case in cases_in(name) if case.ids])
    assert measured.first >= 0.9
    assert measured.sure_right >= 0.93
    assert silence(finder.find, [case for case in cases_in(name) if not case.ids]) >= 0.8


def test_the_calls_that_were_once_wrong_are_right(finder):
    assert calls(finder.find, cases_in("calls")).sure_right == 1
