"""One call of an algorithm: what is asked, and which answers are right."""

import itertools
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gtbook.scores import average
from gtbook.state import CHANCE, P1, Move, player_name
from gtbook.theory.equilibria import outcomes
from gtbook.trees.edits import lettered
from gtbook.trees.tree import Place, Tree, node_at, walk
from gtbook.trees.walking import count_leaves
from gtbook.tutor.diagnosing.algorithms import ALGORITHMS, Algorithm, Parameter
from gtbook.tutor.diagnosing.conventions import deep_answers
from gtbook.tutor.running.positions import guess, is_quiet

_NO_LIMIT = 1_000  # plies


@dataclass(frozen=True, eq=False)
class Case:
    """`number` is the algorithm's `parameter`, if it has one.

    >>> case = Case("alphabeta", gt.tree([[3], [2, 9], [3]]))
    >>> case.answers, case.most_leaves
    ([(3, 0), (3, 2)], 3)
    """

    name: str
    tree: Tree
    number: Any = None

    def on(self, tree: Tree) -> "Case":
        return replace(self, tree=tree)

    @property
    def algorithm(self) -> Algorithm:
        return ALGORITHMS[self.name]

    @property
    def arguments(self) -> tuple[Any, ...]:
        match self.algorithm.parameter:
            case Parameter.DEPTH if self.algorithm.pools_replies:
                return self.tree, self.side, self.number, guess
            case Parameter.DEPTH | Parameter.BUDGET:
                return self.tree, self.number, guess
            case Parameter.MAXSUM | Parameter.ME:
                return self.tree, self.number
        return (self.tree, {}) if self.algorithm.has_table else (self.tree,)

    @property
    def depth(self) -> int:
        return int(self.number) if self.algorithm.takes_depth else _NO_LIMIT

    @property
    def side(self) -> Any:
        """The player whose score is the value, where that is one number."""
        if self.algorithm.pools_replies:
            return self.tree.player
        return self.number if self.algorithm.takes_me else P1

    @property
    def leaves(self) -> int:
        return count_leaves(self.tree)

    @cached_property
    def named(self) -> Tree:
        """The tree as a report draws it. The function still gets the tree's own moves."""
        return lettered(self.tree)

    def name_of(self, place: Place) -> str:
        return node_at(self.named, place).name

    def mover_at(self, place: Place) -> str:
        if self.algorithm.pools_replies and len(place) % 2:
            return "an opponent"
        return player_name(node_at(self.tree, place).player)

    @cached_property
    def answers(self) -> list[tuple[Any, Move]]:
        """Every right (value, move)."""
        tree = self.tree
        options = list(zip(tree.children, tree.moves(), strict=True))
        if self.algorithm.takes_budget:
            depths = range(self.affordable_depth, tree.height + 1)
            return [answer for depth in depths for answer in self.to_depth(depth).answers]
        if not self.algorithm.is_sound:
            return deep_answers(tree, self.number)
        if self.algorithm.gives_tuples:
            best = outcomes(tree)
            pairs = [(v, move) for child, move in options for v in sorted(outcomes(child) & best)]
            return pairs or [(tree.payoffs(), None)]
        value = self.worth(tree, 0)
        if not options or self.stops_at(tree, 0) or tree.player is CHANCE:
            return [(value, None)]
        return [(value, move) for child, move in options if self.worth(child, 1) == value]

    def stops_at(self, node: Tree, ply: int) -> bool:
        """Whether a game that goes on is to be evaluated here."""
        return ply >= self.depth and (is_quiet(node) or not self.algorithm.waits_for_quiet)

    def estimate(self, node: Tree) -> Any:
        return guess(node)[self.side] if self.algorithm.pools_replies else guess(node)

    def worth(self, node: Tree, ply: int) -> Any:
        """A node's true value, where that is one number."""
        if not node.children:
            return node.payoffs()[self.side]
        if self.stops_at(node, ply):
            return self.estimate(node)
        return self.backed_up(node, [self.worth(child, ply + 1) for child in node.children])

    def backed_up(self, node: Tree, values: list[Any]) -> Any:
        if node.player is CHANCE:
            return average(node.probabilities(), values)
        return max(values) if node.player == self.side else min(values)

    def to_depth(self, depth: int) -> "Case":
        """One of the searches that make up a deepening."""
        return Case("depth-limited", self.tree, depth)

    @cached_property
    def costs(self) -> list[int]:
        """The positions that minimax visits in deepening to depth 1, to depth 2, and so on."""
        plies = [len(place) for place, _ in walk(self.tree)]
        depths = range(1, self.tree.height + 1)
        return list(itertools.accumulate(sum(ply <= depth for ply in plies) for depth in depths))

    @property
    def affordable_depth(self) -> int:
        """What any deepening finishes within the budget, however it counts to the last move."""
        return max(1, sum(cost < self.number for cost in self.costs))

    @cached_property
    def may_read(self) -> set[Place] | None:
        """The leaves that right answers read between them; None if they may read them all."""
        may_read = self.algorithm.may_read
        return may_read(self.tree, self.number) if may_read else None

    @property
    def most_leaves(self) -> int | None:
        return None if self.may_read is None else len(self.may_read)
