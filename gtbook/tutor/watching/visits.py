"""From the moments of a run to its visits: the search that the reader's function really made."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gtbook.display.pictures.marks import way_to
from gtbook.trees.tree import Place
from gtbook.trees.walking import is_at_or_below
from gtbook.tutor.running.tracing import Call, Moment, searching_calls


@dataclass(eq=False)
class Visit:
    """One search of one node. It has no `calls` if its parent's call did the work.

    `began` and `ended` count moments.
    """

    place: Place
    began: int
    ended: int
    calls: list[Call] = field(default_factory=list)  # about this node, the outermost first
    children: list["Visit"] = field(default_factory=list)
    read: Moment | None = None  # the last at which its payoffs or its estimate were read

    @property
    def call(self) -> Call | None:
        """The outermost. Below the root, a lambda that only hands the node on does not count."""
        named = [call for call in self.calls if call.code.co_name != "<lambda>" or not self.place]
        return next(iter(named or self.calls), None)


def visits_of(moments: Sequence[Moment]) -> Visit:
    """The visit to the root. A function visits a node even by merely asking for its moves."""
    searchers = {call.code for call in searching_calls(moments)}
    root = Visit((), 0, len(moments) - 1)
    path, waiting = [root], [root]  # down to the last node touched; those with a call in progress
    for now, (kind, place, detail, _) in enumerate(moments):
        here = waiting[-1]
        if kind == "return" and here.place and detail is here.calls[0]:
            waiting.pop().ended = now
        is_a_search = kind == "call" and (detail.code in searchers or not searchers or now == 0)
        is_a_touch = is_a_search or kind in ("look", "read", "estimate")
        if not is_a_touch or place is None or not is_at_or_below(place, here.place):
            continue
        for node in way_to(place)[len(here.place) :]:
            ply = len(node)
            if ply == len(path) or path[ply].place != node or (is_a_search and path[ply].calls):
                path[ply:] = [Visit(node, now, now)]
                path[ply - 1].children.append(path[ply])
            if not path[ply].calls:
                path[ply].ended = now
        del path[len(place) + 1 :]
        if is_a_search:
            path[-1].calls.append(detail)
            waiting += [] if path[-1] is here else [path[-1]]
        elif kind != "look":
            path[-1].read = moments[now]
    return root
