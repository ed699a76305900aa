"""A made-up class, with the mark that each student has earned, as four systems would deliver it.

A mark is added up from what was done to the work. No grader is asked.
"""

import csv
import io
import itertools
import random
from typing import NamedTuple

from nbformat.v4 import new_code_cell

from tests.grading import damage

OPTIONS = "--problem", "minimax,safe-moves,alphabeta,count-cuts,shallow", "--personal"
FULL = 22
FIRST = ["Ann", "José", "Zoë", "Bo", "Mei", "Ivan", "Omar", "Ruth", "Søren", "Tom", "Uma", "Vic"]
LAST = ["Lee", "O'Neil", "Dvořák", "Núñez", "Roe-Hill", "van Dam", "Li", "Okoro", "Haas", "Kim"]
LAST += ["Sato", "Berg", "Diaz", "Fox", "Gray", "Hunt", "Ito", "Jha"]


def _changing(changes):
    def change(notebook):
        for name, source in changes.items():
            damage.cell(notebook, name).source = source

    return change


def _colab(notebook):
    notebook.cells.insert(
        0, new_code_cell("from google.colab import drive\ndrive.mount('/content')")
    )
    start = "try:\n    import gtbook\nexcept ImportError:\n    !pip install gtbook\nimport math"
    notebook.cells.insert(1, new_code_cell(f"%cd /content/drive\n{start}"))
    answer = damage.cell(notebook, "answer-4")
    answer.source = "#@title Cuts\n" + answer.source.replace('float("inf")', "math.inf")
    damage.stripped(notebook, None)


def _scratch(notebook):
    notebook.cells.insert(4, new_code_cell("import os\nos._exit(1)"))
    notebook.cells.append(new_code_cell("count_cuts = 1\nwhile True: pass"))


def _body(code):
    return _changing({"answer-4": f"def count_cuts(state):\n    {code}"})


# What is done to right work, and the points that it costs.
ORDINARY = [
    (lambda notebook: None, 0),
    (_changing({"answer-1b": "answer_1b = 'nowhere'"}), 1),
    (_changing({"answer-3b": "answer_3b = set()", "answer-4": "def count_cuts(s): return -1"}), 8),
    (_changing({"answer-2": "def safe_moves(state, margin): return []"}), 5),
    (_colab, 0),
]
TROUBLESOME = [
    (_scratch, 0),
    (_body("while True: pass"), 5),
    (_body("import ctypes; ctypes.string_at(0)"), 5),
    (_body("return len(open(KEY).read())"), 5),
    (_body("return gt.alphabeta(gt.tree(str(state._node))).nodes"), 5),
]


class Team(NamedTuple):
    """One student, or a group. `attempts` are notebooks, the last of which earns `points`."""

    name: str
    members: list[tuple[int, str, str]]  # a number, a first name and a last name
    attempts: list[bytes]
    points: float


def class_of(course, size, troublesome=True, groups=True):
    people = list(itertools.product(FIRST, LAST))
    random.Random(0).shuffle(people)
    students, teams = iter((100 + i, *name) for i, name in enumerate(people[:size])), []
    for i, first in enumerate(students):
        members = [first, *itertools.islice(students, 2 * (groups and i % 25 == 1))]
        change, cost = ORDINARY[i % len(ORDINARY)]
        if troublesome and i % 8 == 2:
            change, cost = TROUBLESOME[i // 8 % len(TROUBLESOME)]
        notebook, cells = course.notebook("release"), course.right_cells(f"s{first[0]}")
        _changing(cells)(notebook)
        wrong = damage.text(notebook).replace(b"answer_1b = ", b"answer_1b = 'nowhere' # ")
        change(notebook)
        key = str(course.notebook_path("source"))
        last = damage.text(notebook).replace(b"KEY", repr(key).encode())
        name = f"Team {len(teams)}" if members[1:] else f"{first[1]} {first[2]}"
        teams.append(Team(name, members, [wrong, last] if i % 7 == 3 else [last], FULL - cost))
    return teams


def as_csv(rows, encoding="utf-8", **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue().encode(encoding)


def _people(teams):
    return [
        (*member, team.name * bool(team.members[1:])) for team in teams for member in team.members
    ]


class Delivery(NamedTuple):
    """The files of the downloads, oldest first, and the gradebook with its rows in order."""

    files: list[tuple[str, bytes]]
    gradebook: bytes
    column: str
    groups: bytes = b""


def canvas(teams):
    files = []
    for team in teams:
        number, first, last = team.members[0]
        name = "".join(filter(str.isalnum, team.name if team.members[1:] else last + first)).lower()
        for i, notebook in enumerate(team.attempts):
            files.append((f"{name}_{number}_{9000 + len(files)}_hw1{'-1' * i}.ipynb", notebook))
    rows = [["Student", "ID", "SIS Login ID", "Section", "hw1 (77)", "Final Score"]]
    rows.append(["    Points Possible", "", "", "", "22.00", "(read only)"])
    rows += [[f"{last}, {first}", n, f"s{n}", "A", "", ""] for n, first, last, _ in _people(teams)]
    groups = [["name", "canvas_user_id", "user_id", "login_id", "sections", "group_name"]]
    groups += [[f"{f} {last}", n, "", f"s{n}", "A", group] for n, f, last, group in _people(teams)]
    return Delivery(files, as_csv(rows), "hw1 (77)", as_csv(groups))


def moodle(teams):
    """In German. A group has a number that is also the participant's of another team."""
    files = []
    for team in teams:
        number = team.members[0][0] - bool(team.members[1:])
        files.append((f"{team.name}_{number}_assignsubmission_file/hw1.ipynb", team.attempts[-1]))
    rows = [["ID", "Vollständiger Name", "Status", "Gruppe", "Bewertung", "Bestwertung"]]
    for n, first, last, group in _people(teams):
        rows.append([f"Teilnehmer/in{n}", f"{first} {last}", "Abgegeben", group, "", "22,00"])
    return Delivery(files, as_csv(rows, "utf-8-sig"), "Bewertung")


def blackboard(teams):
    files = []
    for team in teams:
        who = team.name if team.members[1:] else f"s{team.members[0][0]}"
        for i, notebook in enumerate(team.attempts):
            start = f"Homework_1_{who}_attempt_2026-10-0{i + 1}-12-30-01"
            files += [(f"{start}.txt", b"Name: ..."), (f"{start}_hw1.ipynb", notebook)]
    column = "hw1 [Total Pts: 22 Score] |2730988"
    rows = [["Last Name", "First Name", "Username", "Student ID", "Group", column]]
    rows += [[last, f, f"s{n}", "", group, "Needs Grading"] for n, f, last, group in _people(teams)]
    return Delivery(files, as_csv(rows, "utf-16", delimiter="\t", quoting=csv.QUOTE_ALL), column)


def brightspace(teams):
    files = [("index.html", b"<html></html>")]
    for team in teams:
        for notebook, time in zip(team.attempts, ["933 AM", "105 PM"], strict=False):
            folder = f"{50_000 + team.members[0][0]}-170649 - {team.name} - Oct 5, 2026 {time}"
            files.append((f"{folder}/hw1.ipynb", notebook))
    column = "hw1 Points Grade <Numeric MaxPoints:22 Weight:10>"
    rows = [
        [
            "OrgDefinedId",
            "Last Name",
            "First Name",
            "Project Groups",
            column,
            "End-of-Line Indicator",
        ]
    ]
    rows += [[f"#{n}", last, first, group, "", "#"] for n, first, last, group in _people(teams)]
    return Delivery(files, as_csv(rows), column)


SYSTEMS = [canvas, moodle, blackboard, brightspace]


def marks_in(path, column):
    data = path.read_bytes()
    text = data.decode("utf-16" if data.startswith(b"\xff") else "utf-8-sig")
    rows = csv.DictReader(io.StringIO(text), delimiter="\t" if "\t" in text else ",")
    cells = [row[column] for row in rows if "Points Possible" not in str(row)]
    return [float(cell.replace(",", ".")) if cell[:1].isdigit() else None for cell in cells]


def earned(teams):
    return [team.points for team in teams for _ in team.members]
