"""A clean copy of the release, with one student's own work put into it."""

import ast
import copy
import itertools
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import nbformat

from gtbook.grading.assignments.answer_cells import assigned
from gtbook.grading.assignments.source_notebook import version_in
from gtbook.grading.sandbox.cells import (
    cell_that_defines,
    is_left_blank,
    names_bound,
    read_cell,
    text_of,
)
from gtbook.words import brief, folded

STAMP = "gtbook_collected"  # in the metadata of a rebuilt notebook
OWN = "own-"  # starts the id of each cell that the student has added
_code_cell: Any = nbformat.v4.new_code_cell
_text_cell: Any = nbformat.v4.new_markdown_cell
_NOT_THEIR_CODE = re.compile(
    r"(answer_\d+[a-z]|student_id) *[=:]|import gtbook as gt$"
    r"|assignment( = gt\.assignment|\.(confirm|show))\("
)


@dataclass
class Rebuilt:
    """`answers` holds what went into the notebook, by the name of the cell."""

    notebook: Any
    answers: dict[str, str] = field(default_factory=dict)
    typed_id: str = ""
    notes: list[str] = field(default_factory=list)
    is_for_another: bool = False


def marks_of(cell: Any) -> dict[str, Any]:
    """nbgrader's metadata, whatever a student's editor has done to it."""
    metadata = cell.get("metadata")
    marks = metadata.get("nbgrader") if isinstance(metadata, dict) else None
    return marks if isinstance(marks, dict) else {}


def name_of(cell: Any) -> str:
    return str(marks_of(cell).get("grade_id") or cell.get("id"))


def names_asked(key: str) -> list[str]:
    """What an answer has to define: the functions and classes of the key, or else its variables."""
    bound = names_bound(key)
    return [name for name in bound if bound[name]] or list(bound)


class _Work:
    """The cells that a student handed in."""

    def __init__(
        self, cells: list[Any], release: list[Any], source: list[Any], notes: list[str]
    ) -> None:
        self.cells, self.release, self.notes = cells, release, notes
        given = [*release, *(cell for cell in source if not marks_of(cell).get("solution"))]
        self._our_cells = {cell.source.strip() for cell in given}
        asks_for_code = {name_of(cell) for cell in release if cell.cell_type == "code"}
        self.code = [
            cell.source if cell.cell_type == "code" or name_of(cell) in asks_for_code else ""
            for cell in cells
        ]

    def _in_place(self, blank: Any) -> list[int]:
        """The cells that stand for this one of the release, and have been changed."""
        same = [i for i, cell in enumerate(self.cells) if name_of(cell) == name_of(blank)]
        return [i for i in same if self.cells[i].source.strip() not in (blank.source.strip(), "")]

    def _note_if_several(self, what: str, versions: list[str]) -> None:
        if len({"".join(text.split()) for text in versions}) > 1:
            self.notes.append(f"{what} is given in different ways; its own cell comes first.")

    def value(self, variable: str, blank: Any) -> str:
        """The last version in the cell that is meant for it, or else the last of all."""
        texts = {
            i: assigned(variable, code) for i, code in enumerate(self.code) if variable in code
        }
        versions = {
            i: t.strip() for i, t in texts.items() if t and t.strip() not in ("", "...", '""', "''")
        }
        self._note_if_several(variable, list(versions.values()))
        chosen = [i for i in self._in_place(blank) if i in versions] or list(versions)
        return versions[chosen[-1]] if chosen else ""

    def home(self, names: list[str], blank: Any) -> int | None:
        """The cell of a function: the one that is meant for it, or else the last to define it."""
        functions = [
            {s.name: s for s in read_cell(code).statements if isinstance(s, ast.FunctionDef)}
            for code in self.code
        ]
        for name in names:
            versions = [in_cell[name] for in_cell in functions if name in in_cell]
            self._note_if_several(name, [text_of(s) for s in versions if not is_left_blank(s)])
        in_place = self._in_place(blank)
        meant = [i for i in in_place if names_bound(self.code[i]).keys() & names]
        others = sorted(
            i for name in names if (i := cell_that_defines(name, self.code)) is not None
        )
        begun = [i for i in in_place if self.has_own_code(i) or read_cell(self.code[i]).error]
        return next((cells[-1] for cells in (meant, others, begun) if cells), None)

    def has_own_code(self, i: int) -> bool:
        if self.code[i].strip() in self._our_cells:
            return False
        statements = [s for s in read_cell(self.code[i]).statements if not _is_a_stub(s)]
        return not all(_NOT_THEIR_CODE.match(text_of(statement)) for statement in statements)

    def prose(self, blank: Any) -> list[Any]:
        """If its own cell is untouched, a written answer is what they added below its question."""
        if in_place := self._in_place(blank):
            return [self.cells[in_place[-1]]]
        before = itertools.takewhile(lambda cell: cell is not blank, self.release)
        question = ["", *(cell.source.strip() for cell in before if cell.cell_type != "code")][-1]
        starts = [
            i for i, cell in enumerate(self.cells) if cell.source.strip().startswith(question)
        ]
        if not question or not starts:
            return []
        other_answers = (
            rf"\b(answer_(?!{re.escape(name_of(blank))}\b)|student_id|assignment\.|def )"
        )
        found = [_text_cell(self.cells[starts[0]].source.strip().removeprefix(question).strip())]
        for i, cell in enumerate(self.cells[starts[0] + 1 :], starts[0] + 1):
            if (text := cell.source.strip()) in ("", blank.source.strip()):
                continue
            if text in self._our_cells:
                break
            if cell.cell_type != "code":
                found.append(cell)
            elif not self.has_own_code(i) and not re.search(other_answers, text):
                # It has only comments or a text, or it is not Python.
                found.append(_text_cell(f"```\n{text}\n```"))
        return [cell for cell in found if cell.source]

    def may_have_other_prose(self) -> bool:
        """It has text cells that are not ours; or it is a script, whose text cells are comments."""
        texts = [cell for cell in self.cells if cell.cell_type != "code" and cell.source.strip()]
        answers = {name_of(cell) for cell in self.release if marks_of(cell).get("solution")}
        others = (cell for cell in texts if name_of(cell) not in answers)
        return not texts or any(cell.source.strip() not in self._our_cells for cell in others)

    def typed_id(self, blank: Any) -> str:
        """It may lack its quotes, or stand in the set-up cell in the place of `student_id`."""
        call = r"""assignment\(.*\.json["'], *(["'].+["'])"""
        in_the_call = re.search(call, "\n".join(self.code))
        text = self.value("student_id", blank) or (in_the_call[1] if in_the_call else "")
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            return str(ast.literal_eval(text))
        return text.strip("\"'“”‘’ ")

    def other_code(self, homes: dict[int, int]) -> dict[int, list[str]]:
        """The student's other cells, by the place in the release before which each belongs.

        `homes` gives that place for each cell that is an answer. What came before one still does.
        """
        places = {
            key: i for i, cell in enumerate(self.release) for key in (name_of(cell), cell.source)
        }
        found, place = defaultdict(list), 0
        for i, cell in enumerate(self.cells):
            place = homes.get(i, places.get(name_of(cell), places.get(cell.source, place - 1))) + 1
            if i not in homes and self.has_own_code(i):
                found[min([place, *(homes[later] for later in homes if later > i)])].append(
                    self.code[i]
                )
        return found


def _is_a_stub(statement: ast.stmt) -> bool:
    return not isinstance(statement, ast.FunctionDef) and is_left_blank(statement)


def rebuild(release: Any, source: Any, cells: list[Any], assignment: str) -> Rebuilt:
    """The instructor's `source` says which names each answer has to define."""
    rebuilt = Rebuilt(copy.deepcopy(release))
    rebuilt.notebook.metadata[STAMP] = True
    work, homes = _Work(cells, release.cells, source.cells, rebuilt.notes), dict[int, int]()
    keys = {name_of(cell): cell.source for cell in source.cells}
    for place, (blank, cell) in enumerate(zip(release.cells, rebuilt.notebook.cells, strict=True)):
        if not marks_of(blank).get("solution"):
            continue
        name, answer = name_of(blank), ""
        if name == "id":
            rebuilt.typed_id = work.typed_id(blank)
            cell.source = f"student_id = {rebuilt.typed_id!r}"
        elif blank.cell_type != "code":
            written = work.prose(blank)
            answer = "\n\n".join(each.source for each in written)
            if not answer and work.may_have_other_prose():
                rebuilt.notes.append(
                    f"No answer to {name} was found, but the original may have one."
                )
            if pictures := {k: v for each in written for k, v in _pictures(each).items()}:
                cell.attachments = pictures
        elif variable := re.match(r"(answer_\w+) = \.\.\.", blank.source):
            value = work.value(variable[1], blank)
            answer = value and f"{variable[1]} = {value}"
        elif (home := work.home(names_asked(keys.get(name, "")), blank)) is not None:
            answer = work.code[home]
            homes.setdefault(home, place)
        if answer:
            cell.source = rebuilt.answers[name] = answer
    numbers, others = itertools.count(), work.other_code(homes)
    for place in sorted(others, reverse=True):
        added = [_code_cell(code, id=f"{OWN}{next(numbers)}") for code in others[place]]
        rebuilt.notebook.cells[place:place] = added
    _check_assignment(rebuilt, "\n".join(work.code), release, assignment)
    return rebuilt


def _pictures(cell: Any) -> dict[str, Any]:
    """The images that are pasted into a cell, if they are in good order."""
    with suppress(AttributeError):
        return {
            name: {kind: data}
            for name, forms in cell.attachments.items()
            for kind, data in forms.items()
            if kind in ("image/png", "image/jpeg", "image/gif") and isinstance(data, str)
        }
    return {}


def _check_assignment(rebuilt: Rebuilt, code: str, release: Any, assignment: str) -> None:
    opened = re.findall(r"""assignment\(["'](?:.*[/\\])?([^"']+)\.json""", code)
    if opened and not any(folded(name).startswith(folded(assignment)) for name in opened):
        rebuilt.is_for_another = True
        rebuilt.notes.append(
            f"It opens the assignment {brief(opened[0])}, but is graded as {assignment}."
        )
        return
    theirs, ours = version_in(code), version_in("\n".join(cell.source for cell in release.cells))
    if theirs and ours and theirs != ours:
        raise ValueError(
            f"It was worked on version {theirs} of {assignment}, whose trees or questions differ "
            f"from those of the release, which is version {ours}."
        )
