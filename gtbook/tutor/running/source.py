"""The source of a reader's function, and running an edited copy of it within fixed limits."""

import ast
import contextlib
import copy
import functools
import inspect
import linecache
import operator
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from fractions import Fraction
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from gtbook.tutor.running.guard import Guard, Stopped

_METER = "_meter_"  # the name by which an edited copy finds its meter
_LARGEST = 5_000  # bytes in a number, or items in a list
_GROWING = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow"}


class Definition(NamedTuple):
    """The text that defines one name, and the line of its cell or file at which that starts."""

    name: str
    text: str
    file: str
    line: int


def definitions_of(function: Any) -> list[Definition]:
    """The source of a function or a class, and of the helpers, classes and constants that it uses.

    It is empty where Python has kept no source.
    """
    answer, function = _unwrapped(function), _function_in(function)
    if not isinstance(function, FunctionType):
        return []
    found: dict[str, Definition] = {}
    waiting, seen = [(answer.__name__, answer, function)], set[int]()
    for name, thing, user in waiting:
        parts = vars(thing).values() if isinstance(thing, type) else [thing]
        own = [part for part in map(_unwrapped, parts) if isinstance(part, FunctionType)]
        own = [part for part in own if part.__globals__ is function.__globals__]
        if not own:
            definition = _constant(name, thing, user.__code__.co_filename)
        elif id(own[0]) in seen:
            continue
        else:
            definition = _definition(name, own[0].__code__, isinstance(thing, type))
            seen.add(id(own[0]))
            waiting += [(*used, part) for part in own for used in _names_used_by(part).items()]
        if definition:
            found.setdefault(definition.name, definition)
        elif thing is answer:
            return []
    return list(found.values())


def _unwrapped(thing: Any) -> Any:
    return inspect.unwrap(thing) if inspect.isroutine(thing) else thing


def _function_in(thing: Any) -> Any:
    """A class is known by its first method."""
    parts = map(_unwrapped, vars(thing).values() if isinstance(thing, type) else [thing])
    return next((part for part in parts if isinstance(part, FunctionType)), None)


def _names_used_by(function: FunctionType) -> dict[str, Any]:
    def names_in(code: CodeType) -> Iterator[str]:
        yield from code.co_names
        for inner in code.co_consts:
            yield from names_in(inner) if isinstance(inner, CodeType) else ()

    known = function.__globals__
    used = {name: known[name] for name in names_in(function.__code__) if name in known}
    return used | dict(inspect.getclosurevars(function).nonlocals)


@functools.lru_cache(maxsize=16)
def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:
        return ast.Module([], [])


def _first_line(node: Any) -> int:
    return int(min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]))


def _whole_lines(name: str, node: ast.stmt, file: str) -> Definition:
    first = _first_line(node)
    text = textwrap.dedent("".join(linecache.getlines(file)[first - 1 : node.end_lineno]))
    return Definition(name, text.rstrip() + "\n", file, first)


def _definition(name: str, code: CodeType, is_a_method: bool) -> Definition | None:
    """The def or the lambda from which this code was compiled, or else the class around it."""
    file, line = code.co_filename, code.co_firstlineno
    text = "".join(linecache.getlines(file))
    for node in ast.walk(_parsed(text)):
        if is_a_method:
            if isinstance(node, ast.ClassDef) and line in map(_first_line, node.body):
                return _whole_lines(node.name, node, file)
        elif isinstance(node, ast.FunctionDef):
            if (node.name, _first_line(node)) == (code.co_name, line):
                return _whole_lines(node.name, node, file)
        elif isinstance(node, ast.Lambda) and (code.co_name, node.lineno) == ("<lambda>", line):
            name = name if name.isidentifier() else "answer"
            return Definition(name, f"{name} = {ast.get_source_segment(text, node)}\n", file, line)
    return None


def _constant(name: str, value: Any, file: str) -> Definition | None:
    """A line such as `POINTS = [1, 4, 16]`, if the name still has that value."""
    for node in _parsed("".join(linecache.getlines(file))).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            try:
                is_unchanged = value and ast.literal_eval(node.value) == value
            except (ValueError, TypeError):
                return None
            return _whole_lines(name, node, file) if is_unchanged else None
    return None


class EditedCopy:
    """A function made anew from definitions, which leaves the reader's own variables alone.

    An edit can make a loop endless, or a number vast. So each call is stopped after a fixed number
    of `steps`. Unlike a limit on time, that gives the same result on every machine.
    """

    def __init__(self, function: Any, definitions: Sequence[Definition]) -> None:
        original = _function_in(function)
        names = original.__globals__ | dict(inspect.getclosurevars(original).nonlocals)
        # An edit that cannot be compiled is reported when it is first called.
        with contextlib.suppress(SyntaxError, ValueError):
            used = {name for definition in definitions for name in _metered(definition)[1]}
            names |= {name: _own_copy(names[name]) for name in used if name in names}
        self._names = {"range": _short_range} | names | {_METER: self}
        self._definitions, self._steps, self._function = definitions, 0, None

    def function(self, guard: Guard, steps: int) -> Any:
        """The copy, ready for one call of so many steps; or the `Trouble` in defining it."""
        self._steps = steps
        self._function = self._function or guard.call(self._define)
        return self._function

    def _define(self) -> Any:
        for definition in reversed(self._definitions):  # The helpers come first.
            exec(_metered(definition)[0], self._names)
        return self._names[self._definitions[0].name]

    def step(self, thing: Any = True) -> Any:
        """Count a call, a round of a loop or a stored value, and stop at one that is too large."""
        self._steps -= 1
        if self._steps < 0 or _is_too_large(thing):
            raise Stopped
        return thing

    def operate(self, name: str, left: Any, right: Any) -> Any:
        """A power or a repeated list can be too large to make, so it is stopped beforehand."""
        is_repeated = name == "mul" and isinstance(left, list | tuple | str)
        is_vast = isinstance(right, int | Fraction) and not -999 < right < 999
        if is_vast and (is_repeated or name == "pow"):
            raise Stopped
        return self.step(getattr(operator, name)(left, right))


def _own_copy(thing: Any) -> Any:
    """A copy of a plain collection and all those inside it. It is much quicker than `deepcopy`."""
    if type(thing) in (list, tuple):
        return type(thing)(map(_own_copy, thing))
    if type(thing) is dict:
        return {key: _own_copy(value) for key, value in thing.items()}
    return thing.copy() if hasattr(type(thing), "copy") else thing


def _is_too_large(thing: Any) -> bool:
    """A list is measured with all that it holds, since it may hold itself many times over."""
    room, waiting = _LARGEST, [thing]
    while waiting and room > 0:
        kind = type(item := waiting.pop())
        if kind is list or kind is tuple:
            room -= len(item)
            waiting += item
        elif kind is int or kind is Fraction:
            room -= (item.numerator.bit_length() + item.denominator.bit_length()) // 8
        elif kind is str or kind.__module__ == "numpy":
            room -= len(item) if kind is str else getattr(item, "size", 0)
    return room <= 0


def _short_range(*ends: int) -> range:
    """One call of `list` or `sum` would go through a long range with no step counted."""
    if range(*ends)[100 * _LARGEST :]:
        raise Stopped
    return range(*ends)


@functools.lru_cache(maxsize=32)
def _metered(definition: Definition) -> tuple[CodeType, set[str]]:
    """The definition compiled with calls of its meter, and all the names in it."""
    names: set[str] = set()

    def call(method: str, at: Any, *arguments: Any) -> Any:
        place: Any = {"lineno": at.lineno, "col_offset": 0}
        meter = ast.Attribute(ast.Name(_METER, ast.Load(), **place), method, ast.Load(), **place)
        nodes = [ast.Constant(x, **place) if isinstance(x, str) else x for x in arguments]
        return ast.Call(meter, nodes, [], **place)

    def visit(node: Any) -> Any:
        """What takes the place of a node. This is several times as fast as a NodeTransformer."""
        if type(node) is ast.Name:
            names.add(node.id)
            return node
        for field in getattr(node, "_fields", ()):
            if type(value := getattr(node, field)) is list:
                value[:] = map(visit, value)
            elif getattr(value, "_fields", None):
                setattr(node, field, visit(value))
        if not isinstance(node, ast.stmt | ast.comprehension | ast.BinOp | ast.Call):
            return node
        match node:
            case ast.FunctionDef() | ast.For() | ast.While():
                node.body.insert(0, ast.copy_location(ast.Expr(call("step", node)), node))
            case ast.comprehension():
                node.ifs.insert(0, call("step", node.iter))
            case ast.BinOp(left, op, right) if type(op) in _GROWING:
                return call("operate", node, _GROWING[type(op)], left, right)
            case ast.AugAssign(target, ast.Mult() | ast.Pow() as op, value):
                vars(old := copy.copy(target)).update(ctx=ast.Load())
                new = call("operate", node, _GROWING[type(op)], old, value)
                return ast.copy_location(ast.Assign([target], new), node)
            case ast.Assign() | ast.AugAssign():
                node.value = call("step", node, node.value)
            case ast.Expr(ast.Call(_, [*_, last]) as effect) if not isinstance(last, ast.Starred):
                effect.args[-1] = call("step", node, last)  # It may be what `append` stores.
            case ast.Call():
                node.args = [
                    call("step", node, arg) if isinstance(arg, ast.List | ast.Tuple) else arg
                    for arg in node.args
                ]
        return node

    with warnings.catch_warnings(action="ignore"):
        module = visit(ast.parse("\n" * (definition.line - 1) + definition.text))
        return compile(module, definition.file, "exec"), names
