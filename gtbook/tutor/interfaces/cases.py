"""What the interfaces share: a search that may return only its move, from a root that is P1's."""

import math
import random
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from gtbook.state import P1, P2
from gtbook.trees.edits import lettered
from gtbook.trees.random_trees import lone_score
from gtbook.trees.tree import Tree, changed, rescored
from gtbook.tutor.diagnosing import stock
from gtbook.tutor.diagnosing.cases import Specification
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.running.positions import Arguments, Position
from gtbook.tutor.running.variables import Placed

_TIES = """
    [3, [3, 1]]
    [[3, [3, 5]]]
"""


class TheirState(Placed):
    """A position under another course's names. `offers` lists them, for a message."""

    offers: str

    def __init__(self, position: Position, setting: Any) -> None:
        self._position, self._setting = position, setting
        self._place, self._node = position._place, position._state

    def _after(self, move: Any) -> Self:
        return type(self)(self._position.play(move), self._setting)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"The checker's state has {self.offers}, but no {name}.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TheirState) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[Any, ...]:
        return self._position._log._serial, self._place

    def __copy__(self, _: Any = None) -> Self:
        return self

    __deepcopy__ = __copy__

    def __repr__(self) -> str:
        return f"<position {self._node.name}>"


@dataclass(frozen=True, eq=False)
class MoveCase(SearchCase):
    """Its moves are letters, so none can be taken for a value."""

    setting: Any = field(kw_only=True)  # what the course's game needs besides the tree
    is_plain = False

    @property
    def arguments(self) -> Arguments:
        return self.tree, self.setting

    def praise(self, count: int) -> str:
        return super().praise(count).replace("Its value and move are", "It is")

    @abstractmethod
    def is_possible(self) -> bool:
        """Whether the course's games can have this shape."""

    def smaller(self) -> Iterator[Self]:
        return (case for case in super().smaller() if case.is_possible())


def grown(
    rng: random.Random, plies: int, is_mine: Callable[[int], bool], estimates: bool
) -> Iterator[Tree]:
    """Uneven trees of up to so many plies, without end. A third of them are full of ties."""

    def grow(ply: int, most: int) -> Tree:
        mover, score = P1 if is_mine(ply) else P2, lone_score(rng, most)
        if ply == plies or (ply and rng.random() < 0.2):
            return Tree("", mover, (), score)
        width = rng.choice((2, 2, 3) if not ply or plies < 4 else (1, 2, 2))
        return Tree(
            "",
            mover,
            tuple(grow(ply + 1, most) for _ in range(width)),
            score if estimates else None,
        )

    while True:
        yield from (grow(0, most) for most in (9, 2, 20))


def from_stock(kind: type[MoveCase], setting: Any) -> Iterator[MoveCase]:
    """The awkward trees that such a game can have. Its scores are never vast."""
    trees = [*stock.written(_TIES), *stock.trees()]
    cases = (kind(tree, setting=setting) for tree in trees if tree.size < 15)
    return (case for case in cases if case.is_possible() and not case.is_unusual)


def with_probes(cases: Iterable[MoveCase]) -> Iterator[MoveCase]:
    """Each case three times over, since a move alone shows little.

    Two of the copies have a new first move, which is just worse or just better than the best. A
    value that is off then changes the move. Every tenth tree has the large losses of a real game.
    """
    for i, case in enumerate(cases):
        tree = rescored(case.tree, lambda score: (score[0] - 20) * 12) if i % 10 == 9 else case.tree
        value = (case := case.on(tree)).worth(tree, 0)
        yield case.on(lettered(tree))
        for score in math.ceil(value) - 1, math.floor(value) + 1:
            children = [Tree("", P2, (), (score, -score)), *tree.children]
            yield case.on(lettered(changed(tree, children=children)))


def specification(signature: str, cases: Iterable[MoveCase], ours: Specification) -> Specification:
    """`ours` is that of the same search in the book, from whose solution a repair may borrow."""
    in_order = sorted(with_probes(cases), key=lambda case: case.tree.size)
    return replace(ours, signature=signature, cases=lambda: in_order, mistakes=())
