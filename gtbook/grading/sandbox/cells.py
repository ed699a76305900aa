"""Reading the cells of a student's notebook as Python statements. Nothing is run here."""

import ast
import functools
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from gtbook import limits


class Cell(NamedTuple):
    """`error` says why a cell is not Python. Such a cell has no statements."""

    text: str
    statements: list[ast.stmt]
    error: str = ""


@functools.lru_cache(256)
def read_cell(source: str) -> Cell:
    """IPython's own syntax becomes Python, and `import a, b` becomes two statements.

    >>> [ast.unparse(s) for s in read_cell("import a, b\\nif a:\\n    !ls").statements]
    ['import a', 'import b', "if a:\\n    get_ipython().system('ls')"]
    """
    if len(source) > limits.CODE_BYTES:
        return Cell("", [], f"has over {limits.CODE_BYTES >> 20} MB of code.")
    source = re.sub(r"\A\s*%%(time|capture)\b.*", "pass", source.replace("\r\n", "\n"))
    with warnings.catch_warnings(action="ignore"):
        try:
            text = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
            body = ast.parse(text).body
        except SyntaxError as error:
            return Cell(source, [], f"is not Python: {error.msg} (line {error.lineno}).")
        except (ValueError, RuntimeError, MemoryError, LookupError):
            return Cell(source, [], "is not Python.")
    statements: list[ast.stmt] = []
    for node in body:
        if isinstance(node, ast.Import):
            statements += [ast.copy_location(ast.Import([name]), node) for name in node.names]
        else:
            statements.append(node)
    return Cell(text, statements)


def text_of(node: ast.AST) -> str:
    try:
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return "?"


def is_left_blank(node: ast.AST) -> bool:
    """As the release has it, or with only `...` or `pass` put in."""
    steps = node.body if isinstance(node, ast.FunctionDef) else [node]
    blank = r"raise NotImplementedError.*|pass|\.\.\.|(['\"]).*"
    return all(re.fullmatch(blank, text_of(step), re.DOTALL) for step in steps)


def names_bound(source: str) -> dict[str, bool]:
    """The names that a cell sets, each with whether it does so by `def` or `class`.

    >>> names_bound("def f(): return 1\\ng = f\\ndef h(): ...")
    {'f': True, 'g': False}
    """
    cell = read_cell(source)
    if cell.error:  # It counts as the answer, so that its error reaches the student's feedback.
        return dict.fromkeys(re.findall(r"(?m)^(?:def|class) +(\w+)", source), True)
    found: dict[str, bool] = {}
    for statement in cell.statements:
        for name, is_definition in _bound_by(statement):
            found[name] = found.get(name, False) or is_definition
    return found


def _bound_by(node: ast.AST) -> Iterator[tuple[str, bool]]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            if not is_left_blank(node):
                yield name, True
        case ast.ImportFrom(_, names):
            yield from ((alias.asname or alias.name, False) for alias in names)
        case ast.Assign() | ast.AnnAssign():
            stored = (n for n in ast.walk(node) if isinstance(n, ast.Name))
            yield from ((n.id, False) for n in stored if isinstance(n.ctx, ast.Store))
        case ast.If() | ast.Try() | ast.With() | ast.ExceptHandler():
            for child in ast.iter_child_nodes(node):
                yield from _bound_by(child)


def cell_that_defines(name: str, sources: list[str]) -> int | None:
    """The last cell with a `def` of this name, or else the last that sets it in another way."""
    found = [(bound[name], i) for i, s in enumerate(sources) if name in (bound := names_bound(s))]
    return max(found)[1] if found else None
