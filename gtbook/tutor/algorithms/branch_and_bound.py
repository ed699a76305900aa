"""Branch-and-bound for max^n. Chapter 19."""

import random
from collections.abc import Iterator

from gtbook.search.maxn import maxn
from gtbook.state import Payoffs
from gtbook.trees.random_trees import with_points_won
from gtbook.trees.tree import Place, Tree, changed
from gtbook.trees.walking import leaves_of
from gtbook.tutor.algorithms.maxn import OF_TUPLES
from gtbook.tutor.algorithms.pruning import PruningCase, by_rules, of_pruning, tempting
from gtbook.tutor.diagnosing import stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Mistake
from gtbook.tutor.running.positions import Position
from gtbook.tutor.taught_pruning import Rule

# Cuts on entry, after a child, and with no point left; and trees that are one point short of each.
_POINTS_WON = """
    [(5,3,2), [(4,3,3), (2,5,3)] ~ (1,3,3)] ~ (0,0,0)
    [(5,3,2), P1[(4,3,3), (2,5,3)] ~ (1,3,3)] ~ (0,0,0)
    [(5,3,2), [(6,2,2), (5,1,4)] ~ (3,1,2)] ~ (0,0,0)
    [(5,3,2), [(6,2,2)] ~ (1,2,2)] ~ (0,0,0)
    [(5,3,2), [(4,3,3), (2,5,3)] ~ (1,0,3)] ~ (0,0,0)
    [(5,3,2), [(5,1,4), (6,2,2)] ~ (1,0,2)] ~ (0,0,0)
    [(4,3,3), [(3,2,5), (5,3,2)] ~ (1,1,2)] ~ (0,0,0)
    [(5,3,2), (6,2,2)] ~ (1,2,2)
    [(5,3,2)] ~ (5,3,2)
    [(0,0,10), [(0,0,10)] ~ (0,0,10)] ~ (0,0,10)
    P3[(4,6,0)] ~ (4,6,0)
    [(6,2,2), P1[(5,3,2), (7,2,1)] ~ (2,2,1)] ~ (0,0,0)
"""


class _WithPointsWon(Position):
    def secured(self) -> Payoffs:
        """At the end of the game these are the payoffs, so to ask is to read the leaf."""
        return self._state.secured() if self._state.children else self.payoffs()


class _BranchAndBoundCase(PruningCase):
    position = _WithPointsWon
    legend = "The tuple after ~ is a node's `secured()`."

    def readings(self) -> Iterator[set[Place]]:
        for ties in "last", "first":
            result = maxn(self.tree, prune=self.method, ties=ties, bounds=self.limits)
            yield result._recorded().scored()
        if self.has_ties():
            yield set(leaves_of(self.tree))


def _cases() -> Iterator[PruningCase]:
    def with_nothing_won(tree: Tree) -> Tree:
        children = list(map(with_nothing_won, tree.children))
        return changed(tree, children=children, score=(0, 0, 0)) if children else tree

    def case(tree: Tree, maxsum: int) -> PruningCase:
        return _BranchAndBoundCase(tree, {"maxsum": maxsum}, "branch-and-bound")

    rng = random.Random(5)
    built = [
        *stock.written(_POINTS_WON),
        *map(with_nothing_won, stock.written(stock.THREE_PLAYERS) + tempting()),
    ]
    yield from (case(stock.turned(tree, i % 3), 10) for i, tree in enumerate(built))
    for maxsum, count in (3, 60), (10, 120), (30, 60):
        for shape in stock.grown(rng, count, lambda: (0, 0, 0)):
            yield case(with_points_won(shape, rng, 3, maxsum), maxsum)


_POINTS_UNUSED = Mistake(
    "points-unused",
    "It prunes no more than shallow pruning does: no cut rests on the points already won.",
    by_rules(Rule("shallow")),
    ["leaves"],
)

ALGORITHMS = [
    algorithm(
        "branch-and-bound",
        "branch_and_bound(state, maxsum)",
        (19, "Branch-and-bound in code"),
        hint="Start from shallow pruning. What is left of `maxsum` once everybody's points in "
        "`state.secured()` are taken out? Test that on entering a node, and after each "
        "child.",
        cases=_cases,
        mistakes=[*of_pruning(Rule("shallow", counts_won=True)), _POINTS_UNUSED, *OF_TUPLES],
    ),
]
