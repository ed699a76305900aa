"""The predictions and exercises of chapter 11."""

import random

import gtbook as gt


def harmless_d():
    def is_harmless(d):
        tree = gt.example("first-attempt").with_leaf("D", d)
        splits = [(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)]
        return len({gt.maxn(tree.with_leaf("G", g)).value for g in splits}) == 1

    return next(filter(is_harmless, [(7, 2, 1), (6, 1, 3), (4, 2, 4)]))


gt.prediction(
    "a-harmless-d",
    "With which of these tuples at D would it be safe to skip G, whatever G holds?",
    answer=harmless_d,
    choices={
        "(7, 2, 1)": "P1 would take this 7 if P2 kept D, and G decides whether he does.",
        "(6, 1, 3)": "It is poor for P2, but he keeps it unless E gives him more than 1. And "
        "P1 would take its 6.",
        "(4, 2, 4)": "",
    },
    why="It gives P1 less than her 5. She refuses it, and she refuses E's tuple, so P2's choice "
    "between them cannot matter.",
)


def part_that_fails(tree):
    bound, best = tree["B"].payoffs()[gt.P1], tree["D"].payoffs()
    if bound + best[gt.P2] + tree["F"].payoffs()[gt.P3] < 10:
        return "No: the sum is too small"
    return "Yes" if best[gt.P1] <= bound else "No: D is not blocked"


gt.prediction(
    "may-it-skip",
    "The search has just read F. May last-branch pruning skip G?",
    tree="A=[B=(3,3,4), C=[D=(4,4,2), E=[F=(2,3,5), G=(1,3,6)]]]",
    answer=part_that_fails,
    after=lambda tree: gt.maxn(tree, prune="last-branch"),
    choices={
        "Yes": "Two parts of the rule hold. Test the third.",
        "No: the sum is too small": "Add all three: P1's score in B, P2's in D and P3's in F.",
        "No: E is not a last child": "E is the last of C's two children.",
        "No: D is not blocked": "",
    },
    why="The sum is 3 + 4 + 5 ≥ 10, and E is a last child. But D gives P1 4, which is more than "
    "her 3, so her bound is not handed on. P2's alone makes only 4 + 5.",
)

gt.exercise(
    "last-branch-cuts",
    tree="""A=[B=(4,3,3), C=[E=(5,2,3), F=[I=(3,1,6), J=(0,3,7)]],
                  D=[G=(2,4,4), H=[K=(5,2,3), L=(1,5,4)]]]""",
    problem="last-branch",
    hint="At C and at D, ask first whether P1 would refuse P2's best so far.",
    why="E gives P1 5, more than her 4, so it is not blocked and J must be read. "
    "G is blocked, and then 4 + 4 + 3 ≥ 10 skips L.",
)

gt.exercise(
    "three-bounds",
    answer=lambda: next(own for own in range(11) if can_cut_any(2, own, [(0, 4), (1, 2)], 10)),
    wrong={8: "That is what shallow pruning needs. P1's bound counts too."},
    otherwise="Add P1's bound, P2's bound and P3's own score.",
    hint="Is (3, 2, 5) blocked? Which of its numbers is P2's bound?",
    why="(3, 2, 5) gives P1 less than her 4, so it is blocked. Then 4 + 2 + 4 ≥ 10.",
)


def saves_two_leaves(tree):
    shallow, last = (gt.maxn(tree, prune=method).leaves for method in ("shallow", "last-branch"))
    return (
        shallow >= last + 2 or f"The reads are {shallow} for shallow, and {last} for last-branch."
    )


gt.exercise(
    "two-leaves-more",
    answer=gt.tree("[(5,4,1), [(3,3,4), [(4,2,4), (0,5,5), (3,3,4)]]]"),
    test=saves_two_leaves,
    total=10,
    hint="One cut can skip many leaves.",
    why="Give P3 more moves after the one that cuts, and keep his scores too low for a "
    "shallow cut.",
)


def chains(trees):
    """The shortest come first. Without a bound, nobody here has all the points."""
    rng = random.Random(11)
    for length in range(5):
        for maxsum in (10, 14) * (10 + 25 * length):
            bounds = [(rng.randrange(5), rng.randint(0, 5)) for _ in range(length)]
            yield rng.randrange(5), rng.randrange(maxsum), bounds, maxsum


def can_cut_any(me, own, bounds, maxsum):
    for k in range(1, len(bounds) + 1):
        players = [me] + [player for player, _ in bounds[-k:]]
        all_different = len(set(players)) == len(players)
        claimed = own + sum(score for _, score in bounds[-k:])
        if all_different and claimed >= maxsum:
            return True
    return False


gt.exercise(
    "chain-of-bounds",
    solution=can_cut_any,
    cases=chains,
    hint="Loop over k from 1 to `len(bounds)`, and look at `bounds[-k:]`.",
    why="Each further bound is one more gate that the tuple must pass.",
)
