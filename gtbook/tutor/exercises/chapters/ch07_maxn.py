"""The exercises and predictions of chapter 07."""

from functools import partial
from typing import Any

from gtbook.formats.notation import tree
from gtbook.scores import show
from gtbook.search.maxn import maxn
from gtbook.search.paranoid import paranoid
from gtbook.state import P1, Payoffs
from gtbook.theory.paths import path
from gtbook.trees.tree import Tree, rescored, scores_in
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import by_hand, equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes, yes_if
from gtbook.tutor.exercises.samples import each_tree


def _everybody_loses(tree: Tree) -> str | None:
    value, leaves = maxn(tree).value, scores_in(tree).leaves
    better = any(all(a > b for a, b in zip(leaf, value, strict=True)) for leaf in leaves)
    return None if better else f"The value is {show(value)}, and no leaf is better for all three."


def _for_the_lead(tree: Tree) -> Payoffs:
    if not tree.children:
        return tree.payoffs()
    q: Any = tree.player
    return max(map(_for_the_lead, tree.children), key=lambda v: v[q] - max(v[:q] + v[q + 1 :]))


EXERCISES = [
    Exercise(
        "back-up-tuples",
        by_hand(
            "maxn",
            "A=[B=[D=[H=(2,5,3), I=(4,2,4)], E=(3,3,4)], C=[F=(6,1,3), G=[J=(1,4,5), K=(7,2,1)]]]",
        ),
        hint="At D and G compare third numbers, at B and C second numbers, and at A first numbers.",
        why="P3 takes I at D and J at G. P2 then takes E at B and G at C. P1 prefers B's 3 to 1.",
        code="""
        answer = {"A": (3, 3, 4), "B": (3, 3, 4), "C": (1, 4, 5), "D": (4, 2, 4), "G": (1, 4, 5)}
        """,
    ),
    Exercise(
        "shift-to-zero",
        equal_to(
            lambda: tree((5, 3, 0, 4)).with_sum(0).payoffs(),
            "Take the same amount from each player, so that the four add up to 0.",
            {(1, -1, -4, 0): "That takes 4 from each, but there are four players, not three."},
        ),
        hint="What is each player's even share of 12?",
        why="An even share is 12 / 4 = 3, so take 3 from each.",
        code="answer = (2, 0, -3, 1)",
    ),
    Exercise(
        "everybody-loses",
        tree_with(_everybody_loses, players=3),
        hint="Put the good leaf where the last mover would be tempted away from it, to P1's cost.",
        why="P2 cannot promise to share, so P1 never gives him the chance. With a constant sum, "
        "a leaf that was better for all would have a larger sum.",
        code='answer = "P1[(1,1,1), P2[(5,5,5), (0,6,0)]]"',
    ),
    Exercise(
        "for-the-lead",
        function_like("for_the_lead(state)", _for_the_lead, partial(each_tree, 3, 120)),
        hint="Only the `key` changes. The others' scores are `value[:me] + value[me + 1 :]`.",
        why="It is max^n on another game, whose payoffs are the leads. To make players care "
        "about one another, put that into their scores.",
        code="""
        def for_the_lead(state):
            if not state.moves():
                return state.payoffs()
            me = state.player
            values = [for_the_lead(state.play(move)) for move in state.moves()]
            return max(values, key=lambda value: value[me] - max(value[:me] + value[me + 1 :]))
        """,
    ),
]

_SMALL = tree("A=[B=(4,3,3), C=[D=(8,1,1), E=[F=(7,2,1), G=(5,3,2)]]]")
_GIFTED = rescored(_SMALL, lambda old: (old[0], old[1] + 100, old[2]))
_FIRST = tree(
    "A=P1[B=P2[D=P3[H=(3,4,3), I=(6,2,2)], E=P3[J=(7,2,1), K=(1,3,6)]], "
    "C=P2[F=P3[L=(2,6,2), M=(4,1,5)], G=P3[N=(5,2,3), O=(8,1,1)]]]"
)
PREDICTIONS = [
    Prediction(
        "three-way-choice",
        Takes.CLICK,
        "Each player looks after their own score. At which leaf does this game end?",
        lambda: maxn(_SMALL).line[-1],
        "P3 takes G, for 2. P2 takes that, as 3 beats 1. P1 takes that, as 5 beats 4.",
        {
            "B": "Nobody is out to hurt P1. Work out what C gives her.",
            "D": "P1 would love it, but P2 chooses at C, and D gives him only 1.",
            "F": "At E it is P3's choice, and he looks at the third score.",
            "G": "",
        },
        shown=lambda: _SMALL,
        after=lambda: maxn(_SMALL),
    ),
    Prediction(
        "a-gift-for-one",
        Takes.CHOICE,
        "Now give P2 alone 100 more points, at every leaf. Does anybody play differently?",
        lambda: yes_if(maxn(_GIFTED).line != maxn(_SMALL).line),
        "P2's own scores keep their order, and nobody else looks at them. Each player can be "
        "shifted by a different amount.",
        {
            "Yes": "The others might envy him, but in max^n nobody compares one player's score "
            "with another's.",
            "No": "",
        },
    ),
    Prediction(
        "sure-of-five",
        Takes.NUMBER,
        "P1 goes to C. If the others make mistakes, what is the least that she can end with?",
        lambda: paranoid(_FIRST["C"], player=P1).value,
        "P2 may go to F, and P3 may then take L.",
        {
            5: "That is what she gets if both of them play as max^n says.",
            4: "That takes one mistake, by P2. P3 can make one too.",
            1: "That leaf is under B.",
        },
        shown=lambda: _FIRST,
        after=lambda: path(_FIRST, "A-C-F-L"),
    ),
]
