"""The check of any other function: it must agree with a right one, case by case."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from gtbook.display.pictures.draw import draw
from gtbook.trees.edits import lettered, shrink
from gtbook.trees.tree import Tree, node_at
from gtbook.tutor.report import Replay, Report
from gtbook.tutor.running.alike import alike
from gtbook.tutor.running.guard import Guard, Trouble, guarded, misfit, steady
from gtbook.tutor.running.positions import Log, call_on_positions
from gtbook.tutor.running.tracing import Tracer
from gtbook.tutor.running.variables import Variables

Arguments: TypeAlias = tuple[Any, ...]  # of one call; a tree, if there is one, comes first

_SHRINKABLE = 400  # nodes
_PATIENCE = 20  # how many times slower than the right function a reader's may be


class _Fault(NamedTuple):
    mistake: str | None
    words: str  # They complete "Your function ...".


class Caller(Protocol):
    """A way to call the function that is judged, in this process or in a confined one."""

    @property
    def is_spent(self) -> bool:
        """Whether a call has had to be stopped, so that no more should be tried."""

    def call(self, arguments: Sequence[Any], grace: float) -> Any:
        """What the function returns, or a `Trouble`. `grace` is extra time, in seconds."""

    def replay(self, tree: Tree, others: Arguments) -> Replay | None: ...


@dataclass(frozen=True)
class _Here:
    guard: Guard
    function: Callable[..., Any]
    whole_trees: bool

    @property
    def is_spent(self) -> bool:
        return self.guard.spent

    def call(self, arguments: Sequence[Any], grace: float) -> Any:
        if _tree_in(arguments) and not self.whole_trees:
            return call_on_positions(self.guard, self.function, arguments, Log(), grace)
        return self.guard.call(self.function, *arguments, grace=grace)

    def replay(self, tree: Tree, others: Arguments) -> Replay | None:
        """One more run, for the stepper, which opens at its end."""
        if self.whole_trees:
            return None
        named = lettered(tree)
        tracer = Tracer(Variables(lambda place: node_at(named, place).name))
        log = Log(tracer=tracer)
        answer = call_on_positions(self.guard, self.function, _fresh((tree, *others)), log)
        trouble = answer if isinstance(answer, Trouble) else None
        moments = tracer.moments[:]
        return Replay(named, moments, len(moments) - 1, trouble) if moments else None


@dataclass(frozen=True)
class _Comparison:
    caller: Caller
    right: Callable[..., Any]
    same: Callable[[Any, Any], bool]

    def fault(self, arguments: Arguments) -> _Fault | None:
        started = time.perf_counter()
        wanted = self.right(*_fresh(arguments))
        given = self.caller.call(_fresh(arguments), _PATIENCE * (time.perf_counter() - started))
        if isinstance(given, Trouble):
            return _Fault(*given)
        if self.same(given, wanted):
            return None
        if given is None:
            words = f"returned `None`, but the right answer is `{_text(wanted)}`."
            return _Fault("returns-none", words)
        if isinstance(given, set) and isinstance(wanted, list) and alike(wanted, given):
            return _Fault(None, "returned a set. The order counts here, so return a list.")
        return _Fault(
            None, f"returned `{_text(given)}`, but the right answer is `{_text(wanted)}`."
        )

    def smallest(self, tree: Tree, others: Arguments, fault: _Fault) -> tuple[Tree, _Fault]:
        """The same mistake, on as small a tree as taking parts away can give."""

        def still_fails(smaller: Tree) -> bool:
            nonlocal fault
            if self.caller.is_spent:
                return False
            try:
                found = self.fault((smaller, *others))
            except (ValueError, LookupError):
                return False  # The other arguments do not fit the smaller tree.
            if self.caller.is_spent or not found or found.mistake != fault.mistake:
                return False
            fault = found
            return True

        return shrink(tree, still_fails), fault


def _tree_in(arguments: Sequence[Any]) -> Tree | None:
    return arguments[0] if arguments and isinstance(arguments[0], Tree) else None


def _fresh(arguments: Arguments) -> list[Any]:
    """Copies of whatever a function could change, numpy's arrays among them."""
    return [copy.deepcopy(arg) if hasattr(arg, "copy") else arg for arg in arguments]


def _text(thing: Any) -> str:
    return steady(getattr(thing, "__name__", None) or repr(thing), 200)


def check_function(
    function: Any,
    signature: str,
    cases: Sequence[Arguments],
    right: Callable[..., Any],
    *,
    whole_trees: bool = False,
    same: Callable[[Any, Any], bool] = alike,
) -> Report:
    """Whether `function` agrees with `right` on each case.

    It sees a tree only through the protocol, as an algorithm does, unless it is meant to work on
    `whole_trees` with the library.

    >>> cases = [(gt.tree([[1, 2], [3, 4]]),)]
    >>> check_function(lambda tree: 1, "height(tree)", cases, lambda tree: tree.height)
    Not yet. Called as `height(tree)` on the tree below, your function returned `1`, but the right
    answer is `2`.
    The tree: P1[P2[4]]
    """
    if cases and (trouble := misfit(function, signature, len(cases[0]))):
        return Report(False, f"Your answer {trouble.words}", trouble.mistake)
    with guarded() as guard:
        return compare(_Here(guard, function, whole_trees), signature, cases, right, same)


def compare(
    caller: Caller,
    signature: str,
    cases: Sequence[Arguments],
    right: Callable[..., Any],
    same: Callable[[Any, Any], bool],
) -> Report:
    comparison = _Comparison(caller, right, same)
    for arguments in cases:
        if fault := comparison.fault(arguments):
            break
    else:
        return Report(True, f"It gives the right answer in all {len(cases)} cases.")
    tree, replay = _tree_in(arguments), None
    if tree and tree.size <= _SHRINKABLE:
        tree, fault = comparison.smallest(tree, arguments[1:], fault)
        replay = caller.replay(tree, arguments[1:])
    name, shown = signature.partition("(")[0], list(map(_text, arguments))
    if not tree:
        message = f"Called as `{name}({', '.join(shown)})`, your function {fault.words}"
        return Report(False, message, fault.mistake)
    call = f"`{name}({', '.join(['tree', *shown[1:]])})` on the tree below"
    message = f"Called as {call}, your function {fault.words}"
    return Report(False, message, fault.mistake, tree, draw(tree), replay=replay)
