"""Choosing, from all that a student has ever handed in, the notebook and the files to grade."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from gtbook import limits
from gtbook.files import decoded
from gtbook.formats.notebooks import notebook_from, script_cells
from gtbook.grading.sandbox.cells import names_bound
from gtbook.grading.submissions.course import Course
from gtbook.grading.submissions.downloads import DownloadedFile, in_archive, within_limits
from gtbook.grading.submissions.originals import Manifest, Original, safe_name
from gtbook.grading.submissions.rebuilding import Rebuilt, rebuild

TIMESTAMP = "timestamp.txt"  # nbgrader reads the time of a submission from it.
_NUMBERED = re.compile(
    r"(-\d+| ?\(\d+\))+(?=\.\w+$)"
)  # by Canvas or a browser, when it comes again


class File(NamedTuple):
    """An original, or one of the files in an original that is a zip."""

    original: Original
    entry: DownloadedFile

    @property
    def name(self) -> str:
        return self.entry.parts[-1]

    @property
    def is_notebook(self) -> bool:
        return bool(re.search(r"(?i)\.ipynb(\.json|\.txt)?$", self.name))

    def is_later_than(self, other: "File") -> bool:
        return self.original.order > other.original.order


class Candidate(NamedTuple):
    file: File
    rebuilt: Rebuilt

    @property
    def rank(self) -> tuple[object, ...]:
        """The last attempt that has an answer. Where there are no attempts, the most answers.

        Of equals a notebook wins, then a script that is called after its function, then the latest.
        """
        original, answers = self.file.original, self.rebuilt.answers
        stem = PurePosixPath(_NUMBERED.sub("", self.file.name)).stem
        is_named = not self.file.is_notebook and any(
            stem in names_bound(a) for a in answers.values()
        )
        ties = self.file.is_notebook, is_named, original.order, self.file.entry.path
        return not self.rebuilt.is_for_another, bool(answers), original.attempt, len(answers), ties


def files_of(manifest: Manifest, notes: list[str]) -> list[File]:
    """In the order in which they came. The latest zips are opened, as far as the limit allows."""
    files, room = list[File](), limits.SUBMISSION_BYTES
    for original in sorted(manifest.files, key=lambda each: each.order, reverse=True):
        kept = manifest.folder / original.kept_as
        if original.is_zip:
            try:
                entries = within_limits(in_archive(kept, original.file), original.file, notes, room)
            except ValueError as error:
                notes.append(str(error))
                continue
            room -= sum(entry.size for entry in entries)
            files += [File(original, entry) for entry in entries]
        elif original.file:  # Blackboard's receipt has no name of the student's.
            files.append(
                File(
                    original, DownloadedFile(PurePosixPath(original.file).parts, 0, kept.read_bytes)
                )
            )
    return files[::-1]


def best_of(course: Course, files: list[File], notes: list[str]) -> Candidate | None:
    main = f"{course.name}.ipynb"
    candidates, faults = list[Candidate](), list[tuple[File, str]]()
    for file in (file for file in files if file.name == main or file.name not in course.notebooks):
        try:
            if file.is_notebook:
                cells = notebook_from(file.entry.read(), file.name).cells
            elif file.name.lower().endswith(".py"):
                if len(code := file.entry.read()) > limits.CODE_BYTES:
                    continue  # It can still be imported.
                cells = script_cells(decoded(code, file.name))
            else:
                continue
            candidates.append(Candidate(file, rebuild(*course.notebooks[main], cells, course.name)))
        except ValueError as error:
            faults.append((file, str(error)))
    usable = (each for each in candidates if each.file.is_notebook or each.rebuilt.answers)
    best = max(usable, key=lambda each: each.rank, default=None)
    for file, why in faults:
        if not best or not best.file.is_later_than(file):
            notes.append(
                why + " An earlier file is graded." * bool(best and file.is_later_than(best.file))
            )
    if best:
        notes += [*_doubts(best, candidates), *best.rebuilt.notes]
    else:
        notes.append("There is no notebook that can be read, so nothing is filed.")
    return best


def _doubts(best: Candidate, candidates: list[Candidate]) -> Iterator[str]:
    answers = best.rebuilt.answers
    for file, other in candidates:
        if other.is_for_another:
            if file.is_later_than(best.file):
                yield f"The later {file.name} is for another assignment, and is not graded."
            continue
        is_newer = file.original.run > best.file.original.run
        if file.is_notebook:
            is_a_rival = not best.file.is_later_than(file) and (bool(other.answers) or is_newer)
        else:  # Beside a notebook, a script is a module, unless it came in a later download.
            is_a_rival = bool(other.answers) and (is_newer or not best.file.is_notebook)
        differs = is_a_rival and other.answers.items() - answers.items()
        if is_a_rival and file.is_later_than(best.file) and len(other.answers) < len(answers):
            yield "The new work has fewer answers than the earlier, which stays."
        elif differs or other.answers.keys() - answers.keys():
            yield f"{best.file.name} is taken, but {file.name} has other answers."
    if not answers:
        yield f"No answer was found in {best.file.name}."


def _is_by_a_system(file: File) -> bool:
    return bool(file.original.system) and not file.original.in_place


def beside(course: Course, notebook: File, files: list[File]) -> dict[str, File]:
    """The latest of each other file, under each name by which the notebook may look for it."""
    home, latest = notebook.entry.parts[:-1], dict[str, File]()
    for file in (file for file in files if file is not notebook):
        parts = file.entry.parts
        inside = parts[len(home) :] if parts[: len(home)] == home else parts
        name = "/".join(safe_name(part, 200 if part.isascii() else 60) for part in inside)
        is_earlier = file.original.run < notebook.original.run
        if name == TIMESTAMP and (is_earlier or file.original.is_zip or _is_by_a_system(file)):
            continue  # Only the exchange or the instructor can say when the work came.
        if (is_earlier and notebook.original.in_place) or (
            file.is_notebook and name not in course.notebooks
        ):
            continue
        latest[name] = file
        plain = _NUMBERED.sub("", name)
        if plain != TIMESTAMP and (plain not in latest or file.is_later_than(latest[plain])):
            latest[plain] = file
    main = f"{course.name}.ipynb"
    folders = {str(parent) for name in latest for parent in PurePosixPath(name).parents}
    names = (name for name in latest.keys() - folders if name.partition("/")[0] != main)
    return {name: latest[name] for name in sorted(names)}


def as_late_as_its_files(best: Candidate, others: dict[str, File]) -> Original:
    """The notebook's original, with the time and lateness of any later file that its code names."""
    code = "\n".join(
        cell.source for cell in best.rebuilt.notebook.cells if cell.cell_type == "code"
    )
    words = set(re.findall(r"[\w-]+", code))
    named = (file for name, file in others.items() if PurePosixPath(name).stem in words)
    last = max((file.original for file in [best.file, *named]), key=lambda each: each.order)
    return best.file.original._replace(time=last.time, is_late=last.is_late)
