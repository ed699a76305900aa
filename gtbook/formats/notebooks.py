"""Reading and writing notebooks. nbformat is slow to import, so it waits until it is needed."""

import json
import re
import warnings
from pathlib import Path
from typing import Any

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def book_folder() -> Path:
    """The book inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "book" if (package / "book").is_dir() else package.parent / "book"


def as_text(text: str) -> str:
    """Markdown that shows these very words, with code in backticks or indented."""

    def disarm(found: re.Match[str]) -> str:
        if found["code"]:
            return found["code"]
        entity = f"&#{ord(found[0])};"
        # MathJax reads the finished page, but does not look across tags.
        return f"<span>{entity}</span>" if found[0] in "$\\" else entity

    code = r"(?P<code>`[^`\n]+`|\n(?:\n {4}.*)+)"
    marks = code + r"|[\\`*_$<>&\[\]#|~]|^[-+=]|(?<=\d)[.)](?= )|(?<=BEGIN) "
    return re.sub(marks, disarm, text, flags=re.MULTILINE)


def read_notebook(path: Path) -> Any:
    try:
        return notebook_from(path.read_bytes(), path)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None


def notebook_from(data: bytes, path: Path | str) -> Any:
    import nbformat

    try:
        json.loads(data)  # nbformat's own error would quote the whole file, however large.
        with warnings.catch_warnings(action="ignore"):  # of cells without ids, which then get one
            notebook = nbformat.reads(data, as_version=4)  # type: ignore[no-untyped-call]
        if all(isinstance(cell.source, str) and cell.cell_type for cell in notebook.cells):
            return notebook
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path} is damaged: line {line} is not UTF-8.") from None
    except (
        ValueError,
        nbformat.ValidationError,
        AttributeError,
        TypeError,
        LookupError,
        RecursionError,
    ):
        pass
    raise ValueError(f"{path} is not a notebook.")


def notebook_text(notebook: Any) -> str:
    import nbformat

    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]


def script_cells(text: str) -> list[Any]:
    """The cells of a notebook that was exported as a script, or else the script as one cell."""
    import nbformat

    pieces = re.split(r"(?m)^# (?:In\[.*\]:|%%.*)$", text)
    return [nbformat.v4.new_code_cell(piece.strip("\n")) for piece in pieces]  # type: ignore[no-untyped-call]
