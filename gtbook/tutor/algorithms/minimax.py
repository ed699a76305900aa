"""Minimax, and minimax with chance nodes. Chapters 03 and 14."""

from fractions import Fraction

from gtbook.state import CHANCE, P1, P2
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Mistake
from gtbook.tutor.diagnosing.search_cases import SearchCase


def _choosing_at_chance(player: int) -> mistakes.Part:
    return lambda case, node, ply: player if node.player is CHANCE else node.player


_WRONG_WEIGHTS = mistakes.wrong(
    "odds",
    lambda odds: [Fraction(1, len(odds))] * len(odds),
    lambda odds: [1] * len(odds),
    lambda odds: [Fraction(p, len(odds)) for p in odds],
    lambda odds: odds[::-1],
    lambda odds: odds[:1] * len(odds),
    lambda odds: [0] * len(odds[1:]) + [odds[-1]],
    lambda odds: [int(i == odds.index(max(odds))) for i in range(len(odds))],
)
OF_CHANCE = [
    Mistake(
        "chance-weights",
        "A chance node's children are not weighted rightly. Each value counts in proportion to "
        "its own probability, and the probabilities already add up to 1.",
        _WRONG_WEIGHTS,
    ),
    Mistake(
        "chance-as-player",
        "It lets a player choose at a chance node. Nobody chooses there: the node is worth the "
        "weighted average of its children.",
        mistakes.wrong("mover", _choosing_at_chance(P1), _choosing_at_chance(P2)),
    ),
]

ALGORITHMS = [
    algorithm(
        "minimax",
        "minimax(state)",
        (3, "Minimax in code"),
        hint="A finished game is worth P1's payoff. Anywhere else, find the value after each "
        "move, and ask `state.player` whether the largest or the smallest is wanted.",
        cases=lambda: map(SearchCase, stock.trees(infinite=True)),
        mistakes=mistakes.OF_TWO_PLAYERS,
    ),
    algorithm(
        "expectiminimax",
        "expectiminimax(state)",
        (14, "Chance nodes"),
        hint="Add one case to minimax. Where `state.player` is `gt.CHANCE`, nobody chooses: "
        "weigh each child's value by its entry in `state.probabilities()`.",
        cases=lambda: map(SearchCase, stock.trees(chance=True)),
        mistakes=[*OF_CHANCE, *mistakes.OF_TWO_PLAYERS],
    ),
]
