"""A stand-in for a position of any game, which tells a tracer what is asked of it."""

from collections.abc import Callable, Sequence
from typing import Any

from gtbook.state import Move, Payoffs, State, illegal
from gtbook.trees.tree import Place
from gtbook.tutor.running.tracing import Tracer
from gtbook.tutor.running.variables import Placed


class Watched(Placed):
    """`states` collects the real position at each place that is reached.

    >>> game = gt.Nim(3)
    >>> Watched(game, (), Tracer(), {}) == game
    True
    """

    def __init__(self, state: Any, place: Place, tracer: Tracer, states: dict[Place, State]):
        self._state, self._place, self._tracer, self._states = state, place, tracer, states
        states[place] = state

    def moves(self) -> Sequence[Move]:
        self._tracer.note("look", self._place)
        moves: Sequence[Move] = self._state.moves()
        return moves

    def play(self, move: Move) -> "Watched":
        if move not in (moves := self._state.moves()):
            raise illegal(move, moves)
        place = (*self._place, moves.index(move))
        return Watched(self._state.play(move), place, self._tracer, self._states)

    def payoffs(self) -> Payoffs:
        payoffs: Payoffs = self._state.payoffs()
        self._tracer.note("read", self._place, tuple(payoffs))
        return payoffs

    def __getattr__(self, name: str) -> Any:
        return getattr(self._state, name)

    def __getitem__(self, key: Any) -> Any:
        return self._state[key]

    def __eq__(self, other: object) -> bool:
        return bool(self._state == _real(other))

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        return repr(self._state)

    def __str__(self) -> str:
        return str(self._state)

    def __copy__(self, _: Any = None) -> "Watched":
        return self

    __deepcopy__ = __copy__


def _real(thing: Any) -> Any:
    return thing._state if type(thing) is Watched else thing


def on_real_states(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function such as `evaluate` is handed the real position, which then counts as read."""

    def evaluate(*args: Any, **options: Any) -> Any:
        score = function(*map(_real, args), **options)
        if watched := next((arg for arg in args if type(arg) is Watched), None):
            watched._tracer.note("estimate", watched._place, score)
        return score

    return evaluate
