"""The exercises and predictions of chapter 01."""

from gtbook.games.examples import example
from gtbook.games.nim import Nim
from gtbook.search.minimax import minimax
from gtbook.state import P2
from gtbook.theory.paths import play
from gtbook.trees.expanding import expand
from gtbook.trees.tree import Tree
from gtbook.trees.walking import count_leaves
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import each_tree


def _five_games(tree: Tree) -> str | None:
    if count_leaves(tree) != 5:
        return f"This tree has {count_leaves(tree)} games: one for each leaf."
    his = [node for node in tree.nodes() if node.children and node.player == P2]
    twice = any(child.children and child.player == P2 for node in his for child in node.children)
    return None if twice else "No node of P2's has a child at which he moves again."


EXERCISES = [
    Exercise(
        "follow-path",
        equal_to(
            lambda: play(example("strategies"), {"t": "w", "n": "e", "p": "g"}, {"w": "n"}).score,
            "Start at t, and at each node look at its shape to see who moves.",
            {3: "That is t-w-p-g. But the move at w is P2's, and he goes left."},
        ),
        hint="P1 moves at t, and P2 at the node that she picks.",
        why="P1 goes right to w, P2 goes left to n, and the only move there is e, which scores 5.",
        code="answer = 5",
    ),
    Exercise(
        "nim-games",
        equal_to(
            lambda: count_leaves(expand(Nim(6, most=2))),
            "Every game starts by leaving either five stones or four.",
            {8: "That is the count for five stones."},
        ),
        hint="Count the games from one stone, from two and from three. How do they give the next?",
        why="The first move leaves one stone fewer or two, so each count is the sum of the two "
        "before it: 1, 2, 3, 5, 8, 13.",
        code="answer = 13",
    ),
    Exercise(
        "type-a-tree",
        tree_with(_five_games),
        hint="Five games means five leaves. Write `P2[` inside another `P2[`.",
        why="Naming the mover overrides the taking of turns, and each leaf is one game.",
        code='answer = "P1[P2[1, P2[2, 3]], P2[4, 5]]"',
    ),
    Exercise(
        "longest-game",
        function_like("longest_game(state)", lambda tree: tree.height, each_tree),
        hint="Start from `count_games`. How long is a finished game? How do children combine?",
        why="A finished game has 0 plies left. Any other has one more than its longest child.",
        code="""
        def longest_game(state):
            if not state.moves():
                return 0
            return 1 + max(longest_game(state.play(move)) for move in state.moves())
        """,
    ),
]


PREDICTIONS = [
    Prediction(
        "how-many-games",
        Takes.NUMBER,
        "How many different games can be played in this tree?",
        lambda: count_leaves(example("strategies")),
        "There is just one path to each leaf, so there are as many games as leaves.",
        {
            3: "That counts only P1's first moves.",
            6: "That counts the ways to make the first two moves, and some games go on.",
            17: "That counts all the nodes, and a game is a whole path.",
        },
        shown=lambda: example("strategies"),
    ),
    Prediction(
        "nim-from-five",
        Takes.NUMBER,
        "From four stones there are 5 games of this Nim, and from three there are 3. How many are "
        "there from five?",
        lambda: minimax(Nim(5, most=2)).leaves,
        "The first move leaves four stones or three, so add their counts: 5 + 3.",
        {
            15: "A game goes through one child or the other, so add the counts; do not multiply.",
            10: "The two children are different piles, with different counts.",
        },
    ),
]
