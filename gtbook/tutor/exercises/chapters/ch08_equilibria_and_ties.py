"""The exercises and predictions of chapter 08."""

from collections.abc import Callable
from functools import partial

from gtbook.formats.notation import tree
from gtbook.games.examples import example
from gtbook.scores import show
from gtbook.search.maxn import maxn
from gtbook.state import P1, P2, Move
from gtbook.theory.equilibria import deviations, equilibria, outcomes
from gtbook.theory.paths import Path, play
from gtbook.trees.addresses import moves_to
from gtbook.trees.tree import Tree, walk
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, sum_of_ten, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import each_tree, sample_trees

_PROFILE = "A=P1[B=P2[D=(5,2,3), E=(2,3,5)], C=P2[F=(7,1,2), G=(4,4,2)]]"
_SETS = "A=P1[B=P2[E=(1,4,5), F=(6,4,0)], C=(4,5,1), D=P2[G=(3,2,5), H=(5,2,3), I=(9,1,0)]]"


def _has_kingmaker(tree: Tree) -> str | None:
    found = sorted(outcomes(tree))
    both = all(any(payoffs[p] >= 8 for payoffs in found) for p in (P1, P2))
    return sum_of_ten(tree) or (None if both else f"The outcomes are {show(tuple(found))[1:-1]}.")


def _is_equilibrium(tree: Tree, choose: Callable[[Tree], Move]) -> bool:
    profile = {moves_to(tree, place): choose(node) for place, node in walk(tree) if node.children}
    return not deviations(tree, profile)


def first_move(state: Tree) -> Move:
    return state.moves()[0]


def maxn_move(state: Tree) -> Move:
    return maxn(state, ties="last", record=False).move


EXERCISES = [
    Exercise(
        "outcomes",
        function_like("my_outcomes(state)", outcomes, partial(each_tree, 3, 120)),
        hint="Return a set of tuples. The floor is a `max`, over the children, of a `min`.",
        why="Keep each of the children's outcomes that gives the mover the floor or more.",
        code="""
        def my_outcomes(state):
            if not state.moves():
                return {state.payoffs()}
            children = [my_outcomes(state.play(move)) for move in state.moves()]
            floor = max(min(value[state.player] for value in child) for child in children)
            return {value for value in set.union(*children) if value[state.player] >= floor}
        """,
    ),
    Exercise(
        "who-deviates",
        equal_to(
            lambda: {d.node for d in deviations(tree(_PROFILE), {"A": "B", "B": "D", "C": "G"})},
            "At each node, change only that node's choice, and follow the profile below it.",
            {frozenset("AB"): "At A, P1 compares with the profile as it is: B gives her 5, C 4."},
            names="ABCDEFG",
        ),
        hint="There are three nodes to test. Compare only the mover's own score.",
        why="At B, P2 would get 3 instead of 2. At C he has his best. At A, P1 has 5 and would "
        "get 4, as long as P2 keeps to the profile.",
        code='answer = {"B"}',
    ),
    Exercise(
        "all-outcomes",
        equal_to(
            lambda: outcomes(tree(_SETS)),
            "Find the outcomes of B, C and D first. Then keep those that reach P1's floor.",
            {frozenset("CFH"): "Those are the right leaves. Give their tuples."},
        ),
        hint="P2 never takes I. P1's worst scores from B, C and D are 1, 4 and 3.",
        why="B gives E or F, and D gives G or H. The floor is 4, from C, which leaves F, C and H.",
        code="answer = {(6, 4, 0), (4, 5, 1), (5, 2, 3)}",
    ),
    Exercise(
        "kingmaker",
        tree_with(_has_kingmaker, players=3),
        hint="Let P3 make the only choice, and get the same either way.",
        why="A player with nothing at stake can decide who wins. Such a player is a kingmaker.",
        code='answer = "P3[(9,0,1), (0,9,1)]"',
    ),
    Exercise(
        "is-equilibrium",
        function_like(
            "is_equilibrium(state, choose)",
            _is_equilibrium,
            lambda: [(t, rule) for t in sample_trees(3) for rule in (first_move, maxn_move)],
        ),
        hint="Write a helper that follows `choose` to a leaf. Then test this node and all below.",
        why="No move here may beat the chosen one, and the same must hold below every child, "
        "chosen or not.",
        code="""
        def result(state, choose):
            while state.moves():
                state = state.play(choose(state))
            return state.payoffs()

        def is_equilibrium(state, choose):
            children = [state.play(move) for move in state.moves()]
            return all(
                result(child, choose)[state.player] <= result(state, choose)[state.player]
                and is_equilibrium(child, choose)
                for child in children
            )
        """,
    ),
]

_REGRET = tree("A=P1[B=P2[D=(4,4,2), E=(7,1,2)], C=P2[F=(2,3,5), G=(3,6,1)]]")
_CHOICES = {"A": "B", "B": "D", "C": "F"}
_FLOORED = tree("A=P1[B=P2[D=(6,3,1), E=(3,3,4)], C=P2[F=(4,2,4), G=(5,2,3)]]")


def _spliced() -> Path:
    blue, yellow = equilibria(example("ties"))
    return play(example("ties"), blue.of(P1), yellow.of(P2))


PREDICTIONS = [
    Prediction(
        "find-the-regret",
        Takes.CLICK,
        "A profile has P1 play B, and P2 play D at B and F at C. At which node does a deviation "
        "pay?",
        lambda: deviations(_REGRET, _CHOICES)[0].node,
        "At C, P2 gets 3 from F and would get 6 from G. That counts although play never reaches C.",
        {
            "A": "P1 has 4 from B. Going to C would lead to F, and give her 2.",
            "B": "P2 has 4 from D, and would get 1 from E.",
            "C": "",
        },
        shown=lambda: _REGRET,
    ),
    Prediction(
        "spliced-score",
        Takes.NUMBER,
        "P1 plays her part of blue, and P2 his part of yellow. What does P1 get?",
        lambda: _spliced().payoffs[P1],
        "She goes to C, expecting D, and he plays E. That is less than she gets in either "
        "equilibrium.",
        {6: "That needs P2 to play D, as in blue.", 4: "That needs P1 to stay at B, as in yellow."},
        after=_spliced,
    ),
    Prediction(
        "never-the-outcome",
        Takes.CLICK,
        "Just one of these leaves is never the outcome, however the ties are broken. Which?",
        lambda: next(leaf for leaf in "DEFG" if _FLOORED[leaf].payoffs() not in outcomes(_FLOORED)),
        "P1's worst is 3 at B and 4 at C, so the floor is 4. Only E falls below it.",
        {
            "D": "It gives P1 more than anything under C.",
            "E": "",
            "F": "P1 takes it if B would give her E.",
            "G": "P1 takes it if B would give her E.",
        },
        shown=lambda: _FLOORED,
    ),
]
