"""One class, taken once through real nbgrader."""

import html
import json

import pytest

from tests.classroom import Course

pytestmark = pytest.mark.slow

NAME = "Übung 1"
ZOE = "Zoë O'Neil <i>"
OWN = """
[[problem]]
title = "<b>Bold</b> *claims* at $5"
question = "What is a third of 7? BEGIN SOLUTION"
answer = "7/3"

[[problem]]
question = "Write `double(x)`."
solution = "def double(x): return 2 * x"
tests = "assert double(4) == 8"
"""
FULL = 4 + 4 + 5 + 2 + 2


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "own.toml").write_text(OWN, encoding="utf-8")
    problems = "minimax,alphabeta,widest-ply"
    course = Course(folder, NAME, "--problem", problems, "--own", "own.toml", "--pool", "20")
    right = course.right_cells
    course.submit("answer-key", {}, start="source")
    course.submit("untouched", {})
    course.submit(ZOE, right("Zoe O'Neil <i>"))
    course.submit("copier", right("partly") | {"id": "student_id = 'copier'"})
    course.submit("impostor", right("partly"))
    partly = {
        "answer-1a": right("partly")["answer-1a"].replace("{'A': ", "{'A': 99, '_': "),
        "answer-2a": "answer_2a = gt.minimax(assignment.tree(2)).value",
        "answer-3": "def widest_ply(state):\n"
        "    print('a warning', file=__import__('sys').stderr)\n"
        "    row = [state]\n"
        "    while row[0].moves():\n"
        "        row = [node.play(move) for node in row for move in node.moves()]\n"
        "    return len(row)",
        "answer-5a": "print(gt.hint('minimax'), gt.solution('minimax'))",
    }
    course.submit("partly", right("partly") | partly)
    endless = "def widest_ply(state):\n    while True:\n        pass"
    course.submit("looper", right("looper") | {"answer-3": endless, "answer-1b": None, "2b": None})
    course.log = course.nbgrader("autograde")
    course.nbgrader("generate_feedback", "--student", "partly")
    course.score = course.scores()
    return course


def notices(course):
    paths = (course.folder / "id-mismatches" / NAME).iterdir()
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def feedback(course):
    path = course.folder / "feedback" / "partly" / NAME / f"{NAME}.html"
    return path.read_text(encoding="utf-8")


def test_the_key_gets_full_marks(course):
    assert course.score["answer-key"] == FULL


def test_the_untouched_release_gets_nothing(course):
    assert course.score["untouched"] == 0


def test_a_partly_right_submission_gets_each_part_that_it_earns(course):
    data = json.loads((course.folder / "source" / NAME / f"{NAME}.json").read_bytes())
    inner = data["problems"][0]["trees"][0].count("[")
    lost = 3 / inner + 1 + 2 + 2
    assert course.score["partly"] == pytest.approx(FULL - lost, abs=0.01)


def test_a_classmates_answers_do_not_fit_ones_own_trees(course):
    by_hand = course.score["copier"] - (5 + 2 + 2)
    assert by_hand < 4


def test_a_classmates_id_is_reported_and_earns_no_more_than_copying(course):
    assert "'partly', which is a classmate's" in notices(course)["impostor"]
    assert course.score["impostor"] - (5 + 2 + 2) < 4


def test_a_slip_in_the_id_costs_nothing_and_is_reported(course):
    assert course.score[ZOE] == FULL
    assert "one key from their own" in notices(course)[ZOE]
    assert notices(course)[ZOE].strip() in course.log


def test_only_ids_that_differ_are_reported(course):
    assert notices(course).keys() == {ZOE, "impostor", "untouched"}


def test_an_endless_loop_and_a_deleted_answer_cost_just_their_own_parts(course):
    assert course.score["looper"] == FULL - 5 - 1


def test_feedback_carries_the_diagnosis(course):
    page = html.unescape(feedback(course))
    assert "At A, P1 chooses among" in page and "You have 99 there." in page
    assert "is not a plain value" in page
    assert "Called as <code>widest_ply(tree)</code>" in page


def test_markup_in_names_comes_through_as_text(course):
    assert "<b>Bold" not in feedback(course) and "<em>claims" not in feedback(course)
    assert "<b>Bold</b> *claims*" in html.unescape(feedback(course))
    setup = next(c for c in course.notebook("autograded", ZOE).cells if c.id == "setup")
    assert "Neil <i>" in setup.outputs[0].text


def test_the_release_holds_no_solution(course):
    release = {cell.id: cell.source for cell in course.notebook("release").cells}
    for name, source in release.items():
        assert "assignment.grade" not in source and "assert double" not in source
        if name.startswith("answer") or name == "id":
            given = source.partition("# YOUR CODE HERE")[0].strip()
            assert given.endswith(("= ...", '= ""', "(state):")) or not given
    assert "7/3" not in (course.folder / "release" / NAME / f"{NAME}.json").read_text("utf-8")
