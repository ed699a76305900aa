"""The record of a search. Pictures, steppers and answer keys all read it."""

from collections.abc import Sequence
from typing import Any, get_args

from gtbook import limits
from gtbook.scores import INF
from gtbook.search.events import (
    Again,
    Cut,
    Enter,
    Event,
    Improve,
    Leave,
    Read,
    Sample,
    Source,
    Value,
)
from gtbook.search.reasons import Bound, Handed, LostBet, Reason, Scores, Window
from gtbook.state import CHANCE, Move, Payoffs, State
from gtbook.trees.tree import Place, Tree, child_index


class Record:
    """The events of one search, in order, and the positions that it visited."""

    def __init__(self, root: State, side: int | None = None, depth: int | None = None) -> None:
        self.root = root
        self.side = side  # whose score a lone number is; None where values are tuples
        self.depth = depth
        self.scores: Scores | None = None  # with which a window passes through chance nodes
        self.events: list[Event] = []
        self.states: dict[Place, State] = {(): root}
        self.games: list[tuple[float, Place]] = []  # UCT's c in each, and its random steps
        self.place: Place = ()
        self._entered = 0
        self._handed_down: list[Handed] = []  # to each node that we are inside
        self._loose: set[Place] = set()  # nodes that were cut, or have a child known by a bound
        self._played_out: set[Place] = set()  # where UCT's random games began and ended

    def toward(self, move: Move) -> None:
        """Name the child that is entered next."""
        self.place = (*self.place, child_index(self.states[self.place], move))

    def enter(self, state: State, why: Handed = None) -> None:
        self.visit(self.place, state)
        self._handed_down.append(why)
        self.events.append(Enter("enter", self.place, None, why))

    def visit(self, place: Place, state: State) -> None:
        self._entered += 1
        if self._entered > limits.RECORD_NODES:
            raise ValueError(
                f"A record holds at most {limits.RECORD_NODES:,} nodes. "
                "Search less deeply, or leave out record=True."
            )
        self.states[place] = state

    def read(self, value: Value | Bound, source: Source) -> None:
        """Score the node without looking below it, and go back up."""
        self.events.append(Read("read", self.place, value, source))
        self._go_up(value)

    def improve(self, best: Value, window: Window | None = None) -> None:
        self.events.append(Improve("improve", self.place, best, window))

    def cut(self, best: Value, why: Reason) -> None:
        self._loose.add(self.place)
        self.events.append(Cut("cut", self.place, best, why))

    def again(self, child: int, why: LostBet) -> None:
        self.events.append(Again("again", self.place, child, why))

    def leave(self, value: Any, why: Sequence[int] | None = None) -> None:
        window = self._handed_down[-1]
        if isinstance(window, Window) and self.place in self._loose and abs(value) != INF:
            if value <= window.alpha:
                value = Bound("≤", value)
            elif value >= window.beta:
                value = Bound("≥", value)
        self.events.append(Leave("leave", self.place, value, why))
        self._go_up(value)

    def sample(
        self,
        place: Place,
        playout: Place,
        payoffs: Payoffs,
        seen: Sequence[tuple[int, Payoffs]],
        c: float = 1,
    ) -> None:
        """One game of UCT, which left the tree at `place` and went on by the steps of `playout`."""
        self.games.append((c, playout))
        self._played_out |= {place + playout[:1], place + playout}
        self.events.append(Sample("sample", place, payoffs, seen))

    def note(self, kind: str, value: Any, why: Any = None) -> None:
        """Add an event at the present node, by the name of its kind."""
        event = next(event for event in get_args(Event) if event.__name__.lower() == kind)
        self.events.append(event(kind, self.place, value, why))

    def _go_up(self, value: object) -> None:
        self._handed_down.pop()
        self.place = self.place[:-1]
        if isinstance(value, Bound):
            self._loose.add(self.place)

    def values(self) -> dict[Place, Any]:
        """What the search ended up knowing about each node."""
        found: dict[Place, Any] = {}
        for event in self.events:
            if isinstance(event, Read | Leave):
                found[event.place] = event.value
            elif isinstance(event, Sample):
                for depth, (_, mean) in enumerate(event.why):
                    found[event.place[:depth]] = mean
        return {place: value for place, value in found.items() if value is not None}

    def scored(self) -> set[Place]:
        """The nodes that were read as leaves."""
        return {event.place for event in self.events if isinstance(event, Read)}

    def skipped(self) -> list[Place]:
        """In a tree, the leaves never read. In any other game, the moves never tried."""
        skipped, scored = [], self.scored()
        plies = INF if self.depth is None else self.depth
        stack: list[tuple[Place, State | None, float]] = [((), self.root, plies)]
        while stack:
            place, state, plies = stack.pop()
            if state is None or not state.moves() or plies == 0 or place in scored:
                if place not in self.states and place not in self._played_out:
                    skipped.append(place)
                continue
            left = plies if state.player is CHANCE else plies - 1
            for i in reversed(range(len(state.moves()))):
                below = (*place, i)
                child = state.children[i] if isinstance(state, Tree) else self.states.get(below)
                stack.append((below, child, left))
        return skipped
