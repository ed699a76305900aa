"""Paranoid search. Chapter 13."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gtbook.search.paranoid import paranoid
from gtbook.search.result import Result
from gtbook.state import P1
from gtbook.theory.equilibria import outcomes
from gtbook.trees.tree import Tree, rescored
from gtbook.tutor.algorithms.alphabeta import OF_WINDOWS
from gtbook.tutor.algorithms.maxn import WRONG_SCORE
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Mistake, Trial
from gtbook.tutor.diagnosing.check import LEFTOVER_STATE
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.running.positions import Log
from gtbook.tutor.running.subjects import Subject


@dataclass(frozen=True, eq=False)
class _ParanoidCase(SearchCase):
    """The function may first have been called on this tree for an `earlier` player."""

    earlier: int | None = None

    @property
    def given(self) -> str:
        after = "" if self.earlier is None else f", just after a call with `me` = {self.earlier}"
        return super().given + after

    @property
    def is_unusual(self) -> bool:
        return self.earlier is not None or super().is_unusual

    def search(self, tree: Tree) -> Result:
        return paranoid(tree, player=self.side)

    def call(self, subject: Subject, log: Log) -> Any:
        if self.earlier is not None:
            _ParanoidCase(self.tree, {"me": self.earlier}).call(subject, first := Log())
            log.share_positions_with(first)
        return super().call(subject, log)


def _cases() -> Iterator[_ParanoidCase]:
    twins = [rescored(t, lambda old: (old[0], 0, 0)) for t in stock.written(stock.TRANSPOSED)[:4:2]]
    for i, tree in enumerate(stock.trees(3) + twins):
        for me in range(3) if tree.size < 11 else [i // 3 % 3]:
            yield _ParanoidCase(tree, {"me": me})
        # A table may outlive a call, but then it must know for whom each value was found.
        yield from [_ParanoidCase(tree, {"me": i % 3}, (i + 1) % 3)] if 2 < tree.size < 8 else ()


def _is_maxn(trial: Trial) -> bool:
    values = [scores[trial.case.side] for scores in outcomes(trial.case.tree)]
    return not trial.trouble and trial.answer.value in values


_MISTAKES = [
    LEFTOVER_STATE._replace(
        models=lambda _: [lambda trial: not trial.fault or trial.case.earlier is not None],
        faults=["value", "move"],
    ),
    *OF_WINDOWS,
    *mistakes.OF_NUMBERS,
    Mistake(
        "not-paranoid",
        "The other players look after their own scores, as in max^n. In paranoid search they "
        "all make your score as small as they can.",
        lambda _: [_is_maxn],
    ),
    Mistake(
        "wrong-maximiser",
        "The wrong player maximises. The largest value is taken where `state.player` is `me`, "
        "whoever that is, and the smallest everywhere else.",
        mistakes.with_movers(
            lambda case, node, ply: case.side + (node.player != P1),
            lambda case, node, ply: case.side + (node.player != case.tree.player),
        ),
    ),
    WRONG_SCORE._replace(
        models=mistakes.wrong(
            "score",
            lambda case, leaf, ply: leaf.payoffs()[P1],
            lambda case, leaf, ply: leaf.payoffs()[case.tree.player],
            lambda case, leaf, ply: leaf.payoffs()[leaf.player],
        )
    ),
]

ALGORITHMS = [
    algorithm(
        "paranoid",
        "paranoid(state, me)",
        (13, "Paranoid search"),
        hint="Only one score matters, `payoffs()[me]`. One player wants it large, and all the "
        "others want it small.",
        cases=_cases,
        mistakes=_MISTAKES,
    ),
]
