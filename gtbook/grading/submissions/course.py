"""One assignment in an nbgrader course: where its files are, and what was handed out."""

import contextlib
import functools
import glob
import hashlib
import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.apps.baseapp import NbGrader
from sqlalchemy.exc import OperationalError

from gtbook.formats.notebooks import read_notebook
from gtbook.grading.assignments import data_file
from gtbook.grading.submissions.downloads import in_folder, within_limits


def digest(*things: Any) -> str:
    """A short name for these exact contents."""
    text = json.dumps(things, sort_keys=True, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def files_in(folder: Path) -> dict[str, bytes]:
    return {entry.path: entry.read() for entry in within_limits(in_folder(folder), "", [])}


class Course:
    """`settings` is nbgrader's application or converter, which has the course's configuration."""

    def __init__(self, settings: Any, name: str) -> None:
        self.settings, self.name = settings, name
        self.layout = settings.coursedir
        self.root = Path(self.layout.root)

    def folder(self, step: str, student: str = ".") -> Path:
        """The folder of a step such as "source", or of a student in one such as "submitted"."""
        return Path(
            self.layout.format_path(getattr(self.layout, f"{step}_directory"), student, self.name)
        )

    def notebook(self, step: str, student: str = ".") -> Path:
        return self.folder(step, student) / f"{self.name}.ipynb"

    def originals(self, student: str = "") -> Path:
        return self.root / "originals" / self.name / student

    def students(self) -> list[str]:
        """Those whose work is filed."""
        before, _, after = str(self.folder("submitted", "\0")).partition("\0")
        paths = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}/*.ipynb")
        return sorted(
            {str(Path(path).parent).removeprefix(before).removesuffix(after) for path in paths}
        )

    def with_originals(self) -> list[str]:
        """Those from whom something has come, even if it could not be filed."""
        return sorted(path.name for path in self.originals().glob("*") if path.is_dir())

    @property
    def is_ours(self) -> bool:
        """Whether gtbook wrote it. The course may have other assignments, which are left alone."""
        path = self.folder("source") / f"{self.name}.json"
        return path.is_file() and b'"problems"' in path.read_bytes()

    def require_release(self) -> None:
        for path in self.folder("source") / f"{self.name}.json", self.folder("release"):
            if not path.exists():
                raise ValueError(
                    f"There is no {path}. Run this in the course folder, or pass --course, after "
                    "gtbook assign and nbgrader generate_assignment."
                )

    @functools.cached_property
    def data(self) -> data_file.Stored:
        """The trees as they were handed out, whatever has become of the source since."""
        return data_file.load(self.folder("release") / f"{self.name}.json")

    @functools.cached_property
    def notebooks(self) -> dict[str, tuple[Any, Any]]:
        """Each notebook's release and source, by its file's name."""
        paths = sorted(self.folder("release").glob("*.ipynb"))
        return {
            p.name: (read_notebook(p), read_notebook(self.folder("source") / p.name)) for p in paths
        }

    @functools.cached_property
    def handed_out(self) -> dict[str, bytes]:
        return files_in(self.folder("release"))

    @functools.cached_property
    def _gradebook(self) -> Any:
        return Gradebook(self.layout.db_url, self.layout.course_id)

    @contextlib.contextmanager
    def database(self) -> Iterator[Any]:
        """It is the same `Gradebook` each time, as its queries are slow to compile."""
        try:
            with self._gradebook:
                yield self._gradebook
        except OperationalError as error:
            raise ValueError(f"Cannot use nbgrader's database: {error.orig}.") from None

    def entry(self, database: Any) -> Any:
        try:
            return database.find_assignment(self.name)
        except MissingEntry:
            raise ValueError(
                f"nbgrader has no assignment called {self.name} in {self.root}. Run this in the "
                "course folder, or pass --course, after nbgrader generate_assignment."
            ) from None

    @functools.cached_property
    def version(self) -> str:
        """This changes with anything that was handed out, and with the hidden tests."""
        with Gradebook(self.layout.db_url, self.layout.course_id) as database:
            notebooks = self.entry(database).notebooks
            checksums = sorted(cell.checksum or "" for n in notebooks for cell in n.source_cells)
        return digest(self.handed_out, checksums)

    def inputs(self, student: str) -> str:
        """All that a student's marks are made from."""
        return digest(self.version, files_in(self.folder("submitted", student)))


def open_course(folder: Path, name: str) -> Course:
    """The course as nbgrader's own commands would see it from that folder."""
    with contextlib.chdir(folder := folder.resolve()):
        settings = NbGrader(log_level=logging.ERROR)
        settings.initialize([], root=str(folder))
    settings.log.handlers.clear()
    settings.coursedir.root = str(folder)
    if settings.coursedir.db_url.startswith("sqlite:") and "?" not in settings.coursedir.db_url:
        settings.coursedir.db_url += "?timeout=120"  # Several processes take turns to write.
    course = Course(settings, name)
    course.require_release()
    return course
