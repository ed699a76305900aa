"""What `gtbook collect` makes of each kind of download. No student's code is run here either."""

import tracemalloc
import unicodedata
import zipfile

import nbformat
import pytest
from hypothesis import given

from gtbook import limits
from gtbook.grading.submissions.rebuilding import rebuild
from tests import generated
from tests.grading import damage
from tests.grading.damage import right_work, zipped


def collect(course, files=None, source=None, roster=None, status=0):
    if files is not None:
        (source := course.folder.parent / "download.zip").write_bytes(zipped(files))
    if roster:
        (course.folder / "roster.csv").write_text(roster, "utf-8")
    return course.here("collect", source, *["--roster", "roster.csv"] * bool(roster), status=status)


def under(folder, files):
    return {folder + name: data for name, data in files.items()}


def filed(course):
    return sorted(path.parts[-3] for path in course.folder.glob("submitted/*/hw1/hw1.ipynb"))


def answer(course, student, name):
    return damage.cell(course.notebook("submitted", student), name).source


@pytest.mark.parametrize("kind", damage.DAMAGES, ids=lambda kind: kind.__name__)
def test_damaged_work_is_rebuilt_into_the_release_with_every_answer(course, kind):
    files = right_work(course, "ann", kind)
    words = "No answer to 5a was found" if kind is damage.as_a_script else "Nobody needs a look"
    assert words in collect(course, under("ann/", files))
    rebuilt, release = course.notebook("submitted", "ann"), course.notebook("release")
    ours = [cell for cell in rebuilt.cells if not cell.id.startswith("own-")]
    assert [cell.metadata for cell in ours] == [cell.metadata for cell in release.cells]
    right = course.right_cells("ann")
    assert [answer(course, "ann", name) for name in ("id", "answer-1b")] == [
        right["id"],
        right["answer-1b"],
    ]
    assert "def count_cuts" in answer(course, "ann", "answer-2")
    assert rebuild(release, course.notebook("source"), rebuilt.cells, "hw1").notebook == rebuilt
    kept = {path.read_bytes() for path in course.folder.glob("originals/hw1/ann/*")}
    assert kept >= set(files.values())


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (
            ["leeann_12_345_hw1.ipynb", "o_neil_LATE_13_346_2_3_hw1-1.ipynb"],
            ["leeann-canvas-12", "o-neil-canvas-13"],
        ),
        (
            ["lee_ann101_question_9001_501_hw1.ipynb", "roe_bob102_question_9001_502_hw1.ipynb"],
            ["lee-ann-canvas-101", "roe-bob-canvas-102"],
        ),
        (["HW1_a_lee_attempt_2024-10-05-12-30-01_hw1.ipynb"], ["a_lee"]),
        (["7-90 - Ann Roe - Lee - Oct 5, 2024 933 PM/hw1.ipynb"], ["Ann-Roe-Lee-brightspace-7"]),
        (["submissions/leeann_12_345_hw1.ipynb"], ["leeann-canvas-12"]),
        (
            [
                "Zoë O'Neil_77_assignsubmission_file_/hw1.ipynb",
                "all/Bo_8_assignsubmission_file/a/b.ipynb",
            ],
            ["Bo-moodle-8", "Zoë-ONeil-moodle-77"],
        ),
        (["Bo Li_8_assignsubmission_file_hw1.ipynb"], ["Bo-Li-moodle-8"]),
        (["class/ann/hw1.ipynb", "class/bo/work/x.ipynb"], ["ann", "bo"]),
        (["ann/hw1/hw1.ipynb"], ["ann"]),
        (["ann/hw_1_2_final.ipynb", "bo\\hw1.ipynb"], ["ann", "bo"]),
        (["ann+hw1+2026-01-01 10:00:00 UTC+x/hw1.ipynb", "bo+hw2+2026-01-01/hw2.ipynb"], ["ann"]),
        (["ann.ipynb", "Lee, Bo [2]/hw1.ipynb", "notes.txt"], ["Lee_ Bo _2_", "ann"]),
    ],
)
def test_each_way_of_naming_a_download(course, paths, students):
    collect(course, dict.fromkeys(paths, right_work(course, "ann")["hw1.ipynb"]))
    assert filed(course) == students


def test_the_exchanges_folder_is_rebuilt_in_place_and_a_second_run_changes_nothing(course):
    (course.folder / "source/hw2").mkdir()
    files = under("ann/hw1/", right_work(course, "ann", damage.beside_the_blank))
    files |= {
        "ann/hw1/timestamp.txt": b"2026-01-01",
        "bo/hw2/hw2.ipynb": files["ann/hw1/hw1.ipynb"],
    }
    files["cy/hw1/hw1.ipynb"] = b"broken"
    for name, data in files.items():
        (path := course.folder / "submitted" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    assert "cy: hw1.ipynb is not a notebook" in collect(course, source="submitted")
    assert filed(course) == ["ann"] and "count_cuts" in answer(course, "ann", "answer-2")
    assert (course.folder / "originals/hw1/cy/hw1.ipynb").read_bytes() == b"broken"
    before = {path: path.read_bytes() for path in course.folder.rglob("*") if path.is_file()}
    assert "Filed 0 submissions" in collect(course, source=".")
    assert before == {
        path: path.read_bytes() for path in course.folder.rglob("*") if path.is_file()
    }


def test_late_work_replaces_the_earlier_and_nothing_is_lost(course):
    first = under("ann/", right_work(course, "ann"))
    collect(course, first)
    path = course.folder / "submitted/ann/hw1/hw1.ipynb"
    path.write_text(mended := path.read_text("utf-8").replace("22/7", "22 / 7"), "utf-8")
    assert "1 had nothing new" in collect(course, first) and path.read_text("utf-8") == mended
    collect(
        course, under("ann/", right_work(course, "ann", changes={"answer-4a": "answer_4a = 3"}))
    )
    assert "The later work stays" in collect(course, first)
    assert answer(course, "ann", "answer-4a") == "answer_4a = 3"
    blank = {"ann/hw1.ipynb": damage.text(course.notebook("release"))}
    assert "the earlier, which stays" in collect(course, blank)
    assert "1 had nothing new" in collect(course, blank)
    assert "not a notebook" in collect(course, {"ann/hw1.ipynb": b"?"})
    assert answer(course, "ann", "answer-4a") == "answer_4a = 3"
    kept = [path.read_bytes() for path in course.folder.glob("originals/hw1/ann/*.ipynb")]
    assert mended.encode() in kept and first["ann/hw1.ipynb"] in kept


def test_each_doubt_is_listed_and_stops_nobody_else(course, monkeypatch):
    monkeypatch.setattr(limits, "SUBMISSION_BYTES", 200_000)
    good = right_work(course, "good")["hw1.ipynb"]
    twice = course.notebook("release")
    twice.cells += [nbformat.v4.new_code_cell(f"answer_1a = {n}") for n in (1, 2)]
    said = collect(
        course,
        {
            "good/hw1.ipynb": good,
            "copier/hw1.ipynb": good,
            "../outside.ipynb": good,
            "/root.ipynb": good,
            "climber/../../../hw1.ipynb": good,
            "hw1.ipynb": good,
            "bomb/a.zip": zipped({"hw1.ipynb": bytes(10**6)}),
            "huge/hw1.ipynb": bytes(10**6),
            "torn/a.zip": b"PK",
            "pdf/hw1.pdf": b"%PDF",
            "deep/hw1.ipynb": b"[" * 10**5,
            "blank/hw1.ipynb": damage.text(course.notebook("release")),
            "twice/hw1.ipynb": damage.text(twice),
            "other/hw1.ipynb": right_work(course, "other")["hw1.ipynb"].replace(
                b"hw1.json", b"hw2.json"
            ),
            **under(
                "two/",
                right_work(course, "two")
                | right_work(course, "two", damage.renamed, {"answer-4a": "answer_4a = 1"}),
            ),
        },
    )
    for words in [
        "copier: The same id is typed by good",
        "../outside.ipynb leads out of the folder",
        "root.ipynb leads out of the folder",
        "climber: climber/../../../hw1.ipynb leads out",
        "hw1.ipynb does not say whose it is",
        "bomb: a.zip unpacks to over",
        "huge: What was handed in unpacks to over",
        "torn: a.zip is not a zip file",
        "pdf: There is no notebook",
        "deep: hw1.ipynb is not a notebook",
        "blank: No answer was found",
        "twice: answer_1a is given in different ways",
        "It opens the assignment hw2, but is graded as hw1",
        "has other answers",
    ]:
        assert words in said
    assert filed(course) == ["blank", "copier", "good", "other", "twice", "two"]
    assert sorted(path.name for path in course.folder.parent.iterdir()) == [
        "course",
        "download.zip",
    ]


def test_a_link_out_of_a_folder_is_not_followed(course):
    (folder := course.folder.parent / "in/ann").mkdir(parents=True)
    (folder / "hw1.ipynb").symlink_to(course.folder / "source/hw1/hw1.ipynb")
    assert "ann/hw1.ipynb leads out" in collect(
        course, source=folder.parent, status=1
    ) and not filed(course)


@pytest.mark.parametrize("kind", [damage.intact, damage.stripped])
def test_a_written_answer_is_found_and_no_answer_stays_none(course, kind):
    collect(
        course,
        under("ann/", right_work(course, "ann", kind, {"5a": "Because."}))
        | under("bo/", right_work(course, "bo", kind)),
    )
    assert (answer(course, "ann", "5a"), answer(course, "bo", "5a")) == (
        "Because.",
        "YOUR ANSWER HERE",
    )


@pytest.mark.parametrize(
    ("typed", "meant"), [("007", "007"), ("ann.lee", "ann.lee"), ("“ann”", "ann")]
)
def test_an_id_without_proper_quotes_is_read(course, typed, meant):
    collect(
        course, under("ann/", right_work(course, "ann", changes={"id": f"student_id = {typed}"}))
    )
    assert answer(course, "ann", "id") == f"student_id = {meant!r}"


def test_checking_ones_answer_in_a_later_cell_does_not_replace_it(course):
    def with_a_check(notebook, blank):
        notebook.cells.append(nbformat.v4.new_code_cell("answer_1a = gt.minimax(tree).value"))
        return damage.intact(notebook, blank)

    collect(course, under("ann/", right_work(course, "ann", with_a_check)))
    assert answer(course, "ann", "answer-1a") == course.right_cells("ann")["answer-1a"]


def test_refusals(course):
    (course.folder / "a.zip").write_text("no")
    (course.folder / "empty").mkdir()
    assert "not a zip file" in collect(course, source="a.zip", status=1)
    assert "holds no submission" in collect(course, source="empty", status=1)
    course.name = "hw9"
    assert "generate_assignment" in collect(course, source="empty", status=1)


CANVAS = 'Student,ID\n"Lee, Ann",101\n"Roe, Bob",105\n"Two, Tom",2\n"Núñez, José",7\n'
WORKSHEET = (
    "Identifier,Full name,Status,Group,Grade\nParticipant 12,Cy Poe,,Team B,\n"
    "Participant 13,José Núñez,,Team A,\nParticipant 14,Di Fox,,Team A,\n"
)
D2L = "OrgDefinedId,Username,Last Name,First Name\n#1,#alee,Lee,Ann\n#2,#bl1,Li,Bo\n#3,#bl2,Li,Bo\n"
GROUPS = 'Student,ID,Group\n"Lee, Ann",101,Team 2\n"Two, Tom",2,Team 3\n"Roe, Bob",105,Team 2\n'


@pytest.mark.parametrize(
    ("path", "roster", "student"),
    [
        ("team_2_101_501_hw1.ipynb", CANVAS.replace('"Two, Tom",2', ""), "team-2-canvas-101"),
        ("team_2_101_501_hw1.ipynb", GROUPS, "team-2-canvas-101"),
        ("team_2_101_501_hw1.ipynb", CANVAS, None),
        ("team_2_101_501_hw1.ipynb", None, None),
        ("leeann_101_2_7_hw1.ipynb", CANVAS, "leeann-canvas-101"),
        ("nez_jos7_question_9001_501_hw1.ipynb", CANVAS, "nez-jos-canvas-7"),
        ("new102_question_9001_501_hw1.ipynb", CANVAS, None),
        ("LATE_anon_Qw9eR_503_hw1.ipynb", CANVAS, None),
        ("anon_10105_503_hw1.ipynb", None, None),
        ("stranger_999_503_hw1.ipynb", CANVAS, None),
        ("Team A_12_assignsubmission_file/hw1.ipynb", WORKSHEET, "Team-A-moodle-12"),
        ("Team Z_12_assignsubmission_file/hw1.ipynb", WORKSHEET, None),
        ("Team B-Cy Poe_12_assignsubmission_file_/hw1.ipynb", WORKSHEET, "Team-B-Cy-Poe-moodle-12"),
        ("Participant_14_assignsubmission_file/hw1.ipynb", WORKSHEET, "Participant-moodle-14"),
        ("My_HW_alee_attempt_2024-10-05-12-30-01_hw1.ipynb", D2L, "alee"),
        ("My_HW_alee_attempt_2024-10-05-12-30-01_hw1.ipynb", None, None),
        ("88-9 - Ann Lee - 05 March 2026 612 PM - hw1.ipynb", D2L, "Ann-Lee-brightspace-88"),
        ("89-9 - Bo Li - Oct 5, 2024 1230 PM/hw1.ipynb", D2L, None),
        ("89-9 - bl2 Bo Li - Oct 5, 2024 1230 PM/hw1.ipynb", D2L, "bl2-Bo-Li-brightspace-89"),
        ("all/alee.ipynb", D2L, "alee"),
        ("ann/hw1.ipynb", D2L, None),
    ],
)
def test_a_file_that_fits_exactly_one_is_filed_and_any_other_is_set_aside(
    course, path, roster, student
):
    work = right_work(course, "ann")["hw1.ipynb"]
    said = collect(course, {path: work}, roster=roster, status=0 if student else 1)
    assert filed(course) == [student] * bool(student)
    if not student:
        [kept] = course.folder.glob("set-aside/hw1/[!.]*")
        assert path in said and kept.read_bytes() == work


def test_a_file_that_was_set_aside_is_filed_once_the_roster_has_its_student(course):
    files = {"new_999_503_hw1.ipynb": right_work(course, "ann")["hw1.ipynb"]}
    collect(course, files, roster=CANVAS, status=1)
    assert "Nobody needs" in collect(course, files, roster=CANVAS + "New,999")
    assert filed(course) == ["new-canvas-999"] and not [*course.folder.glob("set-aside/*/[!.]*")]


def test_a_login_is_not_cut_to_fit_a_classmates(course):
    names = [f"Task_{login}_attempt_2024-10-05-12-30-01_hw1.ipynb" for login in ("x_alee", "bl1")]
    said = collect(course, dict.fromkeys(names, right_work(course, "a")["hw1.ipynb"]), roster=D2L)
    assert filed(course) == ["bl1"] and f"{names[0]} fits nobody" in said


def test_a_file_that_the_instructor_gives_to_a_student_keeps_its_time(course):
    work = right_work(course, "ann")["hw1.ipynb"]
    collect(course, {"89-9 - Bo Li - Oct 5, 2024 1230 PM/hw1.ipynb": work}, roster=D2L, status=1)
    [kept] = course.folder.glob("set-aside/hw1/[!.]*")
    (course.folder / "extra/bl2").mkdir(parents=True)
    kept.rename(course.folder / "extra/bl2" / kept.name)
    assert "Nobody needs" in collect(course, source="extra", roster=D2L)
    assert (course.folder / "submitted/bl2/hw1/timestamp.txt").read_text().startswith("2024-10-0")


def test_work_is_as_late_as_the_last_file_that_it_uses(course):
    work = right_work(course, "ann", changes={"answer-3a": "from mine import double"})["hw1.ipynb"]
    days = {"hw1.ipynb": 10, "mine.py": 20, "notes.pdf": 30}
    files = {f"hw1_alee_attempt_2024-10-{day}-12-00-00_{name}": b"" for name, day in days.items()}
    collect(course, files | {next(iter(files)): work})
    assert (course.folder / "submitted/alee/hw1/timestamp.txt").read_text().startswith("2024-10-2")


@pytest.mark.parametrize(
    "text", ["# Because.", "answer_5a = 'Because.'", "Because. So there.", None]
)
def test_a_written_answer_beside_its_cell_is_found(course, text):
    def misplaced(notebook, blank):
        if text:
            notebook.cells.append(nbformat.v4.new_code_cell(text))
        else:
            damage.cell(notebook, "problem-5").source += "\n\nBecause."
        return damage.intact(notebook, blank)

    collect(course, under("ann/", right_work(course, "ann", misplaced)))
    assert "Because." in answer(course, "ann", "5a")


def test_of_two_scripts_the_one_that_is_called_after_the_function_is_taken_and_named(course):
    files = {
        "a_1_1_double.py": "def double(x): return 2 * x",
        "a_1_2_other.py": "def double(x): return 0",
    }
    assert "double.py is taken, but other.py has other answers" in collect(course, files)


def test_a_text_entry_is_named(course):
    files = {
        "leeann_101_1_hw1.ipynb": right_work(course, "a")["hw1.ipynb"],
        "roebob_105_text.html": "",
    }
    assert "roebob-canvas-105: There is no notebook" in collect(course, files)


@pytest.mark.parametrize(
    "names",
    [
        [f"HW1_alee_attempt_2024-10-{day}-12-30-01_hw1.ipynb" for day in ("05", "06")],
        [f"88-9 - Ann Lee - Oct 5, 2024 {time}/hw1.ipynb" for time in ("933 AM", "105 PM")],
        [f"88-9 - Ann Lee - {day} 2024 1305/hw1.ipynb" for day in ("30. September", "1. Oktober")],
        ["leeann_101_9_hw1.ipynb", "leeann_101_10_hw1-1.ipynb"],
    ],
)
def test_the_last_attempt_counts_even_if_it_is_collected_first(course, names):
    for i in 1, 0:
        work = right_work(course, "ann", changes={"answer-4a": f"answer_4a = {i}"})
        assert "Nobody needs" in collect(course, {names[i]: work["hw1.ipynb"]})
    [student] = filed(course)
    assert answer(course, student, "answer-4a") == "answer_4a = 1"


def test_of_two_downloads_from_moodle_the_newer_counts_even_if_it_is_collected_first(course):
    for day in 2, 1:
        name = zipfile.ZipInfo("Ann_7_assignsubmission_file/hw1.ipynb", (2026, 10, day, 0, 0, 0))
        work = right_work(course, "ann", changes={"answer-4a": f"answer_4a = {day}"})
        collect(course, {name: work["hw1.ipynb"]})
    assert answer(course, "Ann-moodle-7", "answer-4a") == "answer_4a = 2"


def test_names_in_a_zip_from_macos_fit_their_rows(course):
    name = unicodedata.normalize("NFD", "José Núñez").encode()
    path = f"{'X' * len(name)}_13_assignsubmission_file/hw1.ipynb"
    data = zipped({path: right_work(course, "ann")["hw1.ipynb"]}).replace(b"X" * len(name), name)
    (course.folder / "mac.zip").write_bytes(data)
    collect(course, source="mac.zip", roster=WORKSHEET)
    assert filed(course) == ["José-Núñez-moodle-13"]


def test_a_correction_of_the_collected_copy_is_filed(course):
    collect(course, under("ann/", right_work(course, "ann")))
    corrected = course.notebook_path("submitted", "ann").read_bytes().replace(b"'22/7'", b"3")
    assert "Filed 1" in collect(course, {"ann/hw1.ipynb": corrected})
    assert answer(course, "ann", "answer-4a") == "answer_4a = 3"


def test_a_notebook_that_the_instructor_has_repaired_and_filed_stays(course):
    collect(course, {"ann/hw1.ipynb": b"torn"}, status=1)
    course.submit("ann", course.right_cells("ann"))
    assert "Nobody needs" in collect(course, {"ann/hw1.ipynb": b"torn"}) and filed(course) == [
        "ann"
    ]


def test_a_student_cannot_say_when_their_work_came(course):
    files = right_work(course, "ann") | {"timestamp.txt": "2001-01-01"}
    collect(course, under("a_LATE_1_1_", files) | {"b_LATE_2_2_work.zip": zipped(files)})
    assert len(filed(course)) == 2 and not [*course.folder.glob("submitted/*/hw1/timestamp.txt")]


def test_work_on_other_trees_is_not_filed(course):
    work = under("ann/", right_work(course, "ann"))
    course.here("assign", *damage.OPTIONS, "--seed", "new", "--force")
    course.nbgrader("generate_assignment", "--force")
    assert "whose trees or questions differ" in collect(course, work, status=1)


def test_the_trees_cannot_change_once_work_has_come_but_the_points_can(course):
    collect(course, under("ann/", right_work(course, "ann")))
    said = course.here("assign", *damage.OPTIONS, "--seed", "new", "--force", status=1)
    assert "has been handed in" in said
    course.here("assign", *damage.OPTIONS, "--points", "3", "--force")


def test_memory_is_for_one_student_at_a_time(course, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10**6)  # So much is reserved to read a file.
    inner = zipped({"hw1.ipynb": right_work(course, "a")["hw1.ipynb"], "data.bin": bytes(10**7)})
    files = {f"s{i}/work.zip": inner for i in range(8)}
    for name in "hw1.ipynb", "hw1.py":
        files |= {f"bomb{i}{name}/work.zip": zipped({name: bytes(10**7)}) for i in range(3)}
    tracemalloc.start()
    collect(course, files)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(filed(course)) == 8 and peak < 5 * 10**7


@generated.quick(150)
@given(
    text=generated.mangled(
        ["import a\n@b\ndef double(x):\n    !ls\n    return g(x)\nanswer_1a = [1]\n%time g[0] = 2"],
        ["\n", "global f", "\0", "\r", "\x0c", "%%", "?", "'''", "\\"],
    )
)
def test_no_code_ends_in_an_error(pattern, text):
    cells = [nbformat.v4.new_code_cell(text)]
    assert rebuild(pattern.notebook("release"), pattern.notebook("source"), cells, "hw1").notebook
