"""Search to a fixed depth, and on until the position is quiet. Chapters 04 and 06."""

import itertools
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from gtbook.scores import INF
from gtbook.search.minimax import minimax
from gtbook.search.result import Result
from gtbook.trees.tree import Tree, changed
from gtbook.trees.walking import leaves_of
from gtbook.tutor.algorithms.alphabeta import OF_WINDOWS
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Failure, Mistake, Model, Trial
from gtbook.tutor.diagnosing.search_cases import SearchCase, to_depth
from gtbook.tutor.running.positions import Position

# A position is met at two depths, the nearer first and the nearer last.
_TWO_DEPTHS = """
    [[[1, 2] ~ 6] ~ 0, [[[[1, 2] ~ 6] ~ 0] ~ 0] ~ 0] ~ 0
    [[[[[8, 9] ~ 3] ~ 0] ~ 0] ~ 0, [[8, 9] ~ 3] ~ 0] ~ 0
    P1[P2[1, 2] ~ 6, P1[P2[1, 2] ~ 6] ~ 0] ~ 0
    P1[P1[P2[8, 9] ~ 3] ~ 0, P2[8, 9] ~ 3] ~ 0
"""
_EXCHANGES = """
    [3, [[[[[[[[[[[[5, 1], 6]]]]]]]]]]]] ~ 0
    [2, 7]
    [[3, 9], 4] ~ 6
    [[[1, 2] ~ 8, [3, 4] ~ 6], [9, 9] ~ 5] ~ 0
    P2[[[[5, 6] ~ 2, 1]], [0, 0] ~ 4] ~ 0
"""


def _is_quiet(node: Tree) -> bool:
    """In these trees, a node that has no estimate is in the middle of an exchange."""
    return not node.children or node.estimate is not None


class _QuietOrNot(Position):
    def is_quiet(self) -> bool:
        return _is_quiet(self._state)


class _QuiescenceCase(SearchCase):
    position, is_plain = _QuietOrNot, False
    legend = "A node with no estimate is not quiet."

    def stops_at(self, node: Tree, ply: int) -> bool:
        return ply >= self.depth and _is_quiet(node)

    def why_it_stops(self, node: Tree, ply: int) -> str:
        return f"It is {'' if _is_quiet(node) else 'not '}quiet." if ply >= self.depth else ""

    def search(self, tree: Tree) -> Result:
        return minimax(self.cut_off(tree))


def _with_exchanges(tree: Tree, rng: random.Random) -> Tree:
    """Some nodes lose their estimates, and so are not quiet."""
    if not tree.children:
        return tree
    children = [_with_exchanges(child, rng) for child in tree.children]
    return changed(tree, children=children, score=tree.estimate if rng.random() < 0.55 else None)


def _trees_and_depths(waits: bool) -> Iterator[tuple[Tree, int]]:
    rng = random.Random(5)
    for tree in (
        stock.written(stock.TWO_PLAYERS) + stock.extremes(2) + stock.written(stock.INFINITE)
    ):
        yield from [(stock.with_guesses(tree, rng), 3)] if tree.height <= 2 else ()
    yield from itertools.product(stock.written(_EXCHANGES * waits), (0, 1))
    yield from ((tree, 9) for tree in stock.written(stock.TRANSPOSED))
    grown = stock.grown(rng, 30, stock.lone(rng, 9), estimates=True)
    for tree in [*stock.written(_TWO_DEPTHS), *grown]:
        tree = _with_exchanges(tree, rng) if waits else tree
        yield from ((tree, depth) for depth in range(tree.height + 2))


def _cases(case: type[SearchCase]) -> Iterator[SearchCase]:
    return (case(t, to_depth(depth)) for t, depth in _trees_and_depths(case is _QuiescenceCase))


def _finished_games(_: Failure) -> Iterator[Model]:
    """At the limit a finished game is evaluated. Above it, it is right, evaluated, or worthless."""

    def scored(above: mistakes.Part) -> Model:
        return mistakes.Search(
            score=lambda case, node, ply: (above if ply < case.depth else estimate)(case, node, ply)
        )

    def estimate(case: SearchCase, node: Tree, ply: int) -> Any:
        return case.estimate(node)

    def raises(otherwise: Model, trial: Trial) -> bool:
        ends_early = any(len(place) < trial.case.depth for place in leaves_of(trial.case.tree))
        return bool(trial.trouble) if ends_early else otherwise(trial)

    yield (at_the_limit := scored(SearchCase.worth))
    yield scored(estimate)
    yield scored(lambda case, leaf, ply: -INF if leaf.player == case.side else INF)
    yield from (partial(raises, model) for model in (at_the_limit, lambda trial: not trial.fault))


OF_DEPTH = [
    Mistake(
        "depth-off-by-one",
        "The depth is off by one. At depth 0 the state itself is evaluated; at depth 1, the "
        "states one move on.",
        mistakes.wrong(
            "stops",
            lambda case, node, ply: case.stops_at(node, ply - 1),
            lambda case, node, ply: case.stops_at(node, ply - 1 if case.depth else ply),
            lambda case, node, ply: case.stops_at(node, ply + 1),
            lambda case, node, ply: case.stops_at(node, ply + 1) and case.depth > 0,
        ),
    ),
    Mistake(
        "depth-ignored",
        "The depth limit never stops it: it searches to the end of the game.",
        mistakes.wrong("stops", lambda *_: False, lambda case, node, ply: case.stops_at(node, 0)),
    ),
    Mistake(
        "finished-game",
        "It mishandles a game that ends at or above the depth limit. A finished game is worth "
        "its payoffs, however much depth is left, and is never evaluated.",
        _finished_games,
        ["value", "trouble"],
    ),
]
_MISTAKES = [*OF_DEPTH, *OF_WINDOWS, *mistakes.OF_TWO_PLAYERS]

ALGORITHMS = [
    algorithm(
        "depth-limited",
        "search(state, depth, evaluate)",
        (4, "Stopping early"),
        hint="There are two reasons to stop, and their order matters: the game is over, or no "
        "depth is left. Each move uses up one unit of depth.",
        cases=partial(_cases, SearchCase),
        mistakes=_MISTAKES,
    ),
    algorithm(
        "quiescence",
        "quiescent(state, depth, evaluate)",
        (6, "Quiescence"),
        hint="Only the test for stopping changes. Past the limit the depth goes on falling, so "
        "it may be below 0 when a quiet position comes.",
        cases=partial(_cases, _QuiescenceCase),
        mistakes=_MISTAKES,
    ),
]
