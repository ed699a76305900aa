"""From the moments of a run to its visits: the search that the reader's function really made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from gtbook.state import State
from gtbook.trees.tree import Place
from gtbook.trees.walking import is_at_or_below
from gtbook.tutor.running.tracing import Call, Moment

UNSEEN: Any = type("Unseen", (), {})()  # the value of a visit whose answer cannot be made out


@dataclass(eq=False)
class Visit:
    """One search of one node. It has no `calls` if its parent's call did the work.

    `began` and `ended` count moments. A check fills in the last five fields.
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
    evaluated: list[Place] = field(default_factory=list)
    is_left: bool = False  # whether the function has since looked at its parent
    twin: Place | None = None  # where the same position was met before
    value: Any = UNSEEN  # a tuple of scores, a number from the searcher's side, or None
    sign: int = 1  # what the function multiplies that number by
    window: tuple[Any, Any] | None = None  # as given, from the searcher's side
    window_text: str = ""

    @property
    def call(self) -> Call | None:
        named = (call for call in self.calls if call.code.co_name != "<lambda>")
        return next(named, self.calls[0] if self.calls else None)

    @property
    def ply(self) -> int:
        return len(self.place)

    @property
    def tried(self) -> list["Visit"]:
        """The last visit to each child, in the order in which they were first tried."""
        return list({child.place: child for child in self.children}.values())

    @property
    def untried(self) -> list[Place]:
        tried = {child.place for child in self.children}
        places = [(*self.place, i) for i in range(len(self.node.moves()))]
        return [place for place in places if place not in tried]

    @property
    def is_reused(self) -> bool:
        """Whether it answered for a position that it had met before, without looking again."""
        return self.twin is not None and not (self.children or self.has_read or self.evaluated)

    def path(self) -> list["Visit"]:
        return [*(self.parent.path() if self.parent else ()), self]

    def walk(self) -> Iterator["Visit"]:
        yield self
        for child in self.children:
            yield from child.walk()


def searchers_in(moments: Iterable[Moment]) -> set[CodeType]:
    """The functions that search, unlike a helper such as `sign(state)`: they get to a score."""
    return {m.detail.code for m in moments if m.kind == "call" and m.detail.has_scored}


def visits_of(
    state_at: Callable[[Place], State],
    moments: Sequence[Moment],
    searchers: set[CodeType],
    within: Call | None = None,
    looks: bool = False,
) -> Visit:
    """The visit to the root: in the whole run, or `within` one call.

    With `looks`, a function visits a node by merely asking for its moves.
    """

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
        if looks and visit.children:
            visit.children[-1].is_left = True
        return visit

    first = within.began if within else 0
    last = within.ended if within and within.ended else len(moments) - 1
    here = root = Visit(state_at(()), (), None, first, last)  # the innermost that has its own call
    for now, moment in enumerate(moments[first : last + 1], first):
        kind, place, detail, _ = moment
        if place is None or kind in ("line", "play") or (kind == "look" and not looks):
            continue
        if kind == "return":
            if here.parent and detail is here.calls[0]:
                here.ended = now
                here = next(v for v in reversed(here.parent.path()) if v.calls or not v.parent)
        elif not is_at_or_below(place, here.place):
            here.evaluated += [place] if kind == "estimate" else []
        elif kind == "call":
            if detail.code in searchers or now == first:
                here = visit_at(place, here, now, is_a_call=True)
                here.calls.append(detail)
        elif kind != "key" or not looks:
            visit = visit_at(place, here, now, is_a_call=False)
            visit.read = moment if kind in ("read", "estimate") else visit.read
            visit.has_read |= kind == "read"
            visit.evaluated += [place] if kind == "estimate" else []
    return root
