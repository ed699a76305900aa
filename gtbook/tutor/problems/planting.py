"""Growing a three-player tree around the cuts that it must show.

In a random tree a last-branch cut is rare, and a lost bet far rarer. So each is planted, as a
small branch beside the leaf whose bound it needs. Ordinary leaves are then added anywhere, which
moves the answer about. They may also spoil a cut, so the tree is tested when it is finished.
"""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from gtbook.state import P1
from gtbook.trees.builder import from_lists
from gtbook.trees.tree import Tree

MAXSUM = 10
# No leaf gives one player everything, so there are no immediate cuts.
_SPLITS = [leaf for leaf in itertools.product(range(MAXSUM), repeat=3) if sum(leaf) == MAXSUM]
_WIDEST = 4

Nested: TypeAlias = list[Any]  # lists branch, and tuples are leaves


class Feature(NamedTuple):
    """Something that a tree is to show.

    `branch(rng, bound)` is a node of P2's that shows it, given that P1 already has `bound`.
    """

    branch: Callable[[random.Random, int], Nested]
    is_in: Callable[[Tree], bool]


class _NoSuchLeaf(Exception):
    """The leaves that are already chosen leave no room for this one."""


def leaf(rng: random.Random, fits: Callable[[int, int, int], bool] | None = None) -> Any:
    """A random leaf whose three scores fit."""
    fitting = [scores for scores in _SPLITS if fits(*scores)] if fits else _SPLITS
    if not fitting:
        raise _NoSuchLeaf
    return rng.choice(fitting)


def planted(
    rng: random.Random, features: Sequence[Feature], nodes: int, height: int
) -> Tree | None:
    """A tree with so many nodes that shows all the features; None if this try came to nothing."""
    first = leaf(rng, lambda p1, p2, p3: 2 <= p1 <= 7)
    try:
        branches = [feature.branch(rng, first[P1]) for feature in features]
    except _NoSuchLeaf:
        return None
    root = [first, *rng.sample(branches, len(branches))]
    if height > 3 and rng.random() < 0.4:  # One ply down, other players hold the bounds.
        root = rng.sample([_handed_on(root), leaf(rng)], 2)
    for _ in range(nodes):
        if room := max(0, nodes - _size(root)):
            _add_to(rng, root, room, height)
    tree = from_lists(root)
    return tree if tree.size == nodes and all(f.is_in(tree) for f in features) else None


def _add_to(rng: random.Random, root: Nested, room: int, height: int) -> None:
    """Give some node one more child, or turn a leaf into a choice between it and another."""
    node, depth = rng.choice(list(_inner(root, 0)))
    i = rng.randrange(len(node))
    can_deepen = isinstance(node[i], tuple) and depth + 2 <= height and room >= 2
    if can_deepen and rng.random() < 0.5:
        node[i] = rng.sample([node[i], leaf(rng)], 2)
    elif len(node) < _WIDEST:
        node.insert(rng.randint(0, len(node)), leaf(rng))


def _inner(node: Nested, depth: int) -> Iterator[tuple[Nested, int]]:
    yield node, depth
    for child in node:
        if isinstance(child, list):
            yield from _inner(child, depth + 1)


def _size(root: Nested) -> int:
    return 1 + sum(len(node) for node, _ in _inner(root, 0))


def _handed_on(node: Any) -> Any:
    """The same branch with each player's scores given to the next player."""
    return list(map(_handed_on, node)) if isinstance(node, list) else (node[-1], *node[:-1])
