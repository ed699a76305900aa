"""The function that is being checked, and the ways in which the checker can call it."""

import contextlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from gtbook.tutor.running.guard import Guard, Trouble, guarded
from gtbook.tutor.running.positions import Arguments, Bind, Log, StandIn, call_with_log
from gtbook.tutor.running.source import Definition, EditedCopy, definitions_of


class Subject(Protocol):
    """A function in this process, or a student's in a confined one."""

    name: str

    @property
    def is_spent(self) -> bool:
        """Whether a call has run out of time, so that no more should be tried."""

    def call(self, arguments: Arguments, log: Log, proxy: StandIn, grace: float, steps: int) -> Any:
        """What the function returns, or a `Trouble`.

        `grace` is extra time, in seconds. An edited function is stopped after so many `steps`.
        """

    def definitions(self) -> list[Definition]: ...

    def edited(self, definitions: Sequence[Definition]) -> "Subject":
        """The function as these define it."""


class Local:
    """A function in this process. `guard` gives a guard that is not yet spent."""

    def __init__(self, function: Any, guard: Callable[[], Guard], bind: Bind | None = None) -> None:
        self._function, self._fresh_guard, self._guard = function, guard, guard()
        self._bind = bind
        self.name = getattr(function, "__name__", "").strip("<>") or "function"

    @property
    def is_spent(self) -> bool:
        return self._guard.spent

    def call(self, arguments: Arguments, log: Log, proxy: StandIn, grace: float, steps: int) -> Any:
        return call_with_log(self._guard, self._function, arguments, log, proxy, grace, self._bind)

    def definitions(self) -> list[Definition]:
        return definitions_of(self._function)

    def edited(self, definitions: Sequence[Definition]) -> "Local":
        return _Edited(self, definitions)


class _Edited(Local):
    def __init__(self, original: Local, definitions: Sequence[Definition]) -> None:
        super().__init__(original._function, original._fresh_guard, original._bind)
        self._defined: Any = None
        try:
            with warnings.catch_warnings(action="ignore"):
                self._copy: EditedCopy | None = EditedCopy(self._function, definitions)
        except (SyntaxError, ValueError):
            self._copy = None

    def call(self, arguments: Arguments, log: Log, proxy: StandIn, grace: float, steps: int) -> Any:
        if not self._copy:
            return Trouble("exception", "cannot be compiled.")
        self._copy.steps = steps
        self._defined = self._defined or self._guard.call(self._copy.define)
        if isinstance(self._defined, Trouble):
            return self._defined
        return call_with_log(self._guard, self._defined, arguments, log, proxy, grace, self._bind)


@contextlib.contextmanager
def in_this_process(function: Any, bind: Bind | None = None) -> Iterator[Local]:
    with contextlib.ExitStack() as stack:
        guards: list[Guard] = []

        def guard() -> Guard:
            if not guards or guards[-1].spent:
                guards.append(stack.enter_context(guarded()))
            return guards[-1]

        yield Local(function, guard, bind)
