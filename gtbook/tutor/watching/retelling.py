"""The run of a reader's function, retold as the steps of a stepper."""

import numbers
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from gtbook import limits
from gtbook.display.pictures.sentences import Narrator, Parent, say
from gtbook.display.pictures.story import Story
from gtbook.scores import alike, is_zero_sum
from gtbook.search.events import Enter, Event, Leave, Read
from gtbook.search.record import Record
from gtbook.search.result import Result
from gtbook.state import Move, State
from gtbook.trees.tree import Place, Tree, walk
from gtbook.tutor.running.guard import Trouble, steady
from gtbook.tutor.running.tracing import Moment
from gtbook.tutor.watching.listing import Listing
from gtbook.tutor.watching.visits import Visit, visits_of
from gtbook.words import brief, capitalised, counted, joined

MOST_VISITS = limits.STEPS // 2 - 2  # Each takes up to two steps.


def is_number(thing: Any) -> bool:
    return isinstance(thing, numbers.Real) and not isinstance(thing, bool)


def as_value(returned: Any, players: int) -> Any:
    """The number or the tuple of scores in what a call returned; None if none can be seen.

    >>> as_value((4, "B"), 2), as_value(((6, 2, 2), 0), 3), as_value((6, 2, 2), 3)
    (4, (6, 2, 2), (6, 2, 2))
    """
    if not isinstance(returned, tuple | list) or not returned:
        return returned if is_number(returned) else None
    if all(map(is_number, returned)) and len(returned) == players != 2:
        return tuple(returned)
    if isinstance(first := returned[0], tuple | list):
        return tuple(first) if first and all(map(is_number, first)) else None
    return as_value(first, players)


def _events(visit: Visit, answer: Any, players: int) -> Iterator[tuple[Event, int, Any]]:
    """Each event of a visit, with its moment and what the call was given or returned there."""
    call = visit.call
    given = {name: x for name, x in call.given.items() if is_number(x)} if call else {}
    yield Enter("enter", visit.place, None, None), visit.began, given
    for child in visit.children:
        is_last = child is visit.children[-1] and not (call and call.ended)
        yield from _events(child, answer if is_last else None, players)
    returned = (call and call.returned) if visit.place else answer
    value = None if isinstance(returned, Trouble) else as_value(returned, players)
    score = visit.read and as_value([visit.read.detail], 0)
    if visit.read and score is not None and not visit.children:
        source: Any = "end" if visit.read.kind == "read" else "estimate"
        score = score[0] if source == "end" and is_zero_sum(score) else score
        yield Read("read", visit.place, score, source), visit.ended, value
    elif not isinstance(answer, Trouble) or (call and call.ended):
        # After an error, the nodes that the function was inside stay open.
        yield Leave("leave", visit.place, value, None), visit.ended, None


def retold(
    state_at: Callable[[Place], State],
    moments: Sequence[Moment],
    answer: Any,
    moves: Sequence[Move] = (),
    mover_at: Callable[[Place], str] | None = None,
) -> tuple[Story, Listing]:
    """The steps on the tree, and the lines of source that go with them."""
    players = next((len(moment.detail) for moment in moments if moment.kind == "read"), 0)
    rows = list(islice(_events(visits_of(moments), answer, players), 2 * MOST_VISITS))
    record = Record(state_at(()))
    record.events += [event for event, _, _ in rows]
    record.states.update({event.place: state_at(event.place) for event in record.events})
    line = tuple([move for move in moves if is_pair(answer) and alike(answer[1], move)][:1])
    result = Result(method="", value=None, line=line, leaves=0, nodes=0, record=record)
    ending = " ".join(error_in(answer).split()) or _ending(record, answer)
    witness = _Witness(record, {id(event): more for event, _, more in rows}, mover_at)
    story, moment_of = Story(result, ending, witness), {id(event): at for event, at, _ in rows}
    starts = [moment_of[id(step.event)] for step in story.steps[1:-1]]
    return story, Listing(moments, [-1, *starts, len(moments)])


def error_in(answer: Any) -> str:
    return f"Your function {answer.words}".replace("`", "") if isinstance(answer, Trouble) else ""


def is_pair(answer: Any) -> bool:
    return isinstance(answer, tuple | list) and len(answer) == 2 and not error_in(answer)


class _Witness(Narrator):
    """Says what the function did, and does not claim that its values are right."""

    def __init__(
        self, record: Record, details: dict[int, Any], mover_at: Callable[[Place], str] | None
    ) -> None:
        super().__init__(record)
        self._details, self._mover_at = details, mover_at
        self._tried: dict[Place, set[int]] = {}

    def mover(self, place: Place) -> str:
        return self._mover_at(place) if self._mover_at else super().mover(place)

    def enter(self, event: Enter) -> str:
        self._note(event.place)
        self._tried[event.place] = set()
        given = [f"{name} = {say(value)}" for name, value in self._details[id(event)].items()]
        if not self.record.states[event.place].moves():
            return f"Go down to {self.node(event.place)}, where the game is over."
        call = f"The call has {', '.join(given)}." if given else ""
        return joined(super().enter(event), call)

    def handed_up(self, event: Read | Leave, parent: Parent, is_exact: bool) -> str:
        self._note(event.place)
        if isinstance(event, Read):
            returned = self._details[id(event)]
            differs = returned is not None and not alike(returned, event.value)
            fact = f"{self.settled(event)}."
            return f"{fact} The call returns {say(returned)}." if differs else fact
        name = self.node(event.place)
        left = len(self.record.states[event.place].moves()) - len(self._tried[event.place])
        untried = f", with {counted(left, 'move')} not tried" if left else ""
        if event.value is None:
            return f"Go back up from {name}{untried}."
        return capitalised(f"{name} returns {say(event.value)}{untried}.")

    def _note(self, place: Place) -> None:
        if place:
            self._tried[place[:-1]].add(place[-1])


def _ending(record: Record, answer: Any) -> str:
    ending = f"Done: it returns {steady(repr(answer))}."
    if not isinstance(record.root, Tree):
        return ending
    read = record.scored()
    unread = [
        node.name
        for place, node in walk(record.root)
        if not node.children and not any(place[:i] in read for i in range(len(place) + 1))
    ]
    names = f": {brief(', '.join(unread), 80)}" if all(unread) else ""
    count = counted(len(unread), "leaf", "leaves")
    return f"{ending} It never read {count}{names}." if unread else ending
