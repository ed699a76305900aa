"""Where each student's grading stands, by nbgrader's database and the files."""

import re
import shutil
from typing import Any, NamedTuple

from gtbook.files import free_name
from gtbook.grading.assignments.student_ids import Identity, whose_trees
from gtbook.grading.marking import records
from gtbook.grading.marking.lateness import Late, LateRules, late_rules, lateness, penalty_for
from gtbook.grading.submissions.course import Course, digest
from gtbook.grading.submissions.originals import Manifest
from gtbook.grading.submissions.senders import sender_of


class Status(NamedTuple):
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
    chosen = Manifest(course, student).chosen
    is_login = not (sender_of(student).number or (chosen and chosen.system))
    return whose_trees(typed, student, classmates, is_login)


def page_digest(course: Course, student: str, notebook: Any) -> str:
    grades = sorted((grade.name, grade.score, grade.max_score) for grade in notebook.grades)
    comments = sorted((comment.name, comment.comment or "") for comment in notebook.comments)
    graded = course.folder("autograded", student) / f"{notebook.name}.ipynb"
    return digest(graded.read_bytes(), grades, comments, notebook.late_submission_penalty)


def set_penalty(
    course: Course, rules: LateRules, notebook: Any, record: records.MarkRecord
) -> bool:
    """Whether it has changed. Until it does, one that the instructor has typed in stays."""
    if (penalty := penalty_for(course, rules, notebook)) == record.penalty:
        return False
    notebook.late_submission_penalty = record.penalty = penalty
    return True


def standings(course: Course, students: list[str] | None = None) -> dict[str, Status]:
    """It also brings late penalties up to date, and removes any page that is known to be stale."""
    classmates = course.students()
    with course.database() as database:
        rules = late_rules(course, database)
        ids = {each.student_id for each in course.entry(database).submissions}
        found = {}
        for student in classmates if students is None else students:
            found[student] = Status()
            if student in ids:
                submission = database.find_submission(course.name, student)
                found[student] = _standing(course, database, rules, submission, classmates)
            stamps = _stamps(course, student)
            if not found[student].is_graded or stamps not in ("", found[student].page):
                remove_feedback(course, student)
            database.db.expunge_all()
    return found


def _current_record(
    course: Course, database: Any, rules: LateRules, notebook: Any, classmates: list[str]
) -> records.MarkRecord | None:
    """The notebook's record, if its marks are for the work and the assignment as they are now."""
    student, record = notebook.student.id, records.record_of(database, notebook)
    if record == records.MarkRecord():
        record = records.adopt(course, student, notebook)
        if notebook.late_submission_penalty is not None:
            record.penalty = penalty_for(course, rules, notebook)
        records.store(database, notebook.id, record)
    if record.ids and identify(course, student, record.ids[0], classmates).student != record.ids[1]:
        return None
    was_run = records.was_run(course.folder("autograded", student) / f"{notebook.name}.ipynb")
    return record if was_run and record.inputs == course.inputs(student) else None


def _standing(
    course: Course, database: Any, rules: LateRules, submission: Any, classmates: list[str]
) -> Status:
    student, notes, waiting, pages = submission.student_id, list[str](), list[str](), []
    filed = {path.name for path in course.folder("submitted", student).glob("*.ipynb")}
    for notebook in submission.notebooks:
        if f"{notebook.name}.ipynb" not in filed & course.notebooks.keys():
            continue
        if not (record := _current_record(course, database, rules, notebook, classmates)):
            return Status()
        if set_penalty(course, rules, notebook, record):
            records.store(database, notebook.id, record)
        for grade in (grade for grade in notebook.grades if grade.manual_score is None):
            waiting += [grade.name] * (grade.auto_score is None)
            if grade.name in record.withdrawn and grade.auto_score != grade.max_score:
                old = record.withdrawn[grade.name]
                notes.append(
                    f"Your mark of {old:g} for {grade.name} was for another answer or points."
                )
        notes += record.notes
        pages.append(page_digest(course, student, notebook))
    if not pages:
        return Status()
    if waiting:
        notes.insert(0, f"It still needs a mark by hand for {', '.join(sorted(waiting))}.")
    if has_more := Manifest(course, student).has_unfiled_work:
        notes.insert(0, "Newer work has come, and is not filed yet. Run gtbook autograde.")
    penalty = submission.late_submission_penalty
    points = None if waiting or has_more else max(0.0, submission.score - penalty)
    late = lateness(course, rules, submission)
    return Status(True, points, tuple(notes), late, penalty, " ".join(sorted(pages)))


def page_stamp(page: str) -> str:
    return f"\n<!-- gtbook {page} -->\n"


def _stamps(course: Course, student: str) -> str:
    pages = course.folder("feedback", student).glob("*.html")
    ends = (re.search(rb"<!-- gtbook (\w+) -->\s*$", page.read_bytes()[-60:]) for page in pages)
    return " ".join(sorted(end[1].decode() for end in ends if end))


def has_page(course: Course, student: str, standing: Status) -> bool:
    """Whether the feedback is whole, and shows these very marks."""
    return standing.is_graded and _stamps(course, student) == standing.page


def remove_feedback(course: Course, student: str) -> None:
    """Pages that end with our stamp can be made again. Any others are kept with the originals."""
    if _stamps(course, student):
        shutil.rmtree(course.folder("feedback", student))
    elif course.folder("feedback", student).is_dir():
        course.originals(student).mkdir(parents=True, exist_ok=True)
        shutil.move(
            course.folder("feedback", student), free_name(course.originals(student) / "feedback")
        )
