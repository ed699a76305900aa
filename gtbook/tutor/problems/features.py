"""The cuts, lost bets and near misses that the trees of the pruning problems are grown around.

A near miss is a cut that must not be made, since one of its conditions fails. A tree has one if
the rule without that condition would skip a leaf that must be read.
"""

import random
from collections.abc import Callable
from functools import partial

from gtbook.search.bounds import Bounds
from gtbook.search.deep import deep
from gtbook.search.maxn import maxn
from gtbook.state import P2, P3
from gtbook.trees.tree import Place, Tree
from gtbook.trees.walking import count_leaves
from gtbook.tutor.problems.planting import MAXSUM, Feature, Nested, leaf
from gtbook.tutor.taught_pruning import Rule, leaves_read

_SHALLOW, _LAST_BRANCH, _SPECULATIVE = Rule("shallow"), Rule("last-branch"), Rule("speculative")
_NEVER_AGAIN = Rule("speculative", searches_again=False)


def _skips_more(rule: Rule, than: Rule) -> Callable[[Tree], bool]:
    return lambda tree: not leaves_read(than, tree) <= leaves_read(rule, tree)


def read_by_deep(tree: Tree) -> set[Place]:
    return deep(tree, bounds=Bounds(MAXSUM), record=True)._recorded().scored()


def _shallow_cut(rng: random.Random, bound: int) -> Nested:
    return [leaf(rng, lambda p1, p2, p3: bound + p2 >= MAXSUM), leaf(rng)]


def _one_short(rng: random.Random, bound: int) -> Nested:
    return [leaf(rng, lambda p1, p2, p3: bound + p2 == MAXSUM - 1), leaf(rng)]


def _deep_cut(rng: random.Random, bound: int) -> Nested:
    return [[leaf(rng, lambda p1, p2, p3: bound + p3 >= MAXSUM), leaf(rng)], leaf(rng)]


def _decoy(rng: random.Random, bound: int) -> Nested:
    return rng.sample([leaf(rng), [leaf(rng), leaf(rng)]], 2)


def _wrong_deep_cut(rng: random.Random, bound: int) -> Nested:
    """P3 would take the skipped leaf, and that changes whether P2 takes one that P1 wants."""
    read = leaf(rng, lambda p1, p2, p3: bound + p3 >= MAXSUM)
    skipped = leaf(rng, lambda p1, p2, p3: p3 > read[P3])
    low, high = sorted((read[P2], skipped[P2]))
    wanted = leaf(rng, lambda p1, p2, p3: p1 > bound and low < p2 < high)
    return rng.sample([[read, skipped], wanted], 2)


def _fools_deep(tree: Tree) -> bool:
    pruned = deep(tree, bounds=Bounds(MAXSUM), record=False)
    return bool(pruned.value != maxn(tree, record=False).value)


def _three_bounds(rng: random.Random, bound: int, blocked: bool = True) -> Nested:
    """P2's first leaf, then a node of P3's at which three scores reach the sum, and no two do."""
    best = leaf(rng, lambda p1, p2, p3: (p1 <= bound) == blocked and 0 < p2 < MAXSUM - bound)
    own = leaf(rng, lambda p1, p2, p3: MAXSUM - bound <= best[P2] + p3 < MAXSUM)
    return [best, [own, leaf(rng)]]


def _bet(rng: random.Random, bound: int, lost: bool) -> Nested:
    best, doubtful = _three_bounds(rng, bound)
    later = leaf(rng, lambda p1, p2, p3: (p2 > best[P2] and p1 > bound) == lost)
    return [best, doubtful, later]


def _blocked_too_late(rng: random.Random, bound: int) -> Nested:
    best, searched = _three_bounds(rng, bound, blocked=False)
    return [best, searched, leaf(rng, lambda p1, p2, p3: p2 > best[P2] and p1 <= bound)]


DECOY = Feature(_decoy, lambda tree: True)  # so that the shape does not give the cut away
SHALLOW_CUT = Feature(
    _shallow_cut, lambda tree: len(leaves_read(_SHALLOW, tree)) < count_leaves(tree)
)
WRONG_DEEP_CUT = Feature(_wrong_deep_cut, _fools_deep)
LAST_BRANCH_CUT = Feature(_three_bounds, _skips_more(_LAST_BRANCH, than=_SHALLOW))
WON_BET = Feature(partial(_bet, lost=False), _skips_more(_SPECULATIVE, than=_LAST_BRANCH))
LOST_BET = Feature(partial(_bet, lost=True), _skips_more(_NEVER_AGAIN, than=_SPECULATIVE))

# The near misses.
ONE_SHORT = Feature(
    _one_short,
    lambda tree: leaves_read(_SHALLOW, tree, Bounds(MAXSUM - 1)) < leaves_read(_SHALLOW, tree),
)
BOUND_TOO_HIGH = Feature(_deep_cut, lambda tree: read_by_deep(tree) < leaves_read(_SHALLOW, tree))
NOT_LAST = Feature(partial(_bet, lost=False), _skips_more(_NEVER_AGAIN, than=_LAST_BRANCH))
NOT_BLOCKED = Feature(
    partial(_three_bounds, blocked=False),
    _skips_more(Rule("last-branch", needs_blocked=False, searches_again=False), than=_LAST_BRANCH),
)
BLOCKED_TOO_LATE = Feature(
    _blocked_too_late, _skips_more(Rule("speculative", needs_blocked=False), than=_SPECULATIVE)
)
