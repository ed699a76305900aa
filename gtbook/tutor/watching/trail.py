"""From the moments of a reader's function to a record, like that of the library's searches."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gtbook import limits
from gtbook.scores import is_zero_sum
from gtbook.search.events import Enter, Event, Leave, Read, Source
from gtbook.search.record import Record
from gtbook.state import State
from gtbook.trees.tree import Place
from gtbook.tutor.running.guard import Stopped, Trouble
from gtbook.tutor.running.tracing import Call, Moment

_MOST_NODES = limits.STEPS // 2 - 2  # Each takes up to two steps.
_TOO_LONG = Trouble(
    "too-long",
    f"was stopped, because a stepper holds {_MOST_NODES:,} visits and {limits.PLIES} plies. "
    "Watch it on a smaller game, or give it a depth limit.",
)


def as_value(returned: Any, players: int) -> Any:
    """The number or the tuple of scores in what a call returned; None if none can be seen.

    >>> as_value((4, "B"), 2), as_value(((6, 2, 2), 0), 3), as_value((6, 2, 2), 3)
    (4, (6, 2, 2), (6, 2, 2))
    """
    if isinstance(returned, numbers.Real):
        return None if isinstance(returned, bool) else returned
    if not isinstance(returned, tuple | list) or not returned:
        return None
    scores = all(isinstance(score, numbers.Real) for score in returned)
    if scores and len(returned) == players != 2:
        return tuple(returned)
    first = returned[0]
    if isinstance(first, tuple | list):
        return tuple(first) if first and all(isinstance(x, numbers.Real) for x in first) else None
    return as_value(first, players)


@dataclass
class _Open:
    """A node that the function is inside. `moment` is when it last had to do with it."""

    place: Place
    moment: int
    read: tuple[Any, Source] | None = None
    value: Any = None
    has_children: bool = False


class Trail:
    """The `record` of where a function looks. A node is left when the function looks elsewhere.

    Under the `id` of an event, `moment` has the number of its moment, `given` the numbers that
    the call was given, and `returned` what came back for a node that was read.

    >>> tree = gt.tree([1, 2])
    >>> trail = Trail(lambda place: tree[place])
    >>> trail.take(Moment("read", (1,), (2, -2)))
    >>> trail.finish(2)
    >>> [(event.kind, event.place) for event in trail.record.events]
    [('enter', ()), ('enter', (1,)), ('read', (1,)), ('leave', ())]
    """

    def __init__(self, state_at: Callable[[Place], State]) -> None:
        self.record = Record(state_at(()))
        self.moment: dict[int, int] = {}
        self.given: dict[int, dict[str, Any]] = {}
        self.returned: dict[int, Any] = {}
        self._state_at = state_at
        self._open: list[_Open] = []
        self._calls: dict[Place, Call] = {}  # only the outermost call about each node
        self._now = -1
        self._visits = self._players = 0

    def take(self, moment: Moment) -> None:
        kind, place, detail, _ = moment
        self._now += 1
        if place is None:
            return
        if kind == "call":
            self._calls.setdefault(place, detail)
        elif kind == "return" and self._calls.get(place) is detail:
            self._returned(place, self._calls[place])
            del self._calls[place]
        elif kind == "look":
            self._go_to(place)
        elif kind == "read":
            self._players = len(detail)
            self._go_to(place).read = detail[0] if is_zero_sum(detail) else detail, "end"
        elif kind == "estimate":
            value = as_value([detail] if isinstance(detail, tuple | list) else detail, 0)
            if value is not None:
                self._go_to(place).read = value, "estimate"

    def _returned(self, place: Place, call: Call) -> None:
        """A helper such as `sign(state)` does not overwrite what the search returned."""
        if (value := as_value(call.returned, self._players)) is not None:
            node = self._go_to(place)
            if call.has_scored or node.value is None:
                node.value = value

    def finish(self, answer: Any) -> None:
        """After a `Trouble`, the nodes that the function was inside stay open."""
        if not isinstance(answer, Trouble):
            self._go_to(()).value = as_value(answer, self._players)
            self._leave()
        elif self._open and self._open[-1].read:
            self._leave()

    def _go_to(self, place: Place) -> _Open:
        while self._open and self._open[-1].place != place[: len(self._open) - 1]:
            self._leave()
        while len(self._open) <= len(place):
            self._enter(place[: len(self._open)])
        self._open[-1].moment = self._now
        return self._open[-1]

    def _enter(self, place: Place) -> None:
        self._visits += 1
        if self._visits > _MOST_NODES or len(place) > limits.PLIES:
            raise Stopped(_TOO_LONG)
        if self._open:
            self._open[-1].has_children = True
        self.record.states[place] = self._state_at(place)
        call = self._calls.get(place)
        event = self._add(Enter("enter", place, None, None), call.began if call else self._now)
        given = call.given.items() if call else ()
        self.given[id(event)] = {name: value for name, value in given if _is_number(value)}
        self._open.append(_Open(place, self._now))

    def _leave(self) -> None:
        node = self._open.pop()
        if node.read and not node.has_children:
            event = self._add(Read("read", node.place, *node.read), node.moment)
            self.returned[id(event)] = node.value
        else:
            self._add(Leave("leave", node.place, node.value, None), node.moment)

    def _add(self, event: Event, moment: int) -> Event:
        self.record.events.append(event)
        self.moment[id(event)] = moment
        return event


def _is_number(thing: Any) -> bool:
    return isinstance(thing, numbers.Real) and not isinstance(thing, bool)
