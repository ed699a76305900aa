"""All the feedback as one zip, with the names by which the course's system takes it back."""

import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import nbformat

from gtbook.formats.notebooks import as_text, notebook_text, read_notebook
from gtbook.grading.marking.marks import Status, has_page
from gtbook.grading.submissions.course import Course, digest
from gtbook.grading.submissions.originals import Manifest, Original
from gtbook.grading.submissions.rebuilding import name_of
from gtbook.grading.submissions.senders import sender_of


def _name_for(course: Course, student: str) -> str:
    sender, page = sender_of(student), f"{course.name}-feedback.html"
    chosen = Manifest(course, student).chosen or Original("", "", 0, "")
    if chosen.prefix and chosen.system == "canvas":
        # Canvas shows a returned file under the name of the student's own, so it is of that type.
        is_of_our_types = chosen.file.lower().endswith((".ipynb", ".zip"))
        return chosen.prefix + (chosen.file if is_of_our_types else page)
    if (chosen.prefix and chosen.system == "moodle") or sender.system == "moodle":
        return f"{chosen.prefix or f'{sender.name}_{sender.number}'}_assignsubmission_file_/{page}"
    return f"{chosen.prefix if chosen.system == 'brightspace' else student}/{page}"


def _as_notebook(course: Course, student: str, standing: Status) -> str:
    """The graded notebook, with the marks and comments that the page has."""
    notebook, cells = read_notebook(course.notebook("autograded", student)), []
    with course.database() as database:
        graded = database.find_submission_notebook(course.name, course.name, student)
        said = {
            g.name: [f"**{as_text(g.name)}: {g.score:g} / {g.max_score:g}**"] for g in graded.grades
        }
        for comment in (comment for comment in graded.comments if comment.manual_comment):
            said.setdefault(comment.name, []).append(f"**Comment:** {comment.manual_comment}")
        head = f"# Feedback (Score: {round(standing.points or 0, 2):g} / {graded.max_score:g})"
    head += f"\n\nThis is after a late penalty of {standing.penalty:g}." * bool(standing.penalty)
    for cell in notebook.cells:
        cells += [cell, *said.get(name_of(cell), ())]
    text_cell = nbformat.v4.new_markdown_cell
    notebook.cells = [
        text_cell(cell, id=f"feedback-{i}") if isinstance(cell, str) else cell  # type: ignore[no-untyped-call]
        for i, cell in enumerate([head, *cells])
    ]
    return notebook_text(notebook)


def _files(course: Course, students: Mapping[str, Status]) -> Iterator[tuple[str, bytes]]:
    for student, standing in students.items():
        name, page = (
            _name_for(course, student),
            course.notebook("feedback", student).with_suffix(".html"),
        )
        if name.lower().endswith(".ipynb"):
            yield name, _as_notebook(course, student, standing).encode()
        elif name.lower().endswith(".zip"):
            with zipfile.ZipFile(inner := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(page, f"{course.name}-feedback.html")
            yield name, inner.getvalue()
        elif page.is_file():
            yield name, page.read_bytes()


def write_feedback_zip(course: Course, standings: Mapping[str, Status]) -> tuple[Path, int]:
    """It holds those whose marks are final. Gives its path and their number."""
    path = course.root / f"{course.name}-feedback.zip"
    final = {
        s: each
        for s, each in standings.items()
        if each.points is not None and has_page(course, s, each)
    }
    stamp = digest([(_name_for(course, s), each.page) for s, each in final.items()]).encode()
    if path.is_file() and path.stat().st_size > len(stamp):
        with path.open("rb") as file:
            file.seek(-len(stamp), os.SEEK_END)  # The zip's comment is at its end.
            if file.read() == stamp:
                return path, len(final)
    path.unlink(missing_ok=True)
    if final:
        draft = path.with_name(f".{path.name}")
        try:
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.comment = stamp
                for name, data in _files(course, final):
                    archive.writestr(name, data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return path, len(final)
