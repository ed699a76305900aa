"""The exercises and predictions of chapter 10."""

from typing import Any

from gtbook import unsound
from gtbook.formats.notation import tree
from gtbook.games.examples import example, zipper
from gtbook.scores import show
from gtbook.search.maxn import maxn
from gtbook.state import P1, P2, P3, Payoffs
from gtbook.trees.tree import Tree
from gtbook.trees.walking import inner_nodes
from gtbook.tutor.answers.arithmetic import FormError
from gtbook.tutor.answers.key import Key
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, sum_of_ten, tree_with, verdict
from gtbook.tutor.exercises.prediction import Prediction, Takes, yes_if
from gtbook.tutor.exercises.samples import splits
from gtbook.tutor.report import Report

_SPLITS = [(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)]


def _deciding_leaf(answer: Any) -> Report:
    try:
        leaf = Key((0, 3, 7)).read(answer)
    except FormError as error:
        return verdict(str(error))
    if leaf not in _SPLITS or leaf == (0, 3, 7):
        return verdict("Give three whole numbers that add up to 10, other than (0, 3, 7).")
    result = maxn(example("deep").with_leaf("G", leaf))
    story = f"Then D is {show(result.values['D'])}, so C is {show(result.values['C'])}."
    return verdict(None if result.value == (5, 4, 1) else f"{story} P1 takes that.")


def _wrong_the_other_way(tree: Tree) -> str | None:
    his = [node for node in inner_nodes(tree).values() if node.player == P2]
    if not any(node.children[0].children and node.children[0].player == P3 for node in his):
        return "P2 needs a node whose first child is a node of P3's."
    true, pruned = maxn(tree), unsound.deep(tree)
    found = f"The true move is {true.move}, and deep pruning plays {pruned.move}."
    kept = tree.player == P1 and bool(tree.children) and true.move != pruned.move == tree.moves()[0]
    return sum_of_ten(tree) or (None if kept else found)


def _possible_roots(tree: Tree, leaf: str) -> set[Payoffs]:
    return {maxn(tree.with_leaf(leaf, split), record=False).value for split in _SPLITS}


EXERCISES = [
    Exercise(
        "deep-by-hand",
        equal_to(
            lambda: unsound.deep(tree("[(6,1,3), [[(4,1,5), (0,4,6)], (7,3,0)]]")).value,
            "After the cut, D hands up its best so far.",
            {(6, 1, 3): "That is the true value. Deep pruning never reads G."},
        ),
        hint="Add P1's bound to P3's score at F.",
        why="6 + 5 ≥ 10 skips G, so D hands up F. P2 then prefers E's 3 to F's 1, and P1 prefers "
        "E's 7 to her 6. In truth P2 would take G's 4, and P1 would stay at B.",
        code="answer = (7, 3, 0)",
    ),
    Exercise(
        "deciding-leaf",
        _deciding_leaf,
        hint="P3 must prefer G to F. P2 must like it at least as much as E, since D comes first.",
        why="G needs 7 or more for P3 and 2 or more for P2. Then it shuts E out.",
        code="answer = (1, 2, 7)",
    ),
    Exercise(
        "wrong-the-other-way",
        tree_with(_wrong_the_other_way, players=3),
        hint="Keep the shape of the chapter's tree. Make P2 like F better than E, and G less.",
        why="In our solution P3's first leaf shuts out the leaf that P1 wants. In truth he takes "
        "the skipped one, which P2 likes less, and so the good leaf gets through.",
        code='answer = "P1[(5,4,1), P2[P3[(1,3,6), (2,1,7)], (6,2,2)]]"',
    ),
    Exercise(
        "possible-roots",
        function_like(
            "possible_roots(tree, leaf)",
            _possible_roots,
            lambda: [(example("deep"), "G"), (example("shallow"), "E"), (example("ties"), "B")],
            whole_trees=True,
        ),
        hint="The chapter's list `splits` has every tuple that you need.",
        why="A leaf can be skipped safely only if this set has one member.",
        code="""
        def possible_roots(tree, leaf):
            splits = [(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)]
            return {gt.maxn(tree.with_leaf(leaf, split)).value for split in splits}
        """,
    ),
]


def _g_can_win() -> bool:
    return any(maxn(example("deep").with_leaf("G", g)).line[-1] == "G" for g in splits())


PREDICTIONS = [
    Prediction(
        "g-at-the-root",
        Takes.CHOICE,
        "G may hold any split of 10. Is there one with which the game would end at G?",
        lambda: yes_if(_g_can_win()),
        "P3 takes G only if it gives him more than 6, and then P1 gets less than 4. She has 5. If "
        "he wants G, she does not.",
        {
            "Yes": "Both P3 and P1 would have to choose it. Add up what each of them needs.",
            "No": "",
        },
    ),
    Prediction(
        "a-longer-zipper",
        Takes.CHOICE,
        "In a zipper of depth 8, the lowest player stops. What does the player at the root do?",
        lambda: ("Stops", "Goes on")[maxn(zipper(8)).move],
        "Counting from the bottom, the first, third, fifth and seventh stop. The root is the "
        "eighth.",
        {
            "Stops": "The choices alternate, and there are seven steps from the lowest to the "
            "root.",
            "Goes on": "",
        },
    ),
]
