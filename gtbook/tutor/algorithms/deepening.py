"""Iterative deepening within a budget of moves. Chapter 06."""

import copy
import itertools
import random
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, Self

from gtbook.formats import notation
from gtbook.scores import alike
from gtbook.search.minimax import minimax
from gtbook.search.result import Result
from gtbook.state import Move
from gtbook.trees.tree import Tree, walk
from gtbook.tutor.diagnosing import mistakes, stock, wrong_calls
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Trial
from gtbook.tutor.diagnosing.runs import TracedRun
from gtbook.tutor.diagnosing.search_cases import SearchCase, guess, to_depth
from gtbook.tutor.diagnosing.searches import explain_search
from gtbook.tutor.diagnosing.wrong_calls import WrongCall
from gtbook.tutor.running.tracing import Call
from gtbook.words import counted, joined


class _DeepeningCase(SearchCase):
    @property
    def budget(self) -> int:
        return int(self.others["budget"])

    @property
    def steps(self) -> int:
        return super().steps + 20 * self.budget

    def to_depth(self, depth: int) -> SearchCase:
        """One of the searches that make up a deepening."""
        return SearchCase(self.tree, to_depth(depth))

    @cached_property
    def costs(self) -> list[int]:
        """The positions that minimax visits in deepening to depth 1, to depth 2, and so on."""
        plies = [len(place) for place, _ in walk(self.tree)]
        depths = range(1, self.tree.height + 1)
        return list(itertools.accumulate(sum(ply <= depth for ply in plies) for depth in depths))

    @property
    def affordable_depth(self) -> int:
        """What any deepening finishes within the budget, however it counts to the last move."""
        return max(1, sum(cost < self.budget for cost in self.costs))

    @cached_property
    def answers(self) -> list[tuple[Any, Move]]:
        depths = range(self.affordable_depth, self.tree.height + 1)
        return [answer for depth in depths for answer in self.to_depth(depth).answers]

    def fault(self, trial: Trial) -> str | None:
        return "budget" if trial.plays > self.budget else super().fault(trial)

    def search(self, tree: Tree) -> Result:
        return minimax(tree, self.affordable_depth, guess)

    def smaller(self) -> Iterator[Self]:
        return (case for case in super().smaller() if case.costs and case.costs[0] < case.budget)


def _cases() -> Iterator[_DeepeningCase]:
    """Budgets that end just after a depth, and in the middle of the next."""
    rng = random.Random(5)
    small = [tree for tree in stock.written(stock.TWO_PLAYERS) if tree.children]
    trees = [
        *(stock.with_guesses(t, rng) for t in small),
        *stock.grown(rng, 30, stock.lone(rng, 9), estimates=True),
    ]
    trees += [stock.with_guesses(tree, rng) for tree in stock.written(stock.INFINITE)]
    trees.append(stock.with_guesses(notation.tree("[" * 24 + "11, 12" + "]" * 24), rng))
    for tree in trees:
        costs = _DeepeningCase(tree).costs
        middles = [(cost + more) // 2 for cost, more in itertools.pairwise(costs)]
        for budget in sorted({*(cost + 1 for cost in costs), *middles[-2:]}):
            yield _DeepeningCase(tree, {"budget": budget, "evaluate": guess})


def _searches_in(run: TracedRun, call: Call) -> list[Call]:
    """The innermost calls that search from the root."""
    return [
        search
        for inner in run.inner(call)
        if inner.place == ()
        for search in _searches_in(run, inner) or [inner]
    ]


def _first_wrong_call(run: TracedRun) -> WrongCall:
    case, trial = run.trial.case, run.trial
    plays = [(i, m.place) for i, m in enumerate(run.moments) if m.kind == "play" and m.place]
    if trial.fault == "budget":
        moment, place = plays[case.budget]
        words = (
            f"The budget was spent when your function played the move to {case.name_of(place)}. "
            f"That was its move number {case.budget + 1}, of {len(plays)} in all."
        )
        return WrongCall("over-budget", (), words, moment)
    searches = _searches_in(run, run.calls[0])
    rights = _searches_in(run.repaired, run.repaired.calls[0]) if run.repaired else []
    depths = [max(map(len, run.entered(search))) for search in searches]
    for search, right, depth in itertools.zip_longest(searches, rights[: len(searches)], depths):
        (part := copy.copy(run)).case = case.to_depth(depth)
        # A search that ran into the budget may return anything.
        had_room = search.ended and sum(i < search.ended for i, _ in plays) + depth < case.budget
        is_off = not alike(run.value(search), part.case.answers[0][0])
        if had_room and is_off and wrong_calls.is_wrong(part, search, right):
            error = wrong_calls.descend(part, search, right)
            return error._replace(words=f"In the search to depth {depth}: {error.words}")
    depth = case.affordable_depth
    fits = [less for less in range(1, depth) if not case.to_depth(less).fault(trial)]
    words = joined(
        f"Your function played {counted(len(plays), 'move')}.",
        f"Its searches reached these depths in turn: {str(depths[:8])[1:-1]}." if depths else "",
        f"Its answer is that of {f'depth {fits[-1]}' if fits else 'no finished depth'}.",
        f"The budget is enough to finish depth {depth}.",
    )
    return WrongCall("depth-kept", (), words)


ALGORITHMS = [
    algorithm(
        "deepening",
        "deepen(state, budget, evaluate)",
        (6, "Iterative deepening"),
        hint="Count the moves that you play, over all the depths together. When none is left, "
        "leave the search at once, perhaps by an exception, and keep the answer of the "
        "depth before.",
        cases=_cases,
        mistakes=[mistakes.SWAPPED],
        explain=partial(explain_search, first_wrong_call=_first_wrong_call),
    ),
]
