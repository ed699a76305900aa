"""A game in which players can move out of turn, for checking best-reply search.

Its tree is the one that the search should see: my moves, then both opponents' moves in one layer.
The first half of such a layer belongs to the player after me, and the rest to the other.
"""

from typing import Any, Self

from gtbook.state import Move, illegal, player_name
from gtbook.trees.tree import Place, Tree, walk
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


def is_pooled(tree: Tree) -> bool:
    """Whether every opponents' layer has a move for each of them."""
    return all(len(node.children) != 1 for place, node in walk(tree) if len(place) % 2)


class PooledPosition(Position):
    __slots__ = ("_turn",)

    def __init__(self, node: Tree, place: Place, log: Log) -> None:
        super().__init__(node, place, log)
        self._turn: Any = node.player

    @property
    def player(self) -> int:
        return int(self._turn)

    def with_player(self, player: int) -> Self:
        if player not in range(3):
            raise ValueError(f"The players are 0, 1 and 2; not {player!r}.")
        other = type(self)(self._node, self._place, self._log)
        other._turn = player
        return other

    def moves(self) -> tuple[Move, ...]:
        return super().moves() and (self._own_moves() or _OUT_OF_TURN)

    def _own_moves(self) -> tuple[Move, ...]:
        return moves_of(self._turn, self._node, len(self._place))

    def play(self, move: Move) -> Self:
        if self._node.children and not self._own_moves():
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
