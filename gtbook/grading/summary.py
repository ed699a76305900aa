"""The one list of all that needs a person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gtbook.grading.course import Course, digest
from gtbook.grading.lateness import in_words, late_rules
from gtbook.grading.marks import Standing
from gtbook.grading.originals import Manifest, SetAside
from gtbook.grading.rebuilding import marks_of, name_of
from gtbook.grading.roster import Roster
from gtbook.grading.senders import sender_of
from gtbook.theme import printable
from gtbook.words import brief, counted, folded, joined

Note = tuple[str, str]  # whom or what it is about, and the words


def on_the_files(course: Course, roster: Roster | None) -> Iterator[Note]:
    """A note on a notebook lasts until new work comes, or the instructor mends that notebook."""
    for student in course.with_originals():
        manifest, path = Manifest(course, student), course.notebook("submitted", student)
        if not path.is_file() or manifest.written.get(path.name) == digest(path.read_bytes()):
            yield from ((student, note) for note in manifest.left_out + manifest.notes)
        sender = sender_of(student)
        fits = roster.whose(sender) if roster and sender.system == "canvas" else []
        if (
            len(fits) == 1 == len(fits[0])
            and fits[0][0].name
            and not fits[0][0].shares_a_name_with(sender.name)
        ):
            yield student, (
                f"It has the number of {fits[0][0].label}, under another name. If that is a "
                "group's, give Canvas's list of groups with --roster."
            )  # fmt: skip
    yield from _shared_ids(course, roster)
    aside = SetAside(course)
    yield from (
        ("", f"{note} It is in {aside.folder.relative_to(course.root)}.") for note in aside.notes()
    )


def _shared_ids(course: Course, roster: Roster | None) -> Iterator[Note]:
    typed = defaultdict(list)
    for student in course.students() if course.data.personal else ():
        chosen = Manifest(course, student)
        if chosen.typed_id:
            typed[folded(chosen.typed_id)].append(student)
        elif chosen.chosen and sender_of(student).number:
            yield student, "No id is typed, so the trees may not be the ones that they saw."
    for students in (students for students in typed.values() if students[1:]):
        if not (roster and roster.are_one_group(map(sender_of, students))):
            for student in students:
                yield (
                    student,
                    f"The same id is typed by {brief(', '.join(s for s in students if s != student), 200)}.",
                )


def on_lateness_in_the_files(course: Course) -> Iterator[Note]:
    for student in course.students():
        if (chosen := Manifest(course, student).chosen) and chosen.is_late:
            yield student, "Canvas marks it late."


def on_the_marks(course: Course, standings: Mapping[str, Standing]) -> Iterator[Note]:
    with course.database() as database:
        rules, entry = late_rules(course, database), course.entry(database)
        has_due_date = entry.duedate is not None
        if _has_changed_since_its_release(course, entry):
            yield "", (
                "The source's tests or points have changed since the release. To mark by them, run "
                f"nbgrader generate_assignment {course.name} --force, and then this command."
            )  # fmt: skip
    for student, standing in standings.items():
        if not standing.is_graded:
            yield student, "It has not been graded."
        yield from ((student, note) for note in standing.notes)
        if (late := standing.late) and not late.is_known and rules.penalty:
            yield (
                student,
                f"Canvas does not say how late it is. Unless you pass --late {student}=DAYS, it counts as one day.",
            )
        elif late and late.seconds and not rules.penalty and not standing.penalty:
            yield student, f"It {in_words(late)}, and no penalty is set."
    if rules.penalty and (
        unknown := [s for s, each in standings.items() if each.is_graded and not each.late]
    ):
        why = "nothing shows when they came" if has_due_date else "there is no due date (--due)"
        yield (
            "",
            f"No late penalty can reach {counted(len(unknown), 'submission')}, as {why}: {', '.join(unknown)}",
        )


def _has_changed_since_its_release(course: Course, entry: Any) -> bool:
    for notebook in entry.notebooks:
        _, source = course.notebooks.get(f"{notebook.name}.ipynb", (None, None))
        stored = {cell.name: cell.source for cell in notebook.source_cells}
        points = {cell.name: cell.max_score for cell in notebook.grade_cells}
        for cell in (
            cell for cell in (source.cells if source else ()) if marks_of(cell).get("grade")
        ):
            is_test, name = not marks_of(cell).get("solution"), name_of(cell)
            if points.get(name) != marks_of(cell)["points"] or (
                is_test and stored[name].split() != cell.source.split()
            ):
                return True
    return False


def penalties(standings: Mapping[str, Standing]) -> Iterator[str]:
    for student, standing in standings.items():
        if standing.penalty and standing.late:
            yield f"{student} {in_words(standing.late)}, and loses {standing.penalty:g}."


def as_lines(notes: Iterable[Note]) -> list[str]:
    """One line for each student, and then the notes that are about nobody."""
    by_student = defaultdict[str, dict[str, None]](dict)
    for who, words in notes:
        by_student[who][brief(printable(words), 500)] = None
    general = list(by_student.pop("", ()))
    return [
        joined(f"{printable(who)}:", *words) for who, words in sorted(by_student.items())
    ] + general
