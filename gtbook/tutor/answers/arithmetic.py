"""From the text of an answer to its value. Nothing is run, and the arithmetic is bounded.

A decimal stays a `Decimal`, so that it is known to how many places it was given.
"""

import ast
import math
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from gtbook import limits
from gtbook.scores import INF, exact, read_number
from gtbook.words import brief


class FormError(ValueError):
    """An answer whose meaning cannot be told. The message speaks only of how it is written."""


@dataclass(frozen=True)
class Unreadable:
    """Stands for one entry of a dict, so that the others still count."""

    reason: str


QUOTED = r"""\"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-") | {"×": "*", "·": "*", "÷": "/", "^": "**", "∞": "inf", ";": ","}
)
_SPELLINGS = {
    r"(?:(\d+) ?)?([¼-¾⅐-⅞])": lambda found: f"({found[1] or 0} + {_vulgar(found[2])})",
    r"(?<![\d./*])(\d+) +(\d+/\d+)": r"(\1 + \2)",  # 2 2/3
    r"(?<![\d.])(\d+\.?\d*) ?%(?! ?[\d(])": lambda found: f"{Decimal(found[1]).scaleb(-2):f}",
    r"(?i)\binf(?:inity)?\b": "inf",
    r"[^\S\n]|\u200b": " ",
}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: lambda base, power: _power(base, power),
}


def value_of(text: str, variables: Container[str] = ()) -> Any:
    """The numbers, names and collections in a text, or the text itself if it is no expression.

    A bare word is a name, unless it is one of the `variables`, whose values were computed.

    >>> value_of("{A: 2 + 2/3, 'B': −1}"), value_of("F G")
    ({'A': Fraction(8, 3), 'B': -1}, 'F G')
    """
    if len(text) > limits.ANSWER_LENGTH:
        raise FormError(f"An answer can have at most {limits.ANSWER_LENGTH:,} characters.")
    source = f"({_as_python(text)}\n)"
    try:
        return _Calculator(source, variables).value(parsed(source, "eval").body)
    except (SyntaxError, RecursionError):
        return _entries(text, variables) or text.strip()


def parsed(source: str, mode: str) -> Any:
    """Python's reading of a text, without its warnings. All that fails is a `SyntaxError`."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source, mode=mode)
        except (ValueError, MemoryError, RecursionError) as error:
            raise SyntaxError(error) from None


def _as_python(text: str) -> str:
    """What people write or paste for Python's signs. Names in quotes stay as they are."""
    pieces = re.split(f"({QUOTED})", _straight_quotes(text.strip()))
    for i in range(0, len(pieces), 2):
        pieces[i] = pieces[i].translate(_SIGNS)
        for spelling, meaning in _SPELLINGS.items():
            pieces[i] = re.sub(spelling, meaning, pieces[i])  # type: ignore[call-overload]
    return "".join(pieces)


def _straight_quotes(text: str) -> str:
    curly = r"[“„‘]([^“”‘’\n]*)[”“’]"
    return re.sub(f"({QUOTED})|{curly}", lambda found: found[1] or repr(found[2]), text)


def _vulgar(sign: str) -> Fraction:
    return Fraction(unicodedata.numeric(sign)).limit_denominator(10)


def _entries(text: str, variables: Container[str]) -> dict[Any, Any]:
    """A dict that is not Python, read from one name to the next: `A = 5 and B = ?`."""
    text = _straight_quotes(text.strip())
    if bracketed := re.fullmatch(r"(?:dict)?[{(\[](.*)[})\]]", text, re.DOTALL):
        text = bracketed[1]
    names = list(re.finditer(rf"(?:({QUOTED})|\b([^\W\d]\w*+))\s*[:=]", text))
    ends = [name.start() for name in names[1:]] + [len(text)]
    pairs = []
    for name, end in zip(names, ends, strict=False):
        words = re.sub(r"(?i)\band\s*$", "", text[name.end() : end]).strip(" ,;\n")
        pairs.append(
            (name[2] or name[1][1:-1], _or_unreadable(partial(value_of, words, variables)))
        )
    return one_entry_each(pairs)


def one_entry_each(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """A dict in which a name that has two different values has none that counts."""
    entries: dict[Any, Any] = {}
    for name, value in pairs:
        is_contradicted = name in entries and entries[name] != value
        entries[name] = Unreadable("It is given twice.") if is_contradicted else value
    return entries


def _or_unreadable(read: Callable[[], Any]) -> Any:
    try:
        return read()
    except FormError as error:
        return Unreadable(str(error))


def _power(base: Fraction, power: Fraction) -> Fraction:
    if power.denominator != 1:
        raise ValueError("A power must be a whole number.")
    digits = math.log10(max(abs(base.numerator), base.denominator))
    if abs(power) * Fraction(digits) > limits.DIGITS:
        raise ValueError(f"It has over {limits.DIGITS} digits.")
    return base**power.numerator


def _as_set(items: Iterable[Any]) -> Any:
    """A set that remembers the order in which it was written."""
    return dict.fromkeys(tuple(item) if isinstance(item, list) else item for item in items).keys()


class _Calculator:
    def __init__(self, source: str, variables: Container[str]) -> None:
        self.lines, self.variables = source.encode(errors="replace").splitlines(), variables

    def value(self, node: ast.expr) -> Any:
        try:
            return self._value(node)
        except FormError:
            raise
        except ZeroDivisionError:
            raise FormError(f"{_quote(node)} divides by zero.") from None
        except (TypeError, OverflowError):
            raise FormError(f"{_quote(node)} cannot be read.") from None
        except ValueError as error:
            raise FormError(f"{_quote(node)} cannot be worked out. {error}") from None

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(float()):
                written = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset]
                read_number(written.decode().replace("_", ""))  # This refuses 1e999999999.
                return Decimal(written.decode())
            case ast.Constant(value):
                return exact(value) if type(value) is int else value
            case ast.Name("inf") | ast.Attribute(ast.Name(), "inf"):
                return INF
            case ast.Name(name) if name not in self.variables:
                return name
            case ast.Tuple(items):
                return tuple(map(self.value, items))
            case ast.List(items):
                return list(map(self.value, items))
            case ast.Set(items):
                return _as_set(map(self.value, items))
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return one_entry_each((self.value(k), self._entry(v)) for k, v in pairs if k)
            case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
                number = self._number(operand)
                return -number if isinstance(sign, ast.USub) else number
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                operands = Fraction(self._number(left)), Fraction(self._number(right))
                return exact(_OPERATORS[type(sign)](*operands))
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("fractions"), name)):
                return self._call(name, node)
        raise _computed(node)

    def _entry(self, node: ast.expr) -> Any:
        return _or_unreadable(lambda: self.value(node))

    def _number(self, node: ast.expr) -> Any:
        value = self.value(node)
        if not isinstance(value, int | float | Fraction | Decimal):
            raise FormError(f"{_quote(node)} stands in a sum, but is not a number.")
        return value

    def _call(self, name: str, call: ast.Call) -> Any:
        """The calls that only spell out a value."""
        makers: Mapping[str, Callable[..., Any]] = {
            "dict": dict,
            "list": list,
            "tuple": tuple,
            "set": lambda items=(): _as_set(items),
            "frozenset": lambda items=(): _as_set(items),
            "float": lambda number: read_number(str(number).strip()),
            "Fraction": lambda top, bottom=1: exact(Fraction(read_number(str(top))) / bottom),
        }
        if name not in makers:
            raise _computed(call)
        named = {word.arg: self._entry(word.value) for word in call.keywords if word.arg}
        return makers[name](*map(self.value, call.args), **named)


def _quote(node: ast.expr) -> str:
    return f"`{brief(ast.unparse(node))}`"


def _computed(node: ast.expr) -> FormError:
    return FormError(
        f"Work this out by hand and write the result itself; {_quote(node)} is not a plain value."
    )
