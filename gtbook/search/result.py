"""What a search gives back."""

from dataclasses import dataclass
from typing import Any

from gtbook.scores import show
from gtbook.search.record import Record
from gtbook.state import Drawable, Move
from gtbook.trees.addresses import NodeMap, address


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Result(Drawable):
    """The value of a position, the line that earns it, and the work that it took.

    `leaves` counts evaluations, repeats included, and `nodes` every position visited. With a
    record it also has `values` and `skipped`, and shows itself as the searched tree.

    >>> result = gt.alphabeta(gt.example("checkers"))
    >>> result.value, result.move, result.line, result.leaves
    (4, 'B', ('B', 'D'), 4)
    >>> result.skipped, result.values["C"]
    (['H', 'I'], ≤ 1)
    """

    method: str
    value: Any
    line: tuple[Move, ...]
    leaves: int
    nodes: int
    depth: int | None = None
    record: Record | None = None
    sound: bool = True
    _side: int | None = None  # whose score the value is, unless it is a tuple

    @property
    def move(self) -> Move:
        """The move to play; None at a leaf, at a chance node and at depth 0."""
        return self.line[0] if self.line else None

    @property
    def values(self) -> NodeMap[Any]:
        """Each node's value or bound, by name or path. A node that max^n cut has none."""
        record = self._recorded()
        return NodeMap(record.root, record.values())

    @property
    def skipped(self) -> list[Any]:
        """The leaves never read (or, outside a `Tree`, the moves never tried), by name or path."""
        record = self._recorded()
        return [address(record.root, place) for place in record.skipped()]

    def _recorded(self) -> Record:
        if self.record is None:
            raise ValueError("This search kept no record. Run it again with record=True.")
        return self.record

    def __repr__(self) -> str:
        move = f", move {self.move}" if self.line else ""
        depth = "" if self.depth is None else f" to depth {self.depth}"
        warning = "" if self.sound else " (unsound: may be wrong)"
        leaves = f"{self.leaves:,} {'leaf' if self.leaves == 1 else 'leaves'} read"
        return f"{self.method}{depth}{warning}: value {show(self.value)}{move}; {leaves}"
