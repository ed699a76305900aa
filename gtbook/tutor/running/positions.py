"""States that offer only the protocol, and note what a function asks of them."""

import itertools
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Self

from gtbook.state import Move, Mover, Number, Payoffs, Proxy
from gtbook.trees.tree import Place, Tree, child_index
from gtbook.tutor.running.guard import ENDLESS_LOOP, Guard, Stopped, Trouble
from gtbook.tutor.running.tracing import Kind, Tracer
from gtbook.tutor.running.variables import Placed
from gtbook.words import brief

_LOOKS = 50_000  # A right answer needs a few hundred.
LIBRARY = Trouble(
    "library",
    "hands the game to the library. Write it yourself, from `state.player`, "
    "`state.moves()`, `state.play(move)` and `state.payoffs()`.",
)
_serials = itertools.count()


def guess(node: Tree) -> Any:
    """What `evaluate` gives: a node's estimate, and at a finished game never its true value.

    >>> guess(gt.tree("[1, 2] ~ 5")), guess(gt.tree("3")), guess(gt.tree("(0, 4, 6)"))
    (5, 0, (1, 0, 0))
    """
    if node.children:
        scores = node.estimate or (0,) * node.players
    else:
        scores = tuple([0 if payoff else 1 for payoff in node.payoffs()])
    return scores[0] if len(scores) == 2 else scores


class Log:
    """What one call has `read`, and how many `plays` it has made.

    Equal subtrees are one position, unless `transpose` is false. No position is equal to one from
    another call, so a table that outlives a call does no harm.

    >>> log = Log()
    >>> state = Position(gt.tree([[1, 2], [1, 2]]), (), log)
    >>> state.play(0) == state.play(1), state.play(1).play(0).payoffs(), log.read
    (True, (1, -1), {(1, 0)})
    """

    def __init__(self, transpose: bool = True, tracer: Tracer | None = None) -> None:
        self.read: set[Place] = set()
        self.plays = 0
        self.tracer = tracer
        self.verdict: Trouble | None = None  # kept, in case the function swallows the exception
        self._serial, self._transpose, self._looks = next(_serials), transpose, 0
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[int, int] = {}

    def sequel(self) -> "Log":
        """The log of another call on the same tree, whose positions are equal to this one's."""
        log = Log(self._transpose)
        log._serial, log._numbers = self._serial, self._numbers
        return log

    def note(self, kind: Kind, place: Place, detail: Any = None) -> None:
        self._looks += 1
        if self.verdict or self._looks > _LOOKS:
            self.stop(self.verdict or ENDLESS_LOOP)
        if kind == "play":
            self.plays += 1
        elif kind in ("read", "estimate"):
            self.read.add(place)
        if self.tracer:
            self.tracer.note(kind, place, detail)

    def stop(self, verdict: Trouble) -> None:
        self.verdict = verdict
        raise Stopped(verdict)

    def _number(self, node: Tree, place: Place) -> int:
        if not self._transpose:
            return self._numbers.setdefault(place, len(self._numbers))
        if id(node) not in self._known:
            below = tuple([self._number(child, ()) for child in node.children])
            score = node.estimate if node.children else node.payoffs()
            shape = node.player, score, node.probabilities(), node.moves(), below
            self._known[id(node)] = self._numbers.setdefault(shape, len(self._numbers))
        return self._known[id(node)]


class Position(Proxy, Placed):
    """A node of a tree, as the reader's function sees it.

    >>> Position(gt.tree("[a=1, b=2]"), (), Log()).moves()
    ('a', 'b')
    """

    __slots__ = ("__weakref__", "_log", "_node", "_place")

    def __init__(self, node: Tree, place: Place, log: Log) -> None:
        self._node, self._place, self._log = node, place, log

    @property
    def player(self) -> Mover:
        return self._node.player

    def moves(self) -> tuple[Move, ...]:
        self._log.note("look", self._place)
        return self._node.moves()

    def play(self, move: Move) -> Self:
        child = self._node.play(move)
        place = (*self._place, child_index(self._node, move))
        self._log.note("play", place)
        return type(self)(child, place, self._log)

    def payoffs(self) -> Payoffs:
        payoffs = self._node.payoffs()
        self._log.note("read", self._place, payoffs)
        return payoffs

    def probabilities(self) -> tuple[Number, ...]:
        return self._node.probabilities()

    def _reached_the_library(self) -> None:
        self._log.stop(LIBRARY)

    def _identity(self) -> tuple[Any, ...]:
        return self._log._serial, self._log._number(self._node, self._place)

    def key(self) -> Hashable:
        self._log.note("key", self._place)
        return self._identity()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return "<position {}.{}>".format(*self._identity())

    def __deepcopy__(self, _: Any) -> Self:
        return self

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            f"A state has player, moves(), play(move) and payoffs(), but no {name}."
        )


def is_quiet(node: Tree) -> bool:
    """In the trees for quiescence, a node that has no estimate is in the middle of an exchange."""
    return not node.children or node.estimate is not None


class QuietOrNot(Position):
    __slots__ = ()

    def is_quiet(self) -> bool:
        return is_quiet(self._node)


def points_won(node: Tree) -> Payoffs:
    return node.secured() if node.estimate or not node.children else (0,) * node.players


class WithPointsWon(Position):
    __slots__ = ()

    def secured(self) -> Payoffs:
        """At the end of the game these are the payoffs, so to ask is to read the leaf."""
        return points_won(self._node) if self._node.children else self.payoffs()


class LeavesApart(Position):
    """No two leaves are one position, so a table that holds only leaves saves no read."""

    __slots__ = ()

    def _identity(self) -> tuple[Any, ...]:
        serial, number = super()._identity()
        return (serial, number) if self._node.children else (serial, number, self._place)


def call_on_positions(
    guard: Guard,
    function: Callable[..., Any],
    arguments: Sequence[Any],
    log: Log,
    grace: float = 0,
    position: type[Position] = Position,
) -> Any:
    """What a reader's function returns, or a `Trouble`, when a `Position` stands for its tree.

    The tree comes first among the arguments. A function among the others, such as `evaluate`, is
    handed the node itself, which then counts as read.
    """
    tree, *others = arguments
    others = [_on_nodes(other) if callable(other) else other for other in others]
    call = partial(log.tracer.follow, guard) if log.tracer else guard.call
    answer = call(function, position(tree, (), log), *others, grace=grace)
    return log.verdict or answer


def _on_nodes(function: Callable[[Tree], Any]) -> Callable[[Position], Any]:
    def on_position(state: Position) -> Any:
        if not isinstance(state, Position):
            raise TypeError(f"The function that you were given needs a state, not {brief(state)}.")
        estimate = function(state._node)
        state._log.note("estimate", state._place, estimate)
        return estimate

    return on_position
