"""A notebook that has been run, made into a page that stands on its own."""

import contextlib
import re
from typing import Any

from gtbook.publishing.progress import exercise_in, shows
from gtbook.tutor.exercises.checking import hint, solution


def as_page(notebook: Any) -> Any:
    """A cell that is tagged `remove-cell` is for the notebook alone."""
    notebook.cells = [c for c in notebook.cells if "remove-cell" not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r'((?:\]\(<?|href=")[^\n:)"]+?)\.ipynb', r"\1.html", cell.source)
        elif cell.cell_type == "code":
            _keep_folded(cell)
            _offer_help(cell)
            if "nbgrader" in cell.metadata:  # An assignment's cells raise until it is answered.
                cell.outputs = [output for output in cell.outputs if output.output_type != "error"]
    return notebook


def _keep_folded(cell: Any) -> None:
    """As in JupyterLab, a folded cell shows its first line, if that is a comment."""
    tags = cell.metadata.get("tags", [])
    if cell.metadata.get("jupyter", {}).get("source_hidden") or "hide-input" in tags:
        cell.metadata.tags = sorted({*tags, "hide-input"})
        if label := re.match(r"# *([^<&{}\n]+)$", cell.source, re.MULTILINE):
            cell.metadata.mystnb = {"code_prompt_show": label[1], "code_prompt_hide": label[1]}


def _offer_help(cell: Any) -> None:
    """No answer can be checked on a page, so the hint and the solution take the verdict's place."""
    if (name := exercise_in(cell)) and shows(cell, "Not tried yet."):
        with contextlib.suppress(ValueError):  # The name is not one of the book's.
            folds = {"Hint": hint(name), "Solution": solution(name)}
            cell.outputs[-1].data = {
                "text/html": "".join(
                    f"<details><summary>{words}</summary>{advice._repr_html_()}</details>"
                    for words, advice in folds.items()
                )
            }
