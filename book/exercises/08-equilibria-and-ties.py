"""The predictions and exercises of chapter 08."""

import itertools

import gtbook as gt

gt.prediction(
    "find-the-regret",
    "A profile has P1 play B, and P2 play D at B and F at C. At which node does a deviation pay?",
    tree="A=P1[B=P2[D=(4,4,2), E=(7,1,2)], C=P2[F=(2,3,5), G=(3,6,1)]]",
    answer=lambda tree: gt.deviations(tree, {"A": "B", "B": "D", "C": "F"})[0].node,
    nodes={
        "A": "P1 has 4 from B. Going to C would lead to F, and give her 2.",
        "B": "P2 has 4 from D, and would get 1 from E.",
        "C": "",
    },
    why="At C, P2 gets 3 from F and would get 6 from G. That counts although play never reaches C.",
)


def spliced():
    blue, yellow = gt.equilibria(gt.example("ties"))
    return gt.play(gt.example("ties"), blue.of(gt.P1), yellow.of(gt.P2))


gt.prediction(
    "spliced-score",
    "P1 plays her part of blue, and P2 his part of yellow. What does P1 get?",
    answer=lambda: spliced().payoffs[gt.P1],
    after=spliced,
    wrong={
        6: "That needs P2 to play D, as in blue.",
        4: "That needs P1 to stay at B, as in yellow.",
    },
    why="She goes to C, expecting D, and he plays E. That is less than she gets in either "
    "equilibrium.",
)

gt.prediction(
    "never-the-outcome",
    "Just one of these leaves is never the outcome, however the ties are broken. Which?",
    tree="A=P1[B=P2[D=(6,3,1), E=(3,3,4)], C=P2[F=(4,2,4), G=(5,2,3)]]",
    answer=lambda tree: next(n for n in "DEFG" if tree[n].payoffs() not in gt.outcomes(tree)),
    nodes={
        "D": "It gives P1 more than anything under C.",
        "E": "",
        "F": "P1 takes it if B would give her E.",
        "G": "P1 takes it if B would give her E.",
    },
    why="P1's worst is 3 at B and 4 at C, so the floor is 4. Only E falls below it.",
)

gt.exercise(
    "outcomes",
    cases=lambda trees: trees(players=(3, 4)),
    hint="Return a set of tuples. The floor is a `max`, over the children, of a `min`.",
    why="Keep each of the children's outcomes that gives the mover the floor or more.",
)

gt.exercise(
    "who-deviates",
    tree="A=P1[B=P2[D=(5,2,3), E=(2,3,5)], C=P2[F=(7,1,2), G=(4,4,2)]]",
    answer=lambda tree: {d.node for d in gt.deviations(tree, {"A": "B", "B": "D", "C": "G"})},
    wrong={frozenset("AB"): "At A, P1 compares with the profile as it is: B gives her 5, C 4."},
    otherwise="At each node, change only that node's choice, and follow the profile below it.",
    hint="There are three nodes to test. Compare only the mover's own score.",
    why="At B, P2 would get 3 instead of 2. At C he has his best. At A, P1 has 5 and would "
    "get 4, as long as P2 keeps to the profile.",
)

gt.exercise(
    "all-outcomes",
    tree="A=P1[B=P2[E=(1,4,5), F=(6,4,0)], C=(4,5,1), D=P2[G=(3,2,5), H=(5,2,3), I=(9,1,0)]]",
    answer=gt.outcomes,
    wrong={frozenset("CFH"): "Those are the right leaves. Give their tuples."},
    otherwise="Find the outcomes of B, C and D first. Then keep those that reach P1's floor.",
    hint="P2 never takes I. P1's worst scores from B, C and D are 1, 4 and 3.",
    why="B gives E or F, and D gives G or H. The floor is 4, from C, which leaves F, C and H.",
)


def has_a_kingmaker(tree):
    found = sorted(gt.outcomes(tree))
    both = all(any(payoffs[player] >= 8 for payoffs in found) for player in (gt.P1, gt.P2))
    return both or f"The outcomes are {', '.join(str(gt.tree(each)) for each in found)}."


gt.exercise(
    "kingmaker",
    answer=gt.tree("P3[(9,0,1), (0,9,1)]"),
    test=has_a_kingmaker,
    total=10,
    hint="Let P3 make the only choice, and get the same either way.",
    why="A player with nothing at stake can decide who wins. Such a player is a kingmaker.",
)


def first_move(state):
    return state.moves()[0]


def maxn_move(state):
    return gt.maxn(state, ties="last", record=False).move


def greedy_move(state):
    """The move to the best leaf in sight, as if nobody else would move."""

    def hope(move):
        return max(n.payoffs()[state.player] for n in state.play(move).nodes() if not n.children)

    return max(state.moves(), key=hope)


def profiles(trees):
    small = [tree for tree in trees(players=3) if tree.size < 20]
    return itertools.product(small, (first_move, maxn_move, greedy_move))


def result(state, choose):
    while state.moves():
        state = state.play(choose(state))
    return state.payoffs()


def is_equilibrium(state, choose):
    children = [state.play(move) for move in state.moves()]
    return all(
        result(child, choose)[state.player] <= result(state, choose)[state.player]
        and is_equilibrium(child, choose)
        for child in children
    )


gt.exercise(
    "is-equilibrium",
    solution=is_equilibrium,
    cases=profiles,
    hint="Write a helper that follows `choose` to a leaf. Then test this node and all below.",
    why="No move here may beat the chosen one, and the same must hold below every child, "
    "chosen or not.",
)
