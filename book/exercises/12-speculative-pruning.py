"""The predictions and exercises of chapter 12."""

import gtbook as gt


def speculative(tree):
    return gt.maxn(tree, prune="speculative")


def won_or_lost(tree):
    return "Lost" if any(e.kind == "again" for e in speculative(tree).record.events) else "Won"


gt.prediction(
    "won-or-lost",
    "H is skipped on a bet, as 4 + 2 + 5 ≥ 10. Then F is read. Is the bet won or lost?",
    tree="A=[B=(4,3,3), C=[D=(2,2,6), E=[G=(3,2,5), H=(1,3,6)], F=(4,6,0)]]",
    answer=won_or_lost,
    after=speculative,
    choices={"Won": "", "Lost": "A new best for P2 is not enough. P1 must also want it."},
    why="P2 does move to F. But F gives P1 4, which only ties with B, so it is blocked as well.",
)

gt.prediction(
    "reads-in-all",
    "How many reads does speculative pruning make here, counting a leaf each time that it is read?",
    tree="A=[B=(4,3,3), C=[D=(2,3,5), E=[G=(5,1,4), H=(1,2,7), I=(3,5,2)], F=(5,4,1)]]",
    answer=lambda tree: speculative(tree).leaves,
    after=speculative,
    wrong={
        4: "That would be so if the bet were won. Is F blocked?",
        5: "The second search starts again from E's first child.",
        7: "The second search still has P2's old bound, and can cut on it.",
    },
    why="It reads B, D and G, and bets on 4 + 3 + 4 ≥ 10. F loses the bet. The second search "
    "reads G and H, and then P2's old bound cuts I, as 3 + 7 ≥ 10.",
)


BETS = """A=[B=(4,3,3), C=[E=(2,3,5), F=[K=(4,2,4), L=(1,4,5)], G=(3,4,3)],
              D=[H=(3,3,4), I=[M=(5,1,4), N=(0,5,5)], J=(6,4,0)]]"""


gt.exercise(
    "speculative-cuts",
    tree=BETS,
    problem="speculative",
    hint="Both L and N are skipped at first. Is P2's final best blocked at C? And at D?",
    why="At C, P2 moves on to G, which is still blocked, so L stays unread. At D he moves on "
    "to J, which is not, so I is searched again and N is read.",
)

gt.exercise(
    "count-the-reads",
    tree=BETS,
    answer=lambda tree: speculative(tree).leaves,
    wrong={8: "Eight different leaves are read, but one of them twice."},
    otherwise="List the leaves in the order in which they are read.",
    hint="A second search starts again from the node's first child.",
    why="The reads are B, E, K, G, H, M, J, and then M again and N.",
)


def reads_two_more(tree):
    more, plain = speculative(tree).leaves, gt.maxn(tree).leaves
    return (
        more >= plain + 2 or f"The reads are {more} for speculative, and {plain} for plain max^n."
    )


gt.exercise(
    "a-bad-day",
    answer=gt.tree("[(5,4,1), [(3,3,4), [(5,4,1), (4,2,4), (0,5,5)], (6,4,0)]]"),
    test=reads_two_more,
    total=10,
    hint="Start from the chapter's lost bet. Make the cut come later, or lose two bets.",
    why="Each leaf that is read before a lost bet's cut is read twice.",
)


def best_case(b, d):
    if d < 3:
        return b**d
    return sum((b - 1) ** j * best_case(b, d - 1 - j) for j in range(3))


gt.exercise(
    "speculative-best-case",
    solution=best_case,
    cases=[(b, d) for d in range(8) for b in (2, 3, 4)],
    hint="A first child gets no bound, so it costs a whole search of depth d − 1. What does "
    "the first child of each other child get? And what is left of the other grandchildren?",
    why="The first child is searched in full. Under each other child the first grandchild "
    "is, and under each other grandchild only the first of its children.",
)
