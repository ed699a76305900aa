"""The checker, held against answers that were written without sight of it."""

import pytest

import gtbook as gt
from tests.tutor.diagnosing.blind_answers import RIGHT, WRONG


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_no_right_answer_fails(name, function):
    report = gt.check(name, function)
    assert report.ok, report


@pytest.mark.parametrize(("name", "function"), [row[:2] for row in WRONG])
def test_a_wrong_answer_fails_and_is_told_where(name, function):
    report = gt.check(name, function)
    assert not report.ok
    assert report.mistake != "wrong-value", report
