"""The exercises and predictions of chapter 02."""

from functools import partial

from gtbook.formats.notation import tree
from gtbook.games.examples import example
from gtbook.state import P1, P2
from gtbook.theory.paths import play
from gtbook.theory.strategies import count_strategies, strategies, strategy
from gtbook.trees.tree import Tree
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import by_hand, equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import sample_trees


def _each_player() -> list[tuple[Tree, int]]:
    return [(tree, player) for tree in sample_trees() for player in (P1, P2)]


def _nine_strategies(tree: Tree) -> str | None:
    count = count_strategies(tree, P1)
    return None if count == 9 else f"Here P1 has {count}."


EXERCISES = [
    Exercise(
        "count-reduced",
        function_like("my_count(state, player)", count_strategies, _each_player),
        hint="Compare `state.player` with `player`. `math.prod` multiplies a list.",
        why="One at a leaf, the sum at the player's own nodes, and the product at the others.",
        code="""
        import math

        def my_count(state, player):
            counts = [my_count(state.play(move), player) for move in state.moves()]
            return sum(counts) if counts and state.player == player else math.prod(counts)
        """,
    ),
    Exercise(
        "count-by-hand",
        by_hand("strategies", "A=[B=[D=[H=1, I=2, J=3], E=[K=4, L=5]], C=[F=6, G=[M=7, N=8]]]"),
        hint="Work upward, once for each player. Add at that player's nodes; multiply elsewhere.",
        why="P1 has 3 × 2 below B and 1 × 2 below C, and adds them at A: 8. "
        "P2 has 2 at B and 2 at C, and multiplies them at A: 4.",
        code='answer = {"P1": 8, "P2": 4}',
    ),
    Exercise(
        "worst-case",
        equal_to(
            lambda: max(
                play(example("strategies"), plan, {"q": "j", "r": "m", "w": "p"}).score
                for plan in strategies(example("strategies"), P1)
            ),
            "List the leaves that his choices leave within P1's reach.",
            {2: "That is his best case. He pays, so his worst case is the largest score."},
        ),
        hint="Cross out h, k and n. Which of the remaining leaves would P1 like most?",
        why="P1 can still reach a, b, m, f and g. The largest is m, so he may have to pay 8.",
        code="answer = 8",
    ),
    Exercise(
        "nine-strategies",
        tree_with(_nine_strategies, leaves=6),
        hint="Adding gives one strategy for each leaf at best. You will have to multiply.",
        why="Let P2 choose between two nodes at which P1 has three moves each: 3 × 3 = 9.",
        code='answer = "P2[P1[1, 2, 3], P1[4, 5, 6]]"',
    ),
    Exercise(
        "count-full",
        function_like(
            "count_full(state, player)", partial(count_strategies, reduced=False), _each_player
        ),
        hint="A full strategy has a plan below every child, even at the player's own nodes.",
        why="Always multiply the children's counts. At the player's own node, multiply by the "
        "number of moves as well.",
        code="""
        def count_full(state, player):
            moves = state.moves()
            count = len(moves) if moves and state.player == player else 1
            for move in moves:
                count *= count_full(state.play(move), player)
            return count
        """,
    ),
]

_GAME = example("strategies")
_FORKS = tree("A=[B=[E=1, F=2, G=3], C=[H=4, I=5], D=6]")
_NOTES = {"t": "r", "k": "c"}, {"q": "j", "r": "k", "w": "n"}
PREDICTIONS = [
    Prediction(
        "a-note-for-r",
        Takes.NUMBER,
        "Suppose that P1 starts with r. How many more moves must her note give?",
        lambda: len(strategy(_GAME, P1, _NOTES[0])._choices) - 1,
        "If P2 answers with m, the game is over. If he answers with k, she must choose c or d.",
        {
            2: "Her note gives one move at each node of hers, and not each move that she might "
            "make.",
            0: "P2 may answer with k, and then it is her turn again.",
        },
        shown=lambda: _GAME,
        after=lambda: strategy(_GAME, P1, _NOTES[0]),
    ),
    Prediction(
        "two-notes",
        Takes.CLICK,
        "P1's note says r, then c at k. P2 plays 2D: j at q, k at r and n at w. At which leaf "
        "does the game end?",
        lambda: play(_GAME, *_NOTES).moves[-1],
        "She plays r, his note answers k, and hers answers c.",
        {
            "b": "She starts with r, so q never comes up.",
            "c": "",
            "d": "That would be better for P2, but at k it is her note that decides.",
            "m": "At r, his note says k.",
            "e": "She starts with r, so w never comes up.",
        },
        shown=lambda: _GAME,
        after=lambda: play(_GAME, *_NOTES),
    ),
    Prediction(
        "count-for-p2",
        Takes.NUMBER,
        "How many strategies has P2 in this tree?",
        lambda: count_strategies(_FORKS, P2),
        "He has 3 at B, 2 at C and 1 at the leaf D. A is not his node, so multiply: 3 × 2 × 1.",
        {
            5: "He needs a plan for B and one for C, in any combination, so do not add them.",
            3: "That is P1's count.",
        },
        shown=lambda: _FORKS,
    ),
]
