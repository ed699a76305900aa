"""Best-reply search. Chapter 13.

A case's tree is the one that the search should see: my moves, then both opponents' moves in one
layer. The first half of such a layer belongs to the player after me, and the rest to the other.
"""

import random
from collections.abc import Iterator
from typing import Any, Self

from gtbook.search.paranoid import paranoid
from gtbook.search.result import Result
from gtbook.state import Move, illegal, player_name
from gtbook.trees.tree import Place, Tree, walk
from gtbook.tutor.algorithms.depth_limited import OF_DEPTH
from gtbook.tutor.diagnosing import mistakes
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.search_cases import SearchCase, guess, to_depth
from gtbook.tutor.running.guard import Trouble
from gtbook.tutor.running.positions import Log, Position

_OUT_OF_TURN = ("a move out of turn",)  # so that a game that goes on never looks finished


def moves_of(player: int, node: Tree, ply: int) -> tuple[Move, ...]:
    """The moves that a player has at a node, which may be none.

    >>> layer = gt.tree("P2[(1,2,3), (3,2,1), (2,2,2)]")
    >>> [moves_of(player, layer, 1) for player in range(3)]
    [(), (0, 1), (2,)]
    """
    moves, half = node.moves(), (len(node.children) + 1) // 2
    if player == node.player:
        return moves[:half] if ply % 2 else moves
    return moves[half:] if ply % 2 and (player - 1) % 3 == node.player else ()


class _PooledPosition(Position):
    def __init__(self, node: Tree, place: Place, log: Log) -> None:
        super().__init__(node, place, log)
        self._turn: Any = node.player

    @property
    def player(self) -> int:
        return int(self._turn)

    def with_player(self, player: int) -> Self:
        if player not in range(3):
            raise ValueError(f"The players are 0, 1 and 2; not {player!r}.")
        other = type(self)(self._state, self._place, self._log)
        other._turn = player
        return other

    def moves(self) -> tuple[Move, ...]:
        return (self._own_moves() or _OUT_OF_TURN) if super().moves() else ()

    def _own_moves(self) -> tuple[Move, ...]:
        return moves_of(self._turn, self._state, len(self._place))

    def play(self, move: Move) -> Self:
        if self._state.children and not self._own_moves():
            rule = (
                "After a move by `me`, one of the two opponents moves."
                if len(self._place) % 2
                else "At the root, and after each single reply, `me` moves."
            )
            self._log.stop(Trouble("out-of-turn", f"lets {player_name(self._turn)} move. {rule}"))
        if move not in self._own_moves():
            raise illegal(move, self._own_moves())
        return super().play(move).with_player((self._turn + 1) % 3)

    def _identity(self) -> tuple[Any, ...]:
        return *super()._identity(), self._turn


class _BestReplyCase(SearchCase):
    position, is_plain = _PooledPosition, False
    legend = (
        "An opponent's node holds both opponents' moves. The first half, rounded up, belong to the "
        "player after `me`, and the rest to the other."
    )

    def estimate(self, node: Tree) -> Any:
        return guess(node)[self.side]

    def mover_at(self, place: Place) -> str:
        return "an opponent" if len(place) % 2 else player_name(self.side)

    def search(self, tree: Tree) -> Result:
        return paranoid(tree, self.depth, guess, player=self.side)

    def smaller(self) -> Iterator[Self]:
        """Each layer of the opponents must keep a move for both of them."""
        for case in super().smaller():
            layers = [node for place, node in walk(case.tree) if len(place) % 2]
            if case.tree.player == self.side and all(len(node.children) != 1 for node in layers):
                yield case


def _cases() -> Iterator[_BestReplyCase]:
    rng = random.Random(5)

    def grow(me: int, ply: int, height: int, most: int) -> Tree:
        mover, score = (me + ply % 2) % 3, tuple([rng.randint(-most, most) for _ in range(3)])
        if ply == height or (ply > 1 and rng.random() < 0.2):
            return Tree("", mover, (), score)
        width = rng.choice((2, 2, 3, 4)) if ply % 2 else rng.choice((1, 2, 2))
        children = [grow(me, ply + 1, height, most) for _ in range(width)]
        return Tree("", mover, tuple(children), score)

    for i, height in enumerate([1] * 6 + [2] * 9 + [3] * 18 + [4] * 9 + [5] * 3):
        tree = grow(i % 3, 0, height, 10**20 if i % 7 == 6 else 9)
        for depth in range(i % 2, height + 2):
            yield _BestReplyCase(tree, {"me": i % 3} | to_depth(depth))


ALGORITHMS = [
    algorithm(
        "best-reply",
        "best_reply(state, me, depth, evaluate)",
        (13, "Best-reply search"),
        hint="Carry a flag that says whose layer it is. In mine, play from "
        "`state.with_player(me)`. In theirs, play from `state.with_player(p)` for each "
        "opponent, and take the least of all.",
        cases=_cases,
        mistakes=[*OF_DEPTH, *mistakes.OF_NUMBERS],
    ),
]
