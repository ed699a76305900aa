"""Where each student's grading stands, by nbgrader's database and the files."""

import shutil
from typing import Any, NamedTuple

from gtbook.assignments.student_ids import Identity, whose_trees
from gtbook.grading import records
from gtbook.grading.course import Course, digest
from gtbook.grading.lateness import Late, LateRules, late_rules, lateness, penalty_for
from gtbook.grading.originals import Manifest
from gtbook.grading.senders import sender_of


class Standing(NamedTuple):
    """`points` is None until the work that is filed has all of its marks."""

    is_graded: bool = False
    points: float | None = None
    notes: tuple[str, ...] = ()
    late: Late | None = None
    penalty: float = 0
    page: str = ""  # the digest of all that the feedback shows


def identify(course: Course, student: str, typed: str, classmates: list[str]) -> Identity:
    if not course.data.personal:
        return Identity(typed)
    return whose_trees(typed, student, classmates, is_login=not sender_of(student).number)


def page_digest(course: Course, student: str, notebook: Any) -> str:
    grades = sorted((grade.name, grade.score, grade.max_score) for grade in notebook.grades)
    comments = sorted((comment.name, comment.comment or "") for comment in notebook.comments)
    graded = course.folder("autograded", student) / f"{notebook.name}.ipynb"
    return digest(graded.read_bytes(), grades, comments, notebook.late_submission_penalty)


def set_penalty(course: Course, rules: LateRules, notebook: Any, record: records.Record) -> bool:
    """Whether it has changed. Until it does, one that the instructor has typed in stays."""
    if (penalty := penalty_for(course, rules, notebook)) == record.penalty:
        return False
    notebook.late_submission_penalty = record.penalty = penalty
    return True


def standings(course: Course, students: list[str] | None = None) -> dict[str, Standing]:
    """It also brings late penalties up to date, and removes any page that shows other marks."""
    classmates = course.students()
    with course.database() as database:
        rules = late_rules(course, database)
        ids = {each.student_id for each in course.entry(database).submissions}
        found = {}
        for student in classmates if students is None else students:
            found[student] = Standing()
            if student in ids:
                submission = database.find_submission(course.name, student)
                found[student] = _standing(course, database, rules, submission, classmates)
            if not has_page(course, student, found[student]):
                shutil.rmtree(course.folder("feedback", student), ignore_errors=True)
            database.db.expunge_all()
    return found


def _standing(
    course: Course, database: Any, rules: LateRules, submission: Any, classmates: list[str]
) -> Standing:
    student, notes, waiting, pages = submission.student_id, list[str](), list[str](), []
    inputs = course.inputs(student)
    for notebook in submission.notebooks:
        name = f"{notebook.name}.ipynb"
        if (
            name not in course.notebooks
            or not (course.folder("submitted", student) / name).is_file()
        ):
            continue
        if (record := records.record_of(database, notebook)) == records.Record():
            record = records.adopt(course, student, notebook)
            record.penalty = notebook.late_submission_penalty and penalty_for(
                course, rules, notebook
            )
            records.store(database, notebook.id, record)
        has_other_trees = (
            record.ids
            and identify(course, student, record.ids[0], classmates).student != record.ids[1]
        )
        was_run = records.was_run(course.folder("autograded", student) / name)
        if record.inputs != inputs or has_other_trees or not was_run:
            return Standing()
        if set_penalty(course, rules, notebook, record):
            records.store(database, notebook.id, record)
        for grade in (grade for grade in notebook.grades if grade.manual_score is None):
            waiting += [grade.name] * (grade.auto_score is None)
            if grade.name in record.withdrawn and grade.auto_score != grade.max_score:
                old = record.withdrawn[grade.name]
                notes.append(f"Your mark of {old:g} for {grade.name} was for an earlier answer.")
        notes += record.notes
        pages.append(page_digest(course, student, notebook))
    if not pages:
        return Standing()
    if waiting:
        notes.insert(0, f"It still needs a mark by hand for {', '.join(sorted(waiting))}.")
    if has_more := Manifest(course, student).has_unfiled_work:
        notes.insert(0, "Newer work has come, and is not filed yet. Run gtbook autograde.")
    penalty = submission.late_submission_penalty
    points = None if waiting or has_more else max(0.0, submission.score - penalty)
    late = lateness(course, rules, submission)
    return Standing(True, points, tuple(notes), late, penalty, " ".join(sorted(pages)))


def page_stamp(page: str) -> str:
    return f"\n<!-- gtbook {page} -->\n"


def has_page(course: Course, student: str, standing: Standing) -> bool:
    """Whether the feedback is whole, and shows these very marks."""
    ends = [
        path.read_bytes()[-60:].decode(errors="replace").split()
        for path in course.folder("feedback", student).glob("*.html")
    ]
    stamps = sorted(end[-2] for end in ends if end[-3:-2] == ["gtbook"])
    return standing.is_graded and " ".join(stamps) == standing.page
