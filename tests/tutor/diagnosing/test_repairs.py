"""The line at fault, as a tested repair finds it."""

import random

import pytest

import gtbook as gt
from gtbook.tutor.exercises.catalogue import Exercise, named
from gtbook.tutor.running import guard
from gtbook.tutor.running.subjects import in_this_process
from tests.tutor.diagnosing import right_answers as r
from tests.tutor.diagnosing.right_answers import compiled, edit


def spoiled(name, old, new):
    """The report on the book's solution with one change, and the number of the changed line."""
    code = gt.solution(name).code
    function = named(Exercise, name).specification.solution()[0].name
    report = gt.check(name, compiled(edit(code, old, new), function))
    return report, code[: code.index(old)].count("\n") + 1 + (len(old) - len(old.lstrip("\n")))


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("minimax", "else min", "else max", "both-maximise"),
        ("alphabeta", "            break", "            return best, None", "wrong-move"),
        ("alphabeta", "if best is None or", "if not choice or", "node-value"),
        ("alphabeta", "alpha >= beta", "alpha >= beta + 3", "missed-cut"),
        ("fail-hard", "max(alpha, min(beta, state.payoffs()[gt.P1]))", "state.payoffs()[0]", None),
        (
            "star1",
            "(beta - seen - unread * low) / p",
            "beta - seen - unread * low",
            "window-handed-down",
        ),
        ("branch-and-bound", "(best[me] - won[me])", "best[me]", "moves-not-tried"),
        ("regret-matching", "+= result - sum", "+= result + sum", None),
        ("td-update", "decay * trace + ", "trace + ", None),
        ("uct", "payoffs()[chooser]", "payoffs()[0]", "always-p1"),
    ],
)
def test_the_changed_line_is_found_and_no_false_cause_is_named(name, old, new, mistake):
    report, line = spoiled(name, old, new)
    assert (report.line, report.mistake) == (line, mistake), report
    assert f"line {line} of" in report.message and report.repair not in repr(report)
    assert "<details><summary>Last hint: the repair</summary>" in report._repr_html_()
    assert not report.counterexample or report.counterexample.size <= 20


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("minimax", "else min", "else max"), ("alphabeta", "alpha >= beta", "alpha >= beta + 3")],
)
def test_the_stepper_opens_at_the_line(name, old, new):
    report, line = spoiled(name, old, new)
    canvas = report.watch()._canvas
    assert canvas.lines["frames"][canvas.lines["stops"][canvas.stop][1]][2] == line


def test_a_leaf_that_is_not_clamped_is_shown_alone():
    report, _ = spoiled(
        "fail-hard", "max(alpha, min(beta, state.payoffs()[gt.P1]))", "state.payoffs()[0]"
    )
    assert report.counterexample == gt.tree(9) and "(tree, 0, 5)" in report.message


def test_a_lead_over_two_rivals_fails_with_four_players():
    two = "max(value[(me + 1) % len(value)], value[me - 1])"
    report, _ = spoiled("for-the-lead", "max(value[:me] + value[me + 1 :])", two)
    assert report.counterexample.players == 4


def test_the_first_round_and_the_first_step_that_go_wrong_are_told():
    rounds = spoiled("regret-matching", "+= result - sum", "+= result + sum")[0].message
    assert (
        "]], 3)`" in rounds and "With `rounds` = `2` and the rest the same, it is right" in rounds
    )
    assert "With `game` = " in spoiled("td-update", "decay * trace + ", "trace + ")[0].message


def test_a_report_speaks_plainly():
    assert (
        "P2 takes the smallest score, so A is worth 2 for P1."
        in spoiled("minimax", "else min", "else max")[0].message
    )
    assert "Fraction" not in spoiled("expectimax", "p * value", "p + value")[0].message


def test_a_wrong_argument_is_told_beside_that_of_the_repaired_copy():
    message = gt.check("alphabeta", compiled(edit(r.SOFT, "m), a, b)", "m), a + 2, b)"))).message
    assert "handed C `a` = `8`. With the line below repaired, it hands down `a` = `6`." in message
    assert "The window is still open: α = 6 is below β = 8." in message


def test_positions_in_an_argument_are_not_taken_for_a_difference():
    source = edit(r.LISTED, "f(s)", "f(s, way=())", "m))[0]", "m), (*way, s))[0]")
    source = edit(source, "payoffs()[0]", "payoffs()[1]")
    report = gt.check("minimax", compiled(source))
    assert "the game is over" in report.message and "handed" not in report.message


def test_a_mutable_default_is_named_in_any_exercise():
    source = """
    def f(state, line=[]):
        if state.moves():
            line.append(state.moves()[0])
        return line
    """
    assert r.checked("best-line", compiled(source)).mistake == "leftover-state"


def test_a_missing_statement_is_placed_after_the_line_before_it():
    report, line = spoiled("star1", "\n            unread -= p", "")
    assert "missing after" in report.message and report.line in range(line - 4, line + 1)


def test_a_loop_that_never_ends_is_repaired_too(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.3)
    source = """
    def f(values, result, decay):
        found, i = [result], len(values) - 1
        while i > 0:
            target = (1 - decay) * values[i] + decay * found[0]
            i -= 0
            found = [target, *found][: len(values)]
        return found
    """
    report = gt.check("td-targets", compiled(source))
    assert (report.mistake, report.line) == ("endless-loop", 5)


def test_a_mistake_in_a_constant_is_found():
    code = (
        gt.solution("corners")
        .code.replace('("a1", "f1", "a6", "f6")', "CORNERS")
        .replace("6 if", "WORTH if")
    )
    source = f'CORNERS = "a1", "f1", "a6", "f6"\nWORTH = 5\n{code}'
    assert gt.check("corners", compiled(source, "corners")).line == 2


def test_a_function_with_no_source_gets_a_report_without_a_line():
    names = {}
    exec(edit(r.LISTED, "else min", "else max"), names)
    report = gt.check("minimax", names["f"])
    assert (report.mistake, report.line, report.repair) == ("both-maximise", None, "")


def test_the_edits_leave_the_readers_variables_and_the_library_alone():
    source = """
    SEEN = [[1], {2}]
    def f(state):
        row = SEEN[0]
        row += []
        return len(state.moves()) * 7
    """
    function, dice = compiled(source), random.getstate()
    assert gt.check("random-play", function).line is None
    assert function.__globals__["SEEN"] == [[1], {2}] and gt.P1 == 0 and random.getstate() == dice


@pytest.mark.parametrize(
    "body",
    [
        "while True: x = 1",
        "x = [1]\n    for _ in range(60): x += x",
        "x = []\n    for _ in range(60): x.append(x)\n    __import__('numpy').array(x)",
        "x = [1]\n    for _ in range(60): x = [x, x]",
        "x = 3\n    for _ in range(60): x *= x",
        "9 ** 9 ** 9",
        "[0] * 10 ** 10",
        "list(range(10 ** 10))",
    ],
)
def test_an_edit_that_would_fill_the_memory_or_never_end_is_stopped(body):
    case = named(Exercise, "longest-game").specification.cases()[0]
    with in_this_process(compiled("def f(state):\n    pass")) as subject:
        [definition] = subject.definitions()
        edited = subject.edited([definition._replace(text=f"def f(state):\n    {body}\n")])
        assert case.run(edited).trouble.mistake == "endless-loop" and not edited.is_spent
