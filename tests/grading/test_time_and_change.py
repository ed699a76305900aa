"""Marks after a resubmission, a regrade, a late penalty, an interrupt or a full disk."""

import errno
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from gtbook.grading import autograding
from gtbook.grading.sandbox import process
from tests.classroom import Course, first_release, run
from tests.grading import damage
from tests.grading.conftest import ESSAY
from tests.grading.damage import FULL, right_work, zipped
from tests.grading.made_up import marks_in

pytestmark = pytest.mark.slow
CANVAS = (
    "Student,ID,SIS Login ID,hw1 (7)\n Points Possible,,,15\nAnn Lee,101,alee,\nBo Li,102,bli,\n"
)
WRONG = {"answer-2": "def count_cuts(state): return -1"}


def notebook(course, changes=(), student="ann"):
    return right_work(course, student, changes=changes)["hw1.ipynb"]


def graded(course, files=None, *options, book=CANVAS, column="hw1 (7)", status=0):
    """The marks in a new copy of the gradebook. `course.said` has what the command printed."""
    (course.folder / "book.csv").write_text(book, "utf-8")
    (out := course.folder / "book-hw1.csv").unlink(missing_ok=True)
    if files:
        (course.folder / "in.zip").write_bytes(zipped(files))
    source = ["in.zip"] * bool(files)
    course.said = course.here("autograde", *source, "--into", "book.csv", *options, status=status)
    return marks_in(out, column)


def database(course):
    return Gradebook(f"sqlite:///{course.folder}/gradebook.db")


def mark_by_hand(course, student, **marks):
    with database(course) as book:
        for part, points in marks.items():
            book.find_grade(part[1:], "hw1", "hw1", student).manual_score = points
        book.find_comment("5a", "hw1", "hw1", student).manual_comment = "Well put."
        book.db.commit()


def score_on_the_page(course, student):
    page = (course.folder / "feedback" / student / "hw1/hw1.html").read_text("utf-8")
    return float(re.search(r"hw1 \(Score: ([\d.]+)", page)[1])


def test_a_mark_by_hand_stays_with_the_answer_that_it_was_for(course):
    ann, first = "annlee-canvas-101", WRONG | {"5a": "Because."}
    assert graded(course, {"annlee_101_1_hw1.ipynb": notebook(course, first)}) == [None, None]
    mark_by_hand(course, ann, _5a=1.5, _2a=2)
    assert graded(course)[0] == FULL - 5 + 3.5 == score_on_the_page(course, ann)
    assert "Graded 0 submissions" in course.said

    mended = notebook(course, {"5a": "Because."})
    assert graded(course, {"annlee_101_2_hw1.ipynb": mended})[0] == FULL + 1.5
    rewritten = notebook(course, {"5a": "For no reason."})
    assert graded(course, {"annlee_101_3_hw1.ipynb": rewritten})[0] is None
    assert "Your mark of 1.5 for 5a was for another answer" in course.said
    assert "Well put" not in (course.folder / "feedback" / ann / "hw1/hw1.html").read_text("utf-8")
    assert not (course.folder / "hw1-feedback.zip").exists()
    assert graded(course, {"annlee_101_4_hw1.ipynb": mended})[0] == FULL + 1.5


def test_nbgraders_own_steps_redo_what_is_stale_and_nothing_else(course):
    files = {
        "alee/hw1.ipynb": notebook(course, {"5a": "So."}, "alee"),
        "bli/hw1.ipynb": notebook(course, (), "bli"),
    }
    graded(course, files)
    mark_by_hand(course, "alee", _5a=2)
    course.nbgrader("generate_feedback")
    assert score_on_the_page(course, "alee") == FULL + 2

    course.notebook_path("submitted", "alee").write_bytes(notebook(course, {"5a": "No."}, "alee"))
    assert "alee: It has not been graded" in course.here("grades", "--into", "book.csv")
    assert course.nbgrader("autograde").count("Autograding") == 1
    course.nbgrader("generate_feedback")
    assert score_on_the_page(course, "alee") == FULL == course.scores()["alee"]


def test_a_mended_key_reaches_the_marks_and_keeps_those_by_hand(course):
    graded(
        course, {"alee/hw1.ipynb": notebook(course, {"5a": "So.", "answer-4a": "answer_4a = 3"})}
    )
    mark_by_hand(course, "alee", _5a=2)
    (course.folder / "own.toml").write_text((damage.OWN + ESSAY).replace('"22/7"', "3"))
    course.here("assign", *damage.OPTIONS, "--force")
    assert graded(course)[0] == FULL and "generate_assignment hw1 --force" in course.said
    course.nbgrader("generate_assignment", "--force")
    assert graded(course)[0] == FULL + 2 and "generate_assignment" not in course.said


@pytest.mark.parametrize("folder", ["originals", "submitted"])
def test_late_work_whose_write_fails_is_filed_by_the_next_run(course, monkeypatch, folder):
    graded(course, {"annlee_101_1_hw1.ipynb": notebook(course, WRONG)})
    write = Path.write_bytes

    def on_a_full_disk(path, data):
        if folder in path.parts:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", on_a_full_disk)
        late = {"annlee_101_2_hw1.ipynb": notebook(course)}
        assert graded(course, late, status=1)[0] is None and "No space left" in course.said
        course.here("collect", "in.zip", status=1)
    assert graded(course, late if folder == "originals" else None)[0] == FULL


def test_canvass_late_reaches_nbgraders_penalty_and_then_ours(course):
    with open(course.folder / "nbgrader_config.py", "a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    with database(course) as book:
        book.update_or_create_assignment("hw1", duedate="2026-10-05 12:00:00 UTC")
    files = {
        "annlee_LATE_101_1_hw1.ipynb": notebook(course),
        "boli_102_2_hw1.ipynb": notebook(course, (), "bo"),
    }
    (course.folder / "in.zip").write_bytes(zipped(files))
    course.here("collect", "in.zip")
    course.nbgrader("autograde")
    assert course.scores() == {"annlee-canvas-101": 0, "boli-canvas-102": FULL}
    (course.folder / "book.csv").write_text(CANVAS)
    assert "marked late by Canvas, and loses 13" in course.here("grades", "--into", "book.csv")
    assert graded(course, None, "--penalty", "10%") == [FULL - 1.5, FULL]
    assert "--late annlee-canvas-101=DAYS" in course.said
    assert graded(course, None, "--late", "Ann Lee=3") == [FULL - 4.5, FULL]
    assert graded(course, None, "--extend", "alee=2") == [FULL - 1.5, FULL]
    assert score_on_the_page(course, "annlee-canvas-101") == FULL - 1.5


def test_the_time_of_an_attempt_counts_against_the_due_date(course):
    names = [
        f"hw1_{who}_attempt_2026-10-{when}_hw1.ipynb"
        for who, when in [("alee", "07-00-00-01"), ("bli", "05-23-59-00")]
    ]
    options = "--due", "2026-10-05 23:59", "--penalty", "2", "--extend", "bli=1"
    files = {name: notebook(course, (), name.split("_")[1]) for name in names}
    assert graded(course, files, *options) == [FULL - 4, FULL]
    assert "alee is 2 days late, and loses 4" in course.said
    assert graded(course, {names[1].replace("05-23", "07-20"): files[names[1]]}) == [
        FULL - 4,
        FULL - 2,
    ]
    assert "not exactly one" in course.here("autograde", "--extend", "nobody=1", status=1)


@pytest.mark.parametrize(
    ("heads", "late", "extended"),
    [
        (
            "Identifier,Full name,Status,Grade",
            "Submitted - 1 day 3 hours late",
            "Submitted - Extension granted until: 9 October 2026 9:00 PM",
        ),
        (
            "ID,Vollständiger Name,Status,Bewertung",
            "Abgegeben - 1 Tag 3 Stunden zu spät",
            "Abgegeben",
        ),
    ],
)
def test_moodles_worksheet_says_how_late(course, heads, late, extended):
    book = f"{heads}\nParticipant 1,Ann Lee,{late},\nParticipant 2,Bo Li,{extended},\n"
    files = {
        f"{who}_assignsubmission_file/hw1.ipynb": notebook(course, (), who)
        for who in ("Ann Lee_1", "Bo Li_2")
    }
    column = heads.rpartition(",")[2]
    assert graded(course, files, book=book, column=column) == [FULL, FULL]
    assert "2 days late, and no penalty is set" in course.said
    assert graded(course, None, "--penalty", "1", book=book, column=column) == [FULL - 2, FULL]
    with zipfile.ZipFile(course.folder / "hw1-feedback.zip") as archive:
        folders = [name.partition("/")[0].split("_") for name in archive.namelist()]
    assert [parts[1:4] for parts in folders] == [[n, "assignsubmission", "file"] for n in "12"]


def test_work_that_is_newer_than_the_worksheet_is_listed(course):
    book = "Identifier,Full name,Status,Grade\nParticipant 1,Ann Lee,Submitted,\n"
    for changes, is_listed in (WRONG, False), ((), True):
        files = {"Ann Lee_1_assignsubmission_file/hw1.ipynb": notebook(course, changes)}
        graded(course, files, "--penalty", "1", book=book, column="Grade")
        assert ("Export the worksheet again" in course.said) == is_listed


def test_the_groups_are_remembered_and_a_key_that_is_changed_in_vain_is_told(course):
    (course.folder / "groups.csv").write_text("canvas_user_id,group_name\n101,Us\n102,Us\n")
    files = {"us_101_1_hw1.ipynb": notebook(course)}
    assert graded(course, files, "--roster", "groups.csv") == [FULL, FULL]
    source = course.notebook_path("source")
    source.write_bytes(source.read_bytes().replace(b"answer_4a = '22/7'", b"answer_4a = 1"))
    assert graded(course) == [FULL, FULL] and "answer to 4a is not its test's key" in course.said


def test_canvas_gets_back_a_notebook_under_the_numbers_that_it_gave(course):
    graded(course, {"annlee_LATE_101_55_my hw.ipynb": notebook(course, WRONG)})
    with zipfile.ZipFile(course.folder / "hw1-feedback.zip") as archive:
        returned = nbformat.reads(archive.read("annlee_LATE_101_55_my hw.ipynb"), 4)
    nbformat.validate(returned)
    assert "Score: 8 / 15" in returned.cells[0].source and "2a: 0 / 3" in json.dumps(returned)


def test_where_nothing_can_confine_it_refuses_until_told(course, monkeypatch):
    def refuse(*_):
        raise OSError("no Landlock")

    course.submit("alee", course.right_cells("alee"))
    monkeypatch.setattr(autograding, "require_confinement", process.require_confinement.__wrapped__)
    with monkeypatch.context() as patch:
        patch.setattr(process, "connect", refuse)
        assert "--unconfined" in course.here("autograde", status=1)
    assert not (course.folder / "autograded").exists()
    assert graded(course, None, "--unconfined")[0] == FULL


def test_work_goes_through_the_exchange_and_its_feedback_comes_back(course, tmp_path):
    (exchange := tmp_path / "exchange").mkdir(mode=0o777)
    (home := tmp_path / "home").mkdir()
    for folder in course.folder, home:
        with open(folder / "nbgrader_config.py", "a") as config:
            config.write(
                f"c.CourseDirectory.course_id = 'default_course'\nc.Exchange.root = '{exchange}'\n"
            )
            config.write(f"c.Exchange.cache = '{tmp_path}/cache'\n")
    course.nbgrader("release_assignment")
    run(home, "nbgrader", "fetch_assignment", "hw1")
    (home / "hw1/hw1.ipynb").write_bytes(notebook(course))
    run(home, "nbgrader", "submit", "hw1")
    course.nbgrader("collect")
    course.here("autograde", "submitted")
    course.nbgrader("release_feedback")
    run(home, "nbgrader", "fetch_feedback", "hw1")
    [page] = home.glob("hw1/feedback/*/hw1.html")
    assert f"Score: {FULL}.0 /" in page.read_text("utf-8")


def test_nbgrader_without_our_plugins_grades_nobody(course):
    (course.folder / "nbgrader_config.py").unlink()
    course.submit("alee", course.right_cells("alee"))
    assert "configure(get_config())" in course.nbgrader("autograde", status=1)


def test_cells_that_the_instructor_adds_by_hand_run_confined(tmp_path):
    course = Course(tmp_path, "hw1", "--problem", "minimax")
    source = course.notebook("source")

    def cell(name, code, **marks):
        marks = {
            "schema_version": 3,
            "grade_id": name,
            "grade": False,
            "solution": False,
            "locked": False,
        } | marks
        return nbformat.v4.new_code_cell(code, id=name, metadata={"nbgrader": marks})

    source.cells += [
        nbformat.v4.new_code_cell("tree = assignment.tree(1)\ngt.draw(tree)"),
        cell(
            "mine",
            "def size(t):\n    ### BEGIN SOLUTION\n    return t.size\n    ### END SOLUTION",
            solution=True,
        ),
        cell(
            "whole",
            "%precision 3\nassert size(tree) == tree.size",
            grade=True,
            locked=True,
            points=2,
        ),
        cell("partly", "0.5 if size(gt.tree('1')) == 1 else 0", grade=True, locked=True, points=1),
    ]
    nbformat.write(source, course.notebook_path("source"))
    course.nbgrader("generate_assignment", "--force")
    course.submit("right", {"mine": "def size(t): return t.size"})
    course.submit(
        "pries", {"mine": f"def size(t): return open('{tmp_path}/gradebook.db') and t.size"}
    )
    course.submit(
        "exits", {"mine": "def size(t): return 1 if t.size == 1 else __import__('os')._exit(0)"}
    )
    assert "pries: Its code tried to open" in course.nbgrader("autograde")
    assert course.scores() == {"right": 2.5, "pries": 0, "exits": 0.5}
    [picture] = course.notebook("autograded", "right").cells[-4].outputs
    assert picture.data.keys() == {"text/plain", "image/png"}


def test_own_tests_may_import_a_module_that_is_handed_out(tmp_path):
    (tmp_path / "own.toml").write_text(
        "[[problem]]\nquestion = 'Write f.'\nsolution = 'def f(): return 7'\n"
        "tests = 'from handed_out import K; assert f() == K'"
    )
    course = Course(tmp_path, "hw1", "--own", "own.toml")
    (tmp_path / "source/hw1/handed_out.py").write_text("K = 7")
    course.nbgrader("generate_assignment", "--force")
    course.submit("ann", {"answer-1a": "import handed_out\ndef f(): return handed_out.K"})
    course.here("autograde")
    assert course.scores() == {"ann": 2}


def test_an_assignment_that_gtbook_did_not_write_is_left_to_nbgrader(course):
    marks = {"schema_version": 3, "grade_id": "t", "grade": True, "solution": False, "locked": True}
    test = nbformat.v4.new_code_cell(
        "assert get_ipython().kernel", metadata={"nbgrader": marks | {"points": 3}}
    )
    other = nbformat.v4.new_notebook(cells=[test], metadata=course.notebook("source").metadata)
    course.name = "other"
    course.notebook_path("source").parent.mkdir()
    nbformat.write(other, course.notebook_path("source"))
    course.nbgrader("generate_assignment")
    course.submit("ann", {})
    course.nbgrader("autograde")
    assert course.scores() == {"ann": 3}


def test_a_course_that_the_first_release_graded_gives_the_same_marks(tmp_path):
    if not (old := first_release(tmp_path / "old")):
        pytest.skip("git does not have the first release")
    (folder := tmp_path / "course").mkdir()
    (folder / "own.toml").write_text(damage.OWN + ESSAY)
    course = Course(folder, "hw1", *damage.OPTIONS, "--problem", "connect-four", root=old)
    greedy = "def player(state):\n    return gt.minimax(state, 4, lambda s: 0)"
    player = {"answer-3": "def player(state):\n    return state.moves()[len(state.moves()) // 2]"}
    files = {
        "annlee_101_1_hw1.ipynb": notebook(course, WRONG | player | {"6a": "So."}),
        "boli_LATE_102_2_hw1.ipynb": notebook(course, {"6a": "Hm.", "answer-3": greedy}, "bo"),
    }
    (folder / "in.zip").write_bytes(zipped(files))
    (folder / "book.csv").write_text(book := CANVAS.replace("15", "25"))
    course.gtbook("collect", "in.zip")
    course.nbgrader("autograde")
    with database(course) as marks:
        for student, part, points in (
            ("annlee-canvas-101", "6a", 2),
            ("annlee-canvas-101", "2a", 1),
            ("boli-canvas-102", "6a", 0.5),
        ):
            marks.find_grade(part, "hw1", "hw1", student).manual_score = points
        marks.db.commit()
    course.gtbook("grades", "--into", "book.csv")
    before = marks_in(folder / "book-hw1.csv", "hw1 (7)")
    assert before == [FULL - 5 + 2 + 3, FULL + 0.5]

    forced = course.copy_to(tmp_path / "forced")
    assert graded(course, files, book=book) == before and "Graded 0" in course.said
    assert graded(forced, None, "--force", book=book) == before and "Graded 2" in forced.said
    new = {"boli_102_3_hw1.ipynb": notebook(course, {"6a": "Other.", "answer-3": greedy}, "bo")}
    assert graded(course, new, book=book) == [before[0], None]
