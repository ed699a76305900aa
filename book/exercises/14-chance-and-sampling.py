"""The predictions and exercises of chapter 14."""

import math
from fractions import Fraction

import gtbook as gt

gt.prediction(
    "a-toss-and-a-reply",
    "What is the chance node C worth?",
    tree="A=P1[B=2, C=chance[1/4: D=P2[F=8, G=12], 3/4: E=P2[H=6, I=-4]]]",
    answer=lambda tree: gt.minimax(tree["C"]).value,
    after=gt.minimax,
    wrong={
        2: "D and E are not equally likely.",
        -4: "Chance is no enemy: it averages.",
        8: "Chance is no friend: it averages.",
    },
    why="P2 makes D worth 8 and E worth −4. So C is worth ¼ × 8 + ¾ × (−4), and P1 prefers B.",
)

gt.prediction(
    "the-lure",
    "What will many playouts through C average?",
    answer=lambda: random_play(gt.tree("A=[B=4, C=[D=9, E=8, F=0, G=9]]")["C"]),
    wrong={0: "That is its true value, but a random P2 finds F only one time in four."},
    why="Random play takes each leaf as often as any other: (9 + 8 + 0 + 9) / 4. So C looks "
    "better than the sure 4, and is really worth 0.",
)


def next_selected(node):
    """Each leaf is the result of one game so far."""

    def results(node):
        return [leaf.payoffs() for leaf in node.nodes() if not leaf.children]

    def promise(child):
        mean = sum(payoffs[node.player] for payoffs in results(child)) / len(results(child))
        return mean + 2 * math.sqrt(math.log(len(results(node))) / len(results(child)))

    return node.name if node.height == 1 else next_selected(max(node.children, key=promise))


gt.prediction(
    "the-next-game",
    "Ten games have been played, and c = 2. Which of the four lowest triangles does the next "
    "game select?",
    tree="A=[B=[D=[H=1, I=1, J=1], E=[K=1, L=0, M=0]], C=[F=[N=-1, O=-1], G=[P=-1, Q=0]]]",
    answer=next_selected,
    nodes={
        "D": "That is best for P1. But P2 chooses at B, and his payoff is minus hers.",
        "E": "",
        "F": "C has the larger bonus, but its mean is too far behind.",
        "G": "C has the larger bonus, but its mean is too far behind.",
    },
    why="At A, B has 0.67 + 1.24 and C has −0.75 + 1.52, so P1 selects B. There D and E have the "
    "same bonus, and P2's means are −1 and −0.33.",
)

gt.exercise(
    "expected-value",
    tree="P1[chance[1/2: P2[4, 8], 1/2: P2[2, 6]], chance[1/4: P2[12, 20], 3/4: P2[0, 1]], 3.5]",
    answer=lambda tree: gt.minimax(tree).value,
    wrong={6: "The second circle's children are not equally likely."},
    otherwise="Minimise at P2's nodes, average at the circles, and maximise at the root.",
    hint="P2's four nodes are worth 4, 2, 12 and 0.",
    why="The circles are worth ½ × 4 + ½ × 2 = 3 and ¼ × 12 + ¾ × 0 = 3. The sure 3.5 wins.",
)

gt.exercise(
    "break-even",
    answer=Fraction(3, 9 + 3),
    wrong={25: "That is the right number in per cent. Give it as a probability."},
    otherwise="Give the probability p, from 0 to 1, at which 9p − 3(1 − p) is 0.",
    hint="Write the expected value of entering in terms of p.",
    why="9p − 3(1 − p) = 0 gives 12p = 3.",
)


def fools_samples(tree):
    if len(tree.children) != 3 or tree.player != gt.P1:
        return "P1 needs three moves at the root."
    at_random = tree.with_mover(gt.P1, gt.CHANCE).with_mover(gt.P2, gt.CHANCE)
    means, values = (
        tuple(gt.minimax(child).value for child in t.children) for t in (at_random, tree)
    )
    i = means.index(max(means))
    if means.count(means[i]) == 1 and values.count(values[i]) == 1 and values[i] == min(values):
        return True
    return f"The moves average {gt.tree(means)}, and their values are {gt.tree(values)}."


gt.exercise(
    "fool-for-samples",
    answer=gt.tree("[1, 2, [9, 9, 0]]"),
    test=fools_samples,
    hint="Hide one strong reply among several blunders.",
    why="An average counts the opponent's blunders, and minimax counts only his best reply.",
)


def random_play(state):
    moves = state.moves()
    if not moves:
        return state.payoffs()[gt.P1]
    return sum(random_play(state.play(move)) for move in moves) / len(moves)


gt.exercise(
    "random-play",
    solution=random_play,
    hint="Treat every inner node as a chance node whose moves are equally likely.",
    why="Average the children, and not the leaves: a leaf near the root is reached more often.",
)
