"""The predictions and exercises of chapter 09."""

import itertools

import gtbook as gt


def points_for_both(tree):
    pairs = itertools.product(range(11), repeat=2)
    return min(a + b for a, b in pairs if gt.maxn(tree.with_leaf("E", (a, b, 0))).move == "C")


gt.prediction(
    "points-for-both",
    "In whole numbers, how many points would E need in all, for P2 to prefer it to D and P1 "
    "to prefer it to B?",
    tree=gt.example("shallow"),
    answer=points_for_both,
    wrong={
        11: "Matching 5 and 6 is not enough, since each of them keeps the earlier child in a tie.",
        12: "Both of them must get more than they have, and not just one.",
    },
    why="P2 needs more than his 5, and P1 more than her 6: that is 6 + 7. E has only 10 to share, "
    "so it cannot change the root.",
)

gt.prediction(
    "the-one-skipped",
    "Shallow pruning skips just one leaf of this tree. Which?",
    tree="A=[B=(6,1,3), C=[E=(5,3,2), F=(2,2,6)], D=[G=(1,2,7), H=(3,4,3), I=(0,9,1)]]",
    answer=lambda tree: gt.maxn(tree, prune="shallow").skipped[0],
    after=lambda tree: gt.maxn(tree, prune="shallow"),
    nodes={
        "F": "After E, P2's own score is 3, and 6 + 3 is less than 10.",
        "H": "After G, P2's own score is 2. The 7 in G is P3's.",
        "I": "",
    },
    why="P1 has 6 all along. At D, H gives P2 4, and 6 + 4 ≥ 10.",
)

gt.exercise(
    "shallow-cuts",
    tree="""A=[B=(4,4,2), C=[F=(3,6,1), G=(2,8,0)], D=[H=(7,2,1), I=(6,3,1)],
                  E=[J=(1,4,5), K=(0,5,5)]]""",
    problem="shallow",
    hint="P1's bound starts at 4. Does it stay there?",
    why="At C, 4 + 6 ≥ 10 skips G. D raises P1's bound to 6, so at E, 6 + 4 ≥ 10 skips K.",
)

gt.exercise(
    "least-that-cuts",
    answer=lambda: next(own for own in range(12) if can_cut((0, 6), 1, own, 4, 12, 1)),
    wrong={6: "That would do if the other two could get 0, but each gets at least 1."},
    otherwise="Use bound + own + (n − 2) × minp ≥ maxsum.",
    hint="How many players are neither the parent's mover nor this node's?",
    why="The two bystanders take at least 2 between them, and 6 + 4 + 2 ≥ 12.",
)


def no_order_helps(tree):
    if [len(node.children) for node in tree.nodes()] != [2, 2, 0, 0, 2, 0, 0]:
        return "The tree needs depth 2, and two moves at every node."
    if [node.player for node in (tree, *tree.children)] != [gt.P1, gt.P2, gt.P2]:
        return "P1 must move first, and P2 second."
    for pair in itertools.product(*((child, child.mirrored()) for child in tree.children)):
        for first, second in itertools.permutations(pair):
            order = gt.tree(f"P1[{first}, {second}]")
            if gt.maxn(order, prune="shallow").leaves < 4:
                return f"It skips a leaf in this order: `{order}`"
    return True


gt.exercise(
    "no-order-helps",
    answer=gt.tree("[[(3,3,4), (2,4,4)], [(4,2,4), (3,3,4)]]"),
    test=no_order_helps,
    total=10,
    hint="A cut needs P1's and P2's scores to add up to 10. Who else could hold the points?",
    why="If P3 always has a good share, P1 and P2 never claim everything. With two players, "
    "the best order always gives alpha-beta a cut in such a tree.",
)


BOUNDS = None, (0, 5), (1, 5), (2, 0), (3, 7)


def can_cut(bound, me, own, players, maxsum, minp):
    if bound is None or bound[0] == me:
        return False
    return bound[1] + own + (players - 2) * minp >= maxsum


gt.exercise(
    "general-test",
    solution=can_cut,
    cases=lambda trees: [
        case
        for case in itertools.product(BOUNDS, (1, 0), range(11), (4, 3, 5), (10, 13), (0, 1, -1))
        if not case[0] or case[0][0] < case[3]
    ],
    hint="Return True or False. There must be a bound, and it must be another player's.",
    why="The bystanders get at least minp each, whether that is above 0 or below it.",
)


def shows_own_bound(tree):
    def buggy(node, bound):
        me, best = node.player, None if node.children else node.payoffs()
        for child in node.children:
            value = buggy(child, best[me] if best else None)
            best = max(best or value, value, key=lambda payoffs: payoffs[me])
            if bound is not None and bound + best[me] >= 10:
                break
        return best

    value = gt.maxn(tree).value
    return buggy(tree, None) != value or f"It gives {gt.tree(value)} here, which is right."


gt.exercise(
    "shallow-bug",
    answer=gt.tree("P2[(2,6,2), P2[(3,4,3), (1,8,1)]]"),
    test=shows_own_bound,
    total=10,
    hint="In `gt.random_tree` the players take turns. What if they do not?",
    why="Its bound is a bare number, so when a player moves twice it adds their bound to "
    "their own score. Keep the player with the bound.",
)
