"""Max^n. Chapter 07."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from gtbook.state import P1
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Failure, Mistake, Model, section
from gtbook.tutor.diagnosing.search_cases import TupleCase


def _choosing(
    choose: Callable[[list[Any], Any], Any],
    mover: Callable[[Tree, int], Any] = lambda node, ply: node.player,
) -> Model:
    """The model of a search that makes a node's tuple from its children's and its mover."""

    def value(node: Tree, ply: int) -> Any:
        values = [value(child, ply + 1) for child in node.children]
        return choose(values, mover(node, ply)) if values else node.payoffs()

    return mistakes.giving(lambda case: value(case.tree, 0))


def _best(values: list[Any], me: int) -> Any:
    return max(values, key=lambda value: value[me])


def _finite_starts(failure: Failure) -> Iterator[Model]:
    """The best starts as a tuple of a fixed length, or as None with a score beside it."""

    def above(start: Any, least: Any, values: list[Any], me: int) -> Any:
        return (
            _best(values, me) if _best(values, me)[me] > (start[me] if start else least) else start
        )

    for number in mistakes.numbers_in(failure):
        for start in (-number,) * 3, (-number,) * 4, None:
            yield _choosing(partial(above, start, -number))


_OTHER_MOVERS = mistakes.with_movers(
    lambda case, node, ply: case.tree.player,
    lambda case, node, ply: node.player + 1,
    lambda case, node, ply: node.player - 1,
)
_THEMSELVES = section(7, "Every player for themselves")
OF_TUPLES = [
    Mistake(
        "componentwise",
        "It takes the largest of each score separately, which can give a tuple that no leaf "
        "has. The mover picks one child, and everyone gets that child's scores.",
        lambda _: [_choosing(lambda values, me: tuple(map(max, *values, values[0])))],
        section=_THEMSELVES,
    ),
    Mistake(
        "whole-tuples",
        "It compares whole tuples, so P1's score decides first. The mover compares only their own.",
        lambda _: [_choosing(lambda values, me: max(values))],
        section=section(7, "Max^n in code"),
    ),
    ALWAYS_P1 := Mistake(
        "always-p1",
        "Every node takes the child that is best for P1. Each mover looks after their own score.",
        mistakes.with_movers(lambda case, node, ply: P1),
        section=_THEMSELVES,
    ),
    mistakes.SWAPPED._replace(
        models=lambda _: [_choosing(lambda values, me: min(values, key=lambda v: v[me]))]
    ),
    WRONG_SCORE := Mistake(
        "wrong-score",
        "It looks at the wrong player's score. Check which entry of the tuple it uses, and at "
        "which node it asks for the player.",
        lambda failure: [
            *_OTHER_MOVERS(failure),
            _choosing(lambda values, me: max(values, key=sum)),
        ],
    ),
    *mistakes.OF_ANY_SEARCH,
    mistakes.FINITE_START._replace(models=_finite_starts, faults=["value", "trouble"]),
    mistakes.TURN_FROM_DEPTH._replace(
        models=lambda _: [_choosing(_best, lambda node, ply: ply % 3)]
    ),
]


def _cases() -> Iterable[TupleCase]:
    rng = random.Random(5)
    others = [tree for n in (2, 4) for tree in stock.grown(rng, 6, stock.free(rng, n))]
    return map(TupleCase, [*stock.trees(3), *others])


ALGORITHMS = [
    algorithm(
        "maxn",
        "maxn(state)",
        (7, "Max^n in code"),
        hint="Each child gives a whole tuple. The mover looks at one score in each, and keeps "
        "all of the tuple that wins.",
        cases=_cases,
        mistakes=OF_TUPLES,
    ),
]
