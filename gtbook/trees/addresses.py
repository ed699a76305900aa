"""How a reader refers to a node: by its name, or by the moves that lead to it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from gtbook.state import Move, State
from gtbook.trees.tree import Place, Tree, locate, node_at, places_by_name
from gtbook.words import brief

V = TypeVar("V")


def moves_to(root: State, place: Place) -> tuple[Move, ...]:
    moves, state = [], root
    for i in place:
        moves.append(state.moves()[i])
        state = state.play(moves[-1])
    return tuple(moves)


def address(root: State, place: Place) -> str | tuple[Move, ...]:
    """A node's name if no other node has it, and else the moves that lead to it."""
    if isinstance(root, Tree):
        name = node_at(root, place).name
        if places_by_name(root).get(name) == place:
            return name
    return moves_to(root, place)


def call(root: State, place: Place) -> str:
    """A node as a sentence refers to it."""
    found = address(root, place)
    if isinstance(found, str):
        return found
    return "the node after " + ", ".join(map(str, found)) if found else "the root"


def name_of(state: State) -> str:
    """A position as a sentence refers to it, where the way to it is not known."""
    if isinstance(state, Tree) and state.name:
        return brief(state.name)
    return f"the position {brief(str(state), 200)}"


class NodeMap(Mapping[Any, V]):
    """Something for each of some nodes, looked up by name or by path."""

    def __init__(self, root: State, by_place: Mapping[Place, V]) -> None:
        self._root = root
        self._by_place = by_place

    def __getitem__(self, node: Any) -> V:
        try:
            return self._by_place[locate(self._root, node)]
        except (KeyError, ValueError):
            raise KeyError(node) from None

    def __iter__(self) -> Iterator[Any]:
        return (address(self._root, place) for place in sorted(self._by_place))

    def __len__(self) -> int:
        return len(self._by_place)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{node!r}: {value!r}" for node, value in self.items()) + "}"
