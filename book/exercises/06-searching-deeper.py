"""The predictions and exercises of chapter 06."""

import random
from math import inf

import gtbook as gt

gt.prediction(
    "cost-of-the-rest",
    "Suppose that each depth costs four times as much as the one before. What do all the "
    "earlier depths together cost, beside the last?",
    answer=f"About 1/{round(1 / sum(4**-back for back in range(1, 20)))} of it",
    choices={
        "About 1/10 of it": "The depth before the last costs a quarter of it alone.",
        "About 1/3 of it": "",
        "About 3/4 of it": "They shrink faster than that.",
    },
    why="They cost 1/4 + 1/16 + 1/64 + … of it, which never reaches a third.",
)


def with_a_careless_table():
    twice = gt.tree("A=P1[B=P2[C=2, X=P1[4, 8]], D=P2[Y=P1[4, 8], E=6]]")
    stored = gt.alphabeta(twice).values["X"].value
    return gt.minimax(gt.tree(f"A=P1[{twice['B']}, D=P2[Y={stored}, {twice['E']}]]"))


gt.prediction(
    "a-careless-table",
    "Suppose that a table had stored the number that X reported, as its value, and had handed "
    "that to Y. What would the root come out as?",
    answer=lambda: with_a_careless_table().value,
    after=with_a_careless_table,
    wrong={
        6: "That is the true value, which needs Y to be searched.",
        2: "P1 still takes the better of B and D.",
    },
    why='X reported 4, which meant only "at least 4". With 4 for Y, D is worth 4, and so is the '
    "root. Its true value is 6.",
)

gt.exercise(
    "price-of-deepening",
    answer=sum(3**depth for depth in range(1, 6)),
    wrong={243: "That is the last search alone."},
    otherwise="Add up five powers of 3.",
    hint="The searches read 3, 9, 27 leaves, and so on.",
    why="3 + 9 + 27 + 81 + 243 = 363, just under one and a half times the last search alone.",
)


# Each entry has its depth, and the least and the most that the position can be worth.
ENTRIES = {"a": (4, 5, 5), "b": (4, 7, inf), "c": (4, 3, inf), "d": (2, 5, 5), "e": (4, -inf, 1)}


gt.exercise(
    "table-entries",
    answer={
        name
        for name, (depth, low, high) in ENTRIES.items()
        if depth >= 4 and (low == high or low >= 6 or high <= 2)
    },
    names=ENTRIES,
    wrong={frozenset("abde"): "Entry d looked only two plies ahead."},
    otherwise="An entry must be deep enough, and either exact or wholly outside the window.",
    hint="For each entry, ask whether returning its number keeps alpha-beta's contract.",
    why="a is exact. b and e put the value outside the window, which is all that the caller "
    "needs. c leaves the value open inside the window, and d is too shallow.",
)


def misleads(tree):
    if tree.height != 2 or tree.player != gt.P1 or not all(c.estimate for c in tree.children):
        return "The tree needs depth 2, P1 at the root, and a ~ estimate on each of her moves."
    by_guess = sorted(tree.children, key=lambda child: child.estimate, reverse=True)
    typed = gt.alphabeta(tree).leaves
    guessed = gt.alphabeta(gt.tree(f"P1[{', '.join(map(str, by_guess))}]")).leaves
    return guessed > typed or f"It reads {typed} as typed, and {guessed} when sorted."


gt.exercise(
    "bad-guess",
    answer=gt.tree("[[5, 6] ~ 0, [1, 2] ~ 9]"),
    test=misleads,
    hint="Type the best move first, and give it the lower estimate.",
    why="Ordering by a wrong guess costs time, though it never costs the right answer.",
)


def positions():
    """Some positions of a few random games of checkers, which have kings late on."""
    rng = random.Random(6)
    for state in [gt.Checkers()] * 3 + [gt.Checkers("W:W18,27,K32:B6,14,K15,23")]:
        for ply in range(80):
            if state.moves():
                yield from [state] if ply % 5 == 0 else []
                state = state.play(rng.choice(state.moves()))


def ordered(state, evaluate):
    def estimate(move):
        return evaluate(state.play(move))

    return sorted(state.moves(), key=estimate, reverse=state.player == gt.P1)


gt.exercise(
    "order-by-estimate",
    solution=ordered,
    cases=lambda trees: [(state, gt.Evaluation()) for state in positions()],
    hint="Estimates are from P1's side, so P2 wants the smallest first. `sorted` is stable.",
    why="Sort by the estimate of the position after each move, largest first only for P1.",
)
