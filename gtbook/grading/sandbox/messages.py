"""What passes between the grader and a student's process.

The grader's messages are pickled. A student's are JSON, because to unpickle them would run their
code. Plain data is copied. Any other object stays where it is, and the other side gets a `Remote`.
"""

import builtins
import collections
import functools
import io
import json
import numbers
import operator
import pickle
import types
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from gtbook.formats import notation
from gtbook.trees.tree import Tree
from gtbook.words import brief

TESTS = "tests"  # the module in which an instructor's tests run
_BETWEEN_REMOTES = ["eq", "lt", "le", "gt", "ge", "add", "sub", "mul"]
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in [*_BETWEEN_REMOTES, "getitem", "setitem"]},
    **{f.__name__: f for f in (iter, next, len, bool, str, repr, hash, getattr, setattr)},
    "instancecheck": lambda kind, thing: isinstance(thing, kind),
}


class StudentError(Exception):
    """An error in the other process. `words` complete "Your code ..."."""

    words: str


class Remote:
    """An object in the other process. It equals no plain value, whatever its `__eq__` says."""

    __slots__ = ("_number", "_side")
    _number: int
    _side: "Side"

    def __init__(self, side: "Side", number: int) -> None:
        object.__setattr__(self, "_side", side)
        object.__setattr__(self, "_number", number)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result, changes = self._side.ask("call", self, arguments, options)
        for i, contents in changes.items():
            arguments[i].clear()
            (arguments[i].extend if type(arguments[i]) is list else arguments[i].update)(contents)
        return result

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__name__", "__doc__"):
            raise AttributeError(name)
        return self._side.ask("operate", "getattr", self, name)

    def __deepcopy__(self, _: Any) -> "Remote":
        return self


def _forward(name: str) -> Callable[..., Any]:
    def method(self: Remote, *others: Any) -> Any:
        if name in _BETWEEN_REMOTES and not isinstance(others[0], Remote):
            # A position of one of the library's games shows its whole board.
            is_ours = name == "eq" and type(others[0]).__module__.startswith("gtbook.")
            return repr(self) == repr(others[0]) if is_ours else NotImplemented
        return self._side.ask("operate", name, self, *others)

    return method


for _name in _OPERATIONS.keys() - {"getattr"}:
    setattr(Remote, f"__{_name}__", _forward(_name))


def _array(items: list[Any]) -> Any:
    import numpy

    return numpy.array(items)


_COLLECTIONS = [list, tuple, set, frozenset, collections.deque]
_MAKERS: dict[str, Callable[[Any], Any]] = {
    **{kind.__name__: kind for kind in _COLLECTIONS},
    "dict": dict,
    "Counter": lambda pairs: collections.Counter(dict(pairs)),
    "namedtuple": lambda pairs: collections.namedtuple("Row", dict(pairs))(**dict(pairs)),
    "Fraction": lambda parts: Fraction(*map(int, parts)),
    "Decimal": lambda parts: Decimal(*parts),
    "complex": lambda parts: complex(*parts),
    "bytes": bytes,
    "array": _array,
    "Tree": lambda parts: notation.tree(*parts),
}


class Side:
    """One end of the conversation. While it waits for an answer, it answers the other end."""

    def __init__(self) -> None:
        self._lent: list[Any] = []

    def exchange(self, message: tuple[Any, ...]) -> Any:
        """Send one message, and give the next that comes."""
        raise NotImplementedError

    def describe(self, error: BaseException) -> str:
        return str(error)

    def ask(self, *request: Any) -> Any:
        """Have the other side's method `do_NAME` called, and give its result or raise its error."""
        message: tuple[Any, ...] = ("request", *request)
        while (reply := self.exchange(message))[0] == "request":
            message = self.answer(*reply[1:])
        if reply[0] == "error":
            error = _error_class(reply[1])(reply[2])
            error.words = brief(reply[3], 1_000)
            raise error
        return reply[1]

    def answer(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        try:
            return "result", getattr(self, f"do_{name}")(*arguments)
        except (Exception, SystemExit) as error:
            kind = next(k for k in type(error).__mro__ if k.__module__ == "builtins")
            return "error", kind.__name__, brief(str(error), 500), self.describe(error)

    def do_operate(self, name: str, *arguments: Any) -> Any:
        return _OPERATIONS[name](*arguments)

    def do_call(self, function: Any, arguments: Any, options: Any) -> Any:
        """The result, and the new contents of any list, dict or set that the call has changed."""
        before = {i: repr(x) for i, x in enumerate(arguments) if type(x) in (list, dict, set)}
        result = function(*arguments, **options)
        return result, {i: arguments[i] for i in before if repr(arguments[i]) != before[i]}

    def has_lent(self, thing: Any) -> bool:
        return any(thing is lent for lent in reversed(self._lent))

    def _reference(self, thing: Any) -> list[Any]:
        if isinstance(thing, Remote):
            return ["yours", thing._number]
        self._lent.append(thing)
        return ["mine", len(self._lent) - 1]

    def _referent(self, whose: str, number: int) -> Any:
        return self._lent[number] if whose == "yours" else Remote(self, int(number))

    def pickled(self, message: Any) -> bytes:
        if message[0] == "request" and message[1] not in ("call", "operate"):
            return pickle.dumps(message)  # It is the grader's own, and lends nothing.
        _Pickler(file := io.BytesIO(), self._reference).dump(message)
        return file.getvalue()

    def unpickled(self, data: bytes) -> Any:
        return _Unpickler(data, self._referent).load()

    def as_json(self, message: Any) -> bytes:
        return json.dumps(self._encoded(message)).encode()

    def _encoded(self, thing: Any) -> Any:
        if thing is None or isinstance(thing, str | int | float):
            return thing
        if type(thing).__module__ == "numpy" and hasattr(thing, "tolist"):
            plain = thing.tolist()
            return (
                self._encoded(plain) if thing.ndim == 0 else ["array", *map(self._encoded, plain)]
            )
        kind, parts = _taken_apart(thing)
        return [kind, *map(self._encoded, parts)] if kind else self._reference(thing)

    def decoded(self, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        if data[0] in ("mine", "yours"):
            return self._referent(*data)
        return _MAKERS[data[0]]([self.decoded(part) for part in data[1:]])


def well_formed(message: Any) -> Any:
    match message:
        case ("result", _) | ("error", str(), str(), str()) | ("request", str(), *_):
            return message
    raise ValueError("This is no message.")


def _taken_apart(thing: Any) -> tuple[str, Any]:
    """The name of a plain value's type, and its parts. Anything else has no such name."""
    match thing:
        case Remote():
            return "", ()
        case tuple() if hasattr(thing, "_asdict"):
            return "namedtuple", thing._asdict().items()
        case Mapping():
            return "Counter" if isinstance(thing, collections.Counter) else "dict", thing.items()
        case collections.abc.KeysView():
            return "set", thing
        case numbers.Rational():
            return "Fraction", (thing.numerator, thing.denominator)
        case Decimal() | complex() | Tree():
            return type(thing).__name__, [str(thing)]
    return next((k.__name__ for k in [*_COLLECTIONS, bytes] if isinstance(thing, k)), ""), thing


def _stays_with_the_tests(thing: Any) -> bool:
    """What the tests define is not copied, so that they can count the calls that it gets."""
    if isinstance(thing, Remote | types.GeneratorType | types.MethodType):
        return True
    if isinstance(thing, types.BuiltinMethodType):
        return isinstance(thing.__self__, list | dict | set)
    owner = thing if isinstance(thing, type | types.FunctionType) else type(thing)
    return owner.__module__ == TESTS


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, reference: Callable[[Any], Any]) -> None:
        super().__init__(file)
        self._reference = reference

    def persistent_id(self, thing: Any) -> Any:
        return self._reference(thing) if _stays_with_the_tests(thing) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, referent: Callable[..., Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._referent = referent

    def persistent_load(self, reference: Any) -> Any:
        return self._referent(*reference)


@functools.cache
def _error_class(name: str) -> type[StudentError]:
    """It is also the built-in exception that was raised, so that a test can expect that one."""
    found = getattr(builtins, name, None)
    is_plain = isinstance(found, type) and issubclass(found, Exception)
    has_own_arguments = name.startswith("Unicode") or "Group" in name
    bases = [found] if is_plain and found is not Exception and not has_own_arguments else []
    return type(name, (StudentError, *bases), {})  # type: ignore[arg-type]
