"""The project: three searches that count whole rounds, then an evaluation, and then a player.

No chapter prints these searches. Their cases come from a seed, and stored assignments are graded
by them, so the cases of a seed never change.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from gtbook import state as gt  # The keys below are shown as a student would write them.
from gtbook.grading.assignments.contests import EVALUATION, PLAYER, Contest
from gtbook.grading.assignments.programming import Programming
from gtbook.search.alphabeta import alphabeta
from gtbook.trees.random_trees import uneven_tree
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing.cases import Specification
from gtbook.tutor.diagnosing.functions import agreeing_with
from gtbook.tutor.running.positions import Arguments, evaluate

_CASES = 40  # for each part
_EXAMPLE = (
    "[a=[[[(9, 0, 0)] ~ (4, 3, 3), (2, 6, 2)]], b=[[(5, 1, 4)], [(3, 3, 4), (9, 1, 0)]]]",
    1,
)


@dataclass(frozen=True)
class Stage(Programming):
    """Its function takes `state, rounds, evaluate`."""

    is_strict: bool = False

    def cases(self, rng: random.Random) -> list[list[Arguments]]:
        return [[self._case(rng, is_irregular) for _ in range(_CASES)] for is_irregular in (0, 1)]

    def _case(self, rng: random.Random, is_irregular: int) -> Arguments:
        players = rng.randint(2, 4) if is_irregular else 3
        most, size = rng.choice([(9, 1), (9, 1), (2, 1), (9, 10**12)]) if is_irregular else (9, 1)
        while True:
            tree = uneven_tree(
                rng,
                rng.choice((2, 3, 4, 4, 5, 5, 7)),
                lambda: tuple(size * rng.randint(-most, most) for _ in range(players)),
                players,
                first=rng.randrange(players) if is_irregular else gt.P1,
                in_turn=not is_irregular,
                early_leaves=0.15,
                chance=self.chance,
                estimates=True,
            )
            if tree.player is not gt.CHANCE and tree.size < 200:
                return tree, rng.choice((1, 1, 2, 2, 3)), evaluate

    def specification(self, cases: Sequence[Arguments], library: bool) -> Specification:
        most = partial(_leaves_read, self.is_strict) if self.name == "best-move" else None
        return agreeing_with(self.right, lambda: cases, most_leaves=most, has_parts=False)

    def without_cuts_on_ties(self) -> Self:
        return replace(super().without_cuts_on_ties(), is_strict=True)

    @property
    def example(self) -> Arguments:
        return *super().example, evaluate

    @property
    def example_as_code(self) -> str:
        return f"{super().example_as_code}, lambda state: state.estimate"


def _leaves_read(strict: bool, tree: Tree, rounds: int, _: Any) -> int:
    """By the library's alpha-beta, in the duel between the mover and all the others."""
    me: Any = tree.player

    def duel(node: Tree, rounds: int) -> Tree:
        is_mine = node.player == me
        if not node.children or (is_mine and not rounds):
            score = (evaluate(node) if node.children else node.payoffs())[me]
            return Tree("", gt.P1, (), (score, -score))
        children = tuple(duel(child, rounds - is_mine) for child in node.children)
        return Tree("", gt.P1 if is_mine else gt.P2, children, None)

    return alphabeta(duel(tree, rounds), strict=strict, record=False).leaves


def move_values(state: Any, rounds: int, evaluate: Any) -> Any:
    assert state.moves(), "The game is over."
    me = state.player

    def value(state: Any, rounds: int) -> Any:
        if not state.moves():
            return state.payoffs()[me]
        if state.player != me:
            return min(value(state.play(move), rounds) for move in state.moves())
        if rounds == 0:
            return evaluate(state)[me]
        return max(value(state.play(move), rounds - 1) for move in state.moves())

    return {move: value(state.play(move), rounds - 1) for move in state.moves()}


def best_move(state: Any, rounds: int, evaluate: Any) -> Any:
    assert state.moves(), "The game is over."
    me = state.player

    def search(state: Any, rounds: int, alpha: Any, beta: Any) -> Any:
        if not state.moves():
            return state.payoffs()[me], None
        is_mine = state.player == me
        if is_mine and rounds == 0:
            return evaluate(state)[me], None
        best, choice = None, None
        for move in state.moves():
            value, _ = search(state.play(move), rounds - 1 if is_mine else rounds, alpha, beta)
            if best is None or (value > best if is_mine else value < best):
                best, choice = value, move
            if is_mine:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return best, choice

    return search(state, rounds, float("-inf"), float("inf"))[1]


def expected_values(state: Any, rounds: int, evaluate: Any) -> Any:
    assert state.moves(), "The game is over."
    me = state.player

    def value(state: Any, rounds: int) -> Any:
        moves = state.moves()
        if not moves:
            return state.payoffs()[me]
        if state.player == me:
            if rounds == 0:
                return evaluate(state)[me]
            return max(value(state.play(move), rounds - 1) for move in moves)
        values = [value(state.play(move), rounds) for move in moves]
        if state.player is gt.CHANCE:
            return sum(p * v for p, v in zip(state.probabilities(), values, strict=True))
        return sum(values) / len(values)

    return {move: value(state.play(move), rounds - 1) for move in state.moves()}


STAGES: list[Stage | Contest] = [
    Stage(
        "move-values",
        4,
        "Minimax against several opponents",
        "You are the player who moves at `state`, where the game is not over. You want your own "
        "score to be as high as it can be, and all the other players want it to be as low as it "
        "can be. The function returns a dict that gives each of your moves its value to you.\n\n"
        "The depth is counted in your own moves. With `rounds` = 1, you move once, the others "
        "reply, and the search stops where it is your turn again. With 2 it stops where you would "
        "make your third move, and so on. There, `evaluate(state)` gives a tuple with an estimate "
        "for each player. Where the game is over, `state.payoffs()` gives the true scores. In a "
        "typed tree and in its picture, the sign `~` stands before a node's estimate. Pictures "
        "underline each mover's own score, but here only your score counts.",
        move_values,
        written_example=_EXAMPLE,
        points=[4, 6],
    ),
    Stage(
        "best-move",
        5,
        "Alpha-beta against several opponents",
        "It returns the move to which `move_values` gives the highest value, and the first of "
        "equal moves. It must prune. Each position for which it calls `payoffs` or `evaluate` "
        "counts as a leaf, and it may read no more leaves than alpha-beta does when it goes from "
        "left to right, cutting on ties.",
        best_move,
        written_example=_EXAMPLE,
        points=[5, 7],
    ),
    Stage(
        "expected-values",
        18,
        "Expectimax against several opponents",
        "It is like `move_values`, but now each other player picks a move at random, all with the "
        "same probability. The game may also have chance nodes, where `state.player is gt.CHANCE` "
        "and `state.probabilities()` has one number for each move. The function returns a dict "
        "that gives each of your moves its expected value to you.",
        expected_values,
        written_example=_EXAMPLE,
        chance=0.2,
        points=[4, 5],
    ),
    EVALUATION,
    PLAYER,
]
