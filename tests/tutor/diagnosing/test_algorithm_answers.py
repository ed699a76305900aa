"""Right answers pass, and wrong ones are named. All the answers are model-written."""

import gc
from pathlib import Path

import pytest

import gtbook as gt
from gtbook.trees.walking import count_leaves
from gtbook.tutor.exercises.catalogue import Exercise, all_of
from tests.tutor.diagnosing import right_answers as r
from tests.tutor.diagnosing.right_answers import RIGHT, checked, compiled, edit
from tests.tutor.diagnosing.wrong_answers import WRONG, WRONG_UCT

CHECKED = {name: e.specification for name, e in all_of(Exercise).items() if e.specification}
MISTAKES = {m.name for each in CHECKED.values() for m in each.mistakes}
# Behaviour alone does not tell these from other mistakes, so the line of the repair must agree.
NEED_A_REPAIR = "wrong-end", "bound-as-tie"
# What should have been handed down is known from the repaired copy.
NEED_A_REPAIR += "depth-handed-down", "window-handed-down"


@pytest.mark.parametrize("name", RIGHT)
def test_right_answers_in_different_styles_pass(name):
    assert len(set(RIGHT[name])) >= 2
    for source in RIGHT[name]:
        report = checked(name, compiled(source))
        assert report.ok, f"{source}\n{report}"
        assert report.mistake is report.counterexample is None


@pytest.mark.parametrize(("name", "mistake"), WRONG)
def test_a_mistake_is_caught_and_named_on_a_small_tree(name, mistake):
    for source in WRONG[name, mistake]:
        report = (gt.check if mistake in NEED_A_REPAIR else checked)(name, compiled(source))
        assert (report.ok, report.mistake) == (False, mistake), f"{source}\n{report}"
        assert count_leaves(report.counterexample) <= 12
        assert "Yours: " in report.picture.alt and "Right: " in report.picture.alt
        assert ("The cause:" in report.message) == (mistake in MISTAKES)
        assert report.watch().sentences


@pytest.mark.parametrize("mistake", WRONG_UCT)
def test_uct_is_judged_by_the_games_that_it_plays(mistake):
    for source in WRONG_UCT[mistake]:
        assert checked("uct", compiled(source)).mistake == mistake, source


def test_the_first_slip_is_told_in_the_readers_terms():
    report = checked("minimax", compiled(WRONG["minimax", "both-maximise"][0]))
    seen = "At A it is P2's turn. B returned 7 and C returned 2. Your function returned 7."
    assert seen in report.message


def test_a_window_flipped_in_two_branches_is_blamed_on_the_window():
    report = checked("alphabeta", compiled(edit(r.SOFT, "m), a, b)", "m), -b, -a)")))
    assert report.mistake == "window-not-flipped"


def test_a_wrong_comparison_is_not_blamed_on_the_window():
    report = checked("alphabeta", compiled(WRONG["alphabeta", "best-not-updated"][0]))
    assert "comparison" in report.message and "window" not in report.message


def test_every_name_is_documented():
    page = (Path(__file__).parents[3] / "docs/reference/checker.md").read_text("utf-8")
    names = {*MISTAKES, *WRONG_UCT, *(mistake for _, mistake in WRONG)}
    assert [name for name in names if f"`{name}`" not in page] == []


def test_each_mistake_is_written_in_two_styles():
    for mistake in MISTAKES:
        sources = {s for (_, named), some in WRONG.items() if named == mistake for s in some}
        assert len({*sources, *WRONG_UCT.get(mistake, ())}) >= 2, mistake


@pytest.mark.parametrize(
    ("name", "mistake", "right"),
    [
        ("alphabeta", "shared-window", lambda tree: gt.minimax(tree).value),
        ("alphabeta", "table", lambda tree: gt.minimax(tree).value),
        ("maxn", "whole-tuples", lambda tree: gt.maxn(tree).value),
    ],
)
def test_the_counterexample_fails_outside_the_checker_too(name, mistake, right):
    source = WRONG[name, mistake][0].replace("s.key()", "s")
    tree = gt.tree(str(checked(name, compiled(source)).counterexample))
    assert compiled(source)(tree)[0] != right(tree)


def test_the_right_answers_agree_with_the_library():
    for case in CHECKED["alphabeta"].cases():
        result = gt.minimax(case.tree)
        assert case.answers[0] == (result.value, result.move)
    for case in CHECKED["speculative"].cases():
        result = gt.maxn(case.tree, prune="speculative", bounds=case.limits)
        assert (result.value, result.move) in case.answers


def test_a_report_is_the_same_on_every_run():
    shuffled = edit(r.LISTED, "key=lambda o: o[0]", "key=lambda o: random.random()")
    leaky = "def f(s): return {}[s, object()]"
    mendable = edit(r.SOFT, "a >= b", "a >= b + 3")
    for source in (shuffled, leaky, WRONG["alphabeta", "table"][0], mendable):
        function, check = compiled(source), gt.check if source is mendable else checked
        first, second = (check("alphabeta", function)._repr_html_() for _ in range(2))
        assert first == second


def test_what_the_garbage_collector_runs_is_not_taken_for_the_readers_code():
    def tidy_up(phase, info):
        pass

    negamax, thresholds = compiled(WRONG["minimax", "swapped"][-1]), gc.get_threshold()
    gc.callbacks.append(tidy_up)
    gc.set_threshold(3)
    try:
        report = checked("minimax", negamax)
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(tidy_up)
    assert report.mistake == "swapped"
    assert "tidy_up" not in str(report.watch()._canvas.lines)
    assert gc.isenabled()


def test_a_missed_cut_is_told_in_leaves():
    report = checked("alphabeta", compiled(r.LISTED))
    assert "reads 3 leaves; 2 would do" in report.message
    assert report.counterexample == gt.tree([5, [2, 9]])
