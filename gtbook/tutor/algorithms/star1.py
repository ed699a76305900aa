"""Star1: alpha-beta that also cuts at chance nodes. Chapter 18."""

import operator
import random
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from gtbook.display.pictures.sentences import say
from gtbook.formats import notation
from gtbook.scores import alike
from gtbook.search.alphabeta import alphabeta
from gtbook.search.reasons import Window
from gtbook.search.result import Result
from gtbook.state import CHANCE
from gtbook.trees.random_trees import uneven_tree
from gtbook.trees.tree import Place, Tree
from gtbook.tutor.algorithms.minimax import OF_CHANCE
from gtbook.tutor.diagnosing import mistakes, stock, wrong_calls, wrong_numbers
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Arguments
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.diagnosing.searches import explain_search
from gtbook.tutor.diagnosing.styles import TracedRun
from gtbook.tutor.diagnosing.wrong_calls import WrongCall
from gtbook.tutor.problems.cuts import first_error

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
    """`number` is the lowest and the highest score."""

    gives_a_move = False

    @property
    def arguments(self) -> Arguments:
        return self.tree, *self.number

    @property
    def given(self) -> str:
        return "`low` = {} and `high` = {}".format(*self.number)

    def search(self, tree: Tree, strict: bool = True) -> Result:
        return alphabeta(tree, scores=self.number, strict=strict)

    def readings(self) -> Iterator[set[Place]]:
        return (self.search(self.tree, strict)._recorded().scored() for strict in (True, False))

    def window_below(self, node: Tree, window: Window, values: Sequence[Any]) -> Window:
        if node.player is not CHANCE:
            return super().window_below(node, window, values)
        (low, high), odds = self.number, node.probabilities()
        seen, unread = sum(map(operator.mul, odds, values)), sum(odds[len(values) + 1 :])
        share = 1 / Fraction(odds[len(values)])
        return Window(
            (window.alpha - seen - unread * high) * share,
            (window.beta - seen - unread * low) * share,
        )


def _case(rng: random.Random, i: int) -> _Star1Case:
    low, high = rng.choice([(-4, 4), (-4, 4), (2, 9), (-30, -5)])
    score = partial(rng.randint, low, high)
    if i < 280:
        shape = _SHAPES[i // 2 % 4].format(*(("P1", "P2") if i % 2 else ("P2", "P1")))
        tree = notation.tree(re.sub("#", lambda _: str(score()), shape))
    else:
        options: Any = {"first": i % 2, "in_turn": i % 4 > 0, "chance": 0.4}
        tree = uneven_tree(rng, i % 5, lambda: (x := score(), -x), 2, **options)
    return _Star1Case(tree, (low, high))


def _cases() -> Iterator[_Star1Case]:
    yield from map(partial(_case, random.Random(18)), range(400))
    for (low, high), lines in _WRITTEN.items():
        for tree in stock.written(lines):
            yield from (
                _Star1Case(tree, (low, high)),
                _Star1Case(stock.turned(tree, 1), (-high, -low)),
            )


def _first_wrong_call(run: TracedRun) -> WrongCall:
    """A leaf that is read without need comes of a window that is too wide, or of a missed test."""
    case, needless = run.case, wrong_calls.needless_visit(run)
    if run.trial.fault != "leaves":
        return wrong_numbers.first_wrong_call(run)
    if (disorder := wrong_calls.out_of_order(run)) or not needless:
        return disorder or wrong_calls.unfollowed(run)
    went = f"Your function went on to {case.name_of(needless.place)}, which Star1 skips."
    for visit in needless.path()[:-1]:
        due = wrong_numbers.due_window(case, visit)
        ends = [
            [wrong_numbers.clamped(end, case.number) for end in w]
            for w in (visit.window or due, due)
        ]
        if not alike(*ends):
            matters = f"Its window should be from {say(due.alpha)} to {say(due.beta)}."
            return wrong_numbers.handing(run, visit, matters, went)
    right = case.search(case.named)
    leaf = next(case.name_of(visit.place) for visit in needless.walk() if visit.has_read)
    why = first_error(right, set(right.skipped) - {leaf})
    return WrongCall(
        "missed-cut", needless.parent or needless, f"{went} In Star1, {why}", needless.began
    )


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
        explain=partial(explain_search, _first_wrong_call),
        praise="It gives the right answer in all {} cases, and it makes the cuts.",
    ),
]
