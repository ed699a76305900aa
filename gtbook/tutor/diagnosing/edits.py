"""The small edits that can be made to a definition: of an operator, a name, an indent and so on."""

import ast
import copy
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gtbook.tutor.running.source import Definition

_OPERATORS: list[list[Any]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Is, ast.IsNot],
    [ast.In, ast.NotIn],
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv],
    [ast.Mult, ast.Pow],
    [ast.And, ast.Or],
    [ast.BitAnd, ast.BitOr],
]
_WORDS = [  # Each may have been written for another in its row.
    ["max", "min", "sum", "len"],
    ["sum", "math.prod"],
    ["any", "all"],
    ["list", "tuple", "set", "sorted"],
    ["P1", "P2"],
    ["append", "extend"],
    ["add", "update"],
    ["union", "intersection"],
]
_INFINITIES = ["float('inf')", "float('-inf')"]
_LIKELY = "not ({})", "({}) is not None", "{}()"  # of the things that may be left out
_FARTHEST_MOVE = 8  # lines


class Edit(NamedTuple):
    """The text of a definition after one change. The edits that cost least are tried first."""

    cost: float
    text: str
    line: int  # counted from 1 within the definition
    kind: str = "change"  # or "repeat", "add", "move" or "remove"


class Code:
    """A definition, parsed, with the means to replace a piece of its text."""

    def __init__(self, definition: Definition) -> None:
        self.text, self.tree = definition.text, ast.parse(definition.text)
        self.lines = definition.text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        self.nodes = list(_editable(self.tree))
        self.expressions = [node for node in self.nodes if _is_a_value(node)]
        self.statements = [node for node in self.nodes if isinstance(node, ast.stmt)]
        self.called = {node.func for node in self.nodes if isinstance(node, ast.Call)}
        self.variables, self.unparsed = variables_in(self.tree), ast.unparse(self.tree)

    @functools.cached_property
    def atoms(self) -> list[str]:
        """Its variables, and the short expressions that another program might keep in one."""
        parts = [part for part in self.expressions if part not in self.called]
        texts = [ast.unparse(p) for p in parts if isinstance(p, ast.Attribute | ast.Subscript)]
        return [atom for atom in dict.fromkeys(self.variables + texts) if len(atom) < 25]

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def replaced(self, changes: dict[Any, str]) -> str:
        """The text with each of these nodes written anew."""
        text = self.text
        for node in sorted(changes, key=lambda node: (-node.lineno, -node.col_offset)):
            new = changes[node].replace("\n", "\n" + " " * node.col_offset)
            start = self._offset(node.lineno, node.col_offset)
            end = self._offset(node.end_lineno, node.end_col_offset)
            text = text[:start] + (f"({new})" if isinstance(node, ast.expr) else new) + text[end:]
        return text

    @functools.cached_property
    def _scopes(self) -> list[tuple[list[str], int, int]]:
        """Each group of variables, with the first and the last line on which it can be used."""
        inner = [n for n in self.nodes if hasattr(n, "generators") or isinstance(n, ast.Lambda)]
        scopes = [(variables_in(node), node.lineno, node.end_lineno) for node in inner]
        hidden = {part for node in inner for part in ast.walk(node)}
        stores = [n for n in self.nodes if isinstance(n, ast.Name | ast.arg) and n not in hidden]
        return scopes + [(variables_in(node), node.lineno, len(self.lines)) for node in stores]

    def variables_at(self, line: int) -> list[str]:
        usable = (names for names, first, last in self._scopes if first <= line <= last)
        return list(dict.fromkeys(itertools.chain(*usable)))

    def starts_a_line(self, statement: ast.stmt) -> bool:
        line = self.lines[statement.lineno - 1]
        return not line[: statement.col_offset].strip() and not line.lstrip().startswith("elif")

    def gaps(self) -> list[tuple[int, str]]:
        """Where a statement can go: after how many lines, and with what indent."""
        own = [s for s in self.statements if s.col_offset and self.starts_a_line(s)]
        ends = [(at, s) for s in own for at in (s.lineno - 1, s.end_lineno or 0)]
        return list(dict.fromkeys((at, self.lines[s.lineno - 1][: s.col_offset]) for at, s in ends))

    def inserted(self, new: list[str], gap: tuple[int, str], without: range = range(0)) -> str:
        rows = [[] if i in without else [line] for i, line in enumerate(self.lines)]
        rows.insert(gap[0], [gap[1] + line for line in new])
        return "\n".join(itertools.chain(*rows))


def _editable(node: ast.AST) -> Iterator[Any]:
    """All the nodes below this one, but for docstrings, f-strings and decorators."""
    for child in ast.iter_child_nodes(node):
        is_docstring = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
        is_decorator = child in getattr(node, "decorator_list", ())
        if not (is_docstring or is_decorator or isinstance(child, ast.JoinedStr)):
            yield child
            yield from _editable(child)


def _is_a_value(node: ast.AST) -> bool:
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    is_a_part = isinstance(node, ast.Slice | ast.Starred)
    return isinstance(node, ast.expr) and not is_stored and not is_a_part


def variables_in(tree: ast.AST) -> list[str]:
    """The parameters, and the names that are assigned to."""
    nodes = list(ast.walk(tree))
    names = [node.arg for node in nodes if isinstance(node, ast.arg)]
    names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return [name for name in dict.fromkeys(names) if name != "_"]


def rebuilt(node: Any, **fields: Any) -> str:
    """The text of a node in which these fields are replaced."""
    vars(other := copy.copy(node)).update(fields)
    return ast.unparse(other)


def _like(word: Any, families: list[list[Any]]) -> list[Any]:
    return [other for family in families if word in family for other in family if other != word]


def _alternatives(node: Any) -> Iterator[tuple[float, str]]:
    """What an expression or a statement might have been meant to be, by its own shape alone."""
    for other in _like(type(getattr(node, "op", None)), _OPERATORS):
        yield 1, rebuilt(node, op=other())
    for field in "args", "elts", "values", "ifs", "keywords":
        items = value if isinstance(value := getattr(node, field, None), list) else []
        for i in range(len(items)):
            yield 2, rebuilt(node, **{field: items[:i] + items[i + 1 :]})
            if i and field in ("args", "elts"):
                exchanged = [*items[: i - 1], items[i], items[i - 1], *items[i + 1 :]]
                yield 2, rebuilt(node, **{field: exchanged})
    for part in ast.iter_child_nodes(node) if isinstance(node, ast.expr) else ():
        yield from [(2, ast.unparse(part))] if _is_a_value(part) else ()
    match node:
        case ast.Compare(_, signs):
            for i, sign in enumerate(signs):
                for other in _like(type(sign), _OPERATORS):
                    is_about_ties = other.__name__[:2] == type(sign).__name__[:2]  # as > and >=
                    changed = rebuilt(node, ops=[*signs[:i], other(), *signs[i + 1 :]])
                    yield 0.5 if is_about_ties else 1, changed
        case ast.Constant(bool() as truth):
            yield 1, str(not truth)
        case ast.Constant(int() | float() as number):
            others = dict.fromkeys([number + 1, number - 1, 0, 1, -1, None, *_INFINITIES])
            yield from ((1.5, str(other)) for other in others if other != number)
        case ast.Name(word) | ast.Attribute(_, word):
            yield from ((1, rebuilt(node, id=other, attr=other)) for other in _like(word, _WORDS))
        case ast.UnaryOp(ast.Not(), operand):
            yield 1.5, f"{ast.unparse(operand)} is None"
        case ast.BinOp(left, _, right):
            yield 2, rebuilt(node, left=right, right=left)
            if isinstance(left, ast.BinOp):  # Brackets may be missing, on either side.
                yield 2, rebuilt(left, right=ast.BinOp(left.right, node.op, right))
            if isinstance(right, ast.BinOp):
                yield 2, rebuilt(right, left=ast.BinOp(left, node.op, right.left))
        case ast.IfExp(_, first, second):
            yield 1.5, rebuilt(node, body=second, orelse=first)
        case ast.Call(ast.Name("max" | "min"), _, []):
            yield 2, rebuilt(node, keywords=[ast.keyword("key", _parsed("lambda pair: pair[0]"))])
        case ast.Break() | ast.Continue():
            yield 1, "continue" if isinstance(node, ast.Break) else "break"
        case ast.Expr(value):
            yield 2, f"return {ast.unparse(value)}"
        case ast.AugAssign(target, sign, value):
            yield 1.5, f"{ast.unparse(target)} = {ast.unparse(value)}"
            yield 2, f"{ast.unparse(target)} = {ast.unparse(ast.BinOp(target, sign, value))}"
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            name, new = ast.unparse(target), ast.unparse(value)
            yield from ((2, f"{name} {sign}= {new}") for sign in "+-*")
            yield from ((2.5, f"{name} = {pick}({name}, {new})") for pick in ("max", "min"))


def _parsed(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def _wrappings(code: Code) -> Iterator[tuple[Any, Sequence[str]]]:
    """Small things that may have been left out around a value."""
    for node in code.nodes:
        tests = [node.test] if isinstance(node, ast.If | ast.IfExp | ast.While) else []
        for test in node.values if isinstance(node, ast.BoolOp) else tests:
            yield test, ["not ({})", "({}) is not None"]
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            yield node.value, ["list({})", "tuple({})", "dict({})", "({}), None", "({})[::-1]"]
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            yield from ((factor, ["({}) ** 2"]) for factor in (node.left, node.right))
        is_term = isinstance(node, ast.Call | ast.Name | ast.Subscript | ast.BinOp | ast.Attribute)
        if is_term and _is_a_value(node) and node not in code.called:
            yield node, ["-({})", "({}) + 1", "({}) - 1"]
            yield node, {ast.Call: ["({})[0]"], ast.Attribute: ["{}()"]}.get(type(node), [])


def small_edits(code: Code, functions: dict[str, ast.FunctionDef]) -> Iterator[Edit]:
    """`functions` are all the reader's own, by name."""
    alike: dict[tuple[str, str, int], dict[Any, str]] = {}

    def change(cost: float, node: Any, new: str) -> Edit:
        if isinstance(node, ast.expr):
            for scope in node.lineno, 0:
                alike.setdefault((ast.unparse(node), new, scope), {})[node] = new
        return Edit(cost, code.replaced({node: new}), node.lineno)

    for node in [*code.expressions, *code.statements]:
        yield from (change(cost, node, new) for cost, new in _alternatives(node))
    for node in code.nodes:
        variables = code.variables_at(node.lineno) if isinstance(node, ast.expr) else []
        if isinstance(node, ast.Name) and node.id in functions:
            yield from (change(2.5, node, other) for other in functions)
        elif isinstance(node, ast.Name) and node.id in code.variables:
            if isinstance(node.ctx, ast.Load):
                yield from (change(2.5, node, other) for other in variables)
            else:
                yield change(2.5, node, "_")
                yield from (change(4.5, node, other) for other in variables)
        elif isinstance(node, ast.Constant) and not isinstance(node.value, str):
            yield from (change(4, node, other) for other in variables)
            yield from (change(4.5, node, f"len({other})") for other in variables if node.value)
        elif isinstance(node, ast.Attribute) and node not in code.called and _is_a_value(node):
            yield from (change(2.5, node, other) for other in ["0", "1", *variables])
        elif isinstance(node, ast.If):
            for name, no in itertools.product(code.variables_at(node.lineno), ("", "not ")):
                yield change(4.5, node.test, f"({ast.unparse(node.test)}) and {no}{name}")
        elif isinstance(node, ast.Call) and (callee := functions.get(ast.unparse(node.func))):
            left_out = [_parsed(arg.arg) for arg in callee.args.args[len(node.args) :]]
            for count in range(1, len(left_out) + 1):
                yield change(1.5, node, rebuilt(node, args=[*node.args, *left_out[:count]]))
    tests = dict.fromkeys(ast.unparse(node.test) for node in code.nodes if hasattr(node, "test"))
    for node in code.statements:  # A value may be right only on one side of one of the tests.
        if isinstance(node, ast.Assign | ast.Return) and isinstance(node.value, ast.expr):
            old = ast.unparse(node.value)
            new = {"0": "1", "1": "0"}.get(old, f"-({old})")
            for test, no in itertools.product(tests, ("", "not ")):
                yield change(5, node.value, f"{new} if {no}({test}) else ({old})")
    for node, forms in _wrappings(code):
        for form in forms:
            wrapped = ast.unparse(_parsed(form.format(ast.unparse(node))))
            yield change(1.5 if form in _LIKELY else 4, node, wrapped)
    # The same mistake may have been made several times, on one line or anywhere.
    for changes in alike.values():
        if len(changes) > 1:
            yield Edit(3.5, code.replaced(changes), min(node.lineno for node in changes), "repeat")
    yield from _exchanges(code)
    yield from _rearrangements(code)
    yield from _fresh_defaults(code)


def _exchanges(code: Code) -> Iterator[Edit]:
    """Two variables have changed places: in one sum or product, or in two lines of one shape."""
    used = [n for n in code.expressions if isinstance(n, ast.Name) and n.id in code.variables]
    sums = [set(ast.walk(node)) for node in code.expressions if isinstance(node, ast.BinOp)]
    shapes = [re.sub(r"\w+", "", line) for line in code.lines]
    for one, other in itertools.combinations(used, 2):
        first, second = one.lineno - 1, other.lineno - 1
        are_twins = first < second <= first + 2 and shapes[first] == shapes[second]
        if are_twins or any({one, other} <= parts for parts in sums):
            text = code.replaced({one: other.id, other: one.id})
            yield Edit(3.5 if are_twins else 2.5, text, one.lineno)


def _rearrangements(code: Code) -> Iterator[Edit]:
    """A statement is removed, or moved. A change of indent is a move of no distance."""
    gaps = code.gaps()
    for statement in code.statements:
        first, last, indent = statement.lineno, statement.end_lineno or 0, statement.col_offset
        if not indent or isinstance(statement, ast.FunctionDef):
            continue
        if not code.starts_a_line(statement):
            new = ast.unparse(statement) if isinstance(statement, ast.If) else "pass"  # elif to if
            yield Edit(2, code.replaced({statement: new}), first)
            continue
        yield Edit(2, code.replaced({statement: "pass"}), first, "remove")
        match statement:
            case ast.If(test, body, [ast.If(later, then, rest)]):  # It goes behind its `elif`.
                turned = ast.If(later, then, [ast.If(test, body, rest)])
                yield Edit(1.5, code.replaced({statement: ast.unparse(turned)}), first, "move")
        lines = [line[indent:] for line in code.lines[first - 1 : last]]
        for gap in gaps:
            distance = max(first - 1 - gap[0], gap[0] - last)
            if 0 <= distance <= _FARTHEST_MOVE and (distance or len(gap[1]) != indent):
                text = code.inserted(lines, gap, range(first - 1, last))
                # If two statements change places, it is the shorter that is said to move.
                cost = 1.5 + distance / 2 + len(lines) / 10 + (0 < distance < len(lines)) / 2
                yield Edit(cost, text, first, "move")


def _fresh_defaults(code: Code) -> Iterator[Edit]:
    """A list or a dict that is a default argument is shared by all the calls."""
    for function in code.statements:
        if isinstance(function, ast.FunctionDef) and code.starts_a_line(first := function.body[0]):
            names = [arg.arg for arg in reversed(function.args.args)]
            for name, default in zip(names, reversed(function.args.defaults), strict=False):
                if isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
                    fresh = f"{name} = {ast.unparse(default)} if {name} is None else {name}"
                    changes = {default: "None", first: f"{fresh}\n{ast.unparse(first)}"}
                    yield Edit(1, code.replaced(changes), default.lineno)
