"""From the moments of a run to its visits: the search that the reader's function really made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from gtbook.state import State
from gtbook.trees.tree import Place
from gtbook.trees.walking import is_at_or_below
from gtbook.tutor.running.tracing import Call, Moment


@dataclass(eq=False)
class Visit:
    """One search of one node. It has no `calls` if its parent's call did the work.

    `began` and `ended` count moments.
    """

    node: Any
    place: Place
    parent: "Visit | None"
    began: int
    ended: int
    calls: list[Call] = field(default_factory=list)  # about this node, the outermost first
    children: list["Visit"] = field(default_factory=list)
    read: Moment | None = None  # the last at which its payoffs or its estimate were read
    has_read: bool = False  # its payoffs
    is_left: bool = False  # whether the function has since looked at its parent

    @property
    def call(self) -> Call | None:
        named = (call for call in self.calls if call.code.co_name != "<lambda>")
        return next(named, self.calls[0] if self.calls else None)

    @property
    def ply(self) -> int:
        return len(self.place)

    def path(self) -> list["Visit"]:
        return [*(self.parent.path() if self.parent else ()), self]


def searchers_in(moments: Iterable[Moment]) -> set[CodeType]:
    """The functions that search, unlike a helper such as `sign(state)`: they get to a score."""
    return {m.detail.code for m in moments if m.kind == "call" and m.detail.has_scored}


def visits_of(
    state_at: Callable[[Place], State], moments: Sequence[Moment], searchers: set[CodeType]
) -> Visit:
    """The visit to the root. A function visits a node even by merely asking for its moves."""

    def visit_at(place: Place, visit: Visit, now: int, is_a_call: bool) -> Visit:
        """The visit that is in progress at a node below this one, or else a new one."""
        for i in place[visit.ply :]:
            child = visit.children[-1] if visit.children else None
            if not child or child.place[-1] != i or child.is_left or (is_a_call and child.calls):
                child = Visit(state_at((*visit.place, i)), (*visit.place, i), visit, now, now)
                visit.children.append(child)
            if not child.calls:
                child.ended = now
            visit = child
        if visit.children:
            visit.children[-1].is_left = True
        return visit

    here = root = Visit(state_at(()), (), None, 0, len(moments) - 1)  # the innermost with a call
    for now, moment in enumerate(moments):
        kind, place, detail, _ = moment
        if place is None or kind in ("line", "play", "key"):
            continue
        if kind == "return":
            if here.parent and detail is here.calls[0]:
                here.ended = now
                here = next(v for v in reversed(here.parent.path()) if v.calls or not v.parent)
        elif not is_at_or_below(place, here.place):
            continue
        elif kind != "call":
            visit = visit_at(place, here, now, is_a_call=False)
            visit.read = moment if kind in ("read", "estimate") else visit.read
            visit.has_read |= kind == "read"
        elif detail.code in searchers or now == 0:
            here = visit_at(place, here, now, is_a_call=True)
            here.calls.append(detail)
    return root
