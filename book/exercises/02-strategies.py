"""The predictions and exercises of chapter 02."""

import itertools

import gtbook as gt

NOTES = {"t": "r", "k": "c"}, {"q": "j", "r": "k", "w": "n"}


gt.prediction(
    "a-note-for-r",
    "Suppose that P1 starts with r. How many more moves must her note give?",
    tree=gt.example("strategies"),
    answer=lambda tree: len(gt.strategy(tree, gt.P1, NOTES[0])) - 1,
    after=lambda tree: gt.strategy(tree, gt.P1, NOTES[0]),
    wrong={
        2: "Her note gives one move at each node of hers, and not each move that she might make.",
        0: "P2 may answer with k, and then it is her turn again.",
    },
    why="If P2 answers with m, the game is over. If he answers with k, she must choose c or d.",
)

gt.prediction(
    "two-notes",
    "P1's note says r, then c at k. P2 plays 2D: j at q, k at r and n at w. At which leaf "
    "does the game end?",
    tree=gt.example("strategies"),
    answer=lambda tree: gt.play(tree, *NOTES).moves[-1],
    after=lambda tree: gt.play(tree, *NOTES),
    nodes={
        "b": "She starts with r, so q never comes up.",
        "c": "",
        "d": "That would be better for P2, but at k it is her note that decides.",
        "m": "At r, his note says k.",
        "e": "She starts with r, so w never comes up.",
    },
    why="She plays r, his note answers k, and hers answers c.",
)

gt.prediction(
    "count-for-p2",
    "How many strategies has P2 in this tree?",
    tree="A=[B=[E=1, F=2, G=3], C=[H=4, I=5], D=6]",
    answer=lambda tree: gt.count_strategies(tree, gt.P2),
    wrong={
        5: "He needs a plan for B and one for C, in any combination, so do not add them.",
        3: "That is P1's count.",
    },
    why="He has 3 at B, 2 at C and 1 at the leaf D. A is not his node, so multiply: 3 × 2 × 1.",
)


def for_each_player(trees):
    return itertools.product(trees(), (gt.P1, gt.P2))


gt.exercise(
    "count-reduced",
    cases=for_each_player,
    hint="Compare `state.player` with `player`. `math.prod` multiplies a list.",
    why="One at a leaf, the sum at the player's own nodes, and the product at the others.",
)

gt.exercise(
    "count-by-hand",
    tree="A=[B=[D=[H=1, I=2, J=3], E=[K=4, L=5]], C=[F=6, G=[M=7, N=8]]]",
    problem="strategies",
    hint="Work upward, once for each player. Add at that player's nodes; multiply elsewhere.",
    why="P1 has 3 × 2 below B and 1 × 2 below C, and adds them at A: 8. "
    "P2 has 2 at B and 2 at C, and multiplies them at A: 4.",
)


def worst_case(tree):
    his = {"q": "j", "r": "m", "w": "p"}
    return max(gt.play(tree, hers, his).score for hers in gt.strategies(tree, gt.P1))


gt.exercise(
    "worst-case",
    tree=gt.example("strategies"),
    answer=worst_case,
    wrong={2: "That is his best case. He pays, so his worst case is the largest score."},
    otherwise="List the leaves that his choices leave within P1's reach.",
    hint="Cross out h, k and n. Which of the remaining leaves would P1 like most?",
    why="P1 can still reach a, b, m, f and g. The largest is m, so he may have to pay 8.",
)


def has_nine_strategies(tree):
    count = gt.count_strategies(tree, gt.P1)
    return count == 9 or f"Here P1 has {count}."


gt.exercise(
    "nine-strategies",
    answer=gt.tree("P2[P1[1, 2, 3], P1[4, 5, 6]]"),
    test=has_nine_strategies,
    leaves=6,
    hint="Adding gives one strategy for each leaf at best. You will have to multiply.",
    why="Let P2 choose between two nodes at which P1 has three moves each: 3 × 3 = 9.",
)


def count_full(state, player):
    moves = state.moves()
    count = len(moves) if moves and state.player == player else 1
    for move in moves:
        count *= count_full(state.play(move), player)
    return count


gt.exercise(
    "count-full",
    solution=count_full,
    cases=for_each_player,
    hint="A full strategy has a plan below every child, even at the player's own nodes.",
    why="Always multiply the children's counts. At the player's own node, multiply by the "
    "number of moves as well.",
)
