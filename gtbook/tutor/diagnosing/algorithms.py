"""All that the checker knows of each algorithm. The rest of it asks these fields, never a name."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from gtbook.search.alphabeta import alphabeta
from gtbook.search.bounds import Bounds
from gtbook.search.deep import deep
from gtbook.search.maxn import maxn
from gtbook.search.minimax import minimax
from gtbook.search.paranoid import paranoid
from gtbook.search.result import Result
from gtbook.state import Number
from gtbook.trees.tree import Place, Tree, changed
from gtbook.tutor.diagnosing import conventions, cut_rules
from gtbook.tutor.diagnosing.cut_rules import Rule
from gtbook.tutor.diagnosing.pooled import PooledPosition
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.running.positions import (
    LeavesApart,
    Position,
    QuietOrNot,
    WithPointsWon,
    guess,
    is_quiet,
)


class Parameter(Enum):
    """The number that varies from case to case."""

    DEPTH = auto()  # and then `evaluate`
    BUDGET = auto()  # likewise
    MAXSUM = auto()
    ME = auto()


@dataclass(frozen=True)
class Algorithm:
    name: str
    signature: str
    section: Section  # where the book builds it
    hint: str  # a nudge that gives no code
    search: Callable[[Tree, Any], Result]  # the library's, given a tree and the parameter
    players: int | None = 2  # None for any number
    gives_tuples: bool = False
    parameter: Parameter | None = None
    has_chance: bool = False
    has_window: bool = False
    has_table: bool = False
    waits_for_quiet: bool = False
    pools_replies: bool = False
    is_sound: bool = True
    # If it must prune: the leaves that it may read, given a tree and the parameter.
    may_read: Callable[[Tree, Any], set[Place] | None] | None = None
    rule: Rule | None = None  # for cuts in max^n
    weaker: tuple[str, ...] = ()  # the algorithms whose cuts it includes, the weakest first

    @property
    def position(self) -> type[Position]:
        if self.pools_replies:
            return PooledPosition
        if self.rule and self.rule.counts_won:
            return WithPointsWon
        if self.has_table:
            return LeavesApart
        return QuietOrNot if self.waits_for_quiet else Position

    @property
    def takes_budget(self) -> bool:
        return self.parameter is Parameter.BUDGET

    @property
    def takes_depth(self) -> bool:
        return self.parameter is Parameter.DEPTH

    @property
    def takes_maxsum(self) -> bool:
        return self.parameter is Parameter.MAXSUM

    @property
    def takes_me(self) -> bool:
        return self.parameter is Parameter.ME


def _pruned(method: str, tree: Tree, maxsum: Number) -> Result:
    return maxn(tree, prune=method, bounds=Bounds(maxsum))


def _quiet_at(tree: Tree, depth: int) -> Tree:
    """The tree with a leaf wherever quiescence search stops."""
    if tree.children and depth <= 0 and is_quiet(tree):
        return changed(tree, children=())
    return changed(tree, children=[_quiet_at(child, depth - 1) for child in tree.children])


_ALL = [
    Algorithm(
        "minimax",
        "minimax(state)",
        Section.MINIMAX,
        "A finished game is worth P1's payoff. Anywhere else, find the value after each move, and "
        "ask `state.player` whether the largest or the smallest is wanted.",
        search=lambda tree, _: minimax(tree),
    ),
    Algorithm(
        "depth-limited",
        "search(state, depth, evaluate)",
        Section.STOPPING_EARLY,
        "There are two reasons to stop, and their order matters: the game is over, or no depth is "
        "left. Each move uses up one unit of depth.",
        search=lambda tree, depth: minimax(tree, depth, guess),
        parameter=Parameter.DEPTH,
    ),
    Algorithm(
        "alphabeta",
        "alphabeta(state)",
        Section.ALPHABETA,
        "Start from minimax, and hand each child two numbers: what P1 can already get, and what P2 "
        "can already hold P1 to. Stop when nothing lies between them.",
        search=lambda tree, _: alphabeta(tree),
        has_window=True,
        may_read=lambda tree, _: conventions.read_by_alphabeta(tree),
    ),
    Algorithm(
        "deepening",
        "deepen(state, budget, evaluate)",
        Section.DEEPENING,
        "Count the moves that you play, over all the depths together. When none is left, leave "
        "the search at once, perhaps by an exception, and keep the answer of the depth before.",
        search=lambda tree, depth: minimax(tree, depth, guess),
        parameter=Parameter.BUDGET,
    ),
    Algorithm(
        "table",
        "with_table(state, table)",
        Section.TABLES,
        "Remember the window with which a call began. A result at or below its α is only an upper "
        "bound, and one at or above its β only a lower bound.",
        search=lambda tree, _: alphabeta(tree),
        has_window=True,
        has_table=True,
        may_read=lambda tree, _: conventions.read_with_table(tree),
    ),
    Algorithm(
        "quiescence",
        "quiescent(state, depth, evaluate)",
        Section.QUIESCENCE,
        "Only the test for stopping changes. Past the limit the depth goes on falling, so it may "
        "be below 0 when a quiet position comes.",
        search=lambda tree, depth: minimax(_quiet_at(tree, depth), tree.height, guess),
        parameter=Parameter.DEPTH,
        waits_for_quiet=True,
    ),
    Algorithm(
        "maxn",
        "maxn(state)",
        Section.MAXN,
        "Each child gives a whole tuple. The mover looks at one score in each, and keeps all of "
        "the tuple that wins.",
        search=lambda tree, _: maxn(tree),
        players=None,
        gives_tuples=True,
    ),
    Algorithm(
        "shallow",
        "shallow(state, maxsum)",
        Section.SHALLOW,
        "Tell each child who moves at its parent, and what that player has so far. How much of "
        "`maxsum` can the child's own best still leave for them?",
        search=partial(_pruned, "shallow"),
        players=3,
        gives_tuples=True,
        parameter=Parameter.MAXSUM,
        may_read=partial(conventions.most_for_maxn, "shallow"),
        rule=cut_rules.SHALLOW,
    ),
    Algorithm(
        "deep",
        "deep(state, maxsum)",
        Section.DEEP,
        "Hand each child all the bounds that you were given, and your own once you have one. A "
        "bound is a player and a score, and only another player's can cut.",
        search=lambda tree, maxsum: deep(tree, bounds=Bounds(maxsum)),
        players=3,
        gives_tuples=True,
        parameter=Parameter.MAXSUM,
        is_sound=False,
        may_read=conventions.read_by_deep,
        rule=cut_rules.DEEP,
    ),
    Algorithm(
        "last-branch",
        "last_branch(state, maxsum)",
        Section.LAST_BRANCH,
        "Start from shallow pruning. A node may hand its parent's bound on to its last child, but "
        "only if the parent would refuse the node's best so far.",
        search=partial(_pruned, "last-branch"),
        players=3,
        gives_tuples=True,
        parameter=Parameter.MAXSUM,
        may_read=partial(conventions.most_for_maxn, "last-branch"),
        rule=cut_rules.LAST_BRANCH,
        weaker=("shallow",),
    ),
    Algorithm(
        "speculative",
        "speculative(state, maxsum)",
        Section.SPECULATIVE,
        "Start from last-branch pruning, and hand the bound on to any child. Remember which "
        "children were cut on it: they matter again if the parent would accept the node's best.",
        search=partial(_pruned, "speculative"),
        players=3,
        gives_tuples=True,
        parameter=Parameter.MAXSUM,
        may_read=partial(conventions.most_for_maxn, "speculative"),
        rule=cut_rules.SPECULATIVE,
        weaker=("shallow", "last-branch"),
    ),
    Algorithm(
        "paranoid",
        "paranoid(state, me)",
        Section.PARANOID,
        "Only one score matters, `payoffs()[me]`. One player wants it large, and all the others "
        "want it small.",
        search=lambda tree, me: paranoid(tree, player=me),
        players=3,
        parameter=Parameter.ME,
    ),
    Algorithm(
        "best-reply",
        "best_reply(state, me, depth, evaluate)",
        Section.BEST_REPLY,
        "Carry a flag that says whose layer it is. In mine, play from `state.with_player(me)`. "
        "In theirs, play from `state.with_player(p)` for each opponent, and take the least of all.",
        search=lambda tree, depth: paranoid(tree, depth, guess),
        players=3,
        parameter=Parameter.DEPTH,
        pools_replies=True,
    ),
    Algorithm(
        "expectiminimax",
        "expectiminimax(state)",
        Section.CHANCE_NODES,
        "Add one case to minimax. Where `state.player` is `gt.CHANCE`, nobody chooses: weigh each "
        "child's value by its entry in `state.probabilities()`.",
        search=lambda tree, _: minimax(tree),
        has_chance=True,
    ),
    Algorithm(
        "branch-and-bound",
        "branch_and_bound(state, maxsum)",
        Section.BRANCH_AND_BOUND,
        "Start from shallow pruning. What is left of `maxsum` once everybody's points in "
        "`state.secured()` are taken out? Test that on entering a node, and after each child.",
        search=partial(_pruned, "branch-and-bound"),
        players=3,
        gives_tuples=True,
        parameter=Parameter.MAXSUM,
        may_read=conventions.most_with_points_won,
        rule=cut_rules.BRANCH_AND_BOUND,
    ),
]
ALGORITHMS = {algorithm.name: algorithm for algorithm in _ALL}
