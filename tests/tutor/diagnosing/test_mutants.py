"""A seeded sample of the mutants. `python -m tests.tutor.diagnosing.mutants` tries them all."""

import random
import re
from fractions import Fraction

import pytest

import gtbook as gt
from gtbook.trees.edits import lettered
from gtbook.tutor.solutions import last_function_in
from tests.tutor.diagnosing import right_answers as r
from tests.tutor.diagnosing import solution_mutants
from tests.tutor.diagnosing.larger_test import counterexample
from tests.tutor.diagnosing.mutants import mutants, passes
from tests.tutor.diagnosing.right_answers import RIGHT, compiled, edit

SAMPLE, TREES = 60, 150


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.slow
def test_no_wrong_mutant_passes(name):
    for source in random.Random(name).sample(mutants(name), SAMPLE):
        assert not passes(name, source) or not counterexample(name, source, TREES), source


@pytest.mark.parametrize("name", solution_mutants.SPECIFICATIONS)
@pytest.mark.slow
def test_no_wrong_change_of_a_solution_passes(name):
    every = solution_mutants.mutants(name)
    sample = random.Random(name).sample(every, min(len(every), 25))
    assert solution_mutants.holes(name, sample)[1] == []


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "table", "expectiminimax"])
@pytest.mark.slow
def test_what_a_report_says_that_a_node_is_worth_is_its_value(name):
    claims = 0
    for source in random.Random(name).sample(mutants(name), 25):
        report = gt.check(name, compiled(source))
        for node, worth in re.findall(r"(\w+) is worth (\S+) for P1", report.message):
            [branch] = [n for n in lettered(report.counterexample).nodes() if n.name == node]
            worth = worth.replace("−", "-").replace("∞", "inf")
            assert gt.minimax(branch).value == (float if "inf" in worth else Fraction)(worth)
            claims += 1
    assert claims > 3


@pytest.mark.parametrize("name", RIGHT)
def test_the_larger_test_passes_the_right_answers(name):
    assert not any(counterexample(name, source, TREES) for source in RIGHT[name])


def test_a_window_that_takes_the_best_for_a_bound_is_caught():
    source = edit(r.SOFT, "max(a, v)", "best", "min(b, v)", "best")
    assert counterexample("alphabeta", source) and not r.checked("alphabeta", compiled(source))


def test_a_window_that_passes_through_chance_is_caught():
    source = edit(r.with_chance(r.SOFT, r.MEAN), "[f(s.play(m))[0]", "[f(s.play(m), a, b)[0]")
    assert not r.checked("expectiminimax", compiled(source))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("cfr", ("luck * p", "luck**2 * p")),
        (
            "cfr",
            (
                "sum(p * walk(state.play(move), reach, luck",
                "sum(walk(state.play(move), reach, luck",
            ),
        ),
        *(
            ("table", ("least = best", f"least = {x}", "most = best", f"most = {x}"))
            for test in ("alpha >= beta", "best <= first_alpha", "best >= first_beta")
            for x in [f"-best if {test} else best"]
        ),
    ],
)
def test_a_change_that_few_cases_show_is_caught(name, changes):
    mutant = last_function_in(edit(gt.solution(name).code, *changes))
    assert not r.checked(name, mutant)
