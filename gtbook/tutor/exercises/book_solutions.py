"""The algorithms that the chapters build, read from their folded cells."""

import json

from gtbook.formats.notebooks import book_folder


def code_in_the_book(name: str, chapter: int) -> str:
    """The cells that are tagged `solution-NAME`, without the line that labels each fold.

    >>> code_in_the_book("minimax", 3).splitlines()[0]
    'def minimax(state):'
    """
    notebook = min(book_folder().glob(f"{chapter:02}-*.ipynb"))
    cells = json.loads(notebook.read_bytes())["cells"]  # The live edition has no nbformat.
    tagged = [cell for cell in cells if f"solution-{name}" in cell["metadata"].get("tags", ())]
    return "\n\n\n".join("".join(cell["source"]).partition("\n")[2].strip() for cell in tagged)
