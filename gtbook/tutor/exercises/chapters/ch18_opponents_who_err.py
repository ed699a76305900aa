"""The exercises and predictions of chapter 18."""

import itertools
import random
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from gtbook.display.pictures.draw import draw
from gtbook.formats.notation import tree
from gtbook.scores import INF, average, show
from gtbook.search.alphabeta import alphabeta
from gtbook.search.minimax import minimax
from gtbook.state import CHANCE, P1, P2, Number
from gtbook.theory.sweeping import sweep
from gtbook.trees.edits import lettered
from gtbook.trees.random_trees import lone_score, uneven_tree
from gtbook.trees.tree import Tree
from gtbook.trees.walking import has_chance, leaves_of
from gtbook.tutor.diagnosing.check_function import check_function
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import by_hand, equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes, yes_if
from gtbook.tutor.exercises.samples import each_tree, sample_trees
from gtbook.tutor.problems.cuts import first_slip
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import guarded
from gtbook.tutor.running.positions import Log, call_on_positions

_LOW, _HIGH = -4, 4
_CUTS = (
    "A=[B=5, C=chance[E=P2[I=4, J=0], F=P2[K=8, L=7]], D=chance[G=P2[M=8, N=7], H=P2[O=2, P=6]]]"
)
_TRAP = tree("A=[B=[D=4, E=5], C=[F=9, G=9, H=0]]")


def at_random(state: Any) -> list[Number]:
    return [Fraction(1, len(state.moves()))] * len(state.moves())


def likes_the_first(state: Any) -> list[Number]:
    half = [p / 2 for p in at_random(state)]
    return [half[0] + Fraction(1, 2), *half[1:]]


def _expectimax(node: Tree, model: Callable[[Tree], Sequence[Number]]) -> Any:
    if not node.children:
        return node.payoffs()[P1]
    values = [_expectimax(child, model) for child in node.children]
    return max(values) if node.player == P1 else average(model(node), values)


def _with_dice() -> list[Tree]:
    """Random trees seldom have a bound, then a chance node, then a cut. So many are built so."""
    rng = random.Random(18)
    shapes = ["{0}[#, chance[{1}[#, #], #]]", "{0}[#, chance[1/4: #, 1/2: {1}[#, #], 1/4: #]]"]
    built = [
        re.sub("#", lambda _: str(rng.randint(_LOW, _HIGH)), shape.format(*movers))
        for shape in shapes * 50
        for movers in (("P1", "P2"), ("P2", "P1"))
    ]
    return list(map(tree, built)) + [
        uneven_tree(rng, 2 + i % 3, lambda: lone_score(rng, _HIGH), 2, first=i % 2, chance=0.4)
        for i in range(100)
    ]


def _is_star1(answer: Any) -> Report:
    """It must give every value, and skip what is skipped even when no tie cuts."""
    trees = sorted(_with_dice(), key=lambda tree: tree.size)
    cases = [(tree, _LOW, _HIGH) for tree in trees]
    report = check_function(
        answer, "star1(state, low, high)", cases, lambda t, *_: minimax(t).value
    )
    with guarded() as guard:
        for named in map(lettered, trees if report else ()):
            call_on_positions(guard, answer, (named, _LOW, _HIGH), log := Log())
            strict, on_ties = (
                alphabeta(named, scores=(_LOW, _HIGH), strict=flag) for flag in (True, False)
            )
            read = {leaf.name for place, leaf in leaves_of(named).items() if place in log.read}
            if needless := sorted(read & set(strict.skipped) & set(on_ties.skipped)):
                words = (
                    f"The values are right, but on the tree below, with scores from {_LOW} to "
                    f"{_HIGH}, it reads {needless[0]}. In Star1, "
                    f"{first_slip(strict, set(strict.skipped) - {needless[0]})}"
                )
                return Report(False, words, "missed-cut", named, draw(strict))
    return report


def _window_unchanged(node: Tree, alpha: Number = -INF, beta: Number = INF) -> Any:
    if not node.children:
        return node.payoffs()[P1]
    values = []
    for child in node.children:
        values.append(value := _window_unchanged(child, alpha, beta))
        alpha = max(alpha, value) if node.player == P1 else alpha
        beta = min(beta, value) if node.player == P2 else beta
        if alpha >= beta:
            break
    if node.player is CHANCE:
        return average(node.probabilities(), values)
    return max(values) if node.player == P1 else min(values)


def _is_too_gloomy(given: Tree) -> str | None:
    if not has_chance(given):
        return "Without a chance node, the careless search is plain alpha-beta."
    careless, true = _window_unchanged(given), minimax(given).value
    if careless < true:
        return None
    return f"Here the careless search gives {show(careless)}, and the true value is {show(true)}."


def _safe_and_hopeful(node: Tree) -> Any:
    if not node.children:
        return node.payoffs()[P1], node.payoffs()[P1]
    pairs = list(map(_safe_and_hopeful, node.children))
    sure, hoped = zip(*pairs, strict=True)
    return max(pairs) if node.player == P1 else (min(sure), average(at_random(node), hoped))


def _worth_of_the_trap(slip: Fraction) -> Any:
    """Each move of P1's, if P2 moves at random with this probability, and otherwise at his best."""
    careless = _TRAP.with_mover(P2, CHANCE)
    return [
        slip * minimax(careless[move]).value + (1 - slip) * minimax(_TRAP[move]).value
        for move in _TRAP.moves()
    ]


def _break_even() -> Any:
    (b0, c0), (b1, c1) = _worth_of_the_trap(Fraction(0)), _worth_of_the_trap(Fraction(1))
    return (b0 - c0) / ((c1 - c0) - (b1 - b0))


EXERCISES = [
    Exercise(
        "expectimax",
        function_like(
            "expectimax(state, model)",
            _expectimax,
            lambda: list(itertools.product([_TRAP, *sample_trees()], (at_random, likes_the_first))),
        ),
        hint="P1's nodes are as in minimax. At P2's, weigh each child's value by its entry in "
        "`model(state)`.",
        why="P1 takes the largest value, and P2's nodes average by the model's probabilities.",
        code=Section.EXPECTIMAX,
    ),
    Exercise(
        "star1",
        _is_star1,
        hint="At a chance node keep two running numbers: the weighted sum of what you have seen, "
        "and the probability that is still unread. They give the least and the most that the node "
        "can be worth.",
        why="Before each outcome, test whether the average can still fall inside the window, and "
        "work out what the outcome would need for that.",
        code=Section.STAR1,
    ),
    Exercise(
        "how-careless",
        equal_to(
            _break_even,
            "Write the worth of B, and of C, in terms of that probability.",
            {
                Fraction(
                    2, 3
                ): "B gains from his slips too: it is worth 4.5 when he moves at random."
            },
        ),
        hint="With the probability p, B is worth 4 + p/2 and C is worth 6p.",
        why="4 + p/2 = 6p gives p = 8/11.",
        code='answer = "8/11"',
    ),
    Exercise(
        "cuts-under-chance",
        by_hand("chance-pruning", _CUTS),
        hint="P1 has 5. What must E be worth for C to beat that, if F were the highest score?",
        why="E needs more than 2, so both its leaves are read. It is worth 0, so C is at most 4, "
        "and F is skipped. G is worth 7, so H needs more than 3, and O's 2 cuts P.",
        code='answer = {"K", "L", "P"}',
    ),
    Exercise(
        "a-careless-window",
        tree_with(_is_too_gloomy),
        hint="In the chapter's tree an upper bound was averaged, so the result was too high. Swap "
        "the two players.",
        why="P1's node is cut at 6, which is only a lower bound. The average takes it for a value.",
        code='answer = "P2[5, chance[P1[6, 9], 2]]"',
    ),
    Exercise(
        "safe-and-hopeful",
        function_like(
            "safe_and_hopeful(state)",
            _safe_and_hopeful,
            lambda: [(tree("[[1, 2], [1, 8], [0, 99]]"),), *each_tree()],
        ),
        hint="Python compares pairs by their first entries, and only then by their second.",
        why="She takes the best pair. His nodes take the least of what is sure, and the average of "
        "what is hoped for.",
        code="""
        def safe_and_hopeful(state):
            if not state.moves():
                return state.payoffs()[gt.P1], state.payoffs()[gt.P1]
            pairs = [safe_and_hopeful(state.play(move)) for move in state.moves()]
            if state.player == gt.P1:
                return max(pairs)
            return min(sure for sure, _ in pairs), sum(hoped for _, hoped in pairs) / len(pairs)
        """,
    ),
]

_COIN = tree("A=[B=6, C=chance[D=0, E=0]]")
PREDICTIONS = [
    Prediction(
        "against-a-coin",
        Takes.NUMBER,
        "P2 picks each of his moves with equal probability, and P1 knows it. What can she expect?",
        lambda: minimax(_TRAP.with_mover(P2, CHANCE)).value,
        "B averages 4.5, and C averages (9 + 9 + 0) / 3. She goes to C.",
        {
            4: "That is what she is sure of against a perfect opponent.",
            Fraction(9, 2): "That is what B is worth. She may change her move.",
            9: "He is not helping her: one time in three he finds H.",
        },
    ),
    Prediction(
        "the-unread-outcome",
        Takes.CHOICE,
        "Now every leaf lies from 0 to 10, and D is still 1. May the search skip E?",
        lambda: yes_if(alphabeta(tree("[5, chance[1, 9]]"), scores=(0, 10)).skipped),
        "E could be 10, and C would then average 5.5, which beats 5. The search must look.",
        {"Yes": "E is 9, but the search does not know that until it looks.", "No": ""},
    ),
    Prediction(
        "low-enough-to-cut",
        Takes.NUMBER,
        "P1 has 6 at B, and every leaf lies from 0 to 9. C is a fair coin between D and E. What is "
        "the highest score for D at which E is skipped?",
        lambda: sweep(_COIN, "D", scores=(0, 9))[0].high,
        "At best E is 9, and (3 + 9) / 2 only ties with 6.",
        {6: "That would be so if P2 chose at C. But a high E can make up for a low D."},
    ),
]
