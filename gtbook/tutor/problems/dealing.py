"""Dealing problems from a seed: one at a time, or a pool in which no guess does well."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gtbook.errors import require_known, require_whole
from gtbook.trees.edits import lettered
from gtbook.trees.tree import Tree
from gtbook.tutor.answers.writing import typed
from gtbook.tutor.problems.kind import SIZES, Grower, Kind
from gtbook.tutor.problems.problem import KINDS, Problem


def kind_of(skill: str) -> Kind:
    require_known(skill, KINDS, "skill")
    return KINDS[skill]


def deal(skill: str, size: int = 1, seed: int | str = 0) -> Problem:
    """A problem on which the skill really matters. One size has a like amount of work."""
    kind = kind_of(skill)
    require_whole(size, "size", 1, SIZES)
    rng = random.Random(f"{skill} {size} {seed}")
    return Problem(skill, _grown(rng.choice(kind.growers), rng, size))


def deal_pool(
    kind: Kind, rng: random.Random, size: int, count: int, tell: Callable[[int], object] = int
) -> list[Tree]:
    """Different trees with the same number of nodes, and answers of the same length.

    Each of the kind's growers gives its share of them. `tell` is told how many are found so far.
    """
    piles: dict[tuple[int, ...], _Pile] = defaultdict(_Pile)
    growers = itertools.cycle(enumerate(rng.sample(kind.growers, len(kind.growers))))
    while True:
        source, grower = next(growers)
        tree = _grown(grower, rng, size)
        answers = [part.right(tree) for part in kind.parts]
        lengths = [len(answer) for answer in answers if isinstance(answer, dict | list | set)]
        pile = piles[tree.size, *lengths]
        shares = {tree: 1 / count, source: 1 / len(kind.growers)} | _guesses(kind, answers, size)
        if all(pile.has[trait] / count < share for trait, share in shares.items()):
            pile.trees.append(tree)
            pile.has.update(shares.keys())
            tell(max(len(other.trees) for other in piles.values()))
        if len(pile.trees) == count:
            return rng.sample(pile.trees, count)


def _guesses(kind: Kind, answers: Sequence[Any], size: int) -> dict[Hashable, float]:
    """The guesses that would earn points on a tree, and the share of a pool that each may fit."""
    shares: dict[Hashable, float] = {}
    for part, answer in zip(kind.parts, answers, strict=True):
        shares[part.question, typed(answer)] = 1 / 4 if part.picks_leaves and size > 1 else 1 / 2
        if part.picks_leaves:
            shares |= {(part.question, leaf): 3 / 4 for leaf in answer}
    return shares


@dataclass
class _Pile:
    """Trees that are alike in size, and how often each tree, grower and answer is among them."""

    trees: list[Tree] = field(default_factory=list)
    has: Counter[Hashable] = field(default_factory=Counter)


def _grown(grower: Grower, rng: random.Random, size: int) -> Tree:
    while True:
        if tree := grower(rng, size):
            return lettered(tree)
