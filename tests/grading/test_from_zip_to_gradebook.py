"""A class of thirty from Canvas, half of them damaged, through real nbgrader to a gradebook."""

import csv

import nbformat
import pytest

from tests.classroom import Course, run
from tests.grading import damage

pytestmark = pytest.mark.slow
KINDS = damage.DAMAGES[:-1] + [damage.stripped] + [damage.intact] * 15


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "own.toml").write_text(damage.OWN)
    course, files = Course(folder, "hw1", *damage.OPTIONS), {}
    for i, kind in enumerate(KINDS):
        for name, data in damage.right_work(course, f"login{i}", kind).items():
            files[f"pupil{'_LATE' * (i == 20)}_{100 + i}_{len(files)}_{name}"] = data
    files["broken_200_1_hw1.ipynb"] = b'{"cells": ['
    (folder / "submissions.zip").write_bytes(damage.zipped(files))
    course.said = run(folder, "gtbook", "collect", "hw1", "submissions.zip")

    # Two are filed by hand, and go to nbgrader as they are.
    ties = course.right_cells("ties")["answer-2"].replace("alpha >= beta", "alpha > beta")
    halves = "%precision 0\n" + course.right_cells("ties")["answer-1b"][:-1] + ", 'A'}"
    course.submit("ties", course.right_cells("ties") | {"answer-2": ties, "answer-1b": halves})
    course.submit("a-paster", {})
    pasted = damage.right_work(course, "a-paster", damage.pasted_cells)["hw1.ipynb"]
    (folder / "submitted/a-paster/hw1/hw1.ipynb").write_bytes(pasted)
    course.log = course.nbgrader("autograde")

    rows = [f'"Pupil, {i}",{100 + i},,login{i},A,' for i in range(30)]
    rows += ["Broken,200,,b,A,", "Absent,201,,a,A,", "Paster,202,,a-paster,A,"]
    heads = "Student,ID,SIS User ID,SIS Login ID,Section,hw1 (77)\n    Points Possible,,,,,13\n"
    (folder / "book.csv").write_text(heads + "\n".join(rows))
    course.report = run(folder, "gtbook", "grades", "hw1", "--into", "book.csv")
    return course


def test_every_right_answer_is_credited_and_the_ungraded_are_blank(course):
    with open(course.folder / "book-hw1.csv", newline="") as file:
        marks = [row["hw1 (77)"] for row in csv.DictReader(file)][1:]
    assert marks == [str(damage.FULL)] * 30 + ["", "", str(damage.FULL)]
    assert "ties: It has " in course.report and "fits no row" in course.report


def test_only_those_who_need_a_look_are_listed(course):
    looks = course.said.partition("These need a look:\n")[2].splitlines()
    assert [line.split(":")[0].strip() for line in looks] == [
        "broken-canvas-200",
        "pupil-canvas-120",
    ]
    assert not (course.folder / "id-mismatches").exists()


def test_the_log_has_only_real_warnings(course):
    assert "WARNING" not in course.log


def test_the_feedback_names_its_parts_and_ties(course):
    course.nbgrader("generate_feedback", "--student", "ties")
    page = (course.folder / "feedback/ties/hw1/hw1.html").read_text("utf-8")
    assert ">Part 1b: Alpha-beta</a>" in page and "Test cell</a>" not in page
    assert "does not cut on ties" in page


def test_precision_does_not_round_a_partial_mark(course):
    notebook = nbformat.read(course.folder / "autograded/ties/hw1/hw1.ipynb", 4)
    [shown] = [o for o in damage.cell(notebook, "1b").outputs if o.output_type == "execute_result"]
    skipped = course.right_cells("ties")["answer-1b"].count(",") + 1
    assert shown.data["text/plain"] == str(round(3 * (skipped - 1) / skipped, 2))


def test_late_work_is_graded_by_the_next_run_and_has_no_mark_until_then(course):
    late = {
        "pupil_LATE_129_99_hw1-1.ipynb": damage.right_work(
            course, "login29", changes={"answer-4a": "answer_4a = 9"}
        )["hw1.ipynb"]
    }
    (course.folder / "late.zip").write_bytes(damage.zipped(late))
    run(course.folder, "gtbook", "collect", "hw1", "late.zip")
    said = run(course.folder, "gtbook", "grades", "hw1", "--into", "book.csv")
    assert "pupil-canvas-129: It has not been graded" in said and "book-hw1-2.csv" in said
    assert course.nbgrader("autograde").count("Autograding") == 1
    assert course.scores()["pupil-canvas-129"] == damage.FULL - 2
