"""Making out what a reader's calls mean: where the value is, whose it is, and which is the window.

Readers write in many styles. The one that is taken is the one in which most calls are right.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from gtbook.display.pictures.sentences import say
from gtbook.scores import alike
from gtbook.state import CHANCE
from gtbook.tutor.diagnosing.cases import Trial
from gtbook.tutor.diagnosing.search_cases import VAST, SearchCase
from gtbook.tutor.running.tracing import Call
from gtbook.tutor.watching.retelling import is_number
from gtbook.tutor.watching.visits import UNSEEN, Visit

_ENDS = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("lo", "hi"), ("low", "high")]


@dataclass(eq=False)
class TracedRun:
    """A trial with its visits, and the style in which those have been interpreted."""

    trial: Trial
    root: Visit
    style: "Style | None" = None

    def __post_init__(self) -> None:
        self.case, self.moments = self.trial.case, self.trial.moments
        self.value: Any = None if self.trial.trouble else self.trial.answer.value
        self.move: Any = None if self.trial.trouble else self.trial.answer.move


def _is_mine(case: SearchCase, visit: Visit) -> bool:
    return visit.node.player in (case.side, CHANCE)


# At which nodes a function's numbers are the searcher's own. Elsewhere they are negated.
_VIEWS: list[Callable[[SearchCase, Visit], bool]] = [
    lambda case, visit: True,
    _is_mine,  # negamax
    lambda case, visit: not visit.parent or _is_mine(case, visit.parent),  # for the chooser
    lambda case, visit: (visit.ply % 2 == 0) == (case.tree.player == case.side),
    lambda case, visit: visit.ply % 2 == 0,
    lambda case, visit: case.tree.player == case.side,  # all for whoever moves at the root
]


@dataclass(frozen=True)
class Style:
    index: int  # of the value in what an inner call returns
    view: Callable[[SearchCase, Visit], bool]
    ends: dict[CodeType, tuple[str, ...]]  # the parameters that hold each function's window

    def interpret(self, run: TracedRun) -> None:
        case, run.style = run.case, self
        for visit in run.root.walk():
            visit.sign = 1 if self.view(case, visit) else -1
            visit.value = self._value(run, visit)
            given = [(call, self.ends[call.code]) for call in visit.calls if call.code in self.ends]
            if given and (pair := _pair(*given[0])):
                call, names = given[0]
                visit.window = pair if visit.sign > 0 else (-pair[1], -pair[0])
                visit.window_text = " and ".join(f"`{n}` = {_said(call.given[n])}" for n in names)

    def _value(self, run: TracedRun, visit: Visit) -> Any:
        case, call = run.case, visit.call
        gives_tuples = case.gives_tuples
        if call is None:  # The parent's call read it, and is taken to have read it rightly.
            if visit.children or not (visit.has_read or visit.evaluated):
                return UNSEEN
            if visit.evaluated:
                return case.estimate(visit.node)
            return visit.node.payoffs() if gives_tuples else visit.node.payoffs()[case.side]
        if call.ended is None:
            return UNSEEN
        is_answer = not visit.parent and call.began == 0
        part = self.part_of(call.returned, case, 0 if is_answer else self.index)
        if gives_tuples:
            # Anything but scores says that the node has none to hand up.
            return tuple(part) if is_row(part) else None
        if is_row(part) and len(part) == case.tree.players:
            part = part[case.side]
        if not is_number(part):
            return None if part is None else UNSEEN
        return part if is_answer else visit.sign * part

    @staticmethod
    def part_of(returned: Any, case: SearchCase, index: int) -> Any:
        is_bare = is_row(returned) and len(returned) == case.tree.players
        if is_bare and (len(returned) != 2 or case.gives_tuples):
            return returned
        has_parts = isinstance(returned, tuple | list) and len(returned) > 1
        return returned[index] if has_parts else returned


def is_row(thing: Any) -> bool:
    is_list = isinstance(thing, tuple | list) or getattr(thing, "ndim", 0) == 1
    return is_list and len(thing) > 1 and all(map(is_number, thing))


def _said(given: Any) -> str:
    return say(given if is_number(given) else tuple(given))


def _pair(call: Call, names: Sequence[str]) -> tuple[Any, Any] | None:
    given = [call.given.get(name) for name in names]
    pair: Any = given[0] if len(given) == 1 else given
    return (pair[0], pair[1]) if is_row(pair) and len(pair) == 2 else None


def _ends_in(call: Call, case: SearchCase) -> Iterator[tuple[str, ...]]:
    """The ways in which a function's first call may hold a window, the likeliest first."""
    yield from (names for names in _ENDS if _pair(call, names) not in (None, case.arguments[1:]))
    groups = [*itertools.combinations(call.given, 2), *((name,) for name in call.given)]
    for names in groups:
        if (pair := _pair(call, names)) and min(map(abs, pair)) >= VAST:
            yield names


def style_of(runs: Sequence[TracedRun]) -> Style:
    """The style of the function that made these runs."""
    firsts: dict[CodeType, tuple[str, ...]] = {}
    for run in runs:
        for call in (call for visit in run.root.walk() for call in visit.calls):
            if call.code not in firsts:
                firsts[call.code] = next(_ends_in(call, run.case), ())
    ends = {code: names for code, names in firsts.items() if names}
    views = _VIEWS[:1] if runs[0].case.gives_tuples else _VIEWS
    styles = [Style(index, view, {}) for index in (0, 1) for view in views]
    best = max(styles, key=lambda style: _fit(style, runs))
    return Style(best.index, best.view, ends)


def _fit(style: Style, runs: Sequence[TracedRun]) -> float:
    """The share of leaves that are right in this style, plus that of nodes with a child's value."""
    leaves, choices = [False], [False]
    for run in runs:
        style.interpret(run)
        case = run.case
        for visit in list(run.root.walk())[1:]:
            values = [child.value for child in visit.tried]
            if case.gives_tuples:
                leaves.append(isinstance(visit.value, tuple))
            elif visit.has_read or visit.evaluated:
                leaves.append(alike(visit.value, case.worth(visit.node, visit.ply)))
            elif values and all(map(is_number, values)) and visit.node.player is not CHANCE:
                choices.append(any(alike(visit.value, value) for value in values))
    return sum(leaves) / len(leaves) + sum(choices) / len(choices)
