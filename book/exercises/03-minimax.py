"""The predictions and exercises of chapter 03."""

import gtbook as gt

gt.prediction(
    "first-backup",
    "To which child should P1 move?",
    tree="A=[B=[E=9, F=2], C=[G=4, H=[K=1, L=6]], D=[I=3, J=5]]",
    answer=lambda tree: gt.minimax(tree).move,
    after=gt.minimax,
    nodes={
        "B": "The 9 is there, but P2 would take the 2.",
        "C": "",
        "D": "D is sure of 3. Did you fear the 1 under C? At H it is P1 who chooses.",
    },
    why="B is worth 2 and D is worth 3. H is P1's node and is worth 6, so C is worth the smaller "
    "of 4 and 6.",
)

gt.prediction(
    "nim-from-twenty",
    "There are twenty stones, and it is your turn. How many do you take?",
    answer=lambda: gt.alphabeta(gt.Nim(20, most=2)).move,
    choices={"1": "That leaves 19, and your opponent takes one and leaves you 18.", "2": ""},
    why="Leave a multiple of three. Whatever your opponent then takes, you take the rest of three.",
)

gt.prediction(
    "teasing",
    "X is to move. The empty cells are 5, at the right of the middle row, and 7 and 8 below. "
    "Minimax tries them in that order. Which does it play?",
    tree=gt.TicTacToe("XXO/OX./O.."),
    answer=lambda board: gt.minimax(board).move,
    after=lambda board: gt.minimax(board, record=True),
    choices={"5": "", "7": "You would, as it wins at once.", "8": "You might, as it wins at once."},
    why="After 5, O can block only one of the other two, so 5 wins as well. Every win scores 1, "
    "and minimax keeps the first that it finds.",
)

gt.exercise(
    "back-up",
    tree="A=[B=[D=[H=3, I=-2], E=[J=6, K=1]], C=[F=[L=-4, M=2], G=8]]",
    problem="minimax",
    hint="Start with D, E and F, whose children are all leaves.",
    why="P1 takes 3 at D, 6 at E and 2 at F. P2 takes 3 at B and 2 at C. P1 takes 3 at A.",
)

gt.exercise(
    "nim-losers",
    answer=lambda: {n for n in range(1, 13) if gt.minimax(gt.Nim(n, most=3)).value < 0},
    wrong={frozenset({3, 6, 9, 12}): "From three stones the mover can now take them all."},
    otherwise="A pile is lost if every move from it leaves a pile that is won.",
    hint="Piles of 1, 2 and 3 are won. What about 4? And which piles can move to 4?",
    why="From a multiple of four, the other player answers every move so that four stones go "
    "in all, and so takes the last.",
)


def holds_the_worst_leaf(tree):
    def worst(tree):
        return min(node.payoffs()[gt.P1] for node in tree.nodes() if not node.children)

    if tree.player != gt.P1 or len(tree.children) < 2:
        return "P1 needs a choice at the root."
    values = [gt.minimax(child).value for child in tree.children]
    if values.count(max(values)) > 1:
        return "P1 has several optimal first moves here."
    chosen = tree.children[values.index(max(values))]
    return (
        worst(chosen) == worst(tree) or "The worst leaf does not lie below P1's optimal first move."
    )


gt.exercise(
    "worst-leaf",
    answer=gt.tree("P1[P2[P1[-9, 5], 6], 1]"),
    test=holds_the_worst_leaf,
    hint="A bad leaf does no harm to P1 if the choice just above it is hers.",
    why="A value ignores the moves that the mover would never make, however bad they are.",
)


def value_and_line(state):
    if not state.moves():
        return state.payoffs()[gt.P1], []
    options = []
    for move in state.moves():
        value, line = value_and_line(state.play(move))
        options.append((value, [move, *line]))
    choose = max if state.player == gt.P1 else min
    return choose(options, key=lambda option: option[0])


def best_line(state):
    return value_and_line(state)[1]


gt.exercise(
    "best-line",
    solution=best_line,
    hint="Call your own `minimax`, or write a helper that returns the value with the line.",
    why="Back up the line with the value: a node's line is its best move, followed by that "
    "child's line.",
)


def shows_that_turns_are_assumed(tree):
    def buggy(node, maximising):
        values = [buggy(child, not maximising) for child in node.children]
        return (max if maximising else min)(values) if values else node.payoffs()[gt.P1]

    value = gt.minimax(tree).value
    return buggy(tree, True) != value or f"It gives {value} here, which is right."


gt.exercise(
    "minimax-bug",
    answer=gt.tree("P1[P1[1, 2], 0]"),
    test=shows_that_turns_are_assumed,
    hint="How does it know whose turn it is?",
    why="It supposes that P1 starts and that turns alternate. The position knows whose turn "
    "it is, so ask `state.player`.",
)
