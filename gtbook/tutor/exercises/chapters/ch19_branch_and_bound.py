"""The exercises and predictions of chapter 19."""

import itertools

from gtbook.formats.notation import tree
from gtbook.search.maxn import maxn
from gtbook.state import Payoffs
from gtbook.trees.tree import Tree, scores_in
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import (
    by_hand,
    count_reads,
    equal_to,
    function_like,
    sum_of_ten,
    tree_with,
)
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import each_tree

_METHOD = "branch-and-bound"
_CUTS = """A=[B=(4,3,3), C=[F=(3,4,3), G=(2,5,3)] ~ (1,3,3), D=[H=(4,4,2), I=(3,5,2)] ~ (2,1,2),
              E=[J=(5,2,3), K=(6,1,3)] ~ (4,1,1)] ~ (0,0,0)"""


def _least_that_cuts() -> int:
    """The least score for P2 at D that skips E, given the points won at C."""
    text = "[(4,3,3), [({}, {}, 1), E=(2,7,1)] ~ (2,1,1)]"
    trees = {own: tree(text.format(9 - own, own)) for own in range(1, 8)}
    return min(own for own, game in trees.items() if maxn(game, prune=_METHOD).skipped)


def _beats_speculation(given: Tree) -> str | None:
    if fault := sum_of_ten(given):
        return fault
    events = maxn(given, prune=_METHOD)._recorded().events
    if any((a.kind, b.kind) == ("enter", "cut") for a, b in itertools.pairwise(events)):
        return "It makes a cut on entry here. Let it read a child first."
    bounded, speculative = count_reads(given, _METHOD), count_reads(given, "speculative")
    if bounded + 2 <= speculative:
        return None
    return f"The reads are {bounded} for branch-and-bound, and {speculative} for speculative."


def _most_secured(node: Tree) -> Payoffs:
    return tuple(map(min, zip(*scores_in(node).leaves, strict=True)))


EXERCISES = [
    Exercise(
        "bounded-cuts",
        by_hand(_METHOD, _CUTS),
        hint="At each of C, D and E, work out the spare points first, and test before you read.",
        why="C is cut on entry, as 1 + 3 ≤ 4. At D, H leaves 2 of the 5 spare points, and "
        "2 + 2 ≤ 4 cuts I. At E, J leaves 3 of 4, and 4 + 3 beats 4, so K is read.",
        code='answer = {"F", "G", "I"}',
    ),
    Exercise(
        "least-with-points-won",
        equal_to(
            _least_that_cuts,
            "Work out the spare points, and how many of them P2 must take.",
            {6: "That is what shallow pruning needs. P3's points count too."},
        ),
        hint="There are 6 spare points. P1 has won 2, so she needs more than 2 of them.",
        why="With 5, P2 has taken 4 of the 6 spare points, and 2 + 2 ≤ 4.",
        code="answer = 5",
    ),
    Exercise(
        "better-than-a-bet",
        tree_with(_beats_speculation, players=3),
        hint="Give the third player some points won, so that a first child is enough for a cut.",
        why="P1 has 5, P2 finds 3, and P3 has won 2, which makes 10. Speculative pruning cannot "
        "count P3's points, and reads on.",
        code='answer = "[(5,3,2), [(4,3,3), (3,4,3), (4,4,2)] ~ (1,1,2)]"',
    ),
    Exercise(
        "most-secured",
        function_like("most_secured(state)", _most_secured, lambda: each_tree(3)),
        hint="A player is sure of the least that any leaf below gives them, whoever chooses.",
        why="Take the least of each player's score separately. No leaf need have that tuple.",
        code="""
        def most_secured(state):
            if not state.moves():
                return state.payoffs()
            below = [most_secured(state.play(move)) for move in state.moves()]
            return tuple(min(scores) for scores in zip(*below))
        """,
    ),
]

_SKIPS_ONE = tree(
    "A=[B=(4,3,3), C=[E=(5,2,3), F=(3,4,3)] ~ (2,1,2), D=[G=(3,3,4), H=(2,4,4)] ~ (2,1,3)]"
)
PREDICTIONS = [
    Prediction(
        "the-most-she-can-get",
        Takes.NUMBER,
        "Ten points are shared out in all, and so far P1, P2 and P3 have won 1, 3 and 3. What is "
        "the most that P1 can end with?",
        lambda: 10 - 3 - 3,
        "Three points are spare, and at best she adds them all to her 1.",
        {3: "Those are the spare points. She has won 1 as well.", 10: "The others keep theirs."},
    ),
    Prediction(
        "skipped-on-points",
        Takes.CLICK,
        "Every leaf adds up to 10. Which one leaf does branch-and-bound skip?",
        lambda: maxn(_SKIPS_ONE, prune=_METHOD).skipped[0],
        "D has 4 spare points. G gives P2 2 of them, so P1 gets at most 2 + 2, and she has 4 at B.",
        {
            "E": "On entering C, P1 could still get 2 + 5.",
            "F": "E gives P2 just 1 of the 5 spare points, so P1 could still get 2 + 4.",
            "G": "On entering D, P1 could still get 2 + 4.",
            "H": "",
        },
        shown=lambda: _SKIPS_ONE,
        after=lambda: maxn(_SKIPS_ONE, prune=_METHOD),
    ),
]
