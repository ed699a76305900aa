from fractions import Fraction

import gtbook as gt
from gtbook.tutor.diagnosing import check
from gtbook.tutor.diagnosing.functions import agreeing_with
from gtbook.tutor.running import guard

TREES = [(gt.random_tree(3, 3),)]


def check_function(function, cases, solution):
    return check.check_function(agreeing_with(solution, lambda: cases), function, repairs=False)


def leaves(state):
    return sum(leaves(state.play(move)) for move in state.moves()) or 1


def test_lists_pass_for_tuples_and_floats_for_fractions():
    assert check_function(lambda x: [1 / x, [x]], [(3,)], lambda x: (Fraction(1, x), (x,)))
    assert not check_function(lambda x: 0.333, [(3,)], lambda x: Fraction(1, x))


def test_a_failure_on_a_tree_is_shrunk_and_drawn():
    report = check_function(lambda state: 1, TREES, leaves)
    assert leaves(report.counterexample) == 2 and report.picture
    assert "`lambda(tree)`" in report.message and "right answer is `2`" in report.message


def test_a_tree_that_the_right_function_refuses_is_no_counterexample():
    def right(tree):
        if leaves(tree) < 5:
            raise ValueError("too small")
        return 0

    assert leaves(check_function(lambda tree: 1, TREES, right).counterexample) == 5


def test_any_other_failing_call_is_spelled_out():
    report = check_function(lambda s, n: 0, [(gt.Nim(3), 2)], lambda s, n: n)
    assert f"`lambda({gt.Nim(3)!r}, 2)`" in report.message and report.counterexample is None


def test_a_function_cannot_spoil_its_cases():
    cases = [([1, 2],)]
    assert check_function(lambda xs: xs.pop(), cases, lambda xs: xs[-1])
    assert cases == [([1, 2],)]


def test_troubles_are_named(monkeypatch):
    def endless(state):
        while True:
            pass

    def mistake(answer):
        return check_function(answer, TREES, leaves).mistake

    assert mistake(3) == "not-a-function"
    assert mistake(lambda: 3) == "arguments"
    assert mistake(lambda state: None) == "returns-none"
    assert mistake(lambda state: 1 / 0) == "exception"
    monkeypatch.setattr(guard, "SECONDS", 0.1)
    assert mistake(endless) == "endless-loop"
