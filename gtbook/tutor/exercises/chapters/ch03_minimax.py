"""The exercises and predictions of chapter 03."""

from typing import Any

from gtbook.formats.notation import tree
from gtbook.games.nim import Nim
from gtbook.games.tictactoe import TicTacToe
from gtbook.scores import show
from gtbook.search.alphabeta import alphabeta
from gtbook.search.minimax import minimax
from gtbook.state import P1
from gtbook.trees.tree import Tree, scores_in
from gtbook.trees.walking import has_chance
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import NO_CHANCE, by_hand, equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import each_tree


def _holds_worst_leaf(tree: Tree) -> str | None:
    if tree.player != P1 or len(tree.children) < 2:
        return "P1 needs a choice at the root."
    if has_chance(tree):
        return "It must be her own bad play that leads there, so use no chance nodes."
    values = [minimax(child).value for child in tree.children]
    if values.count(max(values)) > 1:
        return "P1 has several optimal first moves here."
    chosen = tree.children[values.index(max(values))]
    holds = min(scores_in(tree).leaves) in scores_in(chosen).leaves
    return None if holds else "The worst leaf does not lie below P1's optimal first move."


def _alternating(tree: Tree, maximising: bool = True) -> Any:
    values = [_alternating(child, not maximising) for child in tree.children]
    return (max if maximising else min)(values) if values else tree.payoffs()[P1]


def _shows_alternation(tree: Tree) -> str | None:
    if has_chance(tree):
        return NO_CHANCE
    value = minimax(tree).value
    return None if _alternating(tree) != value else f"It gives {show(value)} here, which is right."


EXERCISES = [
    Exercise(
        "back-up",
        by_hand("minimax", "A=[B=[D=[H=3, I=-2], E=[J=6, K=1]], C=[F=[L=-4, M=2], G=8]]"),
        hint="Start with D, E and F, whose children are all leaves.",
        why="P1 takes 3 at D, 6 at E and 2 at F. P2 takes 3 at B and 2 at C. P1 takes 3 at A.",
        code='answer = {"A": 3, "B": 3, "C": 2, "D": 3, "E": 6, "F": 2}',
    ),
    Exercise(
        "nim-losers",
        equal_to(
            lambda: {n for n in range(1, 13) if minimax(Nim(n, most=3)).value < 0},
            "A pile is lost if every move from it leaves a pile that is won.",
            {frozenset({3, 6, 9, 12}): "From three stones the mover can now take them all."},
        ),
        hint="Piles of 1, 2 and 3 are won. What about 4? And which piles can move to 4?",
        why="From a multiple of four, the other player answers every move so that four stones go "
        "in all, and so takes the last.",
        code="answer = {4, 8, 12}",
    ),
    Exercise(
        "worst-leaf",
        tree_with(_holds_worst_leaf),
        hint="A bad leaf does no harm to P1 if the choice just above it is hers.",
        why="A value ignores the moves that the mover would never make, however bad they are.",
        code='answer = "P1[P2[P1[-9, 5], 6], 1]"',
    ),
    Exercise(
        "best-line",
        function_like("best_line(state)", lambda tree: list(minimax(tree).line), each_tree),
        hint="Call your own `minimax`, or write a helper that returns the value with the line.",
        why="Back up the line with the value: a node's line is its best move, followed by that "
        "child's line.",
        code="""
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
        """,
    ),
    Exercise(
        "minimax-bug",
        tree_with(_shows_alternation),
        hint="How does it know whose turn it is?",
        why="It supposes that P1 starts and that turns alternate. The position knows whose turn "
        "it is, so ask `state.player`.",
        code='answer = "P1[P1[1, 2], 0]"',
    ),
]

_THREE_WAYS = tree("A=[B=[E=9, F=2], C=[G=4, H=[K=1, L=6]], D=[I=3, J=5]]")
_WON = TicTacToe("XXO/OX./O..")
PREDICTIONS = [
    Prediction(
        "first-backup",
        Takes.CLICK,
        "To which child should P1 move?",
        lambda: minimax(_THREE_WAYS).move,
        "B is worth 2 and D is worth 3. H is P1's node and is worth 6, so C is worth the smaller "
        "of 4 and 6.",
        {
            "B": "The 9 is there, but P2 would take the 2.",
            "C": "",
            "D": "D is sure of 3. Did you fear the 1 under C? At H it is P1 who chooses.",
        },
        shown=lambda: _THREE_WAYS,
        after=lambda: minimax(_THREE_WAYS),
    ),
    Prediction(
        "nim-from-twenty",
        Takes.CHOICE,
        "There are twenty stones, and it is your turn. How many do you take?",
        lambda: str(alphabeta(Nim(20, most=2)).move),
        "Leave a multiple of three. Whatever your opponent then takes, you take the rest of three.",
        {"1": "That leaves 19, and your opponent takes one and leaves you 18.", "2": ""},
    ),
    Prediction(
        "teasing",
        Takes.CHOICE,
        "X is to move. The empty cells are 5, at the right of the middle row, and 7 and 8 below. "
        "Minimax tries them in that order. Which does it play?",
        lambda: str(minimax(_WON).move),
        "After 5, O can block only one of the other two, so 5 wins as well. Every win scores 1, "
        "and minimax keeps the first that it finds.",
        {"5": "", "7": "You would, as it wins at once.", "8": "You might, as it wins at once."},
        shown=lambda: _WON,
        after=lambda: minimax(_WON, record=True),
    ),
]
