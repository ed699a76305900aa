"""The predictions and exercises of chapter 04."""

import gtbook as gt

gt.prediction(
    "a-kinder-leaf",
    "Suppose that I had been estimated at +12, and not −12. To which child would the computer "
    "move?",
    tree=gt.example("checkers").with_leaf("I", 12),
    answer=lambda tree: gt.minimax(tree).move,
    after=gt.minimax,
    nodes={"B": "", "C": "C now has the two best leaves, but the choice there is still P2's."},
    why="P2 would now take G, so C is worth 1. That is still less than 4.",
)


def scale_matters():
    searches = [gt.minimax(gt.Checkers(), 3, gt.Evaluation(men=n * 9, centre=n)) for n in (1, 10)]
    return len({search.move for search in searches}) > 1


gt.prediction(
    "ten-times-the-weights",
    "You multiply every weight by 10. Can that change the move that the search chooses?",
    answer=scale_matters,
    choices={
        "Yes": "Every estimate grows tenfold, but which comparison would come out differently?",
        "No": "",
    },
    why="Minimax only ever compares estimates, and their order stays as it was. Only the ratios "
    "of the weights matter, as long as a win still outranks them all.",
)

gt.exercise(
    "depth-two",
    tree="A=[B=[D=[1, 9] ~ 4, E=[2, 3] ~ 6] ~ 0, C=[F=[8, 7] ~ 3, G=5] ~ 9]",
    answer=lambda tree: gt.minimax(tree, 2).value,
    wrong={9: "That is what depth 1 gives.", 5: "That is what the full search gives."},
    otherwise="Use only the numbers that stand two plies below A.",
    hint="The search stops at D, E, F and G. It never reads the estimates of B and C.",
    why="P2 takes 4 at B, from the estimates 4 and 6. He takes 3 at C, from the estimate 3 "
    "and the real score 5. P1 takes the 4.",
)


def deeper_is_worse(tree):
    near = [node for child in tree.children for node in (child, *child.children)]
    if any(node.children and not node.estimate for node in near):
        return "Every inner node at depths 1 and 2 needs an estimate, as in `[1, 9] ~ 4`."
    one, two, full = (gt.minimax(tree, depth).move for depth in (1, 2, None))
    found = f"Depth 1 chooses {one}, depth 2 chooses {two}, and the full search chooses {full}."
    return one == full != two or found


gt.exercise(
    "deeper-is-worse",
    answer=gt.tree("[good=[[9] ~ 0] ~ 9, bad=[[1] ~ 5] ~ 1]"),
    test=deeper_is_worse,
    hint="A node may have just one child. Put good estimates at depth 1, and a bad one at 2.",
    why="A deeper search helps only as far as the estimates that it reaches are better.",
)

gt.exercise(
    "find-the-shot",
    tree=gt.Checkers("B:W24,25,27,29:B9,12,14,17"),
    answer=lambda board: gt.minimax(board, 3, gt.Evaluation(men=2, kings=3)).move,
    otherwise="Look for a move that forces White to capture, and then lets you jump twice.",
    hint="Which capture would bring a white man to 18, in front of your man on 14?",
    why="After 17-22 White must play 25x18. Then 14x23x32 takes two men and makes a king.",
)


FENS = (
    "B:W21-32:B1-12",
    "W:W21,22,K5:B1,2",
    "B:W30:B9,10,K27",
    "W:W18,K27,K32:B6,14,K15,23",
    "B:WK1:BK8,K9,K10",
)


def share(state):
    black_men, black_kings = state.count(gt.P1)
    white_men, white_kings = state.count(gt.P2)
    black, white = 2 * black_men + 3 * black_kings, 2 * white_men + 3 * white_kings
    return (black - white) / (black + white)


gt.exercise(
    "trade-when-ahead",
    solution=share,
    cases=[gt.Checkers(fen) for fen in FENS],
    hint="Work out each side's material with `state.count`, at 2 for a man and 3 for a king.",
    why="An even trade keeps the lead and shrinks the total, so the side that leads likes it.",
)
