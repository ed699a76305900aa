"""What a reader's function gets in place of a position: a proxy that logs what is asked of it."""

import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Self, TypeAlias

from gtbook.state import Move, Mover, Payoffs, Proxy, illegal
from gtbook.trees.tree import Place, Tree, child_index
from gtbook.tutor.running.guard import ENDLESS_LOOP, Stopped, Trouble
from gtbook.tutor.running.tracing import Kind, Tracer
from gtbook.tutor.running.variables import Placed
from gtbook.words import brief

Arguments: TypeAlias = tuple[Any, ...]  # of one call; a tree, if there is one, comes first

LIBRARY = Trouble(
    "library",
    "hands the game to the library. Write it yourself, from `state.player`, "
    "`state.moves()`, `state.play(move)` and `state.payoffs()`.",
)
_MOST_NOTES = 50_000  # A right answer needs a few hundred.
_serials = itertools.count()


class Log:
    """The leaves that one call has `read`, and the positions that it has `made` in its `plays`.

    Equal subtrees are one position, unless `transpose` is false. No position is equal to one from
    another call, so a table that outlives a call does no harm.

    >>> log = Log()
    >>> state = Position(gt.tree([[1, 2], [1, 2]]), (), log)
    >>> state.play(0) == state.play(1), state.play(1).play(0).payoffs(), log.read
    (True, (1, -1), {(1, 0)})
    """

    def __init__(self, transpose: bool = True, tracer: Tracer | None = None) -> None:
        self.read: set[Place] = set()
        self.made: set[Place] = set()
        self.plays = 0
        self.tracer = tracer
        self.verdict: Trouble | None = None  # It is kept in case the function catches the stop.
        self._serial, self._transpose, self._notes = next(_serials), transpose, 0
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[int, int] = {}

    def share_positions_with(self, earlier: "Log") -> None:
        """Make this call's positions equal to those of an earlier call on the same tree."""
        self._serial, self._numbers = earlier._serial, earlier._numbers

    def note(self, kind: Kind, place: Place, detail: Any = None) -> None:
        self._notes += 1
        if self.verdict or self._notes > _MOST_NOTES:
            self.stop(self.verdict or ENDLESS_LOOP)
        if kind == "play":
            self.plays += 1
            self.made.add(place)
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


class Logged(Placed):
    """A position of any game, with all its members. This is what `gt.watch` hands out.

    >>> Logged(gt.Nim(3), (), Log()) == gt.Nim(3)
    True
    """

    def __init__(self, state: Any, place: Place, log: Log) -> None:
        self._state, self._place, self._log = state, place, log

    def moves(self) -> Sequence[Move]:
        self._log.note("look", self._place)
        moves: Sequence[Move] = self._state.moves()
        return moves

    def play(self, move: Move) -> Self:
        if move not in (moves := self._state.moves()):
            raise illegal(move, moves)
        place, child = (*self._place, child_index(self._state, move)), self._state.play(move)
        self._log.note("play", place, child)
        return type(self)(child, place, self._log)

    def payoffs(self) -> Payoffs:
        payoffs: Payoffs = self._state.payoffs()
        self._log.note("read", self._place, tuple(payoffs))
        return payoffs

    def __getattr__(self, name: str) -> Any:
        return getattr(self._state, name)

    def __getitem__(self, key: Any) -> Any:
        return self.__getattr__("__getitem__")(key)

    def __eq__(self, other: object) -> bool:
        return bool(self._state == _real(other))

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        return repr(self._state)

    def __str__(self) -> str:
        return str(self._state)

    def __copy__(self, _: Any = None) -> Self:
        return self

    __deepcopy__ = __copy__


class Position(Logged, Proxy):
    """A node of a tree in a check. It offers only the protocol, and the library refuses it."""

    _state: Tree

    @property
    def player(self) -> Mover:
        return self._state.player

    def key(self) -> Hashable:
        self._log.note("key", self._place)
        return self._identity()

    def _identity(self) -> tuple[Any, ...]:
        return self._log._serial, self._log._number(self._state, self._place)

    def _reached_the_library(self) -> None:
        self._log.stop(LIBRARY)

    def __getattr__(self, name: str) -> Any:
        if name in ("probabilities", "observation"):
            return getattr(self._state, name)
        raise AttributeError(
            f"A state has player, moves(), play(move) and payoffs(), but no {name}."
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return "<position {}.{}>".format(*self._identity())

    __str__ = __repr__


def evaluate(node: Tree) -> Payoffs:
    """What a check hands to a function that takes an evaluation for every player."""
    if node.estimate is None:
        raise ValueError("This position has no estimate. Where the game is over, use payoffs().")
    return node.estimate


def _real(thing: Any) -> Any:
    return thing._state if isinstance(thing, Logged) else thing


def on_real_states(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function such as `evaluate` is handed the real position, which then counts as read."""

    def on_state(*args: Any, **options: Any) -> Any:
        state = next((arg for arg in args if isinstance(arg, Logged)), None)
        try:
            score = function(*map(_real, args), **options)
        except AttributeError:
            if state:
                raise
            words = f"The function that you were given needs a state, not {brief(args)[1:-2]}."
            raise TypeError(words) from None
        if state:
            state._log.note("estimate", state._place, score)
        return score

    return on_state
