"""Max^n. Chapter 07."""

import itertools
import random
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from gtbook.state import P1
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Failure, Mistake, Model, section
from gtbook.tutor.diagnosing.search_cases import TupleCase


def _finite_starts(failure: Failure) -> Iterator[Model]:
    """The best starts as a tuple of the right length (0) or a fixed one, or as None and a score."""

    def choose(least: Any, length: int | None, values: list[Any], key: Any) -> Any:
        best = max(values, key=key)
        start = None if length is None else (least,) * (length or len(best))
        return best if key(best) > (key(start) if start else least) else start

    for number, length in itertools.product(mistakes.numbers_in(failure), (0, 3, 4, None)):
        yield mistakes.Search(choose=partial(choose, -number, length))


_OTHER_MOVERS = mistakes.with_movers(
    lambda case, node, ply: case.tree.player,
    lambda case, node, ply: node.player + 1,
    lambda case, node, ply: node.player - 1,
)
_BY_THE_SUM = mistakes.Search(choose=lambda values, key: max(values, key=sum))
_THEMSELVES = section(7, "Every player for themselves")
OF_TUPLES = [
    Mistake(
        "componentwise",
        "It takes the largest of each score separately, which can give a tuple that no leaf "
        "has. The mover picks one child, and everyone gets that child's scores.",
        mistakes.wrong("choose", lambda values, key: tuple(map(max, *values, values[0]))),
        section=_THEMSELVES,
    ),
    Mistake(
        "whole-tuples",
        "It compares whole tuples, so P1's score decides first. The mover compares only their own.",
        mistakes.wrong("choose", lambda values, key: max(values)),
        section=section(7, "Max^n in code"),
    ),
    ALWAYS_P1 := Mistake(
        "always-p1",
        "Every node takes the child that is best for P1. Each mover looks after their own score.",
        mistakes.with_movers(lambda case, node, ply: P1),
        section=_THEMSELVES,
    ),
    WRONG_SCORE := Mistake(
        "wrong-score",
        "It looks at the wrong player's score. Check which entry of the tuple it uses, and at "
        "which node it asks for the player.",
        lambda failure: [*_OTHER_MOVERS(failure), _BY_THE_SUM],
    ),
    *mistakes.OF_ANY_SEARCH,
    mistakes.FINITE_START._replace(models=_finite_starts, faults=["value", "trouble"]),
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
