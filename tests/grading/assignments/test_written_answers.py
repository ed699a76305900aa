from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtbook.grading.assignments.answer_cells import written
from gtbook.grading.assignments.own_answers import own_question
from gtbook.grading.assignments.student_ids import one_key_apart, whose_trees
from tests import generated


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["x = -7/2"], Fraction(-7, 2)),
        (["x = {'A': (1/3, 2)}"], {"A": (Fraction(1, 3), 2)}),
        (["x = set()"], set()),
        (["x = ...\nx = 4\nraise NotImplementedError()"], 4),
        (["x = 1", "x = 2", "y = (", "y = 3"], 2),
        (["x = 1", "globals()['x'] = gt.minimax(tree).value"], 1),
        (["y = 1"], ...),
        (["x: int = 30"], 30),
        (["x: int"], ...),
        (["y = x = 2*3*5"], 30),
        (["y, x = 1, 2 + 2/3"], Fraction(8, 3)),
        (["x = dict(A=5)"], {"A": 5}),
        (["x = set(['F', 'G'])"], {"F", "G"}),
        (["x = {F, G}"], {"F", "G"}),
        (["é = 'é'; x = 2.5  # not 3"], 2.5),
        (["x = ...\nx: int = −1  # it's pasted\nraise NotImplementedError()"], -1),
        (["x = {'A': −1,  # a comment\n     'B': 2}\ny = 3"], {"A": -1, "B": 2}),
    ],
)
def test_the_answer_is_the_last_literal_in_the_cells(cells, value):
    assert written("x", cells) == value


@pytest.mark.parametrize("text", ["gt.minimax(t).value", "y", "f'{y}'", "y/2", "set(y)", "[y][0]"])
def test_anything_computed_is_refused(text):
    with pytest.raises(ValueError, match="not a plain value"):
        written("x", ["x = 1", f"x = {text}"], variables={"y", "gt"})


def test_a_syntax_error_does_not_leave_an_older_answer_standing():
    assert written("x", ["x = 1", "x = {2"]) == "{2"


@pytest.mark.parametrize(
    ("expected", "text", "share"),
    [
        (["Left", 0.5], "('left', 1/2)", 1),
        ({"a": 1, "b": 2}, "{'A': 1, 'b': 3}", 0.5),
        ({"1": [2, "x"]}, "{1: (2, 'X')}", 1),
        ("8/3", "2.667", 1),
        ("yes", "True", 1),
        ("2 2/3", "8/3", 1),
        ("25%", "0.25", 1),
        ("2**10", "1024", 1),
        ("17-22", "17-22", 0),
        ("O(b^d)", "'O(b ^ d)'", 1),
        (1 / 3, "1/3", 1),
        (3.14159, "3.14", 0),
        (False, "'false'", 1),
        ("false", "False", 1),
        (True, "'no'", 0),
        ("17-22", "'17–22'", 1),
        ("(1, 2, 7)", "[1, 2, 7]", 1),
        (["a", "c"], "{'c', 'a'}", 1),
        (["a", "c"], "['c', 'a']", 0),
        (["a", "c"], "{'a', 'b'}", 0),
        (["a", "b", "e"], "'abe'", 1),
        (["max", "chance"], "{'max', 'chance'}", 1),
        ([[1, 2], [3, 4]], "((1, 2), (3, 4))", 1),
    ],
)
def test_an_instructors_own_question_is_read_as_any_other(expected, text, share):
    assert own_question(expected, written("x", [f"x = {text}"])).share == share


def test_a_set_is_not_taken_for_an_order_that_it_does_not_show():
    feedback = own_question(["C", "A", "B"], written("x", ["x = {'A', 'B', 'C'}"]))
    assert feedback.share == 0 and "The order counts" in feedback.message


SIMPLE = st.booleans() | st.integers() | st.floats(-(2**90), 2**90, width=32) | st.text(max_size=8)


@generated.quick(300)
@given(
    st.recursive(
        SIMPLE, lambda x: st.lists(x) | st.dictionaries(st.sampled_from("abc1"), x), max_leaves=5
    )
)
def test_an_instructors_own_answer_is_always_right(expected):
    assert own_question(expected, written("x", [f"x = {expected!r}"])).ok


@pytest.mark.parametrize("typed", ["s1243", "s123", "s12344", "s1235", "1s234", "1234"])
def test_these_are_slips_of_one_key(typed):
    assert one_key_apart(typed, "s1234") and one_key_apart("s1234", typed)


@pytest.mark.parametrize(
    ("typed", "graded_on", "is_reported"),
    [
        (" S1234", "s1234", False),
        ("s1243", "s1243", True),
        ("s1235", "s1235", True),
        ("my full name", "my full name", True),
        ("S9876", "s1234", True),
        ("", "s1234", True),
    ],
)
def test_a_student_is_graded_on_the_trees_they_saw_unless_they_took_a_classmates(
    typed, graded_on, is_reported
):
    student, note = whose_trees(typed, "s1234", ["s1234", "s1235", "s9876"])
    assert (student, bool(note)) == (graded_on, is_reported)
