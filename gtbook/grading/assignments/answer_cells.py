"""Finding a by-hand answer in the text of the cells, so that no call can stand in for it."""

import ast
import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

from gtbook.tutor.answers.arithmetic import QUOTED, parsed, value_of


def written(variable: str, cells: Sequence[str], variables: Container[str] = ()) -> Any:
    """The value that these cells last write for the variable; `...` if they write none.

    `variables` are the names that the notebook has defined, which an answer may not use.
    """
    for cell in reversed(cells):
        if (text := assigned(variable, cell)) is not None:
            return value_of(text, variables)
    return ...


def assigned(variable: str, cell: str) -> str | None:
    """The text of the last value that one cell gives the variable."""
    try:
        nodes = ast.walk(parsed(cell, "exec"))
    except SyntaxError:  # Such as a minus sign that was pasted. What was meant may still be clear.
        starts = list(re.finditer(rf"^\s*{variable}\s*(?::[^=\n]*)?=(?!=)", cell, re.MULTILINE))
        return _first_statement(cell[starts[-1].end() :]) if starts else None
    values = [value for node in nodes for value in _values_for(variable, node)]
    if not values:
        return None
    return ast.get_source_segment(cell, max(values, key=lambda v: (v.lineno, v.col_offset)))


def _values_for(variable: str, node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Assign(targets, value):
            pairs = [(target, value) for target in targets]
        case ast.AnnAssign(target, _, ast.expr() as value):
            pairs = [(target, value)]
        case _:
            return
    for left, right in pairs:
        if isinstance(left, ast.Name) and left.id == variable:
            yield right
        elif isinstance(left, ast.Tuple) and isinstance(right, ast.Tuple):
            pairs += zip(left.elts, right.elts, strict=False)


def _first_statement(code: str) -> str:
    """Up to the first line break that is outside brackets, without comments."""
    kept, depth = [], 0
    for token in re.findall(rf"{QUOTED}|#.*|[\s\S]", code):
        if token in ("(", "[", "{"):
            depth += 1
        elif token in (")", "]", "}"):
            depth -= 1
        elif token == "\n" and depth <= 0:
            break
        if not token.startswith("#"):
            kept.append(token)
    return "".join(kept)
