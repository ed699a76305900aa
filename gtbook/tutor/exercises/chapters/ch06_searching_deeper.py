"""The exercises and predictions of chapter 06."""

from gtbook.formats.notation import tree
from gtbook.games.checkers.evaluation import Evaluation
from gtbook.games.checkers.rules import Checkers
from gtbook.scores import INF
from gtbook.search.alphabeta import alphabeta
from gtbook.search.minimax import minimax
from gtbook.state import P1, Move
from gtbook.trees.tree import Tree, changed
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import sample_positions

_ENTRIES = {"a": (4, 5, 5), "b": (4, 7, INF), "c": (4, 3, INF), "d": (2, 5, 5), "e": (4, -INF, 1)}


def _misleads(tree: Tree) -> str | None:
    guesses = [child.estimate for child in tree.children]
    if tree.height != 2 or tree.player != P1 or not all(guesses):
        return "The tree needs depth 2, P1 at the root, and a ~ estimate on each of her moves."
    by_guess = changed(
        tree, children=sorted(tree.children, key=lambda c: c.estimate or (), reverse=True)
    )
    typed, guessed = alphabeta(tree).leaves, alphabeta(by_guess).leaves
    return None if guessed > typed else f"It reads {typed} as typed, and {guessed} when sorted."


def _ordered(state: Checkers, evaluate: Evaluation) -> list[Move]:
    return sorted(state.moves(), key=lambda m: evaluate(state.play(m)), reverse=state.player == P1)


EXERCISES = [
    Exercise(
        "price-of-deepening",
        equal_to(
            lambda: sum(3**depth for depth in range(1, 6)),
            "Add up five powers of 3.",
            {243: "That is the last search alone."},
        ),
        hint="The searches read 3, 9, 27 leaves, and so on.",
        why="3 + 9 + 27 + 81 + 243 = 363, just under one and a half times the last search alone.",
        code="answer = 363",
    ),
    Exercise(
        "table-entries",
        equal_to(
            lambda: {
                letter
                for letter, (depth, low, high) in _ENTRIES.items()
                if depth >= 4 and (low == high or low >= 6 or high <= 2)
            },
            "An entry must be deep enough, and either exact or wholly outside the window.",
            {frozenset("abde"): "Entry d looked only two plies ahead."},
            names=_ENTRIES,
        ),
        hint="For each entry, ask whether returning its number keeps alpha-beta's contract.",
        why="a is exact. b and e put the value outside the window, which is all that the caller "
        "needs. c leaves the value open inside the window, and d is too shallow.",
        code='answer = {"a", "b", "e"}',
    ),
    Exercise(
        "bad-guess",
        tree_with(_misleads),
        hint="Type the best move first, and give it the lower estimate.",
        why="Ordering by a wrong guess costs time, though it never costs the right answer.",
        code='answer = "[[5, 6] ~ 0, [1, 2] ~ 9]"',
    ),
    Exercise(
        "order-by-estimate",
        function_like(
            "ordered(state, evaluate)",
            _ordered,
            lambda: [(p, Evaluation()) for p in sample_positions()],
        ),
        hint="Estimates are from P1's side, so P2 wants the smallest first. `sorted` is stable.",
        why="Sort by the estimate of the position after each move, largest first only for P1.",
        code="""
        def ordered(state, evaluate):
            def estimate(move):
                return evaluate(state.play(move))

            return sorted(state.moves(), key=estimate, reverse=state.player == gt.P1)
        """,
    ),
]

_TWICE = tree("A=P1[B=P2[C=2, X=P1[4, 8]], D=P2[Y=P1[4, 8], E=6]]")


def _with_a_careless_table() -> Tree:
    stored = alphabeta(_TWICE).values["X"].value
    return tree(f"A=P1[{_TWICE['B']}, D=P2[Y={stored}, {_TWICE['E']}]]")


PREDICTIONS = [
    Prediction(
        "cost-of-the-rest",
        Takes.CHOICE,
        "Suppose that each depth costs four times as much as the one before. What do all the "
        "earlier depths together cost, beside the last?",
        lambda: f"About 1/{round(1 / sum(4**-back for back in range(1, 20)))} of it",
        "They cost 1/4 + 1/16 + 1/64 + … of it, which never reaches a third.",
        {
            "About 1/10 of it": "The depth before the last costs a quarter of it alone.",
            "About 1/3 of it": "",
            "About 3/4 of it": "They shrink faster than that.",
        },
    ),
    Prediction(
        "a-careless-table",
        Takes.NUMBER,
        "Suppose that a table had stored the number that X reported, as its value, and had handed "
        "that to Y. What would the root come out as?",
        lambda: minimax(_with_a_careless_table()).value,
        'X reported 4, which meant only "at least 4". With 4 for Y, D is worth 4, and so is the '
        "root. Its true value is 6.",
        {
            6: "That is the true value, which needs Y to be searched.",
            2: "P1 still takes the better of B and D.",
        },
        after=lambda: minimax(_with_a_careless_table()),
    ),
]
