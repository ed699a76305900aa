"""Following a reader's unmodified function: its calls, its lines, and what it asks of the game."""

import dis
import gc
import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, TypeAlias

from gtbook import limits
from gtbook.trees.tree import Place
from gtbook.tutor.running.guard import Guard, is_the_readers
from gtbook.tutor.running.variables import Placed, Snapshot, Variables

# The first three are the function's own doing, and the others are what it asks of a position.
Kind: TypeAlias = Literal["call", "line", "return", "look", "key", "play", "read", "estimate"]

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>")  # Only Python 3.11 makes them calls.


@dataclass(eq=False)
class Call:
    """One call of one of the reader's functions. `began` and `ended` count moments."""

    code: CodeType
    place: Place | None  # of the deepest position among its arguments
    given: dict[str, Any]  # the other arguments
    began: int
    ended: int | None = None  # It stays None if the call ends in an exception.
    returned: Any = None
    line: int = 0  # the last that it ran
    inner: list["Call"] = field(default_factory=list)


class Moment(NamedTuple):
    kind: Kind
    place: Place | None
    detail: Any = None  # the Call, the payoffs, the estimate, or the position that a move made
    stack: Snapshot | None = None


class Tracer:
    """Collects the `moments` of one run. With `variables`, it follows the lines as well.

    >>> from gtbook.tutor.running.guard import guarded
    >>> double = eval("lambda x: 2 * x", {})  # It must lie outside the library.
    >>> tracer = Tracer()
    >>> with guarded() as guard:
    ...     answer = tracer.follow(guard, double, 4)
    >>> answer, tracer.moments[0].detail.given
    (8, {'x': 4})
    """

    def __init__(
        self,
        variables: Variables | None = None,
        listener: Callable[[Moment], None] = lambda _: None,
        game: type | None = None,
    ) -> None:
        self.moments: list[Moment] = []
        self._variables, self._listener, self._game = variables, listener, game
        self._open: list[tuple[FrameType, Call]] = []
        self._stacks: list[Snapshot | None] = [None]  # what lies under each open call
        self._stops = 0
        self._is_describing = False

    def follow(
        self, guard: Guard, function: Callable[..., Any], *args: Any, grace: float = 0
    ) -> Any:
        """Make the call through the guard, and trace it.

        Garbage collection is off meanwhile. Otherwise the finalizers that it runs would be
        recorded as calls of the reader's function.
        """
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return guard.call(self._traced, function, *args, grace=grace)
        finally:
            if was_collecting:
                gc.enable()

    def _traced(self, function: Callable[..., Any], *args: Any) -> Any:
        self._base = sys._getframe()
        sys.settrace(self._enter)
        try:
            return function(*args)
        finally:
            sys.settrace(None)

    def note(self, kind: Kind, place: Place | None, detail: Any = None) -> None:
        """Record that a position was asked for something."""
        if not self._is_describing:  # A repr of the reader's may ask too.
            self._add(Moment(kind, place, detail))

    def _add(self, moment: Moment) -> None:
        self.moments.append(moment)
        self._listener(moment)

    def _enter(self, frame: FrameType, _: str, __: Any) -> Any:
        if not self._is_part_of_the_search(frame):
            return None
        code = frame.f_code
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {name: frame.f_locals.get(name) for name in names}
        if self._game and names and type(arguments[names[0]]) is self._game:
            return None
        places = _places_among(arguments.values()) or _places_held_by(arguments.values())
        given = {
            name: arg[:] if type(arg) is list else arg
            for name, arg in arguments.items()
            if not isinstance(arg, Placed)
        }
        call = Call(code, max(places, key=len, default=None), given, len(self.moments))
        if self._open:
            self._open[-1][1].inner.append(call)
            self._stacks.append(self._snapshot())
        self._open.append((frame, call))
        frame.f_trace_lines = self._has_room()
        self._stop("call", call)
        return self._within

    def _is_part_of_the_search(self, frame: FrameType) -> bool:
        """The reader's game and evaluation are called through a proxy, and so do not count."""
        code = frame.f_code
        if not is_the_readers(frame) or code.co_name in _COMPREHENSIONS:
            return False
        if code.co_flags & inspect.CO_GENERATOR or not code.co_flags & inspect.CO_OPTIMIZED:
            return False
        caller, top = frame.f_back, self._open[-1][0] if self._open else self._base
        while caller and caller is not top:
            is_ours = caller.f_globals.get("__name__", "").startswith("gtbook.")
            if is_ours or caller.f_code.co_name == "<module>":
                return False
            caller = caller.f_back
        return True

    def _within(self, frame: FrameType, event: str, returned: Any) -> Any:
        call = self._open[-1][1]
        if event == "line":
            frame.f_trace_lines = self._has_room()
            # A comprehension comes back to its line for each item, from Python 3.12 on.
            if frame.f_lineno != call.line or self.moments[-1].kind == "return":
                call.line = frame.f_lineno
                self._stop("line", call)
        elif event == "return":
            call.line = frame.f_lineno
            if dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
                call.ended = len(self.moments)
                call.returned = _copied(returned)
                self._stop("return", call)
            self._open.pop()
            if self._open:
                self._stacks.pop()
        return self._within

    def _has_room(self) -> bool:
        return self._variables is not None and self._stops < limits.LINES

    def _stop(self, kind: Kind, call: Call) -> None:
        stack = self._snapshot()
        self._stops += 1
        self._add(Moment(kind, call.place, call, stack))

    def _snapshot(self) -> Snapshot | None:
        if not self._variables or not self._has_room():
            return None
        frame, call = self._open[-1]
        returns = () if call.ended is None else (call.returned,)
        self._is_describing = True
        try:
            return self._variables.of(frame, call.place, self._stacks[-1], *returns)
        finally:
            self._is_describing = False


class Listener(Tracer):
    """It records only what is asked of the positions, and so does not slow the function down."""

    def _traced(self, function: Callable[..., Any], *args: Any) -> Any:
        return function(*args)


def places_in(moments: Sequence[Moment], call: Call, *kinds: Kind) -> dict[Place, int]:
    """Where a call or those below it had moments of these kinds, with the first of each."""
    found: dict[Place, int] = {}
    for now, moment in enumerate(moments[call.began : call.ended], call.began):
        if moment.kind in kinds and moment.place is not None:
            found.setdefault(moment.place, now)
    return found


def searching_calls(moments: Sequence[Moment]) -> list[Call]:
    """Those that get to a score or to an error, unlike a call of a helper such as `sign(state)`."""
    calls = [moment.detail for moment in moments if moment.kind == "call"]
    return [c for c in calls if c.ended is None or places_in(moments, c, "read", "estimate")]


def _places_among(things: Iterable[Any]) -> list[Place]:
    return [thing._place for thing in things if isinstance(thing, Placed)]


def _places_held_by(arguments: Iterable[Any]) -> list[Place]:
    """A reader may wrap each position in a node object of their own."""
    fields = [inspect.getattr_static(arg, "__dict__", None) and vars(arg) for arg in arguments]
    places = [place for held in fields if held for place in _places_among(held.values())]
    return places if len(places) == 1 else []


def _copied(thing: Any) -> Any:
    """The caller may go on to change a list that it was handed."""
    if type(thing) in (tuple, list) and len(thing) <= limits.PLAYERS:
        return type(thing)(item[:] if type(item) is list else item for item in thing)
    return thing
