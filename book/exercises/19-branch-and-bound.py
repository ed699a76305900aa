"""The predictions and exercises of chapter 19."""

import itertools

import gtbook as gt


def bounded(tree):
    return gt.maxn(tree, prune="branch-and-bound")


gt.prediction(
    "the-most-she-can-get",
    "Ten points are shared out in all, and so far P1, P2 and P3 have won 1, 3 and 3. What is "
    "the most that P1 can end with?",
    answer=10 - 3 - 3,
    wrong={3: "Those are the spare points. She has won 1 as well.", 10: "The others keep theirs."},
    why="Three points are spare, and at best she adds them all to her 1.",
)

gt.prediction(
    "skipped-on-points",
    "Every leaf adds up to 10. Which one leaf does branch-and-bound skip?",
    tree="A=[B=(4,3,3), C=[E=(5,2,3), F=(3,4,3)] ~ (2,1,2), D=[G=(3,3,4), H=(2,4,4)] ~ (2,1,3)]",
    answer=lambda tree: bounded(tree).skipped[0],
    after=bounded,
    nodes={
        "E": "On entering C, P1 could still get 2 + 5.",
        "F": "E gives P2 just 1 of the 5 spare points, so P1 could still get 2 + 4.",
        "G": "On entering D, P1 could still get 2 + 4.",
        "H": "",
    },
    why="D has 4 spare points. G gives P2 2 of them, so P1 gets at most 2 + 2, and she has 4 at B.",
)

gt.exercise(
    "bounded-cuts",
    tree="""A=[B=(4,3,3), C=[F=(3,4,3), G=(2,5,3)] ~ (1,3,3), D=[H=(4,4,2), I=(3,5,2)] ~ (2,1,2),
              E=[J=(5,2,3), K=(6,1,3)] ~ (4,1,1)] ~ (0,0,0)""",
    problem="branch-and-bound",
    hint="At each of C, D and E, work out the spare points first, and test before you read.",
    why="C is cut on entry, as 1 + 3 ≤ 4. At D, H leaves 2 of the 5 spare points, and "
    "2 + 2 ≤ 4 cuts I. At E, J leaves 3 of 4, and 4 + 3 beats 4, so K is read.",
)


def least_that_cuts():
    """The least score for P2 at D that skips E, given the points won at C."""
    text = "[(4,3,3), [({}, {}, 1), E=(2,7,1)] ~ (2,1,1)]"
    return min(own for own in range(1, 8) if bounded(gt.tree(text.format(9 - own, own))).skipped)


gt.exercise(
    "least-with-points-won",
    answer=least_that_cuts,
    wrong={6: "That is what shallow pruning needs. P3's points count too."},
    otherwise="Work out the spare points, and how many of them P2 must take.",
    hint="There are 6 spare points. P1 has won 2, so she needs more than 2 of them.",
    why="With 5, P2 has taken 4 of the 6 spare points, and 2 + 2 ≤ 4.",
)


def beats_speculation(tree):
    result, speculative = bounded(tree), gt.maxn(tree, prune="speculative").leaves
    if any(
        (a.kind, b.kind) == ("enter", "cut") for a, b in itertools.pairwise(result.record.events)
    ):
        return "It makes a cut on entry here. Let it read a child first."
    reads = (
        f"The reads are {result.leaves} for branch-and-bound, and {speculative} for speculative."
    )
    return result.leaves + 2 <= speculative or reads


gt.exercise(
    "better-than-a-bet",
    answer=gt.tree("[(5,3,2), [(4,3,3), (3,4,3), (4,4,2)] ~ (1,1,2)]"),
    test=beats_speculation,
    total=10,
    hint="Give the third player some points won, so that a first child is enough for a cut.",
    why="P1 has 5, P2 finds 3, and P3 has won 2, which makes 10. Speculative pruning cannot "
    "count P3's points, and reads on.",
)


def most_secured(state):
    if not state.moves():
        return state.payoffs()
    below = [most_secured(state.play(move)) for move in state.moves()]
    return tuple(min(scores) for scores in zip(*below, strict=True))


gt.exercise(
    "most-secured",
    solution=most_secured,
    cases=lambda trees: trees(players=(3, 4)),
    hint="A player is sure of the least that any leaf below gives them, whoever chooses.",
    why="Take the least of each player's score separately. No leaf need have that tuple.",
)
