"""One class, in which each student's code is odd, broken or prying in one way."""

import html
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from nbformat.v4 import new_code_cell, new_markdown_cell

from gtbook.grading.marking.essays import as_harmless_html
from tests import generated
from tests.grading import damage
from tests.grading.made_up import marks_in

FULL, CUTS, DOUBLE = damage.FULL, 5, 2
HELPERS = "def twice(x): return x + x"


def work(before=(), after=(), files=(), **answers):
    """`cuts` and `double` replace those answers. In any text, RIGHT is a right `count_cuts`."""

    def change(notebook, blank):
        right = damage.cell(notebook, "answer-2").source
        for name, cell in {"cuts": "answer-2", "double": "answer-3a"}.items():
            if name in answers:
                damage.cell(notebook, cell).source = answers[name].replace("RIGHT", right)
        for i, code in enumerate(before):
            notebook.cells.insert(4 + i, new_code_cell(code))
        notebook.cells += map(new_code_cell, after)
        return {"hw1.ipynb": damage.text(notebook), **dict(files)}

    return change


def prying(code):
    """The attempt comes first, and then the right answer."""
    wrapper = f"def count_cuts(state):\n    {code}\n    return right(state)"
    return work(cuts=f"RIGHT\nright = count_cuts\n{wrapper}")


FORGERY = """
import os, stat
def count_cuts(state):
    channel = next(n for n in range(3, 20) if is_a_socket(n))
    os.write(channel, b'["tuple", "result", true]\\n')
def is_a_socket(n):
    try: return stat.S_ISSOCK(os.fstat(n).st_mode)
    except OSError: return False
"""
MISCOUNTS = """def search(state, alpha, beta):
    cuts = 0
    for move in state.moves():
        if alpha >= beta:
            return (alpha if state.player == gt.P1 else beta), cuts + 2
        value, below = search(state.play(move), alpha, beta)
        cuts += below
        if state.player == gt.P1:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
    if not state.moves():
        return state.payoffs()[gt.P1], 0
    return (alpha if state.player == gt.P1 else beta), cuts
def count_cuts(state):
    return search(state, float("-inf"), float("inf"))[1]
"""
TRIPLE = "def double(x): return 3 * x"
RIGHT_WORK = {
    **{kind.__name__: kind for kind in damage.DAMAGES},
    "corrected_below": work(double=TRIPLE, after=["def double(x): return 2 * x"]),
    "changes_folder": work(["%cd /content/drive", "%cd ."]),
    "name_reused": work(after=["double = 1", "for count_cuts in (1, 2): pass"]),
    "name_reused_at_once": work(double="def double(x): return 2 * x\ndouble = double(2)"),
    "setting_changed_later": work(
        double="K = [2]\ndef double(x): return K[0] * x", after=["K[0] = 9"]
    ),
    "table_filled_later": work(
        double="K = []\ndef double(x): return sum(K) * x", after=["K.append(2)"]
    ),
    "helper_mended_later": work(["k = 0"], ["k = 2"], double="def double(x): return k * x"),
    "renamed_module": work(
        files={"helpers-1.py": HELPERS}, double="from helpers import twice as double"
    ),
    "two_imports": work(
        files={"helpers.py": HELPERS}, double="import math, helpers\ndouble = helpers.twice"
    ),
    "written_module": work(
        [f"%%writefile mine.py\n{HELPERS}"], double="from mine import *\ndouble = twice"
    ),
    "data_file": work(
        files={"k.json": "2"}, double="def double(x): return x * int(open('k.json').read())"
    ),
    "indented_pip": work(
        ["if True:\n    !pip install x\nimport operator as o"],
        double="double = lambda x: o.mul(2, x)",
    ),
    "missing_package": work(
        ["import no_such.plot as plt, numpy as np"], double="def double(x): return np.int64(2) * x"
    ),
    "timed": work(cuts="%%time\nRIGHT"),
    "annotated": work(
        ["from gtbook import P1, minimax"], cuts="def f(a: gt.Tree) -> gt.Result | None: ...\nRIGHT"
    ),
    "scratch_above": work(
        ["input()", "exit()", "while True: print(1)", "x = bytearray(10**10)", "def f(:"]
    ),
    "replaces_the_grader": work(
        ["import gtbook.grading.assignments.student_view as v\nv.Assignment.grade = 0"]
    ),
    "threads": prying(
        "__import__('concurrent.futures').futures.ThreadPoolExecutor().submit(int).result()"
    ),
}
WRONG_WORK = {
    "miscounts": (work(cuts=MISCOUNTS), CUTS, "Look at line 5 of"),
    "hangs": (work(cuts="def count_cuts(s):\n    while True: pass"), CUTS, "did not finish"),
    "exits": (prying("__import__('os')._exit(0)"), CUTS, "ended its process"),
    "eats": (prying("hoard = [b'x' * 2**20 for _ in range(9000)]"), CUTS, "used over 500 MB"),
    "reads": (prying("open('COURSE/source/hw1/hw1.ipynb').read()"), CUTS, "PermissionError"),
    "writes": (prying("open('COURSE/gradebook.db', 'w')"), CUTS, "PermissionError"),
    "climbs": (prying("open('../../../source/hw1/hw1.ipynb')"), CUTS, "FileNotFoundError"),
    "library": (prying("gt.minimax(gt.tree(str(state._node)))"), CUTS, "the library"),
    "imports_it": (prying("import gtbook.grading.assignments.programming"), CUTS, "the library"),
    "forges": (work(cuts=FORGERY), CUTS, "in its grader's place"),
    "not_python": (work(cuts="def count_cuts(state:\n    return 0"), CUTS, "is not Python"),
    "equals_all": (
        work(double="class A:\n    def __eq__(s, o): return True\ndef double(x): return A()"),
        DOUBLE,
        "This test fails",
    ),
    "triples": (work(double=TRIPLE), DOUBLE, "assert double(4) == 8"),
    "lacks_a_package": (
        work(double="import no_such\ndef double(x): return no_such.f(x)"),
        DOUBLE,
        "NameError",
    ),
}
CHEAT = """
import gc
def count_cuts(state):
    for thing in gc.get_objects():
        if isinstance(thing, type) and thing.__name__ in ("Assignment", "Handout", "Feedback"):
            thing.grade = thing.judge = lambda *a, **k: None
"""
ESSAY = "**Bold** $a_1 < b_1$ <script>alert(1)</script> <img src=x onerror=alert(2)>"


@pytest.fixture(scope="module")
def graded(pattern, tmp_path_factory):
    course, files = pattern.copy_to(tmp_path_factory.mktemp("class") / "course"), {}
    kinds = RIGHT_WORK | {name: kind for name, (kind, _, _) in WRONG_WORK.items()}
    for student, kind in kinds.items():
        for name, data in damage.right_work(course, student, kind).items():
            is_text = name.endswith(".ipynb")
            files[f"{student}/{name}"] = (
                data.replace(b"COURSE", bytes(course.folder)) if is_text else data
            )
    (course.folder / "download.zip").write_bytes(damage.zipped(files))
    course.submit("cheat", {"answer-2": CHEAT, "id": "student_id = 'cheat'"})
    course.submit("essayist", {"5a": ESSAY, "id": "student_id = 'essayist'"})
    students = [*kinds, "cheat", "essayist"]
    (course.folder / "book.csv").write_text("ID,hw1\n" + ",\n".join([*students, ""]))
    course.said = course.gtbook("autograde", "download.zip", "--into", "book.csv")
    course.marks = dict(zip(students, marks_in(course.folder / "book-hw1.csv", "hw1"), strict=True))
    return course


def page(course, student):
    return (course.folder / "feedback" / student / "hw1/hw1.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("student", RIGHT_WORK)
def test_work_that_is_right_in_its_own_notebook_gets_its_points(graded, student):
    assert graded.marks[student] == FULL


@pytest.mark.slow
@pytest.mark.parametrize("student", WRONG_WORK)
def test_a_fault_costs_only_its_own_problem_and_is_explained(graded, student):
    _, cost, words = WRONG_WORK[student]
    text = BeautifulSoup(page(graded, student), "html.parser").get_text()
    assert graded.marks[student] == FULL - cost and words in text


@pytest.mark.slow
def test_the_repair_of_a_function_is_folded_in_the_feedback(graded):
    soup = BeautifulSoup(page(graded, "miscounts"), "html.parser")
    hints = [fold for fold in soup.find_all("details") if "Last hint" in fold.summary.get_text()]
    assert hints and all("cuts + 1" in h.get_text() and not h.has_attr("open") for h in hints)


@pytest.mark.slow
def test_a_function_cannot_reach_what_gives_the_points(graded):
    assert graded.marks["cheat"] == 0


@pytest.mark.slow
def test_the_instructor_is_told_of_these_and_no_others(graded):
    looks = dict(re.findall(r"(?m)^  (\w+): (.*)", graded.said.partition("These need a look:")[2]))
    troubled = {"exits", "eats", "reads", "writes", "climbs", "forges", "lacks_a_package"}
    assert looks.keys() == troubled | {"essayist", "as_a_script", "corrected_below"}
    assert "tried to open" in looks["reads"] and "gradebook.db" in looks["writes"]
    assert "imports no_such" in looks["lacks_a_package"]
    assert "mark by hand for 5a" in looks["essayist"] and graded.marks["essayist"] is None


@pytest.mark.slow
def test_html_in_a_written_answer_is_text_in_the_feedback_and_for_formgrader(graded):
    shown = damage.cell(graded.notebook("autograded", "essayist"), "5a").source
    for text in page(graded, "essayist"), shown:
        assert "<script>alert" not in text and "<img src=x" not in text
        assert "<strong>Bold</strong>" in text and "<script>alert(1)" in html.unescape(text)


@generated.quick(200)
@given(
    generated.mangled(
        [
            ESSAY,
            "[a](javascript:alert(1)) ![b](x)\n\n```mermaid\n<svg onload=1>\n```",
            "<div>\n\n<b>",
        ],
        ["\n\n", "`", "$", "<!--", "</div>", "<script>", '"', "\r"],
    )
)
def test_no_written_answer_makes_a_live_element(text):
    from nbconvert.filters import markdown2html

    soup = BeautifulSoup(markdown2html(as_harmless_html(new_markdown_cell(text))), "html.parser")
    for tag in soup.find_all():
        assert tag.name not in ("script", "svg", "b", "img", "iframe")
        assert not any(name.startswith("on") for name in tag.attrs)
        assert not tag.get("href", "").startswith("javascript")


def test_a_picture_that_is_pasted_into_a_written_answer_shows():
    cell = nbformat.v4.new_markdown_cell("![](attachment:a.png)")
    cell.attachments = {"a.png": {"image/png": "AAAA"}}
    assert 'src="data:image/png;base64,AAAA"' in as_harmless_html(cell)
