"""From the moments of a run to its visits: the search that the reader's function really made."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from gtbook.trees.tree import Place, Tree, changed
from gtbook.trees.walking import is_at_or_below
from gtbook.tutor.running.tracing import Call, Moment

UNSEEN: Any = type("Unseen", (), {})()  # the value of a visit whose answer cannot be made out


@dataclass(eq=False)
class Visit:
    """One search of one node. It has no `calls` if its parent's call did the work.

    `began` and `ended` count moments. `styles.interpret` fills in the last four fields.
    """

    node: Tree
    place: Place
    parent: "Visit | None"
    began: int
    ended: int
    calls: list[Call] = field(default_factory=list)  # about this node, the outermost first
    children: list["Visit"] = field(default_factory=list)
    has_read: bool = False
    evaluated: list[Place] = field(default_factory=list)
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
        places = [(*self.place, i) for i in range(len(self.node.children))]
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
    tree: Tree, moments: Sequence[Moment], searchers: set[CodeType], within: Call | None = None
) -> Visit:
    """The visit to the root: in the whole run, or `within` one call."""
    first = within.began if within else 0
    last = within.ended if within and within.ended else len(moments) - 1
    root = Visit(tree, (), None, first, last)
    here = root  # the innermost visit that has a call of its own
    for now, (kind, place, detail, _) in enumerate(moments[first : last + 1], first):
        if place is None or kind in ("line", "look", "play"):
            continue
        if kind == "return":
            if here.parent and detail is here.calls[0]:
                here.ended = now
                here = next(v for v in reversed(here.parent.path()) if v.calls or not v.parent)
        elif not is_at_or_below(place, here.place):
            if kind == "estimate":
                here.evaluated.append(place)
        elif kind == "call":
            if detail.code in searchers or now == first:
                here = _visit_at(place, here, now, afresh=True)
                here.calls.append(detail)
        else:
            visit = _visit_at(place, here, now, afresh=False)
            visit.has_read |= kind == "read"
            if kind == "estimate":
                visit.evaluated.append(place)
    _find_twins(root)
    return root


def _visit_at(place: Place, above: Visit, now: int, afresh: bool) -> Visit:
    """The visit in progress to a node, or a new one. `afresh` does not take up a finished one."""
    visit = above
    for i in place[above.ply :]:
        child = visit.children[-1] if visit.children else None
        if child is None or child.place[-1] != i or (afresh and child.calls):
            child = Visit(visit.node.children[i], (*visit.place, i), visit, now, now)
            visit.children.append(child)
        if not child.calls:
            child.ended = now
        visit = child
    return visit


def _find_twins(root: Visit) -> None:
    met: dict[Tree, Place] = {}
    sizes = Counter(visit.node.size for visit in root.walk())
    for visit in root.walk():
        if sizes[visit.node.size] > 1:
            first = met.setdefault(changed(visit.node, name=""), visit.place)
            visit.twin = None if first == visit.place else first
