"""Star1: alpha-beta that also cuts at chance nodes. Chapter 18."""

import random
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from gtbook.formats import notation
from gtbook.search.alphabeta import alphabeta
from gtbook.search.result import Result
from gtbook.trees.random_trees import uneven_tree
from gtbook.trees.tree import Place, Tree
from gtbook.tutor.algorithms.minimax import OF_CHANCE
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.search_cases import SearchCase

# Each of these shows a small mistake that random trees seldom do. They are listed by their limits.
_WRITTEN = {
    (-30, -5): """
        P1[-8, chance[0.25: -18, 0.5: -7, 0.25: -13]]
        P2[P1[-13, chance[2/3: chance[0.5: -27, 0.5: P2[-7, -17]], 1/3: P1[-21, -23]]]]
    """,
    (-4, 4): """
        P2[-3, chance[3/7: chance[2/3: 1, 1/3: 0], 4/7: -3]]
        chance[0.25: 4, 0.75: P1[3, 4]]
        chance[2/3: -3, 1/3: P2[4, 4, 1]]
        P2[1, chance[0.25: 3, 0.5: 4, 0.25: -1]]
        P2[-2, P1[P2[2, chance[0.75: 0, 0.25: 4]]]]
        P2[-3, 4, chance[0.5: 3, 0.25: -2, 0.25: 4]]
        P2[0, chance[0.25: -1, 0.5: P1[2, 3], 0.25: -4]]
        chance[1/3: P2[-3, chance[2/9: 2, 4/9: 3, 1/3: -3]], 2/3: 3]
        P2[-3, P1[P2[chance[1/3: 1, 2/3: -4], chance[4/7: -2, 3/7: 1]]]]
        P1[3, P2[P1[chance[0.4: -4, 0.6: -3], chance[0.25: -2, 0.5: 4, 0.25: -4]]]]
    """,
    (2, 9): """
        P2[3, chance[0.25: 6, 0.75: 5]]
        P1[chance[0.5: P2[3, 2], 0.5: 4]]
        P1[6, chance[0.5: P2[4, 2], 0.5: 9]]
        P2[4, P1[P2[chance[0.5: 6, 0.5: 4]], P2[5, 5]]]
    """,
}
# Random trees seldom have a bound, then a chance node, then a cut. So many have these shapes.
_SHAPES = [
    "{0}[#, chance[{1}[#, #], #]]",
    "{0}[#, chance[1/4: #, 1/2: {1}[#, #], 1/4: #]]",
    "{0}[#, chance[1/4: {0}[#, #], 3/4: {1}[#, #, #]]]",
    "{0}[#, {1}[#, chance[2/3: chance[#, {0}[#, #]], 1/3: {1}[#, #]]]]",
]


class _Star1Case(SearchCase):
    gives_a_move, prunes = False, True

    def search(self, tree: Tree, strict: bool = True) -> Result:
        return alphabeta(tree, scores=(self.others["low"], self.others["high"]), strict=strict)

    def readings(self) -> Iterator[set[Place]]:
        return (self.search(self.tree, strict)._recorded().scored() for strict in (True, False))


def _case(rng: random.Random, i: int) -> _Star1Case:
    low, high = rng.choice([(-4, 4), (-4, 4), (2, 9), (-30, -5)])
    score = partial(rng.randint, low, high)
    if i < 280:
        shape = _SHAPES[i // 2 % 4].format(*(("P1", "P2") if i % 2 else ("P2", "P1")))
        tree = notation.tree(re.sub("#", lambda _: str(score()), shape))
    else:
        options: Any = {"first": i % 2, "in_turn": i % 4 > 0, "chance": 0.4}
        tree = uneven_tree(rng, i % 5, lambda: (x := score(), -x), 2, **options)
    return _Star1Case(tree, {"low": low, "high": high})


def _cases() -> Iterator[_Star1Case]:
    yield from map(partial(_case, random.Random(18)), range(400))
    for (low, high), lines in _WRITTEN.items():
        for tree in stock.written(lines):
            yield _Star1Case(tree, {"low": low, "high": high})
            yield _Star1Case(stock.turned(tree, 1), {"low": -high, "high": -low})


ALGORITHMS = [
    algorithm(
        "star1",
        "star1(state, low, high)",
        (18, "Star1 in code"),
        hint="At a chance node keep two running numbers: the weighted sum of what you have seen, "
        "and the probability that is still unread. They give the least and the most that "
        "the node can be worth.",
        cases=_cases,
        mistakes=[*OF_CHANCE, mistakes.NO_PRUNING._replace(faults=["leaves"])],
    ),
]
