"""The exercises and predictions of chapter 00."""

from gtbook.formats.notation import tree
from gtbook.scores import show
from gtbook.search.minimax import minimax
from gtbook.state import P1, P2
from gtbook.trees.tree import Tree
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.words import folded


def _sure_of_two(tree: Tree) -> str | None:
    if tree.player != P1 or sorted(folded(child.name) for child in tree.children) != [
        "left",
        "right",
    ]:
        return "P1 must start, with two moves called left and right."
    for child in tree.children:
        if child.player != P2 or child.height != 1 or len(child.children) != 2:
            return f"After {child.name}, P2 must choose between two scores, as in `[3, 9]`."
    value = minimax(tree).value
    return None if value == 2 else f"Here P1 can be sure of {show(value)}."


EXERCISES = [
    Exercise(
        "first-move",
        equal_to(
            lambda: minimax(tree("[left=[3, 9], right=[5, 6]]")).move,
            "Find what P2 would pay on each side.",
            {"left": "The 9 is on the left, but P2 chooses there, and he would pay 3."},
            names=["left", "right"],
        ),
        hint="Cover the tree above P2's triangles. Which box would he choose on each side?",
        why="P2 would pay 3 on the left and 5 on the right, so P1 goes right.",
        code='answer = "right"',
    ),
    Exercise(
        "first-tree",
        tree_with(_sure_of_two),
        hint="P2 picks the smaller box on each side. Make the better of those two a 2.",
        why="For example, let P2 hold P1 to 2 on one side and to less on the other.",
        code='answer = "[left=[2, 8], right=[0, 9]]"',
    ),
]

_ANOTHER = tree("[left=[2, 8], right=[5, 3]]")
PREDICTIONS = [
    Prediction(
        "left-or-right",
        Takes.CHOICE,
        "The best box for you is the 8. Which way should you go?",
        lambda: minimax(_ANOTHER).move,
        "P2 chooses last, and pays as little as he can: 2 on the left, and 3 on the right.",
        {"left": "The 8 is there, but it is not you who picks the box.", "right": ""},
        shown=lambda: _ANOTHER,
        after=lambda: minimax(_ANOTHER),
    ),
]
