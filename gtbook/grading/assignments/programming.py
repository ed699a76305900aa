"""The programming problems: variations that no chapter prints. Their names are stored, too."""

import inspect
import random
import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from gtbook import state as gt  # The keys below are shown as a student would write them.
from gtbook.formats import notation
from gtbook.scores import INF, alike
from gtbook.state import Move, Payoffs
from gtbook.trees.random_trees import lone_score, split, uneven_tree
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing import stock
from gtbook.tutor.diagnosing.cases import Mistake, Specification, Trial
from gtbook.tutor.diagnosing.functions import agreeing_with
from gtbook.tutor.running.positions import Arguments
from gtbook.tutor.solutions import last_function_in

_CUT = "alpha >= beta"
_CASES = 30  # random trees for each part
PARTS = ("on trees in which the players take turns", "on trees of any shape and turn order")


@dataclass(frozen=True)
class Programming:
    """`right` is also the key, so its body may use nothing but `gt` and its own name."""

    name: str
    chapter: int
    title: str
    question: str
    right: Callable[..., Any]
    others: Callable[[random.Random], Arguments] = lambda rng: ()  # the arguments after the tree
    written_example: Arguments = ()  # with its tree in the notation
    same: Callable[[Any, Any], bool] = alike  # whether what was returned is the right answer
    players: int = 2
    chance: float = 0  # the share of nodes that are chance nodes
    mistakes: Sequence[Mistake] = ()
    points: Sequence[float] = (3, 2)
    allows_library: bool = False
    is_scored_by_case: bool = False  # Otherwise a part needs all of its cases.

    @property
    def key(self) -> str:
        return re.sub(r": Any|: int| -> Any", "", inspect.getsource(self.right)).rstrip()

    @property
    def is_about_cuts(self) -> bool:
        return _CUT in self.key

    def without_cuts_on_ties(self) -> Self:
        """Then it matters what a node hands up after a cut, so the question says that too."""
        rule = (
            "cutting only where α > β and never on a tie, with each node handing up the best value "
            "among the children that it has tried"
        )
        right = last_function_in(self.key.replace(_CUT, "alpha > beta"))
        question = self.question.replace("cutting on ties", rule)
        return replace(self, right=right, question=question, mistakes=())

    @property
    def signature(self) -> str:
        return f"{self.right.__name__}({', '.join(inspect.signature(self.right).parameters)})"

    def cases(self, rng: random.Random) -> list[list[Arguments]]:
        """Those of each part, the smallest first. The second has the awkward shapes too."""
        regular, irregular = (
            [_tree(rng, flag, self.players, self.chance) for _ in range(_CASES)]
            for flag in (False, True)
        )
        awkward = [tree for tree in stock.trees(self.players, bool(self.chance)) if tree.size < 12]
        parts = (
            sorted(trees, key=lambda tree: tree.size) for trees in (regular, irregular + awkward)
        )
        return [[(tree, *self.others(rng)) for tree in trees] for trees in parts]

    def specification(self, cases: Sequence[Arguments], library: bool) -> Specification:
        return agreeing_with(
            self.right, lambda: cases, self.mistakes, same=self.same, library=library
        )

    @property
    def example(self) -> Arguments:
        return notation.tree(self.written_example[0]), *self.written_example[1:]

    @property
    def example_as_code(self) -> str:
        text, *others = self.written_example
        return ", ".join([f'gt.tree("{text}")', *map(repr, others)])


def widest_ply(state: Any) -> Any:
    row, widest = [state], 0
    while row:
        widest = max(widest, len(row))
        row = [node.play(move) for node in row for move in node.moves()]
    return widest


def fewest_leaves(state: Any, player: int) -> Any:
    counts = [fewest_leaves(state.play(move), player) for move in state.moves()]
    if not counts:
        return 1
    return min(counts) if state.player == player else sum(counts)


def safe_moves(state: Any, margin: int) -> Any:
    def value(state: Any) -> Any:
        values = [value(state.play(move)) for move in state.moves()]
        if not values:
            return state.payoffs()[gt.P1]
        return max(values) if state.player == gt.P1 else min(values)

    best = value(state)
    return [move for move in state.moves() if abs(value(state.play(move)) - best) <= margin]


def count_cuts(state: Any) -> Any:
    def search(state: Any, alpha: Any, beta: Any) -> Any:
        values, cuts = [], 0
        if not state.moves():
            return state.payoffs()[gt.P1], 0
        for move in state.moves():
            if alpha >= beta:
                cuts += 1
                break
            value, below = search(state.play(move), alpha, beta)
            values.append(value)
            cuts += below
            if state.player == gt.P1:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
        return max(values) if state.player == gt.P1 else min(values), cuts

    return search(state, float("-inf"), float("inf"))[1]


def _cuts_without_ties(tree: Tree, fails_hard: bool) -> Any:
    def search(node: Tree, alpha: Any, beta: Any) -> Any:
        values, cuts = list[Any](), 0
        for child in node.children:
            if alpha > beta:
                cuts += 1
                break
            value, below = search(child, alpha, beta)
            values, cuts = [*values, value], cuts + below
            alpha, beta = (alpha, min(beta, value)) if node.player else (max(alpha, value), beta)
        if not values:
            return node.payoffs()[gt.P1], 0
        choose, end = (min, beta) if node.player else (max, alpha)
        return end if fails_hard else choose(values), cuts

    return search(tree, -INF, INF)[1]


def lazy_maxn(state: Any, lazy: int) -> Any:
    moves = state.moves()[:1] if state.player == lazy else state.moves()
    if not moves:
        return state.payoffs()
    options = [lazy_maxn(state.play(move), lazy) for move in moves]
    return max(options, key=lambda payoffs: payoffs[state.player])


def team_value(state: Any, team: Any) -> Any:
    values = [team_value(state.play(move), team) for move in state.moves()]
    if not values:
        return sum(state.payoffs()[player] for player in team)
    return max(values) if state.player in team else min(values)


def win_chance(state: Any, target: int) -> Any:
    chances = [win_chance(state.play(move), target) for move in state.moves()]
    if not chances:
        return 1 if state.payoffs()[gt.P1] >= target else 0
    if state.player is gt.CHANCE:
        return sum(p * chance for p, chance in zip(state.probabilities(), chances, strict=True))
    return max(chances) if state.player == gt.P1 else min(chances)


def _tree(rng: random.Random, irregular: bool, players: int = 2, chance: float = 0) -> Tree:
    def score() -> Payoffs:
        return lone_score(rng, 5) if players == 2 else split(rng, 10, players)

    depth = rng.randint(2, 4)
    if irregular:
        first = rng.randrange(players)
        return uneven_tree(rng, depth, score, players, first=first, in_turn=False, chance=chance)
    return uneven_tree(rng, depth, score, players, early_leaves=0, chance=chance)


def _counts_without_ties(fails_hard: bool, trial: Trial) -> bool:
    return alike(trial.answer, _cuts_without_ties(trial.case.tree, fails_hard))


def _same_moves(given: Any, wanted: list[Move]) -> bool:
    """The order is only that of the moves, so a set says as much as a list."""
    return alike(given, set(wanted) if isinstance(given, Set) else wanted)


PROGRAMMING = [
    Programming(
        "widest-ply",
        1,
        "The widest ply",
        "It returns the largest number of nodes that lie at any one depth of the game's tree, "
        "counting leaves too. The root alone lies at depth 0.",
        widest_ply,
        lambda rng: (),
        ("[[4, [5, 6]], [1]]",),
    ),
    Programming(
        "fewest-leaves",
        2,
        "The smallest strategy",
        "Seen as a subtree, a strategy keeps one child at its player's nodes and every child at "
        "the others. The function returns the fewest leaves that a strategy of `player` can have.",
        fewest_leaves,
        lambda rng: (rng.randrange(2),),
        ("[[4, 5, 6], [1, 7]]", 0),
    ),
    Programming(
        "safe-moves",
        3,
        "Moves that lose little",
        "It returns a list of the moves that cost the mover at most `margin` against the best "
        "move, by minimax, in the order of `state.moves()`. Either player may be the mover.",
        safe_moves,
        lambda rng: (rng.randint(0, 3),),
        ("[a=[4, 5], b=[1, 7], c=[3, 9]]", 1),
        same=_same_moves,
    ),
    Programming(
        "count-cuts",
        5,
        "Counting cuts",
        "It runs alpha-beta from left to right, cutting on ties, and returns the number of nodes "
        "at which the search stops with at least one move untried.",
        count_cuts,
        lambda rng: (),
        ("[[4, 5], [1, 7, 8], [6, 2]]",),
        mistakes=[
            Mistake(
                "no-cut-on-ties",
                "Your counts are those of a search that does not cut on ties. It must stop when α "
                "equals β too: test `alpha >= beta`, and not `alpha > beta`.",
                lambda _: [partial(_counts_without_ties, is_hard) for is_hard in (False, True)],
            )
        ],
    ),
    Programming(
        "lazy-maxn",
        7,
        "A lazy player",
        "The player `lazy` always takes the first move, and the others know it. They follow max^n, "
        "and the first of equal moves wins. The function returns the payoffs that result.",
        lazy_maxn,
        lambda rng: (rng.randrange(3),),
        ("[(4, 6, 0), [(5, 2, 3), (0, 4, 6)]]", 1),
        players=3,
    ),
    Programming(
        "team-value",
        13,
        "Teams",
        "The players in the list `team` maximise the sum of their scores, and all the others "
        "minimise it. The function returns that sum.",
        team_value,
        lambda rng: (sorted(rng.sample(range(3), rng.randint(1, 2))),),
        ("[(4, 6, 0), [(3, 4, 3), (0, 4, 6)]]", [0, 2]),
        players=3,
    ),
    Programming(
        "win-chance",
        14,
        "Playing for a target",
        "It returns the probability that P1 scores at least `target`, if P1 maximises that "
        "probability and P2 minimises it. Where `state.player is gt.CHANCE`, "
        "`state.probabilities()` has one number for each move.",
        win_chance,
        lambda rng: (rng.randint(-2, 2),),
        ("[chance[1/4: 9, -1], chance[1/2: 2, -9]]", 1),
        chance=0.35,
    ),
]
