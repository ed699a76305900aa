"""Running a reader's algorithm on a case, and saying in which way the answer is wrong."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gtbook.state import Move
from gtbook.trees.tree import Place
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.running.alike import alike
from gtbook.tutor.running.guard import Guard, Trouble, steady
from gtbook.tutor.running.positions import Log, call_on_positions
from gtbook.tutor.running.tracing import Tracer


@dataclass(frozen=True, eq=False)
class Trial:
    """One call. `fault` is "trouble", "budget", "value", "move", "leaves" or None.

    >>> case = Case("minimax", gt.tree([1, 2]))
    >>> Trial(case, set(), 2, 0).fault, Trial(case, set(), 2, 1).fault
    ('move', None)
    """

    case: Case
    read: set[Place]
    value: Any = None
    move: Move = None
    trouble: Trouble | None = None
    plays: int = 0

    @cached_property
    def fault(self) -> str | None:
        if self.trouble:
            return "trouble"
        if self.case.algorithm.takes_budget and self.plays > self.case.number:
            return "budget"
        moves = [move for value, move in self.case.answers if alike(self.value, value)]
        if not moves:
            return "value"
        if not any(alike(self.move, move) for move in moves):
            return "move"
        most = self.case.most_leaves
        return "leaves" if most is not None and len(self.read) > most else None

    @property
    def wrong(self) -> bool:
        """Whether the answer is wrong, however many leaves it took."""
        return self.fault not in (None, "leaves")


@dataclass(frozen=True)
class Subject:
    """A reader's function, ready to be tried.

    >>> from gtbook.tutor.running.guard import guarded
    >>> with guarded() as guard:
    ...     trial = Subject(lambda state: 2, guard).run(Case("minimax", gt.tree([1, 2])))
    >>> trial.trouble.mistake
    'not-a-pair'
    """

    function: Callable[..., Any]
    guard: Guard

    def run(self, case: Case, transpose: bool = True, tracer: Tracer | None = None) -> Trial:
        return self.run_with(case, Log(transpose, tracer))

    def run_with(self, case: Case, log: Log) -> Trial:
        position = case.algorithm.position
        answer = call_on_positions(self.guard, self.function, case.arguments, log, 0, position)
        if trouble := _misshapen(answer, case):
            return Trial(case, log.read, trouble=trouble)
        value = (
            tuple(answer[0]) if case.algorithm.gives_tuples and answer[0] is not None else answer[0]
        )
        return Trial(case, log.read, value, answer[1], plays=log.plays)


def _is_value(thing: Any, case: Case) -> bool:
    if not case.algorithm.gives_tuples:
        return isinstance(thing, numbers.Real)
    is_row = isinstance(thing, tuple | list) or getattr(thing, "ndim", 0) == 1
    return is_row and all(isinstance(score, numbers.Real) for score in thing)


def _misshapen(answer: Any, case: Case) -> Trouble | None:
    if isinstance(answer, Trouble):
        return answer
    if answer is None:
        words = "returned `None`. It must return a pair, `(value, move)`."
        return Trouble("returns-none", words)
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    if is_pair and _is_value(answer[0], case):
        return None
    said = f"returned `{steady(repr(answer))}`"
    shape = (
        "a tuple with one score for each player" if case.algorithm.gives_tuples else "one number"
    )
    if not is_pair or _is_value(answer, case):
        words = f"It must return a pair, `(value, move)`, in which the value is {shape}."
        return Trouble("not-a-pair", f"{said}. {words} At a leaf the move is `None`.")
    if _is_value(answer[1], case) and (answer[0] is not None or not case.tree.children):
        return Trouble("not-a-pair", f"{said}. The value comes first: `(value, move)`.")
    if answer[0] is None:
        return None  # A search that found no best; that is a wrong value.
    return Trouble("value-shape", f"{said}. The value must be {shape}.")
