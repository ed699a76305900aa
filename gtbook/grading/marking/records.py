"""What each mark was made from. It is kept in nbgrader's database, and changes with the marks.

docs/reference/formats.md describes the table.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import text

from gtbook.formats.notebooks import read_notebook
from gtbook.grading.submissions.course import Course, digest, files_in
from gtbook.grading.submissions.rebuilding import marks_of, name_of, rebuild


def load(database: Any, key: str) -> dict[str, Any]:
    database.db.execute(
        text("CREATE TABLE IF NOT EXISTS gtbook (id VARCHAR(64) PRIMARY KEY, data TEXT)")
    )
    found = database.db.execute(
        text("SELECT data FROM gtbook WHERE id = :id"), {"id": key}
    ).scalar()
    return dict(json.loads(found or "{}"))


def store(database: Any, key: str, data: Any) -> None:
    """It commits, together with any marks that have been changed."""
    database.db.execute(text("DELETE FROM gtbook WHERE id = :id"), {"id": key})
    row = {"id": key, "data": json.dumps(asdict(data))}
    database.db.execute(text("INSERT INTO gtbook (id, data) VALUES (:id, :data)"), row)
    database.db.commit()


@dataclass
class MarkRecord:
    """Of one student's notebook."""

    inputs: str = ""  # the digest of their files and of the assignment
    ids: list[str] = field(default_factory=list)  # the one that was typed, and the one that counted
    answers: dict[str, str] = field(default_factory=dict)  # for each cell, what its mark is for
    by_hand: dict[str, Any] = field(default_factory=dict)  # the marks that earlier answers had
    withdrawn: dict[str, float] = field(default_factory=dict)  # those that need giving anew
    notes: list[str] = field(default_factory=list)
    matches: dict[str, Any] = field(default_factory=dict)
    penalty: float | None = None  # as gtbook last worked it out


def record_of(database: Any, notebook: Any) -> MarkRecord:
    return MarkRecord(**load(database, notebook.id))


def answers_in(notebook: Any) -> dict[str, str]:
    """For each cell that can be marked, a digest of the answer that it is about."""
    found, last = {}, ""
    every = digest([cell.source for cell in notebook.cells if marks_of(cell).get("solution")])
    for cell in notebook.cells:
        if marks_of(cell).get("solution"):
            last = digest(cell.source.strip(), cell.get("attachments"))
        if any(marks_of(cell).get(role) for role in ("solution", "grade", "task")):
            found[name_of(cell)] = every if marks_of(cell).get("task") else last
    return found


def _with_outcomes(answers: dict[str, str], notebook: Any) -> dict[str, str]:
    """A mark by hand is also for the points on offer, and for what the tests made of the answer."""
    outcomes = {grade.name: (grade.max_score, grade.auto_score) for grade in notebook.grades}
    return {cell: digest(cell, answer, outcomes.get(cell)) for cell, answer in answers.items()}


def move_marks_by_hand(record: MarkRecord, notebook: Any, answers: dict[str, str]) -> None:
    """Leave each mark and comment with the answer that it was for. None is lost."""
    now = _with_outcomes(answers, notebook)
    fields = [
        (grade, name) for grade in notebook.grades for name in ("manual_score", "extra_credit")
    ]
    for entry, name in [*fields, *((comment, "manual_comment") for comment in notebook.comments)]:
        old, new = record.answers.get(entry.name), now.get(entry.name)
        if old and old != new:
            if (value := getattr(entry, name)) is not None:
                record.by_hand[f"{old} {name}"] = value
                if name == "manual_score":
                    record.withdrawn[entry.name] = value
            setattr(entry, name, record.by_hand.pop(f"{new} {name}", None))
    for grade in notebook.grades:
        grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
    record.answers = now


def adopt(course: Course, student: str, notebook: Any) -> MarkRecord:
    """The record of a notebook that was graded before records were kept. Its marks stay."""
    name = f"{notebook.name}.ipynb"
    graded = course.folder("autograded", student) / name
    set_aside = sorted(
        course.originals(student).glob(f"autograded*/{name}"), key=lambda p: p.stat().st_mtime
    )
    record, filed = MarkRecord(), course.folder("submitted", student) / name

    def rebuilt(path: Path) -> Any:
        return rebuild(*course.notebooks[name], read_notebook(path).cells, course.name).notebook

    def work_in(folder: Path, others: Iterable[str]) -> list[Any]:
        files = files_in(folder)
        return [cell.source for cell in rebuilt(folder / name).cells] + [
            files.get(n) for n in others
        ]

    if path := next(filter(was_run, [graded, *reversed(set_aside)]), None):
        record.answers = _with_outcomes(answers_in(rebuilt(path)), notebook)
        own = files_in(filed.parent).keys() - course.handed_out.keys()
        others = sorted(each for each in own if not each.endswith(".ipynb"))
        if path == graded and work_in(graded.parent, others) == work_in(filed.parent, others):
            record.inputs = course.inputs(student)
    return record


def was_run(path: Path) -> bool:
    """nbgrader writes a notebook to `autograded` once before it is graded, and again after."""
    try:
        return any(cell.get("execution_count") for cell in json.loads(path.read_bytes())["cells"])
    except (OSError, ValueError):
        return False
