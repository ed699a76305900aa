"""The exercises and predictions of chapter 09."""

import itertools
from typing import Any

from gtbook.formats.notation import tree
from gtbook.games.examples import example
from gtbook.scores import show
from gtbook.search.maxn import maxn
from gtbook.state import Payoffs
from gtbook.trees.tree import Tree, changed
from gtbook.trees.walking import has_chance
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import (
    NO_CHANCE,
    by_hand,
    count_reads,
    equal_to,
    function_like,
    sum_of_ten,
    tree_with,
)
from gtbook.tutor.exercises.prediction import Prediction, Takes


def _no_order_helps(tree: Tree) -> str | None:
    if [len(node.children) for node in tree.nodes()] != [2, 2, 0, 0, 2, 0, 0]:
        return "The tree needs depth 2, and two moves at every node."
    if [node.player for node in (tree, *tree.children)] != [0, 1, 1]:
        return "P1 must move first, and P2 second."
    ways = [[child, changed(child, children=child.children[::-1])] for child in tree.children]
    orders = [
        changed(tree, children=pair[::step])
        for pair in itertools.product(*ways)
        for step in (1, -1)
    ]
    cut = next((order for order in orders if count_reads(order, "shallow") < 4), None)
    return sum_of_ten(tree) or (f"It skips a leaf in this order: `{cut}`" if cut else None)


def _can_cut(bound: Any, me: int, own: int, players: int, maxsum: int, minp: int) -> bool:
    return bool(bound and bound[0] != me and bound[1] + own + (players - 2) * minp >= maxsum)


def _bare_bound(tree: Tree, bound: Any = None) -> Payoffs:
    best: Payoffs = () if tree.children else tree.payoffs()
    me: Any = tree.player
    for child in tree.children:
        value = _bare_bound(child, best[me] if best else None)
        best = max(best or value, value, key=lambda payoffs: payoffs[me])
        if bound is not None and bound + best[me] >= 10:
            break
    return best


def _shows_own_bound(tree: Tree) -> str | None:
    if has_chance(tree):
        return NO_CHANCE
    value = maxn(tree).value
    right = f"It gives {show(value)} here, which is right."
    return sum_of_ten(tree) or (None if _bare_bound(tree) != value else right)


EXERCISES = [
    Exercise(
        "shallow-cuts",
        by_hand(
            "shallow",
            """A=[B=(4,4,2), C=[F=(3,6,1), G=(2,8,0)], D=[H=(7,2,1), I=(6,3,1)],
                  E=[J=(1,4,5), K=(0,5,5)]]""",
        ),
        hint="P1's bound starts at 4. Does it stay there?",
        why="At C, 4 + 6 ≥ 10 skips G. D raises P1's bound to 6, so at E, 6 + 4 ≥ 10 skips K.",
        code='answer = {"G", "K"}',
    ),
    Exercise(
        "least-that-cuts",
        equal_to(
            lambda: next(own for own in range(12) if _can_cut((0, 6), 1, own, 4, 12, 1)),
            "Use bound + own + (n − 2) × minp ≥ maxsum.",
            {6: "That would do if the other two could get 0, but each gets at least 1."},
        ),
        hint="How many players are neither the parent's mover nor this node's?",
        why="The two bystanders take at least 2 between them, and 6 + 4 + 2 ≥ 12.",
        code="answer = 4",
    ),
    Exercise(
        "no-order-helps",
        tree_with(_no_order_helps, players=3),
        hint="A cut needs P1's and P2's scores to add up to 10. Who else could hold the points?",
        why="If P3 always has a good share, P1 and P2 never claim everything. With two players, "
        "the best order always gives alpha-beta a cut in such a tree.",
        code='answer = "[[(3,3,4), (2,4,4)], [(4,2,4), (3,3,4)]]"',
    ),
    Exercise(
        "general-test",
        function_like(
            "can_cut(bound, me, own, players, maxsum, minp)",
            _can_cut,
            lambda: itertools.product(
                (None, (0, 5), (1, 5)), (1,), range(2, 9), (3, 5), (10,), (0, 1, -1)
            ),
        ),
        hint="Return True or False. There must be a bound, and it must be another player's.",
        why="The bystanders get at least minp each, whether that is above 0 or below it.",
        code="""
        def can_cut(bound, me, own, players, maxsum, minp):
            if bound is None or bound[0] == me:
                return False
            return bound[1] + own + (players - 2) * minp >= maxsum
        """,
    ),
    Exercise(
        "shallow-bug",
        tree_with(_shows_own_bound, players=3),
        hint="In `gt.random_tree` the players take turns. What if they do not?",
        why="Its bound is a bare number, so when a player moves twice it adds their bound to "
        "their own score. Keep the player with the bound.",
        code='answer = "P2[(2,6,2), P2[(3,4,3), (1,8,1)]]"',
    ),
]

_ONE_CUT = tree("A=[B=(6,1,3), C=[E=(5,3,2), F=(2,2,6)], D=[G=(1,2,7), H=(3,4,3), I=(0,9,1)]]")


def _points_for_both() -> int:
    game, pairs = example("shallow"), itertools.product(range(11), repeat=2)
    return min(a + b for a, b in pairs if maxn(game.with_leaf("E", (a, b, 0))).move == "C")


PREDICTIONS = [
    Prediction(
        "points-for-both",
        Takes.NUMBER,
        "In whole numbers, how many points would E need in all, for P2 to prefer it to D and P1 "
        "to prefer it to B?",
        _points_for_both,
        "P2 needs more than his 5, and P1 more than her 6: that is 6 + 7. E has only 10 to share, "
        "so it cannot change the root.",
        {
            11: "Matching 5 and 6 is not enough, since each of them keeps the earlier child in a "
            "tie.",
            12: "Both of them must get more than they have, and not just one.",
        },
        shown=lambda: example("shallow"),
    ),
    Prediction(
        "the-one-skipped",
        Takes.CLICK,
        "Shallow pruning skips just one leaf of this tree. Which?",
        lambda: maxn(_ONE_CUT, prune="shallow").skipped[0],
        "P1 has 6 all along. At D, H gives P2 4, and 6 + 4 ≥ 10.",
        {
            "F": "After E, P2's own score is 3, and 6 + 3 is less than 10.",
            "H": "After G, P2's own score is 2. The 7 in G is P3's.",
            "I": "",
        },
        shown=lambda: _ONE_CUT,
        after=lambda: maxn(_ONE_CUT, prune="shallow"),
    ),
]
