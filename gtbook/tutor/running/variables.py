"""The variables of a running function, as short texts."""

import dis
import functools
import inspect
import reprlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from types import CodeType, FrameType
from typing import Any, NamedTuple

from gtbook.trees.tree import Place
from gtbook.tutor.running.guard import steady

_WIDTH = 70


class Placed:
    """A proxy for a position, which knows where in the game it is."""

    __slots__ = ()
    _place: Place


class Snapshot(NamedTuple):
    """One call at one moment, with the calls that wait `below` it."""

    code: CodeType
    node: str  # the name of the position that it is about, if any
    line: int
    variables: tuple[tuple[str, str], ...]
    returns: str
    below: "Snapshot | None"


def text_of(thing: Any) -> str:
    """An argument or an answer, as a report shows it.

    >>> text_of([Fraction(0), Fraction(1, 3), len])
    '[0, 1/3, len]'
    """
    words = Variables(str)
    words.maxlist = words.maxtuple = words.maxset = words.maxdict = 30
    words.maxother = words.maxstring = 300
    return steady(words.repr(thing), 300)


class Variables(reprlib.Repr):
    """`name` gives the word by which the picture knows a position.

    >>> Variables(str).text({"best": Fraction(1, 2), "seen": list(range(50))})
    "{'best': 1/2, 'seen': [0, 1, 2, 3, 4, 5, ...]}"
    """

    def __init__(self, name: Callable[[Place], str]) -> None:
        super().__init__()
        self._name, self.maxlevel, self.maxother = name, 3, _WIDTH

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Placed):
            return self._name(x._place)
        if inspect.isroutine(x):
            return str(x.__name__)
        return str(x) if isinstance(x, Fraction) else super().repr1(x, level)

    def text(self, thing: Any) -> str:
        return steady(self.repr(thing), _WIDTH)

    def of(
        self, frame: FrameType, place: Place | None, below: Snapshot | None, *returned: Any
    ) -> Snapshot:
        variables = tuple((name, self.text(value)) for name, value in _data_in(frame))
        node = "" if place is None else self._name(place)
        returns = self.text(returned[0]) if returned else ""
        return Snapshot(frame.f_code, node, frame.f_lineno, variables, returns, below)


def _data_in(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """Its locals, the members of `self`, and the globals that it sets. Functions are left out."""
    code, local = frame.f_code, frame.f_locals
    names = dict.fromkeys(code.co_varnames + code.co_cellvars + code.co_freevars)
    found = {name: local[name] for name in names if name in local}
    if "self" in found and not isinstance(found["self"], Placed):
        members = getattr(found.pop("self"), "__dict__", {})
        found |= {f"self.{name}": value for name, value in members.items()}
    found |= {name: frame.f_globals[name] for name in _set_by(code) if name in frame.f_globals}
    return ((n, v) for n, v in found.items() if not callable(v) and not inspect.ismodule(v))


@functools.lru_cache(maxsize=64)
def _set_by(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname == "STORE_GLOBAL"]
