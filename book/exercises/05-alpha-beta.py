"""The predictions and exercises of chapter 05."""

from math import inf

import gtbook as gt

gt.prediction(
    "any-other-number",
    "You have read B and D. Could any number in the place of E make P1 choose C?",
    tree="A=[B=6, C=[D=2, E=9]]",
    answer=lambda tree: any(
        gt.minimax(tree.with_leaf("E", x)).move == "C" for x in range(-99, 100)
    ),
    choices={
        "Yes": "A large number there would be good for P1, but it is P2 who chooses at C.",
        "No": "",
    },
    why="P2 can have 2 at C, and takes E only if it is even less. So C is worth at most 2, and P1 "
    "has 6.",
)


def best_to_come_first(tree):
    def reads(first):
        b, c, d = tree.children
        others = ", ".join(str(child) for child in d.children if child.name != first)
        return gt.alphabeta(gt.tree(f"A=P1[{b}, {c}, D=P2[{d[first]}, {others}]]")).leaves

    return min(tree["D"].moves(), key=reads)


gt.prediction(
    "which-first",
    "Which leaf of D would have to come first, for the other two to be skipped?",
    tree="A=[B=[E=3, F=12, G=8], C=[H=2, I=4, J=6], D=[K=14, L=5, M=2]]",
    answer=best_to_come_first,
    nodes={
        "K": "K comes first as it is, and only lowers β to 14.",
        "L": "L would lower β to 5, which is still above α.",
        "M": "",
    },
    why="P1 has α = 3 from B, so the window closes when β falls to 3 or less. The order of the "
    "moves decides how much is cut.",
)

gt.prediction(
    "a-deep-beta",
    "P2 moves first here. Alpha-beta skips just one leaf. Which?",
    tree="A=P2[B=4, C=P1[D=1, E=P2[F=P1[H=2, J=7, K=0], G=3]]]",
    answer=lambda tree: gt.alphabeta(tree).skipped[0],
    after=gt.alphabeta,
    nodes={
        "D": "A first child is always read.",
        "J": "H raises α only to 2, so the window at F is still open.",
        "K": "",
        "G": "F reports 7 to E, which is P2's node. That does not lower β, so the window "
        "there is still (1, 4).",
    },
    why="B sets β = 4, and D sets α = 1. F gets the window (1, 4), and J raises its α to 7. Then "
    "7 ≥ 4 closes it, on a β from three plies up.",
)


CUTS = "A=[B=[D=[H=3, I=5], E=[J=6, K=9]], C=[F=[L=1, M=2], G=[N=0, O=-1]]]"


gt.exercise(
    "mark-the-cuts",
    tree=CUTS,
    problem="alphabeta",
    hint="Write the window beside each node as you enter it. There is a cut at E and one at C.",
    why="B has β = 5 from D, so J's 6 cuts K. Then A has α = 5, and F gives P2 a 2 at C, "
    "which cuts all of G.",
)


def window_at_e(tree):
    return next(tuple(row.entry) for row in gt.trace(gt.alphabeta(tree)).rows if row.node == "E")


gt.exercise(
    "window-at-a-node",
    tree=CUTS,
    answer=window_at_e,
    wrong={(5, inf): "D's 5 goes to B, which is P2's node. He lowers β; he never raises α."},
    otherwise="E gets B's window as it stands once D is finished.",
    hint="Has any node on the path A-B got a value from a child yet? Whose node is it?",
    why="A has no finished child, so α is still −∞. B has 5 from D, so β is 5.",
)


def reads_all_eight(tree):
    if tree.height != 3 or tree.size != 15 or any(len(n.children) > 2 for n in tree.nodes()):
        return "The tree needs depth 3, and two moves at every node."
    read = gt.alphabeta(tree).leaves
    return read == 8 or f"Alpha-beta reads only {read} leaves here."


gt.exercise(
    "worst-order",
    answer=gt.tree("[[[3, 4], [1, 2]], [[7, 8], [5, 6]]]"),
    test=reads_all_eight,
    hint="At every node, put the child that is better for its mover second.",
    why="If each move beats the one before it, the window closes too late to skip anything.",
)


WINDOWS = (0, 5), (-inf, inf), (-1, 2), (-9, -3)


def fail_hard(state, alpha, beta):
    if not state.moves():
        return max(alpha, min(beta, state.payoffs()[gt.P1]))
    for move in state.moves():
        value = fail_hard(state.play(move), alpha, beta)
        alpha, beta = (value, beta) if state.player == gt.P1 else (alpha, value)
        if alpha >= beta:
            break
    return alpha if state.player == gt.P1 else beta


gt.exercise(
    "fail-hard",
    solution=fail_hard,
    cases=lambda trees: [(tree, *window) for tree in [gt.tree(9), *trees()] for window in WINDOWS],
    leaves=lambda tree, *window: gt.alphabeta(tree, window=window, strict=True).leaves,
    hint="P1's nodes can return `alpha` itself, and P2's `beta`. Leaves need clamping too.",
    why="The window is the running best, so `best` is not needed. The price is a weaker bound.",
)


def shows_a_false_tie(tree):
    result = gt.alphabeta(tree)
    reports = {move: result.values.get((move,)) for move in tree.moves()}
    # A child that was cut reports a bound, whose number is its `value`.
    ties = [move for move, v in reports.items() if getattr(v, "value", v) == result.value]
    is_fooled = bool(ties) and gt.minimax(tree.play(ties[-1])).value != result.value
    return is_fooled or "Here the move that it returns is as good as any."


gt.exercise(
    "alphabeta-bug",
    answer=gt.tree("[[5, 8], [5, -9]]"),
    test=shows_a_false_tie,
    hint="What does it do when a child reports the same number as the best so far?",
    why="With `>=` and `<=`, a cut child's bound can tie with the best and take its place. "
    "Change the move only for a strictly better value, or for the first child.",
)
