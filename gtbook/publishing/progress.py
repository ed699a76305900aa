"""How far a reader has got, from the verdicts that are saved in their notebooks."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gtbook.formats.notebooks import read_notebook

_CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["']([\w-]+)["']""", re.MULTILINE)
_ANY_GAME = "game"  # Chapter 16 runs this check on games of its own, so it shows no progress.


def _exercise_in(cell: Any) -> str | None:
    """The exercise that a cell checks last, which is the one whose verdict it shows."""
    names = _CHECK.findall(cell.source) if cell.cell_type == "code" else []
    return names[-1] if names else None


def _shows(cell: Any, verdict: str) -> bool:
    texts = (
        o.get("data", {}).get("text/plain", o.get("text", "")) for o in cell.get("outputs", ())
    )
    return any(text.startswith(verdict) for text in texts)


def progress_lines(notebooks: Iterable[Path]) -> Iterator[str]:
    for path in notebooks:
        try:
            cells = [(_exercise_in(cell), cell) for cell in read_notebook(path).cells]
        except ValueError as error:
            yield str(error)
            continue
        names = {name for name, _ in cells if name and name != _ANY_GAME}
        right = {name for name, cell in cells if name in names and _shows(cell, "Right.")}
        if names:
            yield f"{path.name}: {len(right)} of {len(names)} exercises right"
