"""The checker, held against answers that were written without sight of it."""

import pytest

import gtbook as gt
from tests.tutor.diagnosing import algorithm_answers
from tests.tutor.diagnosing.answer_sets import all_answers
from tests.tutor.diagnosing.right_answers import checked

ANSWERS = all_answers()
# The known misses: the line that the checker gives in place of the marked one, if any.
MISSES = {"a31": 3, "a100": 8, "b31": 3, "c24": 11, "c26": 10, "c67": 8, "c80": 7}
MISSES |= {"c105": 4, "d27": 17, "d30": 12, "d31": 8, "d51": 8, "d52": 7, "d78": 3}
MISSES |= {"d81": 6, "d93": 6, "d129": 7}
MISSES |= dict.fromkeys(["a6", "a72", "a88", "b23", "b64", "b72", "b80", "b88"])
MISSES |= dict.fromkeys(["c14", "c17", "c39", "c50", "c65", "c87", "c106"])
MISSES |= dict.fromkeys(["d7", "d19", "d54", "d56", "d58", "d84", "d107", "d127", "d131"])


@pytest.mark.parametrize(("name", "function"), algorithm_answers.RIGHT)
def test_no_right_algorithm_fails(name, function):
    report = gt.check(name, function)
    assert report.ok, report


@pytest.mark.parametrize(("name", "function"), [row[:2] for row in algorithm_answers.WRONG])
@pytest.mark.slow
def test_a_wrong_algorithm_is_told_its_first_wrong_call(name, function):
    report = checked(name, function)
    assert not report.ok and report.mistake != "wrong-value", report


@pytest.mark.parametrize("key", ANSWERS)
@pytest.mark.slow
def test_an_answer_gets_its_verdict_and_the_line_of_its_mistake(key):
    answer = ANSWERS[key]
    report = gt.check(answer.exercise, answer.function())
    assert report.ok == answer.is_right, report
    if key in MISSES:
        assert report.line == MISSES[key]
    elif not answer.is_right:
        assert report.line in answer.lines, report
