"""What may be published from a folder of notebooks: no key, and no file that nobody asked for."""

import hashlib
import re
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from gtbook.files import read_text
from gtbook.formats.notebooks import read_notebook
from gtbook.tutor.answers.arithmetic import QUOTED

_SECRET = re.compile(r"(?m)^\W*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)|^assignment\.grade\(")
_LINK = re.compile(
    r"""(?m)\]\(<([^>\n]+)>|\]\( *([^)\s]+)|^\[.+\]: *(\S+)"""  # in Markdown
    r"""|(?:src|href)=["']([^"']+)|\{(?:image|figure)\} +(.+)"""  # in HTML, and in MyST
)
_IMPORT = re.compile(r"(?m)^\s*(?:from +(\w+)|import +([\w ,.]+))")


def require_no_secrets(notebooks: Sequence[Path]) -> None:
    """Refuse nbgrader's source of an assignment, and any copy that has been answered."""
    for path in notebooks:
        for number, cell in enumerate(read_notebook(path).cells, 1):
            if _SECRET.search(cell.source) or _is_answered(cell):
                raise ValueError(
                    f"{path} holds a solution or a hidden test, in cell {number}, so nothing is "
                    f"published. The students' version is in release/{path.resolve().parent.name}."
                )


def _is_answered(cell: Any) -> bool:
    """nbgrader gives each cell of a release a checksum, which any answer then spoils.

    It is worked out here, as a site can be built where nbgrader is not installed.
    """
    marks = cell.metadata.get("nbgrader") or {}
    if not marks.get("solution"):
        return False
    is_graded, is_a_solution, is_locked = bool(marks.get("grade")), True, False
    parts = [
        cell.source,
        cell.cell_type,
        is_graded,
        is_a_solution,
        is_locked,
        marks.get("grade_id"),
    ]
    parts += [float(marks.get("points", 0))] * is_graded
    checksum = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return bool(marks.get("checksum") != checksum.hexdigest())


def files_to_publish(notebooks: Sequence[Path], patterns: Sequence[str]) -> list[Path]:
    """Those beside the notebooks that fit a pattern, or that a notebook or its module names."""
    folder = notebooks[0].parent
    beside = {path for path in folder.glob("[!.]*") if path.is_file()} - set(notebooks)
    chosen = set[Path]()
    for pattern in patterns:
        if not (fits := {path for path in beside if fnmatch(path.name, pattern)}):
            raise ValueError(f"--include {pattern} fits no file in {folder}.")
        chosen |= fits
    cells = [cell for path in notebooks for cell in read_notebook(path).cells]
    names = set[str]().union(
        *(_in_code(c.source) if c.cell_type == "code" else _in_links(c.source) for c in cells)
    )
    unread = set(chosen)
    while unread := unread | {path for path in beside - chosen if path.name in names}:
        chosen.add(path := unread.pop())
        names |= _in_code(read_text(path)) if path.suffix == ".py" else set()
    for path in chosen:
        if _SECRET.search(path.read_bytes().decode(errors="replace")):
            raise ValueError(f"{path} holds a solution or a hidden test, so nothing is published.")
    return sorted(chosen)


def _in_code(code: str) -> set[str]:
    """Its modules, its texts in quotes, and the words of its magics. A comment names nothing."""
    imported = re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(code))))
    quoted = [text[1:-1] for text in re.findall(rf"{QUOTED}|#.*", code) if text[0] != "#"]
    words = " ".join(re.findall(r"(?m)^\s*[%!].*", code)).split()
    return {f"{module}.py" for module in imported} | {t.removeprefix("./") for t in quoted + words}


def _in_links(markdown: str) -> set[str]:
    """A file that the prose only mentions is not published."""
    targets = map("".join, _LINK.findall(markdown))
    return {unquote(target).removeprefix("./") for target in targets}
