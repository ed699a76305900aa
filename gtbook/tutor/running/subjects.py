"""The function that is being checked, and the ways in which the checker can call it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol, TypeAlias

from gtbook.tutor.running.guard import Guard, Trouble, guarded
from gtbook.tutor.running.positions import Arguments, Log, Logged, on_real_states
from gtbook.tutor.running.source import Definition, EditedCopy, definitions_of

StandIn: TypeAlias = type[Logged] | None  # what the function gets in place of a tree
# From a reader's answer and our arguments to the function and the arguments that it is written for.
Bind: TypeAlias = Callable[..., tuple[Any, ...]]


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
        self._copy: EditedCopy | None = None
        self.name = getattr(function, "__name__", "").strip("<>") or "function"

    @property
    def is_spent(self) -> bool:
        return self._guard.spent

    def call(self, arguments: Arguments, log: Log, proxy: StandIn, grace: float, steps: int) -> Any:
        function = self._copy.function(self._guard, steps) if self._copy else self._function
        if isinstance(function, Trouble):
            return function
        if proxy:
            others = [
                on_real_states(other) if callable(other) else other for other in arguments[1:]
            ]
            arguments = proxy(arguments[0], (), log), *others
        if self._bind:
            if isinstance(bound := self._guard.call(self._bind, function, *arguments), Trouble):
                return bound
            function, arguments = bound[0], bound[1:]
        call = partial(log.tracer.follow, self._guard) if log.tracer else self._guard.call
        answer = call(function, *arguments, grace=grace)
        return log.verdict or answer

    def definitions(self) -> list[Definition]:
        return definitions_of(self._function)

    def edited(self, definitions: Sequence[Definition]) -> "Local":
        other = Local(self._function, self._fresh_guard, self._bind)
        other._copy = EditedCopy(self._function, definitions)
        return other


@contextlib.contextmanager
def in_this_process(function: Any, bind: Bind | None = None) -> Iterator[Local]:
    with contextlib.ExitStack() as stack:
        guards: list[Guard] = []

        def guard() -> Guard:
            if not guards or guards[-1].spent:
                guards.append(stack.enter_context(guarded()))
            return guards[-1]

        yield Local(function, guard, bind)
