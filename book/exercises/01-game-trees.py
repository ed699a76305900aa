"""The predictions and exercises of chapter 01."""

import gtbook as gt


def count_games(state):
    return gt.minimax(state).leaves


gt.prediction(
    "how-many-games",
    "How many different games can be played in this tree?",
    tree=gt.example("strategies"),
    answer=count_games,
    wrong={
        3: "That counts only P1's first moves.",
        6: "That counts the ways to make the first two moves, and some games go on.",
        17: "That counts all the nodes, and a game is a whole path.",
    },
    why="There is just one path to each leaf, so there are as many games as leaves.",
)

gt.prediction(
    "nim-from-five",
    "From four stones there are 5 games of this Nim, and from three there are 3. How many are "
    "there from five?",
    answer=lambda: count_games(gt.Nim(5, most=2)),
    wrong={
        15: "A game goes through one child or the other, so add the counts; do not multiply.",
        10: "The two children are different piles, with different counts.",
    },
    why="The first move leaves four stones or three, so add their counts: 5 + 3.",
)

gt.exercise(
    "follow-path",
    tree=gt.example("strategies"),
    answer=lambda tree: gt.play(tree, {"t": "w", "n": "e", "p": "g"}, {"w": "n"}).score,
    wrong={3: "That is t-w-p-g. But the move at w is P2's, and he goes left."},
    otherwise="Start at t, and at each node look at its shape to see who moves.",
    hint="P1 moves at t, and P2 at the node that she picks.",
    why="P1 goes right to w, P2 goes left to n, and the only move there is e, which scores 5.",
)

gt.exercise(
    "nim-games",
    answer=lambda: count_games(gt.Nim(6, most=2)),
    wrong={8: "That is the count for five stones."},
    otherwise="Every game starts by leaving either five stones or four.",
    hint="Count the games from one stone, from two and from three. How do they give the next?",
    why="The first move leaves one stone fewer or two, so each count is the sum of the two "
    "before it: 1, 2, 3, 5, 8, 13.",
)


def has_five_games(tree):
    if (games := sum(not node.children for node in tree.nodes())) != 5:
        return f"This tree has {games} games: one for each leaf."
    his = [node for node in tree.nodes() if node.children and node.player == gt.P2]
    twice = any(child.children and child.player == gt.P2 for node in his for child in node.children)
    return twice or "No node of P2's has a child at which he moves again."


gt.exercise(
    "type-a-tree",
    answer=gt.tree("P1[P2[1, P2[2, 3]], P2[4, 5]]"),
    test=has_five_games,
    hint="Five games means five leaves. Write `P2[` inside another `P2[`.",
    why="Naming the mover overrides the taking of turns, and each leaf is one game.",
)


def longest_game(state):
    if not state.moves():
        return 0
    return 1 + max(longest_game(state.play(move)) for move in state.moves())


gt.exercise(
    "longest-game",
    solution=longest_game,
    hint="Start from `count_games`. How long is a finished game? How do children combine?",
    why="A finished game has 0 plies left. Any other has one more than its longest child.",
)
