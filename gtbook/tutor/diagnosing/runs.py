"""A traced run of a search: its calls, what each returned, and where in the tree each has been."""

from typing import Any

from gtbook.display.pictures.marks import way_to
from gtbook.trees.tree import Place, Tree, node_at
from gtbook.tutor.diagnosing.cases import Trial
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.running.tracing import Call, places_in, searching_calls
from gtbook.tutor.watching.retelling import as_value, is_pair


class TracedRun:
    """`repaired` is the trial of the function's repaired copy on the same case, if there is one."""

    def __init__(self, trial: Trial, repaired: Trial | None = None) -> None:
        self.trial, self.moments = trial, trial.moments
        self.case: SearchCase = trial.case
        self.repaired = TracedRun(repaired) if repaired and repaired.moments else None
        self.calls: list[Call] = [moment.detail for moment in self.moments if moment.kind == "call"]
        self._searchers = self._functions_that_search()
        if self.repaired:
            self._searchers = self.repaired._searchers = self._searchers | self.repaired._searchers
        self.searches = list(filter(self._is_a_search, self.calls))
        self._is_move_first = any(map(self._has_its_move_first, self.searches))

    def _functions_that_search(self) -> set[str]:
        """Not one like `after(state, move)`, whose calls at one node start with different moves."""
        starts: dict[tuple[str, Place | None], set[Place]] = {}
        for call in searching_calls(self.moments):
            first = list(places_in(self.moments, call, "play"))[:1]
            starts.setdefault((call.code.co_name, call.place), set()).update(first)
        helpers = {name for (name, _), moves in starts.items() if len(moves) > 1}
        return {name for name, _ in starts} - helpers

    def _is_a_search(self, call: Call) -> bool:
        return call.place is not None and call.code.co_name in self._searchers

    def _has_its_move_first(self, call: Call) -> bool:
        first = call.returned[0] if is_pair(call.returned) else 0
        return isinstance(first, str) or (first is None and not self.node(call.place).children)

    def node(self, place: Place | None) -> Tree:
        return node_at(self.case.tree, place or ())

    def inner(self, call: Call) -> list[Call]:
        """The searches that a call made, be it directly or through a helper."""
        return [c for x in call.inner for c in ([x] if self._is_a_search(x) else self.inner(x))]

    def value(self, call: Call) -> Any:
        """The number or the tuple of scores in what a call returned; None if none can be seen."""
        if call is self.calls[0]:
            return None if self.trial.trouble else self.trial.answer.value
        is_turned = self._is_move_first and is_pair(call.returned)
        return as_value(call.returned[::-1] if is_turned else call.returned, self.case.tree.players)

    def scored(self, call: Call) -> dict[Place, int]:
        return places_in(self.moments, call, "read", "estimate")

    def entered(self, call: Call) -> dict[Place, int]:
        """The nodes that it searched, scored or looked up in a table, and those on the way."""
        found: dict[Place, int] = {(): call.began}
        touched = places_in(self.moments, call, "call", "read", "estimate", "key")
        for place, moment in touched.items():
            found = dict.fromkeys(way_to(place), moment) | found
        return dict(sorted(found.items(), key=lambda item: item[1]))
