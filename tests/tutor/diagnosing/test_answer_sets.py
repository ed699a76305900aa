"""The checker, held against answers that were written without sight of it."""

from pathlib import Path

import pytest

import gtbook as gt
from tests.tutor.diagnosing import algorithm_answers
from tests.tutor.diagnosing.answer_sets import answers_in
from tests.tutor.diagnosing.right_answers import checked

SETS = sorted(Path(__file__).with_name("sets").glob("*.txt"))
ANSWERS = {f"{path.stem}{i}": a for path in SETS for i, a in enumerate(answers_in(path))}
# The known misses: the line that the checker gives in place of the marked one, if any.
MISSES = {}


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
