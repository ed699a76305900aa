"""Giving any depth-limited search the same budget of nodes, so that methods can be compared."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from gtbook import limits
from gtbook.errors import require_whole
from gtbook.matches.playing import Player, ask
from gtbook.search.result import Result
from gtbook.search.run import Evaluate
from gtbook.state import Move, State, Wrapper, require_state, unwrapped


class _Spent(BaseException):
    """The budget has run out. It is no Exception, so that a reader's search does not catch it."""


class _Metered(Wrapper):
    """A position that counts down the moves played from it and from all that follow."""

    __slots__ = ("left", "moves", "payoffs", "state")

    def __init__(self, state: Any, left: list[int]) -> None:
        self.state, self.left, self.moves, self.payoffs = state, left, state.moves, state.payoffs

    @property
    def player(self) -> Any:
        return self.state.player

    def play(self, move: Move) -> "_Metered":
        self.left[0] -= 1
        if self.left[0] < 0:
            raise _Spent
        return type(self)(self.state.play(move), self.left)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.state, name)
        return (lambda p: _Metered(member(p), self.left)) if name == "with_player" else member


class _Comparable(_Metered):
    """One that a player can print, and keep in a table."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return bool(unwrapped(self) == unwrapped(other))

    def __hash__(self) -> int:
        return hash(unwrapped(self))

    def __str__(self) -> str:
        return str(self.state)

    def __copy__(self) -> "_Comparable":
        return self

    def __deepcopy__(self, _: Any) -> "_Comparable":
        return self


def held_to(player: Player, nodes: int) -> Player:
    """The same player, who now loses the game on calling `play` over so many times for a move."""

    def held(state: State, seed: int) -> Move:
        try:
            return ask(player, _Comparable(state, [nodes]), seed).move
        except _Spent:
            raise ValueError(f"It called play over {nodes:,} times for one move.") from None

    return held


@dataclass(frozen=True)
class _Budgeted:
    search: Callable[..., Any]
    evaluate: Evaluate
    nodes: int
    options: dict[str, Any]

    def __call__(self, state: State) -> Any:
        require_state(state)
        # Depth 1 is not held to the budget, so that there is always a move.
        left, guessed, found = [sys.maxsize], True, None
        granted, root = left[0], _Metered(state, left)

        def evaluate(metered: _Metered) -> Any:
            nonlocal guessed
            guessed = guessed or metered is not root  # A search may ask just to count the players.
            return self.evaluate(metered.state)

        for depth in range(1, limits.PLIES):
            guessed = False
            try:
                found = self.search(root, depth, evaluate, **self.options)
            except _Spent:
                break
            if not guessed:
                break
            if depth == 1:
                spent = granted - left[0]
                granted = max(self.nodes, spent)
                left[0] = granted - spent
        spent = granted - max(left[0], 0)
        return replace(found, nodes=spent) if isinstance(found, Result) else found


def budgeted(
    search: Callable[..., Any], evaluate: Evaluate, *, nodes: int, **options: Any
) -> Callable[[State], Any]:
    """A player that runs `search(state, depth, evaluate, **options)` as deep as `nodes` allow.

    It tries depth 1, 2, 3 and on, and answers from the last that it could finish.

    >>> player = gt.budgeted(gt.paranoid, gt.Reversi.discs, nodes=200)
    >>> player(gt.Reversi()).depth
    3
    """
    return _Budgeted(search, evaluate, require_whole(nodes, "nodes", 1), options)
