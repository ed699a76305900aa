"""Exercises and predictions by name.

Those of a notebook `NAME.ipynb` are defined in the file `exercises/NAME.py` beside it. A name is
looked for among those that this kernel has defined itself, then in such files in the working
folder, and last in the book's own.
"""

import functools
import importlib
import pkgutil
import runpy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gtbook.errors import require_known
from gtbook.formats.notebooks import book_folder
from gtbook.tutor import algorithms
from gtbook.tutor.check_game import HINT, check_game
from gtbook.tutor.diagnosing.cases import Specification
from gtbook.tutor.diagnosing.check import check_function
from gtbook.tutor.report import Report
from gtbook.tutor.solutions import solution_in_the_book


class Exercise(NamedTuple):
    """`code` gives the solution as a reader would type it, and `tree` what the question shows."""

    judge: Callable[[Any], Report]
    hint: str
    why: str
    code: Callable[[], str]
    tree: Callable[[], Any] | None = None
    specification: Specification | None = None  # if it asks for a function


class Prediction(NamedTuple):
    """It `takes` a "choice", a "node" or a "number". `replies` has words for some answers."""

    takes: str
    question: str
    right: Callable[[], Any]
    why: str
    replies: Mapping[Any, str]
    tree: Callable[[], Any] | None
    after: Callable[[], Any] | None  # what is drawn once the question has been answered


Defined = TypeVar("Defined", Exercise, Prediction)


@dataclass
class Shelf:
    """What one file, or else the kernel's own cells, have defined."""

    notebook: Path | None = None
    entries: dict[tuple[type, str], Any] = field(default_factory=dict)


_shelves = [Shelf()]  # The kernel's own comes first. While a file is being run, its shelf is last.


def current_shelf() -> Shelf:
    return _shelves[-1]


def files_beside(folder: Path) -> dict[Path, Path]:
    """The file of exercises of each notebook in a folder that has one."""
    files = {
        path: folder / "exercises" / f"{path.stem}.py" for path in sorted(folder.glob("*.ipynb"))
    }
    # A file that only happens to have such a name is somebody's own program, and must not be run.
    return {
        notebook: file
        for notebook, file in files.items()
        if file.is_file()
        and any(call in file.read_bytes() for call in (b"gt.exercise(", b"gt.prediction("))
    }


@functools.cache
def _shelf_of(notebook: Path, file: Path, changed_at: int) -> Shelf:
    _shelves.append(shelf := Shelf(notebook))
    try:
        runpy.run_path(str(file))
    finally:
        _shelves.pop()
    return shelf


@functools.cache
def _built_in() -> Shelf:
    """The algorithms, and the check of a reader's own game."""
    game = Exercise(check_game, HINT, "Here is Chomp.", partial(solution_in_the_book, "game", 16))
    shelf = Shelf(entries={(Exercise, "game"): game})
    for module in pkgutil.iter_modules(algorithms.__path__, f"{algorithms.__name__}."):
        for name, chapter, hint, specification in importlib.import_module(module.name).ALGORITHMS:
            judge, code = (
                partial(check_function, specification),
                partial(solution_in_the_book, name, chapter),
            )
            why = f"This is from {specification.section}."
            shelf.entries[Exercise, name] = Exercise(judge, hint, why, code, None, specification)
    return shelf


def all_of(kind: type[Defined]) -> dict[str, Defined]:
    files = files_beside(book_folder()) | files_beside(Path.cwd())
    of_files: list[Shelf] = [
        _shelf_of(notebook, file, file.stat().st_mtime_ns) for notebook, file in files.items()
    ]
    found: dict[str, Defined] = {}
    for shelf in [_built_in(), *of_files, _shelves[0]]:
        found |= {name: entry for (of, name), entry in shelf.entries.items() if of is kind}
    return found


def named(kind: type[Defined], name: str) -> Defined:
    known = all_of(kind)
    require_known(name, known, kind.__name__.lower(), "Each chapter gives the names to use.")
    return known[name]
