"""The exercises and predictions of chapter 11."""

import itertools

from gtbook.formats.notation import tree
from gtbook.games.examples import example
from gtbook.search.maxn import maxn
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import (
    by_hand,
    equal_to,
    function_like,
    tree_with,
    two_more_reads,
)
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import splits

_CHAINS = [[], [(0, 4)], [(1, 4)], [(0, 4), (1, 3)], [(1, 4), (1, 3)], [(3, 2), (0, 3), (1, 2)]]


def _chain_cuts(me: int, own: int, bounds: list[tuple[int, int]], maxsum: int) -> bool:
    for count in range(1, len(bounds) + 1):
        players, scores = zip(*bounds[-count:], (me, own), strict=True)
        if len(set(players)) == len(players) and sum(scores) >= maxsum:
            return True
    return False


EXERCISES = [
    Exercise(
        "last-branch-cuts",
        by_hand(
            "last-branch",
            """A=[B=(4,3,3), C=[E=(5,2,3), F=[I=(3,1,6), J=(0,3,7)]],
                  D=[G=(2,4,4), H=[K=(5,2,3), L=(1,5,4)]]]""",
        ),
        hint="At C and at D, ask first whether P1 would refuse P2's best so far.",
        why="E gives P1 5, more than her 4, so it is not blocked and J must be read. "
        "G is blocked, and then 4 + 4 + 3 ≥ 10 skips L.",
        code='answer = {"L"}',
    ),
    Exercise(
        "three-bounds",
        equal_to(
            lambda: next(own for own in range(11) if _chain_cuts(2, own, [(0, 4), (1, 2)], 10)),
            "Add P1's bound, P2's bound and P3's own score.",
            {8: "That is what shallow pruning needs. P1's bound counts too."},
        ),
        hint="Is (3, 2, 5) blocked? Which of its numbers is P2's bound?",
        why="(3, 2, 5) gives P1 less than her 4, so it is blocked. Then 4 + 2 + 4 ≥ 10.",
        code="answer = 4",
    ),
    Exercise(
        "two-leaves-more",
        tree_with(lambda tree: two_more_reads(tree, "shallow", "last-branch"), players=3),
        hint="One cut can skip many leaves.",
        why="Give P3 more moves after the one that cuts, and keep his scores too low for a "
        "shallow cut.",
        code='answer = "[(5,4,1), [(3,3,4), [(4,2,4), (0,5,5), (3,3,4)]]]"',
    ),
    Exercise(
        "chain-of-bounds",
        function_like(
            "can_cut_any(me, own, bounds, maxsum)",
            _chain_cuts,
            lambda: itertools.product((1, 2), range(9), _CHAINS, (10,)),
        ),
        hint="Loop over k from 1 to `len(bounds)`, and look at `bounds[-k:]`.",
        why="Each further bound is one more gate that the tuple must pass.",
        code="""
        def can_cut_any(me, own, bounds, maxsum):
            for k in range(1, len(bounds) + 1):
                players = [me] + [player for player, _ in bounds[-k:]]
                all_different = len(set(players)) == len(players)
                claimed = own + sum(score for _, score in bounds[-k:])
                if all_different and claimed >= maxsum:
                    return True
            return False
        """,
    ),
]

_FOR_D = {"(7, 2, 1)": (7, 2, 1), "(6, 1, 3)": (6, 1, 3), "(4, 2, 4)": (4, 2, 4)}
_NEAR_MISS = tree("A=[B=(3,3,4), C=[D=(4,4,2), E=[F=(2,3,5), G=(1,3,6)]]]")


def _is_harmless(d: str) -> bool:
    game = example("first-attempt").with_leaf("D", _FOR_D[d])
    return len({maxn(game.with_leaf("G", g)).value for g in splits()}) == 1


def _part_that_fails() -> str:
    (bound, _, _), best = _NEAR_MISS["B"].payoffs(), _NEAR_MISS["D"].payoffs()
    if bound + best[1] + _NEAR_MISS["F"].payoffs()[2] < 10:
        return "No: the sum is too small"
    return "Yes" if best[0] <= bound else "No: D is not blocked"


PREDICTIONS = [
    Prediction(
        "a-harmless-d",
        Takes.CHOICE,
        "With which of these tuples at D would it be safe to skip G, whatever G holds?",
        lambda: next(filter(_is_harmless, _FOR_D)),
        "It gives P1 less than her 5. She refuses it, and she refuses E's tuple, so P2's choice "
        "between them cannot matter.",
        {
            "(7, 2, 1)": "P1 would take this 7 if P2 kept D, and G decides whether he does.",
            "(6, 1, 3)": "It is poor for P2, but he keeps it unless E gives him more than 1. And "
            "P1 would take its 6.",
            "(4, 2, 4)": "",
        },
    ),
    Prediction(
        "may-it-skip",
        Takes.CHOICE,
        "The search has just read F. May last-branch pruning skip G?",
        _part_that_fails,
        "The sum is 3 + 4 + 5 ≥ 10, and E is a last child. But D gives P1 4, which is more than "
        "her 3, so her bound is not handed on. P2's alone makes only 4 + 5.",
        {
            "Yes": "Two parts of the rule hold. Test the third.",
            "No: the sum is too small": "Add all three: P1's score in B, P2's in D and P3's in F.",
            "No: E is not a last child": "E is the last of C's two children.",
            "No: D is not blocked": "",
        },
        shown=lambda: _NEAR_MISS,
        after=lambda: maxn(_NEAR_MISS, prune="last-branch"),
    ),
]
