"""The exercises and predictions of chapter 12."""

import itertools
from typing import Any

from gtbook.formats.notation import tree
from gtbook.search.maxn import maxn
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import (
    by_hand,
    count_reads,
    equal_to,
    function_like,
    tree_with,
    two_more_reads,
)
from gtbook.tutor.exercises.prediction import Prediction, Takes

_BETS = """A=[B=(4,3,3), C=[E=(2,3,5), F=[K=(4,2,4), L=(1,4,5)], G=(3,4,3)],
              D=[H=(3,3,4), I=[M=(5,1,4), N=(0,5,5)], J=(6,4,0)]]"""


def _best_case(b: int, d: int) -> int:
    nested: Any = (4, 3, 3)
    for _ in range(d):
        nested = [nested] * b
    return count_reads(tree(nested), "speculative")


EXERCISES = [
    Exercise(
        "speculative-cuts",
        by_hand("speculative", _BETS),
        hint="Both L and N are skipped at first. Is P2's final best blocked at C? And at D?",
        why="At C, P2 moves on to G, which is still blocked, so L stays unread. At D he moves on "
        "to J, which is not, so I is searched again and N is read.",
        code='answer = {"L"}',
    ),
    Exercise(
        "count-the-reads",
        equal_to(
            lambda: count_reads(tree(_BETS), "speculative"),
            "List the leaves in the order in which they are read.",
            {8: "Eight different leaves are read, but one of them twice."},
        ),
        hint="A second search starts again from the node's first child.",
        why="The reads are B, E, K, G, H, M, J, and then M again and N.",
        code="answer = 9",
    ),
    Exercise(
        "a-bad-day",
        tree_with(lambda tree: two_more_reads(tree, "speculative", None), players=3),
        hint="Start from the chapter's lost bet. Make the cut come later, or lose two bets.",
        why="Each leaf that is read before a lost bet's cut is read twice.",
        code='answer = "[(5,4,1), [(3,3,4), [(5,4,1), (4,2,4), (0,5,5)], (6,4,0)]]"',
    ),
    Exercise(
        "speculative-best-case",
        function_like("best_case(b, d)", _best_case, lambda: itertools.product((2, 3), range(7))),
        hint="A first child gets no bound, so it costs a whole search of depth d − 1. What does "
        "the first child of each other child get? And what is left of the other grandchildren?",
        why="The first child is searched in full. Under each other child the first grandchild "
        "is, and under each other grandchild only the first of its children.",
        code="""
        def best_case(b, d):
            if d < 3:
                return b**d
            return sum((b - 1) ** j * best_case(b, d - 1 - j) for j in range(3))
        """,
    ),
]

_NEW_BEST = tree("A=[B=(4,3,3), C=[D=(2,2,6), E=[G=(3,2,5), H=(1,3,6)], F=(4,6,0)]]")
_CUT_AGAIN = tree("A=[B=(4,3,3), C=[D=(2,3,5), E=[G=(5,1,4), H=(1,2,7), I=(3,5,2)], F=(5,4,1)]]")


def _won_or_lost() -> str:
    events = maxn(_NEW_BEST, prune="speculative")._recorded().events
    return "Lost" if any(event.kind == "again" for event in events) else "Won"


PREDICTIONS = [
    Prediction(
        "won-or-lost",
        Takes.CHOICE,
        "H is skipped on a bet, as 4 + 2 + 5 ≥ 10. Then F is read. Is the bet won or lost?",
        _won_or_lost,
        "P2 does move to F. But F gives P1 4, which only ties with B, so it is blocked as well.",
        {"Won": "", "Lost": "A new best for P2 is not enough. P1 must also want it."},
        shown=lambda: _NEW_BEST,
        after=lambda: maxn(_NEW_BEST, prune="speculative"),
    ),
    Prediction(
        "reads-in-all",
        Takes.NUMBER,
        "How many reads does speculative pruning make here, counting a leaf each time that it is "
        "read?",
        lambda: count_reads(_CUT_AGAIN, "speculative"),
        "It reads B, D and G, and bets on 4 + 3 + 4 ≥ 10. F loses the bet. The second search "
        "reads G and H, and then P2's old bound cuts I, as 3 + 7 ≥ 10.",
        {
            4: "That would be so if the bet were won. Is F blocked?",
            5: "The second search starts again from E's first child.",
            7: "The second search still has P2's old bound, and can cut on it.",
        },
        shown=lambda: _CUT_AGAIN,
        after=lambda: maxn(_CUT_AGAIN, prune="speculative"),
    ),
]
