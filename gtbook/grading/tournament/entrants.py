"""Finding the players in a folder, without running any."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from gtbook.files import decoded
from gtbook.formats.notebooks import notebook_from
from gtbook.grading.sandbox.cells import cell_that_defines, names_bound
from gtbook.grading.submissions.downloads import (
    DownloadedFile,
    in_archive,
    in_folder,
    within_limits,
)
from gtbook.grading.submissions.rebuilding import marks_of
from gtbook.words import listed

FUNCTION = "player"


class Entrant(NamedTuple):
    """It carries its code and its files, so that it can be sent to another machine."""

    name: str
    cells: list[str]  # A script is one cell.
    files: dict[str, bytes]
    home: int = 0  # the player's own cell
    file: str = ""  # that the cells are from

    @property
    def fingerprint(self) -> str:
        files = {name: data.decode(errors="surrogateescape") for name, data in self.files.items()}
        text = json.dumps([self.name, "\0".join(self.cells), files])
        return hashlib.sha256(text.encode()).hexdigest()[:16]


class _Candidate(NamedTuple):
    """A file that sets `player`. The answer to a project has the best `claim`, then player.py."""

    claim: tuple[bool, bool, bool]
    entry: DownloadedFile
    cells: list[str]
    home: int


def _candidate(entry: DownloadedFile) -> _Candidate | None:
    name = entry.parts[-1]
    if name.lower().endswith(".py"):
        cells, answers = [decoded(entry.read(), name)], []
    elif name.lower().endswith(".ipynb"):
        code = [c for c in notebook_from(entry.read(), name).cells if c.cell_type == "code"]
        cells = [cell.source for cell in code]
        answers = [i for i, cell in enumerate(code) if marks_of(cell).get("solution")]
    else:
        return None
    answers = [i for i in answers if FUNCTION in names_bound(cells[i])]
    if (home := answers[-1] if answers else cell_that_defines(FUNCTION, cells)) is None:
        return None
    claim = bool(answers), Path(name).stem.lower() == FUNCTION, names_bound(cells[home])[FUNCTION]
    return _Candidate(claim, entry, cells, home)


def _entries(path: Path, notes: list[str]) -> list[DownloadedFile]:
    alone = DownloadedFile((path.name,), path.lstat().st_size, path.read_bytes, path.is_symlink())
    own = in_folder(path) if path.is_dir() else [alone]
    entries = []
    for entry in within_limits(own, "It", notes):
        if not entry.path.lower().endswith(".zip"):
            entries.append(entry)
            continue
        try:
            inner = in_archive(path / entry.path if path.is_dir() else path, entry.path)
            entries += [each._replace(parts=entry.parts[:-1] + each.parts) for each in inner]
        except ValueError as error:
            notes.append(str(error))
    return within_limits(entries, "It", notes)


def _entrant(name: str, path: Path) -> tuple[Entrant, bool]:
    """Also gives whether other files define a player too."""
    notes, candidates = list[str](), list[_Candidate]()
    for entry in (entries := _entries(path, notes)):
        try:
            candidates += filter(None, [_candidate(entry)])
        except ValueError as error:
            notes.append(str(error))
    if not candidates:
        lack = f"It defines no function called {FUNCTION}." if entries else "It holds no file."
        raise ValueError(" ".join(notes) or lack)
    main, *rivals = (c for c in candidates if c.claim == max(c.claim for c in candidates))
    if rivals:
        files = listed(each.entry.path for each in [main, *rivals])
        raise ValueError(
            f"{files} each define {FUNCTION}. Which is meant? Call that one {FUNCTION}.py or "
            f"{FUNCTION}.ipynb."
        )
    home = main.entry.parts[:-1]
    beside = [
        e
        for e in entries
        if e.parts[: len(home)] == home and e is not main.entry and not e.path.endswith(".ipynb")
    ]
    files_by_name = {"/".join(entry.parts[len(home) :]): entry.read() for entry in beside}
    return Entrant(name, main.cells, files_by_name, main.home, main.entry.path), len(candidates) > 1


def entrants_in(folder: Path, out: Path) -> tuple[list[Entrant], dict[str, str], list[str]]:
    """Each file, zip or folder is one entrant. Also gives who is absent, and what was chosen."""
    entrants, absent, choices = list[Entrant](), {}, []
    paths = [p for p in sorted(folder.glob("[!.]*")) if p.resolve() != out.resolve()]
    paths = [path for path in paths if path.name not in ("__MACOSX", "__pycache__")]
    stems = [path.stem if path.is_file() else path.name for path in paths]
    for path in paths:
        name = path.stem if path.is_file() and stems.count(path.stem) == 1 else path.name
        try:
            entrant, has_others = _entrant(name, path)
        except ValueError as error:
            absent[name] = str(error)
        else:
            entrants.append(entrant)
            if has_others:
                choices.append(f"{name} plays with {entrant.file}; other files have a player too.")
    return entrants, absent, choices
