"""The exercises and predictions of chapter 14."""

from fractions import Fraction

from gtbook.formats.notation import tree
from gtbook.scores import show
from gtbook.search.minimax import minimax
from gtbook.state import P1, Number
from gtbook.trees.tree import Tree
from gtbook.trees.walking import has_chance
from gtbook.tutor.diagnosing.check_uct import check_uct
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import each_tree
from gtbook.tutor.problems.problem import Problem

_DICE = "P1[chance[1/2: P2[4, 8], 1/2: P2[2, 6]], chance[1/4: P2[12, 20], 3/4: P2[0, 1]], 3.5]"


def _random_play(tree: Tree) -> Number:
    if not tree.children:
        return tree.payoffs()[P1]
    return sum(map(_random_play, tree.children)) * Fraction(1, len(tree.children))


def _fools_samples(tree: Tree) -> str | None:
    if len(tree.children) != 3 or tree.player != P1 or has_chance(tree):
        return "P1 needs three moves at the root, and there must be no chance nodes."
    means = tuple(map(_random_play, tree.children))
    values = tuple(minimax(child).value for child in tree.children)
    i = means.index(max(means))
    if means.count(means[i]) == 1 and values.count(values[i]) == 1 and values[i] == min(values):
        return None
    return f"The moves average {show(means)}, and their values are {show(values)}."


EXERCISES = [
    Exercise(
        "uct",
        check_uct,
        hint="Know each node of the tree by the moves that lead to it, and keep two dicts: its "
        "visits, and the total payoff of the player who chose it.",
        why="Walk down by the rule until one step past the tree, play on at random, and credit "
        "each node on the way to the player who chose it.",
        code=Section.UCT,
    ),
    Exercise(
        "expected-value",
        equal_to(
            lambda: minimax(tree(_DICE)).value,
            "Minimise at P2's nodes, average at the circles, and maximise at the root.",
            {6: "The second circle's children are not equally likely."},
        ),
        hint="P2's four nodes are worth 4, 2, 12 and 0.",
        why="The circles are worth ½ × 4 + ½ × 2 = 3 and ¼ × 12 + ¾ × 0 = 3. The sure 3.5 wins.",
        code="answer = 3.5",
    ),
    Exercise(
        "break-even",
        equal_to(
            lambda: Fraction(3, 9 + 3),
            "Give the probability p, from 0 to 1, at which 9p − 3(1 − p) is 0.",
            {25: "That is the right number in per cent. Give it as a probability."},
        ),
        hint="Write the expected value of entering in terms of p.",
        why="9p − 3(1 − p) = 0 gives 12p = 3.",
        code="answer = 1 / 4",
    ),
    Exercise(
        "fool-for-samples",
        tree_with(_fools_samples),
        hint="Hide one strong reply among several blunders.",
        why="An average counts the opponent's blunders, and minimax counts only his best reply.",
        code='answer = "[1, 2, [9, 9, 0]]"',
    ),
    Exercise(
        "random-play",
        function_like("random_play(state)", _random_play, each_tree),
        hint="Treat every inner node as a chance node whose moves are equally likely.",
        why="Average the children, and not the leaves: a leaf near the root is reached more often.",
        code="""
        def random_play(state):
            moves = state.moves()
            if not moves:
                return state.payoffs()[gt.P1]
            return sum(random_play(state.play(move)) for move in moves) / len(moves)
        """,
    ),
]

_TOSS = tree("A=P1[B=2, C=chance[1/4: D=P2[F=8, G=12], 3/4: E=P2[H=6, I=-4]]]")
_LURE = tree("A=[B=4, C=[D=9, E=8, F=0, G=9]]")
_SO_FAR = tree("A=[B=[D=[H=1, I=1, J=1], E=[K=1, L=0, M=0]], C=[F=[N=-1, O=-1], G=[P=-1, Q=0]]]")
PREDICTIONS = [
    Prediction(
        "a-toss-and-a-reply",
        Takes.NUMBER,
        "What is the chance node C worth?",
        lambda: minimax(_TOSS["C"]).value,
        "P2 makes D worth 8 and E worth −4. So C is worth ¼ × 8 + ¾ × (−4), and P1 prefers B.",
        {
            2: "D and E are not equally likely.",
            -4: "Chance is no enemy: it averages.",
            8: "Chance is no friend: it averages.",
        },
        shown=lambda: _TOSS,
        after=lambda: minimax(_TOSS),
    ),
    Prediction(
        "the-lure",
        Takes.NUMBER,
        "What will many playouts through C average?",
        lambda: _random_play(_LURE["C"]),
        "Random play takes each leaf as often as any other: (9 + 8 + 0 + 9) / 4. So C looks "
        "better than the sure 4, and is really worth 0.",
        {0: "That is its true value, but a random P2 finds F only one time in four."},
    ),
    Prediction(
        "the-next-game",
        Takes.CLICK,
        "Ten games have been played, and c = 2. Which of the four lowest triangles does the next "
        "game select?",
        lambda: Problem("ucb", _SO_FAR).answer,
        "At A, B has 0.67 + 1.24 and C has −0.75 + 1.52, so P1 selects B. There D and E have the "
        "same bonus, and P2's means are −1 and −0.33.",
        {
            "D": "That is best for P1. But P2 chooses at B, and his payoff is minus hers.",
            "E": "",
            "F": "C has the larger bonus, but its mean is too far behind.",
            "G": "C has the larger bonus, but its mean is too far behind.",
        },
        shown=lambda: _SO_FAR,
    ),
]
